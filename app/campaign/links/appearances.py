"""Where a page turns up: the pages that mention it, the sessions it appeared in, and its gallery shelves."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from app.pages.kinds import kind_for
from app.rules.element import Topic
from app.rules.names import fold
from app.rules.record import Page, Ref, Session
from app.rules.sessions import place_of
from app.rules.ties import Strength, in_play, resolve
from app.rules.world import Index, World, index

V = TypeVar("V")
T = TypeVar("T")


def _summary(world: World, filed: Index[str, V], page_id: str, summarise: Callable[[list[V]], T]) -> T:
    """Links are filed as they were written, so those to a page's merged duplicates are added here."""
    if duplicates := world.duplicates_of(page_id):
        return summarise([value for each in (page_id, *duplicates) for value in world.values(filed, each)])
    return world.summary(filed, page_id, summarise)


def _targets(world: World, page: Page) -> set[str]:
    named = (resolve(world, ref)[0] for ref in kind_for(page).names(page) if ref and not ref.id)
    return {*page.links, *named} - {"", page.id}


@index(Page, drafts=True)
def _mentions(world: World, page: Page) -> Iterator[tuple[str, tuple[bool, str]]]:
    ties = kind_for(page).ties(world, page)
    linked = {end for key, tie in ties if tie.strength <= Strength.LINK for end in (key, tie.key)}
    for target in () if page.is_index else _targets(world, page):
        if not linked or resolve(world, target)[0] not in linked:
            yield target, (not page.is_entity, page.id)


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
    if home and kind_for(page).is_event:
        yield from ((target, home) for target in _targets(world, page) if not target.startswith("session/"))


def _distinct(sessions: list[Ref]) -> list[Ref]:
    return list({session.id or session.label: session for session in sessions}.values())


def sessions_of(world: World, page_id: str) -> list[Ref]:
    """Those in which it was made, asked about, linked, on stage or written up, the latest first."""
    return sorted(_summary(world, _sessions, page_id, _distinct), key=partial(place_of, world), reverse=True)


class Shelf(NamedTuple):
    """With no kind it holds every entity. A category is an element's or a character's own `Kind:`."""

    kind: str = ""
    category: str = ""


@index(Page)
def _shelves(world: World, page: Page) -> Iterator[tuple[Shelf, tuple[bool, int, str, str]]]:
    if not in_play(page):
        return
    kind = kind_for(page)
    number = kind.number(world, page)
    place = (not (page.picture or number), -number, fold(page.name).removeprefix("the "), page.id)
    yield Shelf(page.kind), place
    if page.is_entity:
        yield Shelf(), place
    if category := kind.category(page):
        yield Shelf(page.kind, category.lower()), place


def _in_order(places: list[tuple[bool, int, str, str]]) -> list[str]:
    return [place[-1] for place in sorted(places)]


def on_shelf(world: World, shelf: Shelf) -> list[str]:
    """Pages with pictures first and then by name; scenes and sessions, the latest first."""
    return world.summary(_shelves, shelf, _in_order)


def shelf_sizes(world: World) -> dict[Shelf, int]:
    return {shelf: len(world.bucket(_shelves, shelf)) for shelf in world.keys(_shelves)}
