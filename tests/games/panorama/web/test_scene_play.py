"""Scenes and conflicts through their screens, as a browser without JavaScript gets them."""

import html
import re

import pytest

from app.games.panorama.rules import GAME, bidding, dice, fate, reputation, scenes, witnesses
from tests.games.panorama.web.screens import offered, submit, words

MIRA, HARL, GUILD = "character/mira-voss", "character/old-harl", "element/tide-guild"
FOG = {"conflict": "conflict/fog"}
PAGE = FOG["conflict"]


@pytest.fixture
def fog(saltmarch):
    """Mira, at 18, against the fog's 20."""
    saltmarch["Gita"].do("open-scene", name="The quay", place=GUILD, cast=[MIRA, HARL])
    saltmarch["Gita"].do("open-conflict", characters=[MIRA], obstacle="Fog", rating=20, name="Fog")
    saltmarch["Ann"].do("invoke", character=MIRA, trait="Navigation", **FOG)
    return saltmarch


def test_every_move_of_scene_play_is_offered_and_every_link_to_one_opens(fog):
    gita, ann, seen, opened = fog["Gita"], fog["Ann"], set(), set()
    modules = {each.__name__ for each in (bidding, dice, fate, reputation, scenes, witnesses)}
    moves = {action.action for action in GAME.actions if action.__module__ in modules}

    def look(*paths):
        for page in (gita.html(path) for path in paths):
            seen.update(offered(page))
            for link, action in re.findall(r'href="/c/saltmarch/(do/([\w-]+)[^"]*)"', page):
                if action in moves and link not in opened:
                    opened.add(link)
                    assert f'data-action="{action}"' in gita.html(html.unescape(link))

    for what in ("Lost cargo", "Late"):
        gita.do("add-stake", what=what, **FOG)
    gita.do("hide-danger", what="Followed", **FOG)
    look("", PAGE, MIRA)
    gita.do("call-fate", **FOG)
    ann.do("bid-fate", points=3, **FOG)
    look(PAGE)
    gita.do("bid-fate", points=0, **FOG)
    look(PAGE)
    gita.do("reveal-fate", **FOG)
    look(PAGE)
    ann.do("roll-dice", faces=["minus", "blank", "blank"], **FOG)
    gita.do("name-witnesses", witnesses=[{"who": "The dockers"}], **FOG)
    look("", PAGE)
    assert moves - seen == set()
    for action in moves:
        assert f'data-action="{action}"' in gita.html(f"do/{action}")


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("Ann", {"invoke", "raise-trait", "add-trait", "join-conflict"}),
        ("Dev", set()),
    ],
)
def test_a_seat_is_offered_only_its_own_moves(fog, name, moves):
    assert offered(fog[name].html(PAGE)) == moves


def test_the_record_keeper_is_offered_every_public_move_and_no_private_one(fog):
    assert offered(fog["Gita"].html(PAGE)) - offered(fog["Bo"].html(PAGE)) == {"hide-danger", "keep-secret"}


def test_a_conflict_shows_its_totals_and_whose_move_it_is(fog):
    fog["Gita"].do("set-penalty", who=MIRA, penalty=3, **FOG)
    page = words(fog["Dev"].html(PAGE))
    assert "15 Mira Voss Navigation 18 Penalty −3 20 Fog Difficulty 20" in page
    assert "Ann: Invoke a trait Gita: Declare the winner" in page


def test_a_conflict_is_on_the_home_once_whether_or_not_it_waits_for_the_seat(fog):
    fog["Gita"].do("join-conflict", character=HARL, side="Fog", **FOG)
    assert [fog[name].html().count('id="contest-conflict/fog"') for name in ("Gita", "Ann", "Dev")] == [1] * 3


def test_a_paper_left_blank_is_no_bid(fog):
    fog["Gita"].do("call-fate", **FOG)
    papers = {"written.0.name": "Ann", "written.0.points": "3", "written.1.name": "Gita"}
    papers |= {"written.1.points": "", **FOG}
    refused = submit(fog["Bo"], "reveal-fate", **papers)
    assert "There is no bid yet from Gita" in refused.text
    assert 'name="conflict" value="conflict/fog"' in refused.text
    assert re.search(r'name="written.0.points"[^>]* value="3"', refused.text)
    assert submit(fog["Bo"], "reveal-fate", skip="true", **papers).status_code == 303
    assert fog.report()["conflicts"][PAGE] == {"Mira Voss": 30, "Fog": 20}


def test_a_tie_after_fate_offers_the_gm_both_sides(fog):
    fog["Gita"].do("set-penalty", who="Fog", penalty=2, **FOG)
    assert "declare-winner" not in offered(fog["Gita"].html(PAGE))
    fog["Bo"].do("reveal-fate", written=[{"name": "Ann", "points": 1}, {"name": "Gita", "points": 1}], **FOG)
    assert "Who wins? Mira Voss wins Fog wins" in words(fog["Gita"].html(PAGE)).replace(
        "To allow it anyway, give your reason as GM ", ""
    )


def test_a_winner_cannot_be_undone_once_the_dice_are_rolled(fog):
    decided = fog["Gita"].do("declare-winner", **FOG)["change"]
    fog["Ann"].do("roll-dice", **FOG)
    assert "is final: “Ann rolled" in fog["Gita"].refused("undo", change=decided)["message"]


def test_a_trait_that_won_a_conflict_cannot_be_undone_for_its_points(fog):
    bought = fog["Ann"].do("add-trait", character=MIRA, trait="Lucky", rating=40)["change"]
    fog["Ann"].do("invoke", character=MIRA, trait="Lucky", **FOG)
    fog["Gita"].do("declare-winner", **FOG)
    assert "Mira Voss wins Fog" in fog["Ann"].refused("undo", change=bought)["message"]
    assert fog.report()["balances"]["Ann"] == 5


def test_a_roll_stays_on_the_page_when_its_player_takes_another_character(fog):
    fog["Gita"].do("add-stake", what="Lost cargo", **FOG)
    fog["Gita"].do("declare-winner", **FOG)
    fog["Ann"].do("roll-dice", faces=["plus", "blank"], **FOG)
    fog["Gita"].do("propose-adoption", as_="Ann", character=HARL, yes=["Gita"])
    assert "Ann's roll + Danger Lost cargo Happens" in words(fog["Dev"].html(PAGE))


@pytest.mark.parametrize("bids", ["", "^ Side ^ Who ^ Invokes ^ Fate ^\n| Us | Nobody | | 2 |"])
def test_a_half_written_conflict_shows_on_every_screen(saltmarch, bids):
    saltmarch.file(PAGE).write_text(f"====== Fog ======\n\n===== Bids =====\n\n{bids}\n", encoding="utf-8")
    saltmarch.sync()
    for path in ("", PAGE, "table"):
        assert "Fog" in words(saltmarch["Gita"].html(path))


def test_a_scene_lists_its_cast_and_conflicts(fog):
    page = words(fog["Dev"].html("scene/the-quay"))
    assert "Cast Mira Voss Ann Old Harl" in page
    assert "Conflicts Fog Bidding: Mira Voss 18, Fog 20" in page


def test_the_table_screen_follows_the_play(fog):
    def screen():
        return words(fog["Dev"].html("table"))

    assert screen().startswith("The quay Fog 18 Mira Voss Navigation 18 20 Fog")
    fog["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=19)
    assert screen().startswith("The quay Fog 18")
    fog["Bo"].do("ask", page=MIRA, question="Is she afraid?")
    assert "Bo asks Is she afraid?" in screen()
    fog["Ann"].do("answer", page=MIRA, answer="Never.")
    fog["Bo"].do("reveal-fate", written=[{"name": "Ann", "points": 3}, {"name": "Gita", "points": 1}], **FOG)
    assert "Wins 30 Mira Voss Navigation 18 Ann: 3 Fate +12 24 Fog" in screen()
    assert "Mira Voss wins. Ann pays 3 points. Gita Say who watched" in screen()
    fog["Gita"].do("change-cast", leave=[HARL])
    assert screen().startswith("Scene 1 · The Tide Guild The quay")
    fog["Gita"].do("end-scene")
    assert "Gita Set up the next scene" in screen()


def test_an_empty_form_is_refused_in_plain_words(saltmarch):
    gita, fog = saltmarch["Gita"], {"conflict": "conflict/fog"}
    gita.do("open-conflict", characters=["Mira Voss"], obstacle="Fog", rating=5, name="Fog")
    assert gita.refused("bid-fate", **fog)["message"] == "Choose how many points to bid. 0 is a bid too."
    assert (
        gita.refused("name-witnesses", witnesses=[], **fog)["message"]
        == "Give at least one of the witnesses."
    )


@pytest.mark.parametrize("own_conflict", [True, False])
def test_a_winner_who_is_typed_on_the_wiki_finds_out_a_brag(fog, own_conflict):
    ann, gita = fog["Ann"], fog["Gita"]
    gita.do("declare-winner", **FOG)
    lost = ann.do("brag", character=MIRA, trait="Navigation", level=60, listener=HARL)["page"]
    if not own_conflict:
        lost = gita.do("open-conflict", characters=[MIRA], against=[HARL], name="Race")["page"]
    ann.do("invoke", conflict=lost, character=MIRA, trait="Navigation")
    fog.sync()
    before = fog.text(lost)

    fog.edit_by_hand(lost, "  * **Scene:**", "  * **Winner:** Old Harl\n  * **Scene:**")

    proposed = witnesses.proposals(fog.campaign.world, fog.campaign.world.page(lost))
    assert [(each.change.trait, each.change.now) for each in proposed] == [("Braggart", 42)]
    assert fog.sync()["complete"]
    assert "Standing claims" in fog.file(lost).read_text(encoding="utf-8")
    gita.do("undo", change=gita.json("history", page=lost)["versions"]["entries"][0]["change"]["id"])
    assert fog.text(lost) == before
