"""A kind of page is a list of parts. Each part stands for one attribute of the page's entity."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rapidfuzz import fuzz, process

from app.pages.patch import Patch
from app.rules.record import Page

if TYPE_CHECKING:
    from app.pages.outline import Outline

MISSPELT = 80
"""How like a known label or heading an unknown one must be, out of 100, to be taken for a slip."""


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


def nearest(key: str, known: dict[str, Any]) -> Any:
    """What a misspelt key was meant for, if anything."""
    best = process.extractOne(key, list(known), scorer=fuzz.ratio, score_cutoff=MISSPELT)
    if best is None:
        # Two swapped letters are the commonest slip, and in a short word they score low.
        return next(
            (known[each] for each in known if each[0] == key[:1] and sorted(each) == sorted(key)), None
        )
    return known[best[0]]
