"""Reading the entries of a section: from bullets, numbered lists, comma runs and tables alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from app.pages.layout import nearest
from app.pages.outline import Outline, Region
from app.pages.phrase import Slot, label_key
from app.pages.shape import Shape
from app.pages.values import quoted
from app.pages.wording import Unreadable, Wording
from app.rules.names import listed
from wiki_sync.markup.blocks import Infobox, Item, Line, Placed, Row, Table, Verbatim, Worded

_ENTRY_LIKE = re.compile(r"[\d:(]|\s-\s")
"""A line of running text with none of these is a remark, rather than an entry gone wrong."""
_NO_WORDS = Wording(())


@dataclass(slots=True)
class Grid:
    """A table of entries."""

    table: Table
    header: Row | None
    columns: list[Slot | None]


@dataclass(slots=True)
class Found:
    """An entry and where it stands: in a row of a grid, or as one of the pieces of a line."""

    entry: Any
    block: Placed
    end: int
    """Where the last line that is nested under it ends."""
    grid: Grid | None = None
    pieces: Sequence[Wording] = ()
    index: int = 0
    children: list["Found"] = field(default_factory=list)
    apart: bool = False
    """Its name stands apart from it, as a template's parameter or over a column."""


class Entries:
    """Reads one listing's sections, and reports to the outline whatever it cannot."""

    def __init__(self, outline: Outline, heading: str, shape: Shape, regions: list[Region]) -> None:
        self.outline = outline
        self.heading = heading
        self.shape = shape
        self.found: list[Found] = []
        self.grids: list[Grid] = []
        for region in regions:
            self._read(region)
        for found in self.found:
            if found.children:
                found.entry = shape.having(found.entry, [child.entry for child in found.children])

    def _read(self, region: Region) -> None:
        self._parent: Found | None = None
        if region.spot and region.spot.value.text:
            self._read_line(region.spot.worded, region.spot.value)
        for block in region.blocks:
            if isinstance(block, Item | Line):
                wording = Wording(block.content)
                found, reported = len(self.found), len(self.outline.problems)
                self._read_line(block, wording.unbulleted() if type(block) is Line else wording)
                if self.outline.problems[reported:] and self._is_their_remark(block, wording):
                    del self.found[found:], self.outline.problems[reported:]
            elif pairs := self._pairs(block):
                for name, worded in pairs:
                    self._read_pair(name, worded, block)
            elif isinstance(block, Table):
                self._read_table(block)
            elif isinstance(block, Verbatim | Infobox):
                message = f"Code and templates under “{self.heading}” do not count. {self._remedy()}"
                self.outline.report(block, message, "warning")

    def _is_their_remark(self, block: Worded, wording: Wording) -> bool:
        """A group writes sentences under `Stats` too. Those are shown, and are no slips."""
        is_prose = wording.text.endswith((".", "!", "?", ":")) or not any(map(str.isdigit, wording.text))
        return bool(self.outline.theirs and self.shape.runs and type(block) is Line and is_prose)

    def _pairs(self, block: Placed) -> list[tuple[str, Worded]]:
        """The names and figures of `{{Traits|Sly=25}}`, or of a table with the names along its top."""
        pairs: list[tuple[str, Worded]] = []
        if not (self.shape.runs and self.outline.theirs):
            return pairs
        if isinstance(block, Infobox):
            pairs = [(each.name.replace("_", " "), each) for each in block.parameters if each.content]
        elif isinstance(block, Table) and len(block.rows) == 2:
            names, figures = (row.cells for row in block.rows)
            pairs = [(Wording(name.content).words, cell) for name, cell in zip(names, figures, strict=False)]
        return pairs if all(Wording(worded.content).text[:1].isdigit() for _, worded in pairs) else []

    def _read_pair(self, name: str, worded: Worded, block: Placed) -> None:
        wording = Wording((f"{name[:1].upper()}{name[1:]}: ", *worded.content))
        try:
            if not (entry := read_phrase(self.shape, wording, worded.line)):
                raise Unreadable(self._remedy())
        except Unreadable as fault:
            return self._report(worded, wording, str(fault))
        return self.found.append(Found(entry, worded, block.span.end, None, [wording], apart=True))

    def _remedy(self) -> str:
        if self.shape.phrase:
            return f"Write a list item like “{self.shape.example}”."
        return (
            f"Write a table with the columns {listed(s.label for s in self.shape.columns if not s.optional)}."
        )

    def _read_line(self, block: Worded, wording: Wording) -> None:
        if not wording.text.strip("-"):
            return
        parent, below = self._parent, self.shape.below
        nested = parent is not None and depth(block) > depth(parent.block) > 0
        if parent and nested:
            parent.end = block.span.end
        try:
            if below and (child := read_phrase(below.shape, wording, block.line)):
                if not parent:
                    raise Unreadable(
                        f"It stands under no {self.shape.noun} that can be read. Put it below one."
                    )
                parent.children.append(Found(child, block, block.span.end, None, [wording]))
                parent.end = block.span.end
            elif nested and not below:
                if read_phrase(self.shape, wording, block.line):
                    raise Unreadable(
                        f"It is indented under another {self.shape.noun}. Line it up with the others."
                    )
            else:
                self._parent = parent if nested else None
                self._read_pieces(block, wording, below.shape.example if below and nested else "")
        except Unreadable as fault:
            self._report(block, wording, str(fault))

    def _read_pieces(self, block: Worded, wording: Wording, example: str) -> None:
        if isinstance(block, Line) and not (
            self.shape.runs or wording.start or _ENTRY_LIKE.search(wording.text)
        ):
            self._report(block, wording, self._remedy(), "warning")
            return
        pieces = self.shape.pieces(wording)
        for index, piece in enumerate(pieces):
            try:
                if not (entry := read_phrase(self.shape, piece, block.line)):
                    raise Unreadable(f"Write it like “{example}”." if example else self._remedy())
            except Unreadable as fault:
                self._report(block, piece, str(fault))
            else:
                self._parent = Found(entry, block, block.span.end, None, pieces, index)
                self.found.append(self._parent)

    def _report(
        self, at: Placed, wording: Wording, why: str, severity: Literal["error", "warning"] = "error"
    ) -> None:
        message = (
            f"{quoted(wording.words)} under “{self.heading}” cannot be read, so it does not count. {why}"
        )
        remark = self.outline.theirs and not any(map(str.isdigit, wording.text))
        self.outline.report(at, message, "warning" if remark else severity)

    def _read_table(self, table: Table) -> None:
        rows = [(row, [Wording(cell.content) for cell in row.cells]) for row in table.rows]
        rows = [(row, cells) for row, cells in rows if any(cell.text.strip("-") for cell in cells)]
        if not rows:
            return None
        if self.shape.phrase and (not self.shape.columns or all(len(cells) == 1 for _, cells in rows)):
            for row, cells in rows:
                for cell, wording in zip(row.cells, cells, strict=True):
                    if not cell.header:
                        self._read_line(cell, wording)
            return None
        at = next((n for n, (row, cells) in enumerate(rows[:3]) if self._is_header(row, cells)), None)
        if at is None:
            width = max(len(cells) for _, cells in rows)
            grid = Grid(table, None, [*self.shape.columns, *[None] * width][:width])
        else:
            grid = Grid(table, rows[at][0], self._columns(*rows[at]))
        if missing := [
            slot.label for slot in self.shape.columns if slot.required and slot not in grid.columns
        ]:
            message = f"This table does not count without a column for {listed(missing)}. Add it."
            return self.outline.report(grid.header or table, message)
        self.grids.append(grid)
        header = rows[at][1] if at is not None else []
        for row, cells in rows[0 if at is None else at + 1 :]:
            repeats = [cell.text for cell in cells] == [cell.text for cell in header]
            if not repeats and not (row.cells[0].header and not any(cell.text for cell in cells[1:])):
                self._read_row(grid, row, cells)
        return None

    def _is_header(self, row: Row, cells: list[Wording]) -> bool:
        known = sum(label_key(cell.text) in self.shape.headers for cell in cells)
        marked = all(cell.header for cell in row.cells) and sum(bool(cell.text) for cell in cells) > 1
        return marked or known > 1 or known == len(cells)

    def _columns(self, row: Row, cells: list[Wording]) -> list[Slot | None]:
        keys = [label_key(cell.words) for cell in cells]
        # A column's own name goes before the other names that it may have.
        own = {slot.labels[0] for slot in self.shape.columns} & set(keys)
        columns: list[Slot | None] = []
        for key, cell in zip(keys, cells, strict=True):
            slot, why = self.shape.headers.get(key), ""
            if slot and key != slot.labels[0] and slot.labels[0] in own:
                slot = None
            elif slot and slot in columns:
                slot, why = None, "It is there twice: keep one."
            elif key in self.shape.misplaced:
                why = f"Write it with the rating, like “{self.shape.example}”."
            elif not slot and (meant := nearest(key, self.shape.headers)) and meant.labels[0] not in own:
                why = f"Did you mean “{meant.label}”?"
            if why:
                self.outline.report(row, f"The column {quoted(cell.words)} does not count. {why}")
            columns.append(slot)
        return columns

    def _read_row(self, grid: Grid, row: Row, cells: list[Wording]) -> None:
        values = {slot.attribute: slot.value.empty for slot in self.shape.columns}
        try:
            if any(cell.text for cell in cells[len(grid.columns) :]):
                raise Unreadable("It has more cells than the table has columns. Take out the extra one.")
            for index, slot in enumerate(grid.columns):
                if slot:
                    values[slot.attribute] = slot.read(cells[index] if index < len(cells) else _NO_WORDS)
        except Unreadable as fault:
            return self._report(row, next(cell for cell in cells if cell.text), str(fault))
        if grid.header and any(grid.columns[len(cells) :]):
            message = "This row is short of cells, so its last columns count as empty. Add the missing ones."
            self.outline.report(row, message, "warning")
        self.found.append(Found(self.shape.build(**values, line=row.line), row, row.span.end, grid))
        return None


def depth(block: Placed) -> int:
    return block.depth if isinstance(block, Item) else 0


def read_phrase(shape: Shape, wording: Wording, line: int = 0) -> Any:
    reading = shape.phrase.read(wording) if shape.phrase else None
    return shape.build(**reading[0], line=line) if reading else None
