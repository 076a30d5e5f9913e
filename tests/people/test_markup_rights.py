"""Editing markup in the app has the rights and the rules of the moves that it amounts to."""

import pytest

from tests.support.tables import picture

MIRA, ZOE, GUILD = "character/mira-voss", "denizen/zoe", "element/tide-guild"
ASKED = "===== Questions =====\n"


def edit(table, who, page, old, new, **envelope):
    assert old in table.text(page)
    return table[who].attempt(
        "edit-source", page=page, text=table.text(page).replace(old, new, 1), **envelope
    )


@pytest.fixture
def table(saltmarch):
    saltmarch["Gita"].do("add-participant", name="Cy")
    return saltmarch


@pytest.mark.parametrize(
    ("who", "page", "old", "new"),
    [
        ("Ann", "start", "  * Bo +2", "  * Ann +500\n  * Bo +2"),
        ("Bo", "start", "Bo +2", "Bo +500"),
        ("Ann", "start", "| Gita | GM |", "| Gita | Player |"),
        ("Bo", "start", "| Gita | GM |", "| Gita | Player |"),
        ("Bo", "start", "| Dev | Audience |", "| Dev | GM |"),
        ("Ann", "start", "| Dev | Audience | |\n", ""),
        ("Ann", "start", "keeper:** Bo", "keeper:** Ann"),
        ("Ann", "start", "Scene play", "Setup"),
        ("Gita", "start", "= Participants =", "= Heroes ="),
        ("Ann", MIRA, "Navigation 18", "Navigation 900"),
        ("Ann", MIRA, "Navigation 18", "Navigation 2"),
        ("Ann", MIRA, "Navigation 18", "Navigation 18/90"),
        ("Ann", MIRA, "Navigation 18", "Navigation 40 (22 paid by Bo)"),
        ("Ann", MIRA, "Navigation 18", "Navigation 40 (granted)"),
        ("Ann", MIRA, "Big 10*", "Big 12*"),
        ("Ann", MIRA, "Big 10*", "Big 10"),
        ("Ann", MIRA, "Big 10*", "Big 1O*"),
        ("Ann", MIRA, "by:** Ann", "by:** Bo"),
        ("Cy", MIRA, "Navigation 18", "Navigation 20"),
        ("Bo", MIRA, "Navigation 18", "Navigation 20"),
        ("Cy", MIRA, "= Mira Voss =", "= Mud ="),
        ("Cy", MIRA, "so she says", "so she lies"),
        ("Cy", MIRA, "It opens", "It shuts"),
    ],
)
def test_what_no_move_of_theirs_could_do_is_refused(table, who, page, old, new):
    before = table.text(page)
    assert 400 <= edit(table, who, page, old, new).status_code < 500
    assert table.text(page) == before


def test_a_trait_that_is_raised_or_added_is_paid_for_by_its_author(table):
    table["Gita"].do("set-house-rule", name="Who buys traits", choice="anyone")
    before = table.report()["balances"]
    done = edit(table, "Cy", MIRA, "Navigation 18", "Navigation 20\n  * Sly 4").json
    assert "Cy raised Mira Voss's Navigation from 18 to 20" in done["summary"]
    assert table.report()["balances"] == before | {"Cy": before["Cy"] - 6}
    table["Cy"].do("undo", change=done["change"])
    assert table.report()["balances"] == before


def test_a_player_corrects_her_own_answer_and_asks_in_her_own_name_alone(table):
    assert edit(table, "Ann", MIRA, "It opens", "It unlocks").status_code == 200
    text = table.text(MIRA)
    last = (
        text.rindex("\n", 0, text.index("\n\n=", text.index(ASKED)) + 1)
        if "\n\n=" in text[text.index(ASKED) :]
        else len(text.rstrip())
    )
    for asker, status in (("Bo", 403), ("Cy", 200)):
        typed = f"{text[:last]}\n  * **{asker} asks:** Why?{text[last:]}"
        assert table["Cy"].attempt("edit-source", page=MIRA, text=typed).status_code == status


def test_the_keeper_mends_a_line_that_cannot_be_read_at_nobodys_cost(table):
    before = table.report()
    table.sync()
    table.edit_by_hand(MIRA, "Big 10*", "Big 1O*")
    assert edit(table, "Bo", MIRA, "Big 1O*", "Big 10*").status_code == 200
    assert table.report() == before


def test_the_gm_may_edit_the_roster_and_hand_the_secrets_over(table):
    dev = table["Dev"]
    assert edit(table, "Gita", "start", "Bo +2", "Bo +5").status_code == 200
    assert (
        edit(table, "Gita", "start", "GM | |\n| Dev | Audience", "Player | |\n| Dev | GM").status_code == 200
    )
    assert [each.get("secrets").status_code for each in (dev, table["Gita"])] == [200, 403]


def test_only_its_player_renames_a_character_or_changes_its_picture(table):
    cy = table["Cy"]
    assert cy.refused("rename", page=MIRA, title="Mud")["rule"] == "not-allowed"
    assert cy.refused("set-picture", page=MIRA, picture=cy.upload(picture()))["rule"] == "not-allowed"
    assert ['name="title"' in table[who].html("edit", page=MIRA) for who in ("Ann", "Cy")] == [True, False]
    cy.do("rename", page=GUILD, title="The Moon Company")
    table["Ann"].do("rename", page=MIRA, title="Mira")


def test_only_those_who_keep_the_record_rename_the_campaign(table):
    cy = table["Cy"]
    assert cy.refused("rename", page="start", title="Mud")["rule"] == "not-allowed"
    assert edit(table, "Cy", "start", "= Saltmarch =", "= Mud =").status_code == 403
    assert ['name="title"' in table[who].html("edit", page="start") for who in ("Bo", "Cy")] == [True, False]
    assert 'name="text"' in cy.html("edit", page="start")
    cy.do("describe", page="start", text="Salt and fog.")
    table["Bo"].do("rename", page="start", title="Mud")


def test_a_finished_denizen_is_the_gms_and_a_draft_its_players(great_city):
    great_city["Gita"].do("add-participant", name="Cy")
    assert [edit(great_city, who, ZOE, "Finished", "Draft").status_code for who in ("Cy", "Ann")] == [
        403,
        403,
    ]
    own = great_city["Cy"].do("create-denizen", name="Ivo", concept="A clerk")["page"]
    assert edit(great_city, "Cy", own, "A clerk", "A spy").status_code == 200
    assert edit(great_city, "Cy", own, "Draft", "Finished").status_code == 403
