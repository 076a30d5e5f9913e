"""What the scripts add to every form: refusals in place, drafts, uploads, and following the table."""

import pytest
from playwright.sync_api import expect

from tests.support.tables import picture

pytestmark = pytest.mark.browser
MIRA, GUILD = "character/mira-voss", "element/tide-guild"
EDIT = f"/c/saltmarch/edit?page={GUILD}"


def test_anothers_move_appears_and_leaves_what_is_being_typed(saltmarch, sit):
    ann = sit(saltmarch, "Ann")
    ann.goto(EDIT)
    description = ann.get_by_label("Description")
    description.press_sequentially("They own the")
    saltmarch["Bo"].do("rename", page=GUILD, title="The Moon Company")
    expect(ann.get_by_role("heading", level=1)).to_have_text("The Moon Company")
    expect(ann.get_by_label("Name")).to_have_value("The Moon Company")
    ann.keyboard.type(" moon.")
    ann.get_by_role("button", name="Save").click()
    expect(ann.locator(".prose")).to_have_text("They own the moon.")
    expect(ann.get_by_role("heading", level=1)).to_have_text("The Moon Company")


def test_a_draft_survives_a_reload_and_a_dropped_connection(saltmarch, sit):
    ann = sit(saltmarch, "Ann")
    ann.goto("/c/saltmarch/do/write-note")
    ann.get_by_label("Title").fill("The tides")
    ann.locator("[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture()}
    )
    expect(ann.get_by_alt_text("The chosen picture")).to_be_visible()
    ann.reload()
    expect(ann.get_by_label("Title")).to_have_value("The tides")
    expect(ann.get_by_alt_text("The chosen picture")).to_be_visible()
    ann.context.set_offline(True)
    ann.get_by_role("button", name="Write a note").click()
    expect(ann.get_by_role("alert")).to_contain_text("could not be reached")
    ann.context.set_offline(False)
    ann.get_by_role("button", name="Write a note").click()
    expect(ann.get_by_role("heading", level=1)).to_have_text("The tides")
    expect(ann.locator(".plate img")).to_be_visible()
    ann.goto("/c/saltmarch/do/write-note")
    expect(ann.get_by_label("Title")).to_have_value("")


@pytest.mark.parametrize("gesture", ["paste", "drop"])
def test_a_picture_can_be_pasted_or_dropped_anywhere_on_the_form(saltmarch, sit, gesture):
    ann = sit(saltmarch, "Ann")
    ann.goto("/c/saltmarch/do/write-note")
    expect(ann.get_by_text("Choose, drop or paste a picture")).to_be_visible()
    ann.get_by_label("Title").evaluate(
        """(input, [gesture, bytes]) => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(bytes)], "a.jpg", { type: "image/jpeg" }));
            const options = { bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files };
            input.dispatchEvent(new (gesture === "paste" ? ClipboardEvent : DragEvent)(gesture, options));
        }""",
        [gesture, list(picture())],
    )
    expect(ann.get_by_alt_text("The chosen picture")).to_be_visible()


def test_a_refusal_stays_on_the_form_and_the_gm_may_override_it(saltmarch, sit):
    gita = sit(saltmarch, "Gita")
    gita.goto(f"/c/saltmarch/do/raise-trait?character={MIRA}&trait=Navigation&from=18&as=Ann")
    gita.locator("[name=to]").fill("70")
    gita.keyboard.press("Enter")
    expect(gita.get_by_role("alert")).to_have_text("Navigation 18 → 70 costs 52 points, and Ann has 45.")
    expect(gita.locator("[name=to]")).to_have_value("70")
    gita.get_by_label("give your reason").fill("A gift of the sea")
    gita.keyboard.press("Enter")
    expect(gita.locator("#rulings")).to_contain_text("A gift of the sea")


def test_a_move_is_undone_from_its_toast(saltmarch, sit):
    ann = sit(saltmarch, "Ann")
    ann.goto(EDIT)
    ann.get_by_label("Name").fill("The Moon Company")
    ann.get_by_role("button", name="Save").click()
    expect(ann.get_by_role("heading", level=1)).to_have_text("The Moon Company")
    ann.locator(".toast").get_by_role("button", name="Undo").click()
    expect(ann.get_by_role("heading", level=1)).to_have_text("The Tide Guild")


def test_a_name_changed_meanwhile_is_replaced_only_on_a_second_try(saltmarch, sit):
    ann = sit(saltmarch, "Ann")
    ann.goto(EDIT)
    ann.get_by_label("Name").fill("Ann's Guild")
    saltmarch["Bo"].do("rename", page=GUILD, title="Bo's Guild")
    ann.get_by_role("button", name="Save").click()
    expect(ann.get_by_role("alert")).to_contain_text("to Bo's Guild")
    ann.get_by_role("button", name="Save").click()
    expect(ann.get_by_role("heading", level=1)).to_have_text("Ann's Guild")


def test_a_second_tap_while_the_next_screen_loads_is_no_second_move(saltmarch, sit):
    ann = sit(saltmarch, "Ann")
    ann.goto("/c/saltmarch/do/write-note")
    ann.get_by_label("Title").fill("The tides")
    ann.evaluate(
        "addEventListener('beforeunload', () => document.querySelector('main form').requestSubmit())"
    )
    posts = []
    ann.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    ann.get_by_role("button", name="Write a note").click()
    expect(ann.get_by_role("heading", level=1)).to_have_text("The tides")
    assert (len(posts), saltmarch.text("note/the-tides-2")) == (1, None)
