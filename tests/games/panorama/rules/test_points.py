from pathlib import Path

from app.games.panorama.rules import GAME, points
from app.rules.element import plain
from app.rules.links import by_end
from tests.games.panorama.rules.table import GUILD, HARL, LIGHT, MIRA, new_table, saltmarch

ANSWERED = {"asker": "Dev", "question": "How?", "answer": "So."}


def test_the_sample_campaign_gives_its_known_report():
    table = saltmarch()
    question = "Who keeps the lamp burning under the water?"
    assert GAME.report(table.world) == {
        "balances": {"Ann": 45, "Bo": 54, "Gita": None},
        "experts": {"Navigation": [HARL], "Swordsmanship": [MIRA], "Big": [MIRA], "Tide lore": [HARL]},
        "mysteries": [{"page": LIGHT, "asked_by": "Ann", "question": question}],
        "conflicts": {"conflict/the-bar-at-night": {"Mira": 27, "The bar": 26}},
    }
    assert table.findings() == []


def test_a_question_is_reported_without_its_markup():
    assert plain(r"Is **[the *Light*](element/light)** `5*` or 30\* \_x\_?") == "Is the Light 5* or 30* _x_?"


def test_the_ledger_says_where_every_point_came_from():
    assert [(item.points, item.why) for item in points.ledger(saltmarch().world, "Ann")] == [
        (100, "At the start of play"),
        (1, "The Tide Guild"),
        (5, "Mira Voss: Swordsmanship 30, capped"),
        (-30, "Mira Voss: Swordsmanship 30"),
        (-18, "Mira Voss: Navigation 18"),
        (-10, "Mira Voss: Big 10"),
        (-3, "Crossing the bar at night"),
    ]


def test_an_element_earns_its_point_when_the_answer_comes():
    table = new_table("Setup")
    table.do("Ann", "introduce-element", name="Reef", picture="reef.jpg", asker="Bo")
    assert (table.balance("Ann"), table.waiting("ask", "answer")) == (100, [("Bo", "ask")])
    table.do("Bo", "ask", page="Reef", question="What lives there?")
    assert (table.balance("Ann"), table.waiting("ask", "answer")) == (100, [("Ann", "answer")])
    table.do("Ann", "answer", page="Reef", mystery=True)
    assert (table.balance("Ann"), table.waiting("ask", "answer")) == (101, [])
    table.do("Bo", "ask", page="Reef", question="And below?", answer="Bells.")
    assert table.balance("Ann") == 101


def test_ones_own_question_earns_nothing():
    table = saltmarch()
    given = {"name": "Reef", "picture": "reef.jpg", "asker": "Ann"}
    assert table.refused("Ann", "introduce-element", **given) == "Choose somebody else to ask the question."
    table.edit(GUILD, "Bo asks", "Ann asks")
    assert (table.balance("Ann"), table.found()) == (44, [("error", "asker")])


def test_an_element_whose_question_finds_no_answer_stays_out_of_play():
    table = saltmarch()
    reef = table.introduce("Ann", "Reef", answer="")
    table.do("Ann", "ask-for-another", page=reef)
    table.do("Dev", "withdraw-question", page=reef)
    assert table.waiting("choose-asker") == [("Ann", "choose-asker")]
    table.do("Ann", "withdraw", page=reef)
    assert (table.balance("Ann"), table.waiting("choose-asker")) == (45, [])
    assert "withdrawn" in table.refused("Bo", "find-link", one=reef, other=GUILD, **ANSWERED)


def test_an_element_cannot_be_withdrawn_from_under_a_link_that_earned_a_point():
    table = saltmarch()
    reef = table.introduce("Ann", "Reef", question="", answer="")
    table.do("Dev", "withdraw-question", page=reef)
    table.do("Ann", "find-link", one=reef, other=GUILD, name="Tolls", **ANSWERED)
    assert table.refused("Ann", "withdraw", page=reef).startswith("The link Tolls rests on Reef.")


def test_characters_and_seed_images_can_be_linked_but_a_pair_pays_once():
    table = saltmarch()
    table.do("Ann", "find-link", one=MIRA, other=LIGHT, **ANSWERED)
    assert table.balance("Ann") == 46
    assert "already linked" in table.refused("Bo", "find-link", one=LIGHT, other=MIRA, **ANSWERED)
    table.do("Bo", "find-link", typist="Gita", override="Twice", one=LIGHT, other=MIRA, name="A", **ANSWERED)
    assert (table.balance("Ann"), table.balance("Bo"), table.found()) == (46, 54, [])
    assert sorted(table.world.bucket(by_end, MIRA)) == [
        "link/a",
        "link/mira-voss-and-the-drowned-light",
    ]


def test_nothing_links_to_itself():
    table = saltmarch()
    assert "itself" in table.refused("Ann", "find-link", one=MIRA, other="Mira Voss", **ANSWERED)
    table.edit("link/guild-and-light", "element:drowned-light", "element:tide-guild")
    assert (table.balance("Bo"), table.found()) == (53, [("error", "link-ends")])


def test_overspending_is_refused():
    table = saltmarch()
    refusal = table.refused("Ann", "raise-trait", character=MIRA, trait="Navigation", to=64)
    assert refusal == "Navigation 18 → 64 costs 46 points, and Ann has 45."
    table.do("Ann", "raise-trait", character=MIRA, trait="Navigation", to=63)
    assert table.balance("Ann") == 0


def test_overspending_by_hand_is_an_error_that_blocks_no_other_play():
    table = saltmarch()
    table.edit(MIRA, "Navigation 18", "Navigation 80")
    assert table.balance("Ann") == -17
    assert [(each.rule, each.page) for each in table.findings()] == [("overspending", MIRA)]
    table.do("Ann", "cap-trait", character=MIRA, trait="Navigation")
    table.do(
        "Gita", "rule-on-finding", page=MIRA, rule="overspending", subject="Ann spending 123", reason="Ok"
    )
    assert (table.balance("Ann"), table.found()) == (-12, [])


def test_the_gms_override_settles_that_overspending_and_no_more():
    table = saltmarch()
    traits = [{"trait": "Sly", "rating": 23}, {"trait": "Fast", "rating": 24}]
    table.do("Ann", "create-character", typist="Gita", override="A loan", picture="a.jpg", traits=traits)
    assert [ruling.reason for ruling in table[table.saved].rulings] == ["A loan"]
    assert (table.balance("Ann"), table.found()) == (-2, [])
    table.edit(MIRA, "Navigation 18", "Navigation 19")
    assert table.found() == [("error", "overspending")]


def test_the_gm_has_100_points_until_situation_creation():
    table = new_table("Seeding")
    table.create("Gita", "Duke", Proud=50, Rich=50)
    assert table.balance("Gita") == 0
    assert "has 0" in table.refused("Gita", "add-trait", character="Duke", trait="Old", rating=1)
    table.do("Gita", "set-phase", phase="Situation creation")
    table.do("Gita", "add-trait", character="Duke", trait="Old", rating=1)
    assert table.balance("Gita") is None


def test_a_house_rule_keeps_the_gms_points_limited():
    table = new_table()
    table.do("Gita", "set-house-rule", name="The GM's points", choice="always limited")
    assert table.balance("Gita") == 100
    refusal = table.refused("Gita", "set-house-rule", name="Dice", choice="many")
    assert refusal == "“Dice” can be a number from 0 to 20."


def test_adjustments_change_a_balance_but_not_to_below_zero():
    table = saltmarch()
    table.do("Gita", "adjust-points", name="ann", points=-5, reason="Late")
    assert table.balance("Ann") == 40
    assert "has 40" in table.refused("Gita", "adjust-points", name="Ann", points=-41, reason="Later")


def test_a_misspelt_participant_is_found_with_a_hint():
    table = saltmarch()
    table.edit(GUILD, "by:** Ann", "by:** Anne")
    assert [each.message for each in table.findings()] == [
        "Nobody at this table is called “Anne”. Did you mean Ann?"
    ]


def test_merging_characters_leaves_each_trait_charged_to_its_buyer():
    table = saltmarch()
    table.do("Bo", "merge-pages", duplicate=table.create("Bo", "Myra", Sly=7), into=MIRA)
    assert (table.line(MIRA, "Sly"), table.balance("Ann"), table.balance("Bo")) == (
        "Sly 7 (7 paid by Bo)",
        45,
        47,
    )


def test_the_manual_names_every_action():
    manual = (Path(__file__).parents[4] / "docs" / "panorama-rules.md").read_text(encoding="utf-8")
    assert [each.action for each in GAME.actions if f"`{each.action}`" not in manual] == []
