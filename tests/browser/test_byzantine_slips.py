"""Second thoughts while making and running a denizen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_byzantine import ZOE, cell, choose, press

pytestmark = pytest.mark.browser
RUK = "denizen/ruk"


@pytest.fixture
def bo(great_city, sit):
    great_city["Gita"].do("add-participant", name="Bo")
    return sit(great_city, "Bo", reduced_motion="reduce")


def sheet(table, page_id=RUK):
    return table.campaign.world.page(page_id)


def test_namesakes_are_asked_about_and_back_makes_no_second_denizen(great_city, bo):
    bo.get_by_role("link", name="Make your denizen").click()
    expect(bo.get_by_label("It is a different one")).to_be_hidden()
    cell(bo, "Name").fill("Tomas")
    press(bo, "Make a denizen")
    expect(bo.get_by_role("alert")).to_contain_text("The city already has Tomas")
    bo.get_by_label("It is a different one").check()
    press(bo, "Make a denizen")
    expect(bo.locator("#draft")).to_be_visible()
    bo.go_back()
    expect(bo.get_by_text("You have already begun Tomas.")).to_be_visible()
    bo.get_by_role("link", name="Go on").click()
    bo.get_by_placeholder("Give a name").fill("Niko")
    bo.get_by_placeholder("Give a name").press("Enter")
    bo.get_by_label("It is a different one").check()
    press(bo, "Next")
    expect(bo.get_by_text("Step 2 of 25")).to_be_visible()
    assert [each.name for each in sheet(great_city, "denizen/tomas").connections] == ["Tomas's Niko"]
    bo.locator(".guided .eyebrow a").click()
    bo.get_by_text("Delete this draft").click()
    press(bo, "Delete Tomas")
    expect(bo.get_by_role("link", name="Make your denizen")).to_be_visible()


def test_an_earlier_answer_is_replaced_and_leaving_a_grid_saves_it(great_city, bo):
    great_city["Bo"].do("create-denizen", name="Ruk")
    for step, name in (("Work Street", "Eel Row"), ("Customer", "Ada")):
        great_city["Bo"].do("answer-step", denizen=RUK, step=step, name=name)
    bo.goto(f"/c/great-city/make/interview?denizen={RUK}&step=Work+Street")
    expect(bo.get_by_label("In place of Eel Row")).to_be_checked()
    bo.get_by_placeholder("Give a name").fill("Rope Walk")
    press(bo, "Next")
    expect(bo.get_by_text("Step 13 of 25")).to_be_visible()
    bo.get_by_role("link", name="Energy").click()
    expect(bo.locator(".tie .net.even").first).to_be_attached()
    cell(bo, "Output of Rope Walk").fill("4")
    bo.get_by_role("link", name="Passions").click()
    expect(bo.locator("h1")).to_have_text("What do you live for?")
    assert [(each.name, each.output) for each in sheet(great_city).connections] == [
        ("Rope Walk", 4),
        ("Ada", None),
    ]
    bo.wait_for_function(
        "() => performance.getEntriesByType('resource').some((each) => each.name.endsWith('leaving.js'))"
    )
    three = bo.get_by_role("group", name="Passion 1").get_by_label(re.compile("^3$"))
    three.click()
    expect(bo.locator(".tally")).to_have_text("7 left to spend")
    three.click()
    expect(bo.locator(".tally")).to_have_text("10 left to spend")


def test_the_gm_swaps_a_passion_for_an_obligation_in_secret_and_reveals_it(great_city, sit):
    gita = sit(great_city, "Gita", reduced_motion="reduce")
    gita.goto(f"/c/great-city/connection?denizen={ZOE}&name=Niko")
    gita.locator("#change > summary").click()
    expect(gita.get_by_label("Family", exact=True)).to_be_checked()
    choose(gita, "Passion", "No passion")
    gita.locator("#change [name=obligation_note]").fill("Her oath")
    gita.locator("#change").get_by_label("Keep it as a draft").check()
    press(gita, "Change it")
    expect(gita.locator("#gm")).to_contain_text("Niko gets no passion, an obligation (Her oath).")
    assert sheet(great_city, ZOE).connection("Niko").passion == "Family"
    gita.get_by_role("button", name="Reveal:").click()
    expect(gita.locator("#connections")).to_contain_text("Obligation: Her oath")
    assert sheet(great_city, ZOE).connection("Niko").passion == ""
