"""Conflicts as they stand: totals, stage, and what a conflict's page must hold.

A side's total = invoked traits − penalties + 4 × Fate
"""

from collections.abc import Iterator
from enum import StrEnum

from app.games.panorama.rules import reputation, table
from app.games.panorama.rules.record import Bid, Conflict, Invocation, Seal
from app.rules.character import Character
from app.rules.inputs import MOST_POINTS
from app.rules.names import did_you_mean, fold, listed, same
from app.rules.record import Finding, by_id
from app.rules.scene import Scene
from app.rules.world import World, index

FATE_MULTIPLIER = 4
OBSTACLE_TRAIT = "Difficulty"


class Stage(StrEnum):
    BIDDING = "Bidding"
    FATE = "Sealing Fate"
    REVEALED = "Fate revealed"
    DECIDED = "Decided"
    CALLED_OFF = "Called off"


def stage(conflict: Conflict) -> Stage:
    if not conflict.open:
        return Stage.CALLED_OFF if conflict.called_off else Stage.DECIDED
    if any(bid.fate in (Seal.AWAITED, Seal.SEALED) for bid in conflict.bids):
        return Stage.FATE
    return Stage.REVEALED if conflict.fate_called else Stage.BIDDING


def counts(bid: Bid, invocation: Invocation) -> bool:
    """A vetoed trait adds nothing, and nor does a reputation until an identity is established."""
    return not invocation.vetoed and (not invocation.reputation or bid.known_as is not None)


def character_of(world: World, bid: Bid) -> Character | None:
    """An obstacle may have the name of a character, and is told from one by its Difficulty."""
    obstacle = not bid.who.id and any(each.trait == OBSTACLE_TRAIT for each in bid.invokes)
    return None if obstacle else world.find(bid.who, Character)


def director_of(world: World, bid: Bid) -> str:
    return table.director(world, character_of(world, bid))


def fate_gain(bid: Bid) -> int:
    return FATE_MULTIPLIER * bid.fate if isinstance(bid.fate, int) else 0


def bid_total(bid: Bid) -> int:
    return sum(each.amount for each in bid.invokes if counts(bid, each)) - bid.penalty + fate_gain(bid)


def totals(conflict: Conflict) -> dict[str, int]:
    """Each side's action points, under its first spelling."""
    spelt: dict[str, str] = {}
    sides: dict[str, int] = {}
    for bid in conflict.bids:
        side = spelt.setdefault(fold(bid.side), bid.side)
        sides[side] = sides.get(side, 0) + bid_total(bid)
    return sides


def leaders(conflict: Conflict) -> list[str]:
    sides = totals(conflict)
    return [side for side, total in sides.items() if total == max(sides.values())]


def score(conflict: Conflict) -> str:
    """`Mira 27, The bar 26`."""
    return ", ".join(f"{side} {total}" for side, total in totals(conflict).items())


def fate_to_lead(conflict: Conflict, side: str) -> int:
    """The least Fate that puts a side ahead, if nobody else bids any."""
    sides = totals(conflict)
    mine = sum(total for name, total in sides.items() if same(name, side))
    behind = max((total - mine for name, total in sides.items() if not same(name, side)), default=-1)
    return max(0, behind // FATE_MULTIPLIER + 1)


@index(Conflict)
def _open(world: World, conflict: Conflict) -> Iterator[tuple[None, Conflict]]:
    if conflict.open:
        yield None, conflict


def open_conflicts(world: World) -> list[Conflict]:
    return world.summary(_open, None, by_id)


@index(Conflict)
def _by_scene(world: World, conflict: Conflict) -> Iterator[tuple[str, Conflict]]:
    if scene := world.find(conflict.scene, Scene):
        yield scene.id, conflict


def conflicts_in(world: World, scene: Scene) -> list[Conflict]:
    return world.summary(_by_scene, scene.id, by_id)


def row_of(world: World, conflict: Conflict, character: Character) -> Bid | None:
    return next((bid for bid in conflict.bids if character_of(world, bid) is character), None)


def conflicts_of(world: World, character: Character) -> list[Conflict]:
    """The undecided conflicts that a character is in."""
    return [conflict for conflict in open_conflicts(world) if row_of(world, conflict, character)]


def subject_of(bid: Bid, trait: str) -> str:
    """What a ruling on an invocation names. It goes by the row, so that it outlives a change of name."""
    return f"{bid.who.label or bid.who.id}: {trait}"


@index(Character)
def _reach(world: World, character: Character) -> Iterator[tuple[tuple[str, str, int], int]]:
    """How far each trait reaches into each ten levels.

    A conflict's audit reads the one ten that it invoked, so a raise leaves the older conflicts alone.
    """
    for trait in character.traits:
        for ten in range(min(trait.rating, MOST_POINTS) // 10 + 1):
            yield (character.id, fold(trait.name), ten), min(trait.rating, ten * 10 + 9)


def _audit_invocation(world: World, conflict: Conflict, bid: Bid, used: Invocation) -> Iterator[Finding]:
    reach = world.values(_reach, (bid.who.id, fold(used.trait), used.amount // 10))
    if reach and used.amount <= reach[0]:
        return
    character = character_of(world, bid)
    if not character:
        if bid.who.id:
            yield conflict.error(
                "who", bid, f"There is no character “{bid.who.label or bid.who.id}”.", bid.who.id
            )
        return
    trait, subject = character.trait(used.trait), subject_of(bid, used.trait)
    if not trait:
        hint = did_you_mean(used.trait, (each.name for each in character.traits))
        yield conflict.error("invoke", bid, f"{character.name} has no trait “{used.trait}”.{hint}", subject)
    elif used.amount > trait.rating:
        message = f"{character.name}'s {trait.name} is {trait.rating}, so {used.amount} cannot be invoked."
        yield conflict.error("invoke", bid, message, subject)


def _audit_reputation(world: World, conflict: Conflict, bid: Bid, used: Invocation) -> Iterator[Finding]:
    """Reputations fall as well as rise, so a conflict that is over is held only to the highest on record."""
    name, known_as = bid.who.label or bid.who.id, world.find(bid.known_as, Character)
    if not known_as:
        message = f"{name}'s reputation counts for nothing until “Known as” gives their identity."
        yield conflict.warning("identity", bid, message, name)
        return
    what = f"{known_as.name}'s reputation for {used.trait}"
    subject = subject_of(bid, used.trait)
    if used.amount > (ever := reputation.highest_ever(known_as, used.trait)):
        report = conflict.error if conflict.open or not known_as.trait(used.trait) else conflict.warning
        message = f"{what} has never been above {ever}, so {used.amount} cannot be invoked."
        yield report("invoke", bid, message, subject)
    elif conflict.open and used.amount > (now := reputation.in_conflict(world, conflict, bid, used.trait)):
        yield conflict.warning("invoke", bid, f"{what} counts for {now} here, not {used.amount}.", subject)


def _audit_bid(world: World, conflict: Conflict, bid: Bid) -> Iterator[Finding]:
    name = bid.who.label or bid.who.id
    for used in bid.invokes:
        if not used.vetoed:
            check = _audit_reputation if used.reputation else _audit_invocation
            yield from check(world, conflict, bid, used)
    yield from table.strangers(world, conflict, bid, bid.fate_by)
    if bid.fate and not bid.fate_by:
        yield conflict.error("fate", bid, "Say who bid this Fate, under “Fate bid by”.", name)
    if bid.penalty < 0 or (isinstance(bid.fate, int) and bid.fate < 0):
        yield conflict.error("negative", bid, "Write penalties and Fate as numbers from 0 up.", name)


def _audit_repeats(conflict: Conflict) -> Iterator[Finding]:
    seen: set[tuple[str, str, bool]] = set()
    for bid in conflict.bids:
        for used in bid.invokes:
            key = (bid.who.id or fold(f"{bid.side}/{bid.who.label}"), fold(used.trait), used.reputation)
            if key in seen and not used.vetoed:
                subject = subject_of(bid, used.trait)
                yield conflict.error(
                    "invoked-twice", bid, f"{used.trait} is invoked twice. Keep one.", subject
                )
            if not used.vetoed:
                seen.add(key)


def audit(world: World, conflict: Conflict) -> Iterator[Finding]:
    for bid in conflict.bids:
        yield from _audit_bid(world, conflict, bid)
    yield from _audit_repeats(conflict)
    sides, winner = list(totals(conflict)), conflict.winner
    if winner and not table.among(winner, sides):
        message = f"The winner must be one of the sides: {listed(sides, 'or') or 'there are none'}."
        yield conflict.error("winner", "winner", message)
    elif winner and not table.among(winner, leaders(conflict)):
        yield conflict.error(
            "winner", "winner", f"{winner} does not have the highest total: {score(conflict)}."
        )
