"""The two short grids: passions and abilities."""

from dataclasses import replace
from typing import Annotated, Self

from app.games.byzantine.rules import capabilities, passions
from app.games.byzantine.rules.actions.grid import Cells, MostRows, Row, edits, refuse_twice
from app.games.byzantine.rules.actions.sheet import Figure, OnASheet, keep, refuse_faults
from app.games.byzantine.rules.record import Ability, Connection, Denizen, Passion, Stratum, swapped
from app.rules.move import Move
from app.rules.names import counted, fold, listed
from app.rules.refusal import Refusal


def _cells(entry: Passion | Ability) -> Cells:
    return {"name": str(entry.name), "rating": entry.rating}


class RatingRow(Row):
    rating: Figure = None

    @classmethod
    def of(cls, entry: Passion | Ability) -> Self:
        return cls.showing(_cells(entry))


def _rating(cells: Cells, field: str) -> int:
    rating: int | None = cells.get("rating")
    if rating is None:
        raise Refusal("unrated", f"Give {cells['name']} a rating.", field=f"{field}rating")
    return rating


def _points(left: int) -> str:
    return f"{counted(abs(left), 'point')} {'left' if left >= 0 else 'too many'}"


class SavePassions(OnASheet):
    """Add, rate, rename or remove passions: at least 3, each from 1 to 5, and 10 in all."""

    action = "save-passions"
    label = "Save the passions"
    merges = True

    passions: Annotated[list[RatingRow], MostRows]

    def play(self, move: Move) -> str:
        denizen = self.open_sheet(move)
        rows, named, renamed = denizen.passions, [], {}
        for edit in edits("passions", self.passions, denizen.passions, _cells):
            new = None
            if edit.cells is not None:
                cells = (_cells(edit.old) if edit.old else {}) | edit.cells
                new = Passion(name=cells["name"], rating=_rating(cells, edit.field))
                if "rating" in edit.cells:
                    refuse_faults(move, passions.ranges(new), edit.field)
                if "name" in edit.cells:
                    named.append((edit.field, new.name))
            # Of a passion that was listed twice, the connections mean the first.
            if edit.old and denizen.passion(edit.old.name) is edit.old:
                renamed[fold(edit.old.name)] = new.name if new else ""
            rows = swapped(rows, edit.old, new)
        refuse_twice(rows, named)
        after = _retied(replace(denizen, passions=rows), renamed)
        keep(move, denizen, after)
        left = passions.passion_points_left(after)
        return f"{move.actor.name} saved {denizen.name}'s passions: {move.tally(_points(left))}."


def _retied(denizen: Denizen, renamed: dict[str, str]) -> Denizen:
    """Connections follow a passion that is renamed, and let go of one that is gone."""

    def retied(row: Connection) -> Connection:
        name = renamed.get(fold(row.passion), row.passion)
        return replace(row, passion=name) if name or not denizen.passion(row.passion) else row

    connections, lost = tuple(map(retied, denizen.connections)), tuple(map(retied, denizen.lost))
    return replace(denizen, connections=connections, lost=lost)


class SaveAbilities(OnASheet):
    """Rate any of the nine abilities: each from 1 to 6, and 30 in all."""

    action = "save-abilities"
    label = "Save the abilities"
    merges = True

    abilities: Annotated[list[RatingRow], MostRows]

    def play(self, move: Move) -> str:
        denizen = self.open_sheet(move)
        rows = capabilities.nine_abilities(denizen)
        typed = [_for_ability(row, number) for number, row in enumerate(self.abilities)]
        for edit in edits("abilities", typed, rows, _cells):
            if edit.old is None:
                raise Refusal("listed-twice", "Rate each ability once.", field=f"{edit.field}name")
            new = None
            if edit.cells is not None:
                new = replace(edit.old, rating=_rating(_cells(edit.old) | edit.cells, edit.field))
                refuse_faults(move, capabilities.ranges(new), edit.field)
            rows = swapped(rows, edit.old, new)
        after = replace(denizen, abilities=rows)
        keep(move, denizen, after)
        left = capabilities.ability_points_left(after)
        return f"{move.actor.name} saved {denizen.name}'s abilities: {move.tally(_points(left))}."


def _for_ability(row: RatingRow, number: int) -> RatingRow:
    """No ability is ever new or renamed, so a name alone says which row is meant."""
    stratum = Stratum.named(row.was or row.name)
    if stratum is None:
        message = f"There is no ability “{row.was or row.name}”. Choose {listed(Stratum, 'or')}."
        raise Refusal("ability", message, field=f"abilities.{number}.name")
    return row.model_copy(update={"was": stratum.value, "name": stratum.value})
