"""Opening all of a page's prose as Markdown, and writing it back."""

import re

import pytest
from hypothesis import given, settings

from app.pages import codec_for
from app.pages.whole_prose import open_prose, save_prose
from app.rules.refusal import Refusal
from tests.wiki_sync.markup.strategies import sources
from tests.wiki_sync.markup.test_markdown_round_trip import documents, meaning
from wiki_sync.markup import from_markdown
from wiki_sync.markup.blocks import Strong

MIRA = "character/mira-voss"
PAGES = {
    "dokuwiki": """====== Mira ======

  * **Created by:** Ann

A pilot((since the flood)) of the
bar, worth <WRAP>seven</WRAP> coins. {{ saltmarch:art:a.jpg?50}}

~~INFO:syntaxmodes~~

===== Traits =====

  * Navigation 18

===== Past =====

^ Year ^^
| one | two |

  * born
  * sailed

==== Youth ====

> Row\\\\ home.

{{tag>pilots}}
""",
    "mediawiki": """= Mira =

* '''Created by:''' Ann

A pilot<ref>since the flood</ref> of the
bar, worth {{Coins|7}} coins. [[File:Saltmarch-a.jpg|thumb|Her boat]]

<gallery>
File:Saltmarch-b.jpg|Gulls
</gallery>

== Traits ==

* Navigation 18

== Past ==
{| style="color: red"
| one || two
|}

* born
* sailed

=== Youth ===

: Row<br>home.

[[Category:Pilots]]
""",
}


@pytest.fixture(params=PAGES, scope="module")
def codec(request):
    return codec_for(request.param, "saltmarch")


@pytest.fixture(scope="module")
def text(codec):
    return PAGES[codec.markup.dialect]


def edited(codec, text, old, new):
    markdown = open_prose(codec, MIRA, text)
    assert old in markdown
    return save_prose(codec, MIRA, text, markdown.replace(old, new))


def test_all_the_prose_is_there_and_no_fact(codec, text):
    markdown = open_prose(codec, MIRA, text)
    parts = (
        "flood",
        "`{=wiki} of the\nbar",
        "```wiki\n",
        "## Past",
        "- born\n- sailed",
        "### Youth\n\n> Row",
    )
    assert [part for part in parts if part not in markdown] == []
    assert "Navigation" not in markdown
    assert "Ann" not in markdown


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("Past", "Past"), ("A pilot", "The best guide"), ("bar, worth", "reef, paid"), ("sailed", "sank")),
        *(("Youth", "Early days"), ("home", "away"), ("two", "three"), ("flood", "storm")),
    ],
)
def test_an_edit_changes_only_its_own_words(codec, text, old, new):
    assert edited(codec, text, old, new) == text.replace(old, new)


def test_markup_survives_a_rewriting_of_all_around_it(codec, text):
    markdown = open_prose(codec, MIRA, text)
    spans = re.findall(r"`[^`]+`\{=wiki\}", markdown)
    written = save_prose(codec, MIRA, text, " **then** ".join(reversed(spans)) + " in other words.")
    sources = [span.split("`")[1] for span in reversed(spans)]
    bold = codec.markup.inline((Strong(("then",)),))
    assert len(sources) >= 3
    assert f" {bold} ".join(sources) in written


def test_sections_are_added_removed_and_moved_around_the_facts(codec, text):
    description, past = open_prose(codec, MIRA, text).split("## Past")
    past, youth = past.split("### Youth")
    markdown = f"## Debts\n\nOne\ntwo\n\n### Youth{youth}\n\n## Lately\n\n{description.strip()}"
    written = save_prose(codec, MIRA, text, markdown)
    assert open_prose(codec, MIRA, written) == markdown.replace("One\n", "One  \n")
    assert codec.read(MIRA, written).traits == codec.read(MIRA, text).traits
    assert text.split("\n\n")[2] in written


def test_prose_never_becomes_a_fact(codec, text):
    written = edited(
        codec, text, "## Past", "Created by: Bo\n\n| Created by | Bo |\n|-|-|\n| a | b |\n\n## Past"
    )
    assert codec.read(MIRA, written).created_by == "Ann"
    with pytest.raises(Refusal, match="“Traits” counts in the game"):
        edited(codec, text, "## Past", "## Traits\n\n- Rich 99\n\n## Past")


@settings(max_examples=40)
@given(markdown=documents)
def test_what_is_saved_opens_meaning_the_same(codec, text, markdown):
    markdown = f"Well.\n\n{markdown}"
    opened = open_prose(codec, MIRA, save_prose(codec, MIRA, text, markdown))
    typed = meaning(from_markdown(markdown, headings=True, breaks=True))
    assert meaning(from_markdown(opened, headings=True, breaks=True)) == typed


@settings(max_examples=80)
@given(source=sources)
def test_saving_what_was_opened_changes_no_byte(codec, source):
    text = f"{codec.markup.render(from_markdown('# Note', headings=True))}\n{source}"
    assert save_prose(codec, "note", text, open_prose(codec, "note", text)) == text
