"""A kind of page is a list of parts. Each part stands for one attribute of the page's entity."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.pages.patch import Patch
from app.rules.record import Page

if TYPE_CHECKING:
    from app.pages.outline import Outline

T = TypeVar("T")
LONG_WORD = 8


class Part(ABC):
    attribute: str
    name: str
    """What people call it."""
    labels: tuple[str, ...] = ()
    """The keys of the labels that make a line this part's."""
    headings: tuple[str, ...] = ()
    """The keys of the headings that make a section this part's."""
    always = False
    """A new page has it even when it says nothing new."""

    @abstractmethod
    def read(self, outline: Outline) -> Any:
        """The attribute's value. What cannot be read is reported to the outline."""

    @abstractmethod
    def write(self, patch: Patch, outline: Outline, old: Page, new: Page) -> None: ...

    @abstractmethod
    def merge(self, base: Any, ours: Any, theirs: Any) -> Any:
        """The merged value, or a `Conflict`."""

    @abstractmethod
    def describe(self, old: Page, new: Page) -> Iterator[str]: ...

    @property
    def called(self) -> str:
        """Its name within a sentence."""
        return self.name if self.name.islower() else f"“{self.name}”"

    def get(self, page: Page) -> Any:
        return getattr(page, self.attribute)


class Kind:
    def __init__(self, entity: type[Page], *parts: Part) -> None:
        self.entity = entity
        self.parts = parts

    @cached_property
    def labels(self) -> dict[str, Part]:
        return {label: part for part in self.parts for label in part.labels}

    @cached_property
    def headings(self) -> dict[str, Part]:
        return {heading: part for part in self.parts for heading in part.headings}

    def around(self, part: Part) -> tuple[tuple[Part, ...], tuple[Part, ...]]:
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
