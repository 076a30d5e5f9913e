"""Byzantine as the app sees it."""

from collections.abc import Iterator
from itertools import chain

from app.games.byzantine.rules.actions import (
    connections,
    creation,
    day,
    other_side,
    play,
    ratings,
    renaming,
    sharing,
)
from app.games.byzantine.rules.city import denizens_of
from app.games.byzantine.rules.gm_notes import OtherSide
from app.games.byzantine.rules.record import Denizen, Status
from app.games.byzantine.rules.review import audit
from app.rules import moves
from app.rules.element import plain
from app.rules.game import Game, Prompt
from app.rules.moves.characters import PlayCharacter
from app.rules.prepared import Prepared
from app.rules.record import START, Role
from app.rules.world import World, index

_MOST_PROMPTS = 20
"""For one participant at a time."""


@index(Denizen)
def _waiting(world: World, denizen: Denizen) -> Iterator[tuple[str, Prompt]]:
    who = world.start.participant(denizen.player)
    if who is None:
        return
    if denizen.status is Status.DRAFT:
        yield who.name, Prompt(who.name, f"Finish making {denizen.name}", denizen.id)
    for request in denizen.requests:
        if not request.answer:
            text = f"{request.by} asks about {request.connection or denizen.name}: {plain(request.text)}"
            given = {"denizen": denizen.id, "connection": request.connection, "question": request.text}
            yield who.name, Prompt(who.name, text, denizen.id, play.Refine.action, given)


def _first_prompts(prompts: list[Prompt]) -> list[Prompt]:
    return sorted(prompts, key=lambda prompt: prompt.page)[:_MOST_PROMPTS]


def _prompts(world: World) -> Iterator[Prompt]:
    for who in world.start.participants:
        if who.role is Role.PLAYER and not denizens_of(world, who.name):
            yield Prompt(who.name, "Make your denizen", START, creation.CreateDenizen.action)
        yield from world.summary(_waiting, who.name, _first_prompts)
    yield from moves.prompts(world)


def _report(world: World) -> dict[str, object]:
    denizens = sorted(world.all(Denizen), key=lambda denizen: denizen.id)
    return {"denizens": {denizen.id: {"net_energy": denizen.net_energy} for denizen in denizens}}


GAME = Game(
    name="Byzantine",
    actions=(
        creation.CreateDenizen,
        creation.SetConcept,
        day.AnswerStep,
        day.SkipStep,
        day.AddQuestion,
        connections.SaveConnections,
        sharing.DescribeConnection,
        ratings.SavePassions,
        creation.SetProfession,
        ratings.SaveAbilities,
        creation.SetSpecialties,
        creation.ApplyFix,
        creation.FinishDenizen,
        creation.ReopenDenizen,
        creation.DiscardDenizen,
        renaming.Rename,
        play.AddConnection,
        play.ChangeConnection,
        play.EndConnection,
        play.AskToRefine,
        play.Refine,
        other_side.SetOtherSide,
        other_side.DropOtherSide,
        *(action for action in moves.ACTIONS if action is not PlayCharacter),
    ),
    hidden=(OtherSide, Prepared),
    audit=lambda world, page: chain(audit(world, page), moves.audit(world, page)),
    report=_report,
    prompts=_prompts,
)
