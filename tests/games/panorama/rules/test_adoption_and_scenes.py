import pytest

from app.games.panorama.rules import table as roster
from app.rules import factions
from app.rules.loose_ends import loose_ends
from tests.games.panorama.rules.table import GUILD, HARL, LIGHT, MIRA, saltmarch


def voted(**votes):
    table = saltmarch()
    table.do("Ann", "propose-adoption", character=HARL, pitch="He knows *everything*.")
    for name, yes in votes.items():
        table.do(name, "vote", character=HARL, yes=yes)
    return table


def test_a_majority_with_the_audience_adopts_and_the_former_character_goes_to_the_gm():
    table = voted(Ann=True, Bo=True, Gita=False, Dev=True)
    assert [roster.director(table.world, table[each].ref) for each in (HARL, MIRA)] == ["Ann", "Gita"]
    table.do("Dev", "ask", page=HARL, question="How old?")
    assert table.waiting("answer", "vote") == [("Bo", "answer")]


def test_only_votes_cast_count():
    table = voted(Ann=True, Bo=False, Dev=False)
    assert table.waiting("vote") == [("Gita", "vote")]
    assert table.do("Bo", "close-vote", character=HARL) == "The table turned down Ann as Old Harl."


@pytest.mark.parametrize(("yes", "plays"), [(True, HARL), (False, MIRA)])
def test_the_gm_decides_a_tie(yes, plays):
    table = voted(Ann=True, Bo=True, Gita=False, Dev=False)
    assert table.waiting("vote", "break-tie") == [("Gita", "break-tie")]
    table.do("Gita", "break-tie", character=HARL, yes=yes)
    assert table.world.start.participant("Ann").plays.id == plays


def test_the_gm_cannot_adopt_and_nobody_takes_a_player_character():
    table = saltmarch()
    assert "adopts none" in table.refused("Gita", "propose-adoption", character=HARL)
    assert table.refused("Bo", "propose-adoption", character=MIRA) == "Ann already plays Mira Voss."
    assert "other people's votes" in table.refused("Ann", "propose-adoption", character=HARL, yes=["Bo"])


def test_loose_ends_are_what_no_link_or_scene_has_touched():
    table = saltmarch()
    reef = table.introduce("Ann", "Reef")
    for _ in range(3):
        table.do("Gita", "open-scene", cast=[HARL], place=GUILD)
    loose = loose_ends(table.world)
    assert [each.id for each in (*loose.unlinked, *loose.unplayed)] == [reef, "link/guild-and-light"]
    assert [(character.id, wait) for character, wait in loose.off_stage] == [(MIRA, 3)]
    table.do("Gita", "open-scene", place=GUILD, about=[LIGHT])
    table.do("Gita", "change-cast", enter=[MIRA])
    loose = loose_ends(table.world)
    assert (loose.unplayed, loose.off_stage, table["scene/3"].in_play) == ([], [], False)


def test_a_faction_knows_who_is_loyal_to_it():
    table = saltmarch()
    table.do("Bo", "set-loyalty", character=HARL, faction=GUILD)
    table.do("Ann", "set-loyalty", character=MIRA, faction=GUILD, loyal=False)
    assert factions.all_factions(table.world) == [table[GUILD]]
    guild = table.world.page(GUILD)
    assert [each.id for each in factions.loyal_to(table.world, guild)] == [HARL]
