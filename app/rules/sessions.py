"""The sessions in their order, and the one that comes next."""

import datetime
from collections.abc import Iterator

from app.rules.record import Ref, Session, in_order, session_number
from app.rules.world import World, index


@index(Session)
def _sessions(world: World, session: Session) -> Iterator[tuple[None, Session]]:
    yield None, session


def timeline(world: World) -> list[Session]:
    """Every session, the first one first."""
    return world.summary(_sessions, None, in_order)


def _places(sessions: list[Session]) -> dict[str, int]:
    return {session.id: place for place, session in enumerate(in_order(sessions), 1)}


def place_of(world: World, session: Ref | None) -> int:
    """Where it stands in the timeline, from 1. What is no session stands before them all."""
    found = world.find(session, Session)
    return world.summary(_sessions, None, _places)[found.id] if found else 0


def next_session(world: World, today: datetime.date, name: str = "") -> Session:
    sessions = timeline(world)
    number = max([len(sessions), *(session_number(each.ref) for each in sessions)]) + 1
    while world.page(f"session/{number}"):
        number += 1
    title = f"Session {number}: {name}" if name else f"Session {number}"
    return Session(id=f"session/{number}", title=title, date=today, in_play=True)
