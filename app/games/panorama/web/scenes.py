"""Scenes: their pages, their part of a seat's home, and the faces and places that their forms offer."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from app.campaign.storage.history import Change
from app.games.panorama.rules import conflicts, scenes
from app.games.panorama.rules.record import Conflict, by_id
from app.games.panorama.web import contests
from app.rules.character import Character, player_characters, player_of
from app.rules.element import Element, Topic, plain
from app.rules.names import same
from app.rules.record import Page
from app.rules.scene import Scene, current_scene
from app.rules.seat import Seat
from app.rules.world import World, index
from app.web.http.visit import Data, Visit
from app.web.screens.browsing.browse import pictured
from app.web.screens.cards import Card, card, card_for, paged

_MOST_OFFERED = 12
_MOST_CONTESTS = 3
_MOVES_AN_ENDING_STAYS = 3


@dataclass(frozen=True, slots=True)
class Setting:
    """A scene with its pictures."""

    card: Card
    number: int
    picture: str
    description: str
    place: Card | None
    cast: list[Card]
    """Each one's note is its player, if it has one."""
    about: list[Card]


def _face(world: World, character: Character) -> Card:
    return card(character, player_of(world, character))


def setting(world: World, scene: Scene) -> Setting:
    place = card_for(world, scene.place) if scene.place else None
    cast = [
        _face(world, character) if (character := world.find(ref, Character)) else card_for(world, ref)
        for ref in scene.cast
    ]
    picture = scene.picture or (place.picture if place else "")
    about = [card_for(world, ref) for ref in scene.about]
    return Setting(card(scene), scene.number, picture, plain(scene.description), place, cast, about)


def in_play(world: World) -> Setting | None:
    scene = current_scene(world)
    return setting(world, scene) if scene else None


def details(visit: Visit, scene: Scene) -> Data:
    fought = paged(conflicts.conflicts_in(visit.world, scene), parameter="conflicts")
    return {
        "setting": setting(visit.world, scene),
        "current": current_scene(visit.world) is scene,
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


@index(Topic)
def _stock(world: World, topic: Topic) -> Iterator[tuple[str, Topic]]:
    if isinstance(topic, Character):
        yield "characters", topic
    elif isinstance(topic, Element) and not topic.withdrawn:
        yield "places" if same(topic.category, "Place") else "elements", topic


def _some(world: World, key: str) -> list[Topic]:
    found = (topics[0] for topics in islice(world.bucket(_stock, key).values(), _MOST_OFFERED))
    return sorted(found, key=lambda topic: topic.name)


def _offered(likely: Iterable[Page | None], others: Iterable[Page]) -> list[Page]:
    """All the likely ones, and a screenful in all. The rest are found by typing."""
    first = {page.id: page for page in likely if page}
    rest = (page for page in others if page.id not in first)
    return [*first.values(), *islice(rest, max(0, _MOST_OFFERED - len(first)))]


def faces(world: World, *first: Character | None) -> list[Card]:
    """Characters to choose from, beginning with the scene's cast and the players' own."""
    scene = current_scene(world)
    cast = [world.find(ref, Character) for ref in scene.cast] if scene else []
    pages = _offered([*first, *cast, *player_characters(world)], _some(world, "characters"))
    return [_face(world, each) for each in pages if isinstance(each, Character)]


def places(world: World) -> list[Card]:
    scene = current_scene(world)
    here = [world.find(scene.place, Element)] if scene else []
    return [card(each) for each in _offered(here, chain(_some(world, "places"), _some(world, "elements")))]


def about_scene(visit: Visit, given: Mapping[str, str]) -> Data:
    """For the forms that set a scene. `about` is what a loose end asks to have brought on stage."""
    world = visit.world
    threads = _offered([world.find(given.get("about"), Topic)], scenes.unplayed_links(world))
    return {
        "faces": faces(world, world.find(given.get("cast"), Character)),
        "places": places(world),
        "threads": [pictured(world, each) for each in threads],
        "scene": in_play(world),
    }


def about_opening(visit: Visit, given: Mapping[str, str]) -> Data:
    """For a new conflict, which begins with the character given, or else the seat's own."""
    world, participant = visit.world, visit.start.participant(given.get("as") or visit.seat.name)
    first = world.find(given.get("characters") or (participant.plays if participant else None), Character)
    return {"faces": faces(world, first), "first": first.id if first else ""}


def about_company(visit: Visit, given: Mapping[str, str]) -> Data:
    """For the moves in a conflict that name somebody else: an ally, an identity or a witness."""
    found = contests.about(visit, given)
    return found and {**found, "faces": faces(visit.world)}
