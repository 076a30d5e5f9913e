"""What a kind or a game declares in order to answer a question outright.

An answer is a function, and some ways of asking for it. In those, a slot stands for something that the query
names, and becomes the function's argument of that name:

{page}, {other}  a page, or a connection that has none; a player stands for their character
{person}         a participant; a character stands for their player
{trait}          a trait, or whatever else a game rates
{session}        a session
{topic}          a few words that need name nothing

A function only arranges what the record says. It returns None where the record does not say.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

from app.rules.questions import Asked
from app.rules.record import Page
from app.rules.world import World
from search_index import SearchIndex

MOST_LINES = 8
MOST_LISTED = 24


class Named(NamedTuple):
    """Something that a query names."""

    sort: str  # a slot's name, `other` aside
    key: str  # a page's id, or else a folded name
    label: str


class Cited(NamedTuple):
    """Words of an answer that lead to where they stand, if there is a `page`."""

    text: str
    page: str = ""
    anchor: str = ""


Words: TypeAlias = "str | Cited | Page | Iterable[Words]"
Line = tuple[Cited, ...]


@dataclass(frozen=True)
class Reply:
    lines: Sequence[Line]
    trait: str = ""
    """The one whose Expert it names, for a screen to show in full. Likewise the Mysteries that it lists."""
    mysteries: Sequence[Asked] | None = None

    @property
    def text(self) -> str:
        return "\n".join("".join(part.text for part in each) for each in self.lines)


@dataclass(frozen=True)
class Sources:
    """What an answer may read: the world as the asker sees it, and the index of everybody's pages."""

    world: World
    index: SearchIndex


class Latitude(IntEnum):
    """How far a query may stray from an answer's phrasings. Where one word changes the question, not far."""

    OWN_WORDS = 0
    SYNONYMS = 1
    IDIOMS = 2


@dataclass(frozen=True, eq=False)
class Answer:
    phrasings: tuple[str, ...]
    reply: Callable[..., Reply | None]
    latitude: Latitude


def asked(
    phrasings: str, latitude: Latitude = Latitude.IDIOMS
) -> Callable[[Callable[..., Reply | None]], Answer]:
    """Declare an answer. The ways of asking for it are separated by `|` or by line breaks."""
    each = tuple(filter(None, map(str.strip, phrasings.replace("\n", "|").split("|"))))
    return lambda reply: Answer(each, reply, latitude)


def reworded(answer: Answer, word: str, games_word: str) -> Answer:
    """A shared answer, asked for with a game's own word in place of this one."""
    own = (each.replace(word, games_word) for each in answer.phrasings if word in each)
    return replace(answer, phrasings=(*answer.phrasings, *own))


def line(*words: Words) -> Line:
    """A page stands for a link to it."""
    parts: list[Cited] = []
    for each in words:
        if isinstance(each, Page):
            parts.append(Cited(each.name, each.id))
        elif isinstance(each, str | Cited):
            parts.append(Cited(each) if isinstance(each, str) else each)
        else:
            parts += line(*each)
    return tuple(part for part in parts if part.text)


def says(*words: Words) -> Reply:
    return Reply([line(*words)])


def lists(items: Sequence[object], told: Callable[[Any], Line] = line) -> Reply:
    """A line for each of the first few."""
    more = len(items) - MOST_LINES
    return Reply([*map(told, items[:MOST_LINES]), *([line(f"And {more:,} more.")] if more > 0 else [])])


def series(items: Sequence[Words]) -> Line:
    """`A, B and C`."""
    if len(items) > MOST_LISTED + 1:
        items = [*items[:MOST_LISTED], f"{len(items) - MOST_LISTED:,} more"]
    return line(
        *((", " if at < len(items) - 1 else " and ", each) if at else each for at, each in enumerate(items))
    )


def cite(world: World, named: Named) -> Cited:
    return Cited(named.label, named.key if world.page(named.key) else "")


def or_topic(phrasings: str, slot: str) -> str:
    """These ways of asking, and the same with any words in place of that slot."""
    return f"{phrasings}|{phrasings.replace(f'{{{slot}}}', '{topic}')}"
