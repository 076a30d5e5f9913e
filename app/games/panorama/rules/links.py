"""The web of links: which pages each one joins, and which link of a pair earns the point."""

from collections.abc import Iterator

from app.games.panorama.rules import table
from app.rules.character import Character
from app.rules.element import Element, Topic
from app.rules.record import Finding, Ref
from app.rules.scene import Link
from app.rules.sessions import place_of
from app.rules.world import World, index

PAIR = "pair"


def linkable(world: World, ref: Ref) -> Topic | None:
    return world.find(ref, Element) or world.find(ref, Character)


def ends(world: World, link: Link) -> list[Topic]:
    return [page for ref in link.between if (page := linkable(world, ref))]


def _pair(world: World, link: Link) -> frozenset[str] | None:
    pair = frozenset(page.id for page in ends(world, link))
    return pair if len(pair) == len(link.between) == 2 and not link.withdrawn else None


@index(Link)
def _pairs(world: World, link: Link) -> Iterator[tuple[frozenset[str], tuple[bool, Ref | None, str]]]:
    """A link that the GM let stand beside another is the later one."""
    if pair := _pair(world, link):
        repeat = any(ruling.rule == PAIR for ruling in link.rulings)
        yield pair, (repeat, link.session, link.id)


@index(Link)
def by_end(world: World, link: Link) -> Iterator[tuple[str, Link]]:
    for page_id in _pair(world, link) or ():
        yield page_id, link


def link_between(world: World, pair: frozenset[str]) -> str:
    """The id of the first link between two pages, if there is one."""
    found = world.values(_pairs, pair)
    if len(found) > 1:  # Only then does it matter, to this pair, which session came first.
        return min((repeat, place_of(world, session), link) for repeat, session, link in found)[2]
    return found[0][2] if found else ""


def first_link(world: World, link: Link) -> str:
    """A pair pays once: the id of the link that earns for this one's pair."""
    pair = _pair(world, link)
    return link_between(world, pair) if pair else ""


def audit(world: World, link: Link) -> Iterator[Finding]:
    yield from table.strangers(world, link, "found_by", link.found_by)
    if link.withdrawn:
        return
    if not link.found_by:
        yield link.warning("finder", "found_by", "Add “Found by”, or nobody earns this link's point.")
    found = ends(world, link)
    if len(link.between) != 2:
        yield link.error("link-ends", "between", "A link is between two pages: write “Between: A and B”.")
    elif len(found) != 2:
        lost = next(ref for ref in link.between if not linkable(world, ref))
        message = f"There is no element or character “{lost.label or lost.id}”. Link to its page."
        yield link.error("link-ends", "between", message)
    elif found[0].id == found[1].id:
        yield link.error("link-ends", "between", f"{found[0].name} cannot be linked to itself.")
    elif (first := first_link(world, link)) != link.id:
        yield link.warning(PAIR, "between", f"{first} already links these two, so this earns no point.")
