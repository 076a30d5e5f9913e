"""A folder of DokuWiki text: `character/mira-voss.txt`, with pictures in `art/`. People edit it too."""

import hashlib
import os
import re
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import itemgetter
from pathlib import Path

from wiki_sync import durable
from wiki_sync.backends.base import LARGEST_PICTURE, Arrival, Backend, Edit, Page, decode, needs_upload
from wiki_sync.errors import Down, PageTrouble, PictureTooBig, Refused, Stale, Unreadable
from wiki_sync.markup.naming import DokuWikiNaming
from wiki_sync.places.table import Place, WikiPage
from wiki_sync.places.titles import clean_id

_SUFFIX = ".txt"
_ELSEWHERE = "@wiki/"
"""Holds the pages that an adopted wiki keeps outside the campaign's namespace."""
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.I)
_RECEIPT = ".tablekeep-last-edit"
_UNREADABLE = "unreadable"
_CLOCK_TICK = 2  # Seconds in which two saves of a file can get the same time.


class Folder(Backend):
    dialect = "dokuwiki"

    def __init__(self, path: Path, address: str = "", naming: DokuWikiNaming | None = None) -> None:
        """A folder that may be moved needs an `address` that stays."""
        self._naming = naming or DokuWikiNaming("campaign")
        super().__init__(self._naming)
        self.path = path.absolute()
        self.address = address or self.path.as_uri()
        self._hashed: dict[str, tuple[tuple[int, int, int], str | None]] = {}
        self._names: dict[str, str] = {}
        """Each title's file, as last listed."""
        self._described: dict[str, WikiPage] = {}

    def texts(self) -> tuple[dict[str, str], dict[str, str]]:
        """Every page's text, and the reason for each page that cannot be read."""
        pages = self.read(self.listing()).items()
        return (
            {page_id: page.text for page_id, page in pages if isinstance(page, Page)},
            {page_id: str(page) for page_id, page in pages if not isinstance(page, Page)},
        )

    def pages(self, places: Sequence[Place], known: Collection[str] = ()) -> list[WikiPage]:
        try:
            files = sorted(_walk(self.path, ""), key=itemgetter(0)) if self.path.exists() else []
            revisions = {name: rev for name, entry in files if (rev := self._listed_revision(entry))}
        except OSError as error:
            raise Down(f"{error.filename} cannot be listed: {error.strerror}. Check the folder.") from error
        spelt = {name: self._title(name) for name in revisions}
        names = {title: name for name, title in spelt.items() if clean_id(title) == title}
        for name, title in spelt.items():  # `House Rules.txt` is where a link to `House Rules` leads.
            if title not in names:
                names[title if clean_id(title) in names else clean_id(title)] = name
        self._names = names
        return [WikiPage(title, revisions[name]) for title, name in names.items()]

    def _title(self, name: str) -> str:
        path = name.removeprefix(_ELSEWHERE) if name.startswith(_ELSEWHERE) else self.naming.prefix + name
        return path.replace("/", ":")

    def describe(self, pages: list[WikiPage], *, fully: bool) -> list[WikiPage]:
        if not fully:
            return pages
        known = self._described
        changed = [page for page in pages if page.title not in known or known[page.title].rev != page.rev]
        for title, page in self.fetch_ahead(changed).items():
            known[title] = self._naming.described(title, page.rev, page.text)
        return [known.get(page.title, page) for page in pages]

    def _listed_revision(self, entry: os.DirEntry[str]) -> str | None:
        """A hash of the file, which is read again only if its size or times have changed."""
        try:
            stat = entry.stat()
        except FileNotFoundError:
            return None
        stamp = (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)
        known = self._hashed.get(entry.path)
        if known and known[0] == stamp:
            return known[1]
        settled = abs(time.time() - stat.st_mtime) > _CLOCK_TICK
        rev = _present_revision(Path(entry.path))
        if settled:
            self._hashed[entry.path] = (stamp, rev)
        return rev

    def fetch(self, revisions: Mapping[str, str]) -> dict[str, Page | PageTrouble]:
        pages: dict[str, Page | PageTrouble] = {}
        for title, rev in revisions.items():
            try:
                data = self._page_file(title).read_bytes()
                if _revision(data) == rev:  # Otherwise an editor is still writing it.
                    pages[title] = Page(decode(data), rev)
            except FileNotFoundError:
                continue
            except OSError as error:
                if rev == _UNREADABLE:  # Otherwise it could be read a moment ago, and is only busy.
                    pages[title] = Unreadable(f"The file cannot be read: {error.strerror}. Check its rights.")
            except PageTrouble as trouble:
                pages[title] = trouble
        return pages

    def write(self, edit: Edit) -> Arrival:
        """A folder has no history, so an edit has arrived once its receipt is there and its draft is not."""
        file, draft = self._page_file(self.naming.title(edit.page_id)), self._draft(edit.mark)
        try:
            durable.write_draft(draft, (edit.text or "").encode())
            durable.write_draft(self.path / _RECEIPT, edit.mark.encode())
            durable.make_folder(file.parent)
            if _present_revision(file) != edit.expected:
                raise Stale
            draft.replace(file)
        except (OSError, Stale) as error:
            self._withdraw(draft)
            if isinstance(error, OSError):
                raise _unwritable(error) from error
            raise
        if edit.text is None:
            file.unlink(missing_ok=True)
        durable.flush_folder(file.parent)
        return _arrived(edit)

    def arrival(self, edit: Edit) -> Arrival | None:
        receipt, draft = self.path / _RECEIPT, self._draft(edit.mark)
        if draft.exists():
            self._withdraw(draft)
        elif receipt.exists() and receipt.read_bytes() == edit.mark.encode():
            return _arrived(edit)
        return None

    def upload(self, name: str, data: bytes) -> None:
        if not needs_upload(data, self.download(name)):
            return
        try:
            durable.write(self._file(f"art/{name}"), data)
        except OSError as error:
            raise _unwritable(error) from error

    def download(self, name: str) -> bytes | None:
        file = self._file(f"art/{name}")
        try:
            if file.stat().st_size > LARGEST_PICTURE:
                raise PictureTooBig
            return file.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise Unreadable(f"The picture cannot be read: {error.strerror}. Check its file.") from error

    def picture_sizes(self, names: Collection[str] = ()) -> dict[str, int]:
        try:
            with os.scandir(self.path / "art") as entries:
                return {entry.name: entry.stat().st_size for entry in entries}
        except OSError:
            return {}

    def close(self) -> None:
        """Nothing is held open."""

    def _page_file(self, title: str) -> Path:
        prefix = self.naming.prefix
        name = title.removeprefix(prefix) if title.startswith(prefix) else _ELSEWHERE + title
        return self._file(self._names.get(title, "/".join(map(_portable, name.split(":")))) + _SUFFIX)

    def _file(self, name: str) -> Path:
        file = self.path / name
        if any(part[:1] in ("", ".", "_") for part in name.replace("\\", "/").split("/")) or Path(name).drive:
            raise Refused(f"{name} cannot be a file of the campaign. Use letters, digits and hyphens.")
        return file

    def _draft(self, mark: str) -> Path:
        return self.path / f".tablekeep-draft-{mark}"

    def _withdraw(self, draft: Path) -> None:
        if draft.exists():
            (self.path / _RECEIPT).unlink(missing_ok=True)
            draft.unlink()


def _walk(folder: Path, prefix: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            name = entry.name
            if name.startswith((".", "_")):  # As DokuWiki, whose templates are `_template.txt`.
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _walk(folder / name, f"{prefix}{name}/")
            elif name.endswith(_SUFFIX) and entry.is_file():
                yield prefix + name[: -len(_SUFFIX)], entry


def _revision(data: bytes) -> str | None:
    return hashlib.sha256(data).hexdigest()[:24] if data.strip() else None


def _arrived(edit: Edit) -> Arrival:
    rev = _revision((edit.text or "").encode())
    return Arrival(Page(edit.text, rev) if edit.text and rev else None)


def _present_revision(file: Path) -> str | None:
    try:
        return _revision(file.read_bytes())
    except FileNotFoundError:
        return None
    except OSError:
        return _UNREADABLE


def _unwritable(error: OSError) -> Refused:
    return Refused(f"The file cannot be written: {error.strerror}. Check the folder's rights and free space.")


def _portable(name: str) -> str:
    """Windows takes `con.txt` for a device. A title drops the underscore again, as DokuWiki does."""
    return f"{name}_" if _DEVICE.fullmatch(name) else name
