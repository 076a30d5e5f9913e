"""Reading what stands within a line of MediaWiki text."""

import html
import re
from abc import ABC
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from html.entities import html5
from itertools import pairwise
from urllib.parse import unquote

from wiki_sync.markup.blocks import (
    Code,
    Elsewhere,
    Foreign,
    Image,
    Inline,
    Inlines,
    Link,
    Literal,
    Marked,
    Unshown,
    Url,
)
from wiki_sync.markup.content import WEB_ADDRESS, plain
from wiki_sync.markup.mediawiki.pictures import ALIGNMENTS, FRAMES, namespace_of, picture_option
from wiki_sync.markup.mediawiki.styles import STYLE_TAGS, Quotes, Style, styled
from wiki_sync.markup.naming import PICTURE
from wiki_sync.markup.reading import Reader, bare_address

CODE_BLOCKS = "pre|syntaxhighlight|source"
_RAW = rf"<(?:!--|(?i:(?P<raw>nowiki|{CODE_BLOCKS}|ref|gallery|math|includeonly)(?:\s[^<>]*+)?(?<!/)>))"
OPENERS = rf"\[\[|\{{\{{|{_RAW}"
ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});"
BLOCK_TAGS = frozenset(
    [
        "blockquote",
        "caption",
        "center",
        "dd",
        "div",
        "dl",
        "dt",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "hr",
        "li",
        "ol",
        "p",
        "table",
        "td",
        "th",
        "tr",
        "ul",
    ]
)
_HTML = (
    "abbr|b|big|blockquote|br|caption|center|cite|code|dd|del|div|dl|dt|em|font|h[1-6]|hr|i|ins|kbd|li|mark"
    "|noinclude|nowiki|ol|onlyinclude|p|q|ref|references|s|small|span|strike|strong|sub|sup|table|td|th|tr|tt|u|ul"
)
_IN_ADDRESS = r"""(?:[^\s\[\]<>"']|'(?!'))++"""
_TOKEN = re.compile(
    rf"''+|{OPENERS}|</?(?i:(?P<tag>{_HTML}))(?:\s[^<>]*+|/)?>|{ENTITY}|__[A-Z]+__"
    rf"|\[(?P<href>(?i:https?://|ftp://|mailto:){_IN_ADDRESS})|h(?<!\wh)ttps?://{_IN_ADDRESS}|f(?<!\wf)tp://{_IN_ADDRESS}"
)
_BRACKETS = re.compile(rf"{OPENERS}|\]\]|\}}\}}")
_PIPES = re.compile(rf"(\|)|{OPENERS}")
_CLOSING_BRACKET = re.compile(rf"(\]|\n|\[(?!\[))|{OPENERS}")
_SIMPLE_LINK = re.compile(r"[^\[\]{}<\n]*+(\]\])")
_ILLEGAL_IN_TITLE = re.compile(r"[\[\]{}<>\n]")
_MARKED_TAGS = {"s": "del", "del": "del", "strike": "del", "u": "u", "ins": "u", "sup": "sup", "sub": "sub"}
_SILENT_TEMPLATES = ("DISPLAYTITLE:", "DEFAULTSORT:")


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
        nodes: list[Inline | Quotes | Style] = []
        while token:
            nodes.append(text[start : token.start()])
            start = token.end()
            if token[0][0] == "'":
                nodes.append(Quotes(len(token[0]), text[max(token.start() - 2, 0) : token.start()]))
            elif token["tag"] and (style := STYLE_TAGS.get(token["tag"].lower())):
                nodes.append(style)
            else:
                node, start = self._node(token, end)
                nodes.append(node)
            token = _TOKEN.search(text, start, end)
        return styled([*nodes, text[start:end]])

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
        opens = (tag in _MARKED_TAGS or tag in ("code", "tt")) and token[0][1] != "/"
        closer = self._closer(f"(?i:</{tag}>)", token.end(), limit) if opens else None
        if closer is None:
            return Foreign(token[0], "", (" ",) if tag in BLOCK_TAGS else ()), token.end()
        content, source = self._nested(token.end(), closer[0]), self.text[token.start() : closer[1]]
        if tag in _MARKED_TAGS:
            return Marked(_MARKED_TAGS[tag], content), closer[1]
        if all(isinstance(node, str | Literal) for node in content):
            return Code(plain(content)), closer[1]
        return Foreign(source, plain(content), (Marked("code", content),)), closer[1]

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
            return self._footnote(source, opener.end(), inner_end)
        if tag == "math":
            return Foreign(source, self.text[opener.end() : inner_end])
        if tag == "gallery":
            return Foreign(source, "", tuple(self._gallery(opener, inner_end)))
        return self._template(opener.end(), inner_end, source) if opener[0] == "{{" else Foreign(source)

    def _template(self, start: int, end: int, source: str) -> Foreign:
        name, *arguments = (self._words(*part) for part in self._parts(start, end))
        if name.startswith(_SILENT_TEMPLATES):
            return Foreign(source)
        words = f"{name}: {', '.join(filter(None, arguments))}" if any(arguments) else name
        return Foreign(source, "", ("|" if name == "!" else Unshown(words),))

    def _gallery(self, opener: re.Match[str], end: int) -> Iterator[Inline]:
        if caption := re.search(r'caption="([^"]*)"', opener[0]):
            yield unescaped(caption[1]) + "\n"
        for line in re.compile(r"\S.*").finditer(self.text, opener.end(), end):
            target = line[0].partition("|")[0]
            name = target.partition(":")[2] if namespace_of(target, self.naming.site) else target
            yield self._picture(name.strip(), *line.span(), line[0], in_gallery=True)

    def _link(self, start: int, end: int, source: str) -> Inline:
        target, pipe, _ = self.text[start:end].partition("|")
        if _ILLEGAL_IN_TITLE.search(target) or not target.strip():
            return Foreign(source, source)
        namespace = namespace_of(target, self.naming.site)
        unprefixed = unescaped(target.partition(":")[2]).strip()
        if namespace == "category":
            return Foreign(source)
        if namespace == "file":
            return self._picture(unprefixed, start, end, source)
        label = self._words(start + len(target) + 1, end) if pipe else ""
        words = label or unescaped(target).strip(" :")
        link = Elsewhere(unprefixed, words, is_file=True) if namespace else self._target(target, label)
        return link if isinstance(link, Link) else Foreign(source, words, (link,))

    def _target(self, target: str, label: str) -> Link | Elsewhere:
        typed = unescaped(unquote(target)).strip()
        name, _, anchor = (part.strip() for part in typed.partition("#"))
        if page := self._page(name):
            return Link(page, label, anchor, "" if "/" in name else typed.removeprefix(":"))
        return Elsewhere(name.removeprefix(":"), label or typed.removeprefix(":"), anchor)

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

    def _picture(self, name: str, start: int, end: int, source: str, *, in_gallery: bool = False) -> Inline:
        caption: Inlines = ()
        options: dict[str, str] = {}
        for part in self._parts(start, end)[1:]:
            inner = self._trimmed(*part)
            if option := picture_option(self.text[slice(*inner)], self.naming.site):
                name_of, value = option
                options[name_of] = (
                    self._words(inner.end - len(value), inner.end) if name_of == "alt" else value
                )
            else:
                caption = self._nested(*inner)
        words = plain(caption).strip()
        if not PICTURE.search(name):
            return Foreign(source, words or name, (Elsewhere(name, words or name, is_file=True),))
        width = int(re.sub(r"\D.*", "", options.get("width", "")) or 0) or None
        image = Image(self.naming.file(name), words or options.get("alt", ""), width)
        if not in_gallery and options.keys() <= {"width"}:
            return image
        link: Link | Url | Elsewhere | None = None
        if target := options.get("link"):
            link = Url(target) if WEB_ADDRESS.match(target) else self._target(target, "")
        framed = in_gallery or not options.keys().isdisjoint(FRAMES)
        align = "gallery" if in_gallery else next((each for each in ALIGNMENTS if each in options), "")
        return replace(image, align=align, caption=caption if framed else (), link=link, source=source)


def unescaped(text: str) -> str:
    """Only entities that end in a semicolon are decoded, so `?a=1&copy=2` stays."""
    return re.sub(ENTITY, lambda entity: _character(entity[0]), text) if "&" in text else text


def _character(entity: str) -> str:
    return html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)
