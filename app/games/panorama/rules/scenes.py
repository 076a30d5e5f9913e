"""When scenes are played, and what leads up to them."""

from collections.abc import Iterator

from app.games.panorama.rules import table
from app.games.panorama.rules.table import Phase
from app.rules.game import Prompt
from app.rules.move import Move
from app.rules.moves import scenes
from app.rules.record import START
from app.rules.scene import current_scene
from app.rules.world import World


class OpenScene(scenes.OpenScene):
    """Set up a scene, once Scene play has begun. The one before it ends."""

    def play(self, move: Move) -> str:
        table.require_phase(move, "Scenes are played", Phase.SCENES)
        return super().play(move)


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
