"""Who is who, from one roster to the next."""

from dataclasses import dataclass
from typing import Self

from app.rules.names import fold
from app.rules.record import Participant, Start


@dataclass(frozen=True)
class RosterEdit:
    renamed: dict[str, str]
    """The new names, by the folded old ones."""
    left: list[str]

    @classmethod
    def between(cls, before: Start, after: Start) -> Self:
        """A row whose name alone was changed is the same person, and so is one with the same character."""
        gone = [each for each in before.participants if not after.participant(each.name)]
        new = [
            each
            for each in after.participants
            if not (before.participant(each.name) or before.has_left(each.name))
        ]
        renamed = {}
        for old in gone:
            for row in (each for each in new if _same_person(before, old, after, each)):
                renamed[fold(old.name)] = row.name
                new.remove(row)
                break
        left = dict.fromkeys(each.name for each in gone if fold(each.name) not in renamed)
        return cls(renamed, list(left))


def _same_person(before: Start, old: Participant, after: Start, new: Participant) -> bool:
    if old.role is not new.role or _plays(old) != _plays(new):
        return False
    return bool(old.plays) or _place(before, old, after) == _place(after, new, before)


def _plays(participant: Participant) -> str:
    return participant.plays.id or fold(participant.plays.label) if participant.plays else ""


def _place(start: Start, row: Participant, other: Start) -> int:
    """How many of those who are on both rosters stand above it."""
    above = start.participants[: start.participants.index(row)]
    return sum(other.participant(each.name) is not None for each in above)
