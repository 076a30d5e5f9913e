"""The editor in a browser."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.support.tables import picture

pytestmark = pytest.mark.browser
MIRA, GUILD = "character/mira-voss", "element/tide-guild"
PASTE = """(box, {html, plain, file}) => {
    const clipboardData = new DataTransfer();
    if (html) clipboardData.setData("text/html", html);
    if (plain) clipboardData.setData("text/plain", plain);
    const bytes = file && Uint8Array.from(atob(file), (each) => each.charCodeAt(0));
    if (file) clipboardData.items.add(new File([bytes], "a.jpg", {type: "image/jpeg"}));
    return box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


def opened(page, address):
    page.goto(address)
    page.wait_for_selector(".editor[data-ready]")
    box = page.locator(".editor textarea")
    box.click()
    page.wait_for_selector(".offers")
    return box


@pytest.fixture
def phone(saltmarch, sit):
    return sit(saltmarch, "Ann")


def test_the_toolbar_marks_up_and_the_preview_shows_it(phone):
    box, keys = opened(phone, "/c/saltmarch/do/write-note"), phone.keyboard

    def tap(name):
        phone.get_by_role("button", name=name, exact=True).click()

    keys.type("Cargo")
    tap("Heading")
    keys.type("\nSalt")
    tap("Bullets")
    keys.type("\nEels")
    tap("Bold")
    expect(box).to_have_value("## Cargo\n- Salt\n- **Eels**")
    tap("Bold")
    expect(box).to_have_value("## Cargo\n- Salt\n- Eels")
    keys.press("Control+z")
    keys.press("End")
    keys.type("\n\nAsk [[Tide G")
    phone.get_by_role("option", name="Tide Guild").first.click()
    expect(box).to_have_value(f"## Cargo\n- Salt\n- **Eels**\n\nAsk [The Tide Guild]({GUILD})")
    keys.type(" or [[Mira Voss]].")
    tap("Preview")
    pane = phone.get_by_role("region", name="How it will read")
    expect(pane.get_by_role("heading")).to_have_text("Cargo")
    expect(pane.locator("li strong")).to_have_text("Eels")
    expect(pane.get_by_role("link", name="Mira Voss")).to_have_attribute("href", f"/c/saltmarch/{MIRA}")
    tap("Preview")
    expect(box).to_be_visible()


def test_what_is_pasted_keeps_its_form_and_a_picture_goes_into_the_text(phone, saltmarch):
    box = opened(phone, "/c/saltmarch/do/write-note")
    file = base64.b64encode(picture()).decode()
    assert box.evaluate(PASTE, {"html": "<b>## Typed</b>", "plain": "## Typed"}), "Markdown is left alone"
    box.evaluate(PASTE, {"html": "<p>We took</p><ol><li>Salt</ol>", "plain": "We took\nSalt", "file": file})
    expect(box).to_have_value("We took\n\n1. Salt\n\n")
    box.evaluate(PASTE, {"file": file})
    phone.get_by_label("Title").fill("Cargo")
    phone.get_by_role("button", name="Write a note").click()
    expect(phone.locator("article .prose img")).to_be_visible()
    assert saltmarch["Ann"].json("note/cargo")["page"]["picture"] == ""


def test_pictures_among_pasted_words_come_along_or_are_said_not_to(phone, saltmarch):
    box = opened(phone, "/c/saltmarch/do/write-note")
    held = f'<img src="data:image/jpeg;base64,{base64.b64encode(picture()).decode()}" width="600">'
    html = (
        f'<p>Salt <img alt="🐟" src="/1.svg"></p><p>{held}</p><p>Eels<img src="file:///clip_image1.png"></p>'
    )
    box.evaluate(PASTE, {"html": html, "plain": "Salt 🐟\nEels"})
    expect(box).to_have_value(f"Salt 🐟\n\n![]({saltmarch['Ann'].upload(picture())})\n\nEels\n\n")
    expect(phone.locator(".toast")).to_contain_text("A picture did not come")
    box.evaluate(PASTE, {"plain": "![[a.png]] ![[b.jpg|200]] ![[A note]]"})
    expect(phone.locator(".toast")).to_contain_text("2 pictures did not come")


def test_without_a_script_it_is_a_textarea(saltmarch, sit):
    page = sit(saltmarch, "Ann", java_script_enabled=False)
    page.goto("/c/saltmarch/do/write-note")
    expect(page.locator(".editor textarea")).to_be_visible()
    expect(page.get_by_role("toolbar")).to_be_hidden()


def test_one_save_then_the_history_then_deleting_and_bringing_back(phone, saltmarch):
    ann = saltmarch["Ann"]
    ann.do("write-note", title="Cargo", text="## Load\n\nSalt\nand eels.", picture=ann.upload(picture()))
    ann.do("describe", page=GUILD, text="They ship [[Cargo]].")
    box = opened(phone, "/c/saltmarch/edit?page=note/cargo")
    expect(box).to_have_value("## Load\n\nSalt  \nand eels.")
    box.fill("## Load\n\nSalt  \nand rope.")
    phone.get_by_label("Name").fill("Freight")
    phone.get_by_role("button", name="Remove the picture").click()
    phone.get_by_role("button", name="Save").click()
    expect(phone.locator("article")).to_contain_text("Once called Cargo")
    expect(phone.locator("article .prose")).to_contain_text("rope")
    expect(phone.locator(".plate")).to_have_count(0)
    phone.get_by_role("link", name="History").click()
    expect(phone.locator("main del")).to_have_text("eels")
    phone.get_by_role("button", name="Restore this version").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Cargo")
    phone.get_by_role("link", name="Edit", exact=True).click()
    phone.get_by_text("Delete this page…").click()
    expect(phone.locator("#delete")).to_contain_text("The Tide Guild")
    phone.get_by_role("button", name="Delete Cargo").click()
    expect(phone.locator(".toast")).to_contain_text("Ann deleted Cargo.")
    phone.goto("/c/saltmarch/note/cargo")
    phone.get_by_role("button", name="Bring it back").click()
    expect(phone.locator("article .prose")).to_contain_text("eels")


def test_a_page_that_is_copied_and_pasted_is_the_same_markdown(phone, saltmarch):
    typed = (
        f"They **sell** *tides* \\<b> & salt to [Mira Voss]({MIRA}).\n\n## Dues\n\n> Pay up\n\n"
        "- Coin\n    - Silver\n\n1. One\n2. Two\n\n| A | B |\n| --- | --- |\n| 1 | ~~2~~ |"
    )
    saltmarch["Ann"].do("edit-page", page=GUILD, text=typed)
    phone.goto(f"/c/saltmarch/{GUILD}")
    phone.evaluate("getSelection().selectAllChildren(document.querySelector('article .prose'))")
    phone.keyboard.press("Control+c")
    box = opened(phone, "/c/saltmarch/do/write-note")
    phone.keyboard.press("Control+v")
    expect(box).to_have_value(f"{typed}\n\n")
    phone.keyboard.press("Control+z")
    expect(box).to_have_value(re.compile(r"^They sell tides <b> & salt to Mira Voss\."))
