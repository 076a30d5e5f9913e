import pytest

from app.games.panorama.rules import GAME, conflicts, fate, points
from app.games.panorama.rules.dice import HiddenDanger
from app.games.panorama.rules.purse import SealedBid
from app.rules.vault import SeatVault
from tests.games.panorama.rules.table import HARL, MIRA, saltmarch

FOG = "conflict/fog"


def in_fog(rating=20):
    """Mira, at 18, against the fog."""
    table = saltmarch()
    table.do("Gita", "open-conflict", characters=[MIRA], obstacle="Fog", rating=rating, name="Fog")
    table.do("Ann", "invoke", conflict=FOG, character=MIRA, trait="Navigation")
    return table


def sealed(ann, gita, rating=20):
    table = in_fog(rating)
    table.do("Gita", "call-fate", conflict=FOG)
    table.do("Ann", "bid-fate", conflict=FOG, points=ann)
    table.do("Gita", "bid-fate", conflict=FOG, points=gita)
    return table


def outcomes(table):
    return [(stake.what, stake.outcome) for stake in table[FOG].stakes]


def test_a_total_is_traits_each_once_and_allies_less_vetoes_and_penalties():
    table, mira = in_fog(), {"conflict": FOG, "character": MIRA}
    table.do("Ann", "invoke", trait="Navigation", **mira)
    assert "up to 10" in table.refused("Ann", "invoke", trait="Big", amount=11, **mira)
    table.do("Ann", "invoke", trait="Big", amount=6, **mira)
    table.do("Gita", "join-conflict", conflict=FOG, side="mira voss", character=HARL)
    table.do("Gita", "invoke", conflict=FOG, character=HARL, trait="Tide lore")
    table.do("Gita", "set-penalty", conflict=FOG, who=MIRA, penalty=3)
    assert table.totals(FOG) == {"Mira Voss": 45, "Fog": 20}
    table.do("Gita", "veto", conflict=FOG, who=MIRA, trait="Big")
    assert "ruled out" in table.refused("Ann", "invoke", trait="Big", **mira)
    assert table.totals(FOG) == {"Mira Voss": 39, "Fog": 20}
    assert table.refused("Bo", "invoke", trait="Big", **mira) == "Ann says what Mira Voss does."


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("Navigation 18", "Navigation 19", "invoke"),
        ("Navigation 18", "Navigation 18, Navigation 2", "invoked-twice"),
        ("Winner:** Mira", "Winner:** The bar", "winner"),
    ],
)
def test_a_conflict_edited_by_hand_is_audited(old, new, rule):
    table = saltmarch()
    table.edit("conflict/the-bar-at-night", old, new)
    assert table.found() == [("error", rule)]


def test_the_fate_arithmetic_is_known_before_the_bid():
    assert fate.arithmetic(3) == "3 points = +12"
    assert [conflicts.fate_to_lead(in_fog(rating)[FOG], "Mira Voss") for rating in (17, 18, 21, 22)] == [
        0,
        1,
        1,
        2,
    ]


def test_only_the_winning_side_pays_even_when_it_bid_less():
    table = sealed(ann=1, gita=3, rating=9)
    told = table.do("Bo", "reveal-fate", conflict=FOG)
    assert told == "Ann bid 1 and Gita bid 3. Mira Voss wins: Mira Voss 22, Fog 21."
    assert (table.balance("Ann"), points.fate_pool(table.world, "Gita")) == (44, 100)
    assert table.vault.all(SealedBid) == []


def test_the_gms_fate_comes_from_a_pool_of_100():
    table = sealed(ann=45, gita=100)
    assert table.refused("Gita", "bid-fate", conflict=FOG, points=101) == "Gita can bid from 0 to 100."
    assert table.refused("Ann", "bid-fate", conflict=FOG, points=46) == "Ann can bid from 0 to 45."
    table.do("Gita", "reveal-fate", conflict=FOG)
    assert (table.balance("Ann"), points.fate_pool(table.world, "Gita")) == (45, 0)


def test_points_in_a_sealed_bid_cannot_be_spent():
    table = sealed(ann=40, gita=0)
    given = {"picture": "a.jpg", "name": "Sly", "traits": [{"trait": "Sly", "rating": 6}]}
    assert (
        table.refused("Ann", "create-character", **given)
        == "Sly costs 6 points, and Ann has 5 outside their Fate bid."
    )
    table.create("Ann", "Sly", Sly=5)


def test_nothing_that_others_can_see_depends_on_a_sealed_amount():
    def seen(table):
        purchase = {"picture": "a.jpg", "traits": [{"trait": "Sly", "rating": 10}]}
        return (
            list(table.world),
            GAME.report(table.world),
            list(GAME.prompts(table.world)),
            [SeatVault(table.vault, table.seat(name)).all(SealedBid) for name in ("Bo", "Gita", "Dev")],
            table.refused("Ann", "create-character", typist="Bo", **purchase),
            table.refused("Ann", "create-character", typist="Gita", override="Peek", **purchase),
            table.refused("Gita", "adjust-points", name="Ann", points=-10, reason="Peek"),
            table.refused("Ann", "bid-fate", typist="Bo", conflict=FOG, points=1),
            table.refused("Bo", "reveal-fate", conflict=FOG, written=[{"name": "Ann", "points": 9}]),
        )

    assert seen(sealed(ann=0, gita=1)) == seen(sealed(ann=45, gita=1))


def test_an_absent_bidder_can_be_skipped():
    table = in_fog()
    table.do("Gita", "call-fate", conflict=FOG)
    table.do("Gita", "bid-fate", conflict=FOG, points=0)
    assert table.waiting("bid-fate") == [("Ann", "bid-fate")]
    assert "no bid yet from Ann" in table.refused("Gita", "reveal-fate", conflict=FOG)
    table.do("Gita", "reveal-fate", conflict=FOG, skip=True)
    assert table[FOG].winner == "Fog"


def test_bids_written_on_paper_go_in_one_form():
    table = in_fog()
    table.do(
        "Bo",
        "reveal-fate",
        conflict=FOG,
        written=[{"name": "Ann", "points": 3}, {"name": "Gita", "points": 1}],
    )
    assert (table.totals(FOG), table.balance("Ann")) == ({"Mira Voss": 30, "Fog": 24}, 42)


def test_a_tie_goes_to_fate_then_to_the_gm_and_only_a_declared_winner_pays():
    assert "Call for Fate first" in in_fog(18).refused("Gita", "declare-winner", conflict=FOG, side="Fog")
    table = sealed(ann=2, gita=2, rating=18)
    table.do("Gita", "reveal-fate", conflict=FOG)
    assert (table[FOG].winner, table.balance("Ann")) == ("", 45)
    table.do("Gita", "declare-winner", conflict=FOG, side="Mira Voss")
    assert table.balance("Ann") == 43


def test_a_winner_rolls_three_dice_and_bonuses_and_chooses_what_they_buy():
    table = in_fog(10)
    table.do("Gita", "add-stake", conflict=FOG, what="Lost cargo")
    table.do("Gita", "add-stake", conflict=FOG, what="Arrives first", kind="augment")
    table.do("Gita", "hide-danger", conflict=FOG, what="Followed")
    table.do("Gita", "declare-winner", conflict=FOG)
    assert outcomes(table) == [("Lost cargo", None), ("Arrives first", None)]
    assert "rolls 3 dice" in table.refused("Ann", "roll-dice", conflict=FOG, faces=["plus"] * 4)
    table.do("Gita", "grant-dice", conflict=FOG, bonus=1)
    table.do("Ann", "roll-dice", conflict=FOG, bonus=1, faces=["plus", "minus", "blank", "blank"])
    assert table.waiting("spend-dice") == [("Ann", "spend-dice")]
    assert "rolled 1 minus" in table.refused("Ann", "spend-dice", conflict=FOG, stakes=[1, 3])
    table.do("Ann", "spend-dice", conflict=FOG, stakes=[3])
    assert outcomes(table) == [
        ("Lost cargo", "happens"),
        ("Arrives first", "bought"),
        ("Followed", "cancelled"),
    ]


def test_a_loser_rolls_two_dice_and_the_gm_none():
    table = in_fog()
    table.do("Gita", "declare-winner", conflict=FOG)
    assert "never does" in table.refused("Gita", "roll-dice", conflict=FOG)
    table.do("Ann", "roll-dice", conflict=FOG, bonus=2)
    assert len(table[FOG].rolls[0].faces) == 2


def test_a_dropped_danger_never_reaches_the_roll():
    table = in_fog()
    table.do("Gita", "hide-danger", conflict=FOG, what="Followed")
    [danger] = table.vault.all(HiddenDanger)
    table.do("Gita", "drop-hidden-danger", conflict=FOG, key=danger.key)
    assert "is gone" in table.refused("Gita", "drop-hidden-danger", conflict=FOG, key=danger.key)
    table.do("Gita", "declare-winner", conflict=FOG)
    table.do("Ann", "roll-dice", conflict=FOG)
    assert outcomes(table) == []


def test_ending_a_scene_asks_for_the_next_and_for_no_idle_rolls():
    table = saltmarch()
    table.do("Gita", "open-scene", name="The quay")
    table.do("Gita", "open-conflict", characters=[MIRA], obstacle="Fog", rating=5, name="Fog")
    table.do("Gita", "declare-winner", conflict=FOG)
    assert table.waiting() == [("Gita", "name-witnesses")]
    assert table.do("Gita", "end-scene") == "The quay ended."
    assert table.waiting() == [("Gita", "open-scene")]
    assert table.refused("Gita", "end-scene") == "No scene is in play."


@pytest.mark.parametrize(
    ("amount", "decided", "found"),
    [
        (30, False, []),
        (31, False, [("warning", "invoke")]),
        (46, False, [("error", "invoke")]),
        (45, True, []),
        (46, True, [("warning", "invoke")]),
    ],
)
def test_a_reputation_typed_into_a_conflict_is_audited(amount, decided, found):
    """Mira is said to have 45, less Braggart 15."""
    table = in_fog()
    table.do("Gita", "establish-identity", conflict=FOG, who=MIRA)
    table.do("Ann", "invoke", conflict=FOG, character=MIRA, trait="Swordsmanship", reputation=True)
    if decided:
        table.do("Gita", "declare-winner", conflict=FOG)
    table.edit(FOG, "Swordsmanship 30", f"Swordsmanship {amount}")
    assert table.found() == found


@pytest.mark.parametrize("rating", [5, 17], ids=["nothing to apply", "the last change applied"])
def test_an_old_conflict_is_not_judged_again_when_a_reputation_falls(rating):
    table = in_fog(rating)
    table.do("Ann", "invoke", conflict=FOG, character=MIRA, trait="Big")
    table.do("Gita", "declare-winner", conflict=FOG)
    table.do("Gita", "name-witnesses", conflict=FOG, witnesses=[{"who": "The dockers"}])
    if rating == 17:
        table.do("Gita", "apply-reputation", conflict=FOG, character=MIRA, trait="Big")
    table.do("Gita", "set-reputation", character=MIRA, trait="Navigation", level=1, why="A wreck")
    assert table.waiting("settle-reputations") == []


def test_an_obstacle_may_have_a_characters_name():
    table = in_fog()
    table.create("Bo", "Fog", Sly=1)
    assert table.found() == []


def test_an_obstacle_with_a_player_characters_name_is_still_the_gms_and_gains_no_reputation():
    table = saltmarch()
    table.do("Gita", "open-conflict", characters=[HARL], obstacle="Mira Voss", rating=5, name="Fog")
    table.do("Gita", "call-fate", conflict=FOG)
    assert table.waiting("bid-fate") == [("Gita", "bid-fate")] * 2
    table.do("Gita", "reveal-fate", conflict=FOG, skip=True)
    table.do("Gita", "name-witnesses", conflict=FOG, witnesses=[{"who": "The dockers"}])
    assert table.waiting("settle-reputations") == []
    assert "Only the players" in table.refused("Ann", "roll-dice", conflict=FOG)


def test_a_winner_with_something_at_stake_still_rolls_after_switching_characters():
    table = in_fog(10)
    table.do("Gita", "add-stake", conflict=FOG, what="Lost cargo")
    table.do("Gita", "declare-winner", conflict=FOG)
    table.adopt("Ann", HARL)
    assert table.waiting("roll-dice") == [("Ann", "roll-dice")]
    table.do("Ann", "roll-dice", conflict=FOG, faces=["minus", "blank", "blank"])
    assert outcomes(table) == [("Lost cargo", "cancelled")]


def test_merging_two_traits_that_were_both_invoked_leaves_the_result_as_it_was_played():
    table = in_fog()
    table.do("Ann", "invoke", conflict=FOG, character=MIRA, trait="Big")
    assert "Decide it first" in table.refused("Gita", "merge-traits", trait="Big", into="Navigation")
    table.do("Gita", "declare-winner", conflict=FOG)
    table.do("Gita", "merge-traits", trait="Big", into="Navigation")
    table.do("Ann", "rename", page=MIRA, title="Mira Gale")
    assert (table.totals(FOG), table.found()) == ({"Mira Voss": 28, "Fog": 20}, [])
