"""Who is at the table, in which role and in which order."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.rules.credits import credited, renamed
from app.rules.inputs import Name, Person
from app.rules.move import Action, Move
from app.rules.names import did_you_mean, fold, listed, same
from app.rules.record import Finding, Page, Participant, Role, Start
from app.rules.refusal import NotAllowed, Refusal
from app.rules.seat import Right

MOST_PARTICIPANTS = 50


def audit(start: Start) -> Iterator[Finding]:
    seen = Counter[str]()
    for participant in start.participants:
        name = participant.name
        seen[fold(name)] += 1
        if seen[fold(name)] == 2:
            yield start.error("roster", participant, f"{name} is listed twice. Keep one row.", name)
        elif participant.role is Role.GM and name != start.gm:
            message = f"{start.gm} is already the GM, and a game has one. Give {name} another role."
            yield start.error("roster", participant, message, name)
    keeper = start.record_keeper
    if keeper and not start.participant(keeper):
        message = f"The record-keeper, {keeper}, is not a participant.{did_you_mean(keeper, start.named())}"
        yield start.error("roster", "record_keeper", message, keeper)


def guard_the_gms_seat(move: Move) -> None:
    """The GM's seat opens the secrets, so the record-keeper cannot hand it out."""
    if not (move.typist.gm or move.typist.host):
        raise NotAllowed("Only the GM or the host may change who the GM is.")


def after_leaving(start: Start, names: list[str], pages: Iterable[Page]) -> Start:
    """The start page once these are off its roster. It remembers those whom the record credits."""
    known = credited(start.adjustments) | credited(start.rulings)
    for page in pages if names else ():
        known |= set() if isinstance(page, Start) else credited(page)
    former = {fold(name): name for name in (*start.former, *(name for name in names if fold(name) in known))}
    keeper = "" if any(same(start.record_keeper, name) for name in names) else start.record_keeper
    still_gone = tuple(name for name in former.values() if not start.participant(name))
    return replace(start, former=still_gone, record_keeper=keeper)


def _own_or_kept(move: Move, name: str) -> Participant:
    chosen = move.participant(name, "name")
    if not (move.actor.is_(chosen.name) or move.actor.may(Right.KEEP)):
        raise NotAllowed(f"Only {chosen.name}, {Right.KEEP} may do this.")
    if chosen.role is Role.GM:
        guard_the_gms_seat(move)
    return chosen


def _need_free(start: Start, name: str, field: str) -> None:
    if taken := start.participant(name):
        raise Refusal("roster", f"{taken.name} is already here. Add an initial to the name.", field=field)


def _seat(move: Move, participants: list[Participant]) -> None:
    move.save(after_leaving(replace(move.world.start, participants=tuple(participants)), [], ()))


class AddParticipant(Action):
    """Give somebody a place at the table."""

    action = "add-participant"
    label = "Add a participant"
    right = Right.KEEP

    name: Name
    role: Role = Role.PLAYER

    def play(self, move: Move) -> str:
        start = move.world.start
        _need_free(start, self.name, "name")
        if len(start.participants) >= MOST_PARTICIPANTS:
            raise Refusal("roster", f"A table seats {MOST_PARTICIPANTS}. Remove somebody first.")
        if self.role is Role.GM:
            guard_the_gms_seat(move)
        _seat(move, [*start.participants, Participant(name=self.name, role=self.role)])
        return (
            f"{self.name} {'is back at' if start.has_left(self.name) else 'joined'} the table ({self.role})."
        )


class RenameParticipant(Action):
    """Give somebody a new name. Their link keeps working, and every page that credits them follows."""

    action = "rename-participant"
    label = "Rename a participant"
    right = Right.READ
    undoable = False

    name: Person
    to: Annotated[Name, Field(title="The new name")]

    def play(self, move: Move) -> str:
        start, chosen = move.world.start, _own_or_kept(move, self.name)
        if start.has_left(self.to):
            message = f"The record still credits another {self.to}, who has left. Add an initial to the name."
            raise Refusal("roster", message, field="to")
        if not same(chosen.name, self.to) or chosen.name == self.to:
            _need_free(start, self.to, "to")
        for page in (start, *move.world):
            now = renamed(page, {fold(chosen.name): self.to})
            if now != page and not move.world.withheld(page.id):
                move.save(now)
        return f"{chosen.name} is now called {self.to}."


class ChangeRole(Action):
    """Make somebody a player, the GM or audience. A new GM makes the former one a player."""

    action = "change-role"
    label = "Change a role"
    right = Right.KEEP
    undoable = False

    name: Person
    role: Role

    def play(self, move: Move) -> str:
        chosen = move.participant(self.name, "name")
        if Role.GM in (self.role, chosen.role):
            guard_the_gms_seat(move)

        def recast(each: Participant) -> Participant:
            if each == chosen:
                return replace(each, role=self.role, plays=each.plays if self.role is Role.PLAYER else None)
            return replace(each, role=Role.PLAYER) if each.role is self.role is Role.GM else each

        _seat(move, [recast(each) for each in move.world.start.participants])
        return f"{chosen.name}'s role is now {self.role}."


class RemoveParticipant(Action):
    """Their links stop working for good, and their tray is put away. What they made stays, in their name."""

    action = "remove-participant"
    label = "Remove from the table"
    right = Right.READ
    undoable = False

    name: Person

    def play(self, move: Move) -> str:
        start, chosen = move.world.start, _own_or_kept(move, self.name)
        staying = tuple(each for each in start.participants if not same(each.name, chosen.name))
        if not staying:
            raise Refusal("roster", f"{chosen.name} is the last at the table. Add somebody else first.")
        shown = (page for page in move.world if not move.world.withheld(page.id))
        move.save(after_leaving(replace(start, participants=staying), [chosen.name], shown))
        return f"{chosen.name} left the table."


class SetOrder(Action):
    """Set the order of play. Those left out follow in their present order."""

    action = "set-order"
    label = "Set the order of play"
    right = Right.KEEP

    names: list[Person]

    def play(self, move: Move) -> str:
        first = [move.participant(name, "names") for name in self.names]
        order = list(dict.fromkeys([*first, *move.world.start.participants]))
        _seat(move, order)
        return f"The order of play is {listed(each.name for each in order)}."


class SetRecordKeeper(Action):
    """The record-keeper publishes sessions, looks after the wiki, and may enter moves for others."""

    action = "set-record-keeper"
    label = "Choose the record-keeper"
    right = Right.KEEP
    undoable = False

    name: Person

    def play(self, move: Move) -> str:
        name = move.participant(self.name, "name").name
        move.save(replace(move.world.start, record_keeper=name))
        return f"{name} keeps the record."


ACTIONS = (
    AddParticipant,
    RenameParticipant,
    ChangeRole,
    RemoveParticipant,
    SetOrder,
    SetRecordKeeper,
)
