"""What only the GM may do in a conflict, and what a conflict goes on asking for."""

import pytest

from tests.games.panorama.rules.table import HARL, MIRA, saltmarch

FOG = {"conflict": "conflict/fog"}


@pytest.fixture
def table():
    table = saltmarch()
    table.do("Gita", "open-scene", name="The quay", cast=[MIRA])
    table.do("Ann", "open-conflict", characters=[MIRA], obstacle="Fog", rating=10, name="Fog")
    table.do("Ann", "invoke", character=MIRA, trait="Navigation", **FOG)
    return table


@pytest.fixture
def keepers(table):
    """Bo, who keeps the record, is in a conflict."""
    table.adopt("Bo", HARL)
    table.do("Bo", "open-conflict", characters=[HARL], obstacle="Tide", rating=0, name="Tide")
    return table


def test_only_the_gm_grants_bonus_dice(table):
    table.do("Gita", "declare-winner", **FOG)
    assert "Only the GM grants" in table.refused("Ann", "roll-dice", bonus=20, **FOG)
    assert "Only the GM" in table.refused("Ann", "grant-dice", bonus=2, **FOG)
    table.do("Gita", "grant-dice", bonus=2, **FOG)
    assert "Ann has 2" in table.refused("Ann", "roll-dice", bonus=3, **FOG)
    table.do("Ann", "roll-dice", **FOG)
    assert len(table["conflict/fog"].rolls[0].faces) == 5


def test_a_record_keeper_grants_herself_no_dice(keepers):
    assert "themselves" in keepers.refused("Gita", "grant-dice", typist="Bo", conflict="Tide", bonus=5)


@pytest.mark.parametrize("actor", ["Bo", "Gita"])
def test_a_record_keeper_does_not_reveal_her_own_conflict_before_the_gm_has_bid(keepers, actor):
    keepers.do("Gita", "call-fate", conflict="Tide")
    keepers.do("Bo", "bid-fate", conflict="Tide", points=1)
    assert "wait for the bid of Gita" in keepers.refused(
        actor, "reveal-fate", typist="Bo", conflict="Tide", skip=True
    )
    keepers.do("Gita", "bid-fate", conflict="Tide", points=0)
    assert "Old Harl wins" in keepers.do("Bo", "reveal-fate", conflict="Tide")


def test_a_player_opens_only_a_conflict_that_their_character_is_in(table):
    assert "for Ann or Gita to open" in table.refused(
        "Bo", "open-conflict", characters=[MIRA], against=[HARL]
    )
    assert "not in this" in table.refused("Bo", "open-conflict", characters=[MIRA], obstacle="Pit", rating=99)


@pytest.mark.parametrize("ending", ["end-scene", "open-scene"])
@pytest.mark.parametrize(
    "order", ["hide decide end", "hide end decide", "decide hide end", "decide end hide", "hide type end"]
)
def test_a_hidden_danger_is_rolled_whenever_the_scene_ends(table, order, ending):
    steps = {
        "hide": lambda: table.do("Gita", "hide-danger", what="A reef", **FOG),
        "decide": lambda: table.do("Gita", "declare-winner", **FOG),
        "type": lambda: table.edit(
            "conflict/fog", "  * **Scene:**", "  * **Winner:** Mira Voss\n  * **Scene:**"
        ),
        "end": lambda: table.do("Gita", ending),
    }
    for step in order.split():
        steps[step]()
    assert table.waiting("roll-dice") == [("Ann", "roll-dice")]
    assert "reef" not in repr(table["conflict/fog"])
    assert "A reef: happens" in table.do("Ann", "roll-dice", faces=["blank"] * 3, **FOG)
    assert (table.waiting("roll-dice"), table["conflict/fog"].rolls_owed_by) == ([], ())


def test_with_nothing_at_stake_no_roll_is_asked_for(table):
    table.do("Gita", "declare-winner", **FOG)
    assert table.waiting("roll-dice") == []
    table.do("Gita", "hide-danger", what="A reef", **FOG)
    table.do("Gita", "drop-hidden-danger", key=table.vault.about("conflict/fog")[0].key, **FOG)
    assert table.waiting("roll-dice") == []


@pytest.mark.parametrize(("ticked", "spare"), [([], "2 minuses"), ([1], "1 minus")])
def test_dice_are_wasted_only_on_purpose(table, ticked, spare):
    for what in ("Late", "Wet", "Lost"):
        table.do("Gita", "add-stake", what=what, **FOG)
    table.do("Gita", "declare-winner", **FOG)
    table.do("Ann", "roll-dice", faces=["minus", "minus", "plus"], **FOG)
    assert f"would waste {spare}." in table.refused("Ann", "spend-dice", stakes=ticked, **FOG)
    assert "Lost: happens" in table.do("Ann", "spend-dice", stakes=ticked, waste=True, **FOG)


def test_the_gm_corrects_an_obstacles_number(table):
    table.do("Gita", "correct-obstacle", who="Fog", rating=25, **FOG)
    assert table.totals("conflict/fog") == {"Mira Voss": 18, "Fog": 25}
    assert "is a character" in table.refused("Gita", "correct-obstacle", who=MIRA, rating=1, **FOG)


@pytest.mark.parametrize("ending", ["end-scene", "open-scene"])
def test_the_end_of_a_scene_names_its_undecided_conflict(table, ending):
    assert table.do("Gita", ending).endswith("Fog is still undecided.")


def test_every_way_to_cap_says_who_earns_the_reward(table):
    told = [
        table.do("Ann", "raise-trait", character=MIRA, trait="Navigation", to=21, cap=True),
        table.do("Ann", "add-trait", character=MIRA, trait="Knots", rating=21, cap=True),
    ]
    assert [each.rpartition(". ")[2] for each in told] == ["Ann earns 5 points."] * 2


def test_a_hidden_danger_beside_a_stake_in_sight_leaves_no_trace(table):
    table.do("Gita", "add-stake", what="Late", **FOG)
    table.do("Gita", "declare-winner", **FOG)
    before = table["conflict/fog"]
    table.do("Gita", "hide-danger", what="A reef", **FOG)
    table.do("Gita", "end-scene")
    assert table["conflict/fog"] == before
    assert "A reef: happens" in table.do("Ann", "roll-dice", faces=["blank"] * 3, **FOG)
