"""Reading what stands within a line of MediaWiki text."""

import html
import re
from abc import ABC
from functools import cached_property
from html.entities import html5
from itertools import pairwise
from urllib.parse import unquote

from wiki_sync.markup.blocks import (
    Code,
    Emphasis,
    Foreign,
    Image,
    Inline,
    Inlines,
    Link,
    Literal,
    Strong,
    Url,
)
from wiki_sync.markup.content import WEB_ADDRESS, plain
from wiki_sync.markup.naming import PICTURE
from wiki_sync.markup.reading import Reader, bare_address, joined

CODE_BLOCKS = "pre|syntaxhighlight|source"
_RAW = rf"<(?:!--|(?i:(?P<raw>nowiki|{CODE_BLOCKS}|ref|gallery|math|includeonly)(?:\s[^<>]*+)?(?<!/)>))"
OPENERS = rf"\[\[|\{{\{{|{_RAW}"
ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});"
PICTURE_OPTION = re.compile(
    r"(?:thumb(?:nail)?|frame(?:d|less)?|enframed|border|left|right|cent(?:er|re)|none|baseline|sub|sup(?:er)?"
    r"|(?:text-)?(?:top|bottom)|middle|(?P<width>\d{0,5})(?:x\d+)? ?px|(?:upright|page)(?: [\d.]+)?"
    r"|(?:alt|link|page|class|lang|upright|thumb|thumbnail|lossy)=.*)",
    re.DOTALL,
)
_HTML = (
    "abbr|b|big|blockquote|br|caption|center|cite|code|dd|del|div|dl|dt|em|font|h[1-6]|hr|i|ins|kbd|li|mark"
    "|noinclude|nowiki|ol|onlyinclude|p|q|ref|references|s|small|span|strike|strong|sub|sup|table|td|th|tr|tt|u|ul"
)
_IN_ADDRESS = r"""(?:[^\s\[\]<>"']|'(?!'))++"""
_TOKEN = re.compile(
    rf"''+|{OPENERS}|</?(?i:(?P<tag>{_HTML}))(?:\s[^<>]*+|/)?>|{ENTITY}|__[A-Z]+__"
    rf"|\[(?P<href>(?i:https?|ftp)://{_IN_ADDRESS})|h(?<!\wh)ttps?://{_IN_ADDRESS}|f(?<!\wf)tp://{_IN_ADDRESS}"
)
_BRACKETS = re.compile(rf"{OPENERS}|\]\]|\}}\}}")
_PIPES = re.compile(rf"(\|)|{OPENERS}")
_CLOSING_BRACKET = re.compile(rf"(\]|\n|\[(?!\[))|{OPENERS}")
_SIMPLE_LINK = re.compile(r"[^\[\]{}<\n]*+(\]\])")
_NAMESPACE = re.compile(r"\s*(file|image|category)\s*:", re.IGNORECASE)
_ILLEGAL_IN_TITLE = re.compile(r"[\[\]{}<>\n]")
_STYLE_TAGS: dict[str, type[Strong | Emphasis]] = {
    "b": Strong,
    "strong": Strong,
    "i": Emphasis,
    "em": Emphasis,
}
_ENCLOSING_TAGS = ("code", "tt", "s", "del", "strike")


class _Styles:
    """The content read so far, and the styles open in it. Styles may overlap, and all end with the line."""

    def __init__(self) -> None:
        self.nodes: list[Inline] = []
        self._open: list[tuple[type[Strong | Emphasis], int]] = []

    def quotes(self, count: int) -> None:
        self.nodes.append("'" * (1 if count == 4 else count - 5))
        if count < 5:
            self.toggle(Emphasis if count == 2 else Strong)
        else:
            first = self._open[-1][0] if self._open else Strong
            self.toggle(first)
            self.toggle(Emphasis if first is Strong else Strong)

    def toggle(self, style: type[Strong | Emphasis]) -> None:
        if all(opened is not style for opened, _ in self._open):
            self._open.append((style, len(self.nodes)))
        elif self._open[-1][0] is style:
            self._close()
        else:
            (_, outer_start), (inner, inner_start) = self._open
            if any(self.nodes[outer_start:inner_start]):
                self._close()
                self._close()
                self.toggle(inner)
            else:
                self._open = [(inner, outer_start), (style, inner_start)]
                self._close()

    def content(self) -> Inlines:
        while self._open:
            self._close()
        return joined(self.nodes)

    def _close(self) -> None:
        style, start = self._open.pop()
        children = joined(self.nodes[start:])
        self.nodes[start:] = [style(children)] if children else []


class InlineReader(Reader, ABC):
    _spanning = re.compile(rf"\{{\{{|{_RAW}")
    _line_breaks = re.compile(rf"(\n)|{OPENERS}")

    def _region(self, opener: re.Match[str], limit: int) -> tuple[int, int] | None:
        if opener[0] == "<!--":
            # The wiki hides everything after a comment that is never closed.
            return self._closer("-->", opener.end(), limit) or (limit, limit)
        if opener["raw"]:
            return self._closer(rf"(?i:</{opener['raw'].lower()}\s*>)", opener.end(), limit)
        if opener[0] == "[[" and (simple := _SIMPLE_LINK.match(self.text, opener.end(), limit)):
            return simple.span(1)
        closer = self._pairs.get(opener.start())
        if (
            closer is None
            or closer[1] > limit
            or (opener[0] == "[[" and self._closer("\n", opener.end(), closer[0]))
        ):
            return None
        return closer

    @cached_property
    def _pairs(self) -> dict[int, tuple[int, int]]:
        """The closer of each `[[` and `{{`, which nest."""
        pairs = {}
        opened: dict[str, list[int]] = {"]]": [], "}}": []}
        position = 0
        while found := _BRACKETS.search(self.text, position):
            mark, position = found[0], found.end()
            if mark in ("[[", "{{"):
                opened["]]" if mark == "[[" else "}}"].append(found.start())
            elif mark in opened:
                if opened[mark]:
                    pairs[opened[mark].pop()] = found.span()
            elif closer := self._region(found, len(self.text)):
                position = closer[1]
        return pairs

    def _parts(self, start: int, end: int) -> list[tuple[int, int]]:
        """The stretches between the pipes of a template or picture."""
        pipes = [start - 1, *(pipe.start() for pipe in self._separators(_PIPES, start, end)), end]
        return [(pipe + 1, following) for pipe, following in pairwise(pipes)]

    def _inlines(self, start: int, end: int) -> Inlines:
        text = self.text
        token = _TOKEN.search(text, start, end)
        if token is None:
            return (text[start:end],) if start < end else ()
        styles = _Styles()
        while token:
            styles.nodes.append(text[start : token.start()])
            start = token.end()
            if token[0][0] == "'":
                styles.quotes(len(token[0]))
            elif token["tag"] and (style := _STYLE_TAGS.get(token["tag"].lower())):
                styles.toggle(style)
            else:
                node, start = self._node(token, end)
                styles.nodes.append(node)
            token = _TOKEN.search(text, start, end)
        styles.nodes.append(text[start:end])
        return styles.content()

    def _node(self, token: re.Match[str], limit: int) -> tuple[Inline, int]:
        mark = token[0]
        if token["tag"]:
            return self._tag(token, limit)
        if token["href"]:
            return self._external_link(token, limit)
        if mark[0] == "&":
            return unescaped(mark), token.end()
        if mark[0] == "_":
            return Foreign(mark), token.end()
        if mark[0] in "hf":
            href = bare_address(mark)
            return Url(unescaped(href)) if WEB_ADDRESS.match(href) else href, token.start() + len(href)
        closer = self._region(token, limit)
        if closer is None:
            return mark, token.end()
        return self._enclosed(token, *closer), closer[1]

    def _tag(self, token: re.Match[str], limit: int) -> tuple[Inline, int]:
        tag = token["tag"].lower()
        if tag in ("br", "nowiki"):
            return "\n" if tag == "br" else token[0] if token[0][1] == "/" else "", token.end()
        opens = tag in _ENCLOSING_TAGS and token[0][1] != "/"
        closer = self._closer(f"(?i:</{tag}>)", token.end(), limit) if opens else None
        if closer is None:
            return Foreign(token[0]), token.end()
        content = self._nested(token.end(), closer[0])
        if tag in ("code", "tt") and all(isinstance(node, str | Literal) for node in content):
            return Code(plain(content)), closer[1]
        return Foreign(self.text[token.start() : closer[1]], plain(content)), closer[1]

    def _external_link(self, token: re.Match[str], limit: int) -> tuple[Inline, int]:
        closer = next(self._separators(_CLOSING_BRACKET, token.end(), limit), None)
        if closer is None or closer[0] != "]":
            return "[", token.start() + 1
        return Url(unescaped(token["href"]), self._words(token.end(), closer.start())), closer.end()

    def _enclosed(self, opener: re.Match[str], inner_end: int, end: int) -> Inline:
        source, tag = self.text[opener.start() : end], (opener["raw"] or "").lower()
        if opener[0] == "[[":
            return self._link(opener.end(), inner_end, source)
        if tag == "nowiki":
            return Literal(unescaped(self.text[opener.end() : inner_end]))
        if tag in CODE_BLOCKS.split("|"):
            return Code(self.text[opener.end() : inner_end].strip())
        if tag == "ref":
            return Foreign(source, f" ({self._words(opener.end(), inner_end)})")
        if tag == "math":
            return Foreign(source, self.text[opener.end() : inner_end])
        return Foreign(source)

    def _link(self, start: int, end: int, source: str) -> Inline:
        target, pipe, _ = self.text[start:end].partition("|")
        if _ILLEGAL_IN_TITLE.search(target) or not target.strip():
            return Foreign(source, source)
        if namespace := _NAMESPACE.match(target):
            if namespace[1].lower() == "category":
                return Foreign(source)
            return self._picture(unescaped(target[namespace.end() :]).strip(), start, end, source)
        label = self._words(start + len(target) + 1, end) if pipe else ""
        name, _, anchor = unescaped(unquote(target)).partition("#")
        page = self._page(name.strip())
        return Link(page, label, anchor.strip()) if page else Foreign(source, label or target.strip(" :"))

    def _page(self, name: str) -> str | None:
        if not name:
            return self.page_id
        if not name.startswith(("/", "../")):
            return self.naming.page_id(name.removeprefix(":"))
        parents = self.naming.title(self.page_id).split("/")
        below = re.sub(r"^(?:\.\./)+", "", name)
        steps_up = (len(name) - len(below)) // len("../")
        kept = parents[: max(len(parents) - steps_up, 0)]
        return self.naming.page_id("/".join([*kept, below.strip("/ ")]).rstrip("/")) if kept else None

    def _picture(self, name: str, start: int, end: int, source: str) -> Inline:
        caption, alt, width = "", "", None
        for part_start, part_end in self._parts(start, end)[1:]:
            option = PICTURE_OPTION.fullmatch(self.text, *self._trimmed(part_start, part_end))
            if option is None:
                caption = self._words(part_start, part_end)
            elif option["width"]:
                width = int(option["width"]) or None
            elif option[0].startswith("alt="):
                alt = self._words(option.start() + len("alt="), part_end)
        if not PICTURE.search(name):
            return Foreign(source, caption or name)
        return Image(self.naming.file(name), caption or alt, width)


def unescaped(text: str) -> str:
    """Only entities that end in a semicolon are decoded, so `?a=1&copy=2` stays."""
    return re.sub(ENTITY, lambda entity: _character(entity[0]), text) if "&" in text else text


def _character(entity: str) -> str:
    return html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)
