"""The web app: server-rendered screens, each with a JSON twin under `/api`, and one form for each action."""

import datetime

from flask import Flask

from app import games
from app.campaign.library import Library
from app.campaign.pictures.store import WHOLE
from app.rules.names import slug
from app.settings import Settings
from app.web.http import assets, errors, guard, meta, templating, waiting
from app.web.http.visit import current_visit
from app.web.screens import world
from app.web.screens.browsing import browse
from app.web.screens.game_screens import GameScreens, screens_of
from app.web.screens.hosting import adopting, demo, drafts, host, seats, upkeep, wiki
from app.web.screens.play import actions, home, notices
from app.web.screens.record import changes, export, findings, merging, pages, pictures, sessions
from app.web.screens.search import search
from wiki_sync.backends import agent

_FEATURES = (
    actions,
    adopting,
    assets,
    browse,
    changes,
    merging,
    demo,
    drafts,
    errors,
    export,
    findings,
    home,
    host,
    meta,
    notices,
    pages,
    pictures,
    search,
    seats,
    sessions,
    upkeep,
    waiting,
    wiki,
)


def create_app(library: Library, settings: Settings) -> Flask:
    agent.set_contact(settings.contact)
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
    by_game = games.declared("web", "SCREENS")
    screens = {name: by_game.get(name, GameScreens()).upon(world.SCREENS) for name in ("", *games.NAMES)}
    app.extensions.update(library=library, settings=settings, games=screens)
    for feature in _FEATURES:
        app.register_blueprint(feature.blueprint)
    for each in (world.SCREENS, *by_game.values()):
        for blueprint in each.blueprints:
            app.register_blueprint(blueprint)
    guard.install(app, settings)
    app.add_template_global(lambda: screens_of(current_visit()), "game_screens")
    app.add_template_filter(slug)
    app.jinja_env.globals["WHOLE"] = WHOLE
    templating.install(app)
    app.jinja_env.globals["world"] = app.jinja_env.get_template("world/parts.html").module
    return app
