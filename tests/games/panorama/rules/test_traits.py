import pytest

from app.games.panorama.rules import experts
from tests.games.panorama.rules.table import GUILD, HARL, LIGHT, MIRA, new_table, saltmarch


def test_a_raise_from_an_old_screen_is_charged_once():
    table, given = saltmarch(), {"character": MIRA, "trait": "navigation", "from": "18", "to": "25"}
    assert table.do("Ann", "raise-trait", **given) == "Ann raised Mira Voss's Navigation from 18 to 25."
    assert "is now 25, not 18" in table.refused("Ann", "raise-trait", **given)
    assert table.balance("Ann") == 38


@pytest.mark.parametrize(("rating", "left"), [(20, 80), (21, 84)])
def test_a_cap_earns_5_points_from_21_up_and_only_once(rating, left):
    table = new_table()
    table.do("Ann", "cap-trait", character=table.create("Ann", "Ox", Big=rating), trait="Big")
    assert table.refused("Ann", "cap-trait", character="Ox", trait="Big") == "Big is already capped."
    assert table.balance("Ann") == left


def test_a_trait_capped_at_20_and_trained_to_25_earns_nothing_and_stays_capped():
    table = new_table()
    ox = table.create("Ann", "Ox", Big=20)
    table.do("Ann", "cap-trait", character=ox, trait="Big")
    assert "Only training" in table.refused("Ann", "raise-trait", character=ox, trait="Big", to=25)
    table.do("Ann", "train-trait", character=ox, trait="Big", to=25, how="a year of feasts")
    assert table.balance("Ann") == 75
    assert table.line(ox, "Big") == "Big 25* (capped at 20) (trained: a year of feasts)"


def test_in_a_conflict_nobody_trains_and_a_raise_is_allowed_until_fate():
    table = saltmarch()
    table.do("Gita", "open-conflict", characters=[MIRA], obstacle="Fog", rating=20, name="Fog")
    assert "middle of Fog" in table.refused("Ann", "train-trait", character=MIRA, trait="Big", to=11, how="x")
    table.do("Ann", "raise-trait", character=MIRA, trait="Navigation", to=20)
    table.do("Gita", "call-fate", conflict="Fog")
    assert "Fate has been" in table.refused("Ann", "raise-trait", character=MIRA, trait="Navigation", to=21)
    assert "Fate has been" in table.refused("Ann", "add-trait", character=MIRA, trait="Luck", rating=1)


def test_the_creator_and_the_player_buy_traits_or_by_house_rule_anyone():
    table, given = saltmarch(), {"character": HARL, "trait": "Navigation"}
    assert table.refused("Ann", "raise-trait", to=30, **given) == "Only Bo may buy or cap Old Harl's traits."
    table.adopt("Ann", HARL)
    table.do("Ann", "raise-trait", to=30, cap=True, **given)
    assert table.line(HARL, "Navigation") == "Navigation 30*/10 (5 paid by Ann) (capped by Ann)"
    assert (table.balance("Ann"), table.balance("Bo")) == (45, 54)
    table.do("Gita", "set-house-rule", name="who buys traits", choice="Anyone")
    table.do("Bo", "add-trait", character=MIRA, trait="Sly", rating=4)
    assert (table.balance("Bo"), table.found()) == (50, [])


def test_a_granted_trait_costs_nothing():
    table = saltmarch()
    table.edit(MIRA, "Navigation 18", "Navigation 18 (granted)")
    table.do("Ann", "raise-trait", character=MIRA, trait="Navigation", to=20)
    assert (table.balance("Ann"), table.line(MIRA, "Navigation")) == (61, "Navigation 20 (18 granted)")


def test_the_gm_may_reach_50_and_not_51_but_players_and_monsters_have_no_limit():
    table = new_table()
    duke = table.create("Gita", "Duke", Proud=50)
    assert "to 50, not 51" in table.refused("Gita", "raise-trait", character=duke, trait="Proud", to=51)
    table.create("Gita", "Wyrm", kind="Monster", Big=200)
    table.create("Gita", "Wall", kind="Obstacle", Big=90)
    table.create("Ann", "Ox", Big=100)
    assert table.found() == []
    table.edit(duke, "Proud 50", "Proud 51")
    assert table.found() == [("error", "gm-limit")]


def test_the_gm_passes_50_once_every_player_character_has_capped_below_it():
    table, given = saltmarch(), {"character": "Duke", "trait": "Swordsmanship", "to": 60}
    duke = table.create("Gita", "Duke", Swordsmanship=50)
    table.do("Gita", "raise-trait", **given)
    assert table.line(duke, "Swordsmanship") == "Swordsmanship 60 (left to the GM)"
    table.adopt("Bo", HARL)
    assert table.found() == []
    assert "not 61" in table.refused("Gita", "raise-trait", **given | {"to": 61})


@pytest.mark.parametrize(("cap", "found"), [(49, []), (50, [("error", "gm-limit")])])
def test_a_cap_of_49_leaves_a_trait_to_the_gm_and_50_does_not(cap, found):
    table = saltmarch()
    table.edit(table.create("Gita", "Duke", Swordsmanship=50), "50", "51")
    table.edit(MIRA, "Swordsmanship 30*", f"Swordsmanship {cap}*")
    assert table.found() == found


def test_all_who_tie_are_experts_whatever_the_case_or_accents_and_braggart_has_none():
    table = saltmarch()
    table.create("Gita", "Pilot", NAVIGATIÓN=25)
    field = experts.field(table.world, "navigation")
    assert [each.character.id for each in field.experts] == [HARL, "character/pilot"]
    assert (field.runner_up.character.id, field.margin) == (MIRA, 7)
    assert experts.field(table.world, "Braggart") is None


def test_the_experts_creator_answers_until_overtaken_and_earlier_answers_stand():
    table = saltmarch()
    table.adopt("Ann", HARL)
    table.do("Dev", "ask", page=LIGHT, question="How deep?")
    assert table.waiting("answer") == [("Bo", "answer")]
    table.do("Ann", "add-trait", character=MIRA, trait="Tide lore", rating=25)
    assert (table.waiting("answer"), table.found()) == ([("Ann", "answer")], [])
    assert table.refused("Bo", "answer", page=LIGHT, answer="Very.").startswith("It is for Ann")


def test_the_gm_rules_among_ranked_experts_and_never_on_a_character():
    table = saltmarch()
    assert [each.trait for each in experts.candidates(table.world, table[GUILD])][:2] == [
        "Tide lore",
        "Swordsmanship",
    ]
    assert "Navigation belongs to Old Harl, at 25" in table.refused(
        "Gita", "rule-expert", element=GUILD, character=MIRA, trait="Navigation"
    )
    assert "Nobody is an Expert on" in table.refused("Gita", "rule-expert", element=MIRA, character=HARL)
    table.do("Gita", "rule-expert", element=GUILD, character=HARL, trait="Tide lore")
    assert [each.id for each in experts.past_rulings(table.world, "tide lore")] == [LIGHT, GUILD]


def test_merging_two_spellings_reaches_characters_and_conflicts():
    table = saltmarch()
    table.create("Gita", "Pilot", Piloting=9)
    table.do("Gita", "merge-traits", trait="Navigation", into="piloting")
    assert (table.line(HARL, "Piloting"), table.found()) == ("Piloting 25/10", [])
    assert table["conflict/the-bar-at-night"].bids[0].invokes[0].trait == "Piloting"
    table.do("Gita", "merge-traits", trait="Big", into="Piloting")
    assert (table.line(MIRA, "Piloting"), table.balance("Ann")) == ("Piloting 18", 55)


def test_a_reputation_starts_at_the_trait_or_lower_and_follows_a_raise_only_if_unsplit():
    table = saltmarch()
    sly = {"character": MIRA, "trait": "Sly"}
    assert "above 10" in table.refused("Ann", "add-trait", rating=10, reputation=11, **sly)
    table.do("Ann", "add-trait", rating=10, reputation=4, **sly)
    table.do("Ann", "raise-trait", to=12, **sly)
    table.do("Ann", "raise-trait", character=MIRA, trait="Navigation", to=20)
    assert (table.line(MIRA, "Sly"), table.line(MIRA, "Navigation")) == ("Sly 12/4", "Navigation 20")
    assert table.balance("Ann") == 31
