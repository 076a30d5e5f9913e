"""A kind of page is a list of parts. Each part stands for one attribute of the page's entity."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from app.pages.layout import Labelled
from app.pages.outline import Outline
from app.pages.patch import Patch
from app.rules.record import Page


class Part(Labelled, ABC):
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
