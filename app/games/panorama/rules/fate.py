"""Fate: sealed bids revealed together, and how a conflict ends. Only the side that wins pays."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.games.panorama.rules import brags, points, purse, table
from app.games.panorama.rules.bidding import OnAConflict, need_side
from app.games.panorama.rules.conflicts import (
    FATE_MULTIPLIER,
    Stage,
    director_of,
    leaders,
    open_conflicts,
    score,
    stage,
)
from app.games.panorama.rules.dice import HiddenDanger, calling_for_rolls
from app.games.panorama.rules.inputs import Somebody
from app.games.panorama.rules.purse import SealedBid
from app.games.panorama.rules.record import Bid, Conflict, Seal
from app.rules.game import Prompt
from app.rules.inputs import Input, OptionalName, Points, if_missing
from app.rules.move import Move
from app.rules.names import counted, fold, listed, same
from app.rules.record import Role
from app.rules.refusal import NotAllowed, NotFound, Refusal
from app.rules.seat import Right, Seat
from app.rules.world import World


def arithmetic(bid: int) -> str:
    """`3 points = +12`."""
    return f"{counted(bid, 'point')} = +{bid * FATE_MULTIPLIER}"


def _called(world: World, conflict: Conflict) -> Conflict:
    """Each participant bids once for each side on which they direct somebody."""
    bidders = set()
    for bid in conflict.bids:
        name = director_of(world, bid)
        if name and (name, fold(bid.side)) not in bidders:
            bidders.add((name, fold(bid.side)))
            conflict = conflict.with_bid(bid, replace(bid, fate=Seal.AWAITED, fate_by=name))
    return conflict


def _row_for(conflict: Conflict, name: str, side: str, field: str) -> Bid:
    theirs = [bid for bid in conflict.bids if same(bid.fate_by, name) and isinstance(bid.fate, Seal)]
    if not theirs:
        raise NotFound(f"{name} has no Fate to bid in {conflict.name}.", field=field)
    chosen = [bid for bid in theirs if not side or same(bid.side, side)]
    if len(chosen) != 1:
        raise NotFound(
            f"Say which side {name} bids for: {listed((bid.side for bid in theirs), 'or')}.", field=field
        )
    return chosen[0]


def _check_bid(move: Move, bid: Bid, amount: int, field: str, besides: int = 0) -> None:
    """No override here: the ruling would stand on the page, and tell of the bid."""
    name = bid.fate_by
    most = max(0, points.fate_pool(move.world, name) - purse.tied_up(move, name, apart_from=bid) - besides)
    if amount > most:
        raise Refusal("fate", f"{name} can bid from 0 to {most}.", field=field)


def _check_all_in(move: Move, conflict: Conflict, bids: list[Bid]) -> None:
    missing = [bid for bid in bids if not purse.sealed(move.vault, conflict, bid)]
    if lost := listed(dict.fromkeys(bid.fate_by for bid in missing if bid.fate is Seal.SEALED)):
        message = f"This server does not have what {lost} sealed. They can bid again, or you can skip them."
        raise Refusal("fate", message, field="skip")
    if absent := listed(dict.fromkeys(bid.fate_by for bid in missing)):
        raise Refusal("fate", f"There is no bid yet from {absent}. Wait, or skip them.", field="skip")


def _discard_bids(move: Move, conflict: Conflict) -> None:
    for record in move.vault.all(SealedBid, conflict.id):
        move.discard(record)


def _won(move: Move, conflict: Conflict, winner: str) -> Conflict:
    decided = calling_for_rolls(move, replace(conflict, winner=winner))
    return replace(decided, boasts=brags.at_risk(move.world, decided))


def has_a_side(world: World, conflict: Conflict, seat: Seat) -> bool:
    """A record-keeper who has may not cut the others' bidding short."""
    return not seat.gm and any(seat.is_(director_of(world, bid)) for bid in conflict.bids)


class CallFate(OnAConflict):
    """Say that the contest is close. Bidding of traits ends, and everybody in it seals a Fate bid."""

    action = "call-fate"
    label = "Call for Fate"
    right = Right.RULE

    def play(self, move: Move) -> str:
        conflict = self.at(move, Stage.BIDDING)
        move.save(_called(move.world, conflict))
        return f"Fate is called in {conflict.name}: {score(conflict)}."


class BidFate(OnAConflict):
    """Seal a bid, unseen until the reveal. Each point adds 4, and you pay only if your side wins."""

    action = "bid-fate"
    label = "Bid Fate"
    private = True

    points: Annotated[Points, if_missing("Choose how many points to bid. 0 is a bid too.")]
    side: OptionalName = ""
    """Only needed if you direct characters on two sides."""

    def play(self, move: Move) -> str:
        conflict, name = self.at(move, Stage.FATE), move.actor.name
        bid = _row_for(conflict, name, self.side, "side")
        _check_bid(move, bid, self.points, "points")
        key = fold(f"{name}/{bid.side}")
        move.hide(SealedBid(page=conflict.id, key=key, owner=name, side=bid.side, points=self.points))
        move.save(conflict.with_bid(bid, replace(bid, fate=Seal.SEALED)))
        return f"{name} has sealed a Fate bid."


class WrittenBid(Input):
    name: Somebody
    points: Points | None
    """Empty if they wrote none."""
    side: OptionalName = ""
    """Only needed if they direct characters on two sides."""


class RevealFate(OnAConflict):
    """Open all the bids together. Unless the totals tie, the highest wins and its side pays."""

    action = "reveal-fate"
    label = "Reveal Fate"
    merges = True
    undoable = False
    right = Right.KEEP

    written: Annotated[list[WrittenBid], Field(default_factory=list, max_length=100)]
    """Bids that were written on paper and have been shown."""
    skip: bool = False
    """Go on without those who have not bid."""

    def play(self, move: Move) -> str:
        conflict = self.at(move, Stage.FATE, *([Stage.BIDDING] if self.written else []))
        if not conflict.fate_called:
            conflict = _called(move.world, conflict)
        conflict = self._with_written_bids(move, conflict)
        unopened = [bid for bid in conflict.bids if bid.fate in (Seal.AWAITED, Seal.SEALED)]
        partial = has_a_side(move.world, conflict, move.typist)
        absent = (bid.fate_by for bid in unopened if not purse.sealed(move.vault, conflict, bid))
        if partial and (
            others := listed(dict.fromkeys(name for name in absent if not move.typist.is_(name)))
        ):
            raise NotAllowed(
                f"You are in this conflict, so wait for the bid of {others}. Only the GM may skip it."
            )
        if not self.skip:
            _check_all_in(move, conflict, unopened)
        for bid in unopened:
            record = purse.sealed(move.vault, conflict, bid)
            # A hand edit may have lowered the balance since the bid was sealed.
            most = max(0, points.fate_pool(move.world, bid.fate_by))
            conflict = conflict.with_bid(
                bid, replace(bid, fate=min(record.points, most) if record else Seal.SKIPPED)
            )
        _discard_bids(move, conflict)
        ahead = leaders(conflict)
        move.save(_won(move, conflict, ahead[0]) if len(ahead) == 1 else conflict)
        shown = listed(f"{bid.fate_by} bid {bid.fate}" for bid in conflict.bids if isinstance(bid.fate, int))
        result = f"{ahead[0]} wins" if len(ahead) == 1 else "It is a tie, so the GM rules"
        on_paper = partial and any(each.points is not None for each in self.written)
        vouched = f" {move.typist.name} typed in the paper bids." if on_paper else ""
        return f"{shown or 'Nobody bid'}. {result}: {score(conflict)}.{vouched}"

    def _with_written_bids(self, move: Move, conflict: Conflict) -> Conflict:
        entered: dict[str, int] = {}
        for number, written in enumerate(self.written):
            if written.points is None:
                continue
            field = f"written.{number}"
            name = move.participant(written.name, f"{field}.name").name
            bid = _row_for(conflict, name, written.side, f"{field}.name")
            if purse.sealed(move.vault, conflict, bid):
                raise Refusal(
                    "fate", f"{name} has already sealed a bid, which stands.", field=f"{field}.name"
                )
            _check_bid(move, bid, written.points, f"{field}.points", entered.get(name, 0))
            entered[name] = entered.get(name, 0) + written.points
            conflict = conflict.with_bid(bid, replace(bid, fate=written.points))
        return conflict


class DeclareWinner(OnAConflict):
    """End a conflict. The highest total wins; a tie goes to Fate first, and after that you rule."""

    action = "declare-winner"
    label = "Declare the winner"
    right = Right.RULE

    side: OptionalName = ""
    """Only needed for a tie."""

    def play(self, move: Move) -> str:
        conflict = self.at(move, Stage.BIDDING, Stage.REVEALED)
        ahead = leaders(conflict)
        if len(ahead) > 1 and not conflict.fate_called:
            move.refuse("tie", f"It is a tie ({score(conflict)}). Call for Fate first.")
        winner = ahead[0] if len(ahead) == 1 and not self.side else need_side(conflict, self.side)
        move.save(_won(move, conflict, winner))
        return f"{winner} wins {conflict.name}: {score(conflict)}."


class CallOffConflict(OnAConflict):
    """End a conflict with no winner. Nobody pays, and sealed bids are thrown away unseen."""

    action = "call-off-conflict"
    label = "Call it off"
    undoable = False
    right = Right.RULE

    def play(self, move: Move) -> str:
        conflict = self.at(move, Stage.BIDDING, Stage.FATE, Stage.REVEALED)
        _discard_bids(move, conflict)
        for danger in move.vault.all(HiddenDanger, conflict.id):
            move.discard(danger)
        move.save(replace(conflict, called_off=True))
        return f"{conflict.name} was called off."


def _waiting_in(world: World, conflict: Conflict) -> Iterator[tuple[str, str, str, dict[str, str]]]:
    gm, name, now = world.start.gm, conflict.name, stage(conflict)
    if now is Stage.BIDDING:
        for bid in conflict.bids:
            director = director_of(world, bid)
            if bid.who.id and (table.role(world, director) is Role.PLAYER or not bid.invokes):
                yield (
                    director,
                    f"Invoke {bid.who.label}'s traits in {name}",
                    "invoke",
                    {"character": bid.who.id},
                )
        if len(leaders(conflict)) > 1 and any(bid.invokes for bid in conflict.bids):
            yield gm, f"{name} is tied: when all bids are in, call for Fate", "call-fate", {}
        else:
            yield (
                gm,
                f"When all bids are in, decide {name}, or call for Fate if it is close",
                "declare-winner",
                {},
            )
    elif now is Stage.REVEALED:
        yield gm, f"Fate is revealed: rule on who wins {name}", "declare-winner", {}
    elif awaited := [bid for bid in conflict.bids if bid.fate is Seal.AWAITED]:
        for bid in awaited:
            yield bid.fate_by, f"Seal your Fate bid for {bid.side} in {name}", "bid-fate", {"side": bid.side}
    else:
        yield gm, f"Every bid is sealed: reveal Fate in {name}", "reveal-fate", {}


def prompts_in(world: World, conflict: Conflict) -> Iterator[Prompt]:
    """Whose move it is in an undecided conflict."""
    for who, text, action, given in _waiting_in(world, conflict):
        yield Prompt(who, text, conflict.id, action, {"conflict": conflict.id, **given})


def prompts(world: World) -> Iterator[Prompt]:
    for conflict in open_conflicts(world):
        yield from prompts_in(world, conflict)
