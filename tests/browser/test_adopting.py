"""Adopting two wikis that were written without Tablekeep in mind, as the host does it."""

import json
import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from app.cli import main
from app.rules.character import Character
from app.web.screens.hosting import adopting
from tests.support.groups import everything_on, hand_made, wiki_with
from tests.support.tables import Table

pytestmark = pytest.mark.browser
PICTURES = ("harl.jpg", "map.jpg", "mira.jpg")
FRONT = {"dokuwiki": "doku.php?id=saltmarch:npcs:old_harl", "mediawiki": "index.php?title=Old_Harl"}
NAMES = {"dokuwiki": "Saltmarch", "mediawiki": "Greywater"}


@pytest.fixture
def theirs(wiki, tmp_path):
    """A wiki of its own: the shared one holds other tests' campaigns."""
    pictures = [f"saltmarch:{each}" if wiki.kind == "dokuwiki" else each.capitalize() for each in PICTURES]
    with wiki_with(wiki.kind, tmp_path / "wiki", hand_made(wiki.kind), pictures) as started:
        yield started


def survey(host, wiki, name, **more):
    host.get_by_role("link", name="Adopt your wiki").click()
    typed = {
        "url": f"{wiki.url}/{FRONT[wiki.kind]}",
        "campaign": name,
        "user": wiki.user,
        "password": wiki.password,
    }
    for field, value in (typed | more).items():
        host.locator(f"[name={field}]").fill(value)
    host.get_by_role("button", name="See what is there").click()


def names_of(table, kind, category=None):
    pages = (page for page in table.campaign.world if page.kind == kind)
    return sorted(
        page.name.removeprefix("The ") for page in pages if not category or page.category == category
    )


def test_a_hand_made_wiki_is_adopted_with_no_choice_changed(theirs, app, library, device, tmp_path):
    before, name = everything_on(theirs), NAMES[theirs.kind]
    host = device(f"/host/{library.key.token()}")
    survey(host, theirs, name)
    expect(host.get_by_text("Ann plays Mira")).to_be_visible(timeout=60_000)
    assert everything_on(theirs) == before
    assert library.names() == []
    host.get_by_role("button", name=f"Adopt {name}").click()
    expect(host).to_have_url(re.compile(f"/c/{name.lower()}/$"), timeout=60_000)

    table = Table(app, library.find(name.lower()))
    world, report = table.campaign.world, table.report()
    assert names_of(table, "character") == ["Duchess Orla", "Kit Sparrow", "Mira Voss", "Old Harl"]
    assert names_of(table, "element", "Place") == ["Drowned Light", "Eastport"]
    assert names_of(table, "element", "Faction") == ["Crown", "Tide Guild"]
    notes = {"dokuwiki": ["Calendar", "NPCs", "Open mysteries", "Saltmarch"], "mediawiki": ["Greywater"]}
    assert names_of(table, "note") == notes[theirs.kind]
    plays = {each.name: each.plays and each.plays.id for each in world.start.participants}
    assert plays == {"Ann": "character/mira-voss", "Bo": "character/kit-sparrow", "Gita": None}
    assert (report["balances"], report["findings"]) == ({"Ann": 100, "Bo": 100, "Gita": None}, [])
    assert report["experts"]["Navigation"] == ["character/old-harl"]
    harl = world.find("The Ferryman", Character)
    assert harl.id == "character/old-harl"
    assert table.campaign.pictures.has(harl.picture)
    assert harl.id in world.page("element/eastport").links
    if theirs.kind == "dokuwiki":
        assert [str(world.page(f"session/{n}").date) for n in (1, 2)] == ["2019-03-07", "2019-03-14"]

    adopted = everything_on(theirs)
    assert len(adopted.keys() - before.keys()) == 1
    assert {title: adopted[title] for title in before} == before

    table["Ann"].do("raise-trait", character="character/mira-voss", trait="Navigation", to=25)
    assert table.sync()["complete"]
    [mira] = [
        each["wiki_title"] for each in table.host.json("pages")["pages"] if each["title"] == "Mira Voss"
    ]
    assert everything_on(theirs) == adopted | {mira: before[mira].replace("Navigation 18", "Navigation 25")}
    assert table.report()["balances"]["Ann"] == 93

    def elsewhere(*words):
        settings = {"TABLEKEEP_DATA": str(tmp_path / "fresh"), "TABLEKEEP_WIKI_PASSWORD": theirs.password}
        result = CliRunner().invoke(main, words, env=settings, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    elsewhere("connect", table.name, theirs.url, "--user", theirs.user)
    assert json.loads(elsewhere("status", table.name, "--json")) == table.report()
    assert json.loads(elsewhere("pages", table.name, "--json")) == table.host.json("pages")
    assert table["Gita"].do("open-session")["page"] == "session/3"


def test_the_host_changes_a_row_and_finds_one_page_among_many(library, device, tmp_path, monkeypatch):
    monkeypatch.setattr(adopting, "PAGES_OFFERED", 6)
    for path in ("Zed/Lamp.md", "Zed/Rope.md", *(f"NPCs/Sailor {letter}.md" for letter in "ABCDEFG")):
        (tmp_path / "old" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "old" / path).write_text("Words.")
    host = device(f"/host/{library.key.token()}")
    host.goto("/adopt?folder=")
    host.get_by_label("The folder").fill(str(tmp_path / "old"))
    host.get_by_role("button", name="See what is there").click()
    host.get_by_label("Everything else").select_option("Other things in the world")
    host.get_by_label("Find a page to change").fill("sailor g")
    host.keyboard.press("Enter")
    host.get_by_label("NPCs/Sailor G").select_option("Notes")
    host.get_by_label("The GM").fill("Gita")
    host.get_by_label("Your own name").fill("Nobody")
    host.get_by_role("button", name="Adopt Old").click()
    expect(host.get_by_role("alert")).to_contain_text("Nobody at this table")
    host.get_by_label("Your own name").fill("Gita")
    host.get_by_role("button", name="Adopt Old").click()
    expect(host).to_have_url(re.compile("/c/old/$"))
    ids = {page.id for page in library.find("old").world}
    assert ids > {"element/lamp", "element/rope", "character/sailor-a", "note/sailor-g"}
