"""The city's web: who is tied to what, across all the sheets.

A connection is the page that it links to. Without a link it is known by its name, so the same name on two
sheets is one person, place or thing. Its *key* is that page's id, or else the folded name.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from app.games.byzantine.rules.history import Loss, losing
from app.games.byzantine.rules.interview import roles
from app.games.byzantine.rules.record import Connection, Denizen, Kind, Stratum
from app.rules.character import Character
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
    named = (world.find(to.label, kind) for kind in (Denizen, Element, Character))
    return linked or next(filter(None, named), None)


def key_of(world: World, to: Ref) -> str:
    page = page_of(world, to)
    return page.id if page else fold(to.label or to.id)


def kind_of(page: Page) -> Kind | None:
    if isinstance(page, Element):
        return _KINDS.get(fold(page.category))
    return Kind.PERSON if isinstance(page, Denizen | Character) else None


def stratum_of(page: Page | None) -> Stratum | None:
    if isinstance(page, Element):
        return Stratum.named(page.stratum)
    return page.stratum if isinstance(page, Denizen) else None


@dataclass(frozen=True)
class Holder:
    """A denizen who has some connection, and its row. After a merge one sheet may have two."""

    denizen: Denizen
    rows: list[Connection]

    @cached_property
    def loss(self) -> Loss:
        """What it would do to them if it were lost to the city."""
        return losing(self.denizen, self.rows)


@index(Denizen)
def _holders(world: World, denizen: Denizen) -> Iterator[tuple[str, Holder]]:
    rows = defaultdict(list)
    for connection in denizen.connections:
        rows[key_of(world, connection.to)].append(connection)
    yield from ((key, Holder(denizen, each)) for key, each in rows.items())


def _by_gain(found: list[Holder]) -> list[Holder]:
    return sorted(found, key=lambda each: (-sum(row.net for row in each.rows), each.denizen.id))


def holders(world: World, to: Ref) -> Sequence[Holder]:
    """Those who have this connection, led by those who get most from it."""
    return world.summary(_holders, key_of(world, to), _by_gain)


@index(Denizen)
def _lost(world: World, denizen: Denizen) -> Iterator[tuple[str, Holder]]:
    yield from ((key_of(world, row.to), Holder(denizen, [row])) for row in denizen.lost)


def former_holders(world: World, to: Ref) -> Sequence[Holder]:
    return world.summary(_lost, key_of(world, to), _by_gain)


def _gone(world: World, node: "Node") -> bool:
    """Everybody who had it has lost it."""
    return not node.denizen and bool(world.bucket(_lost, node.key)) and not world.bucket(_holders, node.key)


def row_named(world: World, denizen: Denizen, name: str) -> Connection | None:
    """The sheet's row of this name, or for the page that this name or id means."""
    key = key_of(world, Ref("", name))
    meant = (each for each in denizen.connections if key_of(world, each.to) == key)
    return denizen.connection(name) or next(meant, None)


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
        if node.key not in taken and all(f" {word}" in name for word in words) and not _gone(world, node):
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
def _by_player(world: World, denizen: Denizen) -> Iterator[tuple[str, str]]:
    yield fold(denizen.player), denizen.id


def denizens_of(world: World, player: str) -> list[str]:
    return world.summary(_by_player, fold(player), sorted)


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
