"""The markup we write, and edits in place."""

from pathlib import Path

import pytest

from tests.wiki_sync.markup.strategies import DOKUWIKI, MEDIAWIKI, PAGE
from wiki_sync.markup import Edit, apply, convert, markup_for, normal, worded
from wiki_sync.markup.blocks import (
    Cell,
    Emphasis,
    Heading,
    Image,
    Item,
    Link,
    Literal,
    Row,
    Span,
    Strong,
    Table,
    Url,
    Verbatim,
)

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.mark.parametrize("campaign", ["saltmarch", "great-city"])
def test_sample_pages_are_written_as_they_stand_and_come_back_from_the_other_wiki(campaign):
    dokuwiki, mediawiki = markup_for("dokuwiki", campaign), markup_for("mediawiki", campaign)
    texts = [file.read_text(encoding="utf-8") for file in (SAMPLES / campaign).rglob("*.txt")]
    assert len(texts) > 1
    for text in texts:
        assert dokuwiki.render(dokuwiki.parse(text, PAGE)) == text
        moved, unconverted = convert(text, PAGE, dokuwiki, mediawiki)
        assert unconverted == []
        assert convert(moved, PAGE, mediawiki, dokuwiki) == (text, [])


def test_mediawiki_style():
    blocks = [
        Heading(("Mira Voss",)),
        Item((Strong(("Faction:",)), " ", Link("element/tide-guild", "The Guild"))),
        Item((Image("mira.jpg", "Mira", 320),), 2),
        Table((Row((Cell(("A",), True), Cell(("B",), True))), Row((Cell(("-5",)), Cell(()))))),
    ]
    assert MEDIAWIKI.render(blocks) == (
        "= Mira Voss =\n* '''Faction:''' [[Saltmarch/element/tide-guild|The Guild]]\n"
        '** [[File:Saltmarch-mira.jpg|320px|Mira]]\n{| class="wikitable"\n|-\n! A !! B\n|-\n| -5 ||\n|}\n'
    )


@pytest.mark.parametrize(
    "text", ["Strong 30*/45 (capped at 15)", 'It\'s 5 < 6 & "so" -- well... [sic]', "a_b: 50% = ~3"]
)
def test_ordinary_text_is_not_shielded(markup, text):
    assert markup.inline((text,), "line") == text


@pytest.mark.parametrize(
    ("content", "within", "doku", "media"),
    [
        (("30//0",), "item", "30<nowiki>//</nowiki>0", "30//0"),
        (("~~~~",), "item", "<nowiki>~~~~</nowiki>", "<nowiki>~~~~</nowiki>"),
        (("a|b",), "cell", "a<nowiki>|</nowiki>b", "a<nowiki>|</nowiki>b"),
        (("a|b",), "item", "a|b", "a|b"),
        (("# a",), "line", "# a", "<nowiki>#</nowiki> a"),
        (("a\nb",), "cell", "a\\\\ b", "a<br>b"),
        ((Strong(("Big 10*",)),), "item", "**Big 10<nowiki>*</nowiki>**", "'''Big 10*'''"),
        ((Literal("a, b"),), "item", "<nowiki>a, b</nowiki>", "<nowiki>a, b</nowiki>"),
        (("[[a]]",), "heading", "[[a]]", "<nowiki>[[</nowiki>a<nowiki>]]</nowiki>"),
        ((Link("a", "b]]c"),), "line", "[[saltmarch:a|b]\u2060]c]]", "[[Saltmarch/a|b<nowiki>]]</nowiki>c]]"),
        (("at ", Url("https://a.org"), "."), "line", "at https://a.org.", "at https://a.org."),
        ((Url("javascript:alert(1)", "a"),), "line", "a", "a"),
    ],
)
def test_only_what_would_be_markup_is_shielded(content, within, doku, media):
    assert (DOKUWIKI.inline(content, within), MEDIAWIKI.inline(content, within)) == (doku, media)


def test_a_code_block_cannot_be_closed_from_within(markup):
    block = Verbatim("</code></pre>\n== a ==")
    assert markup.parse(markup.block(block), PAGE) == [block]


def test_the_normal_form():
    content = (
        "a",
        Literal("b"),
        "\x00",
        Emphasis((Strong(("c",)),)),
        Strong((Strong(("d",)),)),
        Emphasis(()),
    )
    assert normal(content) == ("ab\ufffd", Strong((Emphasis(("c",)), "d")))


@pytest.mark.parametrize(
    ("writer", "text", "value", "result"),
    [
        (MEDIAWIKI, "{|\n|5\n|}", "-5", "{|\n| -5\n|}"),
        (MEDIAWIKI, "{|\n|5\n|}", "6", "{|\n|6\n|}"),
        (MEDIAWIKI, "{|\n|5||a\n|}", "", "{|\n| ||a\n|}"),
        (MEDIAWIKI, "*Big", "#1", "* #1"),
        (MEDIAWIKI, "==A==", "B=", "==B= =="),
        (MEDIAWIKI, "{{Box\n|Age =\n}}", "3", "{{Box\n|Age = 3\n}}"),
        (DOKUWIKI, "| | b |", "a", "| a | b |"),
        (DOKUWIKI, "|a|b|", "", "| |b|"),
        (DOKUWIKI, "\t*\xa0Big  \r\n", "Tall", "\t*\xa0Tall  \r\n"),
    ],
)
def test_a_rewritten_value_keeps_its_surroundings_and_never_joins_a_marker(writer, text, value, result):
    part = next(worded(writer.parse(text, PAGE)))
    assert apply(text, [writer.rewrite(text, part, (value,))]) == result


def test_edits_take_the_line_ends_of_the_page_and_insertions_keep_their_order():
    edits = [Edit(Span(4, 4), "\nc"), Edit(Span(0, 1), "A"), Edit(Span(4, 4), "\nd")]
    assert apply("a\r\nb\r\n", edits) == "A\r\nb\r\nc\r\nd\r\n"


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlaps"):
        apply("abc", [Edit(Span(0, 2), ""), Edit(Span(1, 3), "")])
