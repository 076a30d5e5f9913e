"""Where on a page a value or a list stands."""

import re
from dataclasses import dataclass, field

from app.pages.wording import ATOM, Wording
from wiki_sync.markup.blocks import (
    Block,
    Gap,
    Heading,
    Image,
    Inlines,
    Item,
    Line,
    Opaque,
    Placed,
    Row,
    Table,
    Worded,
)

LABELLED = re.compile(rf"(?P<label>[^\s:{ATOM}][^:{ATOM}]{{0,39}}):(?P<value>.*)", re.S)
_RATED = re.compile(r".*\d[\s*]*+(?:\([^()]*+\)\s*+)*+|\d.*", re.S)


@dataclass(slots=True)
class Spot:
    """A labelled value: a line, a list item, a row of two cells, or an infobox's parameter."""

    label: str
    value: Wording
    worded: Worded
    """What holds the value."""
    whole: Placed
    holds_others: bool = False
    """Without it, the unknown fields beside it would be taken for prose."""


@dataclass(slots=True)
class Region:
    """A section. A list that stands after a label in the lead (`Traits: Strong 10`) has no heading."""

    heading: Heading | None
    blocks: list[Block] = field(default_factory=list)
    spot: Spot | None = None

    @property
    def opening(self) -> Placed:
        return self.heading or (self.spot.whole if self.spot else self.blocks[0])

    @property
    def end(self) -> int:
        """Where its last visible line ends. Categories and comments after that stay last."""
        return next((b for b in reversed(self.blocks) if shows(b)), self.opening).span.end


def shows(block: Block) -> bool:
    return not isinstance(block, Gap | Opaque)


def is_picture(content: Inlines) -> bool:
    return bool(content) and isinstance(content[0], Image) and Wording(content).text == ATOM


def lists(region: Region, *, rated: bool = True) -> bool:
    """Whether a section may hold entries: a table or a list, and with `rated` one with figures or labels."""
    first = next(filter(shows, region.blocks), None)
    if not isinstance(first, Item | Line):
        return isinstance(first, Table)
    wording = Wording(first.content)
    figures = len(wording.text) < 400 and wording.match(_RATED)
    if isinstance(first, Line):
        return not rated and bool(figures or wording.match(LABELLED))
    return bool(not rated or figures or wording.match(LABELLED))


def row_spot(row: Row) -> Spot:
    label, value = row.cells
    return Spot(Wording(label.content).words.rstrip(": "), Wording(value.content), value, row)


def or_below(region: Region, following: Region | None) -> Region:
    """A section that holds nothing but subsections is judged by the first."""
    if not (following and following.heading and region.heading) or any(map(shows, region.blocks)):
        return region
    is_below = following.heading.level > region.heading.level
    return Region(region.heading, following.blocks) if is_below else region
