"""About the server itself: whether it is well, and what its API is."""

from flask import Blueprint, Response, current_app, request

from app.web.http import auth
from app.web.http.visit import json_reply

blueprint = Blueprint("meta", __name__)


@blueprint.get("/health")
def health() -> Response:
    """`ok`, or `degraded` while some campaign cannot be opened."""
    return json_reply({"status": "degraded" if auth.library().damaged else "ok"})


@blueprint.get("/api/openapi.json")
def openapi() -> Response:
    """This document."""
    from app.web.http.openapi import document

    described = document(current_app._get_current_object())  # type: ignore[attr-defined]
    return json_reply(described | {"servers": [{"url": request.script_root or "/"}]})
