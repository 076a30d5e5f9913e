"""Forms that are left open while other seats play on, or are come back to later."""

import pytest
from playwright.sync_api import expect

from app.campaign.people.seats import need_seat
from tests.support.tables import picture

pytestmark = pytest.mark.browser
MIRA, HARL, GUILD = "character/mira-voss", "character/old-harl", "element/tide-guild"
BASE = "/c/saltmarch/"
EDIT = f"{BASE}edit?page={GUILD}"


def button(page, name):
    return page.get_by_role("main").get_by_role("button", name=name, exact=True)


def tap_twice(page, target):
    box = target.bounding_box()
    target.click()
    page.wait_for_timeout(250)
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(700)


def choose_picture(page, seed):
    file = {"name": f"{seed}.jpg", "mimeType": "image/jpeg", "buffer": picture(seed)}
    page.locator("main [type=file]").set_input_files(file)


def test_a_move_that_another_seat_ends_leaves_only_its_words(saltmarch, sit):
    saltmarch["Bo"].do("ask", page=GUILD, question="Who leads it?")
    ann = sit(saltmarch, "Ann")
    ann.get_by_label("Your answer").fill("A blind pilot")
    saltmarch["Bo"].do("withdraw-question", page=GUILD)
    expect(button(ann, "Answer")).to_have_count(0)
    expect(ann.locator("#left-overs")).to_contain_text("Bo withdrew a question about The Tide Guild.")
    ann.reload()
    expect(ann.locator("#left-overs")).to_contain_text("A blind pilot")
    ann.get_by_role("button", name="Discard it").click()
    ann.reload()
    expect(ann.get_by_text("A blind pilot")).to_have_count(0)


def test_a_draft_answer_does_not_return_under_another_question(saltmarch, sit):
    asked = saltmarch["Bo"].do("ask", page=GUILD, question="Who leads it?")
    ann = sit(saltmarch, "Ann")
    ann.get_by_label("Your answer").fill("A blind pilot")
    ann.goto(f"{BASE}more")
    saltmarch["Bo"].do("undo", change=asked["change"])
    saltmarch["Bo"].do("ask", page=GUILD, question="What does it fear?")
    ann.go_back()
    expect(ann.locator("#your-move")).to_contain_text("What does it fear?")
    expect(ann.get_by_label("Your answer")).to_have_value("")
    expect(ann.locator("#left-overs")).to_contain_text("A blind pilot")


def test_typing_goes_on_while_the_form_gains_a_button(saltmarch, sit):
    saltmarch["Bo"].do("ask", page=GUILD, question="Who leads it?")
    saltmarch["Ann"].do("ask-for-suggestions", page=GUILD)
    ann = sit(saltmarch, "Ann")
    ann.get_by_label("Your answer").press_sequentially("A pilot")
    for _ in "pilot":
        ann.keyboard.press("ArrowLeft")
    saltmarch["Gita"].do("suggest", page=GUILD, suggestion="A seal")
    expect(button(ann, "Take Gita's suggestion")).to_be_visible()
    ann.keyboard.type("blind ")
    button(ann, "Answer").click()
    expect(ann.locator(".toast")).to_contain_text("Ann answered")
    assert "A blind pilot" in saltmarch.text(GUILD)


def test_the_gms_reason_is_never_kept_for_another_move(saltmarch, sit):
    gita = sit(saltmarch, "Gita")
    gita.goto(f"{BASE}do/raise-trait?character={MIRA}&trait=Navigation&as=Ann")
    gita.locator("[name=to]").fill("70")
    gita.keyboard.press("Enter")
    gita.get_by_label("give your reason").fill("A gift of the sea")
    gita.reload()
    gita.locator("[name=to]").fill("112")
    gita.keyboard.press("Enter")
    expect(gita.get_by_role("alert")).to_contain_text("costs 94 points")
    assert saltmarch.report()["balances"]["Ann"] == 45


def test_an_old_draft_says_so_and_does_not_replace_a_newer_description(saltmarch, sit):
    saltmarch["Bo"].do("describe", page=GUILD, text="They sell tides.")
    ann = sit(saltmarch, "Ann")
    ann.goto(EDIT)
    ann.get_by_label("Description").fill("They own the moon.")
    ann.goto(BASE)
    saltmarch["Bo"].do("describe", page=GUILD, text="They rent the sun.")
    ann.goto(EDIT)
    note = ann.locator(".draft-note")
    expect(note).to_contain_text("Your unsent draft is restored.")
    expect(note).to_contain_text("They rent the sun.")
    button(ann, "Save").click()
    expect(ann.get_by_role("alert")).to_contain_text("Meanwhile: Bo edited The Tide Guild.")
    expect(ann.get_by_label("Description")).to_have_value("They own the moon.")
    assert "They rent the sun." in saltmarch.text(GUILD)
    button(ann, "Discard it").click()
    expect(ann.get_by_label("Description")).to_have_value("They rent the sun.")
    expect(note).to_have_count(0)


def test_a_field_that_was_not_touched_follows_the_table(saltmarch, sit):
    ann = sit(saltmarch, "Ann")
    ann.goto(EDIT)
    ann.get_by_label("Credit").fill("By Turner")
    newer = saltmarch["Bo"].upload(picture(7))
    saltmarch["Bo"].do("set-picture", page=GUILD, picture=newer)
    expect(ann.locator("[name=picture]")).to_have_value(newer)
    button(ann, "Save").click()
    expect(ann.locator(".toast")).to_be_visible()
    assert newer in saltmarch.text(GUILD)
    assert "By Turner" in saltmarch.text(GUILD)


def test_a_picture_from_the_art_set_keeps_the_form_and_a_sent_form_is_forgotten(saltmarch, sit):
    art = saltmarch["Bo"].upload(picture(3))
    saltmarch["Bo"].do("add-art", pictures=[{"picture": art}])
    ann = sit(saltmarch, "Ann")
    ann.goto(f"{BASE}do/create-character")
    ann.locator("[name=name]").fill("Wren")
    ann.get_by_role("button", name="Another trait").click()
    ann.locator("[name='traits.1.trait']").fill("Sly")
    ann.locator("[name='traits.1.rating']").fill("4")
    ann.goto(f"{BASE}do/create-character?picture={art}")
    expect(ann.locator("[name='traits.1.rating']")).to_have_value("4")
    button(ann, "Create the character").click()
    expect(ann.get_by_role("heading", level=1)).to_have_text("Wren")
    for _ in range(2):
        ann.go_back()
        expect(ann.get_by_text("Each point of rating")).to_be_visible()
        expect(ann.locator("[name=name]")).to_have_value("")


def test_a_reloaded_picker_shows_the_name_and_keeps_the_page(saltmarch, sit):
    bo = sit(saltmarch, "Bo")
    bo.goto(f"{BASE}do/ask")
    bo.get_by_label("About what?").press_sequentially("tide gu")
    bo.get_by_role("option", name="The Tide Guild").click()
    bo.reload()
    expect(bo.get_by_label("About what?")).to_have_value("The Tide Guild")
    expect(bo.locator("[type=hidden][name=page]")).to_have_value(GUILD)


def test_counting_the_votes_keeps_a_vote_that_changed_meanwhile(saltmarch, sit):
    saltmarch["Bo"].do("propose-adoption", character=HARL)
    saltmarch["Ann"].do("vote", character=HARL, yes=True)
    bo = sit(saltmarch, "Bo")
    bo.goto(f"{BASE}do/close-vote?character={HARL}")
    bo.get_by_role("group", name="Against").get_by_label("Dev").check()
    saltmarch["Ann"].do("vote", character=HARL, yes=False)
    expect(bo.get_by_role("group", name="Against").get_by_label("Ann")).to_be_checked()
    button(bo, "Count the votes").click()
    expect(bo.locator(".toast")).to_contain_text("turned down")


def test_paper_bids_and_open_folds_outlast_anothers_seal(saltmarch, sit):
    gita, fog = saltmarch["Gita"], "conflict/fog"
    gita.do("open-conflict", characters=[MIRA], obstacle="Fog", rating=20, name="Fog")
    gita.do("call-fate", conflict=fog)
    bo = sit(saltmarch, "Bo")
    bo.goto(f"{BASE}do/reveal-fate?conflict={fog}")
    bo.get_by_label("Ann's paper bid").fill("7")
    bo.get_by_role("heading", level=1).click()
    gita.do("bid-fate", conflict=fog, points=1)
    bo.get_by_text("Gita has sealed a bid").click()
    gita.do("rename", page=fog, title="Thick fog")
    expect(bo.get_by_role("link", name="Thick fog")).to_be_visible()
    expect(bo.get_by_label("Gita's paper bid")).to_be_visible()
    assert bo.evaluate("JSON.stringify(localStorage)") == "{}"
    button(bo, "Reveal Fate").click()
    expect(bo.locator(".toast")).to_contain_text("Ann bid 7")


def test_a_fold_inside_a_form_stays_open(saltmarch, sit):
    ann = sit(saltmarch, "Ann")
    ann.goto(f"{BASE}do/create-character")
    ann.get_by_text("Description, kind and credit").click()
    saltmarch["Gita"].do("adjust-points", name="Ann", points=5, reason="Biscuits")
    expect(ann.get_by_text("Ann has 50")).to_be_visible()
    expect(ann.get_by_label("Description")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_energy_grid_is_saved_after_the_gm_ended_a_row(great_city, sit, scripts):
    zoe = "denizen/zoe"
    gita = sit(great_city, "Gita", java_script_enabled=scripts)
    gita.goto(f"/c/great-city/make/energy?denizen={zoe}")
    gita.get_by_label("Output of Kit").fill("4")
    gita.get_by_label("Output of Tomas").fill("5")
    great_city["Gita"].do("end-connection", denizen=zoe, connection="Kit", reason="Left town")
    if scripts:
        expect(gita.locator(".draft-note")).to_contain_text("Output of Kit")
    else:
        gita.locator("main .primary").click()
        expect(gita.get_by_role("alert")).to_contain_text("Kit is no longer on the sheet, so your output 4")
    gita.locator("main .primary").click()
    expect(gita.locator(".toast")).to_contain_text("saved")
    assert "| Tomas | Person | Works With | -1 | +5 |" in great_city.text(zoe)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_second_quick_tap_on_undo_is_no_redo(saltmarch, sit, scripts):
    ann = sit(saltmarch, "Ann", java_script_enabled=scripts)
    ann.goto(EDIT)
    ann.get_by_label("Name").fill("The Moon Company")
    button(ann, "Save").click()
    undo = ann.locator(".toast").get_by_role("button", name="Undo")
    undo.hover()
    tap_twice(ann, undo)
    expect(ann.get_by_role("heading", level=1)).to_have_text("The Tide Guild")
    expect(ann.locator(".toast").get_by_role("button", name="Redo")).to_be_visible()


def test_two_quick_taps_vote_on_one_ballot(saltmarch, sit):
    art = saltmarch["Gita"].upload(picture(1))
    saltmarch["Gita"].do(
        "create-character", name="Old Marl", picture=art, traits=[{"trait": "Big", "rating": 1}]
    )
    saltmarch["Bo"].do("propose-adoption", character=HARL)
    saltmarch["Ann"].do("propose-adoption", character="character/old-marl")
    dev = sit(saltmarch, "Dev")
    tap_twice(dev, button(dev, "Vote yes").first)
    assert ["Dev votes" in saltmarch.text(each) for each in (HARL, "character/old-marl")] == [True, False]


@pytest.mark.parametrize("scripts", [True, False])
def test_revealing_sends_exactly_the_words_in_the_box(saltmarch, sit, scripts):
    saltmarch["Gita"].do("keep-secret", page=GUILD, text="They are broke. Harl robbed them.")
    gita = sit(saltmarch, "Gita", java_script_enabled=scripts)
    gita.goto(BASE + GUILD)
    gita.get_by_text("Change, reveal or drop it").click()
    secret = gita.locator(".secret.notice")
    secret.get_by_label("The secret").fill("They are broke.")
    expect(secret).to_contain_text("history keeps")
    button(gita, "Reveal to everyone").click()
    expect(gita.locator(".toast")).to_contain_text("revealed")
    assert "They are broke." in saltmarch.text(GUILD)
    assert "robbed" not in saltmarch.text(GUILD)
    expect(secret).to_contain_text("Harl robbed them.")


def test_a_form_is_not_sent_with_the_picture_before_one_that_failed(saltmarch, sit):
    ann = sit(saltmarch, "Ann")
    ann.goto(f"{BASE}do/write-note")
    ann.get_by_label("Title").fill("The tides")
    expect(ann.get_by_text("Choose, drop or paste a picture")).to_be_visible()
    choose_picture(ann, "a")
    expect(ann.get_by_alt_text("The chosen picture")).to_be_visible()
    held = []
    ann.route("**/pictures", lambda route: held.append(route))
    with ann.expect_request("**/pictures"):
        choose_picture(ann, "b")
    button(ann, "Write a note").click()
    held[0].fulfill(status=422, json={"error": {"message": "That is no picture."}})
    expect(ann.locator("main form")).not_to_have_attribute("aria-busy", "true")
    expect(ann.get_by_role("alert")).to_contain_text("b.jpg was not brought in")
    assert saltmarch.text("note/the-tides") is None
    button(ann, "Go on without that picture").click()
    button(ann, "Write a note").click()
    expect(ann.get_by_role("heading", level=1)).to_have_text("The tides")


@pytest.mark.parametrize("scripts", [True, False])
def test_next_leads_to_the_top_of_its_own_list(saltmarch, sit, scripts):
    saltmarch["Bo"].do("describe", page=GUILD, text="\n\n".join(["Tides."] * 60))
    for number in range(45):
        saltmarch["Bo"].do("write-note", title=f"Note {number}", text=f"[Guild]({GUILD})")
    ann = sit(saltmarch, "Ann", java_script_enabled=scripts, reduced_motion="reduce")
    ann.goto(BASE + GUILD)
    ann.get_by_role("link", name="Next").click()
    expect(ann.locator("section:has([rel=prev]) h2").last).to_be_in_viewport()


def test_a_toast_does_not_cover_a_control(great_city, sit):
    gita = sit(great_city, "Gita")
    gita.goto("/c/great-city/make/energy?denizen=denizen/zoe")
    gita.get_by_label("Output of Kit").fill("4")
    button(gita, "Save and stay").click()
    toast = gita.locator(".toast")
    expect(toast).to_be_visible()
    save = button(gita, "Save")
    save.evaluate("(button) => scrollBy(0, button.getBoundingClientRect().top - innerHeight + 130)")
    gita.wait_for_function("() => document.querySelector('.toast').getBoundingClientRect().top < 60")
    assert toast.bounding_box()["y"] + toast.bounding_box()["height"] < save.bounding_box()["y"]


@pytest.mark.parametrize("scripts", [True, False])
def test_two_quick_taps_revert_one_edit(saltmarch, sit, scripts):
    pages = (GUILD, HARL, MIRA)
    for page in pages:
        saltmarch.edit_by_hand(page, " ======\n", " ======\n\nSalty.\n")
    gita = sit(saltmarch, "Gita", java_script_enabled=scripts)
    gita.goto(f"{BASE}review")
    tap_twice(gita, button(gita, "Revert").first)
    assert ["Salty." in saltmarch.text(page) for page in pages] == [True, True, False]


def test_a_draft_follows_its_writer_to_a_new_name_and_not_a_namesake(saltmarch, sit):
    ann = sit(saltmarch, "Ann")
    ann.goto(EDIT)
    ann.get_by_label("Description").fill("They own the moon.")
    saltmarch["Bo"].do("rename-participant", name="Ann", to="Anna")
    ann.reload()
    expect(ann.get_by_label("Description")).to_have_value("They own the moon.")
    saltmarch["Bo"].do("add-participant", name="Ann")
    seats = (need_seat(saltmarch.campaign.start, name) for name in ("Ann", "Anna"))
    assert len(set(map(saltmarch.campaign.identity, seats))) == 2
