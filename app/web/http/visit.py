"""One seat's request to one campaign, and the decorator that makes a view of it a screen with a JSON twin."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Blueprint, Response, g, render_template
from flask.typing import ResponseReturnValue
from pydantic_core import to_json

from app.campaign.actions.meanwhile import latest_change
from app.campaign.campaign import Campaign
from app.rules.game import Game
from app.rules.record import Start
from app.rules.refusal import NotAllowed, NotFound
from app.rules.seat import Right, Seat
from app.rules.vault import SeatVault
from app.rules.world import World
from app.web.http import auth

Data = dict[str, Any]
View = TypeVar("View", bound=Callable[..., Any])
IN_CAMPAIGN = "/c/<campaign>"


@dataclass(frozen=True)
class Visit:
    """What a view may see is decided here: it reads this seat's world, texts and vault."""

    campaign: Campaign
    seat: Seat
    start: Start
    game: Game
    version: str
    """The campaign's version before anything was read, so that a poll never misses a change."""
    seen: int
    """The latest change in the history at that moment. Every form carries it."""

    @property
    def world(self) -> World:
        return self.campaign.record.backstage.world_for(self.seat)

    def sees(self, page_id: str) -> bool:
        """For what is known of a page outside the world, such as its state in the sync."""
        return not self.campaign.record.backstage.hides(page_id, self.seat)

    def sees_picture(self, name: str) -> bool:
        with self.campaign.lock:
            return not self.campaign.record.backstage.hides_picture(name, self.seat)

    def text(self, page_id: str) -> str:
        """A page in its wiki's markup."""
        return (self.sees(page_id) and self.campaign.record.backstage.text(page_id)) or ""

    @property
    def visitor(self) -> bool:
        """Somebody with no seat, reading a public campaign."""
        return self.seat == auth.VISITOR

    @property
    def vault(self) -> SeatVault:
        return SeatVault(self.campaign.vault, self.seat)


def current_visit() -> Visit:
    visit: Visit = g.visit
    return visit


def json_reply(data: object, status: int = 200) -> Response:
    return Response(to_json(data), status, mimetype="application/json")


def route(
    blueprint: Blueprint, rule: str, *, right: Right, method: str = "GET", api: bool = False, game: str = ""
) -> Callable[[View], View]:
    """Register `view(visit, **url_values)` under a campaign, for the seats that have a right."""
    for_visitors = method == "GET" and rule in auth.VISITORS_SCREENS

    def register(view: View) -> View:
        def enter(campaign: str, **values: str) -> ResponseReturnValue:
            entered, seat = auth.seat_at(campaign)
            with entered.lock:
                version, seen = entered.record.version, latest_change(entered.record, seat)
                g.visit = Visit(entered, seat, entered.world.start, entered.game, version, seen)
            if not for_visitors and seat == auth.VISITOR:
                raise auth.SignedOut
            if method == "POST" and seat == auth.ANY_PLAYER and rule != "/view-as":
                raise NotAllowed("You are only viewing as a player. Go back to the GM's view to do this.")
            if not seat.may(right):
                raise NotAllowed(f"Only {right} may open this.")
            if game and g.visit.game.name != game:
                raise NotFound(f"This screen belongs to {game}, which this campaign does not play.")
            reply: ResponseReturnValue = view(g.visit, **values)
            return reply

        enter.right = right  # type: ignore[attr-defined]  # For the API's description.
        enter.__doc__ = view.__doc__
        prefix = "/api" if api else ""
        blueprint.add_url_rule(f"{prefix}{IN_CAMPAIGN}{rule}", view.__name__, enter, methods=[method])
        return view

    return register


def screen(
    blueprint: Blueprint,
    rule: str,
    template: str | Callable[[Data], str | list[str]],
    *,
    right: Right = Right.READ,
    game: str = "",
    locked: bool = True,
) -> Callable[[View], View]:
    """Serve the data of `view(visit, **url_values)` through a template, and as JSON under `/api`.

    The view runs under the campaign's lock and the template does not, so the data must stand by itself.
    """

    def register(view: View) -> View:
        def data(visit: Visit, values: dict[str, str]) -> Data:
            with visit.campaign.lock if locked else nullcontext():
                found: Data = view(visit, **values)
                return found

        def as_html(visit: Visit, **values: str) -> str:
            found = data(visit, values)
            names: Any = template if isinstance(template, str) else template(found)
            return render_template(names, **found)

        def as_json(visit: Visit, **values: str) -> Response:
            return json_reply(data(visit, values))

        as_html.__name__, as_json.__name__ = view.__name__, f"{view.__name__}_json"
        as_html.__doc__ = as_json.__doc__ = view.__doc__
        route(blueprint, rule, right=right, game=game)(as_html)
        route(blueprint, rule, right=right, game=game, api=True)(as_json)
        return view

    return register
