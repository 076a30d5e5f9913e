"""The everyday moves of Panorama, each walked from a seat's home on a phone, within its count of taps."""

import pytest
from playwright.sync_api import expect

from tests.support.first_evening import in_seeding
from tests.support.tables import picture
from tests.support.taps import Thumb

pytestmark = pytest.mark.browser
MIRA, HARL = "character/mira-voss", "character/old-harl"
GUILD = "element/tide-guild"


def told(thumb, words):
    """The move is made, and the screen that shows it fits the phone."""
    expect(thumb.page.locator(".toast")).to_contain_text(words)
    assert thumb.page.evaluate("document.documentElement.scrollWidth") == 390


def points(thumb):
    return thumb.page.locator("#balance .figure")


def test_a_vote_takes_one_tap(saltmarch, sit):
    saltmarch["Bo"].do("propose-adoption", character=HARL, pitch="He knows the tides.")
    dev = Thumb(sit(saltmarch, "Dev"))
    expect(dev.page.locator("#your-move")).to_contain_text("He knows the tides.")
    told(dev.tap("Vote no"), "Dev voted on Bo as Old Harl.")
    assert dev.taps == 1
    expect(dev.page.locator("#at-the-table")).to_contain_text(
        "Against: Dev. Still to vote: Ann, Bo and Gita."
    )


def test_asking_about_a_seed_image_takes_two_taps_and_answering_one(app, library, sit):
    table = in_seeding(app, library)
    ann, bo = Thumb(sit(table, "Ann")), Thumb(sit(table, "Bo"))
    ann.tap(ann.page.get_by_role("radio", name="Bog")).type("Your question", "What sank here?")
    told(ann.tap("Ask"), "Ann asked about Bog.")
    expect(bo.page.locator("#your-move")).to_contain_text("What sank here?")
    told(bo.type("Your answer", "An army.").tap("Answer"), "Bo answered Ann's question about Bog.")
    assert (ann.taps, bo.taps) == (2, 1)
    expect(bo.page.locator("#your-move")).to_contain_text("Round 1 of 6: ask about a seed image")


def test_ruling_on_an_expert_takes_two_taps(saltmarch, sit):
    saltmarch["Dev"].do("ask", page=GUILD, question="Who draws the tide tables?")
    gita = Thumb(sit(saltmarch, "Gita")).follow("Rule on the Expert")
    expect(gita.page.locator("#candidates li").first).to_contain_text("Tide lore 24")
    told(gita.tap("Choose Old Harl, for Tide lore"), "so Bo answers")
    assert gita.taps == 2
    expect(gita.page.locator("#at-the-table")).to_contain_text("Waiting for Bo")


def test_raising_a_trait_takes_two_taps_and_shows_its_cost_and_the_expert(saltmarch, sit):
    ann = Thumb(sit(saltmarch, "Ann")).follow("Raise Navigation")
    form = ann.page.locator("main form")
    expect(form).to_contain_text("The Expert in Navigation is Old Harl, at 25.")
    ann.type("New rating", 70)
    expect(form).to_contain_text("This costs 52 points, and Ann has only 45.")
    ann.type("New rating", 26)
    expect(form).to_contain_text("26 overtakes Old Harl (25) as the Expert in Navigation.")
    expect(form).to_contain_text("This costs 8 points, which leaves Ann 37.")
    told(ann.tap("Raise it"), "from 18 to 26")
    assert ann.taps == 2
    expect(points(ann)).to_have_text("37")


def test_capping_a_trait_of_a_character_one_only_created_takes_three_taps(saltmarch, sit):
    bo = Thumb(sit(saltmarch, "Bo"))
    bo.tap(bo.page.locator("#created").get_by_role("link", name="Old Harl")).follow("Cap Navigation")
    told(bo.tap("Cap it at 25"), "Bo earns 5 points.")
    assert bo.taps == 3
    expect(bo.page.locator("#trait-navigation")).to_contain_text("25*/10")


def test_undoing_takes_two_taps(saltmarch, sit):
    saltmarch["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=25)
    ann = Thumb(sit(saltmarch, "Ann")).follow("All changes")
    told(ann.tap("Undo: Ann raised Mira Voss's Navigation from 18 to 25."), "Ann")
    assert ann.taps == 2
    assert saltmarch.report()["balances"]["Ann"] == 45


def test_introducing_an_element_takes_four_taps_and_its_point_comes_with_the_answer(saltmarch, sit):
    ann = Thumb(sit(saltmarch, "Ann")).follow("Introduce an element").upload(1).type("Name", "The Salt Road")
    told(ann.tap("Introduce it"), "Bo is to ask about it.")
    assert ann.taps == 4
    bo = Thumb(sit(saltmarch, "Bo")).type("Your question", "Where does it lead?").tap("Ask")
    assert bo.taps == 1
    told(ann.type("Your answer", "Down.").tap("Answer"), "It is now in play.")
    assert saltmarch.report()["balances"]["Ann"] == 46


def test_creating_a_character_from_the_tray_takes_four_taps(saltmarch, sit):
    kept = saltmarch["Ann"].upload(picture(1))
    saltmarch["Ann"].do("add-to-tray", pictures=[kept])
    ann = Thumb(sit(saltmarch, "Ann")).follow("Create a character").tap("Tray picture 1", "radio")
    expect(ann.page.get_by_alt_text("The chosen picture")).to_be_visible()
    ann.type(ann.page.get_by_label("Name"), "Pike").type(ann.page.get_by_label("Trait"), "Swordplay")
    ann.tap(ann.page.get_by_role("option", name="Swordsmanship")).type("Rating", 12)
    expect(ann.page.locator("main form")).to_contain_text("The Expert in Swordsmanship is Mira Voss, at 30.")
    told(ann.tap("Create the character"), "Ann created Pike, with Swordsmanship 12.")
    assert ann.taps == 4
    assert saltmarch["Ann"].json("character/pike")["page"]["picture"] == kept
    assert saltmarch["Ann"].json("tray")["pictures"]["total"] == 0


def test_finding_a_link_takes_five_taps(saltmarch, sit):
    saltmarch.campaign.search.flush()
    ann = Thumb(sit(saltmarch, "Ann")).follow("Find a link")
    ann.type("Link this", "Har").tap(ann.page.get_by_role("option", name="Old Harl"))
    ann.type("To this", "Tide G").tap(ann.page.get_by_role("option", name="The Tide Guild"))
    told(ann.tap("Gita", "radio").tap("Link them"), "Ann linked Old Harl and The Tide Guild. Gita is to ask")
    assert ann.taps == 5
