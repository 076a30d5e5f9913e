"""Settling a clash loses nothing, tells whoever lost, and can be taken back."""

import pytest

from app.campaign.record import Update
from app.rules.withheld import ClosedPage
from tests.durability.homes import HARL, MIRA, needs, raise_navigation

TOVA = "note/tova"


@pytest.fixture
def clashing(table, place):
    raise_navigation(table, 25)
    place.edit(MIRA, {"Navigation 18": "Navigation 30"})
    assert not table.sync()["complete"]


def settle(table, page, keep, **more):
    return table["Bo"].do("settle-conflict", page=page, keep=keep, **more)["change"]


def test_the_wikis_side_is_in_review_and_changes_until_it_is_settled(table, place, clashing):
    told = "Mira Voss: Navigation 18 → 30. This clashes with a change made here."
    (edit,) = table["Bo"].json("review")["edits"]["entries"]
    assert (edit["change"]["summary"], edit["change"]["actor"].lower()) == (told, place.by_hand.editor or "")
    assert told in table["Ann"].html("changes")
    settle(table, MIRA, "ours")
    assert needs(table["Bo"]) == []
    assert "Navigation 30" in table["Bo"].html("versions", page=MIRA)


@pytest.mark.parametrize("place", ["folder"], indirect=True)
def test_the_author_of_the_losing_side_is_told_and_can_read_it(table, place, clashing):
    settle(table, MIRA, "theirs")
    place.settled()
    (notice,) = table["Ann"].json()["upkeep"]
    assert (notice["text"], needs(table["Dev"])) == ("Your change to Mira Voss was set aside. Read it", [])
    assert "Navigation 25" in table["Ann"].html(notice["screen"])
    assert needs(table["Ann"]) == []
    assert "The other version of Mira Voss" in table["Bo"].html("wiki")


@pytest.mark.parametrize(("keep", "other", "rating"), [("ours", "theirs", 30), ("theirs", "ours", 25)])
def test_undoing_a_choice_brings_the_clash_back(table, place, clashing, keep, other, rating):
    before = table["Bo"].json("versions", page=MIRA)
    choice = settle(table, MIRA, keep)
    place.settled()
    table["Bo"].do("undo", change=choice)
    table.sync()
    assert table["Bo"].json("versions", page=MIRA) == before
    settle(table, MIRA, other)
    place.settled()
    assert f"Navigation {rating}" in place.text(MIRA)


@pytest.mark.parametrize("place", ["folder"], indirect=True)
def test_a_choice_is_redone_unless_the_wikis_side_has_changed(table, place, clashing):
    choice = settle(table, MIRA, "ours")
    table["Bo"].do("undo", change=choice)
    table["Bo"].do("redo", change=choice)
    assert table.campaign.store.state(MIRA).theirs is None
    table["Bo"].do("undo", change=choice)
    place.edit(MIRA, {"Navigation 30": "Navigation 31"})
    table.sync()
    assert "has changed since" in table["Bo"].refused("redo", change=choice)["message"]


@pytest.mark.parametrize("place", ["folder"], indirect=True)
def test_a_third_version_keeps_a_wiki_edit_that_it_never_saw(table, place, clashing):
    seen = table["Bo"].json("versions", page=MIRA)
    place.edit(MIRA, {"An envoy": "A spy"})
    settle(table, MIRA, "text", text=seen["ours"].replace("n 25", "n 28"), was=seen["stamp"])
    place.settled()
    assert ("Navigation 28" in place.text(MIRA), "A spy" in place.text(MIRA)) == (True, True)


@pytest.mark.parametrize("place", ["folder"], indirect=True)
def test_two_pages_of_one_name_are_both_kept_each_with_its_links_and_secrets(table, place):
    table["Ann"].do("write-note", title="Tova", text="A smuggler.")
    table["Ann"].do("describe", page=MIRA, text="Owes [[note/tova|Tova]].")
    table["Gita"].do("keep-secret", page=TOVA, text="She is a spy.")
    ours, theirs = table.text(TOVA), "====== Tova ======\n\nAn island.\n"
    place.by_hand.edit(TOVA, theirs)
    place.by_hand.edit(HARL, place.text(HARL) + f"\nBorn on [[{table.name}:note:tova|Tova]].\n")
    table.sync()
    assert "Keep both" in table["Bo"].html("versions", page=TOVA)
    choice = settle(table, TOVA, "both")
    place.settled()
    world, vault = table.campaign.world, table.campaign.vault
    assert (place.text(TOVA), place.text(f"{TOVA}-2")) == (theirs, ours)
    assert (f"{TOVA}-2" in world.page(MIRA).links, TOVA in world.page(HARL).links) == (True, True)
    assert (len(vault.about(TOVA)), len(vault.about(f"{TOVA}-2"))) == (0, 1)

    table["Bo"].do("undo", change=choice)
    table.sync()
    assert (table.text(TOVA), table.text(f"{TOVA}-2"), len(vault.about(TOVA))) == (ours, None, 1)
    assert table["Bo"].json("versions", page=TOVA)["theirs"] == theirs


@pytest.mark.parametrize("place", ["folder"], indirect=True)
def test_two_versions_of_one_page_cannot_both_be_kept(table, place, clashing):
    assert "keep one of them" in table["Bo"].refused("settle-conflict", page=MIRA, keep="both")["message"]


@pytest.mark.parametrize("place", ["folder"], indirect=True)
def test_a_clash_on_a_closed_page_is_the_gms_alone(table, place, clashing):
    with table.campaign.database.transaction():
        table.campaign.record.commit(Update(hidden=[ClosedPage(page=MIRA)]))
    keeper, gm = table["Bo"], table["Gita"]
    assert (keeper.json("wiki")["waiting"]["total"], gm.json("wiki")["waiting"]["total"]) == (0, 1)
    assert keeper.get("versions", page=MIRA).status_code == 404
    assert "nothing to choose" in keeper.refused("settle-conflict", page=MIRA, keep="ours")["message"]
    choice = gm.do("settle-conflict", page=MIRA, keep="theirs")["change"]
    assert [each.get("set-aside", change=choice).status_code for each in (keeper, gm)] == [404, 200]
    assert (needs(table["Ann"]), keeper.json("wiki")["set_aside"]["total"]) == ([], 0)
