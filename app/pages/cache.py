"""A large campaign's pages as they were last read, kept in a file so that a restart need not read them again.

The texts stay the only truth. A page is taken from the file only for the very text, markup and code that made
it, and a file that is missing, damaged or out of date costs nothing but time.
"""

import datetime
import hashlib
import io
import pickle
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path

import app.games
import app.pages
import app.rules
import wiki_sync.markup
import wiki_sync.places
from app.pages.codec import Codec
from app.rules.record import Page

WORTH_KEEPING = 200
"""Fewer pages than this are read in less time than it takes to write a large file."""
_SEAL_BYTES = hashlib.sha256().digest_size


def read_all(codec: Codec, texts: Mapping[str, str], file: Path) -> list[Page]:
    """The same as `codec.read` for each text."""
    kept = _load(codec, file) if len(texts) >= WORTH_KEEPING else {}
    pages = {}
    for page_id, text in texts.items():
        key = hashlib.sha256(f"{page_id}\n{text}".encode(errors="surrogatepass")).digest()
        pages[key] = kept.get(key) or codec.read(page_id, text)
    if len(pages.keys() - kept.keys()) >= WORTH_KEEPING:
        data = pickle.dumps(pages)
        with suppress(OSError):
            file.write_bytes(_seal(codec, data) + data)
    return list(pages.values())


def _load(codec: Codec, file: Path) -> dict[bytes, Page]:
    with suppress(OSError, pickle.UnpicklingError):
        content = file.read_bytes()
        seal, data = content[:_SEAL_BYTES], content[_SEAL_BYTES:]
        if seal == _seal(codec, data):
            return dict(_RecordsOnly(io.BytesIO(data)).load())
    return {}


def _seal(codec: Codec, data: bytes) -> bytes:
    naming = codec.markup.naming
    digest = hashlib.sha256(
        f"{_CODE} {naming.titles} {naming.site} {codec.adopted}\n".encode() + naming.directory.digest()
    )
    digest.update(data)
    return digest.digest()


def _code() -> str:
    """Stands for everything that decides how a text is read."""
    folders = (
        Path(package.__path__[0])
        for package in (app.games, app.pages, app.rules, wiki_sync.markup, wiki_sync.places)
    )
    sources = [file.read_bytes() for folder in folders for file in sorted(folder.rglob("*.py"))]
    return hashlib.sha256(b"".join([sys.version.encode(), *sources])).hexdigest()


_CODE = _code()  # At once, since an upgrade may replace the files under a running server.


class _RecordsOnly(pickle.Unpickler):
    """A campaign's folder may come from somebody else, so its file can name nothing that would run."""

    def find_class(self, module: str, name: str) -> type:
        if (module, name) == ("datetime", "date"):
            return datetime.date
        found = (
            getattr(sys.modules.get(module), name, None)
            if module.startswith(("app.rules.", "app.games."))
            else None
        )
        if isinstance(found, type) and (is_dataclass(found) or issubclass(found, Enum)):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a page")
