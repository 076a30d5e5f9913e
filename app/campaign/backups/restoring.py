"""Bringing a backup back. It is unpacked and checked beside the campaigns, and only then moved among them."""

import datetime
import shutil
import sqlite3
import threading
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from pydantic import BaseModel, ValidationError

from app.campaign.backups.backups import CAMPAIGNS, FORMAT, MANIFEST, is_backed_up
from app.campaign.campaign import Campaign
from app.campaign.library import NAME, Library
from app.campaign.storage.data_folder import CannotOpen, explained
from app.campaign.storage.schema import DATABASE
from app.rules.inputs import Input, Name
from app.rules.names import listed
from app.rules.refusal import Refusal
from wiki_sync.replica import Progress

REPLACED = "replaced"
"""The folder where a campaign goes when a backup takes its place."""
_ALWAYS_PLAUSIBLE_BYTES = 500_000_000
_MOST_SHRINKING = 100
_MOST_MANIFEST_BYTES = 1_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)
_one_at_a_time = threading.Lock()


class Restoring(Input):
    file: Path
    """A backup on the server's machine."""
    campaigns: tuple[Name, ...] = ()
    """Only these, of those in it."""
    replace: bool = False
    """Take the place of campaigns of the same names, which are set aside."""

    def make(self, library: Library, progress: Progress) -> "Restored":
        try:
            file = self.file.open("rb")
        except OSError as error:
            raise _refused(f"{self.file} cannot be read: {error.strerror}.") from None
        with file:
            return restore(library, file, self.campaigns, replace=self.replace, progress=progress)


@dataclass(frozen=True)
class Restored:
    campaigns: list[str]
    made: str
    set_aside: list[str]
    """The folders that the replaced campaigns are now in."""


class _Version(BaseModel):
    format: int


class _Manifest(_Version):
    made: str
    campaigns: list[str]
    files: int
    """No checksum covers a zip file's own list of them."""


def restore(
    library: Library,
    file: IO[bytes],
    names: Sequence[str] = (),
    *,
    replace: bool = False,
    progress: Progress = lambda stage, done, total: None,
) -> Restored:
    with _one_at_a_time, explained(library.data), _workshop(library) as workshop:
        try:
            with zipfile.ZipFile(file) as archive:
                manifest = _manifest(archive)
                chosen = _choose(manifest, names)
                _taken(library, chosen, replace)
                _unpack(archive, chosen, workshop, progress)
        except _DAMAGE as error:
            raise _damaged(error) from None
        for name in chosen:
            progress(f"Checking {name}", 0, 0)
            _check(workshop / name)
        now = f"{datetime.datetime.now():%Y-%m-%d-%H%M%S-%f}"
        aside = {name: library.data / REPLACED / f"{name}-{now}" for name in chosen}
        taken = _taken(library, chosen, replace)
        for name in chosen:
            library.install(workshop / name, aside[name])
    return Restored(chosen, manifest.made, [str(aside[name]) for name in taken])


@contextmanager
def _workshop(library: Library) -> Iterator[Path]:
    folder = library.data / "restoring"
    shutil.rmtree(folder, ignore_errors=True)  # Left by a crash.
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _manifest(archive: zipfile.ZipFile) -> _Manifest:
    if any(entry.header_offset < 0 for entry in archive.infolist()):
        raise _damaged("its list of files is wrong")
    try:
        with archive.open(MANIFEST) as file:
            text = file.read(_MOST_MANIFEST_BYTES)
        if _Version.model_validate_json(text).format > FORMAT:
            raise _newer()
        manifest = _Manifest.model_validate_json(text)
    except (KeyError, ValidationError):
        raise _refused("This zip file is not a backup that Tablekeep made.") from None
    if not (manifest.campaigns and all(map(NAME.fullmatch, manifest.campaigns))):
        raise _damaged("its list of campaigns is wrong")
    if len(_entries(archive, manifest.campaigns)) < manifest.files:
        raise _damaged("some of its files are missing")
    return manifest


def _entries(archive: zipfile.ZipFile, names: list[str]) -> list[zipfile.ZipInfo]:
    prefixes = tuple(f"{CAMPAIGNS}/{name}/" for name in names)
    return [each for each in archive.infolist() if each.filename.startswith(prefixes) and not each.is_dir()]


def _choose(manifest: _Manifest, names: Sequence[str]) -> list[str]:
    if missing := sorted(set(names) - set(manifest.campaigns)):
        raise _refused(f"This backup has no campaign {listed(missing)}. It has {listed(manifest.campaigns)}.")
    return sorted(set(names or manifest.campaigns))


def _taken(library: Library, names: list[str], replace: bool) -> list[str]:
    taken = sorted(set(names) & set(library.names()))
    if taken and not replace:
        raise _refused(
            f"This data folder already has {listed(taken)}. To put the backup in its place, tick “Replace” "
            "or add --replace: what is there now is then set aside, not deleted."
        )
    return taken


def _unpack(archive: zipfile.ZipFile, names: list[str], workshop: Path, progress: Progress) -> None:
    entries = _entries(archive, names)
    total = sum(each.file_size for each in entries)
    packed = sum(each.compress_size for each in entries)
    if total > _ALWAYS_PLAUSIBLE_BYTES + _MOST_SHRINKING * packed:
        raise _refused(f"This would unpack to {total // 10**6:,} MB, far more than any backup of its size.")
    if total > (free := shutil.disk_usage(workshop).free):
        raise _refused(
            f"This backup needs {total // 10**6:,} MB, and the disk has {free // 10**6:,} MB free."
        )
    done = 0
    for entry in entries:
        parts = entry.filename.replace("\\", "/").split("/")[1:]
        if any(not part.strip(". ") or Path(part).drive for part in parts):
            raise _damaged(f"{entry.filename!r} would land outside its campaign")
        if not is_backed_up("/".join(parts[1:])):  # An index or a cache is trusted when it is read.
            raise _damaged(f"{entry.filename!r} belongs in no backup")
        target = workshop.joinpath(*parts)
        try:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            target.touch(mode=0o600, exist_ok=False)
        except (FileExistsError, NotADirectoryError):
            raise _damaged(f"it has {entry.filename!r} twice") from None
        with archive.open(entry) as source, target.open("wb") as file:
            shutil.copyfileobj(source, file)  # It stops at the declared size, and checks the checksum.
        done += entry.file_size
        progress("Unpacking", done, total)


def _check(folder: Path) -> None:
    if not ((folder / DATABASE).is_file() and (folder / DATABASE).stat().st_size):
        raise _damaged(f"{folder.name} has no database")
    try:
        campaign = Campaign(folder)
    except CannotOpen:
        raise _newer() from None
    except (sqlite3.DatabaseError, KeyError, ValueError) as error:
        raise _damaged(f"{folder.name}: {error}") from None
    try:
        if campaign.database.run("PRAGMA quick_check") != [("ok",)]:
            raise _damaged(f"the database of {folder.name} fails its check")
    finally:
        campaign.close()


def _newer() -> Refusal:
    return _refused("This backup was made by a newer Tablekeep. Upgrade to restore it.")


def _damaged(cause: object) -> Refusal:
    return _refused(f"This file is damaged, or is no backup ({cause}). Try another copy of it.")


def _refused(message: str) -> Refusal:
    return Refusal("backup", f"{message} Nothing was restored.")
