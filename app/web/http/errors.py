"""One shape for every error: a calm screen, or `{"error": {"rule", "message", "field", "overridable"}}`."""

import logging
import sqlite3

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge

from app.campaign.pictures.pixels import MAX_BYTES
from app.campaign.storage.data_folder import CannotOpen, disk_trouble
from app.rules.refusal import NotAllowed, NotFound, Refusal, Stale
from app.web.http.guard import MOST_BODY_BYTES, MOST_FORM_PARTS
from app.web.http.visit import json_reply

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # A command with no server prints the reply, and needs no second copy.
blueprint = Blueprint("errors", __name__)
_STATUSES = {NotAllowed: 403, NotFound: 404, Stale: 409}
_HEADINGS = {401: "You have no seat here yet", 403: "Not for this seat", 404: "Nothing here"}
_WORDING: dict[type[HTTPException], str] = {
    CSRFError: "This form has expired, and nothing was changed. Reload the screen and send it again.",
    InternalServerError: "Something went wrong in Tablekeep. The host will find the cause in its log.",
    RequestEntityTooLarge: (
        f"That is too much at once. A request may carry a picture of {MAX_BYTES // 10**6} MB, "
        f"or {MOST_BODY_BYTES // 10**6} MB of text in {MOST_FORM_PARTS:,} fields."
    ),
}


def status_of(refusal: Refusal) -> int:
    return _STATUSES.get(type(refusal), 422)


def wants_json() -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


@blueprint.app_errorhandler(Refusal)
def refused(refusal: Refusal) -> ResponseReturnValue:
    return _reply(refusal, status_of(refusal))


@blueprint.app_errorhandler(CannotOpen)
def cannot_open(error: CannotOpen) -> ResponseReturnValue:
    return _reply(Refusal("cannot-open", str(error)), 422)


@blueprint.app_errorhandler(OSError)
@blueprint.app_errorhandler(sqlite3.OperationalError)
def cannot_save(error: Exception) -> ResponseReturnValue:
    if not (trouble := disk_trouble(error)):
        raise error
    log.error("The data folder %s (%s)", trouble, error)
    return _reply(Refusal("disk", f"That was not saved. The host's data folder {trouble}"), 507)


@blueprint.app_errorhandler(HTTPException)
def failed(error: HTTPException) -> ResponseReturnValue:
    message = _WORDING.get(type(error)) or error.description or error.name
    reply = _reply(Refusal(error.name.lower().replace(" ", "-"), message), error.code or 500)
    reply.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
    return reply


def _reply(refusal: Refusal, status: int) -> Response:
    if wants_json():
        error = {name: getattr(refusal, name) for name in ("rule", "message", "field", "overridable")}
        return json_reply({"error": error}, status)
    heading = _HEADINGS.get(status, "That did not work")
    return Response(render_template("error.html", heading=heading, message=refusal.message), status)
