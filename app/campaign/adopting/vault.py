"""A folder of Markdown: an Obsidian vault, or Tablekeep's own export. It is read, and never changed."""

import hashlib
import os
import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import count
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from app.campaign.adopting.grouping import placed
from app.campaign.adopting.sources import Reading
from app.campaign.adopting.vault_notes import Note
from app.campaign.campaign import Campaign
from app.campaign.library import Library
from app.campaign.record import Update
from app.campaign.storage.data_folder import CannotOpen
from app.campaign.storage.schema import need_room
from app.pages import Codec
from app.pages.codec import MAX_PAGE_BYTES
from app.pages.kinds import kinds
from app.rules.common.secrets import Secret
from app.rules.element import Element
from app.rules.games import known_games
from app.rules.names import fold, slug
from app.rules.record import START, Session, Start
from app.rules.refusal import Refusal
from wiki_sync.backends.base import LARGEST_PICTURE
from wiki_sync.markup import from_markdown, markup_for
from wiki_sync.markup.naming import PICTURE
from wiki_sync.places.survey import Survey
from wiki_sync.places.table import LEAVE_OUT, By, Place, WikiPage
from wiki_sync.places.titles import numbered, session_slug
from wiki_sync.replica import Progress

_SUFFIXES = (".md", ".markdown")
_SUMMARY = "Import the campaign"


class Vault:
    def __init__(self, library: Library, name: str, folder: Path, progress: Progress) -> None:
        self._library, self._name, self._folder = library, name, folder
        self._codec = Codec(markup_for("dokuwiki", name))
        self._codec.adopted = True
        self._obsidian = (folder / ".obsidian").is_dir()
        """It shows a single line break as one, where Markdown runs the lines together."""
        paths = sorted(_files(folder))
        pages = [path for path in paths if path.lower().endswith(_SUFFIXES)]
        if not pages:
            raise CannotOpen(f"{folder} has no pages: neither a start.txt nor any Markdown files.")
        need_room(len(pages))
        texts = {}
        for done, path in enumerate(pages):
            progress("Reading the files", done, len(pages))
            texts[posixpath.splitext(path)[0]] = _text(folder, path)
        self._notes = {title: Note.read(text) for title, text in texts.items()}
        listed = (WikiPage(t, tags=tuple(n.tags), templates=tuple(n.types)) for t, n in self._notes.items())
        self.survey = Survey("dokuwiki", tuple(listed), texts)
        self._pages = _Names(list(texts), {title: note.aliases for title, note in self._notes.items()})
        self._pictures = _Names([path for path in paths if PICTURE.search(path)])
        self._shown: dict[str, str] = {}
        """The path of each picture that a page shows, by the name that it gets."""

    @cached_property
    def exported(self) -> str:
        """The title of the start page, if this is an export."""
        for title in (
            title for title, text in self.survey.texts.items() if "/" not in title and "Game" in text
        ):
            start = self._codec.read(START, self._converted({}, title))
            if isinstance(start, Start) and fold(start.game) in known_games() and start.gm:
                return title
        return ""

    def closed(self, titles: Collection[str], progress: Progress) -> set[str]:
        return set()

    def discard(self) -> None:
        """Nothing was kept."""

    def check(self, places: Sequence[Place]) -> None:
        if not any(place.kind for place in placed(places, self.survey.pages).values()):
            raise Refusal("empty", "Every page is left out. Give some of them a kind.")

    def reading(self, places: Sequence[Place]) -> Reading:
        held = {title: place for title, place in placed(places, self.survey.pages).items() if place.kind}
        ids: dict[str, str] = {}
        taken: set[str] = set()
        for title, place in held.items():
            ids[title] = _free_id(
                place.kind, self._notes[title].name(posixpath.basename(title)), title, taken
            )
            taken.add(ids[title])

        def text(title: str) -> str:
            return self._converted(
                ids, title, held[title].category if held[title].kind == Element.kind else ""
            )

        return Reading(ids, self._codec, text)

    def take_up(self, places: Sequence[Place], start: Start | None, progress: Progress) -> Campaign:
        reading, texts = self.reading(places), {START: self._codec.write(start)} if start else {}
        for done, (title, page_id) in enumerate(reading.ids.items()):
            progress("Converting the pages", done, len(reading.ids))
            texts[page_id] = reading.text(title)
        need_room(len(texts))
        with self._library.adding(self._name) as campaign, campaign.database.transaction():
            for page_id, text in texts.items():
                campaign.store.save(page_id, text, _SUMMARY)
            secrets = (
                Secret(page=page_id, key=f"comment-{number}", text=text)
                for title, page_id in reading.ids.items()
                for number, text in enumerate(self._notes[title].comments, 1)
            )
            campaign.record.commit(Update(hidden=list(secrets)))
            for done, (name, path) in enumerate(self._shown.items()):
                progress("Copying the pictures", done, len(self._shown))
                with suppress(OSError, Refusal):  # The sync reports a picture that it cannot find.
                    if (self._folder / path).stat().st_size <= LARGEST_PICTURE:
                        campaign.pictures.keep(name, (self._folder / path).read_bytes())
        return campaign

    def take_back(self, progress: Progress) -> Campaign:
        """An export's folders are named for the kinds, and its indexes are written afresh."""
        places = [
            Place(By.PREFIX, f"{kind.plural}/", name) for name, kind in kinds().items() if name != START
        ]
        places += [Place(By.PAGE, self.exported, START), Place(By.PREFIX, "Index/", LEAVE_OUT)]
        return self.take_up([*places, Place(By.NAMESPACE, "", "note")], None, progress)

    def _converted(self, ids: Mapping[str, str], title: str, category: str = "") -> str:
        markdown = self._notes[title].markdown(posixpath.basename(title), category)
        blocks = from_markdown(
            markdown, headings=True, breaks=self._obsidian, target=partial(self._target, ids, title)
        )
        return self._codec.markup.render(blocks)

    def _target(self, ids: Mapping[str, str], here: str, name: str, is_picture: bool) -> str | None:
        if not is_picture:
            stem, suffix = posixpath.splitext(name)
            return ids.get(
                self._pages.find(stem if suffix.lower() in _SUFFIXES else name, here) if name else here
            )
        if not (path := self._pictures.find(name, here)):
            return None
        file = PurePosixPath(path)
        mark = hashlib.sha256(os.fsencode(path)).hexdigest()[:6]
        self._shown[kept := f"{slug(file.stem) or 'picture'}-{mark}{file.suffix.lower()}"] = path
        return kept


class _Names:
    """Finds a file as Obsidian does: from the page's folder, from the top, or by the end of its path."""

    def __init__(self, paths: list[str], aliases: Mapping[str, list[str]] = {}) -> None:
        self._paths = {fold(alias): path for path, names in aliases.items() for alias in names}
        for path in sorted(paths, key=lambda path: -path.count("/")):
            parts = fold(path).split("/")
            self._paths |= {"/".join(parts[at:]): path for at in range(len(parts))}
        self._paths |= {f"/{fold(path)}": path for path in paths}

    def find(self, name: str, here: str) -> str:
        spellings = (name, unquote(name))
        beside = (
            posixpath.normpath(posixpath.join("/", posixpath.dirname(here), each)) for each in spellings
        )
        return next(filter(None, (self._paths.get(fold(each)) for each in (*beside, *spellings))), "")


def _files(folder: Path) -> Iterator[str]:
    """Not Obsidian's settings or its bin, nor a link that may lead out of the folder."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "__MACOSX"]
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        yield from (p.relative_to(folder).as_posix() for p in paths if p.is_file() and not p.is_symlink())


def _text(folder: Path, path: str) -> str:
    if (shown := path.encode(errors="replace").decode()) != path:
        raise Refusal("unreadable", f"{shown}: Its name is not UTF-8. Rename it. Nothing was imported.")
    try:
        if (folder / path).stat().st_size <= MAX_PAGE_BYTES:
            return (folder / path).read_text(encoding="utf-8-sig")
        problem = "A page can hold 1 MB of text, and this is more. Split it."
    except UnicodeDecodeError:
        problem = "It is not UTF-8 text. Save it as UTF-8."
    except OSError as error:
        problem = f"{error.strerror}."
    raise Refusal("unreadable", f"{path}: {problem} Nothing was imported.")


def _free_id(kind: str, name: str, title: str, taken: set[str]) -> str:
    if kind == START:
        return START
    if kind == Session.kind:
        own = session_slug(name if numbered(name) else posixpath.basename(title))
    else:
        own = slug(name)
    wanted = f"{kind}/{own or kind}"
    return next(each for n in count(1) if (each := f"{wanted}-{n}" if n > 1 else wanted) not in taken)
