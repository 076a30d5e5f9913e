"""Pages at their names on a MediaWiki, with the ids and the texts that they would have in its folders."""

import pytest

from app.campaign.deriving.setting import FOLDERS, choose_titles
from tests.durability.homes import Home, connect


@pytest.fixture
def wiki(mediawiki):
    return mediawiki


@pytest.fixture
def table(import_sample, campaign_name):
    """A start page and no other, since each page costs the wiki two edits."""
    table = import_sample("great-city", campaign_name)
    for page in [each for each in table.campaign.world if each.id != "start"]:
        table.campaign.store.save(page.id, None, "")
    table.campaign.reload()
    return table


def note(table, title, text="Words."):
    return table["Ann"].do("write-note", title=title, text=text)["page"]


def test_each_name_gets_a_title_and_reads_back_the_same(table, wiki, install):
    shown = table.name.capitalize()
    own, taken = f"Eel {shown}", f"Tide {shown}"
    wiki.api("edit", title=taken, text="Not ours.")
    Home(table, wiki).connect()
    names = [own, own, taken, f"a/b [{shown}] #1", "Help: me", "|||"]
    ids = [note(table, name) for name in names]
    linking = note(table, f"Links {shown}", f"[{own}]({ids[0]}) and [the other]({ids[1]}).")
    texts = table.campaign.store.texts()

    assert table.sync()["complete"]

    assert [wiki.title(table.name, page_id) for page_id in ids] == [
        *(own, f"{own} ({shown})", f"{taken} ({shown})", f"A b {shown} 1"),
        *(wiki.address(table.name, page_id) for page_id in ids[-2:]),
    ]
    assert wiki.source(table.name, linking).startswith(f"[[{own}]] and [[{own} ({shown})|the other]].")
    assert table.campaign.store.texts().items() >= texts.items()
    assert install(table.name).campaign.store.texts() == table.campaign.store.texts()
    filed = wiki.api("query", list="categorymembers", cmtitle=f"Category:{shown} notes")["query"]
    assert len(filed["categorymembers"]) == len(names) + 1
    assert wiki.api("query", list="prefixsearch", pssearch=own[:-1])["query"]["prefixsearch"]


def test_a_rename_moves_the_page_and_a_move_renames_it(table, wiki):
    first, second, third = (f"{word} {table.name}" for word in ("Eel", "Ling", "Cod"))
    page_id = note(table, first)
    linking = note(table, f"Links {table.name}", f"[{first}]({page_id})")
    Home(table, wiki).connect()

    table["Ann"].do("rename", page=page_id, title=second)
    assert table.sync()["complete"]
    assert wiki.title(table.name, page_id) == second
    assert not wiki.source(table.name, page_id).startswith("=")
    assert wiki.source(table.name, linking).startswith(f"[[{second}]]")

    wiki.api("move", **{"from": second, "to": third})
    assert table.sync()["complete"]
    assert table.campaign.world.page(page_id).title == wiki.title(table.name, page_id) == third
    assert wiki.source(table.name, linking).startswith(f"[[{third}]]")
    anchor = wiki.api("parse", page=wiki.address(table.name, page_id), prop="wikitext")["parse"]
    assert anchor["wikitext"] == f"#REDIRECT [[{third}]]"


def test_a_stored_campaign_keeps_its_titles_until_the_host_moves_them(table, library, wiki, install):
    page_id = note(table, name := f"Eel {table.name}")
    choose_titles(table.campaign.record, FOLDERS)
    connect(library, wiki, table.name)
    other, texts = install(table.name), table.campaign.store.texts()
    other.sync()
    assert wiki.title(table.name, page_id) == wiki.address(table.name, page_id)
    assert "use-natural-titles" in table.host.html("wiki")
    assert table["Ann"].refused("use-natural-titles")["rule"] == "not-allowed"

    table.host.do("use-natural-titles")

    assert table.sync()["complete"]
    assert other.sync()["complete"]
    assert wiki.title(table.name, page_id) == name
    assert wiki.history(table.name, page_id)[-1]["comment"].startswith("Add the page")
    assert table.campaign.store.texts() == other.campaign.store.texts() == texts
    assert other.campaign.history.count_unreviewed() == 0


def test_a_page_that_is_undone_and_made_again_gets_its_title_back(table, wiki):
    Home(table, wiki).connect()
    made = table["Ann"].do("write-note", title=(name := f"Eel {table.name}"), text="One.")
    table.sync()
    table["Ann"].do("undo", change=made["change"])
    assert table.sync()["complete"]

    page_id = note(table, name, "Two.")

    assert table.sync()["complete"]
    assert (wiki.title(table.name, page_id), wiki.source(table.name, page_id)[:4]) == (name, "Two.")
