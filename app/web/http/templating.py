"""What every template may use. The macros of `ui.html` and `forms.html` are there as `ui` and `forms`."""

import datetime
import secrets
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, g, request
from jinja2 import FunctionLoader, StrictUndefined

from app import games
from app.campaign.actions import registry
from app.campaign.pictures.store import WIDTHS
from app.rules import names
from app.rules.move import Action
from app.rules.record import Page, Role
from app.rules.seat import Right
from app.web.http import assets, auth, urls
from app.web.http.controls import beside_the_subject, controls_of, listed_under, rows_in
from app.web.http.visit import current_visit
from app.web.screens import prose


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.loader = _loader([folder / "templates" for folder in (Path(app.root_path), *games.FOLDERS)])
    jinja.undefined = StrictUndefined
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(line=prose.line, prose=prose.paragraphs, listed=names.listed, ago=_ago, day=_day)
    jinja.filters["listed_under"] = listed_under
    jinja.globals.update(
        Right=Right,
        Role=Role,
        WIDTHS=WIDTHS,
        action_named=_action_named,
        api_url=urls.api_url,
        asset_url=assets.asset_url,
        campaign_url=urls.campaign_url,
        controls_of=controls_of,
        counted=names.counted,
        do_url=urls.do_url,
        form_id=_form_id,
        game_folder=lambda: current_visit().game.folder,
        CREDIT=games.CREDIT,
        offers=lambda name: name in registry.actions(current_visit().game),
        here=urls.here,
        local=urls.local,
        page_name=_page_name,
        page_url=urls.page_url,
        picture_url=urls.picture_url,
        posted=lambda name: request.form.get(name, ""),
        request_id=_request_id,
        rows_in=rows_in,
        seen=_seen,
        viewing_as_player=auth.viewing_as_player,
        current_visit=current_visit,
    )
    ui: Any = jinja.get_template("ui.html").module
    jinja.globals.update(ui=ui, navigation=lru_cache(maxsize=256)(lambda *place: ui.navigation(*place)))
    jinja.globals["forms"] = jinja.get_template("forms.html").module
    app.context_processor(lambda: {"visit": g.get("visit")})


def _loader(folders: list[Path]) -> FunctionLoader:
    """Most screens ask for a game's own template that is not there, so the disk is listed once."""
    files = {
        file.relative_to(folder).as_posix(): file for folder in folders for file in folder.rglob("*.html")
    }
    return FunctionLoader(
        lambda name: (files[name].read_text("utf-8"), str(files[name]), None) if name in files else None
    )


def _action_named(name: str) -> type[Action]:
    return registry.find(current_visit().game, name)


def _request_id() -> str:
    """One for the whole screen: a request is told from its repeat by this and its inputs together."""
    found: str = g.setdefault("request_id", secrets.token_hex(8))
    return found


def _seen() -> str:
    """A form that comes back refused for a slip has shown its user nothing new, so it has `seen` no more."""
    return str(g.get("seen", current_visit().seen))


def _form_id(action: str, given: Mapping[str, object]) -> str:
    """Names what the form is about, so that a draft and a live update both find it on any screen."""
    model = registry.actions(current_visit().game).get(action)
    aside = beside_the_subject(model) if model else frozenset()
    subject = sorted((name, str(value)) for name, value in given.items() if name not in aside)
    return f"{action}-{zlib.crc32(repr(subject).encode()):x}"


def _page_name(value: str) -> str:
    """A picker shows a page's name for its id, unless that name would lead to another page."""
    visit = current_visit()
    with visit.campaign.lock:
        page = visit.world.page(value)
        return page.name if page and visit.world.find(page.name, Page) is page else value


def _ago(moment: str) -> str:
    then = datetime.datetime.fromisoformat(moment)
    minutes = int((datetime.datetime.now(datetime.UTC) - then).total_seconds()) // 60
    if minutes < 60:
        return f"{minutes} min ago" if minutes > 0 else "just now"
    return f"{minutes // 60} h ago" if minutes < 24 * 60 else _day(then.astimezone().date())


def _day(date: datetime.date) -> str:
    return f"{date.day} {date:%B %Y}"
