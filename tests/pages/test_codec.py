import dataclasses
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from app.pages import Codec
from app.pages.kinds import kinds
from app.rules.character import Character, Trait
from app.rules.element import Question, Reply, Verb
from app.rules.record import Note, Ref, Section, Session
from app.rules.refusal import Refusal
from wiki_sync.markup import markup_for, to_markdown

SAMPLES = Path(__file__).parents[1] / "samples"
MIRA = "character/mira-voss"
MIRA_TEXT = (SAMPLES / "saltmarch" / f"{MIRA}.txt").read_text(encoding="utf-8")
SAMPLE_PAGES = [file for name in ("great-city", "saltmarch") for file in (SAMPLES / name).rglob("*.txt")]


@pytest.mark.parametrize("path", sorted(str(each.relative_to(SAMPLES)) for each in SAMPLE_PAGES))
def test_a_new_page_is_written_as_the_samples_are(path):
    campaign, page_id = Path(path).with_suffix("").as_posix().split("/", 1)
    text = (SAMPLES / path).read_text(encoding="utf-8")
    dokuwiki, mediawiki = (Codec(markup_for(dialect, campaign)) for dialect in ("dokuwiki", "mediawiki"))
    page = dokuwiki.read(page_id, text)
    assert page.problems == ()
    assert dokuwiki.write(page) == text
    assert mediawiki.read(page_id, mediawiki.write(page)) == page
    assert pickle.loads(pickle.dumps(page)) == page


def test_a_character_is_read_with_its_lines_and_links(wiki):
    mira = wiki.read(MIRA, MIRA_TEXT.replace("Ann\n", "Ann\n  * **Age:** //about// 30\n"))
    assert (mira.title, mira.picture, mira.created_by) == ("Mira Voss", "mira.jpg", "Ann")
    assert mira.factions == (Ref("element/tide-guild", "The Tide Guild"),)
    assert mira.description == "An envoy who has **never** lost a ship, or so she says."
    assert mira.traits[0] == Trait(name="Swordsmanship", rating=30, capped=True, reputation=45)
    assert mira.questions[0].answer.text == "It opens [the Drowned Light](element/drowned-light)."
    assert mira.other_fields == (("Age", "*about* 30"),)
    assert mira.links == ("element/tide-guild", "element/drowned-light")
    assert (mira.lines["created_by"], mira.lines["traits"], mira.traits[1].line) == (5, 11, 14)


@pytest.mark.parametrize("kind", kinds().values(), ids=lambda kind: kind.entity.kind)
def test_every_attribute_has_its_part(kind):
    stored = [field.name for field in dataclasses.fields(kind.entity) if field.compare]
    assert sorted(stored) == sorted(["id", *(part.attribute for part in kind.layout.parts)])


@pytest.mark.parametrize("page_id", ["lore", "lore/tides", "character", "starts"])
def test_any_other_page_is_a_note(wiki, page_id):
    assert replace(wiki.read(page_id, "Tides.\n"), title="") == Note(id=page_id, description="Tides.")


def test_a_page_with_no_heading_is_named_by_its_title(wiki):
    assert wiki.read("lore/lord-of-tides", "Tides.\n").name == "Lord of Tides"


def test_a_page_with_no_name_has_a_heading_all_the_same(wiki):
    page = Character(id=MIRA, sections=(Section(heading="Past", text="None."),))
    text = wiki.codec.write(page)
    assert text == wiki.typed("====== Unnamed character ======\n\n===== Past =====\n\nNone.\n")
    assert wiki.codec.read(MIRA, text) == page


def test_taking_out_what_was_added_gives_the_page_back(wiki):
    bare = wiki.typed("====== Mira Voss ======\n")
    full = wiki.codec.write(wiki.read(MIRA, MIRA_TEXT), bare)
    assert full == wiki.typed(MIRA_TEXT)
    assert wiki.codec.write(wiki.codec.read(MIRA, bare), full) == bare


def test_unknown_fields_outlast_the_known_ones(wiki):
    text = "  * **Status:** In play\n  * **Snacks:** figs\n"
    assert wiki.change("session/1", text, in_play=False, description="Done.") == wiki.typed(
        "  * **Status:**\n  * **Snacks:** figs\n\nDone.\n"
    )


FANCY = """====== Tides ======

High((twice a day)) water.

^ Day ^ Hour ^
| 1 | 6 |

<code>
a

b
</code>

Low.
"""


def test_untouched_passages_keep_markup_that_markdown_lacks(wiki):
    changed = wiki.change("tides", FANCY, description=lambda old: "First.\n\n" + old.replace("Low", "Ebb"))
    assert changed == wiki.typed(FANCY.replace("High", "First.\n\nHigh").replace("Low", "Ebb"))


def test_prose_is_what_no_rule_reads(wiki):
    blocks = wiki.codec.prose(MIRA, wiki.typed(MIRA_TEXT + "\n===== Past =====\n\nNone.\n"))
    assert (
        to_markdown(blocks) == "An envoy who has **never** lost a ship, or so she says.\n\n## Past\n\nNone."
    )


def test_a_recap_is_patched_item_by_item(wiki):
    recap = "- ![Mira](mira.jpg) [Mira](character/mira-voss)\n    - Navigation 18 → 25\n- Bo found a link"
    text = wiki.codec.write(Session(id="session/1", sections=(Section(heading="Recap", text=recap),)))
    annotated = text.replace("a link", wiki.typed("a link((at last))"))
    page = wiki.codec.read("session/1", annotated)
    longer = page.sections[0].text.replace("25\n", "25\n    - Big 10\\*\n")
    written = wiki.codec.write(replace(page, sections=(Section(heading="Recap", text=longer),)), annotated)
    assert written == annotated.replace("25\n", "25\n" + wiki.typed("    * Big 10*\n"))


@pytest.mark.parametrize(
    "values",
    [
        {"description": "**Created by:** Bo"},
        {"description": "- Kind: Monster\n- Traits: Strong 10"},
        {"description": "![A map](map.png)"},
        {"traits": (Trait(name="Strong 10, Big 5", rating=3, reputation=3),)},
        {"traits": (Trait(name="Area 51", rating=3, reputation=3, notes=("granted",)),)},
        {"questions": (Question(asked_by="Bo asks: (or not)", text="Ann answers: no"),)},
        {"created_by": "--", "old_names": ("Voss, Mira", "[[Mira]]")},
    ],
)
def test_text_never_becomes_structure(wiki, values):
    page = Character(id=MIRA, **values)
    read = wiki.codec.read(MIRA, wiki.codec.write(page))
    assert (read, read.problems) == (page, ())


def test_what_would_be_misread_is_refused(wiki):
    with pytest.raises(Refusal, match="cannot hold the sections") as refusal:
        wiki.codec.write(Character(id=MIRA, sections=(Section(heading="Traits", text="- Strong 99"),)))
    assert refusal.value.field == "sections"


def test_changes_are_told_in_words(wiki):
    before = wiki.read(MIRA, MIRA_TEXT)
    sword, navigation, _, braggart = before.traits
    mystery = Reply(by="Ann", verb=Verb.CALLS_MYSTERY)
    after = replace(
        before,
        title="Mira",
        category="Monster",
        factions=(),
        description="",
        traits=(
            sword,
            replace(navigation, rating=25, reputation=25),
            braggart,
            replace(navigation, name="Sly"),
        ),
        questions=(*before.questions, Question(asked_by="Cy", text="When?", replies=(mystery,))),
    )
    assert Codec.describe(before, after) == [
        "Renamed Mira Voss → Mira",
        "Kind: Monster",
        "Faction: no longer The Tide Guild",
        "Removed the description",
        "Navigation 18 → 25",
        "Removed trait Big 10*",
        "New trait Sly 18",
        "New question by Cy",
        "New reply “Ann calls it a Mystery” (question by Cy)",
    ]
    assert Codec.describe(None, before) == ["New character: Mira Voss"]
    assert Codec.describe(before, None) == ["Deleted character: Mira Voss"]
    assert Codec.describe(before, before) == []
