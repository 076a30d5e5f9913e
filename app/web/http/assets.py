"""The stylesheet and scripts, served from memory under a version that lets browsers keep them for good."""

import gzip
import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, request

from app import games

blueprint = Blueprint("assets", __name__)
_FOLDERS = [folder / "static" for folder in (Path(__file__).parents[1], *games.FOLDERS)]
_TYPES = {".js": "text/javascript"}  # Some Windows registries call it plain text, which browsers won't run.


@cache
def _files() -> dict[str, bytes]:
    def named(pattern: str) -> dict[str, bytes]:
        return dict(
            sorted((path.name, path.read_bytes()) for each in _FOLDERS for path in each.glob(pattern))
        )

    return named("js/*") | named("*.*") | {"app.css": b"\n".join(named("css/*").values())}


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:10]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name])


def asset_url(name: str) -> str:
    return f"{request.script_root}/static/{_version()}/{name}"


@blueprint.get("/static/<version>/<name>")
def asset(version: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    mimetype = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
    if request.accept_encodings["gzip"]:
        return Response(_compressed(name), mimetype=mimetype, headers=headers | {"Content-Encoding": "gzip"})
    return Response(_files()[name], mimetype=mimetype, headers=headers)
