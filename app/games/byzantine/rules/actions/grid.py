"""Saving a grid without undoing what somebody else did meanwhile.

Each row carries the cells as its screen showed them, and only a cell that differs from those is written. A
cell left out of the request, a row left out of it, and a row added since all stay as they are.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import AfterValidator, Field

from app.games.byzantine.rules.record import Ability, Connection, Passion
from app.rules.inputs import Carried, Input, OptionalName, OptionalText
from app.rules.names import listed, same
from app.rules.refusal import Refusal, Stale

Listed = TypeVar("Listed", Connection, Passion, Ability)
Cells = dict[str, Any]
MostRows = Field(max_length=500)
GONE = "was"
"""The cell that a refusal names when the whole row has left the sheet."""
_EMPTY = (None, "")
_BOOKKEEPING = {"was", "seen", "remove", "namesake"}


def _snapshot(seen: str) -> str:
    if seen and not (seen.startswith("{") and json.loads(seen)):
        raise ValueError("Send this back as it was given, or leave it out")
    return seen


class Row(Input):
    was: Annotated[OptionalText, Carried] = ""
    """The name of the row to change. Leave it out for a new row."""
    seen: Annotated[str, Field(max_length=20_000), AfterValidator(_snapshot), Carried] = ""
    """The row as it was shown. Without it, the cells that are given overwrite the row."""
    name: OptionalName = ""
    remove: bool = False

    @classmethod
    def showing(cls, cells: Cells) -> Self:
        """A row to put on a screen. It is not validated, since a sheet typed by hand may hold anything."""
        return cls.model_construct(**cells, was=str(cells["name"]), seen=json.dumps(cells))

    def given(self) -> Cells:
        return self.model_dump(include=self.model_fields_set - _BOOKKEEPING)


@dataclass(frozen=True)
class Edit(Generic[Listed]):
    number: int
    """Of the row in the request."""
    field: str
    """What its cells' names start with: `connections.3.`."""
    old: Listed | None
    """None for a new row."""
    cells: Cells | None
    """Those to change, or None to remove the row."""


def edits(
    grid: str, rows: Sequence[Row], entries: Sequence[Listed], cells_of: Callable[[Listed], Cells]
) -> Iterator[Edit[Listed]]:
    """What the rows change on the sheet's entries as they are now."""
    unclaimed = list(entries)
    for number, row in enumerate(rows):
        field, seen = f"{grid}.{number}.", json.loads(row.seen or "{}")
        named = [each for each in unclaimed if same(each.name, row.was or row.name)]
        old = min(named, key=lambda each: cells_of(each) != seen, default=None)
        if old is None:
            if cells := _new_row(row, seen, field):
                yield Edit(number, field, None, cells)
            continue
        unclaimed = [each for each in unclaimed if each is not old]
        now = cells_of(old)
        if row.remove:
            if seen and seen != now:
                raise _stale(f"{old.name} was changed while you typed, so it is not removed.", field, "name")
            if row.was:
                yield Edit(number, field, old, None)
        elif cells := _changed_cells(row, seen, now, field):
            yield Edit(number, field, old, cells)


def _typed_in(row: Row, seen: Cells) -> Cells:
    """The cells that the sender changed. A new row started out empty."""
    if not row.was:
        return {cell: value for cell, value in row.given().items() if value not in _EMPTY}
    return {cell: value for cell, value in row.given().items() if cell not in seen or value != seen[cell]}


def _new_row(row: Row, seen: Cells, field: str) -> Cells:
    cells = {} if row.remove else _typed_in(row, seen)
    if cells and row.was:
        typed = listed(
            f"{cell.replace('_', ' ')} {value}" for cell, value in cells.items() if value not in _EMPTY
        )
        lost = f", so your {typed} cannot go there" if typed else ""
        raise _stale(f"{row.was} is no longer on the sheet{lost}.", field, GONE)
    if cells.keys() - {"kind"} and not row.name:
        raise Refusal("name", "Give this row a name, or empty it.", field=f"{field}name")
    return cells if row.name else {}


def _changed_cells(row: Row, seen: Cells, now: Cells, field: str) -> Cells:
    cells = {cell: value for cell, value in _typed_in(row, seen).items() if value != now[cell]}
    if not row.was:
        cells.pop("name", None)
    if cells.get("name") == "":
        raise Refusal("name", f"Give {row.was} a name, or remove the row.", field=f"{field}name")
    for cell in cells:
        changed_meanwhile = seen.get(cell, now[cell]) != now[cell] if row.was else now[cell] not in _EMPTY
        if changed_meanwhile:
            shown = "empty" if now[cell] in _EMPTY else now[cell]
            raise _stale(f"The {cell.replace('_', ' ')} of {now['name']} is now {shown}.", field, cell)
    return cells


def _stale(message: str, field: str, cell: str) -> Stale:
    stale = Stale(f"{message} Look again, and repeat your change if it still applies.")
    stale.field = f"{field}{cell}"
    return stale


def refuse_twice(entries: Sequence[Listed], named: Sequence[tuple[str, str]]) -> None:
    """No row that got a name (as a pair of its field and that name) may share it with another."""
    for field, name in reversed(named):
        if sum(same(each.name, name) for each in entries) > 1:
            message = f"{name} is already on the sheet. Use that row, or give this one another name."
            raise Refusal("listed-twice", message, field=f"{field}name")
