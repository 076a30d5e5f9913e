"""A backup: one zip file with a manifest, and for each campaign all that cannot be made again.

The wiki's password is left out: a restore asks for it.

It reads the data folder from outside, so it needs no lock and works whether or not a server is running.
"""

import datetime
import json
import re
import shutil
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from app.campaign.backups.pipe import Pipe
from app.campaign.storage import verifying
from app.campaign.storage.data_folder import CannotOpen, disk_trouble, newer
from app.campaign.storage.passwords import PASSWORDS
from app.campaign.storage.schema import DATABASE
from app.campaign.wiki.connection import HOMES_FOLDER, PAGES_FOLDER

FORMAT = 1
MANIFEST = "tablekeep-backup.json"
CAMPAIGNS = "campaigns"
_ATTEMPTS = 5
_BACKED_UP = re.compile(
    rf"{DATABASE}|{PASSWORDS}|{HOMES_FOLDER}/[^/]+\.sqlite|{PAGES_FOLDER}/.+|pictures/[^/]+"
)
"""The first release put the password in. An index or a cache is trusted when it is read, so none is taken."""
_CHUNK_BYTES = 1 << 20


class Backup:
    """Campaigns as they were when this was made. Close it to remove its working copies."""

    def __init__(self, data: Path, names: Sequence[str] = ()) -> None:
        present = sorted(path.parent.name for path in (data / CAMPAIGNS).glob(f"*/{DATABASE}"))
        if not present or set(names) - set(present):
            raise CannotOpen(f"There is no such campaign in {data}. It has: {', '.join(present) or 'none'}.")
        self.names: list[str] = []
        self.left_out: dict[str, str] = {}
        """Why, for each campaign that is damaged. The others are backed up all the same."""
        self._scratch = tempfile.TemporaryDirectory(prefix="tablekeep-backup-")
        self._files: dict[str, Path] = {}
        try:
            for name in sorted(set(names)) or present:
                self._take(data / CAMPAIGNS / name)
            if not self.names:
                raise CannotOpen(f"{' '.join(self.left_out.values())} No backup was made.")
        except BaseException:
            self.close()
            raise
        self.total = sum(path.stat().st_size for path in self._files.values())
        self.done = 0
        """How many of the `total` bytes have been packed."""

    def _take(self, folder: Path) -> None:
        """It is the copy that is checked, since that is what a restore will be given."""
        name, copy = folder.name, Path(self._scratch.name, folder.name)
        try:
            files = _freeze(folder, copy)
            damage = verifying.damage(copy / DATABASE)
        except CannotOpen:
            self.left_out[name] = str(newer(folder))
            return
        except sqlite3.DatabaseError as error:
            if disk_trouble(error):
                raise
            damage = str(error)
        if damage:
            self.left_out[name] = f"{name} is damaged ({damage}): restore an earlier backup of it."
        else:
            self.names.append(name)
            self._files |= {f"{CAMPAIGNS}/{name}/{inner}": path for inner, path in files.items()}

    def close(self) -> None:
        self._scratch.cleanup()

    def __iter__(self) -> Iterator[bytes]:
        """The zip file, piece by piece."""
        pipe = Pipe()
        made = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
        with zipfile.ZipFile(pipe, "w") as archive:
            manifest = {"format": FORMAT, "made": made, "campaigns": self.names, "files": len(self._files)}
            archive.writestr(MANIFEST, json.dumps(manifest))
            for name, path in self._files.items():
                entry = zipfile.ZipInfo.from_file(path, name, strict_timestamps=False)
                entry.external_attr = 0o600 << 16
                if path.is_relative_to(self._scratch.name):  # The rest are pictures, which shrink no further.
                    entry.compress_type = zipfile.ZIP_DEFLATED
                with path.open("rb") as source, archive.open(entry, "w") as target:
                    while chunk := source.read(_CHUNK_BYTES):
                        self.done += target.write(chunk)
                        yield pipe.drain()
        yield pipe.drain()


def is_backed_up(path: str) -> bool:
    """Whether a backup may hold this file of a campaign's folder."""
    return bool(_BACKED_UP.fullmatch(path))


def file_name(names: Sequence[str] = ()) -> str:
    return (
        f"tablekeep-{names[0] + '-' if len(names) == 1 else ''}{datetime.datetime.now():%Y-%m-%d-%H%M%S}.zip"
    )


def _freeze(folder: Path, copy: Path) -> dict[str, Path]:
    """Copy what play can change, and list it with the pictures, which are only ever added or replaced whole.

    Pages in the folder are copied after the database. If they are newer, a restore takes them for hand edits
    and merges them. The other way round it would take them for reverts.
    """
    for _ in range(_ATTEMPTS):
        shutil.rmtree(copy, ignore_errors=True)
        before = _page_files(folder)
        for path in (folder / DATABASE, *folder.glob(f"{HOMES_FOLDER}/*.sqlite")):
            _copy_database(path, _beside(copy, path.relative_to(folder)))
        for path in _page_files(folder):
            with suppress(FileNotFoundError):
                shutil.copyfile(path, _beside(copy, path.relative_to(folder)))
        if _page_files(folder) == before:
            break
    pictures = [*folder.glob("pictures/*"), *folder.glob(f"{PAGES_FOLDER}/art/*")]
    return {
        path.relative_to(root).as_posix(): path
        for root, paths in ((folder, pictures), (copy, copy.rglob("*")))
        for path in sorted(paths)
        if path.is_file() and path.suffix != ".partial"
    }


def _page_files(folder: Path) -> dict[Path, int]:
    found = {}
    for path in (folder / PAGES_FOLDER).rglob("*"):
        with suppress(FileNotFoundError):
            if path.parent != folder / PAGES_FOLDER / "art" and path.is_file():
                found[path] = path.stat().st_mtime_ns
    return found


def _beside(root: Path, inner: Path) -> Path:
    (root / inner).parent.mkdir(parents=True, exist_ok=True)
    return root / inner


def _copy_database(path: Path, copy: Path) -> None:
    """SQLite's own backup sees one moment, and holds up no writer."""
    with closing(verifying.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
