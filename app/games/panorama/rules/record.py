"""Panorama's pages.

Each field's docstring shows how it reads on the wiki. An empty field is left off the page, and so is a
table's column that is marked optional and has nothing in it. Several names or links in one field read
`Ann, Bo and Cy`. A `Ref` is a link, or a bare name where there is no page.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Self

from app.rules.record import Entry, Page, Ref

ART_SET = "gallery/art-set"


@dataclass(frozen=True, slots=True, kw_only=True)
class Invocation:
    """`Navigation 18`. Several in a cell are parted by commas."""

    trait: str
    amount: int
    reputation: bool = False
    """`Swordsmanship 30 (reputation)`."""
    vetoed: bool = False
    """`Big 10 (vetoed)`, after any other note."""


class Seal(StrEnum):
    """What the `Fate` cell says in place of a number."""

    AWAITED = "awaited"
    SEALED = "sealed"
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True, kw_only=True)
class Bid(Entry):
    """A row under `Bids`: `Side | Who | Invokes | Penalty | Fate | Fate bid by`. Side and Who identify it."""

    side: str
    who: Ref
    """A character, or an obstacle's bare name."""
    invokes: tuple[Invocation, ...] = ()
    penalty: int = 0
    """0 is an empty cell."""
    fate: int | Seal | None = None
    """None is an empty cell."""
    fate_by: str = ""
    known_as: Ref | None = None
    """`Known as`, optional: the identity established here, their own or an assumed one."""
    bonus_dice: int = 0
    """`Bonus dice`, optional: what the GM has granted their player."""


class StakeKind(StrEnum):
    DANGER = "Danger"
    HIDDEN_DANGER = "Hidden danger"
    AUGMENT = "Augment"


class Outcome(StrEnum):
    HAPPENS = "happens"
    CANCELLED = "cancelled"
    BOUGHT = "bought"
    MISSED = "missed"


@dataclass(frozen=True, slots=True, kw_only=True)
class Stake(Entry):
    """A row under `Stakes`: `Player | Kind | What | Outcome`. A hidden danger gets its row at the roll."""

    player: str
    kind: StakeKind
    what: str
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Roll(Entry):
    """A row under `Rolls`: `Player | Dice`."""

    player: str
    faces: tuple[int, ...]
    """1, -1 and 0 read `plus, minus, blank`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Witness(Entry):
    """A row under `Witnesses`: `Who | Reliable | Skill`."""

    who: Ref
    reliable: bool = True
    """`yes` or `no`."""
    skill: int | None = None
    """Their level in a related trait. An empty cell means their own rating in the trait that was bid."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Boast(Entry):
    """A row under `Standing claims`: `Who | Claims | Listener`."""

    who: Ref
    claim: Invocation
    listener: Ref


@dataclass(frozen=True, slots=True, kw_only=True)
class Conflict(Page):
    """Its sections stand in the order Bids, Stakes, Rolls, Witnesses, Standing claims."""

    kind: ClassVar[str] = "conflict"

    scene: Ref | None = None
    """`Scene:`."""
    place: Ref | None = None
    """`Place:`."""
    bragger: Ref | None = None
    """`Bragger:`, when the conflict decides whether a brag is believed."""
    claim: Invocation | None = None
    """`Claims: Swordsmanship 60`."""
    listener: Ref | None = None
    """`Listener:`."""
    winner: str = ""
    """`Winner: Mira`, the name of a side."""
    called_off: bool = False
    """`Status: Called off`."""
    reputations_settled: bool = False
    """`Reputations settled: yes`: the GM has dealt with what the witnesses saw."""
    rolls_owed_by: tuple[str, ...] = ()
    """`To roll: Ann and Bo`: the GM calls for their roll, although no stake shows."""
    bids: tuple[Bid, ...] = ()
    stakes: tuple[Stake, ...] = ()
    rolls: tuple[Roll, ...] = ()
    witnesses: tuple[Witness, ...] = ()
    boasts: tuple[Boast, ...] = ()
    """The losers' brags that stood when it was decided. A later brag cannot be found out by it."""

    @property
    def open(self) -> bool:
        return not self.winner and not self.called_off

    @property
    def fate_called(self) -> bool:
        return any(bid.fate is not None for bid in self.bids)

    def with_bid(self, old: Bid, new: Bid) -> Self:
        return replace(self, bids=tuple(new if bid is old else bid for bid in self.bids))
