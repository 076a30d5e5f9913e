import pytest

from app.games.panorama.rules import reputation, witnesses
from tests.games.panorama.rules.table import GUILD, HARL, MIRA, saltmarch

DUEL = "conflict/duel"
SWORD = {"character": MIRA, "trait": "Swordsmanship"}
CROWD = {"who": "the dockers"}


def duel(known_for, bid, against, *watching, table=None, penalty=0):
    """Mira, who has Swordsmanship 30 and no Braggart, fights a guard."""
    table = table or saltmarch()
    table.edit(MIRA, "30*/45", f"30*/{known_for}")
    table.edit(MIRA, "  * Braggart 15\n", "")
    table.do("Gita", "open-conflict", characters=[MIRA], obstacle="Guard", rating=against, name="Duel")
    table.do("Ann", "invoke", conflict=DUEL, amount=bid, **SWORD)
    table.do("Gita", "set-penalty", conflict=DUEL, who=MIRA if penalty > 0 else "Guard", penalty=abs(penalty))
    table.do("Gita", "declare-winner", conflict=DUEL)
    table.do("Gita", "name-witnesses", conflict=DUEL, witnesses=watching)
    return table


def proposed(table):
    return [
        (p.change.trait, p.change.was, p.change.now) for p in witnesses.proposals(table.world, table[DUEL])
    ]


def swordsman(skill):
    return {"who": "a fencer", "skill": skill}


def test_an_unreliable_witness_changes_nothing_unless_the_gm_says_so():
    table = duel(5, 30, 20, CROWD | {"reliable": False})
    assert proposed(table) == []
    table.do("Gita", "set-reputation", level=12, why="Drunks talk", **SWORD)
    assert table.line(MIRA, "Swordsmanship") == "Swordsmanship 30*/12"


@pytest.mark.parametrize(("known", "against", "changes"), [(5, 20, [21]), (5, 40, [41]), (25, 20, [])])
def test_an_unskilled_witness_raises_it_to_one_above_the_opposition_and_never_lowers_it(
    known, against, changes
):
    table = duel(known, 30, against, CROWD, penalty=-15)
    assert [now for _, _, now in proposed(table)] == changes


def test_a_character_who_talks_the_witness_round_picks_the_level():
    table = duel(5, 30, 40, CROWD, penalty=-15)
    table.do("Gita", "apply-reputation", conflict=DUEL, level=30, **SWORD)
    [change] = reputation.history(table[MIRA], "Swordsmanship")
    assert change.why == "Seen by the dockers (unskilled) to beat 40; ruled 30, not 41"
    assert (table.line(MIRA, "Swordsmanship"), proposed(table)) == ("Swordsmanship 30*", [])


@pytest.mark.parametrize(("skill", "now"), [(20, 11), (21, 30)])
def test_a_bid_of_30_needs_a_witness_of_21_who_then_decides(skill, now):
    assert proposed(duel(5, 30, 10, CROWD, swordsman(skill))) == [("Swordsmanship", 5, now)]


def test_a_skilled_witness_notices_holding_back():
    table = saltmarch()
    table.create("Gita", "Master", Swordsmanship=40)
    duel(5, 22, 10, {"who": "Master"}, table=table).do("Gita", "settle-reputations", conflict=DUEL)
    assert table.line(MIRA, "Swordsmanship") == "Swordsmanship 30*/22 (holding back)"


@pytest.mark.parametrize(
    ("known", "bid", "against", "witness", "changes"),
    [
        (30, 30, 20, CROWD, [("Swordsmanship", 30, 19)]),
        (10, 30, 20, CROWD, []),
        (30, 30, 35, CROWD, []),
        (30, 30, 20, swordsman(30), []),
        (30, 25, 20, swordsman(30), [("Swordsmanship", 30, 19), ("Braggart", 0, 5)]),
        (60, 30, 20, CROWD, [("Swordsmanship", 60, 19), ("Braggart", 0, 30)]),
    ],
)
def test_losing_to_a_lower_trait_lowers_it(known, bid, against, witness, changes):
    assert proposed(duel(known, bid, against, witness, penalty=15)) == changes


def test_in_a_new_area_reputation_starts_at_0_and_the_global_one_is_left_alone():
    table = saltmarch()
    table.do("Gita", "enter-area", character=MIRA, place=GUILD)
    table.do("Gita", "open-scene", place=GUILD, cast=[MIRA])
    assert proposed(duel(45, 30, 11, CROWD, table=table)) == [("Swordsmanship", 0, 12)]
    assert table.waiting() == [("Gita", "settle-reputations")]
    table.do("Gita", "settle-reputations", conflict=DUEL)
    trait = table[MIRA].trait("Swordsmanship")
    assert (trait.reputation, [(each.among.id, each.level) for each in trait.local]) == (45, [(GUILD, 12)])


def test_a_reputation_counts_less_braggart_once_identity_is_established():
    table = saltmarch()
    table.do("Gita", "open-conflict", characters=[MIRA], against=[HARL], name="Duel")
    assert "identity" in table.refused("Ann", "invoke", conflict=DUEL, reputation=True, **SWORD)
    table.do("Gita", "establish-identity", conflict=DUEL, who=MIRA)
    table.do("Ann", "invoke", conflict=DUEL, reputation=True, **SWORD)
    assert table.totals(DUEL) == {"Mira Voss": 30, "Old Harl": 0}
    assert reputation.in_conflict(table.world, table[DUEL], table[DUEL].bids[0], "Big") == 0


def test_an_assumed_identity_lends_its_reputations():
    table = saltmarch()
    table.do("Gita", "open-conflict", characters=[MIRA], obstacle="Guard", rating=5, name="Duel")
    table.do("Gita", "establish-identity", conflict=DUEL, who=MIRA, known_as=HARL)
    table.do("Ann", "invoke", conflict=DUEL, character=MIRA, trait="Tide lore", reputation=True)
    assert table.totals(DUEL) == {"Mira Voss": 24, "Guard": 5}


def test_a_successful_brag_convinces_that_listener_only():
    table = saltmarch()
    table.do("Ann", "brag", level=60, listener=HARL, **SWORD)
    brag = table.saved
    table.do("Ann", "invoke", conflict=brag, character=MIRA, trait="Big")
    table.do("Gita", "declare-winner", conflict=brag)
    table.do("Gita", "settle-reputations", conflict=brag)
    levels = [
        reputation.level(table.world, table[MIRA], "Swordsmanship", None, who)
        for who in (table[HARL].ref, None)
    ]
    assert levels == [60, 45]


def test_braggart_is_the_worst_shortfall_so_far_and_is_free():
    table, levels = saltmarch(), []
    for said, revealed in ((60, 30), (50, 30), (70, 30), (None, 0)):
        table.do("Gita", "challenge", said=said, revealed=revealed, **SWORD)
        levels.append(table[MIRA].rating("Braggart"))
    assert (levels, table.balance("Ann")) == ([30, 30, 40, 45], 45)
    table.do("Gita", "reduce-braggart", character=MIRA, to=0, why="It was never her boast")
    assert table[MIRA].trait("Braggart") is None
