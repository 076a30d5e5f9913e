"""Where a record that was kept without Tablekeep comes from: a wiki, or a folder of Markdown."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from app.campaign.campaign import Campaign
from app.pages import Codec
from app.rules.record import Page, Start
from wiki_sync.markup.blocks import Block
from wiki_sync.places.survey import Survey
from wiki_sync.places.table import Place
from wiki_sync.replica import Progress


@dataclass(frozen=True)
class Reading:
    """The pages as one table of places would make them, each asked for by its title."""

    ids: Mapping[str, str]
    codec: Codec
    text: Callable[[str], str]

    def blocks(self, title: str) -> list[Block]:
        return self.codec.markup.parse(self.text(title), self.ids[title])

    def page(self, title: str) -> Page:
        return self.codec.read(self.ids[title], self.text(title))


class Source(Protocol):
    @property
    def survey(self) -> Survey: ...

    def closed(self, titles: Collection[str], progress: Progress) -> set[str]:
        """Those that some at the table may not read."""

    def discard(self) -> None:
        """Keep nothing of it."""

    def check(self, places: Sequence[Place]) -> None:
        """Refuse a table that cannot be taken up."""

    def reading(self, places: Sequence[Place]) -> Reading: ...

    def take_up(self, places: Sequence[Place], start: Start, progress: Progress) -> Campaign: ...
