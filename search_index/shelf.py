"""Segments on disk: each is a zip of its Whoosh files, named by its serial number.

The zip's checksums show any damage as it is read. Searches never come back to the disk, and the source
has every document, so a file that cannot be read or written costs only the time to index it again.
"""

import logging
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from search_index.engine import Files

FORMAT = b"1"  # raise it with any change to what a segment holds or to how words are folded

log = logging.getLogger(__name__)


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def serials(self) -> list[int]:
        numbers = (path.stem.removeprefix("segment-") for path in self._folder.glob("segment-*.zip"))
        return sorted(int(number) for number in numbers if number.isdecimal())

    def read(self, serial: int) -> Files:
        with ZipFile(self._path(serial)) as archive:
            if archive.comment != FORMAT:
                raise ValueError("written by another version")
            return {name: archive.read(name) for name in archive.namelist()}

    def write(self, serial: int, files: Files) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with ZipFile(self._path(serial), "w") as archive:
                archive.comment = FORMAT
                for name, content in files.items():
                    archive.writestr(name, content)
        except OSError as error:
            log.warning("The search index could not be saved, and will catch up at the next start: %s", error)

    def remove(self, serial: int) -> None:
        with suppress(OSError):  # it is out of date, so the next start will try again
            self._path(serial).unlink()

    def _path(self, serial: int) -> Path:
        return self._folder / f"segment-{serial}.zip"
