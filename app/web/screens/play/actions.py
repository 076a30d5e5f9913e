"""Taking an action, from a form or as JSON. Every action has a form here, whichever screens also offer it."""

import textwrap
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from flask import Blueprint, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest

from app.campaign.actions import registry
from app.campaign.actions.envelope import Envelope
from app.campaign.storage.history import UNDO, Change
from app.rules.refusal import Refusal
from app.rules.seat import Right
from app.web.http import urls
from app.web.http.controls import Gathered, controls_of
from app.web.http.errors import status_of, wants_json
from app.web.http.visit import Visit, json_reply, route
from app.web.screens.cards import card_for
from app.web.screens.game_screens import about
from app.web.screens.record.pictures import bring_in

blueprint = Blueprint("actions", __name__)
_ENVELOPE = ("as", "override", "request_id", "seen", "hidden")
_OF_THE_FORM = ("next", "csrf_token")


@route(blueprint, "/actions/<name>", right=Right.READ, method="POST", api=True)
def perform(visit: Visit, name: str) -> ResponseReturnValue:
    """Take an action."""
    body = request.get_json(force=True) if request.data else {}
    if not isinstance(body, dict):
        raise BadRequest("Send the action's input as one JSON object.")
    change = _perform(visit, name, body)
    return json_reply({"change": change.id, "summary": change.summary, "page": change.page})


@route(blueprint, "/do/<name>", right=Right.READ)
def form(visit: Visit, name: str) -> str:
    """An action's form. What the query string gives is settled, and is not asked for."""
    # A link that somebody else made must not carry a ruling in the GM's name.
    given = {key: value for key, value in request.args.items() if key != "override"}
    return _form(visit, name, given=given, typed={})


@route(blueprint, "/do/<name>", right=Right.READ, method="POST")
def submit(visit: Visit, name: str) -> ResponseReturnValue:
    typed = _posted()
    try:
        _bring_in_pictures(visit, typed)
        change = _perform(visit, name, typed)
    except Refusal as refusal:
        if wants_json():
            raise
        return _form(visit, name, given={}, typed=typed, refusal=refusal), status_of(refusal)
    _announce(change)
    url = _landing(visit, change, urls.local(typed.get("next", "")) or urls.page_url(change.page))
    return json_reply({"url": url}) if wants_json() else redirect(url, 303)


def _landing(visit: Visit, change: Change, url: str) -> str:
    """Nobody is sent to a page that their move has just taken away."""
    gone = [each.page for each in visit.campaign.history.revisions(change) if each.after is None]
    address = urlsplit(url)
    shown = {address.path, *(urls.page_url(value) for _, value in parse_qsl(address.query))}
    return urls.campaign_url("changes") if any(urls.page_url(each) in shown for each in gone) else url


def _perform(visit: Visit, name: str, values: Mapping[str, Any]) -> Change:
    action = registry.find(visit.game, name)
    inputs = {key: value for key, value in values.items() if key not in (*_ENVELOPE, *_OF_THE_FORM)}
    gathered = Gathered(action, inputs)
    try:
        envelope = registry.parse(Envelope, {k: values[k] for k in _ENVELOPE if k in values})
        return visit.campaign.perform(visit.seat, registry.parse(action, gathered.inputs), envelope)
    except Refusal as refusal:
        refusal.field = gathered.form_name(refusal.field)
        raise


def _form(
    visit: Visit, name: str, given: dict[str, str], typed: dict[str, str], refusal: Refusal | None = None
) -> str:
    action = registry.find(visit.game, name)
    page_ids = [
        given[key] for key, each in controls_of(action).items() if each.kind == "page" and key in given
    ]
    with visit.campaign.lock:
        subjects = [card_for(visit.world, page_id) for page_id in page_ids]
        shown = about(visit, name, given or typed)
    state = {"action": action, "subjects": subjects, "given": given, "typed": typed, "refusal": refusal}
    templates = [f"{visit.game.folder}/forms/{name}.html", f"forms/{name}.html"]
    return render_template(
        [*templates, "form.html"],
        about=shown,
        **state,
    )


def _announce(change: Change) -> None:
    """Leave a word for the next screen. It travels in the cookie, which has little room."""
    summary = textwrap.shorten(change.summary, 240, placeholder="…")
    undo = change.id if change.undoable else None
    session["toast"] = {"summary": summary, "undo": undo, "redo": change.action == UNDO}


def _posted() -> dict[str, str]:
    """Of several values for one name the last that is filled in counts, and `name[]` makes a list of them."""
    typed: dict[str, str] = {}
    for name, values in request.form.lists():
        if name.endswith("[]"):
            typed |= {f"{name[:-2]}.{number}": value for number, value in enumerate(values)}
        else:
            typed[name] = next((value for value in reversed(values) if value), "")
    return typed


def _bring_in_pictures(visit: Visit, typed: dict[str, str]) -> None:
    """Without JavaScript, a picture arrives with its form: as `picture:file` or `picture:url`."""
    for key in [key for key in typed if key.endswith(":url")]:
        name = key.removesuffix(":url")
        typed[name] = bring_in(visit, request.files.get(f"{name}:file"), typed.pop(key)) or typed.get(
            name, ""
        )
