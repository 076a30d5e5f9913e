"""Telling what happens in a scene, and how it ended."""

import re
import textwrap
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.rules.credits import owner_of
from app.rules.element import plain
from app.rules.inputs import Carried, OptionalLine, OptionalName, PageId, Prose, Required, control, if_missing
from app.rules.move import Action, Move
from app.rules.moves.inputs import EntityId
from app.rules.moves.scenes import playing
from app.rules.record import Page, Ref
from app.rules.refusal import NotAllowed, NotFound, Stale
from app.rules.scene import Scene, Told
from app.rules.seat import Right, Seat

ENTRY_LENGTH = 20_000
_BLOCK_MARKS = re.compile(r"^[|: -]++$|^ *+(?:```.*|>[> ]*|- )|(?<!\\)\|", re.M)
SceneId = Annotated[PageId, control("page", kinds=["scene"])]
Words = Annotated[Prose, Field(max_length=ENTRY_LENGTH)]


def may_correct(seat: Seat, told: Told) -> bool:
    return seat.is_(told.by) or seat.may(Right.KEEP)


def gist(text: str, width: int = 80) -> str:
    return textwrap.shorten(plain(_BLOCK_MARKS.sub(" ", text[: 10 * width])), width, placeholder="…")


class Narrate(Action):
    """Tell what happens next in the scene, as yourself or as your character."""

    action = "narrate"
    label = "Add to the story"
    merges = True

    text: Annotated[Words, Required, if_missing("Write what happens first.")]
    character: EntityId = ""
    """Whose words they are, if not your own."""
    scene: SceneId = ""
    """If it is not the one in play."""

    def play(self, move: Move) -> str:
        scene = move.world.need(self.scene, Scene, "scene") if self.scene else playing(move)
        told = Told(by=move.actor.name, voice=self.voice(move), text=move.as_meant(self.text))
        move.save(replace(scene, log=(*scene.log, told)))
        who = f"{told.by}, as {told.voice.label}," if told.voice else told.by
        return f"{who} wrote in {scene.name}" + (f": “{words}”" if (words := gist(told.text)) else ".")

    def voice(self, move: Move) -> Ref | None:
        if not self.character:
            return None
        page = move.world.need(self.character, Page, "character")
        if not page.is_entity:
            raise NotFound(f"{page.name} is not somebody who can speak.", field="character")
        if not (move.actor.gm or move.actor.is_(owner_of(move.world, page))):
            move.refuse("voice", f"{page.name} is not yours to speak for.", field="character")
        return page.ref


class CorrectEntry(Action):
    """Change what you wrote in a scene. With no words left, the entry is taken out."""

    action = "correct-entry"
    label = "Correct the entry"
    merges = True

    scene: SceneId
    entry: Annotated[OptionalName, Carried]
    """Its `key`, which the scene's page gives."""
    text: Words

    def play(self, move: Move) -> str:
        scene = move.world.need(self.scene, Scene, "scene")
        if (place := scene.places().get(self.entry)) is None:
            raise Stale(f"That entry of {scene.name} has been changed or taken out meanwhile.")
        told = scene.log[place]
        if not may_correct(move.actor, told):
            raise NotAllowed(f"Only whoever wrote an entry, or {Right.KEEP}, may correct it.")
        corrected = (replace(told, text=move.as_meant(self.text), is_event=False),) if self.text else ()
        move.save(replace(scene, log=(*scene.log[:place], *corrected, *scene.log[place + 1 :])))
        did = "corrected an entry in" if corrected else "took an entry out of"
        return f"{move.actor.name} {did} {scene.name}."


class TellEnding(Action):
    """Say in a line how a scene ended. It goes into the session's recap."""

    action = "tell-ending"
    label = "Say how it ended"
    right = Right.KEEP

    scene: SceneId
    ending: Annotated[OptionalLine, Field(title="How it ended")]

    def play(self, move: Move) -> str:
        scene = move.world.need(self.scene, Scene, "scene")
        move.save(replace(scene, ending=move.as_meant(self.ending)))
        return f"{move.actor.name or 'The host'} told how {scene.name} ended."


ACTIONS = (Narrate, CorrectEntry, TellEnding)
