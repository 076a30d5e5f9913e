"""A scene's conflicts: on its page, on a seat's home, and in the forms that open them."""

from collections.abc import Iterable, Mapping
from itertools import islice

from app.campaign.storage.history import Change
from app.games.panorama.rules import conflicts
from app.games.panorama.rules.record import Conflict
from app.games.panorama.rules.scenes import left_open
from app.games.panorama.web import contests
from app.rules.character import Character
from app.rules.record import by_id
from app.rules.scene import Scene, current_scene
from app.rules.seat import Seat
from app.rules.world import World
from app.web.http.visit import Data, Visit
from app.web.screens.browsing.browse import pictured
from app.web.screens.cards import Card, paged
from app.web.screens.world.scenes import faces, in_play

_MOST_CONTESTS = 3
_MOVES_AN_ENDING_STAYS = 3


def details(visit: Visit, scene: Scene) -> Data:
    fought = paged(conflicts.conflicts_in(visit.world, scene), parameter="conflicts")
    return {
        "conflicts": fought.showing([_fought(visit.world, each) for each in fought.entries]),
    }


def _fought(world: World, conflict: Conflict) -> Card:
    state = f"{conflict.winner} won" if conflict.winner else conflicts.stage(conflict)
    return pictured(world, conflict, f"{state}: {conflicts.score(conflict)}")


def live_conflicts(world: World, changes: Iterable[Change]) -> list[Conflict]:
    """The latest conflict that these changes touch, so that its ending is seen, then the undecided ones."""
    touched = filter(None, (world.find(change.page, Conflict) for change in changes))
    live = {each.id: each for each in (*islice(touched, 1), *conflicts.open_conflicts(world))}
    return [each for each in live.values() if not each.called_off][:_MOST_CONTESTS]


def on_stage(visit: Visit) -> Data:
    """The scene in play and its conflicts, for a seat's home."""
    world = visit.world
    recent = visit.campaign.history.latest(Seat(), _MOVES_AN_ENDING_STAYS)
    live = by_id(live_conflicts(world, recent))
    return {"scene": in_play(world), "contests": [contests.contest(visit, each) for each in live]}


def about_ending(visit: Visit, given: Mapping[str, str]) -> Data:
    return {"scene": in_play(visit.world), "left_open": left_open(visit.world, current_scene(visit.world))}


def about_opening(visit: Visit, given: Mapping[str, str]) -> Data:
    """For a new conflict, which begins with the character given, or else the seat's own."""
    world, participant = visit.world, visit.start.participant(given.get("as") or visit.seat.name)
    first = world.find(given.get("characters") or (participant.plays if participant else None), Character)
    return {"faces": faces(world, first), "first": first.id if first else ""}


def about_company(visit: Visit, given: Mapping[str, str]) -> Data:
    """For the moves in a conflict that name somebody else: an ally, an identity or a witness."""
    found = contests.about(visit, given)
    return found and {**found, "faces": faces(visit.world)}
