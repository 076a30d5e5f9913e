"""Scenes, and the links that they bring on stage. Each field's docstring shows how it reads on the wiki."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from app.rules.element import Topic
from app.rules.record import Page, Ref
from app.rules.world import World, index


@dataclass(frozen=True, slots=True, kw_only=True)
class Link(Topic):
    kind: ClassVar[str] = "link"

    between: tuple[Ref, ...] = ()
    """`Between: A and B`. The audit wants exactly two."""
    found_by: str = ""
    """`Found by: Bo`."""
    contentious: bool = False
    """`Contentious: yes`."""
    withdrawn: bool = False
    """`Status: Withdrawn`: its question found no answer, so it never entered play."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene(Page):
    kind: ClassVar[str] = "scene"

    number: int = 0
    """`Number: 3`, counted through the campaign."""
    place: Ref | None = None
    """`Place:`."""
    cast: tuple[Ref, ...] = ()
    """`Cast:`."""
    about: tuple[Ref, ...] = ()
    """`About:`, the links and elements that it brings on stage."""
    in_play: bool = False
    """`Status: In play`."""


@index(Scene)
def _scenes(world: World, scene: Scene) -> Iterator[tuple[str, tuple[int, str]]]:
    for key in ("all", "in play") if scene.in_play else ("all",):
        yield key, (scene.number, scene.id)


def latest(scenes: list[tuple[int, str]]) -> tuple[int, str]:
    return max(scenes, default=(0, ""))


def current_scene(world: World) -> Scene | None:
    return world.find(world.summary(_scenes, "in play", latest)[1], Scene)


def scenes_so_far(world: World) -> int:
    return world.summary(_scenes, "all", latest)[0]
