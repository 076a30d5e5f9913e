"""The names in somebody's notes that the record already has, or nearly has."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz.distance import DamerauLevenshtein

from app.campaign.writing_up.notes import Key, Notes, key_of, words_of
from app.campaign.writing_up.vocabulary import JOINING, ORDINARY, TITLES
from app.rules.element import Element
from app.rules.record import Note, Page, Session
from app.rules.ties import in_play
from app.rules.world import World, index

_LONGEST_NAME = 8  # in words
_SHORTEST_TO_MISS = 4  # Hob is no slip for Rob.
_LONG_NAME = 12  # It may have two slips.
_END = 2  # A slip leaves a name's first letters or its last ones as they were.
_MOST_LIKE = 3
_LABELLED = re.compile(r"(?<!!)\[([^\[\]\n]{2,60}+)\]\(([^()\s#]++)\)")
_WITHIN_A_NAME = ("", " ", ". ", ", ", " & ")


class Called(NamedTuple):
    page: str
    whole: bool


class Mention(NamedTuple):
    page: str
    first: int
    last: int
    """The places of its words in the notes."""


def short_names(name: str) -> list[str]:
    """What a person goes by: Mira and Voss, but of Zoe the Lampwright only Zoe."""
    words = words_of(name)[name.lower().startswith("the ") :]
    own = [word for word in takewhile(lambda word: word.key not in JOINING, words) if word.capital]
    if any(word.owns for word in words):  # Mira's brother is not Mira.
        return []
    return [word.key for word in own if word.key not in TITLES | ORDINARY and len(word.key) > 1]


@index(Page)
def _called(world: World, page: Page) -> Iterator[tuple[Key, Called]]:
    if page.title and in_play(page) and (page.is_entity or isinstance(page, Note)):
        whole = {key_of(name) for name in (page.title, *page.old_names)}
        yield from ((key, Called(page.id, True)) for key in whole if key)
        if page.is_entity and not isinstance(page, Element):
            yield from (((word,), Called(page.id, False)) for word in short_names(page.title))
    if isinstance(page, Session):  # Somebody once said that Beau is Beauregard, and is not asked again.
        for label, target in _LABELLED.findall(
            "\n".join([page.description, *(s.text for s in page.sections)])
        ):
            key, meant = key_of(label), world.find(target, Page)
            is_name = all(word.capital and not word.owns for word in words_of(label))
            if meant and meant.is_entity and in_play(meant) and is_name and {*key} - ORDINARY - TITLES:
                yield key, Called(meant.id, False)


@index(Page)
def _by_ends(world: World, page: Page) -> Iterator[tuple[str, tuple[str, str]]]:
    if page.title and page.is_entity and in_play(page):
        names = {" ".join(key_of(name)) for name in (page.title, *page.old_names)}
        for name in names.union(() if isinstance(page, Element) else short_names(page.title)):
            yield from ((end, (name, page.id)) for end in _ends(name))


def _ends(name: str) -> tuple[str, str]:
    return f"{name[:_END]}-", f"-{name[-_END:]}"


def pages_called(world: World, key: Key) -> list[Called]:
    """Those with this whole name or, with none, those who go by it."""
    found = world.values(_called, key)
    return sorted({each for each in found if each.whole} or {*found})


def mentions(world: World, notes: Notes, also: Mapping[Key, str]) -> Iterator[Mention]:
    """Each name that can mean only one page. `also` gives names that the record does not know."""
    known, words, place = world.keys(_called), notes.words, 0
    while place < len(words):
        last, key, found = place, tuple[str, ...](), None
        while len(key) < _LONGEST_NAME and last < len(words):
            if key and words[last].gap not in _WITHIN_A_NAME:
                break
            key += (words[last].key,)
            if key in also or key in known:
                found = key, last
            last += 1
        if found and _is_meant(notes, place, found[1]):
            pages = [Called(also[found[0]], True)] if found[0] in also else pages_called(world, found[0])
            if len(pages) == 1:
                yield Mention(pages[0].page, place, found[1])
            place = found[1]
        place += 1


def _is_meant(notes: Notes, first: int, last: int) -> bool:
    """Not every will is Will, and Ivo Voss is not Mira Voss."""
    words = notes.words
    if first != last:
        return not all(word.key in ORDINARY for word in words[first : last + 1])
    after_a_name = notes.runs_on(first) and notes.is_name(before := words[first - 1]) and not before.owns
    before_a_name = notes.runs_on(last + 1) and notes.is_name(words[last + 1]) and not words[last].owns
    if before_a_name or (after_a_name and before.key not in TITLES):
        return False
    return notes.is_name(words[first])


def is_slip(one: str, other: str) -> bool:
    """Whether two folded names differ as by a slip of the finger. Gate 1 and Gate 2 do not."""
    shorter = min(len(one), len(other))
    if shorter < _SHORTEST_TO_MISS or [*filter(str.isdigit, one)] != [*filter(str.isdigit, other)]:
        return False
    return DamerauLevenshtein.distance(one, other) <= (2 if shorter >= _LONG_NAME else 1)


def near_misses(world: World, key: Key, *, loosely: bool) -> list[str]:
    """The pages that a name may be a slip for. `loosely`, also those that it may be short or long for."""
    name = " ".join(key)
    untitled = " ".join(word for word in key if word not in TITLES)
    found = {each.page: None for each in pages_called(world, key)}
    for end in {*_ends(name), *_ends(untitled)}:
        for known, page_id in world.values(_by_ends, end):
            if is_slip(name, known) or (loosely and _overlaps(world, untitled, known)):
                found[page_id] = None
    return sorted(found)[:_MOST_LIKE]


def _overlaps(world: World, name: str, known: str) -> bool:
    """Beau for Beauregard, and Hob Tanner for Hob."""
    if name.startswith(f"{known} "):
        return any(each.whole and "element/" not in each.page for each in pages_called(world, key_of(known)))
    return len(name) >= _SHORTEST_TO_MISS and known.startswith(name)
