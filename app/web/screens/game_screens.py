"""What a game adds to the screens that every campaign has.

Its templates lie in its `templates/<game>/`: `home.html`, `add.html`, `more.html` and `table.html` are
included in those screens, and `<kind>.html` extends `page.html` for one kind of page.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from flask import Blueprint, current_app

from app.pages.kinds import kinds
from app.rules.world import World
from app.web.http.visit import Data, Visit

ANY_KIND = "*"


@dataclass(frozen=True)
class GameScreens:
    blueprints: tuple[Blueprint, ...] = ()
    home: Callable[[Visit], Data] = lambda visit: {}
    """More data for a seat's home."""
    details: Mapping[str, Callable[[Visit, Any], Data]] = field(default_factory=dict)
    """More data for a page, by its kind."""
    table: Callable[[Visit], Data] = lambda visit: {}
    """What the screen that everyone watches shows. Its visit has no seat."""
    desk: Callable[[Visit], Data] = lambda visit: {}
    secrets: Callable[[Visit], Data] = lambda visit: {}
    """What else the game hides for the GM, which its `secrets.html` lists under Secrets."""
    forms: Mapping[str, Callable[[Visit, Mapping[str, str]], Data]] = field(default_factory=dict)
    """What an action's form shows of the world, by the action's name, given the inputs already known."""
    suggestions: Callable[[World, str], Data] = lambda world, query: {}
    """What it shows beside a search, given the query or the trait that was asked about."""
    examples: tuple[str, ...] = ("is:mystery", "kind:character", "what did we leave open?")
    """Searches to try."""
    link_words: tuple[str, str] = ("Link", "Links")
    """What it calls a tie in the web, and a page's list of them."""

    def upon(self, shared: "GameScreens") -> "GameScreens":
        """These screens with the shared record's data beneath their own."""
        return replace(
            self,
            home=both(shared.home, self.home),
            table=both(shared.table, self.table),
            details={
                kind: both(shared.details.get(ANY_KIND), shared.details.get(kind), self.details.get(kind))
                for kind in kinds()
            },
            forms={**shared.forms, **self.forms},
        )


def both(*parts: Callable[..., Data] | None) -> Callable[..., Data]:
    return lambda *given: {key: value for part in parts if part for key, value in part(*given).items()}


def screens_of(visit: Visit) -> GameScreens:
    found: GameScreens = current_app.extensions["games"][visit.game.name]
    return found


def about(visit: Visit, action: str, given: Mapping[str, object]) -> Data:
    data = screens_of(visit).forms.get(action)
    return data(visit, {name: str(value) for name, value in given.items()}) if data else {}
