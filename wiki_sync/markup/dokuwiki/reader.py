"""Reading the blocks of a DokuWiki page.

Where the wiki would show a slip as stray punctuation, we read what was meant: a bullet indented by less than
two spaces, a heading that is not closed, a row without its last bar, and an HTML comment.
"""

import re
from itertools import pairwise

from wiki_sync.markup.blocks import Block, Cell, Foreign, Heading, Item, Row, Span, Table, Verbatim
from wiki_sync.markup.dokuwiki.inlines import JOINER, OPENERS, InlineReader, file_name
from wiki_sync.markup.reading import MAX_LIST_DEPTH, MAX_SPAN

_START = re.compile(
    r"(?P<item>(?:[^\S\n]{2,}+|\t)(?:\*(?!\*(?!\*))|-(?!---))|[^\S\n]?[*-](?=\s))"
    r"|[^\S\n]*+(?P<heading>={2,}+)(?=.)"
    r"|(?P<table> ?[|^])"
    r"|(?P<indented>  |\t)(?![*-])"
    r"|(?P<code> ?<(?:code|file)(?=[\s>]))"
    r"|(?P<quote>>+)"
)
_CELL_BARS = re.compile(rf"([|^])|{OPENERS}")
_INDENTED = re.compile(r"(?:  |\t).*(?:\n(?:  |\t)(?![^\S\n]*+(?:[*=-]|\n|\Z)).*)*")
_CODE = re.compile(r" ?<(code|file)([^>]*+)>(?:\r?\n)?(.*?)(?:\r?\n)?</\1>\s*", re.DOTALL)


class DokuWikiReader(InlineReader):
    _shortfall = 0
    """How far the list being read is short of the two spaces that its bullets should start with."""
    _list_end = -1

    def _block(self, start: int, end: int, line: int) -> Block:
        marker = _START.match(self.text, start, end)
        if marker is None:
            return self._running_text(start, end, line)
        match marker.lastgroup:
            case "item":
                return self._item(marker[0], start, end, line)
            case "heading":
                return self._heading(marker, start, end, line)
            case "table":
                return self._table(start, line)
            case "indented":
                return self._indented(start, line)
            case "code":
                return self._code(start, end, line) or self._running_text(start, end, line)
            case _:
                return self._quoted(start, end, line, Span(marker.end(), end), len(marker[0]))

    def _may_run_on(self, start: int, end: int) -> bool:
        marker = _START.match(self.text, start, end)
        holds_no_markup = marker is not None and marker.lastgroup in ("heading", "indented")
        return not holds_no_markup and super()._may_run_on(start, end)

    def _item(self, bullet: str, start: int, end: int, line: int) -> Item:
        indent = len(bullet) - 1 + bullet.count("\t")
        if indent < 2:
            self._shortfall = 3 - indent
        elif start - self._list_end > len("\r\n"):
            self._shortfall = 0
        self._list_end = end
        depth = min((indent + self._shortfall) // 2, MAX_LIST_DEPTH)
        inner = self._trimmed(start + len(bullet), end)
        ordered = bullet[-1] == "-" and indent > 0
        return Item(self._inlines(*inner), depth, ordered, line=line, span=Span(start, end), inner=inner)

    def _heading(self, marker: re.Match[str], start: int, end: int, line: int) -> Heading:
        source = self.text[marker.end() : end]
        inner = self._trimmed(marker.end(), marker.end() + len(source.rstrip().rstrip("=")))
        title = self.text[inner.start : inner.end]
        level = max(7 - len(marker["heading"]), 1)
        content = (title,) if title else ()
        look = "code" if marker[0].startswith(("  ", "\t")) else ""
        return Heading(content, level, line=line, span=Span(start, end), inner=inner, look=look)

    def _table(self, start: int, line: int) -> Table:
        rows = []
        position = start
        while self.text.startswith(("|", "^", " |", " ^"), position):
            rows.append(self._row(position, self._line_end(position)))
            position = self._next_line(rows[-1].span.end)
        self._span_cells(rows)
        return Table(tuple(rows), line=line, span=Span(start, rows[-1].span.end))

    def _span_cells(self, rows: list[Row]) -> None:
        """Two bars with nothing between widen the cell before, and `:::` lengthens the one above."""
        above: dict[int, Cell] = {}
        for row in rows:
            before = None
            for column, cell in enumerate(row.cells):
                if before and cell.span.end - cell.span.start == 1:
                    cell.columns = 0
                    before.columns += 0 < before.columns < MAX_SPAN
                    continue
                before = cell
                if self.text[slice(*cell.inner)] == ":::" and column in above:
                    cell.columns = 0
                    above[column].rows += 1
                else:
                    above[column] = cell

    def _row(self, start: int, end: int) -> Row:
        line = self._line_at(start)
        bars = [bar.start() for bar in self._separators(_CELL_BARS, start, end)]
        if self.text[bars[-1] + 1 : end].strip() not in ("", "\\\\"):
            bars.append(end)
        cells = []
        for bar, following in pairwise(bars):
            inner = self._trimmed(bar + 1, following)
            content = self._inlines(*inner)
            if self.text[inner.start : inner.end] == ":::":
                content = (Foreign(":::"),)
            align = "" if inner.start - bar < 3 else "right" if following - inner.end < 2 else "center"
            span = Span(bar, following)
            cells.append(Cell(content, self.text[bar] == "^", align, line=line, span=span, inner=inner))
        return Row(tuple(cells), line=line, span=Span(start, end))

    def _indented(self, start: int, line: int) -> Verbatim:
        found = _INDENTED.match(self.text, start)
        assert found is not None
        source = found[0].removesuffix("\r")
        text = re.sub(r"(?m)^(?:  |\t)|\r$", "", source)
        return Verbatim(text, line=line, span=Span(start, start + len(source)))

    def _code(self, start: int, end: int, line: int) -> Verbatim | None:
        found = _CODE.match(self.text, start, end)
        if found is None or found.end() != end:
            return None
        text = found[3].replace("\r\n", "\n").replace(f"<{JOINER}/", "</")
        return Verbatim(text, file_name(found[2]), line=line, span=Span(start, end))
