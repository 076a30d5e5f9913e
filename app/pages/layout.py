"""The parts of one kind of page in their order, and the labels and headings by which each is found."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.pages import theirs

T = TypeVar("T")
LONG_WORD = 8


class Labelled:
    attribute: str
    name: str
    """What people call it."""
    labels: tuple[str, ...] = ()
    """The keys of the labels that make a line this part's."""
    headings: tuple[str, ...] = ()
    """The keys of the headings that make a section this part's."""
    has_subsections = False
    """Whatever stands under a smaller heading in its section is still its own."""

    def reads(self, outline: Any, where: Any) -> bool:
        """Whether it can read what stands under its label or heading, on a page of the group's own."""
        return True


L = TypeVar("L", bound=Labelled, covariant=True)


class Layout(Generic[L]):
    def __init__(self, *parts: L) -> None:
        self.parts = parts

    @cached_property
    def labels(self) -> Mapping[str, L]:
        return {label: part for part in self.parts for label in part.labels}

    @cached_property
    def headings(self) -> Mapping[str, L]:
        return {heading: part for part in self.parts for heading in part.headings}

    @cached_property
    def their_labels(self) -> Mapping[str, L]:
        return {**self._spelt(theirs.LABELS), **self.labels}

    @cached_property
    def their_headings(self) -> Mapping[str, L]:
        return {**self._spelt(theirs.HEADINGS), **self.headings}

    def _spelt(self, spellings: Mapping[str, str]) -> Mapping[str, L]:
        return {key: part for part in self.parts for key in theirs.keys(spellings, part.attribute)}

    def around(self, part: Labelled) -> tuple[tuple[L, ...], tuple[L, ...]]:
        """The parts before this one and those after it, the nearest first."""
        index = self.parts.index(part)
        return self.parts[:index][::-1], self.parts[index + 1 :]


def nearest(key: str, known: Mapping[str, T]) -> T | None:
    """What a misspelt key was meant for: one slip away (two in a long word), past its first letter."""
    slips = 2 if len(key) >= LONG_WORD else 1
    best = process.extractOne(
        key, [k for k in known if k[0] == key[:1]], scorer=OSA.distance, score_cutoff=slips
    )
    return known[best[0]] if best else None
