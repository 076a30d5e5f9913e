"""The prose people type, and blocks as Markdown."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.wiki_sync.markup.strategies import DOKUWIKI, PAGE
from wiki_sync.markup import (
    from_markdown,
    inline_from_markdown,
    inline_to_markdown,
    to_markdown,
)
from wiki_sync.markup.blocks import Code, Emphasis, Gap, Image, Item, Line, Link, Strong, Url
from wiki_sync.markup.from_markdown import MAX_MARKS


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("**a** *b* `<c> & *d*`", (Strong(("a",)), " ", Emphasis(("b",)), " ", Code("<c> & *d*"))),
        ("***a***", (Strong((Emphasis(("a",)),)),)),
        ("***a* *b***", (Strong((Emphasis(("a",)), " ", Emphasis(("b",)))),)),
        ("_**a** b_", (Emphasis((Strong(("a",)), " b")),)),
        ("**Big 10\\***, Tall 5*", (Strong(("Big 10*",)), ", Tall 5*")),
        ("[Mira \\[2\\]](character/mira-voss#Traits)", (Link("character/mira-voss", "Mira [2]", "Traits"),)),
        ("![Mira](mira.jpg)", (Image("mira.jpg", "Mira"),)),
        ("[a](https://a.org/b_\\(c\\))", (Url("https://a.org/b_(c)", "a"),)),
        ("at https://a.org/b_c_d.", ("at ", Url("https://a.org/b_c_d"), ".")),
        ("Strong 30*, Big 10*", ("Strong 30*, Big 10*",)),
    ],
)
def test_canonical_markdown_goes_both_ways(text, content):
    assert inline_from_markdown(text) == content
    assert inline_to_markdown(content) == text


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("__a__ _b_", (Strong(("a",)), " ", Emphasis(("b",)))),
        ("**Big 10***", (Strong(("Big 10*",)),)),
        ("*a **b***", (Emphasis(("a ", Strong(("b",)))),)),
        ("<https://a.org>", (Url("https://a.org"),)),
        ("[a](https://a.org/b_(c))", (Url("https://a.org/b_(c)", "a"),)),
        ("[**a**](www.a.org)", (Url("https://www.a.org", "a"),)),
    ],
)
def test_other_spellings_are_read(text, content):
    assert inline_from_markdown(text) == content


@pytest.mark.parametrize(
    "text",
    [
        *("Swordsmanship 30*/45 and Big 10*/5", "2 * 3 * 4", "snake_case_name", "C:\\games", "&amp; AT&T"),
        *("# Traits", "| a | b |", "#tag", "~a~", "<script>alert(1)</script>", "[a]: b"),
        *(
            "[a](javascript:alert(1))",
            "[a](data:text/html,x)",
            "[a](//a.org)",
            "[a](../../b)",
            "![a](/etc/a.png)",
        ),
    ],
)
def test_everything_else_stays_text(text):
    assert from_markdown(text) == [Line((text,))]


def test_lists_need_no_empty_line_and_nest_by_any_indent():
    assert from_markdown("Wants:\r\n- a\r\n  1. b\r\n\t* c\r\n+ d\r\n\r\n\r\none  \r\ntwo\r\nthree") == [
        Line(("Wants:",)),
        Item(("a",)),
        Item(("b",), 2, ordered=True),
        Item(("c",), 3),
        Item(("d",)),
        Gap(),
        Line(("one\ntwo",)),
        Line(("three",)),
    ]


def test_a_line_with_too_many_marks_stays_text():
    at_limit = " ".join(["*a*"] * (MAX_MARKS // 2))
    assert inline_from_markdown(at_limit)[0] == Emphasis(("a",))
    assert inline_from_markdown(at_limit + "*") == (at_limit + "*",)


def test_threads_do_not_see_each_others_text():
    with ThreadPoolExecutor(4) as pool:
        read = list(pool.map(inline_from_markdown, (f"**{number}** " * 50 for number in range(40))))
    assert [content[-1] for content in read] == [Strong((str(number),)) for number in range(40)]


def test_plain_text_does_not_load_the_library():
    code = "import sys, wiki_sync.markup as m; m.inline_from_markdown('Hi'); print('markdown' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_whole_page_is_exported():
    text = (
        "== A ==\n  - a\n    * b\n  - c\n^ x ^ y ^\n| %%|%% | **z** |\n"
        "<code>\n```\n</code>\n~~NOTOC~~\n1. text"
    )
    assert to_markdown(DOKUWIKI.parse(text, PAGE)) == (
        "##### A\n\n1. a\n    - b\n2. c\n\n| x | y |\n| --- | --- |\n| \\| | **z** |\n\n"
        "````\n```\n````\n\n1\\. text"
    )
