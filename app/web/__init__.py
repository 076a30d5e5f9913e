"""The web app: server-rendered screens, each with a JSON twin under `/api`, and one form for each action."""

import datetime

from flask import Flask

from app.campaign.library import Library
from app.settings import Settings
from app.web import (
    actions,
    assets,
    byzantine,
    changes,
    demo,
    errors,
    export,
    findings,
    guard,
    home,
    host,
    meta,
    pages,
    panorama,
    pictures,
    seats,
    sessions,
    templating,
    upkeep,
    wiki,
)
from app.web.cookies import Cookies
from app.web.finding import browse, search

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


def create_app(library: Library, settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(
        SECRET_KEY=library.key.secret,
        PUBLIC_ORIGIN=settings.public_origin(),
        # Browsers share cookies between ports, so two servers on one machine need two names.
        SESSION_COOKIE_NAME=f"{'__Secure-' if settings.https else ''}tablekeep-{library.key.label}",
        SESSION_COOKIE_PATH=settings.prefix or "/",
        SESSION_COOKIE_SAMESITE="Lax",  # Under Strict, a link from the wiki or a chat would find no seat.
        SESSION_COOKIE_SECURE=settings.https,
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=datetime.timedelta(days=400),
    )
    app.session_interface = Cookies(app)
    app.extensions.update(library=library, settings=settings, games=_GAMES)
    for feature in _FEATURES:
        app.register_blueprint(feature.blueprint)
    for screens in _GAMES.values():
        for blueprint in screens.blueprints:
            app.register_blueprint(blueprint)
    guard.install(app, settings)
    templating.install(app)
    return app
