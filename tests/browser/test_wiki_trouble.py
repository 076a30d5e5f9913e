"""Clashes and accidents on the wiki, as the record-keeper meets them on a phone."""

import pytest
from playwright.sync_api import expect

from tests.durability.homes import MIRA, raise_navigation
from tests.wiki_sync.sync.table import FolderPlace

pytestmark = pytest.mark.browser


@pytest.fixture
def clashing(saltmarch):
    """Ask for it before `sit`, which starts the background sync."""
    raise_navigation(saltmarch, 25)
    saltmarch.edit_by_hand(MIRA, "Navigation 18", "Navigation 30")
    return saltmarch


@pytest.fixture
def rolled_back(saltmarch, tmp_path):
    restore = FolderPlace(saltmarch.campaign.folder / "pages").back_up(tmp_path / "backup")
    raise_navigation(saltmarch, 25)
    saltmarch["Ann"].do("write-note", title="Loot", text="A brass key.")
    saltmarch.sync()
    restore()
    return saltmarch


def test_writing_it_yourself_never_drops_a_wiki_edit_that_came_meanwhile(clashing, sit):
    bo = sit(clashing, "Bo")
    bo.goto(f"/c/saltmarch/versions?page={MIRA}")
    bo.get_by_text("Or write it yourself").click()
    box = bo.locator("textarea[name=text]")
    box.fill(box.input_value().replace("Navigation 25", "Navigation 28"))
    clashing.edit_by_hand(MIRA, "An envoy", "A spy")
    expect(bo.locator("blockquote")).to_contain_text("A spy")
    save = bo.get_by_role("button", name="Save this version")
    save.click()
    expect(bo.get_by_role("alert").filter(has_text="has changed again")).to_be_visible()
    assert "Navigation 28" in box.input_value()
    box.fill(box.input_value().replace("An envoy", "A spy"))
    save.click()
    expect(bo.get_by_role("heading", name="The wiki")).to_be_visible()
    assert ("Navigation 28" in clashing.text(MIRA), "A spy" in clashing.text(MIRA)) == (True, True)


def test_whoever_loses_a_clash_is_led_to_their_words(clashing, sit):
    ann, bo = sit(clashing, "Ann"), sit(clashing, "Bo")
    bo.goto(f"/c/saltmarch/versions?page={MIRA}")
    bo.get_by_role("button", name="Keep this one, on the wiki").click()
    ann.get_by_role("link", name="Your change to Mira Voss was set aside").click()
    expect(ann.locator(".differs")).to_contain_text("Navigation 25")


def test_one_tap_puts_a_rolled_back_record_back(rolled_back, sit):
    bo = sit(rolled_back, "Bo")
    bo.get_by_role("link", name="gone back to an earlier state").click()
    bo.get_by_text("What the wiki has", exact=True).click()
    bo.get_by_role("button", name="Put all 2 back").click()
    expect(bo.get_by_text("Every page is in the folder")).to_be_visible()
    assert "Navigation 25" in rolled_back.file(MIRA).read_text()
