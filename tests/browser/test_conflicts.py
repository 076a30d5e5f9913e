"""Conflicts on phones: the taps they take, what a sealed bid leaves behind, and one laptop for everybody."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, TV
from tests.support.taps import Thumb

pytestmark = pytest.mark.browser
MIRA, HARL = "character/mira-voss", "character/old-harl"
LOADED = "(name) => performance.getEntriesByType('resource').some((each) => each.name.endsWith(name))"
FOG = {"conflict": "conflict/fog"}


@pytest.fixture
def quay(saltmarch):
    saltmarch["Gita"].do("open-scene", name="The quay", cast=[MIRA, HARL])
    return saltmarch


@pytest.fixture
def fog(quay):
    quay["Gita"].do("open-conflict", characters=[MIRA], obstacle="Fog", rating=20, name="Fog")
    return quay


def totals(page, *expected):
    expect(page.locator(".total")).to_have_text([str(each) for each in expected])
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")


def among(page, legend, name):
    return page.get_by_role("group", name=legend).get_by_label(name, exact=True)


def test_a_player_opens_a_conflict_with_an_obstacle_in_two_taps(quay, sit):
    thumb = Thumb(sit(quay, "Ann")).follow("Open a conflict")
    thumb.type("Obstacle", "Fog").type("Its number", 20).tap("Open a conflict")
    expect(thumb.page.get_by_role("heading", level=1)).to_have_text("Mira Voss against Fog")
    totals(thumb.page, 0, 20)
    assert thumb.taps == 2


@pytest.mark.parametrize(
    ("name", "link"), [("Ann", "Open a conflict"), ("Gita", "Open a conflict for Mira Voss")]
)
def test_a_conflict_between_characters_takes_three_taps(quay, sit, name, link):
    thumb = Thumb(sit(quay, name)).follow(link)
    thumb.tap(among(thumb.page, "Or against characters", "Old Harl")).tap("Open a conflict")
    expect(thumb.page.get_by_role("heading", level=1)).to_have_text("Mira Voss against Old Harl")
    assert thumb.taps == 3


def test_one_tap_invokes_a_trait_for_the_whole_room_to_see_and_another_takes_it_back(fog, sit):
    tv = sit(fog, "Dev", viewport=TV)
    tv.goto("/c/saltmarch/table")
    thumb = Thumb(sit(fog, "Ann")).tap("Invoke Navigation 18")
    totals(thumb.page, 18, 20)
    totals(tv, 18, 20)
    assert thumb.taps == 1
    thumb.tap("Take back Navigation 18")
    totals(thumb.page, 0, 20)


def test_fate_is_bid_in_two_taps_and_the_amount_is_left_nowhere_on_the_device(fog, sit):
    fog["Ann"].do("invoke", character=MIRA, trait="Navigation", **FOG)
    fog["Gita"].do("call-fate", **FOG)
    thumb = Thumb(ann := sit(fog, "Ann"))
    ann.wait_for_function(LOADED, arg="fate.js")
    thumb.type("Or any number", 7)
    expect(ann.locator("output")).to_have_text("7 points = +28, which makes 46")
    thumb.tap("3 points = +12", "radio")
    fog["Gita"].do("bid-fate", points=1, **FOG)
    expect(ann.locator(".invoked .sealed")).to_have_count(1)
    expect(ann.locator("output")).to_have_text("3 points = +12, which makes 30")
    assert ann.evaluate("Object.values(localStorage).filter((kept) => kept.includes('points'))") == []
    thumb.tap("Seal my bid")
    expect(ann.locator(".toast > span")).to_have_text("Ann has sealed a Fate bid.")
    expect(ann.get_by_text("3 points = +12")).to_be_hidden()
    assert thumb.taps == 2
    fog["Gita"].do("reveal-fate", **FOG)
    totals(ann, 30, 24)


def test_a_bid_that_was_chosen_but_skipped_leaves_the_screen(fog, sit):
    fog["Gita"].do("call-fate", **FOG)
    ann = Thumb(sit(fog, "Ann")).tap("5 points = +20", "radio").page
    fog["Gita"].do("reveal-fate", skip=True, **FOG)
    expect(ann.get_by_text("Fog wins.")).to_be_visible()
    expect(ann.get_by_role("button", name="Seal my bid")).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without"])
def test_the_record_keeper_runs_a_whole_conflict_on_one_laptop(fog, sit, scripts):
    bo = sit(fog, "Bo", viewport=LAPTOP, java_script_enabled=scripts)
    thumb = Thumb(bo).tap(bo.locator(".headline")).tap("Invoke Navigation 18").tap("Invoke Big 10")
    totals(bo, 28, 20)
    thumb.tap(bo.get_by_text("Vetoes, penalties and identities")).tap("Veto Big")
    totals(bo, 18, 20)
    for danger in ("Lost cargo", "Late"):
        thumb.follow("Add one").type("What would happen", danger).tap("Add a danger or augment")
    thumb.tap("Call for Fate").follow("Enter paper bids, or go on without Ann and Gita")
    thumb.type("Ann's paper bid", 3).type("Gita's paper bid", 1).tap("Reveal Fate")
    totals(bo, 30, 24)
    thumb.follow("Type in real dice")
    for number, face in enumerate(("Minus", "Blank", "Plus"), 1):
        thumb.tap(among(bo, f"Die {number}", face))
    thumb.tap("Roll the dice").tap("Danger Late", "checkbox").tap("Spend the dice")
    expect(bo.get_by_text("Cancelled", exact=True)).to_be_visible()
    thumb.follow("Say who watched").type(bo.get_by_placeholder("The dockers"), "The pilots")
    thumb.tap("Say who watched")
    expect(bo.get_by_text("Seen by The pilots (unskilled) to beat 20")).to_be_visible()
    thumb.tap("Apply Navigation 21 to Mira Voss")
    expect(bo.get_by_role("button", name="Apply")).to_have_count(0)
    assert "Navigation 18/21" in fog.text(MIRA)
    assert "| Ann | Danger | Lost cargo | happens |" in fog.text("conflict/fog")
    assert fog.report()["balances"]["Ann"] == 42
