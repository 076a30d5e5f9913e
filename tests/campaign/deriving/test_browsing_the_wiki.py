"""The wiki as somebody finds it who never opens the app, and what that may cost the record: nothing."""

import random
import re
from html import unescape
from urllib.parse import unquote, urljoin

import pytest

from tests.durability.homes import GUILD, HARL, MIRA, connect, essence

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
    wiki.edit_by_hand(table.name, MIRA, f"{source}\nShe hums.")
    table["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=19)

    assert table.sync()["complete"]
    assert other.sync()["complete"]

    for each in (table, other):
        [notes] = each.campaign.world.page(MIRA).sections
        assert (notes.heading, notes.text.split()) == ("Notes", ["barnacled", "She", "hums."])
    assert read(wiki, table, MIRA).count("barnacled") == read(wiki, table, MIRA).count("Played by") == 1


def test_the_report_and_search_ignore_sections_present_stale_edited_or_deleted(table, wiki, install):
    def seen(each):
        queries = ("Mira", "guild", "played", "glance", "Tablekeep", "Navigation", "mentioned")
        found = [each["Ann"].json("search", q=query, wait=1) for query in queries]
        links = {page.id: page.links for page in each.campaign.world}
        return essence(each.report()), [[hit["page"] for hit in reply["results"]] for reply in found], links

    pages = sorted(page.id for page in table.campaign.world)
    stale = {page_id: wiki.source(table.name, page_id) for page_id in pages}
    table["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=26)
    table.sync()
    expected, chance = seen(table), random.Random(1)
    wiki.await_next_second()
    for page_id in pages:
        own, lines = wiki.text(table.name, page_id), wiki.source(table.name, page_id).split("\n")
        ours = [at for at, line in enumerate(lines) if line not in own.split("\n")]
        del lines[chance.choice(ours[:-1] or ours)]
        forms = [own, "\n".join(lines), *([] if page_id == MIRA else [stale[page_id]])]
        wiki.edit_by_hand(table.name, page_id, chance.choice(forms))

    assert seen(install(table.name)) == expected
    assert table.sync()["complete"]
    assert (seen(table), unreviewed(table)) == (expected, 0)
    assert "Navigation 26" in read(wiki, table, "index/characters")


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
