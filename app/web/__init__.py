"""The web app: server-rendered screens, each with a JSON twin under `/api`, and one form for each action."""

import datetime

from flask import Flask, Response, request
from flask_wtf import CSRFProtect

from app.campaign.library import Library
from app.settings import Settings
from app.web import (
    actions,
    assets,
    auth,
    browse,
    byzantine,
    changes,
    demo,
    errors,
    export,
    findings,
    home,
    host,
    meta,
    pages,
    panorama,
    pictures,
    search,
    seats,
    sessions,
    templating,
    upkeep,
    wiki,
)

_FEATURES = (
    actions,
    assets,
    browse,
    changes,
    demo,
    errors,
    export,
    findings,
    home,
    host,
    meta,
    pages,
    pictures,
    search,
    seats,
    sessions,
    upkeep,
    wiki,
)
_GAMES = {"Panorama": panorama.SCREENS, "Byzantine": byzantine.SCREENS}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(library: Library, settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(
        SECRET_KEY=library.key.secret,
        # Browsers share cookies between ports, so two servers on one machine need two names.
        SESSION_COOKIE_NAME=f"tablekeep-{library.key.label}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=datetime.timedelta(days=400),
        MAX_CONTENT_LENGTH=pictures.MOST_UPLOAD_BYTES,
        MAX_FORM_MEMORY_SIZE=4_000_000,
        MAX_FORM_PARTS=5_000,
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_TIME_LIMIT=None,  # A phone may keep a form open all evening.
    )
    app.extensions.update(library=library, settings=settings, games=_GAMES)
    for feature in _FEATURES:
        app.register_blueprint(feature.blueprint)
    for screens in _GAMES.values():
        for blueprint in screens.blueprints:
            app.register_blueprint(blueprint)
    csrf = CSRFProtect(app)
    templating.install(app)

    @app.before_request
    def check_csrf() -> None:
        # A request with a token is judged by the token alone, and no other site can make a browser send one.
        if request.method == "POST" and auth.bearer_token() is None:
            csrf.protect()

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.extend(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app
