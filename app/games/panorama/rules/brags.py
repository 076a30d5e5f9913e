"""Brags that stand, and how they are found out: by a defeat, or by a challenge."""

from collections.abc import Iterator
from dataclasses import replace

from app.games.panorama.rules import reputation
from app.games.panorama.rules.conflicts import character_of, row_of
from app.games.panorama.rules.inputs import KnownTrait
from app.games.panorama.rules.record import Boast, Conflict, Invocation
from app.games.panorama.rules.reputation import OnAReputation, alike
from app.games.panorama.rules.traits import need_trait
from app.rules.character import BRAGGART, Character, ReputationChange
from app.rules.inputs import Points
from app.rules.move import Move
from app.rules.names import fold, listed, same
from app.rules.record import Ref
from app.rules.refusal import Refusal
from app.rules.world import World, index


def carried(world: World, conflict: Conflict) -> bool:
    """It is about a brag, and the bragger won."""
    bragger = world.find(conflict.bragger, Character)
    bid = bragger and row_of(world, conflict, bragger)
    return bool(bid and same(bid.side, conflict.winner))


@index(Conflict)
def _in_the_air(world: World, conflict: Conflict) -> Iterator[tuple[str, Boast]]:
    """Brags that are not yet on the bragger's page: undecided, or won and waiting for the GM."""
    if conflict.claim and conflict.listener and not conflict.reputations_settled:
        bragger = world.find(conflict.bragger, Character)
        if not bragger or any(
            each.listener and reputation.came_of(world, each, conflict) for each in bragger.history
        ):
            return
        if conflict.open or carried(world, conflict):
            yield bragger.id, Boast(who=bragger.ref, claim=conflict.claim, listener=conflict.listener)


def standing(world: World, character: Character) -> list[Boast]:
    """For each trait and listener, the highest claim that is believed or is being pressed."""
    believed = [
        Boast(who=character.ref, claim=Invocation(trait=trait.name, amount=each.level), listener=each.among)
        for trait in character.traits
        for each in trait.towards
    ]
    claims = sorted([*believed, *world.values(_in_the_air, character.id)], key=lambda each: each.claim.amount)
    highest = {(fold(each.claim.trait), each.listener.id or each.listener.label): each for each in claims}
    return [highest[key] for key in sorted(highest)]


def shown(world: World, conflict: Conflict, boast: Boast) -> int | None:
    """How much of the trait a loser showed, or None if it was not put to the test.

    One who lacks it shows 0 as soon as it is the matter of the brag, or anybody invokes it.
    """
    character, trait = world.find(boast.who, Character), boast.claim.trait
    bid = character and row_of(world, conflict, character)
    if not character or not bid or same(bid.side, conflict.winner):
        return None
    if bid.known_as and not alike(world, bid.known_as, bid.who):
        return None
    if character.rating(trait):
        own = (each for each in bid.invokes if not each.vetoed and not each.reputation)
        return next((each.amount for each in own if same(each.trait, trait)), None)
    at_issue = [used for row in conflict.bids for used in row.invokes if not used.vetoed]
    if conflict.claim and alike(world, conflict.bragger, boast.who):
        at_issue.append(conflict.claim)
    return 0 if any(same(each.trait, trait) for each in at_issue) else None


def _belied(world: World, conflict: Conflict, boast: Boast) -> bool:
    level = shown(world, conflict, boast)
    return level is not None and level < boast.claim.amount


def at_risk(world: World, conflict: Conflict) -> tuple[Boast, ...]:
    """The standing claims that the losers of a conflict, now being decided, fell short of."""
    characters = filter(None, (character_of(world, bid) for bid in conflict.bids))
    claims = (boast for character in characters for boast in standing(world, character))
    return tuple(boast for boast in claims if _belied(world, conflict, boast))


def found_out(world: World, conflict: Conflict) -> Iterator[Boast]:
    """Those that the listener saw belied, or any reliable witness did."""
    present = [*(bid.who for bid in conflict.bids), *(each.who for each in conflict.witnesses)]
    for boast in conflict.boasts:
        witnessed = any(
            each.reliable and not alike(world, each.who, boast.who) for each in conflict.witnesses
        )
        seen = witnessed or any(alike(world, who, boast.listener) for who in present)
        if seen and _belied(world, conflict, boast):
            yield boast


def end_of_belief(
    world: World, character: Character, boast: Boast, place: Ref | None
) -> ReputationChange | None:
    """None if the listener does not believe it."""
    trait, listener = boast.claim.trait, boast.listener
    was = reputation.believed_by(world, character, trait, listener)
    if was is None:
        return None
    now, why = (
        reputation.level(world, character, trait, place),
        f"{listener.label} no longer believes the brag",
    )
    return ReputationChange(trait=trait, was=was, now=now, why=why, listener=listener)


class Challenge(OnAReputation):
    """A character had to prove a reputation or a brag. What they fell short by becomes Braggart, if more."""

    action = "challenge"
    label = "Record a challenge"

    trait: KnownTrait
    revealed: Points = 0
    """The level they showed. A refused challenge shows 0."""
    said: Points | None = None
    """The level they were said to have. Leave it empty for their reputation or highest standing claim."""

    def play(self, move: Move) -> str:
        world = move.world
        character, place, listener = self.scope(move)
        claims = [each for each in standing(world, character) if same(each.claim.trait, self.trait)]
        trait = claims[0].claim.trait if claims else need_trait(character, self.trait).name
        if same(trait, BRAGGART):
            raise Refusal("braggart", "Choose the trait that was bragged about.", field="trait")
        if self.revealed > (rating := character.rating(trait)):
            message = f"{character.name}'s {trait} is {rating}. Raise it first to show more."
            move.refuse("challenge", message, subject=trait, field="revealed")
        known_for = reputation.level(world, character, trait, place, listener)
        said = max([known_for, *(each.claim.amount for each in claims)]) if self.said is None else self.said
        showed = f"showed {self.revealed}" if self.revealed else "refused the challenge"
        why = f"Said to have {trait} {said}, and {showed}"
        now = reputation.braggart_after(character, said, self.revealed)
        after, disabused = reputation.with_braggart(move, character, now, why), []
        for boast in (each for each in claims if each.claim.amount > self.revealed):
            if change := end_of_belief(world, character, boast, place):
                after = reputation.disbelieved(world, after, replace(change, session=move.session))
                disabused.append(boast.listener.label)
        move.save(after)
        ended = f" The brag no longer holds with {listed(disabused)}." if disabused else ""
        return f"{character.name}: {why}. Braggart is {now}.{ended}"
