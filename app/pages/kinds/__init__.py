"""The kinds of page: those that every campaign keeps, and those that the games add."""

from functools import cache
from typing import Any

from app import games
from app.pages.indexes import Index
from app.pages.kind import Kind
from app.pages.kinds.character import CharacterKind
from app.pages.kinds.element import ElementKind
from app.pages.kinds.link import LinkKind
from app.pages.kinds.map import MapKind
from app.pages.kinds.note import GalleryKind, NoteKind
from app.pages.kinds.scene import SceneKind
from app.pages.kinds.session import SessionKind
from app.pages.kinds.start import StartKind
from app.rules.record import START, Note, Page

_SHARED: tuple[type[Kind[Any]], ...] = (
    StartKind,
    NoteKind,
    GalleryKind,
    SessionKind,
    CharacterKind,
    ElementKind,
    LinkKind,
    SceneKind,
    MapKind,
)


@cache
def kinds() -> dict[str, Kind[Any]]:
    """By name, in the order of their ranks."""
    added = (kind for each in games.declared("pages", "KINDS").values() for kind in each)
    return {kind.entity.kind: kind() for kind in sorted((*_SHARED, *added), key=lambda kind: kind.rank)}


def kind_for(page: Page) -> Kind[Any]:
    return kinds()[page.kind]


def kind_of(page_id: str) -> Kind[Any]:
    folder, _, slug = page_id.partition("/")
    known = page_id == START or (slug and folder != START and folder in kinds())
    return kinds()[folder if known else Note.kind]


@cache
def indexes() -> list[Index]:
    return sorted(index for kind in kinds().values() for index in kind.indexes)


@cache
def recap_headings() -> list[str]:
    ranks = {heading: rank for kind in kinds().values() for heading, rank in kind.headings.items()}
    return sorted(ranks, key=ranks.__getitem__)
