"""What Panorama puts on a seat's home."""

from app.games.panorama.rules import characters, points, seeding, table
from app.games.panorama.web import ballots, phases, scenes, sheets, threads, trays
from app.rules.character import Character
from app.web.http.visit import Data, Visit
from app.web.screens.cards import card

_MOST_CREATED = 4
_MOST_FROM_TRAY = 4


def home(visit: Visit) -> Data:
    world, name = visit.world, visit.seat.name
    participant = visit.start.participant(name)
    played = world.find(participant.plays, Character) if participant else None
    progress, created = phases.progress(world), characters.created_by(world, name) if name else []
    others = [each for each in created[: _MOST_CREATED + 1] if not played or each != played.id]
    return {
        "progress": progress,
        "balances": points.balances(world),
        "sheet": played and sheets.sheet(visit, played),
        "created": sheets.created_cards(world, others[:_MOST_CREATED]),
        "created_count": len(created),
        "seeds": [card(seed) for seed in seeding.seeds(world)] if not table.seeded(world) else [],
        "overheard": threads.overheard(visit),
        "ballots": ballots.watched(visit),
        "play": scenes.on_stage(visit),
        "tray": trays.tray_of(visit)[:_MOST_FROM_TRAY],
    }
