"""Ids and links on wikis as they are really set up, and in folders as people name their files."""

import pytest

from app.campaign.library import Library
from app.campaign.wiki.connecting import Connection
from tests.durability.homes import Home

NOTE = "====== {} ======\n\nWords.\n"


@pytest.fixture
def table(import_sample, campaign_name):
    return import_sample("saltmarch", campaign_name)


def links(table, page_id):
    table.sync()
    return table.campaign.world.page(page_id).links


def test_dokuwiki_ids_with_accents_emoji_and_slashes(table, dokuwiki):
    dokuwiki.configure("$conf['deaccent'] = 0; $conf['useslash'] = 1;")
    Home(table, dokuwiki).connect()
    for name in ("müller", "🐉"):
        dokuwiki.edit_by_hand(table.name, name, NOTE.format(name))
    dokuwiki.edit_by_hand(
        table.name, "lore/list", f"[[..:Müller]], [[{table.name}/🐉]], [[{table.name}/character/mira-voss]]"
    )
    assert links(table, "lore/list") == ("muller", "dragon", "character/mira-voss")
    table["Bo"].do("describe", page="muller", text="He grinds.")
    assert table.sync()["complete"]
    assert "He grinds." in dokuwiki.html(table.name, "müller")


def test_without_useslash_a_slash_is_part_of_a_name(table, dokuwiki):
    Home(table, dokuwiki).connect()
    dokuwiki.edit_by_hand(table.name, "list", "[[character/mira-voss]]")
    assert links(table, "list") == ("character-mira-voss",)


def test_files_named_by_hand_reach_the_wiki_under_the_same_ids(table, wiki):
    pages = table.campaign.folder / "pages"
    table.sync()
    (pages / "House rules.txt").write_text(NOTE.format("House rules"))
    (pages / "Mu\u0308ller.txt").write_text(NOTE.format("Müller"), encoding="utf-8")
    (pages / "list.txt").write_text("[[House rules]] and [[Müller]]\n", encoding="utf-8")
    assert links(table, "list") == ("house-rules", "mueller")
    Home(table, wiki).connect()
    assert links(table, "list") == ("house-rules", "mueller")
    assert table.campaign.world.page("house-rules").name == "House rules"
    html = wiki.html(table.name, "list")
    assert "redlink" not in html
    assert "wikilink2" not in html


def test_a_campaign_with_an_underscore_reaches_mediawiki(campaign_name, mediawiki, tmp_path):
    name = f"my_{campaign_name}"
    mediawiki.api("edit", title=f"{name}/start", text="= Ours =\n* '''Game:''' Any")
    library = Library(tmp_path / "data")
    try:
        login = {"url": mediawiki.url, "user": mediawiki.user, "password": mediawiki.password}
        Connection(campaign=name, **login).make(library, lambda stage, done, total: None)
        campaign = library.find(name)
        campaign.store.save("note/tides", "Twice a day.\n", "Add")
        assert campaign.wiki.sync_now().complete
        assert (campaign.start.title, mediawiki.text(name, "note/tides")) == ("Ours", "Twice a day.")
    finally:
        library.close()


def test_a_german_mediawiki_tells_its_own_words(table, mediawiki):
    mediawiki.configure("$wgLanguageCode = 'de';")
    Home(table, mediawiki).connect()
    site = table.campaign.markup.naming.site
    assert (site.file[0], site.category[0]) == ("Datei", "Kategorie")
    assert "mini" in site.picture_options["thumbnail"]


def test_a_note_in_the_folder_becomes_a_character_and_stays_one(table):
    note = table["Bo"].do("write-note", title="Hob", text="A net-mender.")["page"]
    table["Bo"].do("describe", page="character/mira-voss", text=f"Owes [Hob]({note}).")
    table.sync()
    assert table["Ann"].refused("change-kind", page=note, kind="character")
    assert table["Bo"].do("change-kind", page=note, kind="character")["page"] == "character/hob"
    assert "character/hob" in links(table, "character/mira-voss")
    table.campaign.reload()
    assert table.campaign.world.page("character/hob").description == "A net-mender."
    assert table["Bo"].do("change-kind", page="character/hob", kind="note")["page"] == note
    assert table.campaign.start.places == ()
    assert "plays" in table["Bo"].refused("change-kind", page="character/mira-voss", kind="note")["message"]


def test_an_open_screen_still_finds_a_page_whose_kind_has_changed(table):
    note = table["Bo"].do("write-note", title="Hob", text="A net-mender.")["page"]
    table["Bo"].do("change-kind", page=note, kind="character")
    assert "A net-mender." in table["Ann"].html(note)
