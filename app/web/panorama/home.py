"""What Panorama puts on a seat's home."""

from app.rules.panorama import characters, points, seeding, table
from app.rules.panorama.record import Character
from app.web.cards import card
from app.web.panorama import ballots, phases, scenes, sheets, threads, trays
from app.web.visit import Data, Visit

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
