"""Who may change a sheet, and how a change is kept.

A draft is its player's. Finishing hands it to the GM, whose first change to a figure puts it in play.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.games.byzantine.rules.city import row_named
from app.games.byzantine.rules.fault import Fault, signed
from app.games.byzantine.rules.gm_notes import starting_afresh
from app.games.byzantine.rules.history import net_over_time, next_number
from app.games.byzantine.rules.record import Change, Connection, Denizen, Kind, Status, Stratum
from app.rules.inputs import Name, PageId, control
from app.rules.move import Action, Move
from app.rules.names import did_you_mean
from app.rules.refusal import NotAllowed, NotFound


def _typed(value: object) -> object:
    """An empty cell is no value, and a phone's minus sign is a minus."""
    return value.strip().replace("−", "-").replace("–", "-") or None if isinstance(value, str) else value


Figure = Annotated[Annotated[int, Field(ge=-99, le=99)] | None, BeforeValidator(_typed)]
"""Wider than any rule, so that the rule itself refuses, in its own words, and the GM can override it."""
AnyKind = Annotated[Kind | None, BeforeValidator(_typed)]
AnyStratum = Annotated[Stratum | None, BeforeValidator(_typed)]
Namesake = Annotated[Literal["same", "different"] | None, BeforeValidator(_typed)]


class OnASheet(Action):
    denizen: Annotated[PageId, control("page", kinds=[Denizen.kind])]

    def own_sheet(self, move: Move) -> Denizen:
        """The sheet, for its player or the GM."""
        denizen = move.world.need(self.denizen, Denizen, "denizen")
        if not (move.actor.gm or move.actor.is_(denizen.player)):
            raise NotAllowed(f"Only {denizen.name}'s player or the GM may do this.")
        return denizen

    def open_sheet(self, move: Move) -> Denizen:
        """The sheet, for whoever holds it now."""
        denizen = self.own_sheet(move)
        if denizen.status is not Status.DRAFT and not move.actor.gm:
            raise NotAllowed(
                f"{denizen.name} is finished and in the GM's hands. Ask the GM to change or reopen the sheet."
            )
        return denizen


class OnAConnection(OnASheet):
    connection: Name
    """Its name on the sheet."""

    def row(self, move: Move, denizen: Denizen) -> Connection:
        return need_connection(move, denizen, self.connection)


def need_connection(move: Move, denizen: Denizen, name: str) -> Connection:
    if connection := row_named(move.world, denizen, name):
        return connection
    hint = did_you_mean(name, (each.name for each in denizen.connections))
    raise NotFound(f"{denizen.name} has no connection “{name}”.{hint}", field="connection")


def refuse_faults(move: Move, faults: Iterable[Fault], row: str = "") -> None:
    """Refuse at the cell of a grid's row (`connections.3.`), or at the action's own field."""
    for fault in faults:
        move.refuse(fault.rule, fault.message, subject=fault.subject, field=f"{row}{fault.cell}")


def keep(move: Move, before: Denizen, after: Denizen, reason: str = "") -> None:
    """Save a sheet. A change to a finished sheet's figures is play, and frees it from the totals."""
    after = starting_afresh(move, before, after)
    if before.status is Status.FINISHED and _figures(after) != _figures(before):
        after = replace(after, status=Status.IN_PLAY)
    move.save(tracked(move, before, after, reason or "Changed by the GM"))


def tracked(move: Move, before: Denizen, after: Denizen, reason: str) -> Denizen:
    """Once a sheet is finished, a change to its energy goes into its history."""
    if before.status is Status.DRAFT or _energy(after) == _energy(before):
        return after
    return noted(move, after, net_over_time(before), reason)


def noted(move: Move, denizen: Denizen, history: tuple[Change, ...], reason: str) -> Denizen:
    number, net = next_number(history), denizen.net_energy
    change = Change(number=number, date=move.today, session=move.session, net=net, reason=reason)
    return replace(denizen, history=(*history, change))


def net_news(move: Move, before: Denizen, after: Denizen) -> str:
    was, now = signed(before.net_energy), signed(after.net_energy)
    return move.tally(f"Net energy stays {now}." if was == now else f"Net energy goes from {was} to {now}.")


def _energy(denizen: Denizen) -> list[tuple[int | None, int | None]]:
    return [(each.input, each.output) for each in denizen.connections]


def _figures(denizen: Denizen) -> object:
    explanations = [(each.passion, each.obligation) for each in denizen.connections]
    return _energy(denizen), explanations, denizen.passions, denizen.abilities
