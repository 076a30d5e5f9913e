"""The sorts into which a group's pages are put, and the words that tell of each."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path

from app.rules.names import fold
from wiki_sync.places.table import LEAVE_OUT, By, Place

_WORD = re.compile(r"[^\W\d_]+|\d+")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_PREPOSITIONS = re.compile(r" (?:of|in|from|by|at|on|for|with|we|von|der|des|de|du|del|di|do|da|van) ")
_SHORTEST_ENDING = 5


class Sort(Enum):
    """A kind of page and the category within it, as the host is offered them."""

    PC = "Player characters", "character", "PC"
    CHARACTER = "Characters", "character", "NPC"
    PLACE = "Places", "element", "Place"
    FACTION = "Factions", "element", "Faction"
    THING = "Other things in the world", "element", ""
    SESSION = "Sessions", "session", ""
    NOTE = "Notes", "note", ""
    LEFT_OUT = "Left out", LEAVE_OUT, ""

    def __init__(self, label: str, kind: str, category: str) -> None:
        self.label, self.kind, self.category = label, kind, category

    @property
    def key(self) -> str:
        return self.name.lower()

    def place(self, by: By, name: str) -> Place:
        return Place(by, name, self.kind, self.category)


@lru_cache(maxsize=1 << 15)
def words_of(name: str) -> str:
    """`02_NonPlayer-Characters` is `02 non player characters`."""
    return " ".join(_WORD.findall(fold(_CAMEL.sub(" ", name))))


@cache
def vocabulary(use: str) -> Mapping[str, Sort]:
    """The words of one of the lists in words.toml."""
    sections = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    listed = ((name, word) for name, lists in sections.items() for word in lists.get(use, "").split(","))
    return {words_of(word): Sort[name.upper()] for name, word in listed if word}


def _singulars(word: str) -> Iterator[str]:
    for plural, singular in (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man")):
        if word.endswith(plural):
            yield word.removesuffix(plural) + singular


def noun(word: str) -> Sort | None:
    """What `tavern` or `taverns` is."""
    nouns = vocabulary("nouns")
    return next(filter(None, map(nouns.get, (word, *_singulars(word)))), None)


def exactly(words: str) -> Sort | None:
    """The group that these very words name: `npcs`, `house rules`, `taverns`."""
    groups, nouns = vocabulary("groups"), vocabulary("nouns")
    found = (*map(groups.get, (words, *_singulars(words))), *map(nouns.get, _singulars(words)))
    return next(filter(None, found), None)


@lru_cache(maxsize=1 << 13)
def group_named(name: str) -> Sort | None:
    """What a group holds, by its name's head: `People of Eastport` and `Guild members` both hold people."""
    whole = " ".join(word for word in words_of(name).split() if not word.isdigit())
    if sort := exactly(whole):
        return sort
    head = _PREPOSITIONS.split(whole)[0].split()
    for end in range(len(head), 0, -1):
        for start in range(end):
            if sort := exactly(" ".join(head[start:end])):
                return sort
    # Some languages write `Hafenstädte` as one word, and so do some folders.
    last = head[-1] if head else ""
    return next(filter(None, (exactly(last[at:]) for at in range(3, len(last) - _SHORTEST_ENDING))), None)
