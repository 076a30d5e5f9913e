"""What a rule finds wrong with a sheet, before the sheet's status says how much that matters."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Literal

from app.games.byzantine.rules.record import Status
from app.rules.record import Entry


class Part(StrEnum):
    """The parts of making a denizen, in order."""

    CONCEPT = "concept"
    INTERVIEW = "interview"
    ENERGY = "energy"
    PASSIONS = "passions"
    OBLIGATIONS = "obligations"
    PROFESSION = "profession"
    ABILITIES = "abilities"
    SPECIALTIES = "specialties"


class Force(Enum):
    RANGE = auto()
    """Binds for good."""
    TOTAL = auto()
    """Binds a new denizen, and is dropped in play."""
    GAP = auto()
    """Binds a new denizen. Play may open it again, and then it is pointed out."""
    SHOULD = auto()
    """Advice for a new denizen."""
    SLIP = auto()
    """Always pointed out, never binding."""

    def severity(self, status: Status) -> Literal["error", "warning"] | None:
        if status is Status.IN_PLAY and self in (Force.TOTAL, Force.SHOULD):
            return None
        return "error" if self in _BINDING[status] else "warning"


_BINDING = {
    Status.DRAFT: (),
    Status.FINISHED: (Force.RANGE, Force.TOTAL, Force.GAP),
    Status.IN_PLAY: (Force.RANGE,),
}


@dataclass(frozen=True, slots=True)
class Fault:
    rule: str
    force: Force
    part: Part
    at: str | Entry
    """A field of the sheet, or one of its rows."""
    message: str
    subject: str = ""
    cell: str = ""
    """The grid column that holds a figure out of range."""

    @property
    def blocks(self) -> bool:
        """It stands in the way of finishing."""
        return self.force.severity(Status.FINISHED) == "error"


def signed(figure: int) -> str:
    """`+4`, `0`, `-3`."""
    return f"{figure:+}" if figure else "0"
