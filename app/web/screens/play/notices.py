"""Where notices go, and what every screen needs to say that a move waits."""

from collections.abc import Mapping
from typing import Annotated

from flask import Blueprint, Response, current_app, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from app.campaign.actions import registry
from app.campaign.notices.book import Channel
from app.rules.inputs import Input, OptionalName
from app.rules.refusal import NotAllowed, Refusal
from app.rules.seat import Right
from app.web.http import urls
from app.web.http.errors import status_of
from app.web.http.visit import Data, Visit, json_reply, route, screen
from app.web.screens.play.actions import announce

blueprint = Blueprint("notices", __name__)
UNWATCHED = "Tablekeep-Unwatched"
"""The header of a request from a screen that is open, with nobody before it."""


class Setting(Input):
    name: OptionalName = ""
    """Whose address it is. Without a name it is the group's."""
    address: str | None = None
    """An empty one ends the notices."""
    minutes: Annotated[int | None, Field(ge=0, le=7 * 24 * 60)] = None
    test: bool = False
    """Send a notice there now."""


@blueprint.after_app_request
def _after_a_request(reply: Response) -> Response:
    if "visit" in g:
        note_look(g.visit)
    return reply


def note_look(visit: Visit) -> None:
    notices = visit.campaign.notices
    if visit.seat.name and UNWATCHED not in request.headers:
        notices.look(visit.seat.name)
        notices.book.home = _home()


def _home() -> str:
    """Never the address that a request names, which its sender chooses."""
    origin = current_app.config.get("PUBLIC_ORIGIN")
    return f"{origin}{urls.campaign_url()}" if origin else ""


def _shown(channel: Channel | None) -> Data | None:
    return {"service": channel.service, "failing": bool(channel.failures)} if channel else None


@screen(blueprint, "/notices", "turns/notices.html")
def notices(visit: Visit) -> Data:
    """Which services notices go to. An address is never shown again."""
    kept, seat = visit.campaign.notices, visit.seat
    names = [name for name in visit.start.named() if seat.host or seat.is_(name)]
    return {
        "group": _shown(kept.channel("")),
        "minutes": kept.book.minutes,
        "people": {name: _shown(kept.channel(name)) for name in names},
    }


@route(blueprint, "/notices", right=Right.READ, method="POST", api=True)
def set_notices_json(visit: Visit) -> ResponseReturnValue:
    """Set your own `address` under your `name`. The host sets anybody's, the group's, and `minutes`."""
    body = request.get_json(force=True)
    _set(visit, body if isinstance(body, dict) else {})
    with visit.campaign.lock:
        return json_reply(notices(visit))


@route(blueprint, "/notices", right=Right.READ, method="POST")
def set_notices(visit: Visit) -> ResponseReturnValue:
    try:
        announce(_set(visit, {key: value for key, value in request.form.items() if key != "csrf_token"}))
    except Refusal as refusal:
        with visit.campaign.lock:
            data = notices(visit)
        return render_template("turns/notices.html", refusal=refusal, **data), status_of(refusal)
    return redirect(urls.campaign_url("notices"), 303)


def _set(visit: Visit, values: Mapping[str, object]) -> str:
    setting, seat, kept = registry.parse(Setting, values), visit.seat, visit.campaign.notices
    is_own = setting.minutes is None and (seat.is_(setting.name) or setting == Setting())
    if not (seat.host or is_own):
        raise NotAllowed("You may set your own address. The rest is the host's.")
    name = setting.name and visit.start.need(setting.name, "name").name
    kept.book.home = _home()
    if setting.address is not None:
        kept.set_address(name, setting.address, trusted=seat.host)
    if setting.minutes is not None:
        kept.book.minutes = setting.minutes
        kept.save()
    if not setting.test:
        return "The address is removed." if setting.address == "" else "Saved."
    with visit.campaign.lock:
        channel = kept.channel(name)
    if not channel:
        raise Refusal("address", "Save an address first.", field="address")
    if not kept.send_test(channel):
        raise Refusal(
            "address", f"{channel.service} did not take the notice. Check the address, and save it again."
        )
    return f"A test is on its way to {channel.service}."
