"""Taking an action, from a form or as JSON. Every action has a form here, whichever screens also offer it."""

import textwrap
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from flask import Blueprint, g, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from markupsafe import escape
from werkzeug.exceptions import BadRequest

from app.campaign.actions import meanwhile, registry
from app.campaign.actions.envelope import Envelope
from app.campaign.people.pleas import AskToAllow
from app.campaign.storage.history import UNDO, Change
from app.campaign.writing_up.drafts import Drafts
from app.rules.move import Action
from app.rules.refusal import NotFound, Refusal, Stale
from app.rules.seat import Right
from app.web.http import urls
from app.web.http.controls import Gathered, controls_of, expectations, words_in
from app.web.http.errors import status_of, wants_json
from app.web.http.visit import Visit, json_reply, route
from app.web.screens.cards import card_for
from app.web.screens.game_screens import about, screens_of
from app.web.screens.record.pictures import bring_in

blueprint = Blueprint("actions", __name__)
_ENVELOPE = ("as", "override", "plea", "request_id", "seen", "hidden")
_OF_THE_FORM = ("next", "csrf_token", "opened_blank")


@route(blueprint, "/actions/<name>", right=Right.READ, method="POST", api=True)
def perform(visit: Visit, name: str) -> ResponseReturnValue:
    """Take an action."""
    body = request.get_json(force=True) if request.data else {}
    if not isinstance(body, dict):
        raise BadRequest("Send the action's input as one JSON object.")
    change = _perform(visit, name, body)
    return json_reply({"change": change.id, "summary": change.summary, "page": change.page})


@route(blueprint, "/do/<name>", right=Right.READ)
def form(visit: Visit, name: str) -> ResponseReturnValue:
    """An action's form. What the query string gives is settled, and is not asked for."""
    action = registry.find(visit.game, name)
    if wants_json():  # A draft whose form has gone asks why.
        return json_reply({"news": _news(visit, action, request.args)})
    # A link must not carry a ruling in the GM's name, nor expect what was true when the link was made.
    ignored = {"override", "plea", "request_id", "seen", *expectations(action)}
    given = {key: value for key, value in request.args.items() if key not in ignored}
    return _form(visit, action, given=given, typed={})


@route(blueprint, "/do/<name>", right=Right.READ, method="POST")
def submit(visit: Visit, name: str) -> ResponseReturnValue:
    action, typed = registry.find(visit.game, name), posted()
    onward = urls.local(typed.get("next", ""))
    try:
        bring_in_pictures(visit, typed)
        change = _perform(visit, name, typed)
    except meanwhile.Unchanged as unchanged:
        announce(unchanged.message)
        url = onward or (urls.page_url(unchanged.page) if unchanged.page else urls.campaign_url())
    except Refusal as refusal:
        if isinstance(refusal, Stale | NotFound):
            untold = [line for line in _news(visit, action, typed) if line not in refusal.message]
            refusal.message += f" Meanwhile: {' '.join(untold)}" if untold else ""
        if wants_json():
            raise
        return _refused(visit, action, typed, refusal), status_of(refusal)
    else:
        announce(change.summary, change)
        url = _landing(visit, change, onward or urls.page_url(change.page))
        if change.action == AskToAllow.action:  # The request waits on Home.
            url = urls.campaign_url()
    return json_reply({"url": url}) if wants_json() else redirect(url, 303)


def _refused(visit: Visit, action: type[Action], typed: dict[str, str], refusal: Refusal) -> str:
    """The form again, for a browser without scripts. Told what changed, its user tries again knowingly."""
    if isinstance(refusal, Stale):
        typed = {name: value for name, value in typed.items() if name not in expectations(action)}
    elif "seen" in typed:
        g.seen = typed["seen"]
    draw = partial(_form, visit, action, given={}, typed=typed, refusal=refusal)
    screen = draw()
    # The screen may have lost the field that they were typed in, as when the move is now somebody else's.
    unplaced = [(label, words) for label, words in words_in(action, typed) if escape(words) not in screen]
    return draw(unplaced=unplaced) if unplaced else screen


def _pages_named(action: type[Action], values: Mapping[str, str]) -> list[str]:
    return [values[key] for key, each in controls_of(action).items() if each.kind == "page" and key in values]


def _news(visit: Visit, action: type[Action], values: Mapping[str, str]) -> list[str]:
    """What has happened to the pages that a form is about, since it was drawn."""
    seen = registry.parse(Envelope, {"seen": values.get("seen")}).seen
    if seen is None:
        return []
    with visit.campaign.lock:
        return meanwhile.news(visit.campaign.record, visit.seat, _pages_named(action, values), seen)


def _landing(visit: Visit, change: Change, url: str) -> str:
    """Nobody is sent to a page that their move has just taken away. An undone write-up opens again."""
    if change.action == UNDO:
        if draft := Drafts(visit.campaign.database, visit.seat).returned_by(change):
            return urls.campaign_url("recap", draft=draft)
        if urlsplit(url).path == urls.campaign_url("recap") and change.page.startswith("session/"):
            url = urls.page_url(change.page)  # It is redone, so its draft has gone.
    gone = [each.page for each in visit.campaign.history.revisions(change) if each.after is None]
    address = urlsplit(url)
    shown = {address.path, *(urls.page_url(value) for _, value in parse_qsl(address.query))}
    return urls.campaign_url("changes") if any(urls.page_url(each) in shown for each in gone) else url


def _perform(visit: Visit, name: str, values: Mapping[str, Any]) -> Change:
    action = registry.find(visit.game, name)
    inputs = {key: value for key, value in values.items() if key not in (*_ENVELOPE, *_OF_THE_FORM)}
    if values.get("opened_blank"):  # The form showed nothing of the record, so an empty field clears nothing.
        inputs = {key: value for key, value in inputs.items() if value != ""}
    gathered = Gathered(action, inputs)
    try:
        envelope = registry.parse(Envelope, {k: values[k] for k in _ENVELOPE if k in values})
        return visit.campaign.perform(visit.seat, registry.parse(action, gathered.inputs), envelope)
    except Refusal as refusal:
        refusal.field = gathered.form_name(refusal.field)
        raise


def _form(
    visit: Visit,
    action: type[Action],
    given: dict[str, str],
    typed: dict[str, str],
    refusal: Refusal | None = None,
    unplaced: Sequence[tuple[str, str]] = (),
) -> str:
    with visit.campaign.lock:
        subjects = [card_for(visit.world, page_id) for page_id in _pages_named(action, given)]
        shown = about(visit, action.action, given or typed)
    state = {"action": action, "subjects": subjects, "given": given, "typed": typed, "refusal": refusal}
    lapsed = bool(subjects) and not shown and action.action in screens_of(visit).forms
    own = f"forms/{action.action}.html"
    templates: list[Any] = [f"{visit.game.folder}/{own}", own, "form.html"]
    return render_template(templates, about=shown, lapsed=lapsed, unplaced=unplaced, **state)


def announce(summary: str, change: Change | None = None) -> None:
    """Leave a word for the next screen. It travels in the cookie, which has little room."""
    session["toast"] = {
        "summary": textwrap.shorten(summary, 240, placeholder="…"),
        "undo": change.id if change and change.undoable else None,
        "redo": bool(change and change.action == UNDO),
    }


def posted() -> dict[str, str]:
    """Of several values for one name the last that is filled in counts, and `name[]` makes a list of them."""
    typed: dict[str, str] = {}
    for name, values in request.form.lists():
        if name.endswith("[]"):
            typed |= {f"{name[:-2]}.{number}": value for number, value in enumerate(values)}
        else:
            typed[name] = next((value for value in reversed(values) if value), "")
    return typed


def bring_in_pictures(visit: Visit, typed: dict[str, str]) -> None:
    """Without JavaScript, a picture arrives with its form: as `picture:file` or `picture:url`."""
    for key in [key for key in typed if key.endswith(":url")]:
        name = key.removesuffix(":url")
        typed[name] = bring_in(visit, request.files.get(f"{name}:file"), typed.pop(key)) or typed.get(
            name, ""
        )
