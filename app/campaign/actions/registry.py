"""The one list of actions, which serves forms, JSON and the command line."""

from collections.abc import Mapping
from functools import cache

from app.campaign.actions import changing_kind, editing, restoring
from app.campaign.actions.parsing import parse
from app.campaign.people import actions as people
from app.campaign.publishing import publishing
from app.campaign.wiki import reviewing
from app.rules import common
from app.rules.game import Game
from app.rules.games import known_games
from app.rules.move import Action
from app.rules.names import did_you_mean, fold
from app.rules.refusal import NotFound

__all__ = ["actions", "find", "parse"]
_IN_ANY_GAME: tuple[type[Action], ...] = (
    *common.ACTIONS,
    *editing.ACTIONS,
    *restoring.ACTIONS,
    *people.ACTIONS,
    *changing_kind.ACTIONS,
    *publishing.ACTIONS,
    *reviewing.ACTIONS,
)


@cache
def _by_name(game_name: str) -> dict[str, type[Action]]:
    game = known_games().get(fold(game_name))
    own = {each.action: each for each in (game.actions if game else ())}
    return own | {each.action: each for each in _IN_ANY_GAME if each.action not in own}


def actions(game: Game) -> Mapping[str, type[Action]]:
    return _by_name(game.name)


def find(game: Game, name: str) -> type[Action]:
    known = actions(game)
    if name not in known:
        raise NotFound(f"This campaign has no action “{name}”.{did_you_mean(name, known)}")
    return known[name]
