"""The wiki as somebody finds it who never opens the app, and what that may cost the record: nothing."""

import re
from html import unescape
from urllib.parse import unquote, urljoin

import pytest

from app.campaign.deriving.setting import FOLDERS, NATURAL, choose_titles
from tests.durability.homes import GUILD, HARL, MIRA, connect
from tests.support.tables import picture

REFRESH = "Upkeep: refresh the derived text"


@pytest.fixture
def table(import_sample, library, wiki, campaign_name):
    table = import_sample("saltmarch", campaign_name)
    connect(library, wiki, campaign_name)
    return table


@pytest.fixture
def other(table, install):
    return install(table.name)


def read(wiki, table, page_id):
    return " ".join(unescape(re.sub(r"<[^>]+>", "", wiki.html(table.name, page_id))).split())


def saves(wiki, table):
    return {each.id: len(wiki.history(table.name, each.id)) for each in table.campaign.world}


def unreviewed(table):
    return table.campaign.history.count_unreviewed()


def crawl(wiki, table):
    """Each page's depth and the pages that its body links to."""
    naming = table.campaign.markup.naming
    depths, leads, queue = {"start": 0}, {}, ["start"]
    for page_id in queue:
        html = wiki.html(table.name, page_id)
        assert not re.search(r'class="(wikilink2|new)"', html), page_id
        assert not re.search(rf"{table.name}[:/]", re.sub(r"<[^>]+>", "", html), re.I), page_id
        addresses = (unquote(urljoin(wiki.url, each)) for each in re.findall(r'<a href="([^"#&]+)', html))
        titles = (re.split(r"doku\.php\?id=|index\.php/", each)[-1] for each in addresses)
        leads[page_id] = set(filter(table.campaign.world.page, map(naming.page_id, titles)))
        for target in leads[page_id] - depths.keys():
            depths[target] = depths[page_id] + 1
            queue.append(target)
    return depths, leads


@pytest.mark.parametrize("sample", ["saltmarch", "great-city"])
def test_a_reader_reaches_every_page_in_three_clicks(import_sample, library, wiki, campaign_name, sample):
    table = import_sample(sample, campaign_name)
    connect(library, wiki, campaign_name)
    world = table.campaign.world

    depths, leads = crawl(wiki, table)

    assert depths.keys() == {page.id for page in world}
    assert max(depths.values()) <= 3
    assert all("start" in leads[page_id] for page_id in depths if page_id != "start")
    for link in (page for page in world if page.kind == "link" and not page.withdrawn):
        one, other = (end.id for end in link.between)
        assert {other, link.id} <= leads[one]
        assert {one, link.id} <= leads[other]


def test_a_refresh_is_minor_and_another_install_neither_reviews_nor_repeats_it(table, other, wiki):
    before = saves(wiki, table)
    table["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=26)
    table.sync()
    other.sync()
    table.sync()

    edited = {page_id: count - before[page_id] for page_id, count in saves(wiki, table).items()}
    refreshed = {"start", HARL, "index/characters", "index/experts"}
    assert {page_id: count for page_id, count in edited.items() if count} == dict.fromkeys(
        {MIRA, *refreshed}, 1
    )
    assert re.search("Expert in: [^:]*Navigation", read(wiki, table, MIRA))
    assert "Navigation 26" in read(wiki, table, "index/characters")
    last = wiki.history(table.name, HARL)[0]
    assert last["comment"].startswith(REFRESH)
    assert last.get("minor") or last["type"] == "e"
    assert unreviewed(other) == 0
    assert other.campaign.store.texts() == table.campaign.store.texts()


def test_words_typed_in_the_section_become_the_pages_own(table, other, wiki):
    source = wiki.source(table.name, MIRA).replace("Played by:** Ann", "Played by:** Ann, barnacled")
    source = source.replace("Played by:''' Ann", "Played by:''' Ann, barnacled")
    wiki.await_next_second()
    wiki.edit_by_hand(table.name, MIRA, f"{source}\nShe hums.")
    table["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=19)

    assert table.sync()["complete"]
    assert other.sync()["complete"]

    for each in (table, other):
        [notes] = each.campaign.world.page(MIRA).sections
        assert (notes.heading, notes.text) == ("Notes", "Beside “Played by”: barnacled\n\nShe hums.")
    assert read(wiki, table, MIRA).count("barnacled") == read(wiki, table, MIRA).count("Played by:") == 1


def test_a_section_that_lost_its_heading_and_its_last_line_is_no_fact(table, wiki, install):
    texts, lines = table.campaign.store.texts(), wiki.source(table.name, GUILD).rstrip().split("\n")
    wiki.await_next_second()
    wiki.edit_by_hand(table.name, GUILD, "\n".join(each for each in lines[:-1] if "At a glance" not in each))
    assert "Members" in wiki.text(table.name, GUILD)

    assert install(table.name).campaign.store.texts() == texts
    assert table.sync()["complete"]

    assert (table.campaign.store.texts(), unreviewed(table)) == (texts, 0)
    assert read(wiki, table, GUILD).count("Members") == 1


def test_a_scene_leads_to_its_neighbours_and_a_place_to_its_map(
    import_sample, library, dokuwiki, campaign_name
):
    table = import_sample("saltmarch", campaign_name)
    gita = table["Gita"]
    scenes = [gita.do("open-scene", name=name, cast=[MIRA])["page"] for name in ("Dawn", "Noon", "Dusk")]
    chart = gita.do("make-map", name="Coast", picture=gita.upload(picture()))["page"]
    gita.do("pin-page", map=chart, page=GUILD, across=1, down=1)
    gita.do("hide-pin", map=chart, page=HARL, across=2, down=2)
    connect(library, dokuwiki, table.name)

    assert "The scene before: Dawn The scene after: Dusk Mira Voss An envoy" in read(
        dokuwiki, table, scenes[1]
    )
    assert "On the map: Coast" in read(dokuwiki, table, GUILD)
    assert "Coast" not in read(dokuwiki, table, HARL)


def test_a_new_name_reaches_the_labels_and_a_duplicate_leads_on(table, other, wiki):
    ann, bo = table["Ann"], table["Bo"]
    text = f"[The Tide Guild]({GUILD}), or [those crooks]({GUILD})."
    note = ann.do("write-note", title="Gossip", text=text)["page"]
    copy = ann.do("write-note", title="Tattle", text="More.")["page"]
    table.sync()
    other.sync()

    bo.do("rename", page=GUILD, title="The Salt Guild")
    bo.do("merge-pages", duplicate=copy, into=note)
    table.sync()
    other.sync()

    assert "The Salt Guild, or those crooks." in read(wiki, table, note)
    assert "This is now Gossip" in read(wiki, table, copy)
    assert "Merged into Gossip" in read(wiki, table, "index/withdrawn")
    assert unreviewed(other) == 0


@pytest.mark.parametrize("wiki", ["mediawiki"], indirect=True)
@pytest.mark.parametrize("titles", [NATURAL, FOLDERS])
def test_a_duplicate_is_a_redirect_until_the_merge_is_undone(
    import_sample, library, wiki, campaign_name, install, titles
):
    table = import_sample("great-city", campaign_name)
    choose_titles(table.campaign.record, titles)
    ann = table["Ann"]
    kept, copy = (ann.do("write-note", title=name, text=f"{name}.")["page"] for name in ("Gossip", "Tattle"))
    connect(library, wiki, table.name)

    def shown():
        assert table.sync()["complete"]
        return wiki.api("parse", page=wiki.title(table.name, copy), redirects=1)["parse"]["title"]

    merge = ann.do("merge-pages", duplicate=copy, into=kept)
    assert shown() == wiki.title(table.name, kept)
    assert install(table.name).campaign.store.texts() == table.campaign.store.texts()

    ann.do("undo", change=merge["change"])
    assert shown() == wiki.title(table.name, copy)
    ann.do("merge-pages", duplicate=copy, into=kept)
    table.sync()
    ann.do("rename", page=kept, title="Rumour")
    assert shown() == wiki.title(table.name, kept)
    assert (table.campaign.store.vanished(), unreviewed(table)) == ([], 0)


def test_a_new_label_gives_way_to_somebody_who_is_editing(import_sample, library, dokuwiki, campaign_name):
    table = import_sample("saltmarch", campaign_name)
    note = table["Ann"].do("write-note", title="Gossip", text=f"[The Tide Guild]({GUILD}) lies.")["page"]
    connect(library, dokuwiki, table.name)
    dokuwiki.await_next_second()
    form, source = dokuwiki.open_editor(table.name, note), dokuwiki.source(table.name, note)
    table["Bo"].do("rename", page=GUILD, title="Salt")
    table.sync()

    dokuwiki.save_editor(form, source.replace("]] lies", "]]'s boss lies").replace("\n[[", "\nSo [[", 1))

    assert table.sync()["complete"]
    assert "So Salt" in read(dokuwiki, table, note)
    assert "boss lies" in read(dokuwiki, table, note)


def test_an_index_that_somebody_wrote_over_is_not_retired(import_sample, library, dokuwiki, campaign_name):
    table = import_sample("saltmarch", campaign_name)
    connect(library, dokuwiki, table.name)
    dokuwiki.await_next_second()
    dokuwiki.edit_by_hand(table.name, "index/characters", "Ask Bo for the list.")
    table.sync()

    table["Bo"].do("set-derived-sections", on=False)
    table.sync()

    assert dokuwiki.source(table.name, "index/characters").strip() == "Ask Bo for the list."


def test_one_setting_removes_it_all(table, wiki):
    table["Bo"].do("set-derived-sections", on=False)

    assert table.sync()["complete"]

    for page_id, text in table.campaign.store.texts().items():
        assert "tablekeep-" not in wiki.source(table.name, page_id)
        assert wiki.text(table.name, page_id).split() == text.split()
    assert not wiki.source(table.name, "index/characters")


def test_a_draft_is_on_no_page(table, wiki):
    table["Gita"].do("write-note", title="Kraken", text=f"It wants [her]({MIRA}).", hidden=True)

    table.sync()

    assert not [each.id for each in table.campaign.world if "raken" in wiki.source(table.name, each.id)]
