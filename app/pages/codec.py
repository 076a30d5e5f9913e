"""Reading, writing, merging and describing pages of any kind, in either markup."""

import unicodedata
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from app.pages.kinds import kind_for, kind_of
from app.pages.outline import Outline
from app.pages.part import Part
from app.pages.patch import Patch
from app.pages.placed import closed, name_from_title, opening, placed
from app.pages.theirs import Theirs
from app.pages.values import quoted
from app.rules.record import START, Finding, Page, Ref
from app.rules.refusal import Refusal
from wiki_sync.markup import (
    Dialect,
    Markup,
    from_markdown,
    images,
    inline_from_markdown,
    inline_to_markdown,
    links,
    markup_for,
    to_markdown,
)
from wiki_sync.markup.blocks import Block
from wiki_sync.merge import Conflict, Conflicts, merge_sequence, merge_value

MAX_PAGE_BYTES = 1_000_000
WHOLE_PAGE = "the page"
_READINGS_KEPT = 24


class Reading(NamedTuple):
    text: str
    outline: Outline
    page: Page
    dropped: tuple[tuple[str, str], ...] = ()
    """What the patches that led to this text took away."""


class Codec:
    def __init__(self, markup: Markup) -> None:
        self.markup = markup
        self.adopted = False
        """The campaign was kept without Tablekeep, so all its pages are read as the group's own."""
        self.text_of: Callable[[str], str | None] = lambda page_id: None
        """The campaign's other pages, which a new one takes after."""
        # An action reads the text it starts from and the one it wrote, each of them more than once.
        # The sync reads a batch of pages for their pictures, and then the campaign does.
        self._read = lru_cache(maxsize=_READINGS_KEPT)(self._read_afresh)

    def forget(self) -> None:
        """A text may now read otherwise, since its links and its place are not in it."""
        self._read.cache_clear()

    def read(self, page_id: str, text: str) -> Page:
        """The entity that a page stands for. What cannot be read is in its `problems`."""
        return self._read(page_id, text).page

    def pictures(self, page_id: str, text: str) -> list[str]:
        _, outline, page, _ = self._read(page_id, text)
        files = [*(image.file for image in images(outline.blocks)), *kind_for(page).files(page)]
        return [*files, page.picture] if outline.theirs and page.picture not in ("", *files) else files

    def prose(self, page_id: str, text: str) -> list[Block]:
        """What only a reader has a use for: text above the title, the description and the free sections."""
        outline = self._outline(page_id, text)
        sections = [
            block for each in outline.others if each.heading for block in (each.heading, *each.blocks)
        ]
        return [*outline.preamble, *outline.description, *sections]

    def write(self, page: Page, text: str | None = None) -> str:
        """A new page, or `text` changed as little as will make it say `page`."""
        page = placed(page, self.markup.naming)
        if text is None:
            written = self._write(
                page, self._read(page.id, opening(page, self.markup, self.text_of)), new=True
            )
            return closed(page.id, written.text, self.markup)
        reading = self._read(page.id, text)
        written = self._write(page, reading)
        return text if text and written is reading else written.text

    def merge(self, page_id: str, base: str, ours: str, theirs: str) -> str:
        """`theirs` with the changes that made `ours` of `base`, or a `Conflict`.

        The three entities are merged by key, and each text is patched to say the result. What then still
        sets ours apart from the base is what no entity holds, and that is merged line by line.
        """
        if ours in (base, theirs) or theirs == base or any(map(_too_long, (base, ours, theirs))):
            return merge_value(base, ours, theirs, WHOLE_PAGE)
        was, our, their = (self._read(page_id, text) for text in (base, ours, theirs))
        merged = _merged(was.page, our.page, their.page)
        try:
            before, after, patched = (self._write(merged, each) for each in (was, our, their))
            # What the app does is nearly always all in the entity, and then nothing is left to carry over.
            redone = self._write(our.page, was)
            settled = redone.text == ours
        except Refusal as refusal:
            raise Conflict([WHOLE_PAGE]) from refusal
        # A patch may only overwrite on one side what it overwrites in the base: anything else was an edit.
        known = {"".join(source.split()) for _, source in (*before.dropped, *redone.dropped)} | {""}
        dropped = patched.dropped if settled else (*after.dropped, *patched.dropped)
        lost = [name for name, source in dropped if "".join(source.split()) not in known]
        if not lost and not settled:
            patched = self._read(page_id, _merge_lines(before.text, after.text, patched.text))
            lost = [part.called for part in _unsaid(merged, patched)]
        if lost:
            raise Conflict(list(dict.fromkeys(lost)))
        return patched.text

    @staticmethod
    def describe(before: Page | None, after: Page | None) -> list[str]:
        """What changed, in words."""
        if before is None or after is None:
            page = before or after
            return [f"{'New' if after else 'Deleted'} {page.kind}: {page.name}"] if page else []
        changed = [part for part in kind_for(after).layout.parts if part.get(before) != part.get(after)]
        return [words for part in changed for words in part.describe(before, after)]

    def outline(self, page_id: str, text: str) -> Outline:
        return self._read(page_id, text).outline

    def _outline(self, page_id: str, text: str) -> Outline:
        blocks = [] if _too_long(text) else self.markup.parse(_with_line_feeds(text), page_id)
        kind, naming = kind_of(page_id), self.markup.naming
        is_placed = bool(naming.directory.places and naming.directory.place(page_id))
        theirs = None
        if is_placed or (self.adopted and page_id != START):
            theirs = Theirs(
                naming.name(page_id), naming, headed=naming.dialect == "dokuwiki" or not is_placed
            )
        return Outline(kind.name, kind.layout, page_id, blocks, theirs=theirs)

    def _read_afresh(self, page_id: str, text: str) -> Reading:
        kind, outline = kind_of(page_id), self._outline(page_id, text)
        if _too_long(text):
            problem = Finding("error", "too-long", page_id, 1, _TOO_LONG)
            return Reading(text, outline, kind.entity(id=page_id, problems=(problem,)))
        values = {part.attribute: part.read(outline) for part in kind.layout.parts}
        if "title" not in outline.lines and (text or (outline.theirs and not outline.theirs.headed)):
            values["title"] = name_from_title(page_id, self.markup.naming)
        page = kind.entity(
            id=page_id,
            lines=outline.lines,
            links=tuple({link.page: None for link in links(outline.blocks)}) if "[[" in text else (),
            other_fields=outline.other_fields(),
            problems=tuple(sorted(outline.problems, key=lambda finding: finding.line)),
            **values,
        )
        return Reading(_with_line_feeds(text), outline, placed(page, self.markup.naming))

    def _write(self, page: Page, reading: Reading, *, new: bool = False) -> Reading:
        """Patch one part at a time, and read each back: nothing is written that would be misread."""
        for part in kind_for(page).layout.parts:
            named = part.attribute == "title" and reading.page.title  # By its title on the wiki.
            if part.get(reading.page) != part.get(page) or (new and part.always and not named):
                reading = self._write_part(part, page, reading)
        for part in _unsaid(page, reading):
            raise _unwritable(part)
        return reading

    def _write_part(self, part: Part, page: Page, reading: Reading) -> Reading:
        for careful in (False, True):
            patch = Patch(self.markup, reading.text, careful=careful)
            if not _too_long(reading.text):
                part.write(patch, reading.outline, reading.page, page)
            after = self._read(page.id, patch.result())
            if _too_long(after.text):
                raise Refusal("too-long", _TOO_LONG)
            free = {part.attribute, *reading.outline.guessed, *after.outline.guessed}
            if part.attribute == "title":  # A redirect is an old name only while it is not the name.
                free.add("old_names")
            others = (each for each in kind_for(page).layout.parts if each.attribute not in free)
            if _alike(part.get(page), part.get(after.page)) and all(
                each.get(after.page) == each.get(reading.page) for each in others
            ):
                return after._replace(dropped=(*reading.dropped, *patch.dropped))
        raise _unwritable(part)


@lru_cache(maxsize=64)
def codec_for(dialect: Dialect, campaign: str) -> Codec:
    """Shared, so that whoever reads a text next finds it read."""
    return Codec(markup_for(dialect, campaign))


_TOO_LONG = "A page can hold 1 MB of text, and this is more. Move some of it to another page."


def _with_line_feeds(text: str) -> str:
    return text if "\n" in text else text.replace("\r", "\n")


def _too_long(text: str) -> bool:
    return len(text) * 4 > MAX_PAGE_BYTES and (
        len(text) > MAX_PAGE_BYTES or len(text.encode(errors="replace")) > MAX_PAGE_BYTES
    )


def _unwritable(part: Part) -> Refusal:
    message = (
        f"The wiki page cannot hold {part.called} as given: it would be read back as something else. "
        "Word it differently, or look on the page for markup that was opened and never closed."
    )
    return Refusal("unwritable", message, field=part.attribute)


def _unsaid(page: Page, reading: Reading) -> list[Part]:
    """What was only guessed from the prose goes with the prose."""
    parts = (part for part in kind_for(page).layout.parts if part.attribute not in reading.outline.guessed)
    return [part for part in parts if not _alike(part.get(page), part.get(reading.page))]


def _alike(wanted: Any, read: Any) -> bool:
    """Equal but for spacing, the many ways to write the same Markdown, and what a link is labelled."""
    if wanted == read or type(wanted) is not type(read):
        return bool(wanted == read)
    if isinstance(wanted, tuple):
        return len(wanted) == len(read) and all(map(_alike, wanted, read))
    if isinstance(wanted, Ref) and wanted.id:
        return bool(wanted.id == read.id)
    if is_dataclass(wanted):
        return all(
            _alike(getattr(wanted, f.name), getattr(read, f.name)) for f in fields(wanted) if f.compare
        )
    return isinstance(wanted, str) and any(_words(form(wanted)) == _words(form(read)) for form in _FORMS)


_FORMS = (
    str,
    lambda text: inline_to_markdown(inline_from_markdown(text)),
    lambda text: to_markdown(from_markdown(text)),
)


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).replace("\u200b", " ").split()


def _merged(base: Page, ours: Page, theirs: Page) -> Page:
    values = {}
    conflicts = Conflicts()
    for part in kind_for(base).layout.parts:
        with conflicts.noted():
            values[part.attribute] = part.merge(part.get(base), part.get(ours), part.get(theirs))
    conflicts.check()
    return replace(theirs, **values)


def _merge_lines(base: str, ours: str, theirs: str) -> str:
    """Line ends and the final line break are theirs: wikis change those as they save."""
    if ours == base:
        return theirs
    was, our, their = (text.replace("\r\n", "\n").rstrip("\n").split("\n") for text in (base, ours, theirs))
    merged = merge_sequence(was, our, their, lambda line: f"the line {quoted(line.strip())}")
    return ("\r\n" if "\r\n" in theirs else "\n").join(merged) + theirs[len(theirs.rstrip("\r\n")) :]
