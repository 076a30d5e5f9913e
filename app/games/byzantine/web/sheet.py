"""A denizen's sheet: whole on its page, and in brief elsewhere."""

from app.games.byzantine.rules import capabilities, passions
from app.games.byzantine.rules.gm_notes import other_sides
from app.games.byzantine.rules.history import net_over_time
from app.games.byzantine.rules.record import Denizen, Status
from app.games.byzantine.rules.review import part_to_resume, parts_done
from app.games.byzantine.web import secrets
from app.games.byzantine.web.chart import MOST_CHANGES, chart
from app.games.byzantine.web.losses import losses
from app.rules.prepared import Prepared
from app.rules.seat import Right, Seat
from app.web.http.visit import Data, Visit
from app.web.screens.cards import card, paged


def acting_for(seat: Seat, denizen: Denizen) -> dict[str, str] | None:
    """What this seat's forms on a sheet are given, or None if it may only read the sheet."""
    if seat.gm or seat.is_(denizen.player):
        return {"denizen": denizen.id}
    return {"denizen": denizen.id, "as": denizen.player} if seat.may(Right.KEEP) and denizen.player else None


def brief(denizen: Denizen) -> Data:
    history = net_over_time(denizen)
    draft = denizen.status is Status.DRAFT
    return {
        "card": card(denizen, denizen.concept or denizen.cover or denizen.profession),
        "player": denizen.player,
        "net_energy": denizen.net_energy,
        "resume": (part_to_resume(denizen) or "review") if draft else None,
        "latest": history[-1].reason if len(history) > 1 else "",
        "cut_off": [passion.name for passion in passions.cut_off(denizen)],
    }


def details(visit: Visit, denizen: Denizen) -> Data:
    history = net_over_time(denizen)
    return {
        **brief(denizen),
        "given": acting_for(visit.seat, denizen),
        "done": parts_done(denizen) if denizen.status is Status.DRAFT else {},
        "abilities": capabilities.nine_abilities(denizen),
        "unexplained": [each.name for each in passions.unexplained(denizen)],
        "chart": chart(history),
        "history": paged(history[::-1], MOST_CHANGES, "changes"),
        "other_sides": other_sides(visit.vault, denizen),
        "prepared": visit.vault.all(Prepared, denizen.id),
        **secrets.about(visit, denizen.ref),
        "losses": losses(visit.world, denizen.ref),
    }
