"""Setting up, running an evening from one laptop, and a trait's way to a real wiki and back."""

import pytest
from playwright.sync_api import expect

from app.campaign.wiki.connecting import Connection
from tests.support.browser import LAPTOP
from tests.support.first_evening import in_seeding, in_setup
from tests.support.tables import picture
from tests.support.taps import Thumb

pytestmark = pytest.mark.browser
MIRA = "character/mira-voss"


def files(*seeds):
    return [{"name": f"{seed}.jpg", "mimeType": "image/jpeg", "buffer": picture(seed)} for seed in seeds]


def told(thumb, words):
    expect(thumb.page.locator(".toast")).to_contain_text(words)


def test_a_trait_raised_here_reaches_the_wiki_and_an_edit_there_comes_back(
    import_sample, library, wiki, campaign_name, sit
):
    table = import_sample("saltmarch", campaign_name)
    account = Connection(campaign=table.name, url=wiki.url, user=wiki.user, password=wiki.password)
    account.make(library, lambda *progress: None)
    before = wiki.text(table.name, MIRA)
    assert before.count("Navigation 18") == 1
    ann = Thumb(sit(table, "Ann")).follow("Raise Navigation").type("New rating", 25).tap("Raise it")
    expect(ann.page.locator("#balance .figure")).to_have_text("38")
    watcher = ann.page.context.new_page()
    watcher.goto(f"/c/{table.name}/{MIRA}")
    expect(watcher.locator(".colophon")).to_contain_text("On the wiki")
    watcher.close()
    assert wiki.text(table.name, MIRA) == before.replace("Navigation 18", "Navigation 25")

    wiki.edit_by_hand(table.name, MIRA, lambda text: text.replace("Navigation 25", "Navigation 30"))
    expect(ann.page.locator("#balance .figure")).to_have_text("33")
    expect(ann.page.locator("#trait-navigation a").first).to_have_text("Navigation Expert 30")
    assert table.report()["experts"]["Navigation"] == [MIRA]


def test_an_art_set_is_dropped_in_at_once_and_a_bad_file_costs_only_itself(app, library, sit):
    table = in_setup(app, library)
    bo = Thumb(sit(table, "Bo")).follow("Art set").follow("Add pictures")
    expect(bo.page.get_by_text("as many pictures as you like")).to_be_visible()
    notes = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"No picture"}
    bo.page.get_by_label("Pictures", exact=True).set_input_files([*files(1, 2), notes, *files(3, 1)])
    expect(bo.page.get_by_role("alert")).to_contain_text("notes.txt was not brought in")
    expect(bo.page.get_by_label("This picture's title")).to_have_count(3)
    bo.type(bo.page.get_by_label("This picture's artist").first, "Bo")
    bo.type("Artist of them all", "Ann").type("Source of them all", "Her sketchbook")
    bo.page.reload()
    bo.tap(bo.page.get_by_label("Leave this picture out").nth(1))
    told(bo.tap("Add to the art set"), "Bo added 2 pictures to the art set.")
    shown = table["Bo"].json("art")["pictures"]["entries"]
    assert [(each["picture"], each["artist"], each["source"]) for each in shown] == [
        (table["Bo"].upload(picture(1)), "Bo", "Her sketchbook"),
        (table["Bo"].upload(picture(3)), "Ann", "Her sketchbook"),
    ]


def test_seed_images_come_from_the_tray_one_after_another(app, library, sit):
    table = in_setup(app, library)
    bo = Thumb(sit(table, "Bo")).follow("Fill your tray")
    expect(bo.page.get_by_text("as many pictures as you like")).to_be_visible()
    bo.page.get_by_label("Pictures", exact=True).set_input_files(files(1, 2, 3))
    told(bo.tap("Add to my tray"), "Your tray has 3 more pictures.")
    bo.tap(bo.page.get_by_role("link", name="Seed image").first).tap("Bring this image")
    for owed in ("2 seed images", "1 seed image"):
        expect(bo.page.locator("#your-move h3")).to_have_text(f"Bring {owed}")
        bo.tap("Tray picture 1", "radio").tap("Bring this image")
    expect(bo.page.locator("#your-move")).to_have_count(0)
    assert len({seed["picture"] for seed in table["Bo"].json()["seeds"]}) == 3


@pytest.mark.parametrize("scripts", [True, False])
def test_the_record_keeper_runs_the_evening_from_one_laptop(app, library, sit, scripts):
    table = in_seeding(app, library)
    ann = Thumb(sit(table, "Ann", viewport=LAPTOP, java_script_enabled=scripts))
    page = ann.page
    ann.tap(page.get_by_role("radio", name="Gull")).type("Your question", "Whose eye is that?").tap("Ask")
    ann.follow("Answer for Gita").tap("Ask for suggestions")
    expect(page.get_by_text("Gita asks for suggestions.")).to_be_visible()
    table["Bo"].do("suggest", page="Gull", suggestion="The *king's*.")
    page.reload()
    told(ann.tap("Take Bo's suggestion"), "Gita answered Ann's question about Gull.")
    assert "**Gita answers:** The //king's//." in table.text("element/gull")

    ann.follow("For Bo").tap(page.get_by_role("radio", name="Anvil")).type("Your question", "Why is it warm?")
    page.get_by_label("It is a Mystery").check()
    told(ann.tap("Ask"), "Bo asked about Anvil. Ann called it a Mystery.")

    ann.follow("Create a character").upload("Pike").type(page.get_by_label("Name"), "Pike")
    page.get_by_label("Whose move is it?").select_option("Bo")
    ann.type(page.get_by_label("Trait"), "Fishing").type("Rating", 30)
    told(ann.tap("Create the character"), "Bo created Pike, with Fishing 30.")
    ann.follow("Ask to play them").tap(page.get_by_text("The table already voted aloud"))
    page.get_by_label("Whose move is it?").select_option("Bo")
    for name in ("Ann", "Bo"):
        page.get_by_role("group", name="For").get_by_label(name).check()
    told(ann.tap("Put it to the vote"), "Bo now plays Pike.")
    assert table.report()["balances"] == {"Ann": 100, "Bo": 70, "Gita": 100}


def test_a_tied_vote_goes_to_the_gm(saltmarch, sit):
    bo, gita = Thumb(sit(saltmarch, "Bo")), Thumb(sit(saltmarch, "Gita"))
    saltmarch["Bo"].do("propose-adoption", character="Old Harl")
    gita.tap("Vote no")
    expect(bo.page.locator("#your-move")).to_contain_text("Against: Gita.")
    bo.follow("Count the votes now")
    bo.page.get_by_role("group", name="For").get_by_label("Bo").check()
    told(bo.tap("Count the votes"), "is tied, so the GM decides.")
    expect(gita.page.locator("#your-move")).to_contain_text("Break the tie on Bo playing Old Harl")
    told(gita.tap("Vote yes"), "Bo now plays Old Harl.")
    expect(bo.page.locator("#character")).to_contain_text("Tide lore")


def test_turning_a_question_down_clears_it_and_its_half_typed_answer(saltmarch, sit):
    saltmarch["Dev"].do("ask", page="The Tide Guild", question="Is it wet?")
    ann = Thumb(sit(saltmarch, "Ann")).type("Your answer", "Well, it").tap("Ask for another question")
    told(ann, "Ann asked Dev for another question")
    expect(ann.page.locator("#your-move")).to_have_count(0)


def test_a_picture_played_from_the_tray_is_not_replaced_by_an_older_draft(saltmarch, sit):
    kept = saltmarch["Ann"].upload(picture(1))
    saltmarch["Ann"].do("add-to-tray", pictures=[kept])
    ann = Thumb(sit(saltmarch, "Ann")).follow("Introduce an element").upload(2)
    expect(ann.page.get_by_alt_text("The chosen picture")).to_be_visible()
    ann.page.goto("/c/saltmarch/tray")
    told(ann.follow("Element").type("Name", "Fog").tap("Introduce it"), "Ann introduced Fog.")
    assert saltmarch["Ann"].json("element/fog")["page"]["picture"] == kept


def test_the_rarer_moves_are_made_from_where_one_would_look(saltmarch, sit):
    saltmarch.campaign.search.flush()
    gita = Thumb(sit(saltmarch, "Gita"))
    page = gita.page

    page.goto("/c/saltmarch/character/old-harl")
    gita.follow("Add a trait").type("Trait", "Sword play").type("Rating", 5)
    told(gita.tap("Add the trait"), "Bo gave Old Harl Sword play 5.")
    gita.follow("Train Tide lore").type("New rating", 26).type("How did they train?", "A winter afloat")
    told(gita.tap("Train it"), "Old Harl trained Tide lore from 24 to 26.")
    gita.follow("Loyalty").tap("The Tide Guild", "radio")
    told(gita.tap("Declare the loyalty"), "Old Harl is loyal to The Tide Guild.")
    told(gita.follow("Loyalty").tap("End the loyalty to The Tide Guild"), "no longer loyal")
    gita.tap(page.locator("#trait-sword-play a").first).follow("Merge with another spelling")
    gita.type("to keep", "Swords").tap(page.get_by_role("option", name="Swordsmanship"))
    told(gita.tap("Merge them"), "Sword play is now Swordsmanship")

    page.goto("/c/saltmarch/element/drowned-light")
    told(gita.follow("Solve it").type("The answer", "Nobody.").tap("Solve it"), "Gita solved a Mystery")
    page.goto("/c/saltmarch/link/guild-and-light")
    told(gita.tap("No longer contentious"), "is no longer contentious.")
    page.goto("/c/saltmarch/setup")
    told(gita.tap("Make it “anyone”"), "House rule: Who buys traits: anyone.")
    gita.tap(page.get_by_role("link", name="Give or take points")).tap("Ann", "radio")
    gita.type(page.locator("[name=points]"), -4).type("Reason", "Late")
    told(gita.tap("Adjust the points"), "Ann loses 4 points: Late")
    assert saltmarch.report()["balances"] == {"Ann": 41, "Bo": 47, "Gita": None}
