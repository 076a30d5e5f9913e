"""What holds of any text and any content, in both markups."""

import re

from hypothesis import given, settings

from tests.wiki_sync.markup.strategies import MARKUPS, PAGE, contents, sources, texts
from wiki_sync.markup import (
    Edit,
    Resolver,
    apply,
    convert,
    escape_markdown,
    from_markdown,
    inline_from_markdown,
    inline_to_markdown,
    normal,
    plain,
    to_html,
    to_markdown,
    worded,
)
from wiki_sync.markup.blocks import Cell, Heading, Item, Line, Row, Table
from wiki_sync.markup.content import one_line, printable


def assert_parses_back(markup, content):
    """In an item, in two cells and on two lines, so that nothing may leak into a neighbour either."""
    blocks = [Item(content), Table((Row((Cell(content, header=True), Cell(content), Cell(content))),))]
    if normal(content):
        blocks += Line(content), Line(content)
    parsed = markup.parse(markup.render(blocks), PAGE)
    assert list(map(type, parsed)) == list(map(type, blocks))
    assert [normal(part.content) for part in worded(parsed)] == [normal(content)] * len(list(worded(blocks)))


@given(text=texts)
def test_any_text_stays_text(markup, text):
    assert_parses_back(markup, (text,))


@settings(max_examples=60)
@given(content=contents)
def test_what_is_written_parses_back(markup, content):
    assert_parses_back(markup, content)


@given(text=texts)
def test_any_text_can_be_a_heading(markup, text):
    [heading] = markup.parse(markup.block(Heading((text,), 2)), PAGE)
    assert (type(heading), heading.level) == (Heading, 2)
    assert one_line(plain(heading.content)) == one_line(text)


@given(text=sources)
def test_blocks_cover_the_source_exactly(markup, text):
    done = 0
    for block in markup.parse(text, PAGE):
        start, end = block.span
        assert re.fullmatch(r"\r?\n" if block.line > 1 else "\ufeff?", text[done:start])
        assert block.line == text.count("\n", 0, start) + 1
        for part in worded([block]):
            assert start <= part.span.start <= part.inner.start <= part.inner.end <= part.span.end <= end
        done = end
    assert re.fullmatch("\ufeff?\r?\n?", text[done:])


@given(text=sources)
def test_writing_each_value_over_itself_changes_no_byte(markup, text):
    parts = worded(markup.parse(text, PAGE))
    assert apply(text, [Edit(part.inner, text[slice(*part.inner)]) for part in parts]) == text


@given(text=sources)
def test_any_page_can_be_shown_exported_and_converted(markup, text):
    blocks = markup.parse(text, PAGE)
    assert "<script" not in to_html(blocks, Resolver(lambda link: "/page", lambda image: "/picture"))
    assert not any(isinstance(block, Heading) for block in from_markdown(to_markdown(blocks)))
    [other] = (other for other in MARKUPS if other is not markup)
    assert all(1 <= line <= text.count("\n") + 1 for line, _ in convert(text, PAGE, markup, other)[1])


@given(text=texts)
def test_any_text_stays_text_in_markdown(text):
    expected = normal([printable(text).strip()])
    assert inline_from_markdown(escape_markdown(printable(text))) == expected
    assert inline_from_markdown(inline_to_markdown((text,))) == expected
    line = one_line(text)
    assert from_markdown(escape_markdown(line)) == ([Line((line,))] if line else [])


@given(text=sources)
def test_typed_prose_has_the_same_blocks_on_the_wiki(markup, text):
    blocks = from_markdown(text)
    assert list(map(type, markup.parse(markup.render(blocks), PAGE))) == list(map(type, blocks))
