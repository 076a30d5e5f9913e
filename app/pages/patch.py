"""Changes to one page's text, gathered and then made together."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

from app.pages.wording import trimmed
from wiki_sync.markup import Edit, Markup, Within, apply
from wiki_sync.markup.blocks import Cell, Heading, Inlines, Item, Line, Parameter, Placed, Span, Worded
from wiki_sync.merge import Conflict, merge_sequence

LONGEST_RETOUCH = 20_000
_TOKEN = re.compile(r"\w+|\s+|.")
_BREAKS = re.compile(r"(?:[^\S\n]*+\n)*+")
_WITHIN: Mapping[type, Within] = {
    Line: "line",
    Item: "item",
    Cell: "cell",
    Parameter: "cell",
    Heading: "heading",
}


def retouched(typed: str, clean: str, wanted: str) -> str | None:
    """`typed` is somebody's way of writing `clean`. Give their way of writing `wanted`, if it is evident."""
    if typed == clean or len(typed) > LONGEST_RETOUCH:
        return wanted if typed == clean else None
    try:
        return "".join(
            merge_sequence(_TOKEN.findall(clean), _TOKEN.findall(typed), _TOKEN.findall(wanted), str)
        )
    except Conflict:
        return None


class Patch:
    """A `careful` patch gives up style for safety: it retouches nothing, and shields what users typed."""

    def __init__(self, markup: Markup, text: str, *, careful: bool) -> None:
        self.markup = markup
        self.text = text
        self.careful = careful
        self.dropped: list[tuple[str, str]] = []
        """What this patch overwrites or takes away, by its owner's name: it may hold more than the entity."""
        self._edits: list[Edit] = []
        self._removed: list[Span] = []
        self._before: dict[int, tuple[str, str]] = {}
        self._after: dict[int, tuple[str, bool]] = {}

    def source(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def replace(self, span: Span, text: str) -> None:
        self._edits.append(Edit(span, text))

    def remove(self, span: Span) -> None:
        """Take out whole lines, and the empty line that then has nothing to set apart."""
        self._removed.append(span)

    def drop(self, name: str, sources: Iterable[str]) -> None:
        self.dropped += [(name, source) for source in sources]

    def after(self, position: int, lines: str, *, apart: bool = False) -> None:
        """Add lines after the one that ends here, and after those already added there."""
        text, was_apart = self._after.get(position, ("", False))
        self._after[position] = text + _gap(apart) + lines, apart or was_apart

    def before(self, position: int, lines: str, *, apart: bool = False) -> None:
        self._before[position] = "".join(self._before.get(position, ())) + lines, _gap(apart)

    def retouch(self, typed: str, clean: str, wanted: str) -> str:
        return (not self.careful and retouched(typed, clean, wanted)) or wanted

    def reword(self, block: Worded, content: Inlines) -> None:
        self._edits.append(self._rewording(block, content))

    def copy(self, block: Placed, contents: Iterable[tuple[Worded, Inlines]]) -> str:
        """The source of an item or a row, with other words in it."""
        start = block.span.start
        edits = (self._rewording(worded, content) for worded, content in contents)
        return apply(
            self.source(block.span), [Edit(Span(a - start, b - start), new) for (a, b), new in edits]
        )

    def add_parameter(self, like: Parameter, name: str, value: Inlines) -> None:
        """Give a template another parameter after this one, laid out as that is."""
        start = self.text.rindex("|", 0, like.span.start + 1)
        opening = self.text[start : like.inner.start].replace(like.name, name, 1)
        indent = self.text[self.text.rfind("\n", 0, start) + 1 : start]
        lead = "" if indent.strip() else "\n" + indent
        end = max(like.inner.end, start + len(self.text[start : like.span.end].rstrip()))
        self.replace(Span(end, end), lead + opening + self.markup.inline(value, "cell"))

    def _rewording(self, block: Worded, content: Inlines) -> Edit:
        typed, within = self.source(block.inner), _WITHIN[type(block)]
        if content == block.content:
            return Edit(block.inner, typed)
        content = trimmed(content)
        edit = self.markup.rewrite(self.text, block, content)
        if content and typed:
            clean, wanted = (self.markup.inline(each, within) for each in (block.content, content))
            return Edit(edit.span, edit.text.replace(wanted, self.retouch(typed, clean, wanted), 1))
        start, end = edit.span
        # An emptied cell keeps one of the spaces that stood around its words.
        padded = isinstance(block, Cell) and not content and self.text[start - 1] == " "
        closed = self.text[end : end + 1] in " \r\n"
        return Edit(Span(start - 1, end), "") if padded and closed and typed else edit

    def result(self) -> str:
        edits = list(self._edits)
        emptied = set()
        for spans in self._stretches():
            span = Span(spans[0].start, spans[-1].end)
            # Lines that were to follow the removed ones take their place.
            lines = "".join(self._after.pop(each.end)[0] for each in spans if each.end in self._after)
            if span.start in self._before:
                edits.append(Edit(span, self._before.pop(span.start)[0] + lines))
                continue
            start, end = self._last_line_end(span.start), self._breaks_end(span.end)
            lead, trail = self.text[start : span.start], self.text[span.end : end]
            gaps = (self.text[one.end : other.start] for one, other in pairwise(spans))
            widest = max(lead, *gaps, trail, key=lambda gap: gap.count("\n"))
            gap = trail if end == len(self.text) else widest if lead or lines else ""
            edits.append(Edit(Span(start, end), lines + gap))
            emptied.add(start)
        edits += [Edit(Span(at, at), lines + gap) for at, (lines, gap) in self._before.items()]
        for at, (lines, apart) in self._after.items():
            end = self._breaks_end(at)
            tight = at not in emptied and end < len(self.text) and self.text.count("\n", at, end) < 2
            edits.append(Edit(Span(at, at), lines + "\n" * (apart and tight)))
        return apply(self.text, edits)

    def _stretches(self) -> list[list[Span]]:
        """The removed spans, where those that follow each other are together."""
        stretches: list[list[Span]] = []
        for span in sorted(self._removed):
            if stretches and self._breaks_end(stretches[-1][-1].end) >= span.start:
                stretches[-1].append(span)
            else:
                stretches.append([span])
        return stretches

    def _breaks_end(self, position: int) -> int:
        breaks = _BREAKS.match(self.text, position)
        return breaks.end() if breaks else position

    def _last_line_end(self, position: int) -> int:
        end = position
        while position and self.text[position - 1].isspace():
            position -= 1
            if self.text[position] in "\r\n":
                end = position
        return end


def _gap(apart: bool) -> str:
    return "\n\n" if apart else "\n"
