"""A wiki's own rendering of a page, as blocks.

None of its HTML reaches a screen: only words, structure, and links and pictures that `Addresses` knows.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Protocol
from xml.etree.ElementTree import Element

from wiki_sync.markup.blocks import (
    Block,
    Cell,
    Code,
    Elsewhere,
    Emphasis,
    Gap,
    Heading,
    Image,
    Inline,
    Inlines,
    Item,
    Line,
    Link,
    Literal,
    Marked,
    Opaque,
    Row,
    Strong,
    Table,
    Unshown,
    Url,
    Verbatim,
)
from wiki_sync.markup.content import RULE, one_line, within
from wiki_sync.markup.html_tree import EMBEDDED, html_tree
from wiki_sync.markup.reading import MAX_LIST_DEPTH, spanned
from wiki_sync.markup.seen import flattened

_STYLES = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "u": "u", "ins": "u"}
_STYLES |= {"s": "del", "strike": "del", "del": "del", "sup": "sup", "sub": "sub"}
_APART = {"p", "div", "center", "dl", "figure", "figcaption", "section", "aside", "details", "summary"}
_FURNITURE = {"toc", "dw__toc", "mw-editsection", "mw-cite-backlink", "magnify", "secedit"}
_CAPTIONS = {"gallerytext", "thumbcaption"}
_FLOATED = {"gallery": "gallery"} | {
    f"{prefix}{side}": side
    for prefix in ("t", "float", "media", "mw-halign-")
    for side in ("left", "right", "center")
}
_HIDDEN = re.compile(r"display\s*:\s*none")
_ALIGNED = re.compile(r"(right|center)align|align[:=] *(right|center)")
_SPACES = re.compile(r"[ \t\r\n]+")


class Addresses(Protocol):
    def link(self, attributes: dict[str, str], label: str) -> Link | Url | Elsewhere | None: ...

    def picture(self, attributes: dict[str, str]) -> Inline: ...


def from_html(html: str, addresses: Addresses) -> list[Block]:
    return _Walk(addresses).within(html_tree(html))


@dataclass(frozen=True)
class _Setting:
    """What the elements around some words make of them."""

    lists: tuple[bool, ...] = ()
    quote: int = 0
    look: str = ""
    styles: tuple[str, ...] = ()
    align: str = ""


@dataclass
class _Walk:
    addresses: Addresses
    setting: _Setting = field(default_factory=_Setting)
    blocks: list[Block] = field(default_factory=list)
    line: list[Inline] = field(default_factory=list)
    bullet_is_due: bool = False

    def within(self, parent: Element, align: str = "") -> list[Block]:
        """The blocks in an element, apart from those around it."""
        walk = _Walk(self.addresses, _Setting(styles=self.setting.styles, align=align))
        walk._children(parent)
        walk._end_line()
        return walk.blocks[:-1] if walk.blocks[-1:] == [Gap()] else walk.blocks

    def _children(self, parent: Element) -> None:
        self._text(parent.text)
        for element in parent:
            names = {element.get("id"), *element.get("class", "").split()}
            if not names & _FURNITURE and not _HIDDEN.search(element.get("style", "")):
                align = next((_FLOATED[name] for name in _FLOATED.keys() & names), self.setting.align)
                with self._set(replace(self.setting, align=align)):
                    self._element(element, names)
            self._text(element.tail)

    def _element(self, element: Element, names: set[str | None]) -> None:
        tag = element.tag
        if (tag == "figcaption" or names & _CAPTIONS) and (picture := self._uncaptioned()):
            picture.caption = flattened(self.within(element))
        elif "content" in names and self.line:  # A footnote's words, after its number.
            self._children(element)
        elif tag in _APART or tag in ("ul", "ol", "li", "blockquote", "dd", "dt"):
            with self._set_apart(element, names):
                self._children(element)
        elif block := self._block(element):
            self._end_paragraph()
            self.blocks += block, Gap()
        elif style := "u" if "u" in names else _STYLES.get(tag):
            with self._set(replace(self.setting, styles=(*self.setting.styles, style))):
                self._children(element)
        elif (content := self._inline(element)) is not None:
            self._add(*content)
        else:
            self._children(element)

    def _uncaptioned(self) -> Image | None:
        """The picture that came last, if nothing has come since."""
        last = next((block for block in reversed(self.blocks) if not isinstance(block, Gap)), None)
        content = _trimmed(self.line) or (last.content if isinstance(last, Line | Item) else ())
        node = next((node for node in within(content[-1:]) if isinstance(node, Image)), None)
        return node if node and not node.caption else None

    @contextmanager
    def _set(self, setting: _Setting) -> Iterator[None]:
        outer, self.setting = self.setting, setting
        yield
        self.setting = outer

    @contextmanager
    def _set_apart(self, element: Element, names: set[str | None]) -> Iterator[None]:
        setting, tag = self.setting, element.tag
        if tag in ("ul", "ol") and "gallery" not in names:
            setting = replace(setting, lists=(*setting.lists, tag == "ol")[:MAX_LIST_DEPTH])
        elif tag in ("blockquote", "dd"):
            setting = replace(setting, quote=setting.quote + 1, look="indent" if tag == "dd" else "")
        elif tag == "dt":
            setting = replace(setting, styles=(*setting.styles, "strong"), look="indent")
        self._end_paragraph()
        self.bullet_is_due |= tag == "li"
        with self._set(setting):
            yield
            self._end_line()
        self._end_paragraph()

    def _block(self, element: Element) -> Block | None:
        match element.tag:
            case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
                return Heading(flattened(self.within(element)), int(element.tag[1]))
            case "pre" if element.find(".//a") is None or "code" in element.get("class", ""):
                return Verbatim("".join(element.itertext()).strip("\n"))
            case "hr":
                return Opaque(RULE)
            case "table":
                rows = (Row(tuple(map(self._cell, row))) for row in element.iterfind("*/tr"))
                captions = (block for each in element.iterfind("caption") for block in self.within(each))
                return Table(tuple(rows), flattened(captions))
        return None

    def _cell(self, element: Element) -> Cell:
        blocks = self.within(element)
        aligned = _ALIGNED.search(" ".join(map("=".join, element.items())))
        columns, rows = (spanned(element.get(name, "")) for name in ("colspan", "rowspan"))
        cell = Cell(flattened(blocks), element.tag == "th", "", columns, rows)
        cell.align = aligned[1] or aligned[2] if aligned else ""
        cell.blocks = () if all(isinstance(block, Line) for block in blocks) else tuple(blocks)
        return cell

    def _inline(self, element: Element) -> Inlines | None:
        if element.tag == "img":
            picture = self.addresses.picture(element.attrib)
            return (replace(picture, align=self.setting.align) if isinstance(picture, Image) else picture,)
        if element.tag == "br" or element.tag in EMBEDDED:
            return ("\n" if element.tag == "br" else Unshown(element.get("title") or element.tag),)
        if element.tag not in ("a", "code", "tt", "kbd"):
            return None
        words = one_line("".join(element.itertext()))
        if element.tag != "a":
            return None if len(element) and "code" not in element.get("class", "") else (Code(words),)
        link = self.addresses.link(element.attrib, words)
        if element.find(".//img") is None:
            return (link,) if link and words else None
        if isinstance(link, Elsewhere) and link.is_file:
            return None
        content = flattened(self.within(element, self.setting.align))
        return tuple(replace(node, link=link) if isinstance(node, Image) else node for node in content)

    def _text(self, text: str | None) -> None:
        """A paragraph keeps its lines, so that they can be told from the fields among them."""
        for number, line in enumerate((text or "").split("\n")):
            if number and not (self.setting.lists or self.setting.quote or self.line[-1:] == ["\n"]):
                self._end_line()
            if words := _SPACES.sub(" ", f" {line}" if number else line):
                self._add(Literal(words))

    def _add(self, *content: Inline) -> None:
        if not self.line and all(isinstance(node, Literal) and node.text == " " for node in content):
            return
        for style in reversed(self.setting.styles):
            content = (
                Strong(content)
                if style == "strong"
                else Emphasis(content)
                if style == "em"
                else Marked(style, content),
            )
        self.line += content

    def _end_line(self) -> None:
        content, self.line, lists = _trimmed(self.line), [], self.setting.lists
        if not any(node != "\n" for node in content):
            return
        if lists and not self.bullet_is_due and self.blocks and isinstance(last := self.blocks[-1], Item):
            last.content += ("\n", *content)
        elif lists:
            self.blocks.append(Item(content, len(lists), lists[-1]))
        else:
            self.blocks.append(Line(content, self.setting.quote, look=self.setting.look))
        self.bullet_is_due = False

    def _end_paragraph(self) -> None:
        self._end_line()
        if self.blocks and self.blocks[-1] != Gap() and not (self.setting.lists or self.setting.quote):
            self.blocks.append(Gap())


def _trimmed(line: list[Inline]) -> Inlines:
    for end, trim in ((0, str.lstrip), (-1, str.rstrip)):
        if line and isinstance(node := line[end], Literal):
            line[end] = Literal(trim(node.text))
    return tuple(node for node in line if node != Literal(""))
