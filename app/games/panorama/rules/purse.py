"""Spending points while some are tied up in Fate bids, without giving a sealed bid away."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from app.games.panorama.rules import points, table
from app.games.panorama.rules.conflicts import open_conflicts
from app.games.panorama.rules.record import Bid, Conflict, Seal
from app.rules.move import Move
from app.rules.names import counted, same
from app.rules.record import Role
from app.rules.refusal import Refusal
from app.rules.vault import Hidden, SeatVault, Vault
from app.rules.world import World


@dataclass(frozen=True, kw_only=True)
class SealedBid(Hidden):
    """Its page is the conflict, and its owner the bidder."""

    kind: ClassVar[str] = "sealed-bid"

    side: str
    points: int


def sealed(vault: Vault | SeatVault, conflict: Conflict, bid: Bid) -> SealedBid | None:
    """The amount behind a row that says "sealed". A fresh install has the row and no amount."""
    records = vault.all(SealedBid, conflict.id) if bid.fate is Seal.SEALED else []
    return next(
        (each for each in records if same(each.owner, bid.fate_by) and same(each.side, bid.side)), None
    )


def _undecided_bids(world: World, name: str) -> Iterator[tuple[Conflict, Bid]]:
    for conflict in open_conflicts(world):
        yield from ((conflict, bid) for bid in conflict.bids if same(bid.fate_by, name))


def tied_up(move: Move, name: str, apart_from: Bid | None = None) -> int:
    """The points in this participant's bids that may yet have to be paid.

    Any answer that depends on a sealed amount would tell something of it, so only the bidder gets one.
    """
    total = 0
    for conflict, bid in _undecided_bids(move.world, name):
        if bid is apart_from:
            continue
        if bid.fate is Seal.SEALED and not move.typist.is_(name):
            message = (
                f"{name} has a sealed Fate bid. Until the reveal, only their own seat can use their points."
            )
            raise Refusal("sealed-bid", message)
        if record := sealed(move.vault, conflict, bid):
            total += record.points
        elif isinstance(bid.fate, int):
            total += bid.fate
    return total


def check_affordable(move: Move, name: str, cost: int, what: str, subject: str, field: str) -> None:
    has = points.balance(move.world, name)
    if has is None:
        return
    held = 0 if table.role(move.world, name) is Role.GM else tied_up(move, name)
    if cost <= has - held:
        return
    message = f"{what} costs {counted(cost, 'point')}, and {name} has {has - held}"
    if held:
        raise Refusal(points.OVERSPENDING, f"{message} outside their Fate bid.", field=field)
    move.refuse(points.OVERSPENDING, f"{message}.", subject=subject, field=field)


def spend(move: Move, cost: int, what: str, field: str) -> None:
    """The actor is about to buy trait points."""
    name = move.actor.name
    check_affordable(move, name, cost, what, points.debt_subject(move.world, name, cost), field)
