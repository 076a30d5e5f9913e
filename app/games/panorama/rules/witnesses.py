"""What a conflict does to reputations. The GM says who watched; the rules propose, and the GM decides."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.games.panorama.rules import brags, dice, reputation
from app.games.panorama.rules.conflicts import Stage, character_of, stage
from app.games.panorama.rules.record import Bid, Conflict, Invocation, Witness
from app.games.panorama.rules.reputation import alike, came_of
from app.rules.character import BRAGGART, Character, ReputationChange
from app.rules.game import Prompt
from app.rules.names import counted, listed, same
from app.rules.record import Ref
from app.rules.scene import Scene, current_scene
from app.rules.world import World, index

SKILL_MARGIN = 10


@dataclass(frozen=True, slots=True)
class Proposed:
    character: Character
    change: ReputationChange
    holding_back: bool = False
    ends_belief: bool = False


def is_skilled(world: World, witness: Witness, used: Invocation) -> bool:
    """They have the trait, at more than the amount bid less 10."""
    character = world.find(witness.who, Character)
    own = character.rating(used.trait) if character else 0
    return (own if witness.skill is None else witness.skill) > max(0, used.amount - SKILL_MARGIN)


def _shown(bid: Bid) -> list[Invocation]:
    return [each for each in bid.invokes if not each.vetoed and not each.reputation]


def _opposition(conflict: Conflict, bid: Bid, trait: str) -> int:
    """The level that the other side revealed: in the same trait, or else in its best."""
    won = same(bid.side, conflict.winner)
    rows = (each for each in conflict.bids if same(each.side, conflict.winner) != won)
    shown = [used for row in rows for used in _shown(row)]
    return max((each.amount for each in [e for e in shown if same(e.trait, trait)] or shown), default=0)


@dataclass(frozen=True, slots=True)
class _Feat:
    """One trait, as one character used it before witnesses."""

    world: World
    conflict: Conflict
    character: Character
    bid: Bid
    used: Invocation

    @property
    def held_back(self) -> bool:
        return self.used.amount < self.character.rating(self.used.trait)

    def judged(self, witnesses: list[Witness], listener: Ref | None = None) -> Proposed | None:
        world, trait = self.world, self.used.trait
        place = None if listener else reputation.locality(world, self.character, trait, self.conflict.place)
        made = _applied(world, self.conflict, self.character, trait, listener)
        was = made.was if made else reputation.level(world, self.character, trait, place, listener)
        skilled = [each for each in witnesses if is_skilled(world, each, self.used)]
        seen = f"Seen by {listed(each.who.label for each in skilled or witnesses)}"
        won = same(self.bid.side, self.conflict.winner)
        now, why = self._gain(was, bool(skilled)) if won else self._loss(was, bool(skilled))
        noticed = bool(skilled) and self.held_back
        if now == was and not noticed:
            return None
        why = f"{seen} ({'skilled' if skilled else 'unskilled'}) {why}{', holding back' if noticed else ''}"
        change = ReputationChange(trait=trait, was=was, now=now, why=why, place=place, listener=listener)
        return Proposed(self.character, change, noticed)

    def _gain(self, was: int, skilled: bool) -> tuple[int, str]:
        if skilled:
            return max(was, self.used.amount), f"to show {self.used.amount}"
        beaten = _opposition(self.conflict, self.bid, self.used.trait)
        return max(was, beaten + 1), f"to beat {beaten}"

    def _loss(self, was: int, skilled: bool) -> tuple[int, str]:
        victor = _opposition(self.conflict, self.bid, self.used.trait)
        lower = 0 < victor < max(was, self.character.rating(self.used.trait))
        falls = lower and (self.held_back or not skilled)
        return min(was, victor - 1) if falls else was, f"to lose to {victor}"


def _applied(
    world: World, conflict: Conflict, character: Character, trait: str, listener: Ref | None
) -> ReputationChange | None:
    theirs = (each for each in reputation.history(character, trait) if alike(world, each.listener, listener))
    return next((each for each in theirs if came_of(world, each, conflict)), None)


def applied(world: World, conflict: Conflict) -> list[Proposed]:
    """The changes that were made because of a conflict."""
    characters = filter(None, (character_of(world, bid) for bid in conflict.bids))
    return [
        Proposed(character, change)
        for character in characters
        for change in character.history
        if came_of(world, change, conflict)
    ]


def _witnessed(world: World, conflict: Conflict, bid: Bid, character: Character) -> Iterator[Proposed]:
    watching = [each for each in conflict.witnesses if each.reliable and not alike(world, each.who, bid.who)]
    exposed = [each for each in brags.found_out(world, conflict) if alike(world, each.who, bid.who)]
    shortfalls = []
    for boast in exposed:
        shortfalls.append((boast.claim.trait, boast.claim.amount, brags.shown(world, conflict, boast) or 0))
        if change := brags.end_of_belief(world, character, boast, conflict.place):
            yield Proposed(character, change, ends_belief=True)
    for used in _shown(bid) if watching else ():
        feat = _Feat(world, conflict, character, bid, used)
        disabused = [each.listener for each in exposed if same(each.claim.trait, used.trait)]
        believers = (
            each
            for each in watching
            if reputation.believed_by(world, character, used.trait, each.who) is not None
            and not any(alike(world, each.who, listener) for listener in disabused)
        )
        for proposed in filter(None, [feat.judged(watching), *(feat.judged([w], w.who) for w in believers)]):
            yield proposed
            if proposed.change.now < proposed.change.was:
                shortfalls.append((used.trait, proposed.change.was, used.amount))
    yield from _branded(character, shortfalls)


def _branded(character: Character, shortfalls: list[tuple[str, int, int]]) -> Iterator[Proposed]:
    """Braggart for the worst of them. Each is a trait, the level said and the level shown."""
    trait, said, shown = max(shortfalls, key=lambda each: each[1] - each[2], default=("", 0, 0))
    was, now = character.rating(BRAGGART), reputation.braggart_after(character, said, shown)
    if now > was:
        why = f"Said to have {trait} {said}, and showed {shown}"
        yield Proposed(character, ReputationChange(trait=BRAGGART, was=was, now=now, why=why))


def _brag(world: World, conflict: Conflict) -> Iterator[Proposed]:
    bragger, claim, listener = world.find(conflict.bragger, Character), conflict.claim, conflict.listener
    if bragger and claim and listener and brags.carried(world, conflict):
        was = reputation.level(world, bragger, claim.trait, conflict.place, listener)
        why = f"{listener.label} believed the brag"
        yield Proposed(
            bragger,
            ReputationChange(trait=claim.trait, was=was, now=claim.amount, why=why, listener=listener),
        )


def proposals(world: World, conflict: Conflict) -> list[Proposed]:
    """The changes that a decided conflict calls for and that have not been made, each with its reason."""
    if stage(conflict) is not Stage.DECIDED or conflict.reputations_settled:
        return []
    found = list(_brag(world, conflict))
    for bid in conflict.bids:
        character = character_of(world, bid)
        # A feat done under another's name says nothing of the one who did it.
        if character and (not bid.known_as or alike(world, bid.known_as, bid.who)):
            found += _witnessed(world, conflict, bid, character)
    return [
        each
        for each in found
        if not _applied(world, conflict, each.character, each.change.trait, each.change.listener)
    ]


@index(Conflict)
def _unfinished(world: World, conflict: Conflict) -> Iterator[tuple[str, Conflict]]:
    """Decided conflicts by their scene, and under "" those that leave something to do wherever they were."""
    if stage(conflict) is Stage.DECIDED:
        if scene := world.find(conflict.scene, Scene):
            yield scene.id, conflict
        judging = not conflict.reputations_settled and (
            conflict.witnesses or any(_brag(world, conflict)) or any(brags.found_out(world, conflict))
        )
        if judging or conflict.rolls_owed_by or any(not stake.outcome for stake in conflict.stakes):
            yield "", conflict


def prompts_after(world: World, conflict: Conflict, on_stage: bool) -> Iterator[Prompt]:
    """What follows a decided conflict: the dice, then the witnesses."""
    yield from dice.prompts(world, conflict)
    gm, given = world.start.gm, {"conflict": conflict.id}
    if changes := proposals(world, conflict):
        text = f"Decide on {counted(len(changes), 'change')} to reputations after {conflict.name}"
        yield Prompt(gm, text, conflict.id, "settle-reputations", given)
    elif on_stage and not conflict.witnesses and not conflict.reputations_settled:
        yield Prompt(gm, f"Say who watched {conflict.name}", conflict.id, "name-witnesses", given)


def prompts(world: World) -> Iterator[Prompt]:
    scene = current_scene(world)
    on_stage = world.bucket(_unfinished, scene.id) if scene else {}
    for page_id, (conflict,) in sorted({**world.bucket(_unfinished, ""), **on_stage}.items()):
        yield from prompts_after(world, conflict, page_id in on_stage)
