"""The table of places that is proposed for a record."""

import pytest

from app.campaign.adopting.grouping import as_places, holders, propose
from app.campaign.adopting.guessing import Group
from app.campaign.adopting.sorts import Sort, group_named
from tests.campaign.adopting import layouts
from wiki_sync.places.table import By, Place, WikiPage, place_of


def sorts_in(survey):
    table = propose(survey)
    return {title: table[group].key for title, group in holders(table, survey.pages).items()}


@pytest.mark.parametrize(
    ("layout", "dialect"),
    [
        ("NESTED", "dokuwiki"),
        ("CHRONICLES", "dokuwiki"),
        ("TAGGED", "dokuwiki"),
        ("NAMELESS", "dokuwiki"),
        ("CATEGORIES", "mediawiki"),
        ("GERMAN", "mediawiki"),
        ("FLAT", "mediawiki"),
    ],
)
def test_each_page_gets_its_sort(layout, dialect):
    survey, right = layouts.survey_of(getattr(layouts, layout), dialect, layouts.PARENTS)
    assert sorts_in(survey) == right


@pytest.mark.parametrize(
    ("name", "sort"),
    [
        ("02_NonPlayerCharacters", Sort.CHARACTER),
        ("Who's who", Sort.CHARACTER),
        ("Faction leaders", Sort.CHARACTER),
        ("Characters in session 3", Sort.CHARACTER),
        ("Personnages joueurs", Sort.PC),
        ("Lugares", Sort.PLACE),
        ("Guilds of the city", Sort.FACTION),
        ("sessionlogs", Sort.SESSION),
        ("House rules", Sort.NOTE),
        ("Saltmarch", None),
    ],
)
def test_a_group_is_known_by_the_head_of_its_name(name, sort):
    assert group_named(name) is sort


@pytest.mark.parametrize(
    ("layout", "page", "kind"),
    [
        ("NESTED", WikiPage("ash:dramatis_personae:new"), "character"),
        ("NESTED", WikiPage("ash:2021:2021-04-01"), "session"),
        ("NAMELESS", WikiPage("x:zz:new"), "character"),
        ("TAGGED", WikiPage("new", tags=("location",)), "element"),
        ("FLAT", WikiPage("Session 3"), "session"),
        ("FLAT", WikiPage("Anything"), "note"),
    ],
)
def test_a_later_page_falls_under_the_same_rows(layout, page, kind):
    survey, _ = layouts.survey_of(getattr(layouts, layout), "dokuwiki")
    assert place_of(as_places(propose(survey)), page).kind == kind


def test_no_row_reaches_beyond_what_was_surveyed():
    layout = "character | Grey/Oda | NPCs | Eels.\ncharacter | Grey/Renn | NPCs | Seals."
    survey, right = layouts.survey_of(layout, "mediawiki", within=Place(By.PREFIX, "Grey/", "note"))
    assert sorts_in(survey) == right
    assert place_of(as_places(propose(survey)), WikiPage("Other/Tull", categories=("NPCs",))) is None


def test_a_survey_of_the_characters_alone_is_one_row():
    layout = "character | npcs:oda | | Eels.\ncharacter | npcs:renn | | Seals."
    survey, _ = layouts.survey_of(layout, "dokuwiki", within=Place(By.NAMESPACE, "npcs", "note"))
    assert propose(survey) == {Group(By.NAMESPACE, "npcs"): Sort.CHARACTER}


def test_an_index_does_not_cost_a_namespace_its_row():
    layout = "character | npcs:oda | #npc | Eels.\nnote | npcs:start | | * [[oda]]\nnote | snacks | | Some."
    survey, right = layouts.survey_of(layout, "dokuwiki")
    assert sorts_in(survey) == right
    assert place_of(as_places(propose(survey)), WikiPage("npcs:new")).kind == "character"


def test_a_category_named_for_the_surveyed_prefix_gets_a_row():
    layout = "character | Grey/Oda | Grey NPCs | Eels.\ncharacter | Grey/Renn | Grey NPCs | Seals."
    survey, _ = layouts.survey_of(layout, "mediawiki", within=Place(By.PREFIX, "Grey/", "note"))
    assert list(propose(survey)) == [Group(By.CATEGORY, "Grey NPCs"), Group(By.PREFIX, "Grey/")]
