import pytest
from pydantic import ValidationError

from app.games.byzantine.rules.actions.connections import ConnectionRow
from app.games.byzantine.rules.actions.ratings import RatingRow
from app.games.byzantine.rules.record import Obligation
from app.rules.refusal import Refusal, Stale
from tests.games.byzantine.rules.table import Table, draft, passions, tie

NIKO, KIT = tie("Niko", -3, 1, passion="Family"), tie("Kit", -1, 2)


def shown(connection, **typed):
    """A row as a form sends it back: all text."""
    row = ConnectionRow.of(connection).model_dump(mode="json")
    return {cell: "" if value is None else str(value) for cell, value in row.items()} | typed


def save(table, *rows):
    table.do("Ann", "save-connections", connections=list(rows))
    return table.zoe.connections


@pytest.mark.parametrize(("cell", "figure"), [("input", -6), ("input", 6), ("output", 6), ("output", -1)])
def test_a_figure_out_of_range_is_refused_at_its_cell(cell, figure):
    with pytest.raises(Refusal, match=f"an {cell} runs from") as refused:
        save(Table(draft(NIKO, KIT)), shown(NIKO), shown(KIT, **{cell: figure}))
    assert refused.value.field == f"connections.1.{cell}"


@pytest.mark.parametrize(
    ("cell", "typed"), [("input", "lots"), ("output", 1000), ("seen", "[1]"), ("seen", "{")]
)
def test_what_is_no_figure_is_refused_at_its_cell(cell, typed):
    with pytest.raises(ValidationError) as refused:
        save(Table(draft(KIT)), shown(KIT, **{cell: typed}))
    assert [error["loc"] for error in refused.value.errors()] == [("connections", 0, cell)]


def test_unsigned_inputs_and_obligations_are_negative():
    rows = save(Table(draft()), {"name": "Oresk", "kind": "Person", "input": 3, "output": 0, "obligation": 3})
    assert rows == (tie("Oresk", -3, 0, obligation=Obligation(rating=-3)),)


def test_a_grid_sent_back_untouched_changes_nothing():
    odd = (
        NIKO,
        tie("Niko", -9, 7),
        tie("Oresk", -2, 0, obligation=Obligation()),
        tie("Pip", None, None, None),
    )
    assert save(Table(draft(*odd)), *map(shown, odd), {"name": "", "kind": "Person", "input": ""}) == odd


def test_a_stale_grid_keeps_what_was_added_changed_or_removed_meanwhile():
    table = Table(draft(tie("Niko", -3, 2, passion="Family"), tie("Pip")))
    assert save(table, shown(NIKO, input="-4"), shown(KIT)) == (
        tie("Niko", -4, 2, passion="Family"),
        tie("Pip"),
    )


@pytest.mark.parametrize(
    ("row", "field", "message"),
    [
        (shown(NIKO, output="3"), "connections.0.output", "The output of Niko is now 2"),
        (shown(NIKO, remove="true"), "connections.0.name", "Niko was changed while you typed"),
        (shown(KIT, output="3"), "connections.0.was", "Kit is no longer on the sheet"),
        ({"name": "Niko", "output": 3}, "connections.0.output", "The output of Niko is now 2"),
    ],
)
def test_a_cell_changed_on_both_sides_is_refused(row, field, message):
    with pytest.raises(Stale, match=message) as refused:
        save(Table(draft(tie("Niko", -3, 2, passion="Family"))), row)
    assert refused.value.field == field


def test_cells_can_be_emptied_and_rows_removed():
    oresk = tie("Oresk", -2, 0, obligation=Obligation())
    rows = shown(NIKO, passion="", output=""), shown(KIT, remove="true"), shown(oresk, obligation="")
    assert save(Table(draft(NIKO, KIT, oresk)), *rows) == (tie("Niko", -3, None), tie("Oresk", -2, 0))


def test_a_name_listed_twice_can_be_told_apart():
    second = tie("Niko", 0, 1)
    assert save(Table(draft(NIKO, second)), shown(second, name="Old Niko")) == (NIKO, tie("Old Niko", 0, 1))


@pytest.mark.parametrize(
    "row", [shown(KIT, name="niko"), shown(KIT, name=""), {"input": 1}, {"name": "Pip"}, {"name": "Zoe"}]
)
def test_every_row_needs_a_name_of_its_own(row):
    with pytest.raises(Refusal) as refused:
        save(Table(draft(NIKO, KIT)), {"name": "Pip"}, row)
    assert refused.value.field == "connections.1.name"


def test_connections_follow_a_renamed_passion_and_let_go_of_a_removed_one():
    table = Table(draft(NIKO, tie("Lark", -2, 0, passion="Dice")))
    family, glass, dice = (RatingRow.of(each).model_dump() for each in table.zoe.passions)
    told = table.do(
        "Ann", "save-passions", passions=[family | {"name": "Kin"}, glass, dice | {"remove": True}]
    )
    assert told == "Ann saved Zoe's passions: 2 points left."
    assert table.zoe.passions == passions(Kin=4, Glass=4)
    assert [each.passion for each in table.zoe.connections] == ["Kin", ""]


@pytest.mark.parametrize(
    ("grid", "row", "cell"),
    [
        ("passions", {"name": "Song", "rating": 6}, "rating"),
        ("passions", {"name": "Song", "rating": 0}, "rating"),
        ("passions", {"name": "Song"}, "rating"),
        ("passions", {"was": "Dice", "name": "Glass"}, "name"),
        ("abilities", {"name": "Roof", "rating": 7}, "rating"),
        ("abilities", {"name": "Roof", "rating": 0}, "rating"),
        ("abilities", {"name": "Attic", "rating": 2}, "name"),
    ],
)
def test_a_bad_rating_is_refused_at_its_cell(grid, row, cell):
    with pytest.raises(Refusal) as refused:
        Table(draft()).do("Ann", f"save-{grid}", **{grid: [row]})
    assert refused.value.field == f"{grid}.0.{cell}"
