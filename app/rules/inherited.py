"""What an adopted campaign brought with it: characters whose pages say neither who made them nor who paid.

The campaign's own page notes how their traits stood on the day. Those points cost nobody, and whatever a
page shows beyond them is charged as usual. So no page of the group's has to be rewritten.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from app.rules.character import Character, Payment, Trait
from app.rules.names import fold, same
from app.rules.record import Held, Inheritance, Ref, Start
from app.rules.world import World, index

PLAYER_LABEL = re.compile(
    "players?|played ?by|player ?name|spieler(?:in)?|gespielt von|joueu(?:r|se)|jouee? par|jugadora?"
    "|jugado por|giocat(?:ore|rice)|jogadora?|speler|gracz|spelare|игрок"
)


@index(Start)
def _rows(world: World, start: Start) -> Iterator[tuple[str, tuple[str, tuple[Held, ...]]]]:
    # No page is looked up here, or a change to any character would file every row afresh.
    for row in start.inherited:
        yield row.character.id or fold(row.character.label), (row.creator, row.traits)


@index(Start)
def _adoption(world: World, start: Start) -> Iterator[tuple[str | None, str]]:
    if start.adopted:
        yield None, start.gm
        yield from ((fold(each.name), each.name) for each in start.participants)


def adopted(world: World) -> bool:
    return bool(world.bucket(_adoption, None))


def _rows_of(world: World, character: Character) -> list[tuple[str, tuple[Held, ...]]]:
    keys = (character.id, fold(character.title), *world.duplicates_of(character.id))
    return [row for key in keys for row in world.values(_rows, key)]


def brought(world: World, character: Character) -> bool:
    """Whether its page may be one that was written before it counted as a character's."""
    return adopted(world) or bool(_rows_of(world, character))


def is_player_label(label: str) -> bool:
    return bool(PLAYER_LABEL.fullmatch(fold(label.replace("_", " "))))


def creator(world: World, character: Character) -> str:
    """Who answers for it. On an adopted wiki a page need not say: then it is its first player, or the GM."""
    if character.created_by:
        return character.created_by
    players = (fold(name) for label, name in character.other_fields if is_player_label(label))
    names = (
        *(name for name, _ in _rows_of(world, character)),
        *(name for key in (*players, None) for name in world.values(_adoption, key)),
    )
    return next(filter(None, names), "")


def has_owner(character: Character) -> bool:
    """Whether its page names somebody who could be charged for its traits."""
    payers = (character.created_by, *(payment.by for trait in character.traits for payment in trait.payments))
    return any(payers) or any(is_player_label(label) for label, _ in character.other_fields)


def held(world: World, character: Character, trait: Trait) -> Held | None:
    """The trait as it stood when the wiki was adopted."""
    known = (
        each for _, traits in _rows_of(world, character) for each in traits if same(each.name, trait.name)
    )
    return max(known, key=lambda each: each.rating, default=None)


def purchases(world: World, character: Character, trait: Trait) -> tuple[Payment, ...]:
    """Who paid for its points, from the first to the last."""
    payments = trait.purchases(creator(world, character))
    if not (before := held(world, character, trait)):
        return payments
    free, paid = max(before.rating - trait.granted, 0), []
    for payment in payments:
        if payment.points > free:
            paid.append(replace(payment, points=payment.points - free))
        free = max(free - payment.points, 0)
    return tuple(paid)


def inheritance(character: Character, player: str = "") -> Inheritance:
    """The row that makes all of this character's present traits free."""
    traits = (Held(name=each.name, rating=each.rating, capped=each.capped) for each in character.traits)
    return Inheritance(character=character.ref, creator=player, traits=tuple(traits))


def welcomed(start: Start, character: Character, ref: Ref) -> Start:
    """A page of the group's that is only now known for a character, and at `ref` until then."""
    is_noted = any(row.character.id == ref.id for row in start.inherited)
    if is_noted or character.created_by or (start.adopted and not character.traits):
        return start
    row = replace(inheritance(character, "" if start.adopted else start.gm), character=ref)
    return replace(start, inherited=(*start.inherited, row))


def respelt(start: Start, trait: str, into: str) -> Start:
    """A trait that is given another name stays as free as it was."""

    def row(each: Inheritance) -> Inheritance:
        traits = (replace(one, name=into) if same(one.name, trait) else one for one in each.traits)
        return replace(each, traits=tuple(traits))

    return replace(start, inherited=tuple(map(row, start.inherited)))
