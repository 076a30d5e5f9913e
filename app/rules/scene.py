"""Scenes, and the links that they bring on stage. Each field's docstring shows how it reads on the wiki."""

import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from app.rules.element import Topic
from app.rules.record import Entry, Markdown, Page, Ref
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
class Told(Entry):
    """Paragraphs under `What happened`: `Mira Voss (Ann): I light the lamp.`"""

    by: str = ""
    voice: Ref | None = None
    """The character whose words they are."""
    text: Markdown = ""
    is_event: bool = False
    """A move left it. It is in italics and brackets, and links to the page that has the facts."""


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
    log: tuple[Told, ...] = ()
    ending: Markdown = ""
    """Under `How it ended`."""

    def places(self) -> dict[str, int]:
        """Where each entry stands, by a key that holds however many others come and go."""
        repeats: Counter[int] = Counter()
        places = {}
        for place, told in enumerate(self.log):
            words = zlib.crc32(f"{told.by}\0{told.text}".encode(errors="replace"))
            repeats[words] += 1
            places[f"{words:08x}{repeats[words]}"] = place
        return places


@index(Scene)
def _scenes(world: World, scene: Scene) -> Iterator[tuple[str, tuple[int, str]]]:
    for key in ("all", "in play") if scene.in_play else ("all",):
        yield key, (scene.number, scene.id)
    if scene.number:
        yield str(scene.number), (scene.number, scene.id)


def numbered(world: World, number: int) -> list[Scene]:
    return [world.need(page_id, Scene) for _, page_id in sorted(world.values(_scenes, str(number)))]


def latest(scenes: list[tuple[int, str]]) -> tuple[int, str]:
    return max(scenes, default=(0, ""))


def current_scene(world: World) -> Scene | None:
    return world.find(world.summary(_scenes, "in play", latest)[1], Scene)


def scenes_so_far(world: World) -> int:
    return world.summary(_scenes, "all", latest)[0]
