"""A data folder and the campaigns in it. One process has it open at a time."""

import logging
import re
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from app.campaign.adopting.folders import BroughtFolder
from app.campaign.campaign import Campaign
from app.campaign.people.founding import Founding
from app.campaign.people.host_key import HostKey
from app.campaign.storage import verifying
from app.campaign.storage.data_folder import ADDRESS, LOCK, CannotOpen, check_format, disk_trouble, explained
from app.campaign.storage.schema import DATABASE, need_room
from app.rules.names import SLUG_LENGTH, did_you_mean, slug
from app.rules.refusal import NotFound, Refusal
from wiki_sync import durable
from wiki_sync.backends.folder import Folder
from wiki_sync.errors import SyncError

log = logging.getLogger(__name__)
NAME = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{SLUG_LENGTH + 8}}}")


class Library:
    def __init__(self, data: Path) -> None:
        self.data = data = data.absolute()  # Flask would look for a relative path inside the package.
        self._campaigns_folder = data / "campaigns"
        self._process_lock = FileLock(data / LOCK, thread_local=False)
        with explained(data):
            self._take_folder()
            self.key = HostKey(data)
        self.damaged: dict[str, str] = {}
        """Why, for each campaign that could not be opened. The others are served all the same."""
        self._open: dict[str, Campaign] = {}
        self._opening = threading.RLock()
        self._live = False

    def _take_folder(self) -> None:
        self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._process_lock.acquire(blocking=False)
        except Timeout:
            raise CannotOpen(
                f"Another Tablekeep is using {self.data}. Stop it, or choose another folder with --data."
            ) from None
        check_format(self.data)
        self._campaigns_folder.mkdir(mode=0o700, exist_ok=True)
        (self.data / ADDRESS).unlink(missing_ok=True)

    def go_live(self) -> None:
        """Keep every campaign in step with its wiki from now on."""
        self._live = True
        for campaign in self.campaigns():
            campaign.go_live()
        for message in self.damaged.values():
            log.error(message)
        threading.Thread(target=self.look_for_damage, name="verifying", daemon=True).start()

    def look_for_damage(self) -> None:
        """A campaign can open, and be damaged in what is seldom read. It is still served, and reported."""
        for name, campaign in list(self._open.items()):
            damage = verifying.damage(campaign.folder / DATABASE)
            if damage and self._open.get(name) is campaign:
                self.damaged[name] = _damage(campaign.folder, sqlite3.DatabaseError(damage))
                log.error(self.damaged[name])

    def close(self) -> None:
        with self._opening:
            while self._open:
                self._open.popitem()[1].close()
        (self.data / ADDRESS).unlink(missing_ok=True)
        self._process_lock.release()

    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self._campaigns_folder.glob(f"*/{DATABASE}"))

    def folder(self, name: str) -> Path:
        return self._campaigns_folder / name

    def campaigns(self) -> list[Campaign]:
        return [campaign for name in self.names() if (campaign := self.find(name))]

    def find(self, name: str) -> Campaign | None:
        if campaign := self._open.get(name):
            return campaign
        folder = self.folder(name)
        if name in self.damaged or not (NAME.fullmatch(name) and (folder / DATABASE).exists()):
            return None
        with self._opening:
            try:
                if name not in self._open:
                    self._open[name] = Campaign(folder)
            except Exception as error:  # Whatever is wrong with one campaign, the others must open.
                self.damaged[name] = _damage(folder, error)
            return self._open.get(name)

    def missing(self, name: str) -> NotFound | CannotOpen:
        if name in self.damaged:
            return CannotOpen(self.damaged[name])
        return NotFound(
            f"There is no campaign “{name}”.{did_you_mean(name, self.names())}", rule="no-campaign"
        )

    def found(self, founding: Founding) -> Campaign:
        """Start a campaign from nothing."""
        start = founding.start_page()
        with self.adding(slug(start.title) or "campaign") as campaign:
            campaign.store.save(start.id, campaign.codec.write(start), "Start the campaign")
        return campaign

    def import_folder(self, path: Path) -> Campaign:
        """Copy a folder of pages in, with their pictures."""
        brought, art = BroughtFolder.read(path), Folder(path)
        need_room(len(brought.texts))
        for page_id, reason in brought.unreadable.items():
            raise Refusal("unreadable", f"{page_id}: {reason} Nothing was imported.")
        with self.adding(brought.name) as campaign, campaign.database.transaction():
            for page_id, text in brought.texts.items():
                campaign.store.save(page_id, text, "Import the campaign")
                for name in campaign.codec.pictures(page_id, text):
                    with suppress(SyncError, Refusal):  # The sync reports a picture that it cannot find.
                        campaign.pictures.keep(name, art.download(name) or b"")
        return campaign

    @contextmanager
    def adding(self, name: str) -> Iterator[Campaign]:
        """A new campaign to fill. If that fails, nothing of it is left."""
        if not NAME.fullmatch(name):
            raise Refusal(
                "name", f"A campaign's name has small letters, digits and dashes, as in “{slug(name)}”."
            )
        folder = self.folder(name)
        with self._opening:
            existing = self.find(name)
            if name in self.damaged:
                raise self.missing(name)
            if existing and len(existing.world):
                raise Refusal(
                    "name", f"There is already a campaign “{name}”. Choose another name.", field="title"
                )
            campaign = self._open[name] = existing or _created(folder)
        try:
            yield campaign
        except BaseException:
            if not existing:
                self._open.pop(name).close()
                shutil.rmtree(folder)
            raise
        if not len(campaign.world):  # Its pages were put straight into the store.
            campaign.reload()
        if self._live:
            campaign.go_live()

    def install(self, restored: Path, aside: Path) -> None:
        """Move a campaign's folder in. One that has its name already is closed, and moved to `aside`."""
        name = restored.name
        folder = self.folder(name)
        with self._opening:
            if former := self._open.pop(name, None):
                former.close()
            self.damaged.pop(name, None)
            if folder.exists():
                aside.parent.mkdir(mode=0o700, exist_ok=True)
                folder.rename(aside)
            durable.rename(restored, folder)
            if campaign := self.find(name):
                campaign.seats.catch_up()
                if self._live:
                    campaign.go_live()


def _created(folder: Path) -> Campaign:
    folder.mkdir(exist_ok=True)
    try:
        return Campaign(folder)
    except BaseException:
        (folder / DATABASE).unlink(missing_ok=True)  # Half made on a full disk, it would pass for damaged.
        raise


def _damage(folder: Path, error: Exception) -> str:
    if isinstance(error, CannotOpen):
        return str(error)
    remedy = (
        f"is damaged ({error}), and was left as it is. Restore a backup over it. "
        "With none, stop Tablekeep, move that folder away, and connect the campaign to its wiki again."
    )
    return f"{folder} {disk_trouble(error) or remedy}"
