"""Net energy as it fluctuates, and what a loss does to a denizen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from app.games.byzantine.rules.passions import cut_off
from app.games.byzantine.rules.record import Change, Connection, Denizen, Passion, Status
from app.rules.names import same


def net_over_time(denizen: Denizen) -> tuple[Change, ...]:
    """The recorded changes. They end at today's net, even if the sheet was edited by hand since."""
    history = denizen.history
    if denizen.status is Status.DRAFT or (history and history[-1].net == denizen.net_energy):
        return history
    reason = "Changed on the wiki, or by an undo" if history else "Finished"
    return (*history, Change(number=next_number(history), net=denizen.net_energy, reason=reason))


def next_number(history: Sequence[Change]) -> int:
    return max((change.number for change in history), default=0) + 1


@dataclass(frozen=True)
class Loss:
    """What losing some connections would do to a denizen."""

    before: Denizen
    after: Denizen

    @cached_property
    def change(self) -> int:
        """In net energy: below 0 if they suffer, above 0 if they are rid of a burden."""
        return self.after.net_energy - self.before.net_energy

    @cached_property
    def cut_off(self) -> list[Passion]:
        already = cut_off(self.before)
        return [passion for passion in cut_off(self.after) if passion not in already]


def losing(denizen: Denizen, connections: Sequence[Connection], how: str = "") -> Loss:
    after = denizen
    for connection in connections:
        earlier = (each for each in after.lost if not same(each.name, connection.name))
        lost = (*earlier, replace(connection, ended=how, typed_net=None))
        after = replace(after.with_connection(connection, None), lost=lost)
    return Loss(denizen, after)
