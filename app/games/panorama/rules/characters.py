"""Creating a character, and revealing, capping and training its traits."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.games.panorama.rules import points, purse, table, traits
from app.games.panorama.rules.art import Pictured
from app.games.panorama.rules.conflicts import conflicts_of
from app.games.panorama.rules.experts import spelling
from app.games.panorama.rules.inputs import KnownTrait, Rating
from app.rules import inherited
from app.rules.character import BRAGGART, Character, ReputationChange, Trait
from app.rules.inputs import Carried, Input, OptionalName, Points, Text
from app.rules.move import Action, Move
from app.rules.moves.characters import NewCharacter
from app.rules.moves.inputs import CharacterId, TraitName
from app.rules.names import counted, fold, listed, same
from app.rules.record import session_number
from app.rules.refusal import Refusal
from app.rules.world import World, index


@index(Character)
def _by_creator(world: World, character: Character) -> Iterator[tuple[str, tuple[int, str]]]:
    yield fold(inherited.creator(world, character)), (-session_number(character.session), character.id)


def _newest_first(created: list[tuple[int, str]]) -> list[str]:
    return [page_id for _, page_id in sorted(created)]


def created_by(world: World, name: str) -> list[str]:
    """The ids of somebody's characters, the newest first."""
    return world.summary(_by_creator, fold(name), _newest_first)


def _bought(move: Move, character: Character, trait: Trait, to: int, field: str) -> Trait:
    """The trait once the actor has raised it, within the GM's limit."""
    if same(trait.name, BRAGGART):
        raise Refusal(
            "braggart", "Braggart is earned by being caught out, and cannot be bought.", field=field
        )
    trait = traits.raised(trait, to, move.actor.name, inherited.creator(move.world, character))
    if move.actor.gm and to > traits.GM_LIMIT and traits.limited(character):
        if traits.abdicated(move.world, trait.name):
            return replace(trait, abdicated=True)
        move.refuse("gm-limit", traits.limit_message(trait), subject=trait.name, field=field)
    return trait


def capped(world: World, character: Character, trait: Trait, by: str) -> Trait:
    payers = [payment.by for payment in inherited.purchases(world, character, trait)]
    later_buyer = table.among(by, payers) and not same(by, payers[0])
    return replace(trait, capped=True, capped_by=by if later_buyer else "")


def _rewards(move: Move, before: Character | None, after: Character) -> str:
    """Who earns what for the caps that are new, as sentences to append."""
    old = {trait.name for trait in before.traits if trait.capped} if before else set()
    rewarded = (points.cap_rewarded(move.world, after, each) for each in after.traits if each.name not in old)
    earned = Counter(filter(None, rewarded)).items()
    return "".join(f" {name} earns {counted(caps * points.CAP_REWARD, 'point')}." for name, caps in earned)


def _revealed(
    move: Move, character: Character, trait: Trait, reputation: int | None, cap: bool, field: str
) -> Character:
    """The character with a trait just bought, and the choices that go with buying it."""
    if reputation is not None and reputation != trait.reputation:
        if reputation > trait.reputation:
            message = f"A reputation above {trait.reputation} has to be earned. Choose that or less."
            move.refuse("reputation", message, subject=trait.name, field=field)
        why = f"{move.actor.name}'s choice when it was revealed at {trait.rating}"
        change = ReputationChange(
            trait=trait.name, was=trait.reputation, now=reputation, why=why, session=move.session
        )
        character = replace(character, history=(*character.history, change))
        trait = replace(trait, reputation=reputation)
    return character.with_trait(capped(move.world, character, trait, move.actor.name) if cap else trait)


def _check_not_after_fate(move: Move, character: Character) -> None:
    for conflict in conflicts_of(move.world, character):
        if conflict.fate_called:
            move.refuse("fate-called", f"Fate has been called in {conflict.name}. Wait until it is decided.")


class NewTrait(Input):
    trait: TraitName
    rating: Rating
    """It costs a point for each."""
    reputation: Points | None = None
    """Leave it empty to match the rating, or choose less."""
    cap: bool = False
    """It will never be revealed as higher. Capping at 21 or more earns 5 points."""

    def added_to(self, move: Move, character: Character, prefix: str = "") -> Character:
        known = character.trait(self.trait)
        if known and known.rating:
            message = f"{character.name} already has {known.name} {known.rating}. Raise it instead."
            raise Refusal("trait-twice", message, field=f"{prefix}trait")
        blank = known or Trait(name=spelling(move.world, self.trait), rating=0, reputation=0)
        trait = _bought(move, character, blank, self.rating, f"{prefix}rating")
        return _revealed(move, character, trait, self.reputation, self.cap, f"{prefix}reputation")


class CreateCharacter(NewCharacter, Pictured):
    """Present a picture and give the character at least one trait. You will answer questions about them."""

    name: OptionalName = ""
    """It can wait."""
    traits: Annotated[list[NewTrait], Field(min_length=1, max_length=100)]
    kind: OptionalName = ""
    """Monster or Obstacle frees the GM from the limit of 50."""

    def play(self, move: Move) -> str:
        character = self.character(move)
        for number, trait in enumerate(self.traits):
            character = trait.added_to(move, character, f"traits.{number}.")
        purse.spend(move, sum(each.rating for each in self.traits), character.name, "traits")
        move.save(character)
        bought = listed(f"{trait.name} {trait.rating}" for trait in character.traits)
        rewards = _rewards(move, None, character)
        return f"{move.actor.name} created {self.name or 'a character'}, with {bought}.{rewards}"


class _OnTraits(Action):
    character: CharacterId

    def own_character(self, move: Move, trait: str) -> Character:
        character = move.world.need(self.character, Character, "character")
        buyers = traits.buyers(move.world, character)
        if not table.among(move.actor.name, buyers):
            message = (
                f"Only {listed(buyers, 'or') or 'its creator'} may buy or cap {character.name}'s traits."
            )
            move.refuse("who-buys", message, subject=trait, field="character")
        return character


class AddTrait(NewTrait, _OnTraits):
    """Reveal a trait that the character was not known to have."""

    action = "add-trait"
    label = "Add a trait"

    def play(self, move: Move) -> str:
        character = self.own_character(move, self.trait)
        _check_not_after_fate(move, character)
        after = self.added_to(move, character)
        move.save(after)
        purse.spend(move, self.rating, f"{self.trait} {self.rating}", "rating")
        rewards = _rewards(move, character, after)
        return f"{move.actor.name} gave {character.name} {self.trait} {self.rating}.{rewards}"


class _Increase(_OnTraits):
    trait: KnownTrait
    was: Annotated[int | None, Carried, Field(alias="from")] = None
    to: Rating
    """The new rating. Each point of increase costs one."""

    def chosen(self, move: Move) -> tuple[Character, Trait]:
        character = self.own_character(move, self.trait)
        trait = traits.need_trait(character, self.trait)
        move.expect(f"{character.name}'s {trait.name}", self.was, trait.rating)
        if self.to <= trait.rating:
            raise Refusal(
                "raise", f"{trait.name} is already {trait.rating}. Choose a higher rating.", field="to"
            )
        return character, trait

    def paid(self, move: Move, character: Character, trait: Trait) -> Trait:
        purse.spend(move, self.to - trait.rating, f"{trait.name} {trait.rating} → {self.to}", "to")
        return _bought(move, character, trait, self.to, "to")


class RaiseTrait(_Increase):
    """Reveal that a trait is higher than anyone knew. In a conflict, this is allowed until Fate is called."""

    action = "raise-trait"
    label = "Raise a trait"

    reputation: Points | None = None
    """Leave it empty, or choose a lower reputation to stay unknown."""
    cap: bool = False
    """It will never be revealed as higher. Capping at 21 or more earns 5 points."""

    def play(self, move: Move) -> str:
        character, trait = self.chosen(move)
        if trait.capped:
            message = f"{trait.name} is capped at {trait.rating}. Only training can raise it."
            move.refuse("capped", message, subject=trait.name, field="trait")
        _check_not_after_fate(move, character)
        higher = _keeping_cap(trait, self.paid(move, character, trait))
        after = _revealed(
            move, character, higher, self.reputation, self.cap and not trait.capped, "reputation"
        )
        move.save(after)
        raised = f"{character.name}'s {trait.name} from {trait.rating} to {self.to}"
        return f"{move.actor.name} raised {raised}.{_rewards(move, character, after)}"


def _keeping_cap(before: Trait, after: Trait) -> Trait:
    """The reward goes by the level at which it was capped, so that level is noted."""
    return replace(after, capped_at=before.rating) if before.capped and before.capped_at is None else after


class TrainTrait(_Increase):
    """Raise a capped trait through something that happened in the story. It stays capped."""

    action = "train-trait"
    label = "Train a trait"

    how: Text
    """The training, in a few words."""

    def play(self, move: Move) -> str:
        character, trait = self.chosen(move)
        if not trait.capped:
            raise Refusal("training", f"{trait.name} is not capped, so simply raise it.", field="trait")
        for conflict in conflicts_of(move.world, character):
            message = (
                f"{character.name} cannot train in the middle of {conflict.name}. Wait until it is decided."
            )
            move.refuse("training", message, subject=trait.name)
        higher = _keeping_cap(trait, self.paid(move, character, trait))
        move.save(character.with_trait(replace(higher, training=(*trait.training, self.how))))
        return f"{character.name} trained {trait.name} from {trait.rating} to {self.to}."


class CapTrait(_OnTraits):
    """Declare that a trait has been revealed in full. Capping at 21 or more earns its buyer 5 points."""

    action = "cap-trait"
    label = "Cap a trait"

    trait: KnownTrait
    at: Annotated[int | None, Carried] = None

    def play(self, move: Move) -> str:
        character = self.own_character(move, self.trait)
        trait = traits.need_trait(character, self.trait)
        move.expect(f"{character.name}'s {trait.name}", self.at, trait.rating)
        if trait.capped:
            raise Refusal("capped", f"{trait.name} is already capped.", field="trait")
        if same(trait.name, BRAGGART) or not trait.rating:
            raise Refusal("cap", f"{trait.name} is only a reputation, so it has no cap.", field="trait")
        trait = capped(move.world, character, trait, move.actor.name)
        after = character.with_trait(trait)
        move.save(after)
        reward = _rewards(move, character, after)
        return f"{move.actor.name} capped {character.name}'s {trait.name} at {trait.rating}.{reward}"
