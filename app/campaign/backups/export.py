"""The campaign as a folder of Markdown with its pictures, or as a zip of that folder.

It is made from the pages alone, which everyone at the table may read, and takes only the pictures that they
show: no secret, sealed bid or tray can be in it. Files are named by title, since that is what Obsidian shows.
"""

import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from app.campaign.backups.export_markdown import MarkdownFile
from app.campaign.backups.pipe import Pipe
from app.campaign.campaign import Campaign
from app.campaign.deriving.exported import with_indexes
from app.campaign.pictures.store import WHOLE
from app.campaign.showing import seen_whole
from app.pages.kinds import kind_for
from app.rules.names import fold
from app.rules.record import Page, Start
from app.rules.refusal import Refusal
from app.rules.withheld import ClosedPicture
from app.rules.world import World
from wiki_sync.markup.blocks import Elsewhere, Unshown
from wiki_sync.replica import Progress

_PNG = b"\x89PNG"
_NAME_BYTES = 100
_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{digit}" for port in ("com", "lpt") for digit in range(10))}
"""Windows lets no file have these names."""


class _Paths:
    """Gives out paths that every file system takes, and tells apart."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()

    def new(self, folder: str, name: str, suffix: str) -> str:
        name = unicodedata.normalize("NFC", name)
        kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in "-'" else " " for c in name)
        stem = " ".join(kept.encode()[:_NAME_BYTES].decode(errors="ignore").split()) or "Untitled"
        key = fold(f"{folder}{stem}{suffix}")
        self._taken[key] += 1
        # No stem holds a bracket, so a numbered name is never another's.
        numbered = self._taken[key] > 1 or fold(stem) in _DEVICES
        return f"{folder}{stem} ({self._taken[key]}){suffix}" if numbered else f"{folder}{stem}{suffix}"


class Export:
    def __init__(self, campaign: Campaign) -> None:
        with campaign.lock:
            pages, self._texts = list(campaign.world), campaign.store.texts()
            self._markup, codec = campaign.markup, campaign.codec
            self._closed = {each.key for each in campaign.vault.all(ClosedPicture)}
        self._campaign = campaign
        self._pictures, self._world = campaign.pictures, World(pages)
        for page_id, text in with_indexes(campaign.record, self._world, self._texts).items():
            self._world.put(page_id, codec.read(page_id, text))
            self._texts[page_id] = text
        self._paths = _Paths()
        in_order = sorted(self._world, key=lambda page: (bool(page.merged_into), page.id))
        self._page_paths = {page.id: self._paths.new(_folder(page), page.name, ".md") for page in in_order}
        self._picture_paths: dict[str, str] = {}

    def files(self, progress: Progress = lambda stage, done, total: None) -> Iterator[tuple[str, bytes]]:
        for done, (page_id, path) in enumerate(self._page_paths.items()):
            progress("Writing pages", done, len(self._page_paths))
            file = MarkdownFile(path, self._page_path, self._picture_path, partial(self._wiki_url, page_id))
            yield path, file.text(seen_whole(self._campaign.record, page_id, self._texts[page_id])).encode()
        for done, (name, path) in enumerate(self._picture_paths.items()):
            progress("Copying pictures", done, len(self._picture_paths))
            yield path, self._pictures.read(name)
        yield from self._full_size()

    def _full_size(self) -> Iterator[tuple[str, bytes]]:
        """A page shows the copy that any wiki takes. Every pixel of a large map lies beside its page."""
        for page_id, path in self._page_paths.items():
            page = self._world.page(page_id)
            if page and page.picture in self._picture_paths and any(kind_for(page).files(page)):
                data = self._pictures.sized(page.picture, WHOLE).read_bytes()
                yield f"{path.removesuffix('.md')}.{'png' if data.startswith(_PNG) else 'jpg'}", data

    def _wiki_url(self, page_id: str, node: Elsewhere | Unshown) -> str | None:
        return self._campaign.showing.address(node, page_id)

    def _page_path(self, page_id: str) -> str | None:
        page = self._world.page(page_id)
        return self._page_paths[(self._world.find(page.id, Page) or page).id] if page else None

    def _picture_path(self, name: str) -> str | None:
        if name not in self._picture_paths and name not in self._closed and self._pictures.has(name):
            file = PurePosixPath(name)
            suffix = file.suffix.lower() if file.suffix[1:].isalnum() else ""
            self._picture_paths[name] = self._paths.new("Pictures/", file.stem, suffix)
        return self._picture_paths.get(name)


def _folder(page: Page) -> str:
    if isinstance(page, Start):
        return ""
    return "Index/" if page.is_index else f"{kind_for(page).plural}/"


def need_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(
            "export", f"{folder} is not empty, and an export overwrites nothing. Name a new folder."
        )


def to_folder(campaign: Campaign, folder: Path, progress: Progress) -> dict[str, int]:
    """Write the export, and count its pages and pictures."""
    written = {"pages": 0, "pictures": 0}
    campaign.showing.catch_up()
    try:
        for path, data in Export(campaign).files(progress):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            with (folder / path).open("xb") as file:
                file.write(data)
            written["pages" if path.endswith(".md") else "pictures"] += 1
    except OSError as error:
        raise Refusal(
            "export", f"The export stopped at {error.filename or folder}: {error.strerror}."
        ) from None
    return written


def zipped(campaign: Campaign) -> Iterator[bytes]:
    """The zip, a file at a time, so that it is never whole in memory and a browser shows it arriving."""
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for path, data in Export(campaign).files():
            packing = zipfile.ZIP_DEFLATED if path.endswith(".md") else zipfile.ZIP_STORED
            archive.writestr(f"{campaign.name}/{path}", data, packing)
            yield pipe.drain()
    yield pipe.drain()
