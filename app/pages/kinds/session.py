"""A session of play."""

from collections.abc import Iterator

from app.pages.common import IN_PLAY, layout
from app.pages.derived import Fact, pages
from app.pages.fields import Field
from app.pages.indexes import Entry, Index, pictured
from app.pages.kind import Kind
from app.pages.values import (
    DATE,
)
from app.rules.record import Session
from app.rules.sessions import place_of, timeline
from app.rules.world import World


def _published(world: World) -> list[Entry]:
    return [pictured(each, str(each.date or "")) for each in timeline(world) if not each.in_play]


class SessionKind(Kind[Session]):
    entity, plural, rank, is_event = Session, "Sessions", 80, True
    layout = layout(Field("Date", "date", DATE), IN_PLAY)
    indexes = (Index(0, "Sessions", ("Picture", "Session", "Date"), _published),)

    def number(self, world: World, page: Session) -> int:
        return place_of(world, page.ref)

    def facts(self, page: Session) -> Iterator[object]:
        yield page.date

    def derived(self, world: World, page: Session) -> Iterator[Fact]:
        sessions, place = timeline(world), place_of(world, page.ref)
        yield Fact(10, "The session before", pages(sessions[: place - 1][-1:]))
        yield Fact(11, "The session after", pages(sessions[place : place + 1]))
