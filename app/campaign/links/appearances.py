"""Where a page turns up: the pages that mention it, the sessions it appeared in, and its gallery shelves."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from app.campaign.links.ties import ENTITY_KINDS, ends, in_play, resolve
from app.games.byzantine.rules.record import Denizen
from app.games.panorama.rules.record import Conflict
from app.rules.character import Character
from app.rules.element import Element, Topic
from app.rules.names import fold
from app.rules.record import Page, Ref, Session, session_number
from app.rules.scene import Link, Scene
from app.rules.world import Index, World, index

V = TypeVar("V")
T = TypeVar("T")


def _summary(world: World, filed: Index[str, V], page_id: str, summarise: Callable[[list[V]], T]) -> T:
    """Links are filed as they were written, so those to a page's merged duplicates are added here."""
    if duplicates := world.duplicates_of(page_id):
        return summarise([value for each in (page_id, *duplicates) for value in world.values(filed, each)])
    return world.summary(filed, page_id, summarise)


def _targets(world: World, page: Page) -> set[str]:
    """The pages that it links to. A scene's cast and a link's ends count even when typed without a link."""
    targets = set(page.links)
    if isinstance(page, Scene | Link):
        named = page.between if isinstance(page, Link) else (page.place, *page.cast, *page.about)
        targets.update(resolve(world, ref)[0] for ref in named if ref and not ref.id)
    return targets - {"", page.id}


@index(Page)
def _mentions(world: World, page: Page) -> Iterator[tuple[str, tuple[bool, str]]]:
    targets = set() if page.is_index else _targets(world, page)
    if isinstance(page, Link) and (joined := ends(world, page)):
        targets -= {*joined, *(ref.id for ref in page.between)}
    if isinstance(page, Denizen):
        targets -= {row.to.id for row in page.connections}
    mention = page.kind not in ENTITY_KINDS, page.id
    return ((target, mention) for target in targets)


def _ids(entries: list[tuple[bool, str]]) -> list[str]:
    return [page_id for _, page_id in sorted(set(entries))]


def mentions(world: World, page_id: str) -> list[str]:
    """The pages that link to it, entities first. Those that are among its `links_of` are left out."""
    return _summary(world, _mentions, page_id, _ids)


@index(Page)
def _sessions(world: World, page: Page) -> Iterator[tuple[str, Ref]]:
    home = page.ref if isinstance(page, Session) else page.session
    questions = page.questions if isinstance(page, Topic) else ()
    for session in (page.session, *[reply.session for asked in questions for reply in asked.replies]):
        if session:
            yield page.id, session
    if home and isinstance(page, Session | Scene | Conflict | Link):
        yield from ((target, home) for target in _targets(world, page) if not target.startswith("session/"))


def _latest_first(sessions: list[Ref]) -> list[Ref]:
    distinct = {session.id or session.label: session for session in sessions}
    return sorted(distinct.values(), key=session_number, reverse=True)


def sessions_of(world: World, page_id: str) -> list[Ref]:
    """Those in which it was made, asked about, linked, on stage or written up, the latest first."""
    return _summary(world, _sessions, page_id, _latest_first)


class Shelf(NamedTuple):
    """With no kind it holds every entity. A category is an element's or a character's own `Kind:`."""

    kind: str = ""
    category: str = ""


def _number(page: Page) -> int:
    if isinstance(page, Session):
        return session_number(page.ref)
    return page.number if isinstance(page, Scene) else 0


@index(Page)
def _shelves(world: World, page: Page) -> Iterator[tuple[Shelf, tuple[bool, int, str, str]]]:
    if not in_play(page):
        return
    number = _number(page)
    place = (not (page.picture or number), -number, fold(page.name).removeprefix("the "), page.id)
    yield Shelf(page.kind), place
    if page.kind in ENTITY_KINDS:
        yield Shelf(), place
    if isinstance(page, Element | Character) and page.category:
        yield Shelf(page.kind, page.category.lower()), place


def _in_order(places: list[tuple[bool, int, str, str]]) -> list[str]:
    return [place[-1] for place in sorted(places)]


def on_shelf(world: World, shelf: Shelf) -> list[str]:
    """Pages with pictures first and then by name; scenes and sessions, the latest first."""
    return world.summary(_shelves, shelf, _in_order)


def shelf_sizes(world: World) -> dict[Shelf, int]:
    return {shelf: len(world.bucket(_shelves, shelf)) for shelf in world.keys(_shelves)}
