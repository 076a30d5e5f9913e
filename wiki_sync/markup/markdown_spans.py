"""Python-Markdown's inline engine, set up for our subset.

Its own patterns are replaced where they do harm: they read `Strong 30*, Big 10*` as italics, pass HTML and
any address through, and rescan the rest of the line for each unclosed mark.
"""

import html
import re
import threading
from collections.abc import Callable, Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.inlinepatterns import (
    InlineProcessor,
    Pattern,
    SimpleTagInlineProcessor,
    SubstituteTagInlineProcessor,
)
from markdown.treeprocessors import InlineProcessor as SpanFinder
from markdown.util import AtomicString, Registry

from wiki_sync.markup.blocks import Code, Emphasis, Image, Inline, Link, Marked, Source, Strong, Url
from wiki_sync.markup.content import WEB_ADDRESS, plain
from wiki_sync.markup.naming import OWN_FILE, PICTURE
from wiki_sync.markup.reading import bare_address
from wiki_sync.markup.to_markdown import ESCAPABLE, SOURCE

_REFERENCE = r"(!?)\[([^\[\]]*+)\]\((<[^<>\n]++>|(?:[^\s()\[\]]|\([^\s()]*+\))++)(?: \"[^\"]*+\")?\)"
_NAMED = r"(!?)\[\[([^\[\]|\n]++)(?:\|([^\[\]\n]*+))?\]\]"
_SIZED = re.compile(r"(?:(.*)\|)?(\d{1,5})(?:x\d+)?", re.DOTALL)
_ADDRESS = r"<((?:https?|ftp)://[^\s<>\x02]++)>|\b(?:https?|ftp)://[^\s<>\[\]*\"\x02]++"
# Bold may end in the star of its own italics or of a capped trait. A star after a digit opens nothing.
_STYLES = (
    ("del", r"(~~)(?![\s~])((?:(?!~~).)++)(?<!\s)~~"),
    *((tag, rf"(<{tag}>)((?:(?!</?{tag}>).)++)</{tag}>") for tag in ("u", "sup", "sub")),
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
    """`[label](target)` and `![words](file)`."""

    def handleMatch(self, m: re.Match[str], data: str) -> _Found:  # type: ignore[override]  # noqa: N802
        target = _unescaped(self.unescape(m[3])).removeprefix("<").removesuffix(">")
        return _found(m, _resolved(target, is_picture=bool(m[1])), m[2])


class _Names(InlineProcessor):
    """`[[name#heading|label]]` and `![[file|width]]`, which only prose may have."""

    def handleMatch(self, m: re.Match[str], data: str) -> _Found:  # type: ignore[override]  # noqa: N802
        if _of_thread.target is None:
            return _NO_MATCH
        typed = _unescaped(self.unescape(m[2])).strip()
        name, _, anchor = typed.partition("#")
        if m[1] and PICTURE.search(name):
            size = f"|{m[3]}" if _SIZED.fullmatch(m[3] or "") and "|" not in m[3] else m[3]
            return _found(m, _resolved(name, is_picture=True), size or "")
        page = _of_thread.target(name.strip(), False) or re.sub(r"[^\w/]+", "-", name.lower()).strip("-/")
        return _found(m, Element("a", page=page, anchor=anchor) if page else None, m[3] or m[2].strip())


def _found(m: re.Match[str], element: Element | None, label: str) -> _Found:
    if element is None:
        return _NO_MATCH
    element.text = label
    return element, m.start(), m.end()


class _Addresses(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> _Found:  # type: ignore[override]  # noqa: N802
        href = m[1] or bare_address(m[0])
        if not WEB_ADDRESS.match(href):
            return _NO_MATCH
        element = Element("a", href=href)
        element.text = AtomicString(href)
        return element, m.start(), m.end() if m[1] else m.start() + len(href)


def read_spans(text: str, target: Callable[[str, bool], str | None] | None, *, source: bool) -> list[Inline]:
    _of_thread.target, _of_thread.source = target, source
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
        _Names(_NAMED, engine),
        _References(_REFERENCE, engine),
        _Addresses(_ADDRESS, engine),
        SubstituteTagInlineProcessor(r"<br ?/?>", "br"),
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
        node, tail = _node(element), element.tail or ""
        if _of_thread.source and isinstance(node, Code) and tail.startswith(f"{{={SOURCE}}}"):
            node, tail = Source(node.text), tail.partition("}")[2]
        yield from (node, _unescaped(tail))


def _node(element: Element) -> Inline:
    if element.tag in ("code", "br"):
        return Code(html.unescape(element.text or "")) if element.tag == "code" else "\n"
    children = tuple(_content(element))
    match element.tag, element.attrib:
        case "img", {"file": file}:
            sized = _SIZED.fullmatch(words := plain(children))
            has_width = sized and sized[1] is not None
            return Image(file, sized[1], int(sized[2]) or None) if sized and has_width else Image(file, words)
        case "a", {"page": page, "anchor": anchor}:
            return Link(page, plain(children), anchor)
        case "a", {"href": href}:
            return Url(href, plain(children))
        case "strong" | "em", _:
            return Strong(children) if element.tag == "strong" else Emphasis(children)
    return Marked(element.tag, children)


def _unescaped(text: str | None) -> str:
    """The engine stands in for an escaped character with its number between two control characters."""
    return re.sub(r"\x02(\d+)\x03", lambda escape: chr(int(escape[1])), text or "")


def _resolved(target: str, *, is_picture: bool) -> Element | None:
    """A picture from the web is a link to it, since no screen loads anything from elsewhere."""
    if WEB_ADDRESS.match(target) or target.startswith("www."):
        return Element("a", href=f"https://{target}" if target.startswith("www.") else target)
    name, _, anchor = unquote(target).partition("#")
    known = _of_thread.target and _of_thread.target(name, is_picture)
    if is_picture:
        is_own = OWN_FILE.fullmatch(target) and PICTURE.search(target)
        return Element("img", file=known or target) if known or is_own else None
    if known:
        return Element("a", page=known, anchor=anchor)
    found = _PAGE.fullmatch(unquote(target))
    if found is None or "''" in found["page"]:
        return None
    return Element("a", page=found["page"].lower(), anchor=found["anchor"] or "")
