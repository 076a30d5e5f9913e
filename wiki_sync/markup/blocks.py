"""What a page says, apart from the markup that says it.

A page is a flat run of blocks. Each knows where it stands in the source, so that a write can replace one
value and leave every other byte alone. Positions never count in comparisons, and blocks made in order to be
written have none. Nor does what only affects how a thing is shown, such as a cell's alignment.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple


class Span(NamedTuple):
    """`text[start:end]` of the source."""

    start: int
    end: int


NOWHERE = Span(0, 0)


@dataclass(slots=True)
class Strong:
    children: Inlines


@dataclass(slots=True)
class Emphasis:
    children: Inlines


@dataclass(slots=True)
class Marked:
    """Struck out (`del`), underlined (`u`), raised (`sup`) or lowered (`sub`).

    Unlike bold, that can change what the words mean, so no rule looks inside.
    """

    tag: str
    children: Inlines


@dataclass(slots=True)
class Code:
    text: str


@dataclass(slots=True)
class Literal:
    """Text that the source shields with nowiki: it is shown as it is, and is never a label or a separator."""

    text: str


@dataclass(slots=True)
class Link:
    """A link to a page of this campaign, by its id (`character/mira-voss`)."""

    page: str
    label: str = ""
    anchor: str = ""
    typed: str = field(default="", compare=False)
    """What the wiki shows for want of a label, unless that is a path."""


@dataclass(slots=True)
class Elsewhere:
    """A link to a page of the wiki outside the campaign, or to one of the wiki's files."""

    title: str
    label: str
    anchor: str = ""
    is_file: bool = False


@dataclass(slots=True)
class Unshown:
    """The place of something that only the wiki can show, and a few words to know it by."""

    text: str


@dataclass(slots=True)
class Url:
    href: str
    label: str = ""


@dataclass(slots=True)
class Image:
    """One of the campaign's pictures, by its file name (`mira.jpg`)."""

    file: str
    alt: str = ""
    width: int | None = None
    align: str = field(default="", compare=False)
    caption: Inlines = field(default=(), compare=False)
    link: Link | Url | Elsewhere | None = field(default=None, compare=False)
    source: str = field(default="", compare=False)
    """Its markup, where that says more than the file, the words and the width."""


@dataclass(slots=True)
class Foreign:
    """Markup that only its own wiki understands (a footnote, a template), and the words a reader sees."""

    source: str
    text: str = ""
    shown: Inlines = field(default=(), compare=False)
    """What to show in its place, where the words alone would not do."""

    @property
    def aside(self) -> bool:
        """Whether it is a comment or a footnote, which is no part of the line that it stands in."""
        return not self.text or self.source[:4].lower().startswith(("((", "<ref"))


@dataclass(slots=True)
class Source(Foreign):
    """Wiki markup that stands in Markdown as it is."""


Inline = (
    str | Strong | Emphasis | Marked | Code | Literal | Link | Url | Image | Foreign | Elsewhere | Unshown
)
"""The last two are only shown, and never written."""
Inlines = tuple[Inline, ...]
STYLES = (Strong, Emphasis)
"""For `isinstance` in the innermost loops, where making the union each time is a cost that shows."""


@dataclass(slots=True, kw_only=True)
class Placed:
    line: int = field(default=0, compare=False)
    """The first line, counted from 1."""
    span: Span = field(default=NOWHERE, compare=False)
    """All of it, markers included, without the final line break."""


@dataclass(slots=True)
class Worded(Placed):
    content: Inlines
    inner: Span = field(default=NOWHERE, compare=False, kw_only=True)
    """The content alone, without markers or padding."""
    look: str = field(default="", compare=False, kw_only=True)
    """How the wiki sets it, if not as its kind: as `code`, an `indent`, a `term`, or an item `continued`."""


@dataclass(slots=True)
class Heading(Worded):
    level: int = 1
    """1 is the largest."""


@dataclass(slots=True)
class Line(Worded):
    """One source line of running text. Lines that follow each other make a paragraph."""

    quote: int = 0
    """How many quotations or indents it stands in. There, each line is shown as a line."""


@dataclass(slots=True)
class Item(Worded):
    depth: int = 1
    ordered: bool = False
    above: tuple[bool, ...] = field(default=(), compare=False)
    """Whether each list around its own is ordered, which MediaWiki has every item repeat."""


@dataclass(slots=True)
class Cell(Worded):
    header: bool = False
    align: str = field(default="", compare=False)
    columns: int = field(default=1, compare=False)
    """How many it spans. 0 for the part of another cell that DokuWiki has people type."""
    rows: int = field(default=1, compare=False)
    blocks: tuple[Block, ...] = field(default=(), compare=False)
    """Its content as lists, paragraphs and tables, if it has any."""


@dataclass(slots=True)
class Row(Placed):
    cells: tuple[Cell, ...]


@dataclass(slots=True)
class Table(Placed):
    rows: tuple[Row, ...]
    caption: Inlines = field(default=(), compare=False)


@dataclass(slots=True)
class Parameter(Worded):
    name: str = ""


@dataclass(slots=True)
class Infobox(Placed):
    """A MediaWiki template that stands as a block and has named parameters."""

    name: str
    parameters: tuple[Parameter, ...]


@dataclass(slots=True)
class Gap(Placed):
    """One or more empty lines."""


@dataclass(slots=True)
class Verbatim(Placed):
    """A code block or preformatted text."""

    text: str
    name: str = field(default="", compare=False)


@dataclass(slots=True)
class Opaque(Placed):
    """Lines that show no words of their own: a comment, a rule, a category, a directive."""

    source: str
    shown: Inlines = field(default=(), compare=False)
    """What the wiki makes of it, such as a gallery's pictures."""


Block = Heading | Line | Item | Table | Infobox | Gap | Verbatim | Opaque
