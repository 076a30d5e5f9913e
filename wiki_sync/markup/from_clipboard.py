"""What a word processor, a chat or a note-taking app puts on the clipboard, as blocks.

Each says in its own way what HTML has tags for. That is put into those tags, and read like any other HTML.
"""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from wiki_sync.markup.blocks import Block, Elsewhere, Image, Inline, Link, Url
from wiki_sync.markup.content import WEB_ADDRESS
from wiki_sync.markup.from_html import from_html
from wiki_sync.markup.from_markdown import Target
from wiki_sync.markup.html_tree import html_tree

_STYLES = {
    "b": re.compile(r"(?<![\w-])font-weight: *(bold|[6-9]00)"),
    "i": re.compile(r"(?<![\w-])font-style: *italic"),
    "s": re.compile(r"line-through"),
}
_NOT_BOLD = re.compile(r"(?<![\w-])font-weight: *(normal|400)")
_WHITE_SPACE = re.compile(r"white-space(?:-collapse)?: *([\w-]+)")
_WORD_ITEM = re.compile(r"mso-list: *l\d+ level(\d)")
_WORD_MARKER = re.compile(r"mso-list: *Ignore", re.I)
_NUMBER = re.compile(r"\(?\w+[.)]")
_CLASSES = {"MsoQuote": "blockquote", "MsoIntenseQuote": "blockquote", "callout": "blockquote"}
_CLASSES |= {"MsoTitle": "h1"}
_ALREADY_BOLD = {"h1", "h2", "h3", "h4", "h5", "h6", "th"}


def from_clipboard(html: str, target: Target) -> list[Block]:
    """`target` finds the page that a link within the group's notes means."""
    tree = html_tree(html.rpartition("</head>")[2])  # The title is not among the words that were copied.
    _put_in_tags(tree, keeps_lines=False, is_bold=False)
    return from_html(tostring(tree, encoding="unicode", method="html"), _Addresses(target))


class _Addresses:
    def __init__(self, target: Target) -> None:
        self._target = target

    def link(self, attributes: dict[str, str], label: str) -> Link | Url | Elsewhere | None:
        href = attributes.get("href", "")
        if page := self._target(href.partition("#")[0], False):
            return Link(page, label)
        return Url(href, label) if WEB_ADDRESS.match(href) else None

    def picture(self, attributes: dict[str, str]) -> Inline:
        """The editor names those that it has brought in. A chat's emoji say what they are."""
        file, words = attributes.get("id", "").partition("brought-in:")[2], attributes.get("alt", "")
        return Image(file, words) if file else words


def _put_in_tags(element: Element, *, keeps_lines: bool, is_bold: bool) -> None:
    style = element.get("style", "")
    for name in _CLASSES.keys() & element.get("class", "").split():
        element.tag = _CLASSES[name]
    # Google Docs puts all that is copied in a <b> that is not bold.
    if element.tag in ("b", "strong") and (is_bold or _NOT_BOLD.search(style)):
        element.tag = "span"
    if element.tag == "pre":
        return
    if spacing := _WHITE_SPACE.search(style):
        keeps_lines = spacing[1].startswith(("pre", "break"))
    is_bold |= element.tag in _ALREADY_BOLD
    _nest_words_lists(element)
    for child in element:
        _put_in_tags(child, keeps_lines=keeps_lines, is_bold=is_bold)
    _break_lines(element, keeps_lines=keeps_lines)
    for tag, pattern in _STYLES.items():
        if element.tag == "span" and pattern.search(style) and not (tag == "b" and is_bold):
            inner = Element(tag)
            inner.text, inner[:] = element.text, list(element)
            element.text, element[:] = None, [inner]


def _break_lines(element: Element, *, keeps_lines: bool) -> None:
    """A newline in a chat's message is meant. In Word's HTML it is only where the source was wrapped."""

    def lines(text: str | None) -> tuple[str, list[Element]]:
        text = (text or "").replace("\xa0", " ")
        first, *rest = text.split("\n") if keeps_lines else [text.replace("\n", " ")]
        breaks = [Element("br") for _ in rest]
        for each, line in zip(breaks, rest, strict=True):
            each.tail = line
        return first, breaks

    element.text, children = lines(element.text)
    for child in element:
        child.tail, breaks = lines(child.tail)
        children += child, *breaks
    element[:] = children


def _nest_words_lists(parent: Element) -> None:
    """Word has no lists, only paragraphs that name their level and begin with their own bullet."""
    children: list[Element] = []
    lists: list[Element] = []
    for child in parent:
        item = child.tag == "p" and _WORD_ITEM.search(child.get("style", ""))
        if not item:
            children.append(child)
            lists = []
            continue
        tag = "ul"
        for marker in [each for each in child.iter() if _WORD_MARKER.search(each.get("style", ""))]:
            tag = "ol" if _NUMBER.match("".join(marker.itertext()).strip()) else "ul"
            marker.text, marker[:] = None, []
        depth = max(int(item[1]), 1)
        del lists[depth - (len(lists) >= depth and lists[depth - 1].tag != tag) :]
        while len(lists) < depth:
            lists.append(SubElement(lists[-1], tag) if lists else Element(tag))
            children += lists if len(lists) == 1 else []
        child.tag = "li"
        lists[-1].append(child)
    parent[:] = children
