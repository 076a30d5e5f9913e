"""Bringing a backup back. It is unpacked and checked beside the campaigns, and only then moved among them."""

import datetime
import shutil
import sqlite3
import threading
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from pydantic import BaseModel, ValidationError

from app.campaign.backups.backups import CAMPAIGNS, FORMAT, MANIFEST, is_backed_up
from app.campaign.campaign import Campaign
from app.campaign.library import NAME, Library
from app.campaign.storage import passwords, verifying
from app.campaign.storage.data_folder import CannotOpen, explained
from app.campaign.storage.schema import DATABASE
from app.rules.inputs import Input, Name
from app.rules.names import listed
from app.rules.refusal import Refusal
from wiki_sync import durable
from wiki_sync.replica import Progress

REPLACED = "replaced"
"""The folder where a campaign goes when a backup takes its place."""
_ALWAYS_PLAUSIBLE_BYTES = 500_000_000
_MOST_SHRINKING = 100
_CHUNK_BYTES = 1 << 20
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
class Login:
    campaign: str
    url: str
    user: str


class _Unusable(Exception):
    """One campaign of those in a backup."""


@dataclass(frozen=True)
class Restored:
    campaigns: list[str]
    made: str
    set_aside: list[str]
    """The folders that the replaced campaigns are now in."""
    left_out: dict[str, str]
    """Why, for each campaign that could not be restored."""
    need_password: list[Login]
    """Play goes on in these, and they sync once they are connected again with the password."""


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
    """Each campaign stands or falls by itself. It is refused only if none can be restored."""
    with _one_at_a_time, explained(library.data), _workshop(library) as workshop:
        left_out: dict[str, str] = {}
        logins: dict[str, Login | None] = {}
        with _opened(file) as (archive, manifest):
            chosen = _choose(manifest, names)
            _taken(library, chosen, replace)
            _need_room(_entries(archive, chosen), workshop)
            for name in chosen:
                try:
                    _unpack(archive, name, workshop, progress)
                    progress(f"Checking {name}", 0, 0)
                    logins[name] = _made_ready(workshop / name, library.folder(name))
                except _Unusable as error:
                    left_out[name] = str(error)
        if not logins:
            raise _refused(" ".join(left_out.values()))
        now = f"{datetime.datetime.now():%Y-%m-%d-%H%M%S-%f}"
        aside = {name: library.data / REPLACED / f"{name}-{now}" for name in logins}
        taken = _taken(library, [*logins], replace)
        for name in logins:
            library.install(workshop / name, aside[name])
    set_aside, wanted = [str(aside[name]) for name in taken], [each for each in logins.values() if each]
    return Restored([*logins], manifest.made, set_aside, left_out, wanted)


def campaigns_in(file: IO[bytes]) -> list[str]:
    with _opened(file) as (_, manifest):
        return manifest.campaigns


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[tuple[zipfile.ZipFile, _Manifest]]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive, _manifest(archive)
    except _DAMAGE as error:
        raise _damaged(error) from None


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


def _need_room(entries: list[zipfile.ZipInfo], workshop: Path) -> None:
    total = sum(each.file_size for each in entries)
    packed = sum(each.compress_size for each in entries)
    if total > _ALWAYS_PLAUSIBLE_BYTES + _MOST_SHRINKING * packed:
        raise _refused(f"This would unpack to {total // 10**6:,} MB, far more than any backup of its size.")
    if total > (free := shutil.disk_usage(workshop).free):
        raise _refused(
            f"This backup needs {total // 10**6:,} MB, and the disk has {free // 10**6:,} MB free."
        )


def _unpack(archive: zipfile.ZipFile, name: str, workshop: Path, progress: Progress) -> None:
    entries = _entries(archive, [name])
    (workshop / name).mkdir(mode=0o700)
    for done, entry in enumerate(entries):
        progress(f"Unpacking {name}", done, len(entries))
        parts = entry.filename.replace("\\", "/").split("/")[1:]
        if any(not part.strip(". ") or Path(part).drive for part in parts):
            raise _damaged(f"{entry.filename!r} would land outside its campaign")
        if not is_backed_up("/".join(parts[1:])):
            raise _damaged(f"{entry.filename!r} belongs in no backup")
        target = workshop.joinpath(*parts)
        if target.exists() or any(each.is_file() for each in target.parents):
            raise _damaged(f"it has {entry.filename!r} twice")
        try:
            with archive.open(entry) as source:  # It stops at the declared size, and checks the checksum.
                durable.write(target, iter(partial(source.read, _CHUNK_BYTES), b""), private=True)
        except _DAMAGE as error:
            raise _Unusable(_is_damaged(name, error)) from None


def _made_ready(folder: Path, former: Path) -> Login | None:
    """Check an unpacked campaign, and return the login whose password is still needed."""
    try:
        if damage := verifying.damage(folder / DATABASE):
            raise _Unusable(_is_damaged(folder.name, damage))
        with closing(Campaign(folder)) as campaign:
            account = campaign.wiki.account
    except CannotOpen:
        raise _Unusable(f"{folder.name} was saved by a newer Tablekeep. Upgrade to restore it.") from None
    except (sqlite3.DatabaseError, KeyError, ValueError) as error:
        raise _Unusable(_is_damaged(folder.name, error)) from None
    if not account:
        return None
    address = account.site.api_url
    if password := passwords.read(former).get(address) or passwords.read(folder).get(address):
        passwords.keep(folder, address, password)
        return None
    return Login(folder.name, address, account.user)


def _is_damaged(name: str, cause: object) -> str:
    return f"{name} is damaged in this backup ({cause}). Try another one."


def _newer() -> Refusal:
    return _refused("This backup was made by a newer Tablekeep. Upgrade to restore it.")


def _damaged(cause: object) -> Refusal:
    return _refused(f"This file is damaged, or is no backup ({cause}). Try another copy of it.")


def _refused(message: str) -> Refusal:
    return Refusal("backup", f"{message} Nothing was restored.")
