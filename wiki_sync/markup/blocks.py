"""What a page says, apart from the markup that says it.

A page is a flat run of blocks. Each knows where it stands in the source, so that a write can replace one
value and leave every other byte alone. Positions never count in comparisons, and blocks made in order to be
written have none.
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


@dataclass(slots=True)
class Foreign:
    """Markup that only its own wiki understands (a footnote, a template), and the words a reader sees."""

    source: str
    text: str = ""

    @property
    def aside(self) -> bool:
        """Whether it is a comment or a footnote, which is no part of the line that it stands in."""
        return not self.text or self.source[:4].lower().startswith(("((", "<ref"))


Inline = str | Strong | Emphasis | Code | Literal | Link | Url | Image | Foreign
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


@dataclass(slots=True)
class Heading(Worded):
    level: int = 1
    """1 is the largest."""


@dataclass(slots=True)
class Line(Worded):
    """One source line of running text. Lines that follow each other make a paragraph."""


@dataclass(slots=True)
class Item(Worded):
    depth: int = 1
    ordered: bool = False


@dataclass(slots=True)
class Cell(Worded):
    header: bool = False


@dataclass(slots=True)
class Row(Placed):
    cells: tuple[Cell, ...]


@dataclass(slots=True)
class Table(Placed):
    rows: tuple[Row, ...]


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


@dataclass(slots=True)
class Opaque(Placed):
    """Lines that show no words of their own: a comment, a rule, a category, a directive."""

    source: str


Block = Heading | Line | Item | Table | Infobox | Gap | Verbatim | Opaque
