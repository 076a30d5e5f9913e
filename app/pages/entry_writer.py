"""Patching a list or a table entry by entry. A new entry is a copy of its neighbour with other values."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from app.pages.entries import Found, Grid, depth, read_phrase
from app.pages.patch import Patch
from app.pages.phrase import Slot
from app.pages.shape import Shape
from app.pages.wording import Unreadable, Wording, bare, comments, cut, joined, splice, uncommented
from wiki_sync.markup.blocks import Cell, Inline, Inlines, Item, Line, Parameter, Row, Span, Table, Worded
from wiki_sync.merge import unmoved


class EntryWriter:
    def __init__(self, patch: Patch, shape: Shape) -> None:
        self.patch = patch
        self.shape = shape
        self.below = EntryWriter(patch, shape.below.shape) if shape.below else None
        self._runs: dict[int, tuple[Found, list[list[Inlines]]]] = {}
        """For each line of several entries, what is to stand in the place of each."""
        self._extra: dict[int, list[Slot]] = {}
        """The columns that each table must gain."""
        self._alone = False

    def fresh(self, entries: Sequence[Any], level: int = 1) -> str:
        """Entries with no neighbour to take after."""
        if self.shape.columns and not self.shape.bullets:
            slots = [s for s in self.shape.columns if not s.optional or any(map(s.write, entries))]
            header = Row(tuple(Cell((slot.label,), header=True) for slot in slots))
            rows = [Row(tuple(Cell(self._cell(slot, entry)) for slot in slots)) for entry in entries]
            return self.patch.markup.block(Table((header, *rows)))
        lines = []
        for entry in entries:
            lines.append(self.patch.markup.block(Item(self._phrase(entry), level)))
            if self.below and (children := self.shape.children(entry)):
                lines.append(self.below.fresh(children, level + 1))
        return "\n".join(lines)

    def fill(self, grid: Grid, entries: Sequence[Any]) -> None:
        """Give a table its first rows."""
        self._widen(grid, entries, [])
        for entry in entries:
            self.patch.after(grid.table.rows[-1].span.end, self._new_row(grid, entry))

    def write(self, old: list[Found], new: Sequence[Any]) -> None:
        matches = self.shape.match([found.entry for found in old], new)
        staying = {j: old[i] for i, j in unmoved(matches).items()}
        origins = {j: old[i] for i, j in matches.items()}
        self._alone = len(old) == 1
        for grid in {id(found.grid): found.grid for found in old if found.grid}.values():
            self._widen(grid, new, old)
        last: Found | None = None
        for j, entry in enumerate(new):
            if j in staying:
                self._update(last := staying[j], entry)
            else:
                self._add(entry, last or old[0], origins.get(j), after=last is not None)
        kept = set(map(id, staying.values()))
        for i, found in enumerate(old):
            if id(found) not in kept:
                self._remove(found)
            if i not in matches:
                self.drop(found)
        for found, places in self._runs.values():
            self._rejoin(found, places)

    def drop(self, found: Found) -> None:
        """Note what goes with a removed entry."""
        if isinstance(found.block, Row):
            cells = [cell.inner for cell in found.block.cells]
            sources = [*map(self.patch.source, [Span(found.block.span.start, cells[0].start), *cells])]
        elif len(found.pieces) > 1:
            sources = [self.patch.markup.inline(found.pieces[found.index].content)]
        else:
            sources = [self.patch.source(each.block.span) for each in (found, *found.children)]
        self.patch.drop(self.shape.name(found.entry), sources)

    def _update(self, found: Found, entry: Any) -> None:
        block = found.block
        if found.grid and isinstance(block, Row):
            if found.entry != entry or self._extra[id(found.grid)]:
                self.patch.replace(block.span, self._row(found, entry, own=True))
            return
        if self.shape.having(found.entry, ()) != self.shape.having(entry, ()):
            if found.apart and isinstance(block, Worded):
                self.patch.reword(block, self._unnamed(entry))
            elif self._in_run(found):
                self._places(found)[found.index][0] = self._phrase(entry, found, own=True)
            elif isinstance(block, Worded):
                self.patch.reword(block, self._line(found, entry, own=True))
        if self.below and (children := self.shape.children(entry)) != self.shape.children(found.entry):
            if found.children:
                self.below.write(found.children, children)
            else:
                self.patch.after(found.end, self.below.fresh(children, depth(block) + 1))

    def _add(self, entry: Any, neighbour: Found, moved: Found | None, *, after: bool) -> None:
        if neighbour.apart:
            self._add_apart(entry, neighbour)
            return
        if self._in_run(neighbour):
            place = self._places(neighbour)[neighbour.index if after else max(neighbour.index - 1, -1)]
            place.append(self._phrase(entry, neighbour))
            return
        own = moved is not None and moved.grid is neighbour.grid and not self._in_run(moved)
        like = moved if moved and own else neighbour
        if like.grid:
            source = self._row(like, entry, own=own)
        elif isinstance(like.block, Item | Line) and not self.patch.careful:
            source = self.patch.copy(like.block, [(like.block, self._line(like, entry, own=own))])
            if self.below and (children := self.shape.children(entry)):
                source += "\n" + self.below.fresh(children, depth(like.block) + 1)
        else:
            source = self.fresh([entry], depth(like.block) or 1)
        if after:
            self.patch.after(neighbour.end, source)
        else:
            self.patch.before(neighbour.block.span.start, source)

    def _add_apart(self, entry: Any, neighbour: Found) -> None:
        if isinstance(neighbour.block, Parameter):
            self.patch.add_parameter(neighbour.block, self.shape.called(entry), self._unnamed(entry))
        else:
            self.patch.after(neighbour.end, self.fresh([entry]), apart=True)

    def _unnamed(self, entry: Any) -> Inlines:
        wording = Wording(self._phrase(entry))
        return wording.part(len(self.shape.called(entry)), wording.end).content

    def _remove(self, found: Found) -> None:
        if found.apart:
            self.patch.replace(found.block.span, "")
        elif self._in_run(found):
            self._places(found)[found.index][0] = ()
        else:
            for each in (found, *found.children):
                self.patch.remove(each.block.span)

    # Lines

    def _phrase(self, entry: Any, like: Found | None = None, *, own: bool = False) -> Inlines:
        """The entry's words, in the first way of writing them that reads back."""
        assert self.shape.phrase
        style = None
        if like and not self.patch.careful:
            content = like.pieces[like.index].content
            style = content if own else uncommented(content), like.entry
        writings = [] if self.patch.careful else self.shape.phrase.writings(entry, style)
        wanted = self.shape.having(entry, ())
        first = next((content for content in writings if self._reads(content) == wanted), None)
        if first is None and not self.patch.careful:
            # What was typed loosely never reads back quite the same. The check of the whole page decides.
            return bare(self.shape.phrase.write(entry))
        return first or self.shape.phrase.write(entry)

    def _reads(self, content: Inlines) -> Any:
        wording = Wording(content)
        try:
            if self.below and read_phrase(self.below.shape, wording):
                return None
            return read_phrase(self.shape, wording) if len(self.shape.pieces(wording)) == 1 else None
        except Unreadable:
            return None

    def _line(self, like: Found, entry: Any, *, own: bool) -> Inlines:
        piece = like.pieces[0]
        line = piece.line if own else uncommented(piece.line)
        return joined(
            (
                *cut(line, -1, piece.start),
                *self._phrase(entry, like, own=own),
                *cut(line, piece.end, len(piece.shape)),
            )
        )

    def _in_run(self, found: Found) -> bool:
        """Whether its line is one that further entries join, after a comma."""
        if found.grid or (
            isinstance(found.block, Item) and len(found.pieces) == 1 and not found.pieces[0].start
        ):
            return False
        labelled = found.pieces[0].shape[: found.pieces[0].start].rstrip().endswith(":")
        lone_line = isinstance(found.block, Line) and self._alone and not found.pieces[0].start
        return self.shape.runs and (
            len(found.pieces) > 1 or labelled or lone_line or not isinstance(found.block, Item | Line)
        )

    def _places(self, found: Found) -> list[list[Inlines]]:
        """Each piece of the line, then what is added after it. The last place is before the first piece."""
        if id(found.block) not in self._runs:
            self._runs[id(found.block)] = found, [*([piece.content] for piece in found.pieces), []]
        return self._runs[id(found.block)][1]

    def _rejoin(self, found: Found, places: list[list[Inlines]]) -> None:
        pieces, line = found.pieces, found.pieces[0].line
        gaps = [cut(line, a.end, b.start) for a, b in pairwise(pieces)]
        comma = gaps[0] if gaps and not any(map(str.isalpha, Wording(gaps[0]).text)) else (", ",)
        content: list[Inline] = []
        for index in range(-1, len(pieces)):
            for n, words in enumerate(places[index]):
                if words:
                    content += (
                        () if not content else gaps[index - 1] if index > 0 and not n else comma
                    ) + words
        head, tail = cut(line, -1, pieces[0].start), cut(line, pieces[-1].end, len(pieces[0].shape))
        assert isinstance(found.block, Worded)
        if content or head or not isinstance(found.block, Item | Line):
            self.patch.reword(found.block, joined((*head, *content, *tail)))
        else:
            self.patch.remove(found.block.span)

    # Rows

    def _cell(self, slot: Slot, entry: Any, like: tuple[Cell, Any] | None = None) -> Inlines:
        wording = Wording(like[0].content if like else ())
        if not slot.write(entry) or self.patch.careful:
            return (*slot.write(entry), *comments(wording.line))
        for content in slot.rewritings(wording, like[1] if like else entry, entry):
            line = splice(wording.line, wording.start, wording.end, content)
            if slot.says(Wording(line), entry):
                return line
        return (*bare(slot.write(entry)), *comments(wording.line))

    def _new_row(self, grid: Grid, entry: Any) -> str:
        slots = [*grid.columns, *self._extra[id(grid)]]
        return self.patch.markup.row(
            Row(tuple(Cell(self._cell(slot, entry) if slot else ()) for slot in slots))
        )

    def _row(self, like: Found, entry: Any, *, own: bool) -> str:
        """The source of the entry's row, made from its own old row or from a neighbour's."""
        grid, row = like.grid, like.block
        assert grid
        assert isinstance(row, Row)
        # On MediaWiki, lines may stand between a row's rule and its first cell. They are that row's alone.
        remarked = self.patch.source(Span(row.span.start, row.cells[0].inner.start)).count("\n") > 1
        if (self.patch.careful or remarked) and not own:
            return self._new_row(grid, entry)
        slots = [*grid.columns, *self._extra[id(grid)]]
        contents = []
        for cell, slot in zip(row.cells, slots, strict=False):
            typed = cell if own else replace(cell, content=uncommented(cell.content))
            if slot and (slot.get(entry) != slot.get(like.entry) or (slot.computed and not own)):
                words = Wording(cell.content).words
                if own and words != slot.words(like.entry):
                    self.patch.drop(self.shape.name(entry), [words])
                contents.append((cell, self._cell(slot, entry, (typed, like.entry))))
            else:
                contents.append((cell, typed.content if slot or own else ()))
        added = [self._cell(slot, entry) if slot else () for slot in slots[len(row.cells) :]]
        return self._lengthened(row, contents, added)

    def _lengthened(self, row: Row, contents: list[tuple[Cell, Inlines]], added: Iterable[Inlines]) -> str:
        source = self.patch.copy(row, contents)
        cells = tuple(replace(cell, content=content) for cell, content in contents)
        header = all(cell.header for cell in cells)
        longer = (*cells, *(Cell(content, header=header) for content in added))
        if longer == cells:
            return source
        return self.patch.retouch(
            source, self.patch.markup.row(Row(cells)), self.patch.markup.row(Row(longer))
        )

    def _widen(self, grid: Grid, entries: Sequence[Any], old: list[Found]) -> None:
        """Add the columns that the entries need and the table lacks."""
        lacking = [slot for slot in self.shape.columns if slot not in grid.columns]
        needed = [
            slot
            for slot in lacking
            if not slot.computed and any(slot.get(e) != slot.value.empty for e in entries)
        ]
        if needed and not grid.header:
            needed = lacking[: lacking.index(needed[-1]) + 1]
        self._extra[id(grid)] = needed
        read = {id(found.block) for found in old}
        for row in grid.table.rows if needed else ():
            if id(row) not in read and len(row.cells) == len(grid.columns):
                added = [(slot.label,) if row is grid.header else () for slot in needed]
                self.patch.replace(
                    row.span, self._lengthened(row, [(c, c.content) for c in row.cells], added)
                )
