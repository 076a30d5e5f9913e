"""Who suffers if a connection is lost, and by how much."""

from app.rules.byzantine.city import holders, who_suffers
from app.rules.record import Ref
from app.rules.world import World
from app.web.cards import card
from app.web.visit import Data

_MOST_SHOWN = 24


def losses(world: World, to: Ref) -> Data:
    """Those who are hit hardest, and how many have the connection in all."""
    worst = [
        {
            "card": card(loss.before),
            "change": loss.change,
            "before": loss.before.net_energy,
            "after": loss.after.net_energy,
            "cut_off": [passion.name for passion in loss.cut_off],
        }
        for loss in who_suffers(world, to, _MOST_SHOWN)
    ]
    return {"to": to.id or to.label, "worst": worst, "total": len(holders(world, to))}
