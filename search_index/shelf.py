"""The index on disk: a zip of Whoosh's files.

The zip's checksums show any damage as it is read. Searches never come back to the disk, and the source has
every document, so a file that cannot be read or written costs only the time to index them again.
Whoosh's files are pickles: only ever read a folder that this program wrote on this computer.
"""

import logging
from pathlib import Path
from zipfile import ZipFile

from search_index.engine import Files

FORMAT = b"2"  # raise it with any change to what a row holds or to how words are folded
_NAME = "words.zip"

log = logging.getLogger(__name__)


def read(folder: Path) -> Files:
    with ZipFile(folder / _NAME) as archive:
        if archive.comment != FORMAT:
            raise ValueError("written by another version")
        return {name: archive.read(name) for name in archive.namelist()}


def write(folder: Path, files: Files) -> None:
    try:
        folder.mkdir(exist_ok=True)
        for older in folder.glob("*.zip"):
            older.unlink()
        with ZipFile(folder / _NAME, "w") as archive:
            archive.comment = FORMAT
            for name, content in files.items():
                archive.writestr(name, content)
    except OSError as error:
        log.warning("The search index could not be saved, and will catch up at the next start: %s", error)
