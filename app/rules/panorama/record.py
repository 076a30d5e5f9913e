"""Panorama's pages.

Each field's docstring shows how it reads on the wiki. An empty field is left off the page, and so is a
table's column that is marked optional and has nothing in it. Several names or links in one field read
`Ann, Bo and Cy`. A `Ref` is a link, or a bare name where there is no page.
"""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Self, TypeVar

from app.rules.element import Reply, Topic, Verb, last, literal
from app.rules.names import same
from app.rules.record import Entry, Markdown, Page, Ref

ART_SET = "gallery/art-set"
BRAGGART = "Braggart"
_ADDRESS = re.compile(r"https?://[\w.~:/?#@!$&+,;=%-]+")
P = TypeVar("P", bound=Page)


def by_id(pages: list[P]) -> list[P]:
    return sorted(pages, key=lambda page: page.id)


@dataclass(frozen=True, slots=True, kw_only=True)
class Payment:
    by: str
    points: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """A reputation in one place, or with one listener."""

    among: Ref
    level: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Trait(Entry):
    """An item under `Traits`: `Name rating[*][/reputation[/local]]`, then each note in its own brackets."""

    name: str
    rating: int
    capped: bool = False
    """The `*`."""
    reputation: int
    """The global one. With no slash it equals the rating; if equal, it is written only before a local."""
    local: tuple[Standing, ...] = ()
    """The first is the third number, its place the note `(in Eastport)`; the others read `(8 in Westport)`.

    A third number with no note has the place `Ref("")`.
    """
    towards: tuple[Standing, ...] = ()
    """`(60 to Old Harl)`: a brag that this listener believes."""
    payments: tuple[Payment, ...] = ()
    """`(10 paid by Bo)`, in the order paid, so a name may recur. The creator paid whatever is not noted."""
    granted: int = 0
    """Points that nobody paid: `(granted)` when that is the whole rating, or else `(10 granted)`."""
    capped_at: int | None = None
    """`(capped at 15)`, once training has raised it past the cap."""
    capped_by: str = ""
    """`(capped by Bo)`, when that is not its first buyer."""
    training: tuple[str, ...] = ()
    """`(trained: a winter with the pilots)`."""
    abdicated: bool = False
    """`(left to the GM)`: bought past the GM's limit while every player character had capped below it."""
    holding_back: bool = False
    """`(holding back)`."""
    notes: tuple[str, ...] = ()
    """Any other brackets."""

    @property
    def notation(self) -> str:
        """`30*/45`."""
        figures = [f"{self.rating}{'*' * self.capped}"]
        if self.local or self.reputation != self.rating:
            figures += [str(self.reputation), *(str(each.level) for each in self.local[:1])]
        return "/".join(figures)

    def purchases(self, creator: str) -> tuple[Payment, ...]:
        """Who paid for its points, from the first to the last."""
        unnoted = self.rating - self.granted - sum(payment.points for payment in self.payments)
        return (Payment(by=creator, points=unnoted), *self.payments) if unnoted > 0 else self.payments


@dataclass(frozen=True, slots=True, kw_only=True)
class ReputationChange(Entry):
    """A row under `Reputation`, oldest first: `Trait | Was | Now | Why`, and the optional columns."""

    trait: str
    was: int
    now: int
    why: str = ""
    place: Ref | None = None
    """`Place`, optional: the change was local."""
    listener: Ref | None = None
    """`Listener`, optional: the change was towards them alone."""
    conflict: Ref | None = None
    """`Conflict`, optional."""
    session: Ref | None = None
    """`Session`, optional."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposal(Entry):
    """An item under `Adoption`: `**Ann asks to play:** pitch`, or with no pitch `**Ann asks to play.**`."""

    by: str
    pitch: Markdown = ""
    replies: tuple[Reply, ...] = ()
    """The votes and the outcome, nested as under a question: `**Bo votes yes.**`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Character(Topic):
    """Its sections stand in the order Traits, Questions, Adoption, Reputation."""

    kind: ClassVar[str] = "character"

    created_by: str = ""
    """`Created by: Ann`."""
    category: str = ""
    """`Kind: Monster`."""
    factions: tuple[Ref, ...] = ()
    """`Faction:`, those it is loyal to."""
    stranger_in: tuple[Ref, ...] = ()
    """`Stranger in:`, the places that its global reputations have not reached."""
    traits: tuple[Trait, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    history: tuple[ReputationChange, ...] = ()

    def trait(self, name: str) -> Trait | None:
        return next((trait for trait in self.traits if same(trait.name, name)), None)

    def rating(self, name: str) -> int:
        trait = self.trait(name)
        return trait.rating if trait else 0

    @property
    def adopters(self) -> list[str]:
        """Everybody who has been voted its player, now or before."""
        return [each.by for each in self.proposals if last(each.replies, Verb.ADOPTS)]

    def with_trait(self, trait: Trait) -> Self:
        """With this trait in place of the one of its name, or else added."""
        old = self.trait(trait.name)
        traits = tuple(trait if each is old else each for each in self.traits)
        return replace(self, traits=traits if old else (*traits, trait))

    def absorbing(self, duplicate: Self) -> Self:
        """A trait that moves to another creator's character stays charged to those who bought it."""
        if not same(self.created_by, duplicate.created_by):
            moved = (
                each
                if same(each.name, BRAGGART)
                else replace(each, payments=each.purchases(duplicate.created_by))
                for each in duplicate.traits
            )
            duplicate = replace(duplicate, traits=tuple(moved))
        return Page.absorbing(self, duplicate)


@dataclass(frozen=True, slots=True, kw_only=True)
class Link(Topic):
    kind: ClassVar[str] = "link"

    between: tuple[Ref, ...] = ()
    """`Between: A and B`. The audit wants exactly two."""
    found_by: str = ""
    """`Found by: Bo`."""
    contentious: bool = False
    """`Contentious: yes`."""
    withdrawn: bool = False
    """`Status: Withdrawn`: its question found no answer, so it never entered play."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene(Page):
    kind: ClassVar[str] = "scene"

    number: int = 0
    """`Number: 3`, counted through the campaign."""
    place: Ref | None = None
    """`Place:`."""
    cast: tuple[Ref, ...] = ()
    """`Cast:`."""
    about: tuple[Ref, ...] = ()
    """`About:`, the links and elements that it brings on stage."""
    in_play: bool = False
    """`Status: In play`."""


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
class Conflict(Page):
    """Its sections stand in the order Bids, Stakes, Rolls, Witnesses."""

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
    bids: tuple[Bid, ...] = ()
    stakes: tuple[Stake, ...] = ()
    rolls: tuple[Roll, ...] = ()
    witnesses: tuple[Witness, ...] = ()

    @property
    def open(self) -> bool:
        return not self.winner and not self.called_off

    @property
    def fate_called(self) -> bool:
        return any(bid.fate is not None for bid in self.bids)

    def with_bid(self, old: Bid, new: Bid) -> Self:
        return replace(self, bids=tuple(new if bid is old else bid for bid in self.bids))


@dataclass(frozen=True, slots=True, kw_only=True)
class Artwork(Entry):
    """A row under `Pictures`: `Picture | Title | Artist | Source`, the picture shown small."""

    picture: str
    title: str = ""
    artist: str = ""
    source: str = ""

    @property
    def credit(self) -> Markdown:
        """`Envoy, by Bo ([source](https://…))`, or nothing if neither artist nor source is known."""
        if not (self.artist or self.source):
            return ""
        by = f", by {literal(self.artist)}" if self.artist else ""
        source = f"[source]({self.source})" if _ADDRESS.fullmatch(self.source) else literal(self.source)
        return f"{literal(self.title) or 'From the art set'}{by}" + (f" ({source})" if source else "")


@dataclass(frozen=True, slots=True, kw_only=True)
class Gallery(Page):
    """The art set."""

    kind: ClassVar[str] = "gallery"

    pictures: tuple[Artwork, ...] = ()
