"""Traits that an adopted campaign brought with it cost nobody points, and later ones are charged as usual."""

import pytest

from tests.support.tables import Table

MIRA, OGRE = "character/mira", "character/ogre"
PAGES = {
    "start": "====== Old ======\n  * **Game:** Panorama\n  * **Phase:** Scene play\n"
    "  * **Adopted:** 2026-01-01\n\n"
    "===== Participants =====\n  * Ann (Player), plays [[old:character:mira]]\n"
    "  * Bo (Player)\n  * Gita (GM)\n\n"
    "===== Traits that cost nothing =====\n^ Character ^ When adopted ^ Created by ^\n"
    "| [[old:character:mira]] | Swords 30*, Sly 18 | Ann |\n| [[old:character:ogre]] | Strong 80 | |\n",
    MIRA: "====== Mira ======\n===== Traits =====\n  * Swords 30*\n  * Sly 18\n",
    OGRE: "====== Ogre ======\n===== Traits =====\n  * Strong 80\n",
    "character/orla": "====== Orla ======\nDead.\n",
}


@pytest.fixture
def table(app, library, tmp_path):
    (tmp_path / "old/character").mkdir(parents=True)
    for page, text in PAGES.items():
        (tmp_path / f"old/{page}.txt").write_text(text, encoding="utf-8")
    table = Table(app, library.import_folder(tmp_path / "old"))
    table.sync()
    return table


def points(table):
    return table.report()["balances"]["Ann"]


def test_nobody_has_paid_and_nothing_is_wrong(table):
    assert table.report()["balances"] == {"Ann": 100, "Bo": 100, "Gita": None}
    assert table.report()["findings"] == []


def test_a_raise_is_charged_whether_in_the_app_or_by_hand(table):
    table["Ann"].do("raise-trait", character=MIRA, trait="Sly", to=20)
    assert (points(table), table.text(MIRA)) == (98, PAGES[MIRA].replace("18", "20"))
    table.sync()
    table.edit_by_hand(MIRA, "Sly 20", "Sly 28\n  * Big 5")
    assert points(table) == 85
    table.edit_by_hand(MIRA, "Sly 28\n  * Big 5", "Sly 3")
    assert points(table) == 100


def test_only_a_new_cap_earns_its_reward(table):
    table["Ann"].do("train-trait", character=MIRA, trait="Swords", to=32, how="A winter of drill")
    assert points(table) == 98
    table["Ann"].do("raise-trait", character=MIRA, trait="Sly", to=21, cap=True)
    assert points(table) == 100


def test_a_trait_given_another_name_stays_free(table):
    table["Gita"].do("merge-traits", trait="Sly", into="Sneaky")
    assert points(table) == 100


def test_the_gm_answers_for_whoever_has_no_player(table):
    assert table["Bo"].refused("add-trait", character=OGRE, trait="Slow", rating=5)["rule"] == "who-buys"
    table["Gita"].do("add-trait", character=OGRE, trait="Slow", rating=5)
    assert table.text(OGRE) == PAGES[OGRE] + "  * Slow 5\n"
