"""Markdown goes to each wiki as that wiki's own markup, and comes back meaning the same."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.wiki_sync.markup.strategies import DOKUWIKI, MEDIAWIKI, PAGE
from wiki_sync.markup import Resolver, from_markdown, to_html, to_markdown
from wiki_sync.markup.blocks import Image, Item, Line, Link

RESOLVER = Resolver(lambda link: f"/{link.page}#{link.anchor}", lambda image: f"/{image.file}")
NOTES = """## The toll

It is ~~five~~ nine, says [[Old Harl#Debts|Harl]].  
![The bar|200](bar.jpg)

- salt
  1. fine
> No
>> Yes

| Boat | Fare |
|:--|--:|
| [[Skiff|the skiff]] | 1<br>2 |
"""  # noqa: W291

words = st.sampled_from(
    ["salt", "Ünder 龍", "30//0", "a|b", "it's", "{{x}}", "a < b", "5%%", "==", "C#", "x^y"]
)
cell_words = words.map(lambda text: text.replace("|", "\\|"))


def lines(words):
    forms = ["{}", "**{}**", "*{}*", "~~{}~~", "~~**{}**~~", "<u>{}</u>", "<sup>{}</sup>", "`{}`"]
    forms += ["[[Old Harl|{}]]", "[{}](start#top)", "[{}](https://a.org/b)", "![{}](mira.jpg)", "a<br>{}"]
    span = st.builds(str.format, st.sampled_from(forms), words)
    return st.lists(span, min_size=1, max_size=3).map(" ".join)


def joined(parts, between="\n"):
    return st.lists(parts, min_size=1, max_size=4).map(between.join)


def marked(*markers):
    return st.builds(str.__add__, st.sampled_from(markers), lines(words))


rows = st.lists(lines(cell_words), min_size=2, max_size=2).map(lambda cells: f"| {' | '.join(cells)} |")
documents = joined(
    joined(lines(words))
    | joined(lines(words), "  \n")
    | st.builds(str.__add__, st.sampled_from(["# ", "## ", "##### "]), words)
    | joined(marked("- ", "* ", "1. ", "  - ", "    2) ", "\t\t- "))
    | joined(marked("> ", "> > ", ">\n> "))
    | st.builds("{}\n{}\n{}".format, rows, st.sampled_from(["|---|---|", "|:-:|--:|"]), joined(rows))
    | words.map("```\n{}\n\n- b\n```".format)
    | st.just("---"),
    "\n\n",
)


def meaning(blocks):
    return to_html(blocks, RESOLVER)


@settings(max_examples=120)
@given(markdown=documents)
def test_markdown_comes_back_from_the_wiki_meaning_the_same(markup, markdown):
    blocks = from_markdown(markdown, headings=True)
    on_the_wiki = markup.parse(markup.render(blocks), PAGE)
    assert meaning(on_the_wiki) == meaning(blocks)
    assert meaning(from_markdown(to_markdown(on_the_wiki), headings=True)) == meaning(blocks)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            DOKUWIKI,
            "===== The toll =====\n\nIt is <del>five</del> nine, says [[saltmarch:old-harl#Debts|Harl]].\\\\ "
            "{{saltmarch:art:bar.jpg?200|The bar}}\n\n  * salt\n    - fine\n\n> No\n>> Yes\n\n"
            "^ Boat ^  Fare ^\n| [[saltmarch:skiff|the skiff]] |  1\\\\ 2 |\n",
        ),
        (
            MEDIAWIKI,
            "== The toll ==\n\nIt is <del>five</del> nine, says [[Saltmarch/old-harl#Debts|Harl]].<br>"
            "[[File:Saltmarch-bar.jpg|200px|The bar]]\n\n* salt\n*# fine\n\n<blockquote>No</blockquote>\n"
            '<blockquote><blockquote>Yes</blockquote></blockquote>\n\n{| class="wikitable"\n|-\n'
            '! Boat !! style="text-align: right" | Fare\n|-\n'
            '| [[Saltmarch/skiff|the skiff]] || style="text-align: right" | 1<br>2\n|}\n',
        ),
    ],
    ids=["dokuwiki", "mediawiki"],
)
def test_it_arrives_as_native_markup(markup, text):
    assert markup.render(from_markdown(NOTES, headings=True)) == text


def test_names_lead_where_the_caller_says():
    known = {
        ("Old Harl", False): "character/harl",
        ("../A b.md", False): "a",
        ("My map.png", True): "map.png",
    }
    text = "[[Old Harl]]\n[a](../A%20b.md#Top)![[My map.png|90]]"
    assert from_markdown(text, breaks=True, target=lambda *asked: known.get(asked)) == [
        Line((Link("character/harl", "Old Harl"), "\n", Link("a", "a", "Top"), Image("map.png", "", 90)))
    ]


def test_a_row_that_is_wider_than_its_header_loses_nothing():
    [_, _, table] = from_markdown("Fares:\na | b\n-|-\n1 | 2 | 3")
    assert [cell.content for cell in table.rows[1].cells] == [("1",), ("2",), ("3",)]


def test_empty_lines_break_neither_the_numbering_nor_the_nesting():
    assert DOKUWIKI.render(from_markdown("1. a\n\n   - b\n\n2. c")) == "  - a\n    * b\n  - c\n"


def test_an_item_runs_on_over_indented_lines():
    assert from_markdown("- a\n  b\nc") == [Item(("a b",)), Line(("c",))]
