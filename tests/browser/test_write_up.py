"""Writing up an evening that was played on paper, on a phone."""

import pytest
from playwright.sync_api import expect

from app.campaign.wiki.connecting import Connection
from tests.support.browser import LAPTOP
from tests.support.taps import Thumb

pytestmark = pytest.mark.browser
MIRA = "character/mira-voss"
EVENING = """\
We left on the morning ebb with a hold full of wet salt and nobody's blessing. Mira's plan was to cross \
the flats before the Tide Guild noticed that we had gone, and for the first hour it even worked. Then the \
fog came down, and we spent the rest of the day feeling our way from withy to withy with the lead line.

At dusk we tied up at Gannet Quay, a row of tarred sheds on stilts that appears on no chart. The only \
light belonged to Hob Tanner, a one-eyed ropemaker who keeps the tolls because nobody else will. Hob said \
that he had been expecting us for a week, which was odd, since we had only decided to come the night \
before.

## The bargain

Over eel stew we met Odile Marr, who used to keep the Guild's books and left with one of them under her \
coat. Odile wants passage north and will not say why. She laid out her terms on the table in fish bones, \
one bone for each favour, and would not let anybody move them.

> You can owe the sea or you can owe me. The sea does not take instalments.

Old Harl laughed until he coughed, and then agreed to everything before the rest of us could stop him. \
This is what we now owe, as near as anybody can remember it:

| To whom | What | By when |
|---|---|---|
| Hob | Forty fathoms of dry hemp | The next spring tide |
| Odile | A berth, and no questions | Tomorrow |

## The night crossing

We meant to sleep at Gannet Quay, but a little after midnight a bell began to ring out on the water, \
where there is no bell. Hob went white and cut our lines himself. He shouted that we should steer for the \
Drowned Chapel and on no account tie up there, and that was the last we saw of him.

Mira took the tiller and found the channel by the sound of the water alone, which none of us had known \
that she could do. We passed so close to the Drowned Chapel that we could see candles burning under the \
surface, in rows, as if for a service. Odile would not look. She sat in the bottom of the boat with the \
book on her knees, counting something under her breath, and she did not stop until the sun was up.
"""


def open_write_up(sit, table, **options):
    return Thumb(sit(table, "Bo", **options)).follow("Write up a session")


def add(bo, label, **fields):
    rows = bo.page.locator("#changes").get_by_role("group", name=label, exact=True)
    count = rows.count()
    bo.tap(label)
    for name, value in fields.items():
        bo.type(rows.nth(count).get_by_label(name.replace("_", " "), exact=True), value)
    return rows.nth(count)


def saved(page, words):
    expect(page.locator("#as-published")).to_contain_text(words)


def test_an_ordinary_evening_takes_a_dozen_taps_and_reads_well_on_the_wiki(
    import_sample, library, wiki, campaign_name, sit
):
    table = import_sample("saltmarch", campaign_name)
    connection = Connection(campaign=campaign_name, url=wiki.url, user=wiki.user, password=wiki.password)
    connection.make(library, lambda *progress: None)
    assert len(EVENING.split()) >= 400

    bo = open_write_up(sit, table)
    address = bo.page.url
    bo.type("The story", EVENING).type("Played on", "2026-12-19")
    bo.taps += 2  # A phone's calendar opens, and a day is chosen.
    bo.tap("Make 4 pages")
    add(bo, "Link", Link_this="Hob", To_this="Gannet Quay", How="Keeper of the tolls")
    add(bo, "Link", Link_this="Odile", To_this="Tide Guild", How="The stolen book")
    trait = add(bo, "Raised trait", Character="Mira", Trait="Navigation", Raised_to=22)
    add(bo, "Mystery", About="Drowned Chapel", The_question="Who lights the candles?")
    expect(trait).to_contain_text("Ann: 45 → 41 points")
    expect(bo.page.locator("#to-enter")).to_contain_text("Add a picture of Hob Tanner")
    assert bo.page.url == address
    bo.tap("Publish")

    bo.page.wait_for_url("**/session/2")
    assert bo.taps <= 12, bo.taps
    assert table.sync()["complete"]
    html = wiki.html(campaign_name, "session/2")
    for shown in ("2026-12-19", "<table", "The night crossing</", "Keeper of the tolls</a>", "from 18 to 22"):
        assert shown in html
    assert "Who lights the candles?" in html
    assert "<blockquote" in html or "<dd>" in html
    assert not any(raw in html for raw in ("## ", "|---", "&gt; You", "[[", "wikilink2", "redlink"))
    for new in (
        "character/hob-tanner",
        "character/odile-marr",
        "element/gannet-quay",
        "element/drowned-chapel",
    ):
        assert ">Session 2</a>" in wiki.html(campaign_name, new)
    assert table.campaign.world.page("element/drowned-chapel").category == "Place"


def test_the_draft_moves_between_devices_and_comes_back_on_undo(saltmarch, sit):
    phone = open_write_up(sit, saltmarch)
    phone.type("The story", "Mira met [[Hob]] at the Tide Guild.")
    phone.tap(phone.page.get_by_label("Do not link The Tide Guild"))
    row = add(phone, "Raised trait", Character="Mira", Trait="Navigation", Raised_to=70)
    expect(row).to_contain_text("costs 52 points, and Ann has 45")

    laptop = open_write_up(sit, saltmarch, viewport=LAPTOP).tap("Publish")
    expect(laptop.page.get_by_role("alert")).to_contain_text("Not published yet")
    expect(laptop.page.get_by_label("Raised to")).to_be_focused()
    laptop.type("Raised to", 20).tap("Publish")
    laptop.page.wait_for_url("**/session/2")
    assert saltmarch.campaign.world.page("session/2").description.endswith(" at the Tide Guild.")
    expect(phone.page.get_by_label("The story")).to_have_value("")

    laptop.page.get_by_role("button", name="Undo").click()
    laptop.page.wait_for_url("**/recap?draft=*")
    expect(laptop.page.get_by_label("The story")).to_have_value("Mira met [[Hob]] at the Tide Guild.")
    expect(laptop.page.get_by_label("Raised to")).to_have_value("20")
    expect(laptop.page.get_by_label("Do not link The Tide Guild")).to_be_checked()
    laptop.page.get_by_role("button", name="Redo").click()
    laptop.page.wait_for_url("**/session/2")


def test_play_shows_while_the_story_is_typed_and_both_can_go_to_the_last_session(saltmarch, sit):
    bo = open_write_up(sit, saltmarch).type("The story", "And then we sank.")
    saved(bo.page, "we sank")

    saltmarch["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=20)

    expect(bo.page.locator("#recap")).to_contain_text("from 18 to 20")
    expect(bo.page.get_by_label("The story")).to_be_focused()
    before = saltmarch.campaign.world.page("session/1").description
    bo.tap(bo.page.get_by_role("button", name="Add it to Session 1"))
    bo.page.wait_for_url("**/recap?session=*")
    bo.tap("Publish").page.wait_for_url("**/session/1")
    assert saltmarch.campaign.world.page("session/1").description == f"{before}\n\nAnd then we sank."
    assert "from 18 to 20" in saltmarch.text("session/1")
    assert saltmarch["Bo"].json("recap")["drafts"] == []


def test_what_is_typed_out_of_reach_outlasts_a_reload(saltmarch, sit):
    bo = open_write_up(sit, saltmarch).type("The story", "Typed upstairs.")
    saved(bo.page, "Typed upstairs.")
    bo.page.context.set_offline(True)
    bo.type("The story", "Typed in the cellar.")
    expect(bo.page.get_by_role("alert")).to_contain_text("could not be reached")

    bo.page.context.set_offline(False)
    bo.page.reload()

    saved(bo.page, "Typed in the cellar.")
    assert [each["notes"] for each in saltmarch["Bo"].json("recap")["drafts"]] == ["Typed in the cellar."]
