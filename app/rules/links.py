"""Which pages each link joins."""

from collections.abc import Iterator

from app.rules.character import Character
from app.rules.element import Element
from app.rules.record import Finding, Page, Ref
from app.rules.scene import Link
from app.rules.world import World, index


def linkable(world: World, ref: Ref | str) -> Page | None:
    page = world.find(ref, Element) or world.find(ref, Character) or world.find(ref, Page)
    return page if page and page.is_entity else None


def ends(world: World, link: Link) -> list[Page]:
    return [page for ref in link.between if (page := linkable(world, ref))]


def pair_of(world: World, link: Link) -> frozenset[str] | None:
    pair = frozenset(page.id for page in ends(world, link))
    return pair if len(pair) == len(link.between) == 2 and not link.withdrawn else None


@index(Link)
def by_end(world: World, link: Link) -> Iterator[tuple[str, Link]]:
    for page_id in pair_of(world, link) or ():
        yield page_id, link


def audit(world: World, link: Link) -> Iterator[Finding]:
    if link.withdrawn:
        return
    found = ends(world, link)
    if len(link.between) != 2:
        yield link.error("link-ends", "between", "A link is between two pages: write “Between: A and B”.")
    elif len(found) != 2:
        lost = next(ref for ref in link.between if not linkable(world, ref))
        message = f"There is no element or character “{lost.label or lost.id}”. Link to its page."
        yield link.error("link-ends", "between", message)
    elif found[0].id == found[1].id:
        yield link.error("link-ends", "between", f"{found[0].name} cannot be linked to itself.")
