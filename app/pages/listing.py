"""The part that is a section of entries."""

import re
from collections.abc import Iterator
from typing import Any

from app.pages.entries import Entries, Grid
from app.pages.entry_writer import EntryWriter
from app.pages.outline import Outline, Region, Spot
from app.pages.part import Part
from app.pages.patch import Patch
from app.pages.phrase import label_key
from app.pages.shape import Shape
from app.pages.spots import shows
from app.pages.wording import Wording
from app.rules.record import Page
from app.rules.refusal import Refusal
from wiki_sync.markup.blocks import Gap, Item, Span

_ATTEMPT = re.compile(r"[^\d.]{1,40}\d\S{0,8}")

MOST_ENTRIES = 5_000
"""Rules compare entries with one another, so a longer list would hold up the table."""


class Listing(Part):
    def __init__(
        self, heading: str, attribute: str, shape: Shape, *also: str, most: int = MOST_ENTRIES
    ) -> None:
        self.most = most
        self.name = heading
        self.attribute = attribute
        self.shape = shape
        self.headings = tuple(map(label_key, (heading, *also)))
        self.labels = self.headings[:1] if shape.runs else ()

    def reads(self, outline: Outline, where: Region | Spot) -> bool:
        """Under its own name, an entry or a try at one will do. Under another, most must be entries."""
        region = where if isinstance(where, Region) else Region(None, [], where)
        reported = len(outline.problems)
        found = Entries(outline, self.name, self.shape, [region]).found
        problems = outline.problems[reported:]
        clean = not problems
        del outline.problems[reported:]
        words = region.spot.label if region.spot else region.heading and Wording(region.heading.content).words
        if label_key(words or "") not in self.headings:
            listed = {block.line for block in region.blocks if isinstance(block, Item)}
            remarks = all(each.severity == "warning" and each.line in listed for each in problems)
            return remarks and len(found) > len(problems)
        items = (Wording(block.content) for block in region.blocks if isinstance(block, Item))
        empty = clean and not any(map(shows, region.blocks))
        return bool(found) or empty or (self.shape.runs and any(item.match(_ATTEMPT) for item in items))

    def read(self, outline: Outline) -> tuple[Any, ...]:
        regions = outline.regions.get(self)
        if not regions:
            return ()
        first = outline.lines[self.attribute] = regions[0].opening.line
        for region in () if outline.theirs else regions[1:]:
            message = f"There is already a section “{self.name}” on line {first}. Both count: make them one."
            outline.report(region.opening, message, "warning")
        entries = [found.entry for found in Entries(outline, self.name, self.shape, regions).found]
        if len(entries) > self.most:
            outline.report(entries[self.most], f"{self._limit} From this line on, they do not count.")
        return tuple(entries[: self.most])

    @property
    def _limit(self) -> str:
        return f"“{self.name}” can hold {self.most:,} entries."

    def write(self, patch: Patch, outline: Outline, old: Page, new: Page) -> None:
        regions, wanted = outline.regions.get(self, []), self.get(new)
        reported = len(outline.problems)
        entries = Entries(outline, self.name, self.shape, regions)
        if max(len(wanted), len(entries.found)) > self.most:
            raise Refusal("too-many", f"{self._limit} Take some off the page first.")
        writer = EntryWriter(patch, self.shape)
        if not wanted and len(outline.problems) == reported and _holds_only(regions, entries):
            for found in entries.found:
                writer.drop(found)
            patch.drop(self.called, map(patch.source, [regions[0].opening.span, *map(_head, entries.grids)]))
            patch.remove(Span(regions[0].opening.span.start, regions[0].end))
        elif entries.found:
            writer.write(entries.found, wanted)
        elif entries.grids:
            writer.fill(entries.grids[0], wanted)
        elif regions:
            patch.after(regions[0].end, writer.fresh(wanted), apart=bool(regions[0].heading))
        else:
            outline.add_section(patch, self, f"{outline.heading(patch, self.name)}\n\n{writer.fresh(wanted)}")

    def merge(self, base: Any, ours: Any, theirs: Any) -> tuple[Any, ...]:
        return tuple(self.shape.merge(base, ours, theirs))

    def describe(self, old: Page, new: Page) -> Iterator[str]:
        return self.shape.describe(self.get(old), self.get(new))


def _head(grid: Grid) -> Span:
    """What stands above a table's entries."""
    return Span(grid.table.span.start, grid.header.span.end if grid.header else grid.table.rows[0].span.start)


def _holds_only(regions: list[Region], entries: Entries) -> bool:
    """Whether there is one section, with nothing in it but these entries."""
    read = {id(each.block) for found in entries.found for each in (found, *found.children)}
    read |= {id(grid.table) for grid in entries.grids}
    end = regions[0].end
    lines = [block for block in regions[0].blocks if not isinstance(block, Gap) and block.span.start < end]
    return len(regions) == 1 and bool(regions[0].heading) and all(id(block) in read for block in lines)
