"""Reading what stands within a line of DokuWiki text."""

import re
from abc import ABC
from dataclasses import replace
from typing import NamedTuple

from wiki_sync.markup.blocks import (
    Code,
    Elsewhere,
    Emphasis,
    Foreign,
    Image,
    Inline,
    Inlines,
    Link,
    Literal,
    Marked,
    Strong,
    Unshown,
    Url,
)
from wiki_sync.markup.content import WEB_ADDRESS, plain
from wiki_sync.markup.dokuwiki.finish import EMAIL, interwiki
from wiki_sync.markup.naming import PICTURE, DokuWikiNaming
from wiki_sync.markup.reading import Reader, bare_address, joined

JOINER = "\u2060"
"""The invisible word joiner. Nowiki does not work in a label, so this keeps its brackets apart."""

_SPANNING = r"%%|<(?:nowiki>|!--|(?:code|file)(?=[\s>])|html>|HTML>|php>|PHP>)"
OPENERS = rf"\[\[|\{{\{{|\(\(|{_SPANNING}"
_SPANNING_CLOSERS = {"%%": "%%", "<!--": "-->"} | {
    f"<{tag}{end}": f"</{tag}>"
    for tags, end in (("nowiki html HTML php PHP", ">"), ("code file", ""))
    for tag in tags.split()
}
_LINE_CLOSERS = {"[[": r"\]\](?!\])", "{{": r"\}\}", "((": r"\)\)", "__": "__"} | {
    f"<{tag}>": f"</{tag}>" for tag in ("del", "sub", "sup")
}
# Every branch starts with a fixed character, which lets the search skip over ordinary text quickly.
_TOKEN = re.compile(
    rf"\*\*|//|''|{OPENERS}|__|<(?:del|sub|sup)>|\\\\(?:[ \t]|\Z)|~~[A-Z]+(?::[^~\n]*)?~~"
    r"|h(?<!\wh)ttps?://[\w/#~:.?+=&%@!;,\[\]-]+|f(?<!\wf)tp://[\w/#~:.?+=&%@!;,\[\]-]+"
)
_SIMPLE_LINK = re.compile(r"[^\[\]\n]*+(\]\])(?!\])")
_ELSEWHERE = re.compile(r"[a-zA-Z0-9.]+>|\\\\|[a-zA-Z0-9.+-]+://|[^@\s]+@[\w-]+\.")
_ALIGNED = {(True, True): "center", (True, False): "right", (False, True): "left"}
"""By whether a space stands before and after."""
_WIDTH = re.compile(r"(?:^|[&?])(\d{1,5})(?!\d)")
_JOINED_BRACKET = re.compile(rf"(?<=[\]{{}}]){JOINER}")


class _OpenStyle(NamedTuple):
    mark: str
    node: int
    position: int


class InlineReader(Reader, ABC):
    naming: DokuWikiNaming
    _spanning = re.compile(_SPANNING)
    _line_breaks = re.compile(rf"(\n)|{OPENERS}")

    def _region(self, opener: re.Match[str], limit: int) -> tuple[int, int] | None:
        mark = opener[0]
        if mark == "[[" and (simple := _SIMPLE_LINK.match(self.text, opener.end(), limit)):
            return simple.span(1)
        if mark in _LINE_CLOSERS:
            return self._closer_on_line(_LINE_CLOSERS[mark], opener.end(), limit)
        return self._closer(_SPANNING_CLOSERS[mark], opener.end(), limit)

    def _inlines(self, start: int, end: int) -> Inlines:
        text = self.text
        token = _TOKEN.search(text, start, end)
        if token is None:
            return (text[start:end],) if start < end else ()
        nodes: list[Inline] = []
        styles: list[_OpenStyle] = []
        while token:
            nodes.append(text[start : token.start()])
            if token[0] in ("**", "//", "''"):
                self._toggle(token, nodes, styles)
                start = token.end()
            else:
                node, start = self._node(token, end)
                nodes.append(node)
            token = _TOKEN.search(text, start, end)
        nodes.append(text[start:end])
        return joined(nodes)

    def _toggle(self, token: re.Match[str], nodes: list[Inline], styles: list[_OpenStyle]) -> None:
        """Open or close a style. Its mark stays in the content as text until it is closed."""
        mark = token[0]
        for index, style in enumerate(styles):
            if style.mark == mark:
                children = joined(nodes[style.node + 1 :])
                nodes[style.node :] = [_styled(mark, children, self.text[style.position : token.end()])]
                del styles[index:]
                return
        styles.append(_OpenStyle(mark, len(nodes), token.start()))
        nodes.append(mark)

    def _node(self, token: re.Match[str], limit: int) -> tuple[Inline, int]:
        mark = token[0]
        if mark[0] == "\\":
            return "\n", token.end()
        if mark[0] == "~":
            silent = mark in ("~~NOTOC~~", "~~NOCACHE~~")
            return Foreign(mark, "", () if silent else (Unshown(mark.strip("~")),)), token.end()
        if mark[0] in "hf":
            href = bare_address(mark)
            return Url(href) if WEB_ADDRESS.match(href) else href, token.start() + len(href)
        closer = self._region(token, limit)
        if closer is None:
            return mark, token.end()
        return self._enclosed(token, *closer), closer[1]

    def _enclosed(self, opener: re.Match[str], inner_end: int, end: int) -> Inline:
        mark = opener[0]
        inner, source = self.text[opener.end() : inner_end], self.text[opener.start() : end]
        if mark == "[[":
            return self._link(inner, source)
        if mark == "{{":
            return self._media(inner, source)
        if mark in ("<nowiki>", "%%"):
            return Literal(inner)
        if mark in ("<code", "<file"):
            options, _, text = inner.partition(">")
            code, name = Code(text.strip()), file_name(options)
            return Foreign(source, code.text, (Literal(f"{name}\n"), code)) if name else code
        if mark == "((":
            return self._footnote(source, opener.end(), inner_end)
        if mark in _LINE_CLOSERS:
            return Marked("u" if mark == "__" else mark.strip("<>"), self._nested(opener.end(), inner_end))
        # The wiki runs no HTML or PHP unless it is told to, and knows no comments.
        return Foreign(source, "", (Literal(source) if mark == "<!--" else Code(source),))

    def _link(self, inner: str, source: str) -> Inline:
        target, _, label = inner.partition("|")
        target, label = target.strip(), label.strip()
        picture = None
        if label.startswith("{{") and label.endswith("}}"):
            picture = self._media(label[2:-2], label)
            label = label[2:-2].partition("|")[2]
        label = _unjoined(label)
        link = self._target(target, label)
        if isinstance(picture, Image) and isinstance(link, Link | Url | Elsewhere):
            return Foreign(source, plain((link,)), (replace(picture, link=link),))
        if isinstance(link, Link) or (isinstance(link, Url) and not re.match(r"[\w.]+>", target)):
            return link
        return Foreign(source, label or target, (link,))

    def _target(self, target: str, label: str) -> Inline:
        if WEB_ADDRESS.match(target):
            return Url(target, label)
        if re.match(EMAIL, target):
            return Url(f"mailto:{target}", label or target)
        if shortcut := re.fullmatch(r"([a-zA-Z0-9.]+)>(.*)", target):
            href, label = interwiki(shortcut[1], shortcut[2]), label or shortcut[2]
            return Url(href, label) if href else Unshown(label)
        if _ELSEWHERE.match(target):
            return Literal(label or target)
        name, _, anchor = (part.strip() for part in target.partition("#"))
        name = name.partition("?")[0].strip()
        if page := self._page(name):
            return Link(page, label, anchor, anchor or ("" if ":" in name else name))
        return Elsewhere(self._absolute(name), label or anchor or name.strip(":").rpartition(":")[2], anchor)

    def _page(self, name: str) -> str | None:
        if not name:
            return self.page_id
        return self.naming.page_id(self._absolute(name + "start" if name[-1] in ":;" else name))

    def _media(self, inner: str, source: str) -> Inline:
        target, _, alt = inner.partition("|")
        name, _, options = target.strip().partition("?")
        alt = _unjoined(alt.strip())
        if ">" in name:
            plugin, _, what = inner.partition(">")
            return Foreign(
                source, "", (f"Tags: {what}" if plugin == "tag" else Unshown(f"{plugin}: {what}"),)
            )
        if not name or _ELSEWHERE.match(name):
            link = Url(name, alt or name.rpartition("/")[2])
            return Foreign(source, alt or name, (link,) if WEB_ADDRESS.match(name) else ())
        if not PICTURE.search(name) or "linkonly" in options:
            file = Elsewhere(self._absolute(name), alt or name.rpartition(":")[2], is_file=True)
            return Foreign(source, alt or name, (file,))
        width = _WIDTH.search(options)
        image = Image(self.naming.file(self._absolute(name)), alt, int(width[1]) or None if width else None)
        image.align = _ALIGNED.get((target.startswith(" "), target.endswith(" ")), "")
        image.source = source if image.align or options != str(image.width or "") else ""
        return image

    def _absolute(self, name: str) -> str:
        return self.naming.absolute(name, self.naming.title(self.page_id))


def file_name(options: str) -> str:
    """What follows the language in the opening tag of a code block."""
    return " ".join(options.partition("[")[0].split()[1:])


def _styled(mark: str, children: Inlines, source: str) -> Inline:
    if mark != "''":
        return Strong(children) if mark == "**" else Emphasis(children)
    if all(isinstance(child, str | Literal) for child in children):
        return Code(plain(children))
    return Foreign(source, plain(children), (Marked("code", children),))


def _unjoined(label: str) -> str:
    return _JOINED_BRACKET.sub("", label) if JOINER in label else label
