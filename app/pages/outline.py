"""Sorting a page's blocks by the part that they belong to.

The *lead* is what stands before the first section: the title, the picture, labelled fields and the
description, in any order.
"""

import re
from itertools import groupby, zip_longest
from typing import Literal

from app.pages.layout import Labelled, Layout, nearest
from app.pages.patch import Patch
from app.pages.phrase import label_key
from app.pages.spots import LABELLED, Region, Spot, is_picture, lists, or_below, row_spot, shows
from app.pages.theirs import Theirs
from app.pages.values import quoted
from app.pages.wording import Wording
from app.rules.inherited import is_player_label
from app.rules.record import Finding
from wiki_sync.markup import inline_to_markdown, plain
from wiki_sync.markup.blocks import (
    Block,
    Gap,
    Heading,
    Infobox,
    Inlines,
    Item,
    Line,
    Opaque,
    Parameter,
    Placed,
    Row,
    Table,
)
from wiki_sync.markup.content import is_rule

__all__ = ["Outline", "Region", "Spot", "is_picture"]

_BREAK = re.compile("\n")
_NO_INFOBOX = re.compile("nav|quot|cit|ref|stub|banner|footer", re.I)


class Outline:
    def __init__(
        self,
        kind: str,
        layout: Layout[Labelled],
        page_id: str,
        blocks: list[Block],
        theirs: Theirs | None = None,
    ) -> None:
        self.kind, self.layout, self.theirs = kind, layout, theirs
        self._labels = layout.their_labels if theirs else layout.labels
        self._headings = layout.their_headings if theirs else layout.headings
        self.guessed: set[str] = set()
        """The attributes that were taken from the prose, and so may change when that does."""
        self.page_id = page_id
        self.blocks = blocks
        self.title: Heading | None = None
        self.picture: Line | None = None
        self.spots: dict[Labelled, list[Spot]] = {}
        self.unknown: list[Spot] = []
        self.preamble: list[Block] = []
        """Prose above the title, which is no part of the description."""
        self.description: list[Block] = []
        self.regions: dict[Labelled, list[Region]] = {}
        self.others: list[Region] = []
        self.lines: dict[str, int] = {}
        self.problems: list[Finding] = []

        self.lead, sections = self._split()
        self._sort_lead(self.lead)
        self._sort_sections(sections)
        if not theirs:
            self._report_slips()

    def report(self, at: Placed, message: str, severity: Literal["error", "warning"] = "error") -> None:
        self.problems.append(Finding(severity, "unreadable", self.page_id, at.line, message))

    def other_fields(self) -> tuple[tuple[str, str], ...]:
        return tuple((s.label, inline_to_markdown(s.value.content)) for s in self.unknown if s.value.text)

    def looks_like_field(self, content: Inlines) -> bool:
        spots = self._spots(Line(content))
        return self._has_field(spots) or any(map(self._misspelt, spots))

    def breaks_into_fields(self, value: Wording) -> bool:
        return any(self.looks_like_field(line.content) for line in value.split(_BREAK)[1:])

    def add_to_lead(self, patch: Patch, lines: str, after: Placed | None) -> None:
        if after:
            patch.after(after.span.end, lines, apart=True)
        elif first := next((block for block in self.blocks if not isinstance(block, Gap)), None):
            patch.before(first.span.start, lines, apart=True)
        else:
            patch.before(len(patch.text), lines)

    def add_section(self, patch: Patch, part: Labelled, lines: str) -> None:
        """Put a part's first section after those of the part before it, or else before the next."""
        earlier, later = (
            next(filter(None, map(self._sections, side)), None) for side in self.layout.around(part)
        )
        if earlier:
            patch.after(earlier[-1].end, lines, apart=True)
        elif later:
            patch.before(later[0].opening.span.start, lines, apart=True)
        else:
            # A rule belongs to the description, which would lose it to the new section.
            said = (b for b in reversed(self.blocks) if shows(b) or (type(b) is Opaque and is_rule(b.source)))
            self.add_to_lead(patch, lines, next(said, None))

    def _sections(self, part: Labelled) -> list[Region]:
        regions = self.others if part.attribute == "sections" else self.regions.get(part, [])
        return [region for region in regions if region.heading]

    def heading(self, patch: Patch, words: str) -> str:
        """A section's heading, as large as the others."""
        levels = [each.level for each in self.blocks if isinstance(each, Heading) and each is not self.title]
        level = min(levels) if levels else min(self.title.level + 1, 5) if self.title else 2
        return patch.markup.block(Heading((" ".join(words.split()),), level))

    def _split(self) -> tuple[list[Block], list[Region]]:
        lead: list[Block] = []
        sections: list[Region] = []
        blocks = lead
        for index, block in enumerate(self.blocks):
            if type(block) is not Heading:
                blocks.append(block)
            elif not sections and not self.title and self._is_title(block, index):
                self.title = block
                blocks.append(block)
            else:
                blocks = []
                sections.append(Region(block, blocks))
        return lead, sections

    def _is_title(self, heading: Heading, index: int) -> bool:
        """Whether the first heading is the title, or the page has none and this opens a section."""
        known = label_key(plain(heading.content)) in self._headings
        if heading.level == 1 and not known and (not self.theirs or self.theirs.headed):
            return True
        later = [each.level for each in self.blocks[index + 1 :] if isinstance(each, Heading)]
        on_top = not any(map(shows, self.blocks[:index]))
        if self.theirs:
            # Their pages often open with `Background`, and leave the name to the wiki.
            largest = heading.level < min(later, default=7) and (self.theirs.headed or heading.level == 1)
            return self.theirs.is_named(plain(heading.content)) or (on_top and largest and not known)
        following = next(filter(shows, self.blocks[index + 1 :]), None)
        if isinstance(following, Line | Item) and (
            is_picture(following.content) or self.looks_like_field(following.content)
        ):
            return on_top or not known
        if known:
            return on_top and heading.level == 1
        return on_top or isinstance(following, Infobox) or heading.level < min(later, default=0)

    def _sort_lead(self, lead: list[Block]) -> None:
        listed: Region | None = None
        for blank, group in groupby(lead, lambda block: type(block) is Gap):
            run = list(group)
            if blank:
                self.description += run
                continue
            spots = [self._spots(block) for block in run]
            known = [spot for each in spots for spot in each if self._has_field([spot])]
            for block, found in zip(run, spots, strict=True):
                if listed and isinstance(block, Item) and not self._has_field(found):
                    listed.blocks.append(block)
                elif part := self._listed_by(block):
                    self.regions.setdefault(part, []).append(Region(None, [block]))
                    self.description.append(Gap())
                elif found and (known or self._misspelt(found[0])):
                    listed = self._sort_spots(block, found, known)
                    self.description.append(Gap())
                else:
                    listed = None
                    self._sort_prose(block)

    def _spots(self, block: Block) -> list[Spot]:
        if isinstance(block, Line | Item):
            wording = Wording(block.content).unbulleted()
            if found := wording.match(LABELLED):
                return [Spot(found["label"].strip(), wording.part(*found.span("value")), block, block)]
            # A line that says only `Traits` is a heading that was typed without its marks.
            part = self._labels.get(wording.text.lower())
            if part and part.headings:
                return [Spot(wording.text, wording.part(wording.end, wording.end), block, block)]
        elif isinstance(block, Infobox) and not (self.theirs and _NO_INFOBOX.match(block.name)):
            return [Spot(each.name, Wording(each.content), each, each) for each in block.parameters]
        elif isinstance(block, Table) and all(len(row.cells) <= 2 for row in block.rows):
            rows = [row for row in block.rows if len(row.cells) == 2]
            if not (self.theirs and any(row.cells[1].header and self._lists_pages(row) for row in rows[:1])):
                return [row_spot(row) for row in rows]
        return []

    def _has_field(self, spots: list[Spot]) -> bool:
        return any(self._part(spot) or (self.theirs and is_player_label(spot.label)) for spot in spots)

    def _part(self, spot: Spot) -> Labelled | None:
        key = label_key(spot.label)
        if not self.theirs:
            return self._labels.get(key)
        part = self._labels.get(key) or self._labels.get(key.rstrip("0123456789"))  # `trait1`, `trait2`
        if part and part.attribute == "title" and (self.title or not isinstance(spot.whole, Parameter)):
            return None
        return part if part and part.reads(self, spot) else None

    def _lists_pages(self, header: Row) -> bool:
        """`Faction | Attitude` heads a list, where `Field | Value` heads the page's own fields."""
        return label_key(row_spot(header).label) in self._labels

    def _listed_by(self, block: Block) -> Labelled | None:
        """The list that a table headed `Trait`, or a template called `Traits`, is without any heading."""
        if self.theirs and isinstance(block, Infobox):
            part = self._labels.get(label_key(block.name))
        elif (
            self.theirs
            and isinstance(block, Table)
            and block.rows
            and all(c.header for c in block.rows[0].cells)
        ):
            part = self._labels.get(
                label_key(plain(n for cell in block.rows[0].cells[:1] for n in cell.content))
            )
        else:
            return None
        return part if part and part.headings and part.reads(self, Region(None, [block])) else None

    def _misspelt(self, spot: Spot) -> Labelled | None:
        return None if self.theirs else nearest(label_key(spot.label), self._labels)

    def _sort_spots(self, block: Block, spots: list[Spot], known: list[Spot]) -> Region | None:
        """Returns the list that a label with nothing after it opens, if there is one."""
        opened = None
        for spot in spots:
            part = self._part(spot)
            if part is None:
                self.unknown.append(spot)
                for each in known[:1]:
                    each.holds_others = len(known) == 1
            elif part.headings:
                region = Region(None, [], spot)
                self.regions.setdefault(part, []).append(region)
                opened = None if spot.value.text or spot.whole is not block else region
            else:
                self.spots.setdefault(part, []).append(spot)
        return opened

    def _sort_prose(self, block: Block) -> None:
        if block is self.title:
            self.preamble, self.description = self.description, []
        elif (
            type(block) is Line
            and not self.picture
            and is_picture(block.content)
            and not any(map(shows, self.description))
        ):
            self.picture = block
        else:
            self.description.append(block)

    def _sort_sections(self, sections: list[Region]) -> None:
        current: Region | None = None
        for region, following in zip_longest(sections, sections[1:]):
            heading = region.heading
            assert heading
            part = self._headings.get(label_key(plain(heading.content).strip(" =:")))
            if part and (not self.theirs or part.reads(self, or_below(region, following))):
                self.regions.setdefault(part, []).append(current := region)
            elif (
                current
                and current.heading
                and heading.level > current.heading.level
                and self._goes_on(current, region)
            ):
                current.blocks += [heading, *region.blocks]
            else:
                current = None
                self.others.append(region)

    def _goes_on(self, current: Region, below: Region) -> bool:
        """Whether a subsection holds more of its section's entries."""
        owners = (part for part, regions in self.regions.items() if regions[-1] is current)
        owner = next(owners)
        return owner.has_subsections or (lists(below) and (not self.theirs or owner.reads(self, below)))

    def _report_slips(self) -> None:
        """A near miss is an error, unless the page has the real thing too."""
        for spot in self.unknown:
            if meant := self._misspelt(spot):
                message = f"{quoted(spot.label)} is not a field that counts. Did you mean “{meant.name}”?"
                self.report(spot.whole, message, "warning" if meant in self.spots else "error")
        for region in self.others:
            words = plain(region.heading.content).strip(" =:") if region.heading else ""
            if (meant := nearest(label_key(words), self.layout.headings)) and lists(region, rated=False):
                message = f"Nothing under {quoted(words)} counts. Did you mean the heading “{meant.name}”?"
                self.report(region.opening, message, "warning" if meant in self.regions else "error")
        for block in self.others[0].blocks if self.others and not self.spots else ():
            if isinstance(block, Line | Item) and self._has_field(self._spots(block)):
                self.report(block, "A field counts only above the first section. Move it up.", "warning")
