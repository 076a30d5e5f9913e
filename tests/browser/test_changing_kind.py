"""Turning a note into a place, from the note's own screen."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_record_keeper_makes_a_note_a_place(saltmarch, sit):
    note = saltmarch["Bo"].do("write-note", title="Lamp Row", text="A street of chandlers.")["page"]
    bo = sit(saltmarch, "Bo")
    bo.goto(f"/c/saltmarch/{note}")
    bo.get_by_role("link", name="Edit", exact=True).click()
    bo.get_by_role("link", name="Change what it is").click()
    bo.locator("label:has([value=place])").click()
    bo.get_by_role("button", name="Change what it is").click()
    expect(bo).to_have_url("/c/saltmarch/element/lamp-row")
    expect(bo.get_by_text("A street of chandlers.")).to_be_visible()
