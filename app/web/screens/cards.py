"""Pages in brief, and long lists a screenful at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from flask import request

from app.rules.record import Page, Ref
from app.rules.world import World

T = TypeVar("T")
PER_PAGE = 48


@dataclass(frozen=True, slots=True)
class Card:
    """A name with no page has no id."""

    id: str
    title: str
    kind: str = ""
    picture: str = ""
    note: str = ""


def card(page: Page, note: str = "") -> Card:
    return Card(page.id, page.name, page.kind, page.picture, note)


def card_for(world: World, ref: Ref | str, note: str = "") -> Card:
    """The page's card under its present name, or the bare label if it is no page."""
    if page := world.find(ref, Page):
        return card(page, note)
    return Card("", ref if isinstance(ref, str) else ref.label or ref.id, note=note)


@dataclass(frozen=True, slots=True)
class Paged(Generic[T]):
    entries: Sequence[T]
    total: int
    page: int
    pages: int
    parameter: str

    def showing(self, entries: Sequence[object]) -> "Paged[object]":
        """The same page, with its entries made ready to show."""
        return replace(self, entries=entries)  # type: ignore[arg-type, return-value]


def page_number(parameter: str = "page") -> int:
    return min(max(request.args.get(parameter, 1, type=int), 1), 1_000_000)


def paged(entries: Sequence[T], per_page: int = PER_PAGE, parameter: str = "page") -> Paged[T]:
    """The part of a list that the query string asks for."""
    pages = max(1, -(-len(entries) // per_page))
    page = min(page_number(parameter), pages)
    return Paged(entries[(page - 1) * per_page : page * per_page], len(entries), page, pages, parameter)
