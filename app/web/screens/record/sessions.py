"""Sessions: the timeline, the recap as it stands, and its preview."""

import datetime

from flask import Blueprint, render_template, request

from app.campaign.actions import registry
from app.campaign.publishing import publishing, recap
from app.campaign.publishing.publishing import PublishSession
from app.campaign.publishing.recap_changes import last_played
from app.pages.telling import Line
from app.rules.element import plain
from app.rules.record import Session
from app.rules.refusal import Refusal
from app.rules.seat import Right
from app.rules.sessions import timeline
from app.rules.world import World
from app.web.http.controls import Gathered
from app.web.http.errors import status_of
from app.web.http.visit import Data, Visit, route, screen
from app.web.screens import prose
from app.web.screens.cards import card, card_for, paged
from wiki_sync.markup import inline_to_markdown

blueprint = Blueprint("sessions", __name__)
_SESSIONS_SHOWN = 12
_MOST_OWED = 30
_OPENING_LENGTH = 320
_MOST_NAMED = 8
_INPUTS = PublishSession.model_fields.keys()


def home(visit: Visit) -> Data:
    """What a seat's home says of the session."""
    session = visit.world.session
    unpublished = not session and visit.seat.may(Right.KEEP) and bool(last_played(visit.campaign.record))
    return {"session_in_play": session and card(session), "unpublished": unpublished}


@screen(blueprint, "/sessions", "sessions/timeline.html")
def sessions(visit: Visit) -> Data:
    """The session in play, and all the others, the latest first."""
    in_play = visit.world.session
    shown = paged([each for each in timeline(visit.world)[::-1] if each is not in_play], _SESSIONS_SHOWN)
    return {
        "sessions": shown.showing([_in_brief(visit.world, each) for each in shown.entries]),
        **home(visit),
    }


@screen(blueprint, "/recap", "sessions/recap.html")
def draft(visit: Visit) -> Data:
    """The recap that publishing `session` would write now, and what players have still to enter."""
    return _draft(visit, request.args.get("session", ""))[0]


@route(blueprint, "/recap", right=Right.KEEP, method="POST")
def preview(visit: Visit) -> tuple[str, int]:
    """The session's page as the form would publish it. Nothing is saved."""
    campaign, left_out = visit.campaign, request.form.getlist("leave_out[]")
    typed = {name: value for name, value in request.form.items() if name.partition(".")[0] in _INPUTS}
    with campaign.lock:
        data, session, drafted = _draft(visit, typed.get("session", ""))
        data |= {"typed": typed, "left_out": left_out}
        try:
            action = registry.parse(
                PublishSession, Gathered(PublishSession, {**typed, "leave_out": left_out}).inputs
            )
            text = action.text(campaign.record, session, drafted)
        except Refusal as refusal:
            return render_template("sessions/recap.html", **data, refusal=refusal), status_of(refusal)
        codec = campaign.codec
    page, words = codec.read(session.id, text), prose.blocks(codec.prose(session.id, text))
    return render_template("sessions/recap.html", **data, preview=page, prose=words), 200


def _draft(visit: Visit, wanted: str) -> tuple[Data, Session, recap.Recap]:
    world = visit.world
    session, drafted = publishing.to_publish(visit.campaign.record, datetime.date.today(), wanted)
    owed, earlier = recap.still_to_enter(visit.campaign.record, drafted), timeline(world)
    data = {
        "recapped": session,
        "previous": card(earlier[-1]) if earlier and not world.page(session.id) else None,
        "parts": {part: [_line(line) for line in lines] for part, lines in drafted.parts.items()},
        "to_enter": [(prompt, card_for(world, prompt.page)) for prompt in owed[:_MOST_OWED]],
        "more_to_enter": max(0, len(owed) - _MOST_OWED),
    }
    return data, session, drafted


def _line(line: Line) -> Data:
    return {"key": line.key, "picture": line.picture, "text": inline_to_markdown(line.words)}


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
