"""A scene's log as its screens show it, and the voices in which a seat may add to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from app.rules.character import Character, player_of
from app.rules.links import linkable
from app.rules.names import fold
from app.rules.record import Page
from app.rules.scene import Scene, current_scene
from app.rules.world import World, index
from app.web.http.visit import Data, Visit
from app.web.screens import prose
from app.web.screens.cards import Card, card, card_for
from wiki_sync.markup import from_markdown
from wiki_sync.markup.blocks import Block

_MOST_VOICES = 8


@dataclass(frozen=True, slots=True)
class Shown:
    key: str
    by: str
    voice: Card | None
    text: str
    html: Markup
    is_event: bool


@lru_cache(maxsize=4096)
def _blocks(markdown: str) -> list[Block]:
    """Every seat fetches the log again after each move."""
    return from_markdown(markdown, headings=True)


def entries(world: World, scene: Scene, last: int = 0) -> list[Shown]:
    return [
        Shown(
            key,
            told.by,
            card_for(world, told.voice) if told.voice else None,
            told.text,
            prose.blocks(_blocks(told.text)),
            told.is_event,
        )
        for key, told in list(zip(scene.places(), scene.log, strict=True))[-last:]
    ]


@index(Page)
def _by_player(world: World, page: Page) -> Iterator[tuple[str, Page]]:
    if page.is_entity and (player := _player(world, page)):
        yield fold(player), page


def _player(world: World, page: Page) -> str:
    return player_of(world, page) if isinstance(page, Character) else getattr(page, "player", "")


def voices(visit: Visit) -> list[tuple[Card, bool]]:
    """One's own characters, and for the GM the cast that nobody plays, each with whether it spoke last."""
    world, scene = visit.world, current_scene(visit.world)
    if not (scene and visit.seat.name):
        return []
    cast = [page for ref in scene.cast if (page := linkable(world, ref))] if visit.seat.gm else []
    pages = [*world.values(_by_player, fold(visit.seat.name)), *(p for p in cast if not _player(world, p))]
    last = next((told.voice for told in reversed(scene.log) if visit.seat.is_(told.by)), None)
    return [(card(each), bool(last and last.id == each.id)) for each in pages[:_MOST_VOICES]]


def about_entry(visit: Visit, given: Mapping[str, str]) -> Data:
    scene = visit.world.find(given.get("scene"), Scene)
    place = scene.places().get(given.get("entry", "")) if scene else None
    return {"text": scene.log[place].text} if scene and place is not None else {}


def about_ending(visit: Visit, given: Mapping[str, str]) -> Data:
    scene = visit.world.find(given.get("scene"), Scene)
    return {"ending": scene.ending} if scene else {}
