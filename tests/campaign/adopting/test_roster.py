"""Guessing the game, the GM and who plays whom."""

import pytest

from app.campaign.adopting.roster import guess_game, guess_roster
from app.campaign.adopting.sources import Reading
from app.pages import codec_for

IDS = {"home": "note/home", "mira": "character/mira", "kit": "character/kit"}
MIRA = "[[old:character:mira|Mira]]"


def roster(**texts):
    return guess_roster(Reading(IDS, codec_for("dokuwiki", "old"), texts.get), texts)


@pytest.mark.parametrize(
    "texts",
    [
        {"mira": "**Player:** Ann"},
        {"mira": "  * Played by: [[user:ann]]"},
        {"mira": "^ Spielerin | Ann (since 2019) |"},
        {"mira": "**Age:** 30 · **Player:** Ann · **Home:** Varn"},
        {"mira": "An envoy, played by Ann."},
        {"home": f"On Thursdays Ann plays {MIRA}."},
        {"home": f"  * {MIRA} (played by Ann)"},
        {"home": f"^ Character ^ Player ^\n| {MIRA} | Ann |"},
    ],
)
def test_who_plays_whom(texts):
    assert roster(**texts).played == (("Ann", "mira"),)


@pytest.mark.parametrize("player", ["GM", "NPC", "none", "-", "Gita"])
def test_the_gms_characters_have_no_player(player):
    assert roster(home="GM: Gita", mira=f"Player: {player}").played == ()


def test_a_player_plays_the_character_who_is_still_about():
    played = roster(kit="Player: Ann\n\nRetired in spring.", mira="Player: Ann").played
    assert [each.title for each in played] == ["mira", "kit"]


@pytest.mark.parametrize(
    ("text", "gm"),
    [
        ("**GM:** Gita", "Gita"),
        ("Our DM is Gita Rao.", "Gita Rao"),
        ("  * Gita (GM)", "Gita"),
        ("A weekly game run by Gita.", "Gita"),
        ("^ Game Master | Gita |", "Gita"),
        ("===== GM Notes =====\nThe inn is run by Harl.", ""),
        ("GM Screen and GM Tips.", ""),
        ("GM: Remember the lamp is cursed.\n\nGita is our GM.", "Gita"),
    ],
)
def test_the_gm(text, gm):
    assert roster(home=text).gm == gm


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("Our Panorama game.", "Panorama"),
        ("We play **Byzantine** on Fridays.", "Byzantine"),
        ("System: Panorama", "Panorama"),
        ("The court's Byzantine politics, and a panorama of the bay.", "Any"),
    ],
)
def test_the_game(text, game):
    assert guess_game([text]) == game
