"""Which session a write-up is of, and whether what was played through the app belongs to it."""

import datetime
from dataclasses import dataclass, replace
from itertools import count

from app.campaign.publishing.recap_changes import first_played, last_played
from app.campaign.record import Record
from app.pages.values import DATE
from app.pages.wording import Unreadable, Wording
from app.rules.record import Ref, Session, session_number
from app.rules.refusal import Refusal
from app.rules.sessions import next_session, timeline
from app.rules.world import World

_PAST_MIDNIGHT = datetime.timedelta(days=1)


@dataclass(frozen=True)
class Evening:
    session: Session
    """As it stands. One that has no page yet is in play."""
    apart: bool
    """What was played through the app since the last publishing is another evening's."""
    play_began: datetime.date | None
    """The day on which that play began, if there was any."""


def read_date(typed: str) -> datetime.date | None:
    try:
        day: datetime.date | None = DATE.parse(Wording((typed,))) if typed else None
    except Unreadable as unreadable:
        raise Refusal("date", str(unreadable), field="date") from None
    return day


def which(
    record: Record,
    wanted: str,
    date: datetime.date | None,
    title: str,
    with_play: bool | None,
    today: datetime.date,
) -> Evening:
    """Unless `with_play` says, the play belongs to the latest evening, if that was not over before it."""
    world, in_play = record.world, record.world.session
    began = (in_play and in_play.date) or first_played(record) or (today if in_play else None)
    session = world.need(wanted, Session, "session") if wanted else None
    day = date or (session and session.date) or last_played(record) or today
    is_latest = not session or session is timeline(world)[-1]
    if began and with_play is None:
        with_play = is_latest and began - _PAST_MIDNIGHT <= day
    if session and session.in_play:
        return Evening(session, False, began)
    if session:
        return Evening(session, bool(in_play) or not (with_play if began else is_latest), began)
    if in_play and with_play:
        return Evening(in_play, False, began)
    is_late = any(each.date and each.date > day for each in timeline(world))
    return Evening(_new_session(world, day, title, late=is_late), not with_play if began else is_late, began)


def _new_session(world: World, day: datetime.date, title: str, *, late: bool) -> Session:
    """A late one takes the number that its title or a gap gives it. With neither, its date places it."""
    session, number = next_session(world, day), session_number(Ref("", title))
    if not title.lower().startswith("session"):
        number = 0
    if late and not number:
        earlier = (session_number(each.ref) for each in timeline(world) if each.date and each.date <= day)
        later = (session_number(each.ref) for each in timeline(world) if each.date and each.date > day)
        number = max(earlier, default=0) + 1
        number = number if number < min(filter(None, later), default=0) else 0
    taken = {session_number(each.ref) for each in timeline(world)}
    if number and number not in taken and not world.page(f"session/{number}"):
        return replace(session, id=f"session/{number}", title=f"Session {number}")
    if not late:
        return session
    ids = (f"session/{day}{f'-{each}' if each > 1 else ''}" for each in count(1))
    page_id = next(each for each in ids if not world.page(each))
    return replace(session, id=page_id, title=f"Session of {day.day} {day:%B %Y}")
