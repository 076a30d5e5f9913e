"""Opening a scene, changing its cast and ending it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.rules.character import Character
from app.rules.element import Element, Topic
from app.rules.inputs import OptionalLine, OptionalName, Prose
from app.rules.links import linkable
from app.rules.move import Action, Move
from app.rules.moves.inputs import ElementId, EntityId, TopicId
from app.rules.record import Finding, Ref
from app.rules.refusal import Stale
from app.rules.scene import Scene, current_scene, scenes_so_far
from app.rules.seat import Right
from app.rules.world import World

Cast = Annotated[list[EntityId], Field(default_factory=list, max_length=100)]
About = Annotated[list[TopicId], Field(default_factory=list, max_length=100)]


def _cast(move: Move, pages: list[str], field: str) -> tuple[Ref, ...]:
    found = (linkable(move.world, page) or move.world.need(page, Character, field) for page in pages)
    return tuple(dict.fromkeys(page.ref for page in found))


def playing(move: Move) -> Scene:
    if scene := current_scene(move.world):
        return scene
    raise Stale("No scene is in play.")


def _ended(move: Move, scene: Scene, ending: str) -> Scene:
    return replace(scene, in_play=False, ending=move.as_meant(ending) or scene.ending)


class OpenScene(Action):
    """Set up a scene. The one before it ends."""

    action = "open-scene"
    label = "Open a scene"
    draftable = True
    right = Right.RULE

    name: OptionalName = ""
    place: ElementId = ""
    cast: Cast
    about: About
    """The links and elements that it brings on stage."""
    description: Prose = ""
    ending: Annotated[OptionalLine, Field(title="How the scene before it ended")] = ""

    def play(self, move: Move) -> str:
        number = scenes_so_far(move.world) + 1
        title = self.name or f"Scene {number}"
        scene = Scene(
            id=move.new_id("scene", self.name or str(number)),
            title=title,
            number=number,
            place=move.world.need(self.place, Element, "place").ref if self.place else None,
            cast=_cast(move, self.cast, "cast"),
            about=tuple(dict.fromkeys(move.world.need(page, Topic, "about").ref for page in self.about)),
            description=self.description,
            session=move.session,
            in_play=True,
        )
        move.save(scene)
        if before := current_scene(move.world):
            move.save(_ended(move, before, self.ending))
        return f"A new scene: {title}."


class ChangeCast(Action):
    """Bring characters into the scene in play, or take them out of it."""

    action = "change-cast"
    label = "Change the cast"
    right = Right.RULE

    enter: Cast
    leave: Cast

    def play(self, move: Move) -> str:
        scene = playing(move)
        entering = _cast(move, self.enter, "enter")
        moving = {ref.id for ref in (*entering, *_cast(move, self.leave, "leave"))}
        staying = (ref for ref in scene.cast if (linkable(move.world, ref) or ref).id not in moving)
        move.save(replace(scene, cast=(*staying, *entering)))
        return f"The cast of {scene.name} changed."


class EndScene(Action):
    """End the scene in play."""

    action = "end-scene"
    label = "End the scene"
    right = Right.RULE

    ending: Annotated[OptionalLine, Field(title="How did it end?")] = ""
    """One line, which goes into the session's recap."""

    def play(self, move: Move) -> str:
        scene = playing(move)
        move.save(_ended(move, scene, self.ending))
        return f"{scene.name} ended."


def audit(world: World, scene: Scene) -> Iterator[Finding]:
    for ref in scene.cast:
        if ref.id and not linkable(world, ref):
            yield scene.warning("cast", "cast", f"There is no character “{ref.label or ref.id}”.", ref.id)
