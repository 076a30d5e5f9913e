import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP

pytestmark = pytest.mark.browser


def test_the_keyboard_alone_leads_from_any_screen_to_the_question_that_matched(saltmarch, sit):
    saltmarch.campaign.search.flush()
    page = sit(saltmarch, "Ann", viewport=LAPTOP)
    expect(page.get_by_role("combobox", name="Search")).to_be_visible()
    page.keyboard.type("/burning")
    expect(page.get_by_role("option", name="All results for “burning”")).to_be_visible()
    expect(page.get_by_role("option").first.locator("img")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/element/drowned-light#question-1$"))
    expect(page.locator(":target")).to_contain_text("Who keeps the lamp burning")


def test_a_mystery_is_solved_in_place_with_links_made_both_ways(saltmarch, sit):
    saltmarch.campaign.search.flush()
    page = sit(saltmarch, "Gita")
    page.goto("/c/saltmarch/mysteries")
    page.locator("summary", has_text="Solve it").click()
    answer = page.get_by_role("textbox", name="The answer")
    answer.press_sequentially("🦊 Harl, for @tide g")
    page.get_by_role("option", name="The Tide Guild").click()
    page.get_by_role("button", name="Make Harl a link").click()
    page.get_by_role("button", name="Solve it").click()
    expect(page.get_by_text("No Mystery is open")).to_be_visible()
    assert (
        "🦊 [[saltmarch:character:old-harl|Harl]], for [[saltmarch:element:tide-guild|The Tide Guild]]"
        in saltmarch.text("element/drowned-light")
    )


def test_a_chain_is_found_by_taps_alone(saltmarch, sit):
    page = sit(saltmarch, "Dev")
    page.goto("/c/saltmarch/web")
    page.locator("#web").get_by_role("link", name="Mira Voss").click()
    page.get_by_role("combobox", name="To", exact=True).click()
    page.get_by_role("option", name="The Drowned Light").click()
    page.get_by_role("button", name="Find the chain").click()
    expect(page.locator(".chain strong")).to_have_text(["Mira Voss", "The Tide Guild", "The Drowned Light"])


def test_an_answer_and_a_hit_each_lead_to_the_very_spot(saltmarch, sit):
    calm = "Nothing stirred on the water.\n\n" * 60
    saltmarch.file("log").write_text(f"====== Log ======\n\n{calm}At dusk a kraken rose.\n\n{calm}")
    saltmarch.sync()
    page = sit(saltmarch, "Ann")
    page.goto("/c/saltmarch/search?wait=1&q=how good is Mira at navigation")
    page.get_by_role("region", name="Answer").get_by_role("link", name="Navigation 18").click()
    expect(page.locator(":target")).to_contain_text("Navigation")
    page.goto("/c/saltmarch/search?q=krakken at sunset")
    page.locator("#results a").first.click()
    expect(page.get_by_text("At dusk a kraken rose.")).to_be_in_viewport()
