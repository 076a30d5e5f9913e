from contextlib import closing

import pytest

from app.campaign.library import Library
from app.campaign.wiki.connection import Account, Wiki
from app.demo import open_samples
from app.settings import Settings
from app.web import create_app
from tests.durability.homes import HARL, MIRA, Home, essence, follow, login, needs, raise_navigation
from tests.support.tables import Table, picture
from tests.wiki_sync.sync.table import fail
from wiki_sync.backends.detect import detect
from wiki_sync.errors import Down


def test_a_campaign_moves_in_every_direction_with_play_in_between(table, dokuwiki, mediawiki):
    folder, doku, media = (Home(table, wiki) for wiki in (None, dokuwiki, mediawiki))
    for rating, home in enumerate((doku, media, folder, media, doku, folder), 19):
        raise_navigation(table, rating, was=rating - 1)
        report = essence(table.report())
        home.connect()
        assert essence(table.report()) == report
        assert f"Navigation {rating}" in home.text(MIRA)
    assert table.report()["balances"]["Ann"] == 39
    assert needs(table["Bo"]) == []


def test_a_return_brings_along_what_was_edited_and_undone_meanwhile(table, wiki):
    folder, away = Home(table, None), Home(table, wiki)
    table["Ann"].do("write-note", title="Scrap", text="Nothing")
    away.connect()
    raise_navigation(table, 25)
    away.by_hand.delete("note/scrap")
    table.sync()
    table["Bo"].do("let-go", page="note/scrap")
    away.edit(HARL, {"Tide lore 24": "Tide lore 26"})
    folder.edit(MIRA, {"An envoy": "A spy"})
    folder.connect()
    assert [each in folder.text(MIRA) for each in ("Navigation 25", "A spy")] == [True, True]
    assert ("Tide lore 26" in folder.text(HARL), folder.text("note/scrap")) == (True, None)


@pytest.mark.parametrize("sample", [0, 1])
def test_each_sample_campaign_comes_back_from_the_wiki_alone(app, library, wiki, sample, tmp_path):
    table = Table(app, open_samples(library)[sample])
    report = essence(table.report())
    Home(table, wiki).connect()
    with closing(Library(tmp_path / "empty")) as empty:
        fresh_app = create_app(empty, Settings(data=empty.data))
        job = follow(fresh_app, "/api/connect", {"campaign": table.name, **login(wiki)})
        fresh = Table(fresh_app, empty.find(table.name))
        assert (job["result"]["complete"], essence(fresh.report())) == (True, report)
        shown = {page.picture for page in fresh.campaign.world} - {""}
        assert len(shown) > 5
        assert all(fresh.campaign.pictures.read(name) == table.campaign.pictures.read(name) for name in shown)
        assert fresh.host.json("changes")["changes"]["entries"] == []


def test_a_campaign_can_be_browsed_before_its_pictures_arrive(table, wiki, tmp_path):
    Home(table, wiki).connect()
    seen = []
    with closing(Library(tmp_path / "empty")) as empty, empty.adding(table.name) as campaign:
        fresh = Table(create_app(empty, Settings(data=empty.data)), campaign)

        def look(stage, done, total):
            if (stage, done) == ("Carrying pictures", 0):
                seen.extend([campaign.pictures.has("mira.jpg"), "Mira Voss" in fresh.host.html(MIRA)])

        campaign.wiki.connect(Account(detect(wiki.url), wiki.user), wiki.password, look)
        assert (seen, campaign.pictures.read("mira.jpg")) == ([False, True], picture("mira.jpg"))


def test_an_interrupted_connect_changes_nothing_and_the_next_carries_on(table, wiki):
    home, before = Home(table, wiki), table.campaign.store.texts()

    def unplug(stage, done, total):
        if (stage, done, total) == ("Sending pages", 3, 8):
            wiki.stop()

    with pytest.raises(Down):
        table.campaign.wiki.connect(Account(detect(wiki.url), wiki.user), wiki.password, unplug)
    assert (table.campaign.store.texts(), table["Bo"].json("wiki")["wiki"]) == (before, None)
    raise_navigation(table, 25)
    assert table.sync()["complete"]
    assert "Navigation 25" in table.file(MIRA).read_text()
    wiki.start()
    home.connect()
    assert [home.by_hand.revisions(page_id) for page_id in (MIRA, HARL, "start")] == [2, 1, 1]


def test_a_fault_in_the_switch_itself_leaves_the_campaign_in_its_folder(table, mediawiki, monkeypatch):
    before, switch = table.report(), Wiki._switch
    with monkeypatch.context() as patch:
        patch.setattr(Wiki, "_switch", lambda *arguments: switch(*arguments) or fail(Down())())
        assert "cannot be reached" in Home(table, mediawiki).try_to_connect()["error"]
    assert (table.report(), table["Bo"].json("wiki")["wiki"]) == (before, None)
    raise_navigation(table, 25)
    table.sync()
    assert "  * Navigation 25" in table.file(MIRA).read_text()


def test_somebody_elses_page_is_never_overwritten(table, wiki):
    home = Home(table, wiki)
    home.by_hand.edit("start", "Our chess club\n")
    assert "already there: start" in home.try_to_connect()["error"]
    assert (home.text("start"), home.text(MIRA)) == ("Our chess club\n", None)
    assert home.try_to_connect(keep_both=True)["result"]["complete"] is False
    assert table["Bo"].json("versions", page="start")["theirs"].strip() == "Our chess club"


def test_no_link_stays_red_because_its_page_was_sent_later(table, mediawiki):
    Home(table, mediawiki).connect()
    html = mediawiki.html(table.name, MIRA)
    assert ("The Tide Guild</a>" in html, "redlink" in html) == (True, False)


def test_markup_that_could_not_be_converted_is_listed(table, mediawiki):
    table.edit_by_hand(MIRA, "she says.", "she says.((A footnote))")
    result = Home(table, mediawiki).try_to_connect()["result"]
    assert result == {
        "complete": True,
        "unconverted": [[MIRA, 8, "((A footnote))"]],
        "differences": [],
        "pictures": [],
    }


def test_initial_import_a_campaign_that_is_not_there_leaves_nothing(app, library, wiki):
    job = follow(app, "/api/connect", {"campaign": "nowhere", **login(wiki)})
    assert ("Check its spelling" in job["error"], library.names()) == (True, [])
