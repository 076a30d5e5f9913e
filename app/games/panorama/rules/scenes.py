"""When scenes are played, and what leads up to them."""

from collections.abc import Iterator

from app.games.panorama.rules import dice, table
from app.games.panorama.rules.conflicts import conflicts_in
from app.games.panorama.rules.table import Phase
from app.rules.game import Prompt
from app.rules.move import Move
from app.rules.moves import scenes
from app.rules.names import listed
from app.rules.record import START
from app.rules.scene import Scene, current_scene
from app.rules.world import World


def left_open(world: World, scene: Scene | None) -> list[str]:
    """What the conflicts of a scene still wait for. Its end settles none of it."""
    told = []
    for conflict in conflicts_in(world, scene) if scene else ():
        if conflict.open:
            told.append(f"{conflict.name} is still undecided.")
        elif conflict.winner and (owing := listed(each.who for each in dice.prompts(world, conflict))):
            told.append(f"{conflict.name} still waits for the dice of {owing}.")
    return told


def _ending(move: Move, scene: Scene | None, summary: str) -> str:
    # A winner who was typed in on the wiki has called for no roll.
    for conflict in conflicts_in(move.world, scene) if scene else ():
        dice.keep_rolls_called(move, conflict)
    return summary + move.tally("".join(f" {each}" for each in left_open(move.world, scene)))


class OpenScene(scenes.OpenScene):
    """Set up a scene, once Scene play has begun. The one before it ends."""

    def play(self, move: Move) -> str:
        table.require_phase(move, "Scenes are played", Phase.SCENES)
        return _ending(move, current_scene(move.world), super().play(move))


class EndScene(scenes.EndScene):
    """End the scene in play. Its undecided conflicts and unrolled dice go on waiting."""

    def play(self, move: Move) -> str:
        return _ending(move, current_scene(move.world), super().play(move))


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
