"""Reading the blocks of a MediaWiki page.

Where the wiki would show a slip as stray punctuation, we read what was meant: a heading whose marks do not
balance, and a table that is not closed before the next heading.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from wiki_sync.markup.blocks import (
    Block,
    Cell,
    Heading,
    Infobox,
    Inlines,
    Item,
    Parameter,
    Row,
    Span,
    Table,
    Verbatim,
)
from wiki_sync.markup.content import plain
from wiki_sync.markup.mediawiki.inlines import CODE_BLOCKS, OPENERS, InlineReader, unescaped
from wiki_sync.markup.reading import MAX_LIST_DEPTH, MAX_NESTING, spanned

_COMMENT = r"<!--(?:(?!-->).)*+-->"
_START = re.compile(
    rf"(?:{_COMMENT})*+(?:"
    r"(?P<redirect>#(?i:redirect)\b)|[\t\xa0]*+(?P<item>[*#:;]*[*#][:;]*+)"
    r"|(?P<indent>[:;]++)(?!\s*\{\|)|(?P<heading>=++)"
    rf"|(?P<table>:*\s*\{{\|)|\s*(?P<template>\{{\{{)|\s*(?P<code><(?i:{CODE_BLOCKS})\b)"
    r"|(?P<quote>(?:<blockquote>)++)|(?P<indented> )(?!\s*<))"
)
_TRAILING_COMMENTS = re.compile(rf"(?:\s*+{_COMMENT})++\s*+\Z")
_CODE = re.compile(rf"<({CODE_BLOCKS})[^>]*+>(?:\r?\n)?(.*?)(?:\r?\n)?</\1\s*>\s*", re.DOTALL | re.IGNORECASE)
_INDENTED = re.compile(r" (?![^\S\n]*+(?:\{[|{]|<|\n|\Z))")
_TABLE_MARK = re.compile(r"[^\S\n]*+(\{\||\|[-+}]|[|!]|==)?")
_DATA_BARS = re.compile(rf"(\|\|?)|{OPENERS}")
_HEADER_BARS = re.compile(rf"(\|\|?|!!)|{OPENERS}")
_ATTRIBUTE = re.compile(
    r"""\b(colspan|rowspan|align)\s*+[=:]\s*+["']?(\d{1,4}|right|center)""", re.IGNORECASE
)
_HOLDS_BLOCKS = re.compile(r"\n(?:[*#:;=\n]|\s*+\{\|)")
_PARAMETER_NAME = re.compile(r"([^=\[{<]*+)=")


@dataclass
class _CellDraft:
    start: int
    inner_start: int
    end: int
    header: bool
    line: int


@dataclass
class _RowDraft:
    start: int
    cells: list[_CellDraft] = field(default_factory=list)


class MediaWikiReader(InlineReader):
    def _block(self, start: int, end: int, line: int) -> Block:
        marker = _START.match(self.text, start, end)
        block = self._marked(marker, start, end, line) if marker else None
        return block or self._running_text(start, end, line)

    def _marked(self, marker: re.Match[str], start: int, end: int, line: int) -> Block | None:
        match marker.lastgroup:
            case "item":
                bullets, inner = marker["item"], self._trimmed(marker.end(), end)
                depth, ordered = min(len(bullets), MAX_LIST_DEPTH), bullets.rstrip(":;")[-1] == "#"
                content, look = self._inlines(*inner), "continued" if bullets[-1] in ":;" else ""
                return Item(content, depth, ordered, line=line, span=Span(start, end), inner=inner, look=look)
            case "indent":
                look = "term" if marker["indent"].endswith(";") else "indent"
                return self._quoted(
                    start, end, line, Span(marker.end(), end), marker["indent"].count(":"), look
                )
            case "quote":
                return self._quotation(marker, start, end, line)
            case "heading":
                return self._heading(marker, start, end, line)
            case "table":
                return self._table(start, end, line)
            case "template":
                return self._infobox(marker.start("template"), start, end, line)
            case "code":
                return self._code(marker.start("code"), start, end, line)
            case "indented":
                return self._indented(start, line)
        return None

    def _quotation(self, marker: re.Match[str], start: int, end: int, line: int) -> Block | None:
        """One that is a line of its own. Any other is HTML, of which the wiki knows best."""
        closers = marker["quote"].replace("<", "</")
        source = self.text[marker.end() : end].rstrip()
        if not source.endswith(closers) or "blockquote>" in (source := source.removesuffix(closers)):
            return None
        inner = Span(marker.end(), marker.end() + len(source))
        return self._quoted(start, end, line, inner, closers.count("<"))

    def _heading(self, marker: re.Match[str], start: int, end: int, line: int) -> Heading | None:
        source = self.text[marker.end() : end]
        comment = source.find("<!--", max(source.partition("<!--")[0].rfind("="), 0))
        if comment >= 0 and _TRAILING_COMMENTS.match(source, comment):
            source = source[:comment]
        source = source.rstrip()
        title = source.rstrip("=")
        opened, closed = len(marker["heading"]), len(source) - len(title)
        if not title or (opened == 1 and not closed):
            return None
        inner = self._trimmed(marker.end(), marker.end() + len(title))
        level = min(opened, closed or opened, 6)
        return Heading(self._inlines(*inner), level, line=line, span=Span(start, end), inner=inner)

    def _code(self, opener: int, start: int, end: int, line: int) -> Verbatim | None:
        found = _CODE.match(self.text, opener, end)
        if found is None or found.end() != end:
            return None
        text = found[2].replace("\r\n", "\n")
        return Verbatim(
            unescaped(text) if found[1].lower() == "pre" else text, line=line, span=Span(start, end)
        )

    def _indented(self, start: int, line: int) -> Verbatim:
        end = self._line_end(start)
        while _INDENTED.match(self.text, following := self._next_line(end)):
            end = self._line_end(following)
        return Verbatim(re.sub(r"(?m)^ |\r$", "", self.text[start:end]), line=line, span=Span(start, end))

    def _infobox(self, opener: int, start: int, end: int, line: int) -> Infobox | None:
        closer = self._pairs.get(opener)
        if closer is None or closer[1] > end or plain(self._inlines(closer[1], end)).strip():
            return None
        title, *parts = self._parts(opener + len("{{"), closer[0])
        names = [_PARAMETER_NAME.match(self.text, *part) for part in parts]
        template = self._words(*title)
        if not any(names) or template.startswith("#"):
            return None
        parameters = tuple(
            self._parameter(name, part[1]) for name, part in zip(names, parts, strict=True) if name
        )
        return Infobox(template, parameters, line=line, span=Span(start, end))

    def _parameter(self, name: re.Match[str], end: int) -> Parameter:
        inner = self._trimmed(name.end(), end)
        line = self._line_at(self._trimmed(*name.span(1)).start)
        span = Span(name.start() - len("|"), inner.end)
        return Parameter(self._inlines(*inner), name[1].strip(), line=line, span=span, inner=inner)

    def _table(self, start: int, opener_end: int, line: int) -> Table:
        rows: list[_RowDraft] = []
        caption: Inlines = ()
        end = opener_end
        for mark, line_start, mark_end, end in self._table_lines(opener_end):
            if mark == "|-" or (mark in ("|", "!") and not rows):
                rows.append(_RowDraft(line_start))
            if mark in ("|", "!"):
                rows[-1].cells += self._cells(mark_end, end, header=mark == "!")
            elif mark == "|+":
                caption = self._inlines(
                    *self._trimmed(self._cells(mark_end, end, header=False)[0].inner_start, end)
                )
            elif not mark and rows and rows[-1].cells and not self._is_silent(line_start, end):
                rows[-1].cells[-1].end = end
        return Table(
            tuple(self._row(row) for row in rows if row.cells), caption, line=line, span=Span(start, end)
        )

    def _table_lines(self, end: int) -> Iterator[tuple[str, int, int, int]]:
        """Each line's mark, start, end of the mark, and end. A table within a cell has no marks."""
        depth = 1
        while depth and (start := self._next_line(end)) < len(self.text):
            end = self._line_end(start)
            found = _TABLE_MARK.match(self.text, start, end)
            assert found is not None
            mark = found[1] or ""
            if mark == "==" and not self._closer(r"\n[^\S\n]*\|\}", start, self._next_table(start)):
                return
            depth += mark == "{|"
            if self.text[start:end].strip():
                yield mark if depth == 1 and mark != "==" else "", start, found.end(), end
            depth -= mark == "|}"

    def _next_table(self, start: int) -> int:
        return (self._closer(r"\n\{\|", start, len(self.text)) or (len(self.text),))[0]

    def _is_silent(self, start: int, end: int) -> bool:
        return _TRAILING_COMMENTS.match(self.text, start, end) is not None

    def _cells(self, start: int, end: int, *, header: bool) -> list[_CellDraft]:
        line = self._line_at(start)
        cells = [_CellDraft(start - 1, start, end, header, line)]
        past_attributes = False
        for bar in self._separators(_HEADER_BARS if header else _DATA_BARS, start, end):
            cell = cells[-1]
            if bar[0] != "|":
                cell.end = bar.start()
                cells.append(_CellDraft(bar.start(), bar.end(), end, header, line))
                past_attributes = False
            elif not past_attributes:
                past_attributes = True
                if "[[" not in self.text[cell.inner_start : bar.start()]:
                    cell.inner_start = bar.end()
        return cells

    def _row(self, row: _RowDraft) -> Row:
        cells = tuple(map(self._cell, row.cells))
        return Row(cells, line=cells[0].line, span=Span(row.start, row.cells[-1].end))

    def _cell(self, draft: _CellDraft) -> Cell:
        inner, span = self._trimmed(draft.inner_start, draft.end), Span(draft.start, draft.end)
        cell = Cell(self._inlines(*inner), draft.header, line=draft.line, span=span, inner=inner)
        if draft.inner_start - draft.start > len("||"):
            found = dict(_ATTRIBUTE.findall(self.text[draft.start : draft.inner_start].lower()))
            cell.align = found["align"] if found.get("align", "").isalpha() else ""
            cell.columns, cell.rows = (spanned(found.get(name, "")) for name in ("colspan", "rowspan"))
        if self._nesting < MAX_NESTING and _HOLDS_BLOCKS.search(self.text, draft.inner_start, inner.end):
            reader = MediaWikiReader(self.text[slice(*inner)], self.page_id, self.naming)
            reader._nesting = self._nesting + 1
            cell.blocks = tuple(reader.blocks())
        return cell
