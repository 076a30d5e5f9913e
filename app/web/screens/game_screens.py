"""What a game adds to the screens that every campaign has.

Its templates lie in `templates/<game>/`: `home.html`, `add.html`, `more.html` and `table.html` are included
in those screens, and `<kind>.html` extends `page.html` for the pages of one kind.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, current_app

from app.web.http.visit import Data, Visit


@dataclass(frozen=True)
class GameScreens:
    blueprints: tuple[Blueprint, ...] = ()
    home: Callable[[Visit], Data] = lambda visit: {}
    """More data for a seat's home."""
    details: Mapping[str, Callable[[Visit, Any], Data]] = field(default_factory=dict)
    """More data for a page, by its kind."""
    table: Callable[[Visit], Data] = lambda visit: {}
    """What the screen that everyone watches shows. Its visit has no seat."""
    forms: Mapping[str, Callable[[Visit, Mapping[str, str]], Data]] = field(default_factory=dict)
    """What an action's form shows of the world, by the action's name, given the inputs already known."""


def screens_of(visit: Visit) -> GameScreens:
    found: GameScreens = current_app.extensions["games"].get(visit.campaign.game.name) or GameScreens()
    return found


def about(visit: Visit, action: str, given: Mapping[str, object]) -> Data:
    data = screens_of(visit).forms.get(action)
    return data(visit, {name: str(value) for name, value in given.items()}) if data else {}
