"""Ids, titles and links, given a table of places and a listing."""

import itertools

import pytest

from wiki_sync.places.directory import Directory
from wiki_sync.places.table import LEAVE_OUT, By, Place, WikiPage
from wiki_sync.places.titles import Titles, session_slug

DOKUWIKI, MEDIAWIKI = Titles("dokuwiki", "fen"), Titles("mediawiki", "fen")
FOLDERS = ("character", "element", "note", "scene", "session", "index")
PEOPLE = Place(By.CATEGORY, "People", "character")


def directory(titles, places, *pages):
    pages = [WikiPage(page, "1") if isinstance(page, str) else page for page in pages]
    return Directory(titles, places, pages, folders=FOLDERS)


def person(title, number=0):
    return WikiPage(title, "1", categories=("People",), number=number)


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("session_01", "1"),
        ("Session 7: The Feast", "7"),
        ("Greywater session 12", "12"),
        ("Sitzung 3", "3"),
        ("s07", "7"),
        ("04_the_feast", "4"),
        ("The 3 Kings", "the-3-kings"),
        ("Session 2019-03-07", "2019-03-07"),
        ("2019_03_07_feast", "2019-03-07-feast"),
        ("7 March 2019", "7-march-2019"),
        ("March 7, 2019", "march-7-2019"),
    ],
)
def test_a_session_keeps_its_number_and_a_date_is_none(name, slug):
    assert session_slug(name) == slug


@pytest.mark.parametrize(
    ("as_id", "as_title", "page_id"),
    [
        ("fen:house_rules", "Fen/House rules", "house-rules"),
        ("fen:lore:müller", "Fen/Lore/Müller", "lore/muller"),
        ("fen:🐉", "Fen/🐉", "dragon"),
    ],
)
def test_both_wikis_give_a_page_the_same_id(as_id, as_title, page_id):
    assert directory(DOKUWIKI, (), as_id).ids == {as_id: page_id}
    assert directory(MEDIAWIKI, (), as_title).ids == {as_title: page_id}


def test_a_page_comes_first_then_the_longer_namespace_and_the_campaigns_folders_stay():
    places = [
        Place(By.NAMESPACE, "fen", "note"),
        Place(By.NAMESPACE, "fen:people", "character"),
        Place(By.NAMESPACE, "fen:people:old", LEAVE_OUT),
        Place(By.PAGE, "Fen:People:The Mill", "element"),
    ]
    titles = [
        "fen:lore",
        "fen:people:hob:start",
        "fen:people:old:hob",
        "fen:people:the_mill",
        "fen:scene:1",
        "fens:x",
    ]
    assert directory(DOKUWIKI, places, *titles).ids == {
        "fen:lore": "note/lore",
        "fen:people:hob:start": "character/hob",
        "fen:people:the_mill": "element/the-mill",
        "fen:scene:1": "scene/1",
    }


def test_namesakes_get_the_same_ids_in_any_order():
    pages = [person("Hob", 9), person("HOB", 4), person("Hob!", 12)]
    for ordered in itertools.permutations(pages):
        assert directory(MEDIAWIKI, [PEOPLE], *ordered).ids == {
            "HOB": "character/hob",
            "Hob": "character/hob-9",
            "Hob!": "character/hob-12",
        }


def test_links_in_every_form():
    loop = WikiPage("Round", "1", redirect="Round")
    found = directory(
        MEDIAWIKI, [PEOPLE], person("Old Müller"), WikiPage("The Miller", "1", redirect="Old Müller"), loop
    )
    for link in ("Old Müller", "old_Müller", " Old  Mu\u0308ller", "the_Miller"):
        assert found.page_id(link) == "character/old-muller"
    assert (found.page_id("Old müller"), found.page_id("Round")) == (None, None)
    assert found.aliases("character/old-muller") == ("The Miller",)


def test_a_redirect_in_another_namespace_leads_on_but_tells_no_name():
    """That namespace may be closed to the players."""
    places = [Place(By.NAMESPACE, "fen", "character")]
    found = directory(DOKUWIKI, places, "fen:hob", WikiPage("fen:gm:the_killer", "1", redirect="fen:hob"))
    assert (found.page_id("fen:gm:the_killer"), found.aliases("character/hob")) == ("character/hob", ())


@pytest.mark.parametrize(
    ("page_id", "name", "title"),
    [
        ("character/bjorn-the-red", "Bjørn the Red", "Bjørn the Red"),
        ("character/mill", "Mill", "Mill (character)"),
        ("character/hob-2", "Hob", "Hob 2"),
        ("character/talk-x", "Talk:X", "Talk X"),
        ("character/a-b", "[[a|b]]", "A b"),
        ("scene/1", "Arrival", "Fen/scene/1"),
    ],
)
def test_a_new_page_gets_a_title_that_gives_its_id_back(page_id, name, title):
    found = directory(MEDIAWIKI, [PEOPLE], person("Hob"), "Mill")
    page = found.new_page(page_id, name)
    assert (page.title, found.proposed_id(page)) == (title, page_id)


def test_a_faction_is_not_put_among_the_places():
    found = directory(DOKUWIKI, [Place(By.NAMESPACE, "fen:towns", "element", "Place")], "fen:towns:lamp-row")
    assert found.new_page("element/new-hope", "", "place").title == "fen:towns:new-hope"
    assert found.new_page("element/new-hope", "", "Faction").title == "fen:element:new-hope"


def test_an_id_that_was_stored_under_the_earlier_rule_stays():
    stored = directory(DOKUWIKI, ()).revised((), None, ["house_rules"])
    assert stored.revised((), [WikiPage("fen:house_rules", "1")], ["house_rules"]).ids == {
        "fen:house_rules": "house_rules"
    }
    stored = directory(MEDIAWIKI, ()).revised((), None, ["o'brien-(old)"])
    listed = [WikiPage("Fen/O'Brien (old)", "1")]
    assert stored.revised((), listed, ["o'brien-(old)"]).ids == {"Fen/O'Brien (old)": "o'brien-(old)"}


def test_a_page_with_unsent_changes_does_not_leave():
    found = directory(MEDIAWIKI, [PEOPLE], person("Hob"))
    ids, listed = ["character/hob"], [WikiPage("Hob", "2")]
    assert found.revised([PEOPLE], listed, ids).ids == {}
    assert found.revised([PEOPLE], listed, ids, unsent=ids).ids == {"Hob": "character/hob"}


def test_a_tag_takes_no_page_of_another_campaign():
    places = [Place(By.TAG, "npc", "character"), Place(By.NAMESPACE, "fen", "note")]
    pages = [WikiPage(title, "1", tags=("npc",)) for title in ("fen:hob", "moor:kit")]

    assert Directory(Titles("dokuwiki", "fen"), places, pages).ids == {"fen:hob": "character/hob"}
