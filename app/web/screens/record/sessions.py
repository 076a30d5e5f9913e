"""Sessions: the timeline, the recap as it stands, and the way to its write-up."""

import datetime

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from app.campaign.publishing import publishing, recap
from app.campaign.publishing.recap_changes import last_played
from app.campaign.publishing.story import story_of
from app.campaign.writing_up.drafts import Drafts
from app.pages.telling import Line
from app.rules.element import plain
from app.rules.record import Session
from app.rules.seat import Right
from app.rules.sessions import timeline
from app.rules.world import World
from app.web.http.visit import Data, Visit, json_reply, route, screen
from app.web.screens.cards import card, card_for, paged
from app.web.screens.record import write_up

blueprint = Blueprint("sessions", __name__)
_SESSIONS_SHOWN = 12
_MOST_OWED = 30
_OPENING_LENGTH = 320
_MOST_NAMED = 8


def home(visit: Visit) -> Data:
    """What a seat's home says of the session."""
    session = visit.world.session
    record, keeper = visit.campaign.record, visit.seat.may(Right.KEEP)
    return {
        "session_in_play": session and card(session),
        "unpublished": not session and keeper and bool(last_played(record)),
        "writing_up": keeper and Drafts(record.database, visit.seat).any(),
    }


@screen(blueprint, "/sessions", "sessions/timeline.html")
def sessions(visit: Visit) -> Data:
    """The session in play, and all the others, the latest first."""
    in_play = visit.world.session
    shown = paged([each for each in timeline(visit.world)[::-1] if each is not in_play], _SESSIONS_SHOWN)
    return {
        "sessions": shown.showing([_in_brief(visit.world, each) for each in shown.entries]),
        **home(visit),
    }


@route(blueprint, "/recap", right=Right.READ)
def draft(visit: Visit) -> str:
    """For those who keep the record, the write-up. For the others, the session so far."""
    if visit.seat.may(Right.KEEP):
        return write_up.opened(visit)
    return render_template("sessions/recap.html", **_so_far(visit))


@route(blueprint, "/recap", right=Right.READ, api=True)
def draft_json(visit: Visit) -> Response:
    """The recap that publishing `session` would write now, what is still to enter, and your own `drafts`."""
    return json_reply(_so_far(visit))


@route(blueprint, "/recap", right=Right.KEEP, method="POST")
def write(visit: Visit) -> ResponseReturnValue:
    """Save the write-up's draft, or publish it."""
    return write_up.sent(visit)


def _so_far(visit: Visit) -> Data:
    record, wanted = visit.campaign.record, request.args.get("session", "")
    with record.lock:
        world = visit.world
        session, drafted = publishing.to_publish(record, datetime.date.today(), wanted)
        owed, earlier = recap.still_to_enter(record, drafted), timeline(world)
        drafts = Drafts(record.database, visit.seat).all() if visit.seat.may(Right.KEEP) else []
        return {
            "recapped": session,
            "story": story_of(record.codec, session.id, visit.text(session.id)),
            "previous": card(earlier[-1]) if earlier and not world.page(session.id) else None,
            "parts": {part: [_line(line) for line in lines] for part, lines in drafted.parts.items()},
            "to_enter": [(prompt, card_for(world, prompt.page)) for prompt in owed[:_MOST_OWED]],
            "more_to_enter": max(0, len(owed) - _MOST_OWED),
            "drafts": [each.typed for each in drafts],
        }


def _line(line: Line) -> Data:
    return {"key": line.key, "picture": line.picture, "text": line.markdown}


def _in_brief(world: World, session: Session) -> Data:
    """Its story's opening or, with no story, the first things that it tells of."""
    opening = plain(session.description.partition("\n\n")[0][: 4 * _OPENING_LENGTH])
    if len(opening) > _OPENING_LENGTH:
        opening = opening[:_OPENING_LENGTH].rsplit(" ", 1)[0] + "…"
    told = (card_for(world, page_id).title for page_id in session.links[:_MOST_NAMED])
    return {
        "card": card(session, opening or " · ".join(told)),
        "date": session.date,
        "in_play": session.in_play,
    }
