"""A campaign's tie to its record: a wiki, or until one is connected a folder."""

import hashlib
import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import cast

from app.campaign.deriving import labels
from app.campaign.deriving.deriving import Deriving
from app.campaign.people import closed
from app.campaign.pictures.store import Pictures
from app.campaign.record import Record, Update
from app.campaign.storage import passwords, schema
from app.campaign.storage.history import CHANGE_OF_MARKUP
from app.campaign.wiki.edits import receive
from app.campaign.wiki.placing import Placing
from app.campaign.wiki.rehoming import Rehoming
from app.pages import Codec
from app.rules.games import all_findings, report
from app.rules.record import START, Page
from app.rules.refusal import Refusal
from app.rules.sheets import cut_from
from app.rules.withheld import ClosedPicture
from wiki_sync.backends import Backend, Site, open_wiki
from wiki_sync.backends.base import Fetched
from wiki_sync.backends.folder import Folder
from wiki_sync.connect import connect, remember_home
from wiki_sync.loop import SyncLoop
from wiki_sync.markup import Dialect
from wiki_sync.markup.naming import DokuWikiNaming
from wiki_sync.picture_queue import PictureProblem
from wiki_sync.replica import Progress, Run
from wiki_sync.sync import Report, Syncer

PAGES_FOLDER = "pages"
HOMES_FOLDER = "homes"
"""What is known of the places that the record has left, or is on its way to."""
_IMPORTING = "initial-import"
_REFRESH_SECONDS = 30  # That a sync which somebody asked for spends on derived text.


@dataclass(frozen=True)
class Account:
    site: Site
    user: str


@dataclass(frozen=True)
class Connected:
    complete: bool
    """Nothing is left waiting."""
    unconverted: list[tuple[str, int, str]]
    """Page, line and markup that the new wiki shows as plain text."""
    differences: list[str]
    """The parts of the campaign's report that are not what they were before."""
    pictures: list[PictureProblem]
    """Those that could not be carried."""


class Wiki:
    def __init__(self, record: Record, pictures: Pictures) -> None:
        self._record, self._pictures = record, pictures
        self._live = self._connecting = False
        self.initial_import = bool(schema.setting(record.database, _IMPORTING))
        """The campaign is new here, and its pages are arriving from the wiki."""
        self._turn = threading.Lock()
        self.account = self._stored_account()
        """None for the folder."""
        self.placing = Placing(record, self.dialect)
        record.filters.append(partial(labels.note_renames, record))
        record.listeners.append(self._follow)

    @property
    def dialect(self) -> Dialect:
        return _dialect(self.account)

    @cached_property
    def loop(self) -> SyncLoop:
        syncer = self._syncer(self.account, self.password(), self.placing.codec)
        return SyncLoop(syncer, on_cycle=self._synced)

    def password(self) -> str:
        """Each is filed under its wiki's address, so that none can be sent to another."""
        return passwords.read(self._record.folder).get(self.account.site.api_url, "") if self.account else ""

    def reload(self) -> None:
        self.placing.load()

    def claim(self, pages: Mapping[str, Page]) -> None:
        """Give the new pages of a move their titles, before any of its pages is written."""
        self.placing.claim(pages)

    def start(self) -> None:
        if not self._live:
            self._live = True
            self.loop.start()

    def nudge(self) -> None:
        """After every move, which may have changed the table of places."""
        self._follow_table()
        if self._live:
            self.loop.nudge()

    def touch(self) -> None:
        if self._live:
            self.loop.touch()

    def url(self, page_id: str) -> str | None:
        return self.loop.syncer.backend.url(page_id) if self.account else None

    def close(self) -> None:
        if "loop" in vars(self) and self.loop.stop():
            self.loop.syncer.backend.close()

    def sync_now(self, *, accept_vanishing: bool = False) -> Report:
        if self._connecting:
            raise Refusal("busy", "This campaign is being connected, which syncs it. Wait for that to end.")
        with self._turn:
            self.loop.syncer.backend.watcher.hurry()
            table = self.placing.codec.markup.naming.directory.places
            report = self.loop.sync_now(accept_vanishing=accept_vanishing)
            self._synced()
            if table != self.placing.table():  # Its new places have not been listed yet.
                report = replace(
                    again := self.loop.sync_now(),
                    received=report.received + again.received,
                    sent=report.sent + again.sent,
                )
            if not report.trouble:
                self.loop.syncer.refresh(Run(patience=_REFRESH_SECONDS))
            return report

    def _follow(self, update: Update) -> None:
        if "loop" in vars(self) and isinstance(deriver := self.loop.syncer.backend.deriver, Deriving):
            deriver.follow(update)

    def _follow_table(self) -> None:
        if self.placing.follow_table() and self._live:
            self.loop.look_again()  # The wiki's feed does not tell of old pages that a new table takes in.

    def _synced(self) -> None:
        record = self._record
        self._follow_table()
        self.placing.catch_up()
        if self.initial_import and not self._connecting and self.placing.has_every_page():
            schema.set_setting(record.database, _IMPORTING, "")
            self.initial_import = False
        record.changed()

    def connect(
        self,
        account: Account | None,
        password: str,
        progress: Progress,
        *,
        keep_both: bool = False,
        fetched: Fetched | None = None,
    ) -> Connected:
        """Move the record to a wiki, or with None to the folder, or take up the record that is there."""
        record = self._record
        moving = Rehoming(record, _dialect(account))
        syncer = self._syncer(account, password, moving.codec)
        syncer.backend.fetched, syncer.backend.progress = fetched or Fetched(), progress
        differences: list[str] = []

        def switch() -> None:
            before = _essence(record) if len(record.world) else {}
            self._switch(account, password, moving.codec)
            self.loop = SyncLoop(syncer)
            after = _essence(record)
            differences.extend(part for part in before if before[part] != after.get(part))

        with self._standing_still(syncer):
            if not self.initial_import and self.loop.syncer.backend.address != syncer.backend.address:
                self.loop.sync_now(progress)  # Bring the last hand edits along.
                closed.leave_behind(record)
                remember_home(self.loop.syncer, self._staging(self.loop.syncer))
            moving.prepare(syncer.backend, self.placing)
            staging = self._staging(syncer)
            synced = connect(
                syncer,
                staging,
                on_switch=switch,
                convert=moving.convert,
                progress=progress,
                keep_both=keep_both,
            )
            if synced.trouble is None:
                schema.set_setting(record.database, _IMPORTING, "")
        return Connected(synced.complete, moving.unconverted(), differences, record.store.pictures.problems())

    @contextmanager
    def _standing_still(self, new: Syncer) -> Iterator[None]:
        """No other sync runs meanwhile. Afterwards the loop serves whichever home the database names."""
        with self._turn:
            former, former_codec = self.loop.syncer, self.placing.codec
            self._connecting, self.initial_import = True, self.initial_import or not len(self._record.world)
            self.loop.stop(timeout=None)
            try:
                yield
            finally:
                self._connecting = False
                new.backend.fetched, new.backend.progress = Fetched(), lambda stage, done, total: None
                kept = self.loop.syncer
                if self.account != (stored := self._stored_account()):  # The switch was rolled back.
                    self.account, kept = stored, former
                    self.placing.move_to(former_codec)
                    self.placing.load()
                (former if kept is new else new).backend.close()
                self.loop = SyncLoop(kept, on_cycle=self._synced)
                self.initial_import = bool(schema.setting(self._record.database, _IMPORTING))
                self._synced()
                if self._live:
                    self.loop.start()

    def _staging(self, syncer: Syncer) -> Path:
        homes = self._record.folder / HOMES_FOLDER
        homes.mkdir(exist_ok=True)
        return homes / f"{hashlib.sha256(syncer.backend.address.encode()).hexdigest()[:16]}.sqlite"

    def _switch(self, account: Account | None, password: str, codec: Codec) -> None:
        record = self._record
        if account:
            passwords.keep(record.folder, account.site.api_url, password)
        stored = json.dumps([account.site.kind, account.site.api_url, account.user]) if account else ""
        schema.set_setting(record.database, "wiki", stored)
        if _dialect(account) != self.dialect and not self.initial_import:
            summary = f"The record moved to {'the wiki' if account else 'its folder'}."
            record.history.record(
                CHANGE_OF_MARKUP, summary, (), actor="", page=START, session="", undoable=False
            )
        schema.set_setting(record.database, _IMPORTING, "yes" if self.initial_import else "")
        self.account = account
        self.placing.move_to(codec)
        self.placing.load()

    def _stored_account(self) -> Account | None:
        stored = schema.setting(self._record.database, "wiki")
        kind, api_url, user = json.loads(stored) if stored else ("", "", "")
        return Account(Site(kind, api_url), user) if stored else None

    def _syncer(self, account: Account | None, password: str, codec: Codec) -> Syncer:
        record, naming = self._record, codec.markup.naming
        backend: Backend
        if account:
            backend = open_wiki(account.site, record.name, account.user, password, naming)
            backend.deriver = Deriving(record, codec)
        else:
            backend = Folder(record.folder / PAGES_FOLDER, PAGES_FOLDER, cast(DokuWikiNaming, naming))
        backend.watcher = closed.Watch(record, backend.readers)
        return Syncer(
            record.store,
            backend,
            merge=codec.merge,
            pictures=_Pictures(self._pictures, codec, record),
            on_change=lambda edits: receive(record, edits, initial_import=self.initial_import),
        )


def _dialect(account: Account | None) -> Dialect:
    return cast(Dialect, account.site.kind) if account else "dokuwiki"


def _essence(record: Record) -> dict[str, object]:
    """The report without line numbers, which differ between markups."""
    findings = sorted((each.page, each.rule, each.subject) for each in all_findings(record.world))
    return report(record.world) | {"findings": findings}


@dataclass(frozen=True)
class _Pictures:
    """The campaign's pictures as the sync asks for them."""

    pictures: Pictures
    codec: Codec
    record: Record

    def named_in(self, page_id: str, text: str) -> list[str]:
        return self.codec.pictures(page_id, text)

    def have(self, name: str) -> bool:
        return self.pictures.has(name)

    def needs(self, name: str) -> bool:
        """A map is shown without its sheets, only less sharply."""
        return not cut_from(name)

    def read(self, name: str) -> bytes:
        with self.record.lock:
            mark = self.record.vault.get(ClosedPicture, "", name)
        if mark and not mark.media:
            raise ValueError(
                "The former wiki closed this picture, so it stays here, for the GM. Take it off the page."
            )
        return self.pictures.read(name)

    def keep(self, name: str, data: bytes) -> None:
        try:
            self.pictures.keep(name, data)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None
