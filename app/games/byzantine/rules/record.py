"""A denizen's sheet. Each docstring says how the field reads on the wiki page.

Fields and sections stand on the page in the order they have here, and an empty one is left out. Figures are
kept as they were typed, even out of range: judging them is the audit's job.
"""

import datetime
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar, Self, TypeVar

from app.rules.names import fold, same
from app.rules.record import Entry, Markdown, Page, Ref

E = TypeVar("E", bound=Entry)


class Stratum(StrEnum):
    """The city's nine levels from the top down. Each gives its name to an ability."""

    PINNACLES = "Pinnacles"
    HEIGHTS = "Heights"
    ROOFTOP = "Rooftop"
    ROOF = "Roof"
    CHASMS = "Chasms"
    WARRENS = "Warrens"
    UNDERNEATH = "Underneath"
    DEPTHS = "Depths"
    DEEPS = "Deeps"

    @classmethod
    def _missing_(cls, value: object) -> "Stratum | None":
        return cls.named(str(value))

    @classmethod
    def named(cls, name: str) -> "Stratum | None":
        """Case, the article and the plural make no difference: `the rooftops`."""
        wanted = fold(name).removeprefix("the ").removesuffix("s")
        return next((each for each in cls if fold(each).removesuffix("s") == wanted), None)


class Status(StrEnum):
    DRAFT = "Draft"
    FINISHED = "Finished"
    IN_PLAY = "In play"


class Kind(StrEnum):
    PERSON = "Person"
    PLACE = "Place"
    THING = "Thing"


@dataclass(frozen=True, slots=True, kw_only=True)
class Ability(Entry):
    """`Roof 6`."""

    name: Stratum
    rating: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Passion(Entry):
    """`Fine glass 4`."""

    name: str
    rating: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Obligation:
    """`Obligation -3: holds her father's debt`. "Subservience" means the same."""

    rating: int | None = None
    """A typed 3 is -3. With no figure (`Obligation: a debt`, or just `Obligation`) it equals the net."""
    note: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Connection(Entry):
    """A row of `Name | Kind | Role | Input | Output | Net | Explained by`, known by its name.

    The rulebook's bullet is read too: `Niko: -3, +4 Net +1`.
    """

    to: Ref
    """`Name`: plain text, or a link to an element or a denizen."""
    kind: Kind | None = None
    role: str = ""
    """`Family Bonds`. Several are separated by commas."""
    input: int | None = None
    """`-3` or `0`. An unsigned 3 is -3. An empty cell is not rated yet."""
    output: int | None = None
    """`+4` or `0`. An empty cell is not rated yet."""
    typed_net: int | None = field(default=None, compare=False)
    """What the `Net` cell was read to say. What is written there is `net`, or nothing unless `rated`."""
    passion: str = ""
    """`Explained by`: `Passion: Family`."""
    obligation: Obligation | None = None
    """`Explained by`. With a passion too: `Passion: Family; Obligation -3: a debt`."""
    ended: str = ""
    """`How it ended`: a last column that only the table of lost connections has."""

    @property
    def name(self) -> str:
        return self.to.label or self.to.id

    @property
    def rated(self) -> bool:
        return self.input is not None and self.output is not None

    @property
    def net(self) -> int:
        return (self.input or 0) + (self.output or 0)


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnQuestion(Entry):
    """`**Creditor:** Who comes to collect?`, known by the role that its answers get."""

    role: str
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Request(Entry):
    """`**Gita asks about Niko:** How old is he?`, known by its connection and text."""

    by: str
    connection: str = ""
    """With none it is about the whole concept: `**Gita asks:** Why smuggling?`."""
    text: Markdown
    answer: Markdown = ""
    """An item below it: `**Answer:** Nine this winter.`"""


@dataclass(frozen=True, slots=True, kw_only=True)
class Change(Entry):
    """A row of `No. | Date | Session | Net | Reason`, known by its number."""

    number: int
    date: datetime.date | None = None
    """`2027-01-02`."""
    session: Ref | None = None
    net: int
    """The denizen's net energy after the change: `+5`."""
    reason: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Denizen(Page):
    kind: ClassVar[str] = "denizen"
    is_entity: ClassVar[bool] = True

    player: str = ""
    """`Player: Ann`. The GM's name stands here for a denizen of the GM's."""
    status: Status = Status.DRAFT
    """`Status: Finished`. Always written; a page without it is a draft."""
    concept: str = ""
    """`Concept: A lampwright who moves more than lamps`."""
    stratum: Stratum | None = None
    """`Stratum: Roof`."""
    profession: str = ""
    """`Profession: Smuggler`: the real one."""
    cover: str = ""
    """`Cover: Lampwright`."""
    specialties: tuple[str, ...] = ()
    """`Specialties: Glass, Bribes, Night routes`."""
    next_step: str = ""
    """`Interview at: Home Street`: the role of the step at which a draft's interview goes on."""

    abilities: tuple[Ability, ...] = ()
    """The list under `Abilities`."""
    passions: tuple[Passion, ...] = ()
    """The list under `Passions`."""
    connections: tuple[Connection, ...] = ()
    """The table under `Connections`."""
    lost: tuple[Connection, ...] = ()
    """The table under `Lost connections`."""
    questions: tuple[OwnQuestion, ...] = ()
    """The list under `Interview questions`: those that the table added during this denizen's interview."""
    requests: tuple[Request, ...] = ()
    """The list under `Requests`: what the GM asked the player to refine."""
    history: tuple[Change, ...] = ()
    """The table under `Net energy`, oldest first."""

    @property
    def net_energy(self) -> int:
        return sum(each.net for each in self.connections)

    @property
    def negatives(self) -> int:
        """The sum of the negative nets."""
        return sum(min(each.net, 0) for each in self.connections)

    def connection(self, name: str) -> Connection | None:
        return next((each for each in self.connections if same(each.name, name)), None)

    def passion(self, name: str) -> Passion | None:
        return next((each for each in self.passions if same(each.name, name)), None)

    def absorbing(self, duplicate: Self) -> Self:
        """Two histories of one figure cannot be joined, so the duplicate's stays on its own page."""
        return replace(Page.absorbing(self, duplicate), history=self.history)

    def with_connection(self, old: Connection | None, new: Connection | None) -> "Denizen":
        return replace(self, connections=swapped(self.connections, old, new))


def swapped(rows: tuple[E, ...], old: E | None, new: E | None) -> tuple[E, ...]:
    """The rows with one of them replaced. With no `old` it is added, and with no `new` it is removed."""
    at = next((number for number, row in enumerate(rows) if row is old), len(rows))
    return (*rows[:at], *([new] if new else []), *rows[at + 1 :])
