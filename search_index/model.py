"""What goes into the index and what comes out of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

Facets = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Passage:
    """A piece of plain text that a hit can lead to. It has its document's facets as well as its own."""

    anchor: str
    text: str
    facets: Facets = field(default_factory=dict)
    verbatim: bool = False
    """Its screen shows these very words, so a link can lead to them and not only to the anchor."""


@dataclass(frozen=True, slots=True)
class Document:
    """One thing to find. `names` are its other names, such as those it used to have."""

    id: str
    title: str
    names: Sequence[str] = ()
    passages: Sequence[Passage] = ()
    facets: Facets = field(default_factory=dict)


class Source(Protocol):
    """Where documents come from. The index calls it from its own thread, never from a search."""

    def ids(self) -> Iterable[str]:
        """The id of every document."""

    def fingerprint(self, id: str, /) -> str | None:
        """Cheap text that changes when the document does and outlasts a restart; None if it is gone."""

    def document(self, id: str, /) -> Document | None:
        """The document as it is now; None if it is gone."""


class Filter(NamedTuple):
    """A demand for one value of a facet, typed as `by:Ann`."""

    facet: str
    value: str


class Piece(NamedTuple):
    """A stretch of a snippet: plain text, never HTML."""

    text: str
    highlighted: bool


@dataclass(frozen=True, slots=True)
class Hit:
    """A document that matched. `anchor` is that of the passage that matched, or empty for the whole."""

    id: str
    title: str
    anchor: str = ""
    snippet: tuple[Piece, ...] = ()
    spot: str = ""  # a few words of a verbatim passage, from the first match on
    score: float = 0.0  # roughly comparable between indexes


@dataclass(frozen=True, slots=True)
class Results:
    """One page of hits, best first."""

    hits: tuple[Hit, ...]
    total: int
    page: int
    pages: int
    counts: Mapping[str, Mapping[str, int]]  # facet -> value -> documents among all hits, commonest first
    filters: tuple[Filter, ...]
    named: bool  # the query is the whole name of a hit
    partial: bool  # no hit has all of its words
    building: bool  # the index is still catching up, so hits may be missing
    shortened: bool  # the query was too long, and only its start was read
