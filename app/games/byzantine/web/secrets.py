"""What the GM hides about a connection shows wherever that connection does."""

from app.games.byzantine.rules.city import former_holders, holders, page_of
from app.games.byzantine.rules.gm_notes import OtherSide, other_sides
from app.games.byzantine.rules.record import Denizen
from app.rules.common.secrets import Secret
from app.rules.names import fold, same
from app.rules.record import Ref
from app.web.http.visit import Data, Visit
from app.web.screens.cards import card_for, paged


def about(visit: Visit, to: Ref) -> Data:
    """The secrets on its own page and on any sheet that has or had it, and the other side's figures."""
    if not visit.seat.gm:
        return {"secrets": [], "sides": []}
    world, page = visit.world, page_of(visit.world, to)
    secrets, sides = visit.vault.all(Secret, page.id) if page else [], []
    for holder in (*holders(world, to), *former_holders(world, to)):
        denizen = holder.denizen
        for row in holder.rows:
            secrets += (each for each in visit.vault.all(Secret, denizen.id) if same(each.about, row.name))
            if side := other_sides(visit.vault, denizen).get(row.name):
                sides.append(_shown(visit, side))
    return {"secrets": list(dict.fromkeys(secrets)), "sides": sides}


def listed(visit: Visit) -> Data:
    """All the other sides' figures, for the list of secrets."""
    shown = paged(visit.vault.all(OtherSide), parameter="sides")
    return {"sides": shown.showing([_shown(visit, side) for side in shown.entries])}


def _shown(visit: Visit, side: OtherSide) -> Data:
    denizen = visit.world.find(side.page, Denizen)
    rows = (*denizen.connections, *denizen.lost) if denizen else ()
    name = next((each.name for each in rows if fold(each.name) == side.key), side.key)
    lost = not (denizen and denizen.connection(name))
    return {"holder": card_for(visit.world, side.page), "name": name, "lost": lost, "side": side}
