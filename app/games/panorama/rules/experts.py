"""Experts: the characters with the highest rating in a trait, and the images that the GM gives them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from app.games.panorama.rules.traits import need_trait
from app.rules import inherited
from app.rules.character import BRAGGART, Character
from app.rules.element import Element, Expertise, plain
from app.rules.inputs import OptionalName
from app.rules.move import Action, Move
from app.rules.moves.inputs import CharacterId, ElementId
from app.rules.names import fold, listed, same
from app.rules.record import Finding, Ref, by_id
from app.rules.refusal import Refusal
from app.rules.seat import Right
from app.rules.world import World, index


class Holder(NamedTuple):
    """A character who has a trait."""

    character: Ref
    trait: str
    rating: int
    answerer: str
    """Its creator, who answers for it even when somebody else has adopted it."""


@dataclass(frozen=True, slots=True)
class Field:
    """A field of knowledge: one trait, across all the characters."""

    name: str
    experts: tuple[Holder, ...]
    runner_up: Holder | None

    @property
    def rating(self) -> int:
        return self.experts[0].rating

    @property
    def margin(self) -> int | None:
        return self.rating - self.runner_up.rating if self.runner_up else None


@index(Character)
def holders(world: World, character: Character) -> Iterator[tuple[str, Holder]]:
    for trait in character.traits:
        if character.trait(trait.name) is trait and not same(trait.name, BRAGGART):
            answerer = inherited.creator(world, character)
            yield fold(trait.name), Holder(character.ref, trait.name, trait.rating, answerer)


@index(Element)
def _ruled(world: World, element: Element) -> Iterator[tuple[str, Element]]:
    if element.expert:
        yield fold(element.expert.trait), element


def _ranked(all_holders: list[Holder]) -> Field | None:
    best = max((holder.rating for holder in all_holders), default=0)
    if best <= 0:
        return None
    top = sorted((each for each in all_holders if each.rating == best), key=lambda each: each.character.id)
    rest = (each for each in all_holders if 0 < each.rating < best)
    runner_up = min(rest, key=lambda each: (-each.rating, each.character.id), default=None)
    return Field(top[0].trait, tuple(top), runner_up)


def field(world: World, trait: str) -> Field | None:
    return world.summary(holders, fold(trait), _ranked)


def fields(world: World) -> list[Field]:
    """Every trait in use, in alphabetical order."""
    return [found for name in sorted(world.keys(holders)) if (found := field(world, name))]


def spelling(world: World, trait: str) -> str:
    """A trait's name as the table already writes it."""
    known = next(iter(world.bucket(holders, fold(trait)).values()), None)
    return known[0].trait if known else trait


def expert_in(world: World, character: Character) -> list[Holder]:
    theirs = filter(None, (field(world, trait.name) for trait in character.traits))
    return [each for found in theirs for each in found.experts if each.character.id == character.id]


def past_rulings(world: World, trait: str) -> list[Element]:
    """The images that the GM has put in this field."""
    return world.summary(_ruled, fold(trait), by_id)


def expert_on(world: World, element: Element) -> Character | None:
    """The character ruled its Expert, or whoever has since overtaken them alone in that field."""
    if not element.expert:
        return None
    found = field(world, element.expert.trait)
    if found and len(found.experts) == 1:
        return world.find(found.experts[0].character, Character)
    return world.find(element.expert.character, Character)


def needs_new_ruling(world: World, element: Element) -> bool:
    """Several characters tie above the one who was ruled its Expert."""
    found, expert = element.expert and field(world, element.expert.trait), expert_on(world, element)
    return bool(found and not any(expert and each.character.id == expert.id for each in found.experts))


def _stems(text: str) -> set[str]:
    return {word[:5].removesuffix("s") for word in re.findall(r"\w{3,}", fold(text))} - {"the", "and"}


@index(Character)
def _by_stem(world: World, character: Character) -> Iterator[tuple[str, str]]:
    for trait in character.traits:
        yield from ((stem, fold(trait.name)) for stem in _stems(trait.name))


@index(Character)
def _ratings(world: World, character: Character) -> Iterator[tuple[None, tuple[int, str]]]:
    yield from ((None, (-trait.rating, fold(trait.name))) for trait in character.traits)


def _highest_first(ratings: list[tuple[int, str]]) -> list[str]:
    return list(dict.fromkeys(name for _, name in sorted(ratings)))


def candidates(world: World, element: Element) -> Iterator[Holder]:
    """Every Expert, the likeliest for this image first.

    A field ranks by having been ruled for it, then by sharing words with it, then by its past rulings.
    """
    asked = (plain(question.text) for question in element.questions)
    words = _stems(" ".join([element.title, element.category, element.description, *asked]))
    ruled = element.expert.trait if element.expert else ""

    def likelihood(found: Field) -> tuple[bool, int, int, int]:
        rulings = len(world.bucket(_ruled, fold(found.name)))
        return same(found.name, ruled), len(words & _stems(found.name)), rulings, found.rating

    likely = {*world.keys(_ruled), *(name for word in words for name in world.values(_by_stem, word))}
    ranked = sorted(
        filter(None, (field(world, name) for name in sorted(likely))), key=likelihood, reverse=True
    )
    rest = (
        field(world, name) for name in world.summary(_ratings, None, _highest_first) if name not in likely
    )
    return (each for found in chain(ranked, filter(None, rest)) for each in found.experts)


def audit(world: World, element: Element) -> Iterator[Finding]:
    if not element.expert:
        return
    ref, trait = element.expert.character, element.expert.trait
    character = world.find(ref, Character)
    if not character:
        yield element.error(
            "expert", "expert", f"There is no character “{ref.label or ref.id}” to be its Expert."
        )
    elif trait and (not character.rating(trait) or same(trait, BRAGGART)):
        yield element.warning("expert", "expert", f"{character.name} cannot be an Expert in “{trait}”.")


class RuleExpert(Action):
    """Say which character is the Expert on an image. Its creator answers from now on."""

    action = "rule-expert"
    label = "Rule on the Expert"
    right = Right.RULE

    element: ElementId
    character: CharacterId = ""
    """Leave it empty to give the image back to whoever brought it."""
    trait: OptionalName = ""
    """The field that the image falls in."""

    def play(self, move: Move) -> str:
        if someone := move.world.find(self.element, Character):
            creator = inherited.creator(move.world, someone)
            message = f"Nobody is an Expert on a character: {creator} answers for {someone.name}."
            raise Refusal("expert", message, field="element")
        element = move.world.need(self.element, Element, "element")
        if not self.character:
            move.save(replace(element, expert=None))
            return f"{element.name} has no Expert now."
        character = move.world.need(self.character, Character, "character")
        trait = self._field(move.world, character)
        move.save(replace(element, expert=Expertise(character=character.ref, trait=trait)))
        creator = inherited.creator(move.world, character)
        return f"{character.name} is the Expert on {element.name} ({trait}), so {creator} answers."

    def _field(self, world: World, character: Character) -> str:
        theirs = [holder.trait for holder in expert_in(world, character)]
        if not self.trait and len(theirs) == 1:
            return theirs[0]
        if self.trait and (name := need_trait(character, self.trait).name) in theirs:
            return name
        problem = f"{character.name} is an Expert in {listed(theirs) or 'nothing'}."
        if self.trait and (found := field(world, self.trait)):
            leaders = listed(each.character.label for each in found.experts)
            problem += f" {found.name} belongs to {leaders}, at {found.rating}."
        raise Refusal("expert", f"{problem} Choose an Expert and their field.", field="trait")
