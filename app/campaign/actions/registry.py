"""The one list of actions, which serves forms, JSON and the command line."""

from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from app.campaign.actions import editing
from app.campaign.publishing import publishing
from app.campaign.wiki import reviewing
from app.rules import common
from app.rules.game import Game
from app.rules.games import known_games
from app.rules.inputs import Input
from app.rules.move import Action
from app.rules.names import did_you_mean, fold
from app.rules.refusal import NotFound, Refusal

Model = TypeVar("Model", bound=Input)
_IN_ANY_GAME: tuple[type[Action], ...] = (
    *common.ACTIONS,
    *editing.ACTIONS,
    *publishing.ACTIONS,
    *reviewing.ACTIONS,
)


@cache
def _by_name(game_name: str) -> dict[str, type[Action]]:
    game = known_games().get(fold(game_name))
    return {each.action: each for each in chain(game.actions if game else (), _IN_ANY_GAME)}


def actions(game: Game) -> Mapping[str, type[Action]]:
    return _by_name(game.name)


def find(game: Game, name: str) -> type[Action]:
    known = actions(game)
    if name not in known:
        raise NotFound(f"This campaign has no action “{name}”.{did_you_mean(name, known)}")
    return known[name]


def parse(model: type[Model], values: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        # An input that nobody expected is usually the misspelling of one that is missing.
        error = min(invalid.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise Refusal("input", _in_words(model, error), field=".".join(map(str, error["loc"]))) from None


def _in_words(model: type[Input], error: ErrorDetails) -> str:
    name = next((step for step in reversed(error["loc"]) if isinstance(step, str)), "")
    if error["type"] == "extra_forbidden":
        known = [field.alias or each for each, field in model.model_fields.items()]
        return f"There is no input “{name}”.{did_you_mean(name, known)} It takes: {', '.join(known)}."
    wording = {
        "missing": "this cannot be empty",
        "value_error": "{error}",
        "int_parsing": "write a whole number, in digits",
        "int_from_float": "write a whole number",
        "string_too_long": "the most it takes is {max_length:,} characters",
        "too_long": "the most it takes is {max_length:,}",
        "too_short": "it takes at least {min_length}",
        "greater_than_equal": "the least it takes is {ge}",
        "less_than_equal": "the most it takes is {le}",
        "enum": "choose {expected}",
        "literal_error": "choose {expected}",
    }.get(error["type"])
    reason = (wording.format(**error.get("ctx", {})) if wording else error["msg"]).rstrip(".")
    if not name:
        return f"{reason}."
    field = model.model_fields.get(name)
    label = (field and field.title) or name.replace("_", " ").capitalize()
    return f"{label}: {reason[:1].lower()}{reason[1:]}."
