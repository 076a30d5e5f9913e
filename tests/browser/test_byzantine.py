"""Byzantine on a phone."""

import re

import pytest
from playwright.sync_api import expect

from app.campaign.wiki.connecting import Connection
from tests.support.tables import picture

pytestmark = pytest.mark.browser

ZOE = "denizen/zoe"
NAMES = [
    "Ada",
    "Bram",
    "Cato",
    "Dov",
    "Edda",
    "Fen",
    "Gil",
    "Hale",
    "Ivo",
    "Jory",
    "Kest",
    "Lune",
    "Moth",
    "Nell",
    "Osk",
    "Pia",
    "Quill",
    "Rue",
]
RUK = {
    "Kit": (-1, 3),
    "Mother": (-5, 1),
    "Ada": (-4, 1),
    "Bram": (0, 5),
    "Cato": (-1, 5),
    "Dov": (-1, 4),
    **dict.fromkeys(NAMES[4:], (-1, 1)),
}
"""Input and output by name. They make +7."""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_on(page, heading):
    press(page, "Save and go on")
    expect(page.locator("h1")).to_have_text(heading)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def cell(page, label):
    return page.get_by_label(label, exact=True)


def choose(page, group, name):
    page.get_by_role("group", name=re.compile(f"^{group}\\b")).get_by_label(name).check()


def totals(page):
    return page.locator(".tally b")


def answer(page, name, count, button="Next"):
    page.get_by_placeholder("Give a name").fill(name)
    press(page, button)
    expect(page.locator("progress")).to_have_attribute("value", str(count))


def walk_through_the_day(bo):
    answer(bo, "Mother", 1, "And another")
    expect(bo.get_by_text("Step 1 of 25")).to_be_visible()
    bo.get_by_placeholder("Give a name").fill("ki")
    bo.get_by_role("option", name="Kit").click()
    press(bo, "Next")
    expect(bo.get_by_text("Step 2 of 25")).to_be_visible()
    bo.get_by_placeholder("Give a name").fill("Half a thou")
    press(bo, "Skip")
    expect(bo.locator("h1")).to_contain_text("Which street")
    for count, name in enumerate(NAMES, 3):
        answer(bo, name, count)
    press(bo, "End the day, and go on to energy")


def rate_everything(bo):
    expect(cell(bo, "Input of Rue")).to_be_visible()
    expect(bo.locator(".tie .net.even").first).to_be_attached()  # The script has drawn the sums.
    cell(bo, "Input of Mother").tap()
    for name in ["Mother", "Kit", *NAMES]:
        bo.keyboard.type("".join(str(abs(figure)) for figure in RUK[name]))
    expect(totals(bo)).to_have_text(["+7", "-7", "2"])
    go_on(bo, "What do you live for?")
    for number, (name, rating) in enumerate([("Family", "4"), ("Song", "3"), ("Eels", "3")], 1):
        cell(bo, f"Name of passion {number}").fill(name)
        choose(bo, f"Passion {number}", re.compile(f"^{rating}$"))
    expect(bo.locator(".tally")).to_have_text("0 left to spend")
    go_on(bo, "Why do you keep them?")
    choose(bo, "Mother", "Family 4")
    expect(totals(bo)).to_have_text(["1"])
    bo.get_by_role("group", name="Ada").get_by_label("Or an obligation").fill("the rent")
    expect(totals(bo)).to_have_text(["0"])
    go_on(bo, "What do you do for a living?")
    cell(bo, "Profession").fill("Porter")
    go_on(bo, "What can you do?")
    for ability in ("Chasms", "Warrens", "Underneath", "Depths"):
        choose(bo, ability, "6")
    expect(bo.locator(".tally")).to_have_text("1 left to spend")
    choose(bo, "Deeps", "2")
    go_on(bo, "What are you especially good at?")
    bo.get_by_role("textbox", name="Specialties").fill("Stairs, Rumours")
    go_on(bo, "What is left")


def test_a_denizen_is_made_from_nothing_reaches_the_wiki_and_loses_a_connection(
    import_sample, library, wiki, campaign_name, sit
):
    table = import_sample("great-city", campaign_name)
    account = Connection(campaign=table.name, url=wiki.url, user=wiki.user, password=wiki.password)
    account.make(library, lambda *progress: None)
    table["Gita"].do("add-participant", name="Bo")
    bo = sit(table, "Bo", has_touch=True, is_mobile=True)
    bo.get_by_role("link", name="Make your denizen").click()
    cell(bo, "Name").fill("Ruk")
    bo.get_by_label("Warrens").check()
    press(bo, "Make a denizen")
    bo.get_by_role("link", name="Begin the day").click()
    walk_through_the_day(bo)
    rate_everything(bo)
    expect(bo.get_by_text("Net is +7: lower outputs or raise inputs by 2.")).to_be_visible()
    press(bo, "Make this change")
    press(bo, "Finish")
    expect(bo.locator("#net-energy .figure")).to_have_text("+5")

    table.sync()
    text = wiki.text(table.name, "denizen/ruk")
    assert text.strip() == table.text("denizen/ruk").strip()
    sheet = table.campaign.record.read("denizen/ruk", text)
    figures = {each.name: (each.input, each.output) for each in sheet.connections}
    assert figures == RUK | {"Bram": (0, 3)}
    assert (sheet.status, sheet.stratum, sheet.profession) == ("Finished", "Warrens", "Porter")
    assert [each.rating for each in sheet.abilities] == [1, 1, 1, 1, 6, 6, 6, 6, 2]
    assert sheet.connection("Kit").to.id == "element/kit"
    assert "Passion: Family" in wiki.html(table.name, "denizen/ruk")

    gita = sit(table, "Gita")
    gita.locator("#the-city").get_by_role("link", name="Ruk").click()
    gita.locator("#connections").get_by_role("link", name="Mother").click()
    expect(gita.get_by_text("Would be cut off from Family")).to_be_visible()
    gita.get_by_text("End it").click()
    gita.get_by_label("How did it end?").fill("The fever")
    press(gita, "End the connection")
    expect(bo.locator("#net-energy .figure")).to_have_text("+9")
    expect(bo.locator("#net-energy")).to_contain_text("Lost Mother: The fever")
    expect(bo.locator("#passions")).to_contain_text("Family Cut off")


@pytest.fixture
def at_part(great_city, sit):
    """Ann at one part of Zoe's sheet, which is a draft again."""
    great_city["Gita"].do("reopen-denizen", denizen=ZOE)

    def open_part(part, **options):
        ann = sit(great_city, "Ann", **options)
        ann.goto(f"/c/great-city/make/{part}?denizen={ZOE}")
        return ann

    return open_part


def figures(table, *names):
    sheet = table.campaign.record.read(ZOE, table.text(ZOE))
    return [(sheet.connection(name).input, sheet.connection(name).output) for name in names]


@pytest.mark.parametrize("javascript", [True, False])
def test_a_figure_out_of_range_is_refused_at_its_cell_and_the_rest_is_kept(great_city, at_part, javascript):
    ann = at_part("energy", java_script_enabled=javascript)
    cell(ann, "Input of Aunt Pela").fill("-2")
    cell(ann, "Output of Tomas").fill("7")
    cell(ann, "Output of Dara").fill("+4")
    press(ann, "Save and go on")
    expect(ann.get_by_role("alert")).to_have_text("The output of Tomas is +7: an output runs from 0 to +5.")
    expect(ann.locator("[aria-invalid]")).to_have_attribute("aria-label", "Output of Tomas")
    expect(cell(ann, "Output of Tomas")).to_be_focused()
    expect(cell(ann, "Output of Tomas")).to_be_in_viewport()
    expect(cell(ann, "Output of Dara")).to_have_value("+4")
    assert figures(great_city, "Aunt Pela") == [(-1, 2)]
    cell(ann, "Output of Tomas").fill("5")
    ann.locator("main .btn.primary").click()
    expect(ann.locator("h1")).to_have_text("What do you live for?")
    assert figures(great_city, "Aunt Pela", "Tomas", "Dara") == [(-2, 2), (-1, 5), (-1, 4)]
    assert "| Passion: Family |" in great_city.text(ZOE)


@pytest.mark.parametrize("javascript", [True, False])
def test_repeating_a_change_after_a_clash_keeps_what_else_the_other_changed(great_city, at_part, javascript):
    ann = at_part("energy", java_script_enabled=javascript)
    cell(ann, "Output of Tomas").fill("5")
    theirs = [{"was": "Tomas", "input": -3, "output": 1}, {"was": "Dara", "output": 0}]
    great_city["Gita"].do("save-connections", denizen=ZOE, connections=theirs)
    press(ann, "Save and go on")
    expect(ann.get_by_role("alert")).to_contain_text("The output of Tomas is now 1.")
    ann.locator("main .btn.primary").click()
    expect(ann.locator("h1")).to_have_text("What do you live for?")
    assert figures(great_city, "Tomas", "Dara") == [(-3, 5), (-1, 0)]


def test_an_unsent_grid_goes_back_into_its_own_rows_after_a_row_is_removed(great_city, at_part):
    ann = at_part("energy")
    cell(ann, "Output of Tomas").fill("+5")
    great_city["Gita"].do("save-connections", denizen=ZOE, connections=[{"was": "Niko", "remove": True}])
    ann.reload()
    expect(cell(ann, "Output of Tomas")).to_have_value("+5")
    expect(totals(ann)).to_have_text(["+11", "-7", "0"])
    go_on(ann, "What do you live for?")
    assert figures(great_city, "The lamp shop", "Tomas", "Madam Oresk") == [(-3, 5), (-1, 5), (-5, 2)]


def test_one_tap_shares_an_offered_connection_for_a_player_with_no_phone(great_city, sit):
    great_city["Gita"].do("add-participant", name="Bo")
    great_city["Bo"].do("create-denizen", name="Ruk")
    ann = sit(great_city, "Ann")
    ann.goto("/c/great-city/make/interview?denizen=denizen/ruk&step=Home+Street")
    press(ann, "Wick Lane")
    expect(ann.get_by_text("Step 4 of 25")).to_be_visible()
    assert "[[great-city:element:wick-lane|Wick Lane]] | Place | Home Street" in great_city.text(
        "denizen/ruk"
    )


def test_the_gm_runs_a_connection_and_the_player_answers_from_home(great_city, sit):
    gita, ann = sit(great_city, "Gita"), sit(great_city, "Ann")
    kit = f"/c/great-city/connection?denizen={ZOE}&name=Kit"
    gita.goto(kit)
    gita.get_by_text("Keep a secret").click()
    gita.get_by_label("The secret").fill("An informer")
    press(gita, "Keep it")
    expect(gita.locator("#hidden .notice > .prose")).to_have_text("An informer")
    gita.get_by_text("The other side's figures", exact=True).click()
    choose(gita, "Input", "-5")
    press(gita, "Keep these figures")
    expect(gita.locator("#hidden")).to_contain_text("input -5, output +3, net -2")
    gita.goto(kit)
    gita.locator("#change > summary").click()
    choose(gita, "Output", "+1")
    press(gita, "Change it")
    expect(gita.locator("#net-energy")).to_contain_text("Kit +2 → 0")
    gita.locator("#gm").get_by_text("Add a connection").click()
    gita.locator("#gm [name=name]").fill("The tax farmer")
    choose(gita, "Input", "-2")
    press(gita, "Add it")
    expect(ann.locator("#my-denizens .figure")).to_have_text("+1")
    gita.goto(kit)
    gita.get_by_text("Ask Ann to refine it").click()
    gita.get_by_label("Question").fill("How did you meet?")
    press(gita, "Ask")
    ann.get_by_label("Your answer").fill("In gaol.")
    press(ann, "Answer the GM")
    expect(gita.locator("#requests")).to_contain_text("In gaol.")


def test_the_gm_drops_the_other_side_describes_a_connection_and_reopens_the_sheet(great_city, sit):
    great_city["Gita"].do("set-other-side", denizen=ZOE, connection="Tomas", input=1, output=1)
    gita = sit(great_city, "Gita")
    gita.goto(f"/c/great-city/connection?denizen={ZOE}&name=Tomas")
    press(gita, "Drop the figures of Tomas towards Zoe the Lampwright")
    expect(gita.locator("#hidden .notice:visible")).to_have_count(0)

    gita.get_by_role("link", name="Describe it").click()
    gita.get_by_label("Description").fill("He hums.")
    press(gita, "Describe a connection")
    gita.wait_for_url(f"**/{ZOE}")
    assert great_city.campaign.world.page("element/tomas").description == "He hums."

    press(gita, "Reopen as a draft")
    expect(gita.locator("#draft")).to_be_visible()
    assert great_city.campaign.world.page(ZOE).status == "Draft"


def test_a_question_of_the_tables_own_joins_the_day(at_part):
    ann = at_part("interview")
    ann.get_by_text("Ask a question of our own").click()
    ann.locator("#own-question").get_by_label("Question").fill("Who comes to collect?")
    ann.locator("#own-question").get_by_label("Role").fill("Creditor")
    press(ann, "Add it to the day")
    expect(ann.locator("h1")).to_have_text("Who comes to collect?")
    expect(ann.get_by_text("Step 26 of 26")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("more", [0, 10])
def test_a_sheet_prints_on_one_page_without_its_secrets(great_city, sit, paper, more):
    gm = great_city["Gita"]
    gm.do("set-picture", page=ZOE, picture=gm.upload(picture(size=(600, 800))))
    gm.do("set-concept", denizen=ZOE, concept="A lampwright who moves a good deal more than lamps")
    gm.do("set-other-side", denizen=ZOE, connection="Kit", input=1, output=1)
    gm.do("keep-secret", page=ZOE, about="Kit", text="An informer")
    owed = {"role": "Other Family or Servant Bonds", "input": 2, "obligation_note": "an old promise"}
    for name in NAMES[:more]:
        gm.do("add-connection", denizen=ZOE, name=f"Cousin {name}", **owed)
    gita = sit(great_city, "Gita")
    gita.goto(f"/c/great-city/{ZOE}")
    gita.emulate_media(media="print")
    expect(gita.locator("#connections tbody tr:visible")).to_have_count(20 + more)
    assert not re.search("informer|Their net", gita.locator("body").inner_text())
    assert re.findall(rb"/Count (\d+)", gita.pdf(format=paper)) == [b"1"]
