"""Who is asking, and what they have a right to."""

from dataclasses import dataclass
from enum import StrEnum

from app.rules.names import same
from app.rules.record import Role


class Right(StrEnum):
    """Each value finishes the sentence "Only … may do this"."""

    READ = "someone at this table"
    TAKE_PART = "a participant"
    PLAY = "a player or the GM"
    KEEP = "the record-keeper or the GM"
    RULE = "the GM"
    HOST = "the host"


@dataclass(frozen=True, slots=True)
class Seat:
    """With no name, it is the host outside any seat, or a visitor to a campaign that is open for reading."""

    name: str = ""
    role: Role | None = None
    keeper: bool = False
    host: bool = False

    @property
    def gm(self) -> bool:
        return self.role is Role.GM

    def is_(self, name: str) -> bool:
        return bool(self.name) and same(self.name, name)

    def sees(self, owner: str) -> bool:
        """Whether it may know of something hidden: a record, a change or a hit. No owner is the GM."""
        return self.is_(owner) if owner else self.gm

    def may(self, right: Right) -> bool:
        match right:
            case Right.READ:
                return True
            case Right.TAKE_PART:
                return self.role is not None
            case Right.PLAY:
                return self.role in (Role.PLAYER, Role.GM)
            case Right.KEEP:
                return self.keeper or self.gm or self.host
            case Right.RULE:
                return self.gm
            case Right.HOST:
                return self.host
