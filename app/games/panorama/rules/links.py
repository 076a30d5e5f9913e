"""Which link of a pair earns the point."""

from collections.abc import Iterator

from app.games.panorama.rules import table
from app.rules.links import pair_of
from app.rules.record import Finding, Ref
from app.rules.scene import Link
from app.rules.sessions import place_of
from app.rules.world import World, index

PAIR = "pair"


@index(Link)
def _pairs(world: World, link: Link) -> Iterator[tuple[frozenset[str], tuple[bool, Ref | None, str]]]:
    """A link that the GM let stand beside another is the later one."""
    if pair := pair_of(world, link):
        repeat = any(ruling.rule == PAIR for ruling in link.rulings)
        yield pair, (repeat, link.session, link.id)


def link_between(world: World, pair: frozenset[str]) -> str:
    """The id of the first link between two pages, if there is one."""
    found = world.values(_pairs, pair)
    if len(found) > 1:  # Only then does it matter, to this pair, which session came first.
        return min((repeat, place_of(world, session), link) for repeat, session, link in found)[2]
    return found[0][2] if found else ""


def first_link(world: World, link: Link) -> str:
    """A pair pays once: the id of the link that earns for this one's pair."""
    pair = pair_of(world, link)
    return link_between(world, pair) if pair else ""


def audit(world: World, link: Link) -> Iterator[Finding]:
    yield from table.strangers(world, link, "found_by", link.found_by)
    if link.withdrawn:
        return
    if not link.found_by:
        yield link.warning("finder", "found_by", "Add “Found by”, or nobody earns this link's point.")
    if (first := first_link(world, link)) not in ("", link.id):
        yield link.warning(PAIR, "between", f"{first} already links these two, so this earns no point.")
