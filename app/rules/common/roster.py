"""Who is at the table, in which role and in which order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from app.rules.inputs import Name, Person
from app.rules.move import Action, Move
from app.rules.names import did_you_mean, fold, listed
from app.rules.record import Finding, Participant, Role, Start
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


def _guard_the_gms_seat(move: Move) -> None:
    """The GM's seat opens the secrets, so the record-keeper cannot hand it out."""
    if not (move.typist.gm or move.typist.host):
        raise NotAllowed("Only the GM or the host may change who the GM is.")


def _seat(move: Move, participants: list[Participant]) -> None:
    move.save(replace(move.world.start, participants=tuple(participants)))


class AddParticipant(Action):
    """Give somebody a place at the table."""

    action = "add-participant"
    label = "Add a participant"
    right = Right.KEEP

    name: Name
    role: Role = Role.PLAYER

    def play(self, move: Move) -> str:
        start = move.world.start
        if taken := start.participant(self.name):
            raise Refusal(
                "roster", f"{taken.name} is already here. Add an initial to the name.", field="name"
            )
        if len(start.participants) >= MOST_PARTICIPANTS:
            raise Refusal("roster", f"A table seats {MOST_PARTICIPANTS}. Remove somebody first.")
        if self.role is Role.GM:
            _guard_the_gms_seat(move)
        _seat(move, [*start.participants, Participant(name=self.name, role=self.role)])
        return f"{self.name} joined the table ({self.role})."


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
            _guard_the_gms_seat(move)

        def recast(each: Participant) -> Participant:
            if each == chosen:
                return replace(each, role=self.role, plays=each.plays if self.role is Role.PLAYER else None)
            return replace(each, role=Role.PLAYER) if each.role is self.role is Role.GM else each

        _seat(move, [recast(each) for each in move.world.start.participants])
        return f"{chosen.name}'s role is now {self.role}."


class RemoveParticipant(Action):
    """Take somebody off the roster. Make them audience instead if the record already credits them."""

    action = "remove-participant"
    label = "Remove a participant"
    right = Right.KEEP
    undoable = False

    name: Person

    def play(self, move: Move) -> str:
        chosen = move.participant(self.name, "name")
        if chosen.role is Role.GM:
            _guard_the_gms_seat(move)
        _seat(move, [each for each in move.world.start.participants if each != chosen])
        move.watched.extend(page.id for page in move.world)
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


ACTIONS = (AddParticipant, ChangeRole, RemoveParticipant, SetOrder, SetRecordKeeper)
