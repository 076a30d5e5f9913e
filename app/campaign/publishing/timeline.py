"""The sessions in their order, and the one that comes next."""

import datetime
import re

from app.rules.record import Page, Session
from app.rules.world import World, by_kind


def _number(session: Session) -> int:
    """0 for one that was named otherwise by hand."""
    found = re.match(r"session/(?:session[-_]?)?([0-9]{1,4})(?![0-9]|[-_][0-9])", session.id)
    return int(found[1]) if found else 0


def _in_order(pages: list[Page]) -> list[Session]:
    sessions = [page for page in pages if isinstance(page, Session)]
    if all(map(_number, sessions)):
        return sorted(sessions, key=lambda each: (_number(each), each.id))
    return sorted(sessions, key=lambda each: (each.date or datetime.date.min, _number(each), each.id))


def timeline(world: World) -> list[Session]:
    """Every session, the first one first."""
    return world.summary(by_kind, Session.kind, _in_order)


def next_session(world: World, today: datetime.date, name: str = "") -> Session:
    sessions = timeline(world)
    number = max([len(sessions), *map(_number, sessions)]) + 1
    while world.page(f"session/{number}"):
        number += 1
    title = f"Session {number}: {name}" if name else f"Session {number}"
    return Session(id=f"session/{number}", title=title, date=today, in_play=True)
