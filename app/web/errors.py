"""One shape for every error: a calm screen, or `{"error": {"rule", "message", "field", "overridable"}}`."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, InternalServerError

from app.campaign.data_folder import CannotOpen
from app.rules.refusal import NotAllowed, NotFound, Refusal, Stale
from app.web.visit import json_reply

blueprint = Blueprint("errors", __name__)
_STATUSES = {NotAllowed: 403, NotFound: 404, Stale: 409}
_HEADINGS = {401: "You have no seat here yet", 403: "Not for this seat", 404: "Nothing here"}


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


@blueprint.app_errorhandler(HTTPException)
def failed(error: HTTPException) -> ResponseReturnValue:
    message = error.description or error.name
    if isinstance(error, CSRFError):
        message = "This form has expired, and nothing was changed. Reload the screen and send it again."
    elif isinstance(error, InternalServerError):
        message = "Something went wrong in Tablekeep. The host will find the cause in its log."
    return _reply(Refusal(error.name.lower().replace(" ", "-"), message), error.code or 500)


def _reply(refusal: Refusal, status: int) -> ResponseReturnValue:
    if wants_json():
        error = {name: getattr(refusal, name) for name in ("rule", "message", "field", "overridable")}
        return json_reply({"error": error}, status)
    heading = _HEADINGS.get(status, "That did not work")
    return render_template("error.html", heading=heading, message=refusal.message), status
