"""Pictures that a table keeps to choose from."""

import re
from dataclasses import dataclass
from typing import ClassVar

from app.rules.element import literal
from app.rules.record import Entry, Markdown, Page

_ADDRESS = re.compile(r"https?://[\w.~:/?#@!$&+,;=%-]+")


@dataclass(frozen=True, slots=True, kw_only=True)
class Artwork(Entry):
    """A row under `Pictures`: `Picture | Title | Artist | Source`, the picture shown small."""

    picture: str
    title: str = ""
    artist: str = ""
    source: str = ""

    @property
    def credit(self) -> Markdown:
        """`Envoy, by Bo ([source](https://…))`, or nothing if neither artist nor source is known."""
        if not (self.artist or self.source):
            return ""
        by = f", by {literal(self.artist)}" if self.artist else ""
        source = f"[source]({self.source})" if _ADDRESS.fullmatch(self.source) else literal(self.source)
        return f"{literal(self.title) or 'From the art set'}{by}" + (f" ({source})" if source else "")


@dataclass(frozen=True, slots=True, kw_only=True)
class Gallery(Page):
    """The art set."""

    kind: ClassVar[str] = "gallery"

    pictures: tuple[Artwork, ...] = ()
