"""Pictures in and out."""

from flask import Blueprint, Response, request, send_file
from werkzeug.datastructures import FileStorage

from app.campaign.pictures.fetching import fetch_picture
from app.campaign.pictures.pixels import MAX_BYTES
from app.rules.refusal import NotAllowed, Refusal
from app.rules.seat import Right
from app.web.http.visit import Visit, json_reply, route

blueprint = Blueprint("pictures", __name__)
MOST_UPLOAD_BYTES = MAX_BYTES + 1_000_000
_CACHE_SECONDS = 3600
_TYPES = {b"RI": "image/webp", b"\xff\xd8": "image/jpeg", b"\x89P": "image/png"}
"""By the first bytes."""
# An SVG may hold scripts and forms. Opened by itself, it must run none and reach nothing.
_INERT = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"
_PLACEHOLDER = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2"><path d="M0 0h3v2H0z" fill="#8884"/></svg>'
)


@route(blueprint, "/pictures/<int:width>/<path:name>", right=Right.READ)
def picture(visit: Visit, width: int, name: str) -> Response:
    if not (visit.campaign.pictures.has(name) and visit.sees_picture(name)):
        # It may be on its way from the wiki. A browser draws a picture whatever the status.
        return Response(_PLACEHOLDER, 404, mimetype="image/svg+xml")
    path = visit.campaign.pictures.sized(name, width)
    with path.open("rb") as file:
        response = send_file(path, _TYPES.get(file.read(2), "image/svg+xml"))
    response.headers["Content-Security-Policy"] = _INERT
    response.headers["Cache-Control"] = f"private, max-age={_CACHE_SECONDS}, stale-while-revalidate=604800"
    return response


@route(blueprint, "/pictures", right=Right.TAKE_PART, method="POST", api=True)
def upload(visit: Visit) -> Response:
    """Bring in a picture, as the body or as the form field `file` or `url`. Actions take the reply's name."""
    if request.mimetype == "application/octet-stream" or request.mimetype.startswith("image/"):
        return json_reply({"picture": visit.campaign.pictures.add(request.get_data())})
    name = bring_in(visit, request.files.get("file"), request.form.get("url", ""))
    if not name:
        raise Refusal("input", "Send the picture as “file”, or its address as “url”.")
    return json_reply({"picture": name})


def bring_in(visit: Visit, file: FileStorage | None, url: str) -> str:
    """Keep a copy of an uploaded or linked picture, if there is one, and return its name."""
    if not file and not url.strip():
        return ""
    if not visit.seat.may(Right.TAKE_PART):
        raise NotAllowed(f"Only {Right.TAKE_PART} may bring in a picture.")
    return visit.campaign.pictures.add(file.read() if file else fetch_picture(url.strip()))
