"""The energy grid: every connection of a sheet, with its figures and what explains it."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import AfterValidator

from app.games.byzantine.rules import energy
from app.games.byzantine.rules.actions.grid import Cells, MostRows, Row, edits, refuse_twice
from app.games.byzantine.rules.actions.renaming import renamed_row
from app.games.byzantine.rules.actions.sharing import meant, sharing_news
from app.games.byzantine.rules.actions.sheet import (
    AnyKind,
    Figure,
    Namesake,
    OnASheet,
    keep,
    net_news,
    refuse_faults,
)
from app.games.byzantine.rules.gm_notes import following_renames
from app.games.byzantine.rules.history import losing
from app.games.byzantine.rules.record import Connection, Denizen, Obligation, Status
from app.rules.inputs import OptionalName, OptionalText
from app.rules.move import Move
from app.rules.record import Ref

Cost = Annotated[Figure, AfterValidator(lambda figure: figure and -abs(figure))]


class ConnectionRow(Row):
    kind: AnyKind = None
    role: OptionalText = ""
    """What it is to the denizen."""
    input: Cost = None
    """What keeping it up costs, from 0 to -5. A 3 counts as -3."""
    output: Figure = None
    """What it gives back, from 0 to +5."""
    passion: OptionalName = ""
    """The passion that it gives access to."""
    obligation: Cost = None
    """How hard it is to be rid of: its net, or lower."""
    obligation_note: OptionalText = ""
    """What holds the denizen to it. With no figure beside it, the obligation equals the net."""
    namesake: Namesake = None
    """If the city already has its new name: whether this is the same one."""

    @classmethod
    def of(cls, connection: Connection) -> Self:
        return cls.showing(cells_of(connection))


def cells_of(connection: Connection) -> Cells:
    obligation = connection.obligation
    if obligation == Obligation():
        # With neither figure nor note, it would look like no obligation at all.
        obligation = Obligation(rating=min(connection.net, 0))
    return {
        "name": connection.name,
        "kind": connection.kind,
        "role": connection.role,
        "input": connection.input,
        "output": connection.output,
        "passion": connection.passion,
        "obligation": obligation.rating if obligation else None,
        "obligation_note": obligation.note if obligation else "",
    }


def filled(move: Move, denizen: Denizen, connection: Connection, cells: Cells, field: str = "") -> Connection:
    """The connection with new values in some cells, its name aside. A figure out of range is refused."""
    plain: Cells = {
        cell: cells[cell] for cell in cells.keys() & {"kind", "role", "input", "output", "passion"}
    }
    if passion := denizen.passion(plain.get("passion", "")):
        plain["passion"] = passion.name
    if cells.keys() & {"obligation", "obligation_note"}:
        whole = cells_of(connection) | cells
        obligation = Obligation(rating=whole["obligation"], note=whole["obligation_note"])
        plain["obligation"] = None if obligation == Obligation() else obligation
    connection = replace(connection, **plain, typed_net=None)
    refuse_faults(move, (fault for fault in energy.ranges(connection) if fault.cell in cells), field)
    return connection


class SaveConnections(OnASheet):
    """Add, rate, explain, rename or remove any number of connections. Rows left out stay as they are."""

    action = "save-connections"
    label = "Save the connections"
    merges = True

    connections: Annotated[list[ConnectionRow], MostRows]
    reason: OptionalText = ""
    """Why, for the history of a denizen who is finished."""

    def play(self, move: Move) -> str:
        before = after = self.open_sheet(move)
        named, renamed, news = [], {}, ""
        for edit in edits("connections", self.connections, before.connections, cells_of):
            if edit.cells is None:
                after = self._without(after, edit.old)
                continue
            row = filled(move, before, edit.old or Connection(to=Ref("")), edit.cells, edit.field)
            if "name" in edit.cells:
                namesake = self.connections[edit.number].namesake
                name = meant(move, before, edit.cells["name"], namesake, f"{edit.field}namesake")
                row, parted = renamed_row(move, before, row, name, f"{edit.field}name")
                named.append((edit.field, row.name))
                news += parted + sharing_news(move, before, row)
                if edit.old:
                    renamed[edit.old.name] = row
            after = after.with_connection(edit.old, row)
        refuse_twice(after.connections, named)
        keep(move, before, following_renames(move, after, renamed), self.reason)
        return f"{move.actor.name} saved {before.name}'s connections. {net_news(move, before, after)}{news}"

    def _without(self, denizen: Denizen, connection: Connection | None) -> Denizen:
        if denizen.status is Status.DRAFT or connection is None:
            return denizen.with_connection(connection, None)
        return losing(denizen, [connection], self.reason).after
