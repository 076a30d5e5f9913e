"""Which derived text each page gets, and the upkeep that goes with it."""

import logging
import time
from collections.abc import Iterator, Sequence

from app.campaign.deriving import feet, index_pages, labels, stored_indexes
from app.campaign.deriving.front_page import front_page
from app.campaign.deriving.setting import FOLDERS, NATURAL, is_on, is_theirs, is_unasked, titles_chosen
from app.campaign.record import Record, Update
from app.pages import Codec
from app.pages.indexes import filed_as
from app.pages.kinds import kind_for
from app.pages.places import folders
from app.rules.record import START, Note, Page, Session, session_number
from app.rules.world import World
from wiki_sync.derived.deriver import Deriver
from wiki_sync.derived.marks import BLANK_MARK, HEADING, UPKEEP, inserted
from wiki_sync.markup import Markup
from wiki_sync.markup.blocks import Block, Emphasis, Foreign, Gap, Heading, Inlines, Line, Link

_log = logging.getLogger(__name__)
_NOTICE = "Tablekeep keeps this up to date. Words typed here move to Notes."


class Deriving(Deriver):
    """A folder gets none. `codec` is that of the wiki, which the record may still be on its way to."""

    def __init__(self, record: Record, codec: Codec) -> None:
        self._record, self._codec, self._markup = record, codec, codec.markup
        self._former: labels.Former = set()
        self._tending = False
        self._tended: tuple[str, str | None, str | None] = ("", None, None)
        """The page that was last tended, with its text before and after."""
        self._indexed_at: float | None = None
        self.changed_at = time.monotonic()
        with record.lock:
            self.is_on = is_on(record.world.start)

    def follow(self, update: Update) -> None:
        self.is_on = is_on(self._record.world.start)
        if update.pages and not self._tending:
            self.changed_at = time.monotonic()

    def dressed(self, page_id: str, text: str) -> str:
        try:
            with self._record.lock:
                world = self._record.world
                if not (is_on(world.start) and (page := world.page(page_id))):
                    return text
                body = self._section(world, page)
                headline = feet.headline(world, page)
                top = [Line((*headline, " · ", *self._way_back(world, page)))] if headline else []
                kept = world.find(page_id, Page) if page.merged_into else None
            dressed = _put_on(self._markup, page_id, text, top, body)
            return self._redirected(dressed, kept) if kept else dressed
        except Exception:  # No fault in this may keep a real change from the wiki.
            _log.exception("The derived text of %s could not be made", page_id)
            return text

    def _redirected(self, text: str, kept: Page) -> str:
        """The wiki shows nothing below a redirect, and keeps it. Plain DokuWiki has no redirects."""
        if self._markup.dialect != "mediawiki":
            return text
        return inserted(text, 0, f"#REDIRECT {self._markup.inline((Link(kept.id, 'kept', BLANK_MARK),))}")

    def _section(self, world: World, page: Page) -> list[Block]:
        listing = index_pages.index_at(page.id)
        if listing:
            found = index_pages.pages_of(world, listing).get(page.id)
            body: list[Block] = [found.table] if found else []
            listing = listing if found and listing.id != page.id else None
        else:
            body = front_page(world) if page.id == START else feet.foot(world, page)
            body = [Heading((HEADING,), level=2), Gap(), *body] if body else []
            listing = feet.index_of(world, page)
        last = self._way_back(world, page)
        last += (" › ", Link(listing.id, listing.title)) if listing else ()
        if body:
            last += (*(["\n"] if isinstance(last[0], Link) else []), *self._small(Emphasis((_NOTICE,))))
        return [*body, *([Gap()] if body else []), Line((*last, *self._category(world, page)))]

    def _category(self, world: World, page: Page) -> Inlines:
        """A wiki that was adopted has categories of its own."""
        if self._markup.dialect != "mediawiki" or is_theirs(world.start) or page.merged_into:
            return ()
        kind = "" if page.id == START or page.is_index else f" {kind_for(page).plural.lower()}"
        number = kind_for(page).number(world, page)
        key = " " if page.id == START else f"{number:04}" if number else filed_as(page.name) or "-"
        return (Foreign(f"[[Category:{self._markup.naming.titles.shown_name}{kind}|{key}]]"),)

    def _way_back(self, world: World, page: Page) -> Inlines:
        """With the piece's mark. DokuWiki has no comments, but it does not show a link's anchor."""
        name, comment = world.start.title or "Start page", Foreign(f"<!-- {BLANK_MARK} -->")
        if self._markup.dialect == "mediawiki":
            return (comment, Foreign("__NOTOC__")) if page.id == START else (Link(START, name), comment)
        if page.id == START:
            return Link(START, "Back to the top", BLANK_MARK), Foreign("~~NOTOC~~")
        return (Link(START, name, BLANK_MARK),)

    def _small(self, words: Emphasis) -> Inlines:
        tag = "sub" if self._markup.dialect == "dokuwiki" else "small"
        return Foreign(f"<{tag}>"), words, Foreign(f"</{tag}>")

    def name(self, page_id: str) -> str:
        """A folder of the group's own, such as `gm`, may mean something to the wiki, so its pages stay."""
        if page_id.partition("/")[0] not in (START, *folders()):
            return ""
        with self._record.lock:
            page = self._record.world.page(page_id)
            if not self._markup.naming.title(page_id).startswith(self._markup.naming.prefix):
                return ""
            if not page:
                return self.missing_pages().get(page_id, "")
            # One with no heading is named by its address, which somebody chose.
            return page.title if "title" in page.lines else ""

    def former_names(self, page_id: str) -> list[str]:
        with self._record.lock:
            page = self._record.world.page(page_id)
        # A session's stamps keep their labels, but it gets its name only when it is published.
        numbered = [f"Session {session_number(page.ref)}"] if isinstance(page, Session) else []
        return [*numbered, *(name for each, name in self._former if each == page_id)]

    def wants_titles(self, *, is_new: bool) -> bool:
        with self._record.lock:
            if is_theirs(self._record.world.start):
                return False
        chosen = titles_chosen(self._record)
        return chosen != FOLDERS if is_new else chosen == NATURAL

    def missing_pages(self) -> dict[str, str]:
        """With their titles."""
        record = self._record
        with record.lock:
            listings = index_pages.all_indexes() if is_on(record.world.start) else []
            return {
                page_id: page.title
                for listing in listings
                if not record.store.text(listing.id)
                for page_id, page in index_pages.pages_of(record.world, listing).items()
                if not record.store.text(page_id)
            }

    def add_pages(self) -> bool:
        with self._record.lock:
            missing = self.missing_pages() if self._indexed_at != self.changed_at else {}
            self._indexed_at = self.changed_at
            for page_id, title in missing.items():
                self._save(page_id, self._heading(page_id, title), "add an index")
            return bool(missing)

    def begin(self) -> Iterator[str]:
        with self._record.lock:
            world, self._former = self._record.world, labels.former_labels(self._record)
            wanted = [
                each for listing in index_pages.all_indexes() for each in index_pages.pages_of(world, listing)
            ]
            return iter([*wanted, START, *(page.id for page in world)])

    def tend(self, page_id: str) -> None:
        with self._record.lock:
            before = self._record.store.text(page_id)
            self._tend(page_id)
            self._tended = page_id, before, self._record.store.text(page_id)

    def take_back(self, page_id: str) -> None:
        tended, before, after = self._tended
        with self._record.lock:
            if before and (tended, after) == (page_id, self._record.store.text(page_id)):
                self._save(page_id, before, "put off")

    def _tend(self, page_id: str) -> None:
        record = self._record
        start, page, text = record.world.start, record.world.page(page_id), record.store.text(page_id)
        if is_unasked(start) or (text and not page):
            return
        if index_pages.index_at(page_id):
            self._tend_index(page_id, text)
        elif page and text:
            if page_id == START and is_on(start):
                text = stored_indexes.without_list(self._markup, text)
                self._save(page_id, text, "the indexes are now listed at the top")
            if self._former and (is_on(start) or not is_theirs(start)):
                self._save(page_id, labels.relabelled(record, page, text, self._former), "follow a new name")

    def end(self) -> None:
        if self._former:
            with self._record.lock:
                labels.keep(self._record, labels.former_labels(self._record) - self._former)
            self._former = set()

    def _tend_index(self, page_id: str, text: str | None) -> None:
        record, listing = self._record, index_pages.index_at(page_id)
        on = is_on(record.world.start)
        pages = index_pages.pages_of(record.world, listing) if listing and on else {}
        if text and listing and on:
            text = stored_indexes.without_table(record, page_id, text, listing, pages.values())
        if page_id in pages:
            self._save(page_id, text or self._heading(page_id, pages[page_id].title), "keep an index")
        elif text:
            self._save(page_id, None if is_bare(self._markup, page_id, text) else text, "retire an index")

    def _heading(self, page_id: str, title: str) -> str:
        return self._codec.write(Note(id=page_id, title=title))

    def _save(self, page_id: str, text: str | None, why: str) -> None:
        """With no line of history, since nobody did it."""
        record = self._record
        if text == record.store.text(page_id):
            return
        self._tending = True
        try:
            with record.database.transaction():
                record.store.save(page_id, text, UPKEEP + why)
                record.commit(Update({page_id: record.read(page_id, text)}))
        finally:
            self._tending = False


def is_bare(markup: Markup, page_id: str, text: str | None) -> bool:
    """Whether an index page has nothing of its own but its heading."""
    blocks = [each for each in markup.parse(text or "", page_id) if not isinstance(each, Gap)]
    return len(blocks) <= 1 and all(isinstance(each, Heading) for each in blocks)


def _rendered(markup: Markup, body: Sequence[Block]) -> str:
    """MediaWiki's skin for phones would shrink a picture beside a long cell to a dot."""
    return markup.render(body).replace("\n| [[File:", '\n| style="min-width: 80px" | [[File:')


def _put_on(markup: Markup, page_id: str, text: str, top: Sequence[Block], body: Sequence[Block]) -> str:
    """The front page follows the pitch. A headline follows the page's name, if that opens it."""
    blocks = (
        [each for each in markup.parse(text, page_id) if not isinstance(each, Gap)]
        if top or page_id == START
        else []
    )
    sections = (each for each in blocks[1:] if isinstance(each, Heading))
    first = next(sections, None) if page_id == START else None
    dressed = inserted(text, first.span.start if first else len(text), _rendered(markup, body))
    if top and (below := blocks[isinstance(blocks[0], Heading) and blocks[0].level == 1 :] if blocks else []):
        return inserted(dressed, below[0].span.start, markup.render(top))
    return dressed
