"""The GM's say over the bids of a conflict: vetoes, penalties, obstacles and identities."""

from dataclasses import replace

from app.games.panorama.rules.bidding import OnAConflict, invoked, invoking, need_row
from app.games.panorama.rules.conflicts import (
    OBSTACLE_TRAIT,
    Stage,
    character_of,
    score,
)
from app.games.panorama.rules.inputs import Expected, KnownTrait
from app.games.panorama.rules.record import Bid, Conflict, Invocation
from app.rules.character import Character
from app.rules.inputs import Name, Points
from app.rules.move import Move
from app.rules.moves.inputs import CharacterId
from app.rules.refusal import NotFound, Refusal, Stale
from app.rules.seat import Right


class _GMOnARow(OnAConflict):
    right = Right.RULE

    who: Name
    """A character in the conflict, or an obstacle's name."""

    def row(self, move: Move) -> tuple[Conflict, Bid]:
        conflict = self.at(move, Stage.BIDDING)
        return conflict, need_row(move, conflict, self.who, "who")


class Veto(_GMOnARow):
    """Rule that an invoked trait does not apply here, or allow it after all."""

    action = "veto"
    label = "Veto a trait"

    trait: KnownTrait
    reputation: bool = False
    lift: bool = False
    """Allow it after all."""

    def play(self, move: Move) -> str:
        conflict, bid = self.row(move)
        old = invoked(bid, self.trait, self.reputation)
        if not old:
            raise NotFound(f"{bid.who.label} has not invoked {self.trait}.", field="trait")
        conflict = conflict.with_bid(bid, invoking(bid, old, replace(old, vetoed=not self.lift)))
        move.save(conflict)
        ruled = "allowed" if self.lift else "vetoed"
        return f"The GM {ruled} {bid.who.label}'s {old.trait}: {move.tally(score(conflict))}."


class SetPenalty(_GMOnARow):
    """Take points off a total, for a poor position or a trait that only half fits."""

    action = "set-penalty"
    label = "Set a penalty"

    penalty: Points
    was: Expected = None

    def play(self, move: Move) -> str:
        conflict, bid = self.row(move)
        move.expect(f"{bid.who.label}'s penalty", self.was, bid.penalty)
        conflict = conflict.with_bid(bid, replace(bid, penalty=self.penalty))
        move.save(conflict)
        return f"{bid.who.label} has a penalty of {self.penalty}: {move.tally(score(conflict))}."


class CorrectObstacle(_GMOnARow):
    """Give an obstacle another number."""

    action = "correct-obstacle"
    label = "Correct an obstacle"

    rating: Points
    """The obstacle's number."""
    was: Expected = None

    def play(self, move: Move) -> str:
        conflict, bid = self.row(move)
        if character_of(move.world, bid):
            raise Refusal("obstacle", f"{bid.who.label} is a character. Set a penalty instead.", field="who")
        old = invoked(bid, OBSTACLE_TRAIT, False) or next(iter(bid.invokes), None)
        move.expect(f"The number of {bid.who.label}", self.was, old.amount if old else 0)
        new = Invocation(trait=old.trait if old else OBSTACLE_TRAIT, amount=self.rating)
        invokes = tuple(new if each is old else each for each in bid.invokes) if old else (new,)
        conflict = conflict.with_bid(bid, replace(bid, invokes=invokes))
        move.save(conflict)
        return f"The number of {bid.who.label} is {self.rating}: {move.tally(score(conflict))}."


class EstablishIdentity(_GMOnARow):
    """Agree that a character is recognised, or is taken for somebody else. That reputation then counts."""

    action = "establish-identity"
    label = "Establish an identity"

    known_as: CharacterId = ""
    """Leave it empty if they are known as themselves."""

    def play(self, move: Move) -> str:
        conflict, bid = self.row(move)
        known_as = move.world.need(self.known_as or bid.who, Character, "known_as")
        if move.world.find(bid.known_as, Character) is known_as:
            raise Stale(f"{bid.who.label} is already known as {known_as.name}.")
        own = tuple(each for each in bid.invokes if not each.reputation)
        move.save(conflict.with_bid(bid, replace(bid, known_as=known_as.ref, invokes=own)))
        if known_as is move.world.find(bid.who, Character):
            return f"{known_as.name} is recognised, so their reputations count."
        return f"{bid.who.label} is known here as {known_as.name}."
