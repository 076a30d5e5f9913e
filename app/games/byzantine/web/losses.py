"""Who suffers if a connection is lost, and by how much."""

from app.games.byzantine.rules.city import holders
from app.games.byzantine.rules.history import Loss
from app.rules.record import Ref
from app.rules.world import World
from app.web.http.visit import Data
from app.web.screens.cards import card

_MOST_SHOWN = 12


def losses(world: World, to: Ref) -> Data:
    """Those who are hit hardest, and how many have the connection in all."""
    found = holders(world, to)
    worst = [_shown(each.loss) for each in found[:_MOST_SHOWN]]
    return {"to": to.id or to.label, "worst": worst, "total": len(found)}


def _shown(loss: Loss) -> Data:
    before = loss.before.net_energy
    return {
        "card": card(loss.before),
        "change": loss.change,
        "before": before,
        "after": before + loss.change,
        "cut_off": [passion.name for passion in loss.cut_off],
    }
