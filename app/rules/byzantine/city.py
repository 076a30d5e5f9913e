"""The city's web: who is tied to what, across all the sheets.

A connection is the page that it links to. Without a link it is known by its name, so the same name on two
sheets is one person, place or thing. Its *key* is that page's id, or else the folded name.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from app.rules.byzantine.history import Loss, losing
from app.rules.byzantine.interview import roles
from app.rules.byzantine.record import Connection, Denizen, Kind, Stratum
from app.rules.element import Element
from app.rules.names import fold
from app.rules.record import Page, Ref
from app.rules.world import World, index

MOST_OFFERS = 12
_STEM = 2
"""How many letters of each word a name is filed under."""
_KINDS = {fold(kind): kind for kind in Kind}


def page_of(world: World, to: Ref) -> Page | None:
    """The page of a connection, if it has one."""
    linked = world.find(to.id, Page) if to.id else None
    return linked or world.find(to.label, Denizen) or world.find(to.label, Element)


def key_of(world: World, to: Ref) -> str:
    page = page_of(world, to)
    return page.id if page else fold(to.label or to.id)


def kind_of(page: Page) -> Kind | None:
    if isinstance(page, Element):
        return _KINDS.get(fold(page.category))
    return Kind.PERSON if isinstance(page, Denizen) else None


def stratum_of(page: Page | None) -> Stratum | None:
    if isinstance(page, Element):
        return Stratum.named(page.stratum)
    return page.stratum if isinstance(page, Denizen) else None


@index(Denizen)
def _ties(world: World, denizen: Denizen) -> Iterator[tuple[str, tuple[int, str]]]:
    lost: Counter[str] = Counter()
    for connection in denizen.connections:
        lost[key_of(world, connection.to)] -= connection.net
    yield from ((key, (change, denizen.id)) for key, change in lost.items())


def holders(world: World, to: Ref) -> list[str]:
    """The ids of the denizens who have this connection, led by those who get most from it."""
    return world.summary(_ties, key_of(world, to), _ranked)


def tied_to(world: World, to: Ref, most: int | None = None) -> list[tuple[Denizen, list[Connection]]]:
    """Each denizen who has this connection, with its row. After a merge one sheet may have two."""
    denizens = (world.need(page_id, Denizen) for page_id in holders(world, to)[:most])
    return [(denizen, rows_for(world, denizen, to)) for denizen in denizens]


def rows_for(world: World, denizen: Denizen, to: Ref) -> list[Connection]:
    key = key_of(world, to)
    return [each for each in denizen.connections if key_of(world, each.to) == key]


def who_suffers(world: World, to: Ref, most: int | None = None) -> list[Loss]:
    """What it would do to each denizen if this were lost to the city, the worst first."""
    return [losing(denizen, rows) for denizen, rows in tied_to(world, to, most)]


@dataclass(frozen=True, slots=True)
class Node:
    """A denizen, or a person, place or thing."""

    key: str
    name: str
    kind: Kind | None
    page: str
    """Empty while it has no page."""
    stratum: Stratum | None
    """Its own, or else that of a denizen who has it."""
    denizen: bool = False
    picture: str = ""


def _page_node(page: Page) -> Node:
    denizen = isinstance(page, Denizen)
    return Node(page.id, page.name, kind_of(page), page.id, stratum_of(page), denizen, page.picture)


def _node(world: World, denizen: Denizen, connection: Connection) -> Node:
    page = page_of(world, connection.to)
    if page is None:
        return Node(fold(connection.name), connection.name, connection.kind, "", denizen.stratum)
    node = _page_node(page)
    stratum = node.stratum or (None if node.denizen else denizen.stratum)
    return replace(node, kind=node.kind or connection.kind, stratum=stratum)


@index(Page)
def _known(world: World, page: Page) -> Iterator[tuple[tuple[str, str], Node]]:
    """Everything that has a name, by the role it has for someone, by kind and by the start of each word."""
    nodes = [_page_node(page)] if isinstance(page, Denizen | Element) and page.title else []
    if isinstance(page, Denizen):
        for connection in page.connections:
            nodes.append(node := _node(world, page, connection))
            yield from ((("role", fold(role)), node) for role in roles(connection))
    for node in nodes:
        yield ("kind", node.kind or ""), node
        stems = {word[:length] for word in fold(node.name).split() for length in range(1, _STEM + 1)}
        yield from ((("stem", stem), node) for stem in stems)


def offers(world: World, denizen: Denizen, role: str, kind: Kind, typed: str = "") -> list[Node]:
    """What others have already made and this denizen lacks: for a role and then a kind, or as typed."""
    words = fold(typed).split()
    shelves = [("stem", max(words, key=len)[:_STEM])] if words else [("role", fold(role)), ("kind", kind)]
    taken = {denizen.id, *(key_of(world, each.to) for each in denizen.connections)}
    found: dict[str, Node] = {}
    for node in chain.from_iterable(nodes for key in shelves for nodes in world.bucket(_known, key).values()):
        name = f" {fold(node.name)}"
        if node.key not in taken and all(f" {word}" in name for word in words):
            found.setdefault(node.key, node)
            if len(found) == MOST_OFFERS:
                break
    return list(found.values())


@dataclass(frozen=True, slots=True)
class Thread:
    """One row of a sheet, between two nodes' keys."""

    denizen: str
    to: str
    net: int


@dataclass(frozen=True, slots=True)
class City:
    strata: dict[Stratum | None, list[Node]]
    """All nine from the top down, then (under None) what has no stratum. Denizens lead each list."""
    threads: list[Thread]


@index(Denizen)
def _enrolled(world: World, denizen: Denizen) -> Iterator[tuple[None, tuple[int, str]]]:
    played = any(who.plays and who.plays.id == denizen.id for who in world.start.participants)
    yield None, (not played, denizen.id)


def _ranked(ranks: list[tuple[int, str]]) -> list[str]:
    return [page_id for _, page_id in sorted(ranks)]


def census(world: World) -> list[str]:
    """The ids of all denizens, led by those that the start page says are played."""
    return world.summary(_enrolled, None, _ranked)


def city(world: World, denizens: Sequence[Denizen]) -> City:
    """The web around these denizens."""
    nodes = {denizen.id: _page_node(denizen) for denizen in denizens}
    threads = []
    for denizen in denizens:
        for connection in denizen.connections:
            node = _node(world, denizen, connection)
            threads.append(Thread(denizen.id, node.key, connection.net))
            if node.key not in nodes or nodes[node.key].stratum is None:
                nodes[node.key] = node
    strata: dict[Stratum | None, list[Node]] = {stratum: [] for stratum in (*Stratum, None)}
    for node in nodes.values():
        strata[node.stratum].append(node)
    return City(strata, threads)
