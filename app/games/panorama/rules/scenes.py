"""Scenes, and the loose ends that the GM might build the next one on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from app.games.panorama.rules import links, table
from app.games.panorama.rules.inputs import CharacterId, ElementId, TopicId
from app.games.panorama.rules.record import by_id
from app.games.panorama.rules.table import Phase
from app.rules.character import Character, player_characters
from app.rules.element import Element, Topic
from app.rules.game import Prompt
from app.rules.inputs import OptionalName, Prose
from app.rules.move import Action, Move
from app.rules.record import START, Finding, Ref
from app.rules.refusal import Stale
from app.rules.scene import Link, Scene, current_scene, latest, scenes_so_far
from app.rules.seat import Right
from app.rules.world import World, index

LONG_OFF_STAGE = 3
Cast = Annotated[list[CharacterId], Field(default_factory=list, max_length=100)]
About = Annotated[list[TopicId], Field(default_factory=list, max_length=100)]


@index(Scene)
def _on_stage(world: World, scene: Scene) -> Iterator[tuple[str, tuple[int, str]]]:
    for ref in filter(None, (scene.place, *scene.cast, *scene.about)):
        if page := world.find(ref, Topic):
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


def _refs(move: Move, pages: list[str], cls: type[Topic], field: str) -> tuple[Ref, ...]:
    return tuple(dict.fromkeys(move.world.need(page, cls, field).ref for page in pages))


def _playing(move: Move) -> Scene:
    if scene := current_scene(move.world):
        return scene
    raise Stale("No scene is in play.")


class OpenScene(Action):
    """Set up a scene. The one before it ends."""

    action = "open-scene"
    label = "Open a scene"
    right = Right.RULE

    name: OptionalName = ""
    place: ElementId = ""
    cast: Cast
    about: About
    """The links and elements that it brings on stage."""
    description: Prose = ""

    def play(self, move: Move) -> str:
        table.require_phase(move, "Scenes are played", Phase.SCENES)
        number = scenes_so_far(move.world) + 1
        title = self.name or f"Scene {number}"
        scene = Scene(
            id=move.new_id("scene", self.name or str(number)),
            title=title,
            number=number,
            place=move.world.need(self.place, Element, "place").ref if self.place else None,
            cast=_refs(move, self.cast, Character, "cast"),
            about=_refs(move, self.about, Topic, "about"),
            description=self.description,
            session=move.session,
            in_play=True,
        )
        move.save(scene)
        if before := current_scene(move.world):
            move.save(replace(before, in_play=False))
        return f"A new scene: {title}."


class ChangeCast(Action):
    """Bring characters into the scene in play, or take them out of it."""

    action = "change-cast"
    label = "Change the cast"
    right = Right.RULE

    enter: Cast
    leave: Cast

    def play(self, move: Move) -> str:
        scene = _playing(move)
        entering = _refs(move, self.enter, Character, "enter")
        moving = {ref.id for ref in (*entering, *_refs(move, self.leave, Character, "leave"))}
        staying = (ref for ref in scene.cast if (move.world.find(ref, Character) or ref).id not in moving)
        move.save(replace(scene, cast=(*staying, *entering)))
        return f"The cast of {scene.name} changed."


class EndScene(Action):
    """End the scene in play."""

    action = "end-scene"
    label = "End the scene"
    right = Right.RULE

    def play(self, move: Move) -> str:
        scene = _playing(move)
        move.save(replace(scene, in_play=False))
        return f"{scene.name} ended."


def prompts(world: World) -> Iterator[Prompt]:
    phase, start = table.phase(world), world.start
    if phase is Phase.SITUATION:
        for name in table.order_of_play(world):
            yield Prompt(
                name, "Introduce an image, or link two: make some links contentious", START, "find-link"
            )
        text = "When there is enough to work with, begin Scene play"
        yield Prompt(start.gm, text, START, "set-phase", {"phase": Phase.SCENES})
    elif phase is Phase.SCENES and not current_scene(world):
        yield Prompt(start.gm, "Set up the next scene", START, "open-scene")


def audit(world: World, scene: Scene) -> Iterator[Finding]:
    for ref in scene.cast:
        if ref.id and not world.find(ref, Character):
            yield scene.warning("cast", "cast", f"There is no character “{ref.label or ref.id}”.", ref.id)
