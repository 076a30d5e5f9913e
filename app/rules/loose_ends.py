"""What the GM might build the next scene on."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.rules import links
from app.rules.character import Character, player_characters
from app.rules.element import Element
from app.rules.record import Page, by_id
from app.rules.scene import Link, Scene, latest, scenes_so_far
from app.rules.world import World, index

LONG_OFF_STAGE = 3


@index(Scene)
def _on_stage(world: World, scene: Scene) -> Iterator[tuple[str, tuple[int, str]]]:
    for ref in filter(None, (scene.place, *scene.cast, *scene.about)):
        if page := world.find(ref, Page):
            yield page.id, (scene.number, scene.id)


@index(Element)
def _unlinked(world: World, element: Element) -> Iterator[tuple[None, Element]]:
    if not element.withdrawn and not world.bucket(links.by_end, element.id):
        yield None, element


@index(Link)
def _unplayed(world: World, link: Link) -> Iterator[tuple[None, Link]]:
    if link.contentious and not link.withdrawn:
        scenes = [set(world.bucket(_on_stage, end.id)) for end in links.ends(world, link)]
        if not world.bucket(_on_stage, link.id) and not (scenes and set.intersection(*scenes)):
            yield None, link


@dataclass(frozen=True, slots=True)
class LooseEnds:
    unlinked: list[Element]
    unplayed: list[Link]
    """Contentious links that no scene was about, and whose two ends have not shared one."""
    off_stage: list[tuple[Character, int]]
    """Player characters, each with the number of scenes since their last."""


def unplayed_links(world: World) -> list[Link]:
    return world.summary(_unplayed, None, by_id)


def loose_ends(world: World) -> LooseEnds:
    now = scenes_so_far(world)
    waits = [(pc, now - world.summary(_on_stage, pc.id, latest)[0]) for pc in player_characters(world)]
    return LooseEnds(
        world.summary(_unlinked, None, by_id),
        unplayed_links(world),
        sorted((each for each in waits if each[1] >= LONG_OFF_STAGE), key=lambda each: -each[1]),
    )
