"""A line's words, in a form that a regular expression can read.

The *shape* of a line is its text without bold and italics, with every dash a hyphen, and with one `ATOM` in
the place of each link, picture, piece of code or nowiki. Patterns run on the shape, so nothing inside those
is ever taken for a label or a separator. A comment takes up no room at all, and a footnote
counts as one.
"""

import re
from collections.abc import Iterable
from typing import Self, TypeGuard

from wiki_sync.markup import leaves, plain
from wiki_sync.markup.blocks import STYLES, Foreign, Inline, Inlines, Literal

ATOM = "\ufffc"
MOST_PIECES = 200
_EVEN = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-") | dict.fromkeys("\u200b\ufeff", " ") | {"：": ":"})
_BULLET = re.compile(r"(?:[*•·#-]|\d{1,3}[.)])\s++(?=\S)")


class Unreadable(Exception):
    """The message names the words at fault and what would work."""


class Wording:
    """A stretch of a line, without the space around it. Positions count in the whole line's shape."""

    __slots__ = ("_raw", "end", "line", "shape", "start", "text")
    line: Inlines
    shape: str
    text: str
    """This stretch of the shape."""
    start: int
    end: int

    def __init__(self, line: Inlines) -> None:
        self.line = line
        self._raw = raw = _flatten(line)
        self.shape = raw if raw.isascii() else raw.translate(_EVEN)
        self._trim(0, len(raw))

    def _trim(self, start: int, end: int) -> None:
        rest = self.shape[start:end].lstrip()
        self.text = rest.rstrip()
        self.start = end - len(rest)
        self.end = self.start + len(self.text)

    def part(self, start: int, end: int) -> Self:
        part = object.__new__(type(self))
        part.line, part._raw, part.shape = self.line, self._raw, self.shape
        part._trim(start, end)
        return part

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.fullmatch(self.shape, self.start, self.end)

    def unbulleted(self) -> Self:
        """Without a bullet that the wiki did not take for one."""
        bullet = _BULLET.match(self.shape, self.start, self.end)
        return self.part(bullet.end(), self.end) if bullet else self

    def split(self, separator: re.Pattern[str]) -> list[Self]:
        """The stretches between separators. What the pattern's group `skip` matches is no separator."""
        parts, start = [], self.start
        for found in separator.finditer(self.shape, self.start, self.end):
            if found.lastgroup != "skip":
                parts.append(self.part(start, found.start()))
                start = found.end()
            if len(parts) > MOST_PIECES:
                raise Unreadable(f"One line can list {MOST_PIECES} things, and this has more. Shorten it.")
        return [part for part in (*parts, self.part(start, self.end)) if part.text] if parts else [self]

    @property
    def content(self) -> Inlines:
        return cut(self.line, self.start, self.end)

    @property
    def words(self) -> str:
        """What a reader sees."""
        seen = plain(uncommented(self.content)) if ATOM in self.text else self._raw[self.start : self.end]
        return " ".join(seen.replace("\u200b", " ").split())


def _flatten(content: Inlines) -> str:
    text = ""
    for each in content:
        if isinstance(each, str):
            text += each
        elif isinstance(each, STYLES):
            text += _flatten(each.children)
        elif not is_comment(each):
            text += ATOM
    return text


def _size(inline: Inline) -> int:
    return len(_flatten(inline.children)) if isinstance(inline, STYLES) else 0 if is_comment(inline) else 1


def is_comment(inline: Inline) -> TypeGuard[Foreign]:
    return isinstance(inline, Foreign) and inline.aside


def comments(content: Inlines) -> tuple[Foreign, ...]:
    return tuple(filter(is_comment, leaves(content)))


def uncommented(content: Inlines) -> Inlines:
    kept = (
        type(each)(uncommented(each.children)) if isinstance(each, STYLES) else each
        for each in content
        if not is_comment(each)
    )
    return joined(kept)


def cut(content: Inlines, start: int, end: int) -> Inlines:
    """What stands between two positions, still bold where it was. A comment goes with what precedes it."""
    kept: list[Inline] = []
    at = 0
    for each in content:
        if at > end:
            break
        size = len(each) if isinstance(each, str) else _size(each)
        if not size:
            kept += [each] if start < at or start < 0 else []
        elif at + size > start and at < end:
            if isinstance(each, str):
                each = each[max(start - at, 0) : end - at]
            elif isinstance(each, STYLES):
                each = type(each)(cut(each.children, start - at, end - at))
            kept.append(each)
        at += size
    return joined(kept)


def splice(content: Inlines, start: int, end: int, new: Inlines) -> Inlines:
    """Replace a stretch. What replaces bold words is bold, and comments stay."""
    at = 0
    for index, each in enumerate(content):
        size = len(each) if isinstance(each, str) else _size(each)
        inside = at <= start and end <= at + size if start < end else at < start < at + size
        if inside and isinstance(each, STYLES):
            children = splice(each.children, start - at, end - at, new)
            return joined((*content[:index], type(each)(children), *content[index + 1 :]))
        at += size
    return joined(
        (*cut(content, -1, start), *new, *comments(cut(content, start, end)), *cut(content, end, at))
    )


def joined(content: Iterable[Inline]) -> Inlines:
    """With neighbouring texts as one, and nothing empty."""
    result: list[Inline] = []
    for each in content:
        if isinstance(each, str) and result and isinstance(result[-1], str):
            result[-1] += each
        elif each != "" and not (isinstance(each, STYLES) and not each.children):
            result.append(each)
    return tuple(result)


def trimmed(content: Inlines) -> Inlines:
    """Without spaces at its ends. A forced line break stays."""
    nodes = list(content)
    if nodes and isinstance(nodes[0], str):
        nodes[0] = nodes[0].lstrip(" ")
    if nodes and isinstance(nodes[-1], str):
        nodes[-1] = nodes[-1].rstrip(" ")
    return joined(nodes)


def shielded(content: Inlines) -> Inlines:
    """With all its text in nowiki, where no pattern finds it."""
    return tuple(
        Literal(each)
        if isinstance(each, str) and each.strip()
        else type(each)(shielded(each.children))
        if isinstance(each, STYLES)
        else each
        for each in content
    )


def bare(content: Inlines) -> Inlines:
    """The opposite of `shielded`."""
    return joined(
        each.text
        if isinstance(each, Literal)
        else type(each)(bare(each.children))
        if isinstance(each, STYLES)
        else each
        for each in content
    )
