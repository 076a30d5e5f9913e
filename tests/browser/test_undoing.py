"""Undo, redo and merging, on a phone."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
MIRA, HARL = "character/mira-voss", "character/old-harl"


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_move_is_undone_with_its_dependant_and_redone(saltmarch, sit):
    for to in (25, 30):
        saltmarch["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=to)
    ann = sit(saltmarch, "Ann")
    ann.goto("/c/saltmarch/changes")
    assert fits(ann)
    ann.get_by_role("link", name="Undo: Ann raised Mira Voss's Navigation from 18").click()
    expect(ann.get_by_text("from 25 to 30")).to_be_visible()
    assert fits(ann)
    ann.get_by_role("button", name="Undo all 2").click()
    redo = ann.locator("#toasts").get_by_role("button", name="Redo")
    expect(redo).to_be_visible()
    assert (fits(ann), saltmarch.report()["balances"]["Ann"]) == (True, 45)
    ann.wait_for_timeout(700)  # A tap that follows another at once is taken for a slip.
    redo.click()
    expect(ann.locator("#toasts")).to_contain_text("Ann redid")
    assert saltmarch.report()["balances"]["Ann"] == 33


def test_a_merge_is_seen_first_and_an_undone_page_is_left(saltmarch, sit):
    bo = sit(saltmarch, "Bo")
    bo.goto(f"/c/saltmarch/merge?duplicate={HARL}")
    assert fits(bo)
    bo.get_by_role("link", name="Mira Voss").click()
    expect(bo.get_by_text("Ann's points go from 45 to 63")).to_be_visible()
    assert fits(bo)
    bo.get_by_role("button", name="Merge", exact=True).click()
    expect(bo.get_by_role("heading", name="From Old Harl")).to_be_visible()
    assert fits(bo)

    bo.goto("/c/saltmarch/do/write-note")
    bo.get_by_label("Title").fill("Tides")
    bo.get_by_role("button", name="Write a note").click()
    undo = bo.locator("#toasts").get_by_role("button", name="Undo")
    expect(undo).to_be_visible()
    bo.wait_for_timeout(700)
    undo.click()
    expect(bo.get_by_role("heading", name="Changes")).to_be_visible()
