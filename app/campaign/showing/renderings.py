"""The wiki's renderings, one file to a page. Any of them can be asked for again, so none is backed up."""

import hashlib
from pathlib import Path

FOLDER = "renderings"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


class Renderings:
    """A file's first line names the text that was rendered, so none is ever shown for another revision."""

    def __init__(self, campaign_folder: Path) -> None:
        self._folder = campaign_folder / FOLDER

    def html(self, page_id: str, text: str) -> str | None:
        try:
            digest, _, html = self._path(page_id).read_bytes().decode(errors="replace").partition("\n")
        except OSError:
            return None
        return html if digest == _digest(text) else None

    def asked_at(self, page_id: str) -> float:
        try:
            return self._path(page_id).stat().st_mtime
        except OSError:
            return 0

    def keep(self, page_id: str, text: str, html: str) -> None:
        self._folder.mkdir(exist_ok=True)
        partial = self._path(page_id).with_suffix(".partial")
        partial.write_bytes(f"{_digest(text)}\n{html}".encode(errors="replace"))
        partial.replace(self._path(page_id))

    def drop(self, page_id: str) -> None:
        self._path(page_id).unlink(missing_ok=True)

    def _path(self, page_id: str) -> Path:
        return self._folder / f"{_digest(page_id)}.html"
