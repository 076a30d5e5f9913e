"""Opening a conflict, and invoking traits in it."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.games.panorama.rules import reputation, table
from app.games.panorama.rules.conflicts import (
    OBSTACLE_TRAIT,
    Stage,
    director_of,
    row_of,
    score,
    stage,
    subject_of,
    totals,
)
from app.games.panorama.rules.experts import spelling
from app.games.panorama.rules.inputs import ConflictId, KnownTrait, Rating
from app.games.panorama.rules.record import Bid, Conflict, Invocation
from app.games.panorama.rules.table import Phase
from app.games.panorama.rules.traits import need_trait
from app.rules.character import BRAGGART, Character
from app.rules.inputs import Name, OptionalName, Points, Prose
from app.rules.move import Action, Move
from app.rules.moves.inputs import CharacterId, TraitName
from app.rules.names import did_you_mean, listed, same
from app.rules.record import Ref
from app.rules.refusal import NotFound, Refusal, Stale
from app.rules.scene import current_scene


class OnAConflict(Action):
    conflict: ConflictId

    def at(self, move: Move, *stages: Stage) -> Conflict:
        conflict = move.world.need(self.conflict, Conflict, "conflict")
        if (now := stage(conflict)) not in stages:
            raise Stale(f"{conflict.name} is at the stage “{now}”, and this belongs to “{stages[0]}”.")
        return conflict


def need_side(conflict: Conflict, name: str, field: str = "side") -> str:
    sides = list(totals(conflict))
    if side := next((each for each in sides if same(each, name)), None):
        return side
    raise NotFound(f"Choose a side: {listed(sides, 'or')}.", field=field)


def need_row(move: Move, conflict: Conflict, who: str, field: str) -> Bid:
    """The row of a character, or of an obstacle by its name."""
    character = move.world.find(who, Character)
    named = (bid for bid in conflict.bids if same(bid.who.label, who))
    if bid := (character and row_of(move.world, conflict, character)) or next(named, None):
        return bid
    hint = did_you_mean(who, (bid.who.label for bid in conflict.bids))
    raise NotFound(f"{character.name if character else who} is not in {conflict.name}.{hint}", field=field)


def check_directs(move: Move, character: Character) -> None:
    director = table.director(move.world, character)
    if not move.actor.is_(director):
        move.refuse("director", f"{director} says what {character.name} does.", subject=character.name)


def _obstacle(side: str, name: str, rating: int | None) -> Bid:
    if rating is None:
        raise Refusal("obstacle", f"Give {name} a number.", field="rating")
    return Bid(side=side, who=Ref("", name), invokes=(Invocation(trait=OBSTACLE_TRAIT, amount=rating),))


def _new_conflict(move: Move, title: str, ours: list[Bid], theirs: list[Bid]) -> Conflict:
    table.require_phase(move, "Conflicts are played", Phase.SCENES)
    bids = (*ours, *theirs)
    if len({bid.who for bid in bids}) < len(bids):
        raise Refusal("sides", "Each character takes one side, once.", field="against")
    if same(ours[0].side, theirs[0].side):
        bids = (*ours, *(replace(bid, side=f"{bid.side} 2") for bid in theirs))
    title = title or f"{ours[0].side} against {theirs[0].side}"
    scene = current_scene(move.world)
    return Conflict(
        id=move.new_id("conflict", title),
        title=title,
        bids=bids,
        scene=scene.ref if scene else None,
        place=scene.place if scene else None,
        session=move.session,
    )


def _side(move: Move, characters: list[str], field: str) -> list[Bid]:
    refs = [move.world.need(each, Character, field).ref for each in characters]
    return [Bid(side=refs[0].label, who=ref) for ref in refs]


class OpenConflict(Action):
    """Set characters against other characters, or against an obstacle that needs only a name and a number."""

    action = "open-conflict"
    label = "Open a conflict"

    characters: Annotated[list[CharacterId], Field(min_length=1, max_length=50)]
    """One side: a character and any allies."""
    against: Annotated[list[CharacterId], Field(default_factory=list, max_length=50)]
    obstacle: OptionalName = ""
    rating: Points | None = None
    """The obstacle's number."""
    name: OptionalName = ""
    """What is at stake, in a few words."""
    description: Prose = ""

    def play(self, move: Move) -> str:
        ours, theirs = _side(move, self.characters, "characters"), _side(move, self.against, "against")
        if self.obstacle:
            theirs.append(_obstacle(theirs[0].side if theirs else self.obstacle, self.obstacle, self.rating))
        if not theirs:
            raise Refusal("sides", "Choose a character or name an obstacle to oppose them.", field="against")
        directors = dict.fromkeys(director_of(move.world, bid) for bid in (*ours, *theirs))
        if not move.actor.gm and not table.among(move.actor.name, directors):
            message = f"Your own character is not in this, so it is for {listed(directors, 'or')} to open."
            move.refuse("director", message, field="characters")
        conflict = _new_conflict(move, self.name, ours, theirs)
        move.save(replace(conflict, description=self.description))
        return f"A conflict: {conflict.name}."


class Brag(Action):
    """Claim any level in a trait. Win the conflict that follows, and this listener believes it."""

    action = "brag"
    label = "Brag"

    character: CharacterId
    trait: TraitName
    level: Rating
    listener: CharacterId

    def play(self, move: Move) -> str:
        bragger = move.world.need(self.character, Character, "character")
        listener = move.world.need(self.listener, Character, "listener")
        check_directs(move, bragger)
        if same(self.trait, BRAGGART):
            raise Refusal(
                "braggart", "Braggart is nothing to brag about. Choose another trait.", field="trait"
            )
        claim = Invocation(trait=spelling(move.world, self.trait), amount=self.level)
        sides = _side(move, [bragger.id], "character"), _side(move, [listener.id], "listener")
        conflict = _new_conflict(move, f"{bragger.name} brags to {listener.name}", *sides)
        move.save(replace(conflict, bragger=bragger.ref, claim=claim, listener=listener.ref))
        return f"{bragger.name} claims {claim.trait} {claim.amount} to {listener.name}."


class JoinConflict(OnAConflict):
    """Bring an ally or another obstacle into a conflict."""

    action = "join-conflict"
    label = "Join a conflict"

    side: Name
    """One of the sides, or a new one."""
    character: CharacterId = ""
    obstacle: OptionalName = ""
    rating: Points | None = None
    """The obstacle's number."""

    def play(self, move: Move) -> str:
        conflict = self.at(move, Stage.BIDDING)
        side = next((each for each in totals(conflict) if same(each, self.side)), self.side)
        if bool(self.character) == bool(self.obstacle):
            raise Refusal("sides", "Choose a character, or else name an obstacle.", field="character")
        if self.character:
            character = move.world.need(self.character, Character, "character")
            check_directs(move, character)
            bid, present = Bid(side=side, who=character.ref), bool(row_of(move.world, conflict, character))
        else:
            if not move.actor.gm:
                move.refuse("director", "The GM brings obstacles into a conflict.")
            bid = _obstacle(side, self.obstacle, self.rating)
            present = any(same(each.who.label, self.obstacle) for each in conflict.bids)
        if present:
            raise Stale(f"{bid.who.label} is already in {conflict.name}.")
        move.save(replace(conflict, bids=(*conflict.bids, bid)))
        return f"{bid.who.label} joined {conflict.name}, on the side of {side}."


def invoked(bid: Bid, trait: str, is_reputation: bool) -> Invocation | None:
    return next(
        (each for each in bid.invokes if same(each.trait, trait) and each.reputation == is_reputation), None
    )


def invoking(bid: Bid, old: Invocation | None, new: Invocation) -> Bid:
    invokes = [new if each is old else each for each in bid.invokes] if old else [*bid.invokes, new]
    return replace(bid, invokes=tuple(each for each in invokes if each.amount or each is not new))


class Invoke(OnAConflict):
    """Add a trait or a reputation to your side's total. Invoke it again to change the amount."""

    action = "invoke"
    label = "Invoke a trait"

    character: CharacterId
    trait: KnownTrait
    amount: Points | None = None
    """Leave it empty for all of it. 0 takes it back."""
    reputation: bool = False
    """Use what is said of the character, less any Braggart, in place of the trait itself."""

    def play(self, move: Move) -> str:
        conflict = self.at(move, Stage.BIDDING)
        character = move.world.need(self.character, Character, "character")
        bid = need_row(move, conflict, character.id, "character")
        check_directs(move, character)
        name, most = self._available(move, conflict, bid, character)
        amount, old = most if self.amount is None else self.amount, invoked(bid, name, self.reputation)
        what = f"reputation for {name}" if self.reputation else name
        if old and old.vetoed:
            raise Refusal("veto", f"The GM has ruled out {character.name}'s {what} here.", field="trait")
        if amount > most or not (amount or old):
            message = f"{character.name} can invoke up to {most} of {what}. Choose from 1 to that."
            message = message if most else f"{character.name}'s {what} counts for nothing here."
            move.refuse("invoke", message, subject=subject_of(bid, name), field="amount")
        new = Invocation(trait=name, amount=amount, reputation=self.reputation)
        conflict = conflict.with_bid(bid, invoking(bid, old, new))
        move.save(conflict)
        did = f"invokes {what} {amount}" if amount else f"takes back {what}"
        return f"{character.name} {did}: {move.tally(score(conflict))}."

    def _available(self, move: Move, conflict: Conflict, bid: Bid, character: Character) -> tuple[str, int]:
        if same(self.trait, BRAGGART):
            raise Refusal(
                "braggart", "Braggart only lowers reputations. Choose another trait.", field="trait"
            )
        if not self.reputation:
            trait = need_trait(character, self.trait)
            return trait.name, trait.rating
        known_as = move.world.find(bid.known_as, Character)
        if not known_as:
            message = (
                f"No reputation counts until the GM agrees that {character.name}'s identity is established."
            )
            raise Refusal("identity", message, field="reputation")
        trait = need_trait(known_as, self.trait)
        return trait.name, reputation.in_conflict(move.world, conflict, bid, trait.name)
