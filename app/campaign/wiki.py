"""A campaign's tie to its record: a wiki, or until one is connected a folder."""

from __future__ import annotations

import json
import threading
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, cast

from app.campaign import storage
from app.campaign.data_folder import write_private
from app.campaign.history import CHANGE_OF_MARKUP
from app.campaign.pictures import Pictures
from app.pages import Codec
from app.rules.games import all_findings, report
from app.rules.record import START
from app.rules.refusal import Refusal
from wiki_sync.backends import Backend, Site, open_wiki
from wiki_sync.backends.folder import Folder
from wiki_sync.connect import connect
from wiki_sync.loop import SyncLoop
from wiki_sync.markup import Dialect, Markup, convert, images, markup_for
from wiki_sync.replica import Progress
from wiki_sync.sync import Syncer

if TYPE_CHECKING:
    from app.campaign.campaign import Campaign

PAGES_FOLDER = "pages"
PASSWORDS = "wiki-password.json"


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


class Wiki:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._live = False
        self._connecting = threading.Lock()
        stored = storage.setting(campaign.database, "wiki")
        kind, api_url, user = json.loads(stored) if stored else ("", "", "")
        self.account = Account(Site(kind, api_url), user) if stored else None
        """None for the folder."""

    @property
    def dialect(self) -> Dialect:
        return _dialect(self.account)

    @cached_property
    def loop(self) -> SyncLoop:
        return self._loop(self._backend(self.account, self.password()))

    def password(self) -> str:
        """Each is filed under its wiki's address, so that none can be sent to another."""
        return self._passwords().get(self.account.site.api_url, "") if self.account else ""

    def start(self) -> None:
        if not self._live:
            self._live = True
            self.loop.start()

    def nudge(self) -> None:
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

    def connect(
        self, account: Account | None, password: str, progress: Progress, *, keep_both: bool = False
    ) -> Connected:
        """Move the record to a wiki, or with None to the folder, or take up the record that is there."""
        campaign, unconverted = self._campaign, {}
        source, target = campaign.markup, markup_for(_dialect(account), campaign.name)

        def converted(page_id: str, text: str) -> str:
            text, unconverted[page_id] = convert(text, page_id, source, target)
            return text

        def switch() -> None:
            before = _essence(campaign) if len(campaign.world) else {}
            self._switch(account, password, source)
            self.loop = loop
            after = _essence(campaign)
            differences.extend(part for part in before if before[part] != after.get(part))

        differences: list[str] = []
        loop = self._loop(self._backend(account, password))
        with self._connecting:
            self.loop.stop(timeout=None)
            try:
                if len(campaign.world):
                    self.loop.syncer.sync_once(progress)  # Bring the last hand edits along.
                staging = campaign.folder / "moving.sqlite"
                synced = connect(
                    loop.syncer,
                    staging,
                    on_switch=switch,
                    convert=converted,
                    progress=progress,
                    keep_both=keep_both,
                )
            finally:
                self.loop = self._loop(self.loop.syncer.backend)
                if self._live:
                    self.loop.start()
        listed = [(page_id, *each) for page_id, found in sorted(unconverted.items()) for each in found]
        return Connected(synced.complete, listed, differences)

    def _switch(self, account: Account | None, password: str, former: Markup) -> None:
        campaign = self._campaign
        if account:
            passwords = self._passwords() | {account.site.api_url: password}
            write_private(campaign.folder / PASSWORDS, json.dumps(passwords))
        stored = json.dumps([account.site.kind, account.site.api_url, account.user]) if account else ""
        storage.set_setting(campaign.database, "wiki", stored)
        self.account = account
        if former.dialect != self.dialect:
            summary = f"The record moved to {'the wiki' if account else 'its folder'}."
            campaign.history.record(
                CHANGE_OF_MARKUP, summary, (), actor="", page=START, session="", undoable=False
            )
        campaign.reload()

    def _passwords(self) -> dict[str, str]:
        path = self._campaign.folder / PASSWORDS
        return json.loads(path.read_bytes()) if path.exists() else {}

    def _backend(self, account: Account | None, password: str) -> Backend:
        if account is None:
            return Folder(self._campaign.folder / PAGES_FOLDER)
        return open_wiki(account.site, self._campaign.name, account.user, password)

    def _loop(self, backend: Backend) -> SyncLoop:
        campaign = self._campaign
        markup = markup_for(cast(Dialect, backend.dialect), campaign.name)
        syncer = Syncer(
            campaign.store,
            backend,
            merge=Codec(markup).merge,
            pictures=_Pictures(campaign.pictures, markup),
            on_change=campaign.receive,
        )
        return SyncLoop(syncer, on_cycle=campaign.changed)


def _dialect(account: Account | None) -> Dialect:
    return cast(Dialect, account.site.kind) if account else "dokuwiki"


def _essence(campaign: Campaign) -> dict[str, object]:
    """The report without line numbers, which differ between markups."""
    findings = sorted((each.page, each.rule, each.subject) for each in all_findings(campaign.world))
    return report(campaign.world) | {"findings": findings}


@dataclass(frozen=True)
class _Pictures:
    """The campaign's pictures as the sync asks for them."""

    pictures: Pictures
    markup: Markup

    def named_in(self, page_id: str, text: str) -> list[str]:
        return [image.file for image in images(self.markup.parse(text, page_id))]

    def have(self, name: str) -> bool:
        return self.pictures.has(name)

    def read(self, name: str) -> bytes:
        return self.pictures.read(name)

    def keep(self, name: str, data: bytes) -> None:
        try:
            self.pictures.keep(name, data)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None
