"""A conflict that outlasts its scene."""

import pytest


@pytest.fixture
def outlasted(saltmarch):
    gita, ann = saltmarch["Gita"], saltmarch["Ann"]
    gita.do("open-scene", name="Duel", cast=["Mira Voss"])
    conflict = ann.do("open-conflict", characters=["Mira Voss"], obstacle="Wall", rating=5)["page"]
    ann.do("invoke", conflict=conflict, character="Mira Voss", trait="Navigation", amount=18)
    gita.do("open-scene", name="Supper")
    return conflict


def lines(table):
    return [len(table.campaign.world.page(f"scene/{name}").log) for name in ("duel", "supper")]


def test_its_outcome_is_told_in_its_own_scene(saltmarch, outlasted):
    won = saltmarch["Gita"].do("declare-winner", conflict=outlasted)
    assert lines(saltmarch) == [2, 0]
    saltmarch["Gita"].do("undo", change=won["change"])
    assert lines(saltmarch) == [1, 0]


def test_the_gm_who_is_asked_for_bonus_dice_is_told_so(saltmarch, outlasted):
    saltmarch["Gita"].do("declare-winner", conflict=outlasted)

    saltmarch["Ann"].do("roll-dice", conflict=outlasted, bonus=20, plea="Please.")

    [plea] = saltmarch["Gita"].json()["pleas"]
    assert "bonus dice" in plea["refusals"][0]
