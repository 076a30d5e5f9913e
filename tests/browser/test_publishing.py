"""Ending an evening on a phone, and looking around the samples."""

import pytest
from playwright.sync_api import expect

from tests.support.taps import Thumb

pytestmark = pytest.mark.browser
GROWTH = "raised Navigation from 18 to 20"


@pytest.fixture
def played(saltmarch):
    saltmarch["Ann"].do("raise-trait", character="character/mira-voss", trait="Navigation", to=20)
    return saltmarch


@pytest.mark.parametrize("opened", [True, False])
def test_publishing_takes_two_taps(played, sit, opened):
    if opened:
        played["Bo"].do("open-session")
    bo = Thumb(sit(played, "Bo"))

    bo.follow("Publish…").type("The story", "We sank.").tap("Publish")

    bo.page.wait_for_url("**/session/2")
    expect(bo.page.get_by_role("article")).to_contain_text(GROWTH)
    assert played.campaign.world.page("session/2").description == "We sank."
    assert bo.taps == 2


@pytest.mark.parametrize("scripts", [True, False])
def test_a_preview_keeps_the_edits_and_publishes_them(played, sit, scripts):
    bo = Thumb(sit(played, "Bo", java_script_enabled=scripts))
    bo.follow("Publish…").type("Title", "Wet feet").type("The story", "We **sank**.")
    bo.tap(bo.page.get_by_role("listitem").filter(has_text=GROWTH).get_by_label("Leave out"))
    points = bo.page.get_by_role("listitem").filter(has_text="Ann: 43 points")
    points.get_by_text("Reword").click()
    expect(points.get_by_label("In your own words")).to_have_value("Ann: 43 points" if scripts else "")
    points.get_by_label("In your own words").fill("Ann: plenty")
    bo.tap("Preview")

    expect(bo.page.locator("#preview")).to_contain_text("We sank.")
    expect(bo.page.locator("#preview")).not_to_contain_text(GROWTH)
    assert played.text("session/2") is None
    bo.tap("Publish")

    bo.page.wait_for_url("**/session/2")
    page = played.campaign.world.page("session/2")
    assert (page.title, page.description) == ("Wet feet", "We **sank**.")
    assert [section.heading for section in page.sections] == ["Closing points"]
    assert "* Ann: plenty\n" in played.text("session/2")


def test_the_first_page_opens_a_sample_whose_seats_are_one_tap_apart(device, library):
    page = device(f"/host/{library.key.token()}")

    page.get_by_role("button", name="Look around a sample").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann")
    page.locator("#sample-seats").get_by_role("button", name="Gita").click()

    expect(page.get_by_role("heading", level=1)).to_have_text("Gita")
