"""The API described in OpenAPI 3.1, from the routes and the registry of actions."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from itertools import groupby
from operator import attrgetter

from flask import Flask
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema
from werkzeug.routing import Rule

from app.campaign.actions import registry
from app.campaign.actions.envelope import Envelope
from app.campaign.adopting.proposal import Choices
from app.campaign.adopting.requests import FolderToImport, WikiToAdopt
from app.campaign.backups.restoring import Restoring
from app.campaign.people.founding import Founding
from app.campaign.wiki.connecting import Connection
from app.rules.games import known_games
from app.rules.move import Action
from app.rules.names import listed
from app.web.http import replies
from app.web.http.auth import SEAT_HEADER
from app.web.http.visit import Data
from app.web.screens.hosting.seats import Invitation, Reading
from app.web.screens.record.export import Destination

_PLACEHOLDER = re.compile(r"<(?:\w+:)?(\w+)>")
_ACTIONS = "/api/c/{campaign}/actions/{name}"
_JSON = "application/json"


@dataclass(frozen=True)
class Shape:
    """What a route does not say of itself. One with no shape answers with the data of its screen."""

    reply: type[BaseModel] | None = None
    body: type[BaseModel] | None = None
    status: int = 200
    query: tuple[str, ...] = ()


_SHAPES = {
    "GET /health": Shape(replies.Health),
    "POST /api/signin": Shape(replies.Link),
    "GET /api/campaigns": Shape(replies.Campaigns),
    "POST /api/campaigns": Shape(replies.Started, Founding, 201),
    "POST /api/import": Shape(replies.Imported, FolderToImport, 201),
    "POST /api/adopt": Shape(replies.Job, WikiToAdopt, 202),
    "POST /api/adopt/{job_id}": Shape(replies.Job, Choices, 202),
    "POST /api/connect": Shape(replies.Job, Connection, 202),
    "POST /api/doctor": Shape(replies.Examined, Connection),
    "POST /api/restore": Shape(replies.Job, Restoring, 202),
    "GET /api/jobs/{job_id}": Shape(replies.Job),
    "GET /api/c/{campaign}/status": Shape(replies.Report),
    "GET /api/c/{campaign}/search": Shape(replies.Found, query=("q", "page")),
    "GET /api/c/{campaign}/poll": Shape(replies.Version, query=("version", "wait")),
    "GET /api/c/{campaign}/recap": Shape(query=("session",)),
    "GET /api/c/{campaign}/edit": Shape(query=("page",)),
    "GET /api/c/{campaign}/source": Shape(query=("page",)),
    "GET /api/c/{campaign}/versions": Shape(query=("page",)),
    "POST /api/c/{campaign}/export": Shape(replies.Job, Destination, 202),
    "POST /api/c/{campaign}/invite": Shape(replies.Invite, Invitation),
    "POST /api/c/{campaign}/public": Shape(Reading, Reading),
    "POST /api/c/{campaign}/pictures": Shape(replies.Uploaded),
    "POST /api/c/{campaign}/sync": Shape(replies.Synced, query=("accept_vanishing",)),
    "POST /api/c/{campaign}/doctor": Shape(replies.Examined),
}


def games_by_action() -> dict[type[Action], list[str]]:
    games: dict[type[Action], list[str]] = {}
    for game in known_games().values():
        for action in registry.actions(game).values():
            games.setdefault(action, []).append(game.name)
    return games


@cache
def document(app: Flask) -> Data:
    paths: dict[str, Data] = {}
    for path, method, operation in (*_routes(app), *_actions()):
        parameters = [*_parameters(path), *operation.pop("parameters", ())]
        paths.setdefault(path, {})[method.lower()] = {**operation, "parameters": parameters}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tablekeep", "version": version("tablekeep")},
        "security": [{"token": []}, {}],
        "paths": dict(sorted(paths.items())),
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": _schemas()[1],
        },
    }


@cache
def _schemas() -> tuple[dict[type[BaseModel], Data], Data]:
    """Each model's reference, and what the references lead to. An action's body may carry the envelope."""
    shaped = (model for shape in _SHAPES.values() for model in (shape.reply, shape.body) if model)
    models: list[type[BaseModel]] = [replies.Error, replies.Done, *shaped, *games_by_action()]
    found, root = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )
    references = {model: found[model, "validation"] for model in models}
    envelope = Envelope.model_json_schema()["properties"]
    for action in games_by_action():
        root["$defs"][references[action]["$ref"].rpartition("/")[2]]["properties"] |= envelope
    return references, root["$defs"]


def _routes(app: Flask) -> Iterator[tuple[str, str, Data]]:
    for rule in app.url_map.iter_rules():
        path = _PLACEHOLDER.sub(r"{\1}", rule.rule)
        for method in sorted((rule.methods or set()) - {"HEAD", "OPTIONS"}):
            shape = _SHAPES.get(f"{method} {path}")
            if shape or (path.startswith("/api/") and path != _ACTIONS):
                yield path, method, _route(app, rule, shape or Shape())


def _route(app: Flask, rule: Rule, shape: Shape) -> Data:
    view = app.view_functions[rule.endpoint]
    right = getattr(view, "right", None)
    description = f"{inspect.getdoc(view) or ''}{f' For {right}.' if right else ''}"
    operation = {"operationId": rule.endpoint, "description": description, **_exchange(shape)}
    if rule.endpoint == "waiting.poll":
        operation["responses"]["204"] = {"description": "Nothing has changed."}
    if rule.endpoint == "pictures.upload":
        operation["requestBody"] = {"required": True, "content": {"image/*": {}, "multipart/form-data": {}}}
    return operation


def _actions() -> Iterator[tuple[str, str, Data]]:
    """Where a game puts its own rules on a shared action, the body is any one of their inputs."""
    games = games_by_action()
    for name, group in groupby(sorted(games, key=attrgetter("action")), attrgetter("action")):
        actions = list(group)
        told = [f"{inspect.getdoc(each)} For {each.right}." for each in actions]
        exchange = _exchange(Shape(replies.Done, actions[0]))
        if actions[1:]:
            told = [f"{listed(games[each])}: {words}" for each, words in zip(actions, told, strict=True)]
            bodies = (_exchange(Shape(replies.Done, each))["requestBody"]["content"] for each in actions)
            schema = {"anyOf": [body[_JSON]["schema"] for body in bodies]}
            exchange["requestBody"]["content"] = {_JSON: {"schema": schema}}
        operation = {
            "operationId": name,
            "summary": actions[0].label,
            "description": "\n\n".join(told),
            "tags": [game for each in actions for game in games[each]],
            **exchange,
        }
        yield _ACTIONS.replace("{name}", name), "POST", operation


def _exchange(shape: Shape) -> Data:
    def content(model: type[BaseModel] | None) -> Data:
        return {_JSON: {"schema": _schemas()[0][model] if model else {"type": "object"}}}

    exchange: Data = {
        "parameters": [_parameter(name, "query") for name in shape.query],
        "responses": {
            str(shape.status): {"description": "Done.", "content": content(shape.reply)},
            "default": {"description": "Refused, and nothing changed.", "content": content(replies.Error)},
        },
    }
    if shape.body:
        exchange["requestBody"] = {"required": True, "content": content(shape.body)}
    return exchange


def _parameters(path: str) -> Iterator[Data]:
    for name in re.findall(r"{(\w+)}", path):
        yield _parameter(name, "path") | {"required": True}
    if "{campaign}" in path:
        yield _parameter(SEAT_HEADER, "header") | {"description": "The seat that the host takes."}


def _parameter(name: str, where: str) -> Data:
    return {"name": name, "in": where, "schema": {"type": "string"}}
