"""What the forms that change a character's reputations offer."""

from collections.abc import Mapping

from app.games.panorama.rules import brags, table
from app.rules.character import BRAGGART, Character
from app.rules.names import same
from app.web.http.visit import Data, Visit
from app.web.screens.world.scenes import faces, places


def about(visit: Visit, given: Mapping[str, str]) -> Data:
    world = visit.world
    character = world.find(given.get("character"), Character)
    if not character:
        return {}
    return {
        "character": character,
        "director": table.director(world, character),
        "traits": [trait for trait in character.traits if not same(trait.name, BRAGGART)],
        "claims": brags.standing(world, character),
        "braggart": character.rating(BRAGGART),
        "faces": [each for each in faces(world) if each.id != character.id],
        "places": places(world),
    }
