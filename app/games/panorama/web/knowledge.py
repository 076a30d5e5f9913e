"""Who the Expert is, on the desk and in answer to a search."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.games.panorama.rules import experts
from app.rules.character import Character
from app.rules.names import fold
from app.rules.world import World, index
from app.web.http.visit import Data
from app.web.screens.cards import Card, card, card_for
from search_index import resembling, words

_MOST_SHOWN = 6  # of a field's Experts, and of its rulings
_MOST_KEYWORDS = 8


@dataclass(frozen=True, slots=True)
class Holder:
    character: Card
    rating: int
    answerer: str


@dataclass(frozen=True, slots=True)
class Field:
    trait: str
    experts: list[Holder]
    tied: int
    """How many share the highest rating."""
    runner_up: Holder | None
    margin: int | None
    rulings: list[Card]
    """The images that the GM has put in this field."""
    ruled: int


def field(world: World, found: experts.Field) -> Field:
    def holder(each: experts.Holder) -> Holder:
        return Holder(card_for(world, each.character), each.rating, each.answerer)

    rulings = experts.past_rulings(world, found.name)
    return Field(
        found.name,
        [holder(each) for each in found.experts[:_MOST_SHOWN]],
        len(found.experts),
        holder(found.runner_up) if found.runner_up else None,
        found.margin,
        [card(element) for element in rulings[:_MOST_SHOWN]],
        len(rulings),
    )


@index(Character)
def _by_word(world: World, character: Character) -> Iterator[tuple[str, str]]:
    for trait in character.traits:
        yield from ((word, fold(trait.name)) for word in words(trait.name))


def fields_like(world: World, keywords: Sequence[str], *, loosely: bool = False) -> list[experts.Field]:
    """The fields whose names are close to all of these words or, `loosely`, to any. The closest lead."""
    known, wanted = list(world.keys(_by_word)), set(keywords[:_MOST_KEYWORDS])
    fits: Counter[str] = Counter()
    for keyword in wanted:
        near = resembling(keyword, known)
        fits.update({trait for word in near for trait in world.summary(_by_word, word, frozenset)})
    close = [trait for trait, count in fits.items() if loosely or count == len(wanted)]
    close.sort(key=lambda trait: (-fits[trait], len(wanted.symmetric_difference(words(trait))), trait))
    return [found for trait in close if (found := experts.field(world, trait))]


def suggestions(world: World, query: str) -> Data:
    return {"experts": [field(world, each) for each in fields_like(world, words(query))[:1]]}
