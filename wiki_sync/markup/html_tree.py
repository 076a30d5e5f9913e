"""HTML that is not to be trusted, as a tree of limited depth with no script in it."""

from functools import cache
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

import nh3

EMBEDDED = {"video", "audio", "iframe", "object", "canvas", "svg", "math"}
"""Kept so that their places can be marked."""
_DEEPEST = 100
_EMPTY = ("br", "hr", "img")


def html_tree(html: str) -> Element:
    parser = _Parser()
    parser.feed(f"<div>{_cleaner().clean(html)}</div>")
    return parser.builder.close()


@cache
def _cleaner() -> nh3.Cleaner:
    """It also closes every tag, as a browser would."""
    layout = {"class", "id", "style", "title", "align", "colspan", "rowspan"}
    return nh3.Cleaner(
        tags=(nh3.ALLOWED_TAGS | {"section", "tfoot"} | EMBEDDED) - {"area", "col", "wbr"},
        attributes={"*": layout, "a": {"href"}, "img": {"src", "alt", "width"}},
    )


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder, self._depth = TreeBuilder(), 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._depth += 1
        if self._depth <= _DEEPEST:
            self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in _EMPTY:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._depth <= _DEEPEST:
            self.builder.end(tag)
        self._depth -= 1

    def handle_data(self, data: str) -> None:
        self.builder.data(data)
