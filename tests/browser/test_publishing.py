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
def test_lines_are_reworded_in_plain_words_or_left_out(played, sit, scripts):
    played["Ann"].do("add-trait", character="character/mira-voss", trait="Knots", rating=2)
    bo = Thumb(sit(played, "Bo", java_script_enabled=scripts))
    bo.follow("Publish…").type("Title", "Wet feet").type("The story", "We **sank**.")
    lines = bo.page.locator("#recap").get_by_role("listitem")
    bo.tap(lines.filter(has_text="Ann: 41 points").get_by_label("Leave out"))
    growth = lines.filter(has_text="Mira Voss")
    growth.get_by_text("Reword").click()
    drafted = f"Mira Voss {GROWTH} and gained Knots 2."
    expect(growth.get_by_label("In your own words")).to_have_value(drafted if scripts else "")
    growth.get_by_label("In your own words").fill("At last Mira Voss can steer.")
    if not scripts:
        bo.tap("Save the draft, and look for names")

    expect(bo.page.locator("#as-published")).to_contain_text("At last Mira Voss can steer.")
    assert played.text("session/2") is None
    bo.tap("Publish")

    bo.page.wait_for_url("**/session/2")
    page, text = played.campaign.world.page("session/2"), played.text("session/2")
    assert (page.title, page.description) == ("Wet feet", "We **sank**.")
    assert "* At last [[saltmarch:character:mira-voss|Mira Voss]] can steer.\n" in text
    assert "Ann: 41" not in text


def test_the_first_page_opens_a_sample_whose_seats_are_one_tap_apart(device, library):
    page = device(f"/host/{library.key.token()}")

    page.get_by_role("button", name="Look around a sample").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann")
    page.locator("#sample-seats").get_by_role("button", name="Gita").click()

    expect(page.get_by_role("heading", level=1)).to_have_text("Gita")
