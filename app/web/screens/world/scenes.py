"""Scenes: their pages, and the faces and places that their forms offer."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from app.rules.character import Character, player_characters, player_of
from app.rules.element import Element, Topic, plain
from app.rules.links import linkable
from app.rules.loose_ends import unplayed_links
from app.rules.names import same
from app.rules.record import Page
from app.rules.scene import Scene, current_scene
from app.rules.world import World, index
from app.web.http.visit import Data, Visit
from app.web.screens.browsing.browse import pictured
from app.web.screens.cards import Card, card, card_for
from app.web.screens.world import scene_log

_MOST_OFFERED = 12
_MOST_LATEST = 4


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
    latest: list[scene_log.Shown]
    """The end of its log."""
    entries: int


def _face(world: World, page: Page) -> Card:
    return card(page, player_of(world, page) if isinstance(page, Character) else "")


def setting(world: World, scene: Scene) -> Setting:
    place = card_for(world, scene.place) if scene.place else None
    cast = [
        _face(world, character) if (character := linkable(world, ref)) else card_for(world, ref)
        for ref in scene.cast
    ]
    picture = scene.picture or (place.picture if place else "")
    about = [card_for(world, ref) for ref in scene.about]
    log = scene_log.entries(world, scene, _MOST_LATEST), len(scene.log)
    return Setting(card(scene), scene.number, picture, plain(scene.description), place, cast, about, *log)


def in_play(world: World) -> Setting | None:
    scene = current_scene(world)
    return setting(world, scene) if scene else None


def details(visit: Visit, scene: Scene) -> Data:
    return {
        "setting": setting(visit.world, scene),
        "current": current_scene(visit.world) is scene,
        "log": scene_log.entries(visit.world, scene),
        "voices": scene_log.voices(visit),
    }


def on_stage(visit: Visit) -> Data:
    return {"scene": in_play(visit.world)}


@index(Page)
def _stock(world: World, page: Page) -> Iterator[tuple[str, Page]]:
    if isinstance(page, Element):
        if not page.withdrawn:
            yield "places" if same(page.category, "Place") else "elements", page
    elif page.is_entity:
        yield "characters", page


def _some(world: World, key: str) -> list[Page]:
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
    cast = [linkable(world, ref) for ref in scene.cast] if scene else []
    pages = _offered([*first, *cast, *player_characters(world)], _some(world, "characters"))
    return [_face(world, each) for each in pages]


def places(world: World) -> list[Card]:
    scene = current_scene(world)
    here = [world.find(scene.place, Element)] if scene else []
    return [card(each) for each in _offered(here, chain(_some(world, "places"), _some(world, "elements")))]


def about_scene(visit: Visit, given: Mapping[str, str]) -> Data:
    """For the forms that set a scene. `about` is what a loose end asks to have brought on stage."""
    world = visit.world
    threads = _offered([world.find(given.get("about"), Topic)], unplayed_links(world))
    return {
        "faces": faces(world, world.find(given.get("cast"), Character)),
        "places": places(world),
        "threads": [pictured(world, each) for each in threads],
        "scene": in_play(world),
    }
