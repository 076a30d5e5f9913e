"""What each name in the notes is to become, and the notes with their links."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from app.campaign.writing_up import known_names, new_names
from app.campaign.writing_up.new_names import Found, Sort
from app.campaign.writing_up.notes import Key, Notes, key_of
from app.campaign.writing_up.vocabulary import ARTICLES
from app.rules.names import listed
from app.rules.record import Page, session_number
from app.rules.refusal import Refusal
from app.rules.sessions import timeline
from app.rules.world import World
from wiki_sync.markup import escape_markdown, inline_to_markdown
from wiki_sync.markup.blocks import Link

PLAIN = "plain"
MOST_NEW = 200
_MOST_OFFERED = 30
_SESSION = re.compile(r"session 0*([1-9][0-9]{0,5})", re.I)


@dataclass(frozen=True)
class Name:
    """One that has no page of its own."""

    name: str
    guess: Sort
    means: str
    """A `Sort` of new page, the id of a known one, `PLAIN`, or nothing while it is only offered."""
    like: list[Page]
    """The pages that it may have been meant for."""
    sentence: str
    forms: frozenset[Key]
    bracketed: bool

    @property
    def is_new(self) -> bool:
        return self.means in list(Sort)

    @property
    def question(self) -> Refusal | None:
        """A name in brackets becomes a page unasked, unless that might make a twin."""
        if self.means or not self.bracketed:
            return None
        known = listed((page.name for page in self.like), "or")
        message = f"Does “{self.name}” mean {known}, or is it new? Correct it, or choose what it is."
        return Refusal("near-miss", message, field=f"names.{self.name}")


def page_called(world: World, name: str) -> Page | None:
    """By its id or any of its names, or by what a person goes by."""
    called = known_names.pages_called(world, key_of(name))
    return world.find(name, Page) or (world.page(called[0].page) if len(called) == 1 else None)


def _bracketed_page(world: World, name: str) -> Page | None:
    """Only by a whole name: `[[Voss]]` may be meant for somebody else than Mira Voss."""
    for each in (name, name.rpartition("/")[2]):
        called = [found.page for found in known_names.pages_called(world, key_of(each)) if found.whole]
        if page := world.find(each, Page) or (world.page(called[0]) if len(called) == 1 else None):
            return page
    if found := _SESSION.fullmatch(name):  # Whatever its title.
        return next((each for each in timeline(world) if session_number(each.ref) == int(found[1])), None)
    return None


def names_in(
    world: World, notes: Notes, chosen: Mapping[str, str], needed: Collection[str] = ()
) -> list[Name]:
    """Those in brackets, those that recur, and those that are nearly a known name.

    `chosen` says what some of them mean. One that is `needed` elsewhere in the write-up becomes a page.
    """
    choices, wanted = {key_of(name): means for name, means in chosen.items()}, set(map(key_of, needed))
    unknown = {each.name for each in notes.bracketed if not _bracketed_page(world, each.name)}
    known = {at for each in known_names.mentions(world, notes, {}) for at in range(each.first, each.last + 1)}
    not_names = {*map(key_of, world.start.named()), key_of(world.start.name)}
    found = new_names.find(notes, unknown, known)
    if sum(each.bracketed for each in found) > MOST_NEW:
        raise Refusal("too-many", f"One write-up makes at most {MOST_NEW} pages. Split it.", field="notes")
    names: list[Name] = []
    offered = 0
    for each in found:
        means = next((choices[form] for form in (each.key, *each.forms) if choices.get(form)), "")
        asked_for = bool(means or each.bracketed or each.forms & wanted)
        if not asked_for and (not each.sure or each.key in not_names or offered >= _MOST_OFFERED):
            continue
        if _SESSION.fullmatch(each.name):
            continue  # One that is not written up is nobody's name.
        going_by = known_names.pages_called(world, each.key)
        if going_by and not each.bracketed:
            continue  # Several pages have this name, or it stood where it could not be linked.
        means = means or (going_by[0].page if len(going_by) == 1 else "")
        slips = known_names.near_misses(world, each.key, loosely=False)
        if asked_for or slips or len(each.at) > 1:
            like = slips or known_names.near_misses(world, each.key, loosely=True)
            is_twin = slips or (like and not each.bracketed)
            means = means or (each.sort if asked_for and not is_twin else "")
            names.append(_name(world, notes, each, means, like))
            offered += not asked_for
    return names


def _name(world: World, notes: Notes, found: Found, means: str, like: list[str]) -> Name:
    if means and means not in (PLAIN, *Sort):
        means = world.need(means, Page, f"names.{found.name}").id
    sentence = next(filter(None, map(notes.sentence_at, sorted(found.at))), "")
    pages = [page for page in map(world.page, like) if page]
    return Name(found.name, found.sort, means, pages, sentence, frozenset(found.forms), found.bracketed)


def linked(
    world: World,
    notes: Notes,
    also: Mapping[Key, str],
    left_plain: Collection[str],
    kept: Collection[str] = (),
) -> tuple[str, list[str]]:
    """The notes with a link at each page's first mention, and the pages that were found unasked.

    Lines that are `kept` were published before, and stay as they are.
    """
    text, words = notes.text, notes.words
    edits: list[tuple[int, int, str]] = []
    done = set(notes.linked)
    for each in notes.bracketed:
        page = _bracketed_page(world, each.name)
        page_id = page.id if page else also.get(key_of(each.name))
        is_a_path = page and key_of(each.name) != key_of(page.name)  # As in `[[People/Mira Voss]]`.
        label = each.label or (each.name.rpartition("/")[2] if is_a_path else each.name)
        link = inline_to_markdown((Link(page_id, label, each.anchor),)) if page_id else escape_markdown(label)
        edits.append((each.start, each.end, link))
        done.add(page_id or "")
    found: list[str] = []
    for page_id, first, last in known_names.mentions(world, notes, also):
        start, end = words[first].start, words[last].end
        page, key = world.page(page_id), tuple(word.key for word in words[first : last + 1])
        # A nickname that is new gets a link of its own, which is how later write-ups know it.
        is_nickname = key in also and page and not {*key} <= {*key_of(page.title)}
        mark = f"{page_id} {key}" if is_nickname else page_id
        if mark in done or (kept and notes.line_at(start)[1] in kept):
            continue
        done.add(mark)
        found += [] if is_nickname else [page_id]
        if page_id not in left_plain:
            if (
                notes.runs_on(first)
                and words[first - 1].key in ARTICLES
                and page
                and page.title[:4] == "The "
            ):
                start = words[first - 1].start
            edits.append((start, end, inline_to_markdown((Link(page_id, text[start:end]),))))
    return _edited(text, edits), found


def _edited(text: str, links: list[tuple[int, int, str]]) -> str:
    parts, done = [], 0
    for start, end, link in sorted(links):
        before = text[done:start]
        # After an exclamation mark a link would be read as a picture.
        parts += [f"{before[:-1]}\\!" if before.endswith("!") else before, link]
        done = end
    return "".join([*parts, text[done:]])
