"""Python-Markdown's inline engine, set up for our subset.

Its own patterns are replaced where they do harm: they read `Strong 30*, Big 10*` as italics, pass HTML and
any address through, and rescan the rest of the line for each unclosed mark.
"""

import html
import re
import threading
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor, Pattern, SimpleTagInlineProcessor
from markdown.treeprocessors import InlineProcessor as SpanFinder
from markdown.util import AtomicString, Registry

from wiki_sync.markup.blocks import Code, Emphasis, Image, Inline, Link, Strong, Url
from wiki_sync.markup.content import WEB_ADDRESS, plain
from wiki_sync.markup.naming import OWN_FILE, PICTURE
from wiki_sync.markup.reading import bare_address
from wiki_sync.markup.to_markdown import ESCAPABLE

_REFERENCE = r"(!?)\[([^\[\]]*+)\]\(((?:[^\s()\[\]]|\([^\s()]*+\))++)\)"
_ADDRESS = r"<((?:https?|ftp)://[^\s<>\x02]++)>|\b(?:https?|ftp)://[^\s<>\[\]*\"\x02]++"
# Bold may end in the star of its own italics or of a capped trait. A star after a digit opens nothing.
_STYLES = (
    ("strong", r"(\*\*)(?!\s)((?:[^*]*+\*[^*]++\*)++|(?:(?!\*\*).)++(?:(?<=[0-9])\*)?)(?<!\s)\*\*"),
    ("strong", r"(?<!\w)(__)(?![\s_])((?:(?!__).)++)(?<!\s)__(?!\w)"),
    ("em", r"(?<![0-9])(\*)(?!\s)([^*]++)(?<!\s)\*"),
    ("em", r"(?<!\w)(_)(?!\s)((?:[^_]|(?<=[^\W_])_(?=[^\W_]))++)(?<!\s)_(?!\w)"),
)
_PAGE = re.compile(r"(?P<page>\w(?:[\w.,()!&+'-]|/(?=\w))*+)(?:#(?P<anchor>[\w. -]*))?")
_NO_MATCH = (None, None, None)

_Found = tuple[Element | None, int | None, int | None]
_of_thread = threading.local()


class _References(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> _Found:  # type: ignore[override]  # noqa: N802
        target = _unescaped(self.unescape(m[3]))
        element = Element("img" if m[1] else "a", target=target)
        if _reference(element, "") is None:
            return _NO_MATCH
        element.text = m[2]
        return element, m.start(), m.end()


class _Addresses(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> _Found:  # type: ignore[override]  # noqa: N802
        href = m[1] or bare_address(m[0])
        if not WEB_ADDRESS.match(href):
            return _NO_MATCH
        element = Element("a", target=href)
        element.text = AtomicString(href)
        return element, m.start(), m.end() if m[1] else m.start() + len(href)


def read_spans(text: str) -> list[Inline]:
    if not hasattr(_of_thread, "engine"):
        _of_thread.engine = _engine()
    root = Element("div")
    paragraph = SubElement(root, "p")
    paragraph.text = text
    _of_thread.engine.run(root)
    return list(_content(paragraph))


def _engine() -> SpanFinder:
    engine = Markdown()
    engine.ESCAPED_CHARS = list(ESCAPABLE)
    patterns: Registry[Pattern] = Registry()
    in_order = [
        engine.inlinePatterns["backtick"],
        engine.inlinePatterns["escape"],
        _References(_REFERENCE, engine),
        _Addresses(_ADDRESS, engine),
        *(SimpleTagInlineProcessor(pattern, tag) for tag, pattern in _STYLES),
    ]
    for rank, pattern in enumerate(in_order):
        patterns.register(pattern, str(rank), -rank)
    engine.inlinePatterns = patterns
    finder = SpanFinder(engine)
    engine.treeprocessors.register(finder, "inline", 0)
    return finder


def _content(parent: Element) -> Iterator[Inline]:
    yield _unescaped(parent.text)
    for element in parent:
        if element.tag == "code":
            yield Code(html.unescape(element.text or ""))
        elif element.tag in ("strong", "em"):
            yield (Strong if element.tag == "strong" else Emphasis)(tuple(_content(element)))
        else:
            yield _reference(element, plain(_content(element))) or ""
        yield _unescaped(element.tail)


def _unescaped(text: str | None) -> str:
    """The engine stands in for an escaped character with its number between two control characters."""
    return re.sub(r"\x02(\d+)\x03", lambda escape: chr(int(escape[1])), text or "")


def _reference(element: Element, label: str) -> Link | Url | Image | None:
    target = element.attrib["target"]
    if element.tag == "img":
        return Image(target, label) if OWN_FILE.fullmatch(target) and PICTURE.search(target) else None
    if WEB_ADDRESS.match(target):
        return Url(target, label)
    if target.startswith("www."):
        return Url(f"https://{target}", label)
    found = _PAGE.fullmatch(unquote(target))
    if found is None or "''" in found["page"]:
        return None
    return Link(found["page"].lower(), label, found["anchor"] or "")
