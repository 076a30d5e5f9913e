"""Whether the wiki gets derived text. The start page says, so that every install does the same."""

from dataclasses import replace

from app.rules.move import Action, Move
from app.rules.record import Start
from app.rules.seat import Right

ON, OFF = "On", "Off"


def is_on(start: Start) -> bool:
    return bool(start.game) and start.derived != OFF and not is_unasked(start)


def is_unasked(start: Start) -> bool:
    """The pages are the group's own, and nobody has yet said that they may be added to."""
    return start.adopted is not None and not start.derived


class SetDerivedSections(Action):
    """Give the wiki a front page, indexes and a list of each page's links, or take all that away."""

    action = "set-derived-sections"
    label = "Sections for the wiki's readers"
    right = Right.KEEP

    on: bool

    def play(self, move: Move) -> str:
        move.save(replace(move.world.start, derived=ON if self.on else OFF))
        return f"The wiki's pages {'get' if self.on else 'go without'} their derived sections."
