"""What a page's place on the wiki says of it, and what a new page must say to stand in its place."""

from dataclasses import replace

from app.rules.names import fold
from app.rules.record import START, Page
from wiki_sync.markup import Markup
from wiki_sync.markup.blocks import Infobox, Parameter
from wiki_sync.markup.naming import Naming
from wiki_sync.places.style import footer

PLAYED, UNPLAYED = "PC", "NPC"
"""As a place's category, these only say where a new character goes: the roster says who plays whom."""


def placed(page: Page, naming: Naming) -> Page:
    """With its place's category unless it has its own, and the names of the redirects to it."""
    directory = naming.directory
    place = directory.place(page.id) if directory.places else None
    if place and place.category not in ("", PLAYED, UNPLAYED) and getattr(page, "category", None) == "":
        page = replace(page, category=place.category)  # type: ignore[call-arg]
    if aliases := directory.aliases(page.id):
        known = {fold(name) for name in (page.title, *page.old_names)}
        others = {fold(name): name for name in aliases if fold(name) not in known}
        page = replace(page, old_names=(*page.old_names, *others.values()))
    return page


def name_from_title(page_id: str, naming: Naming) -> str:
    return "" if page_id == START or "/unnamed" in page_id else naming.name(page_id)


def opening(page: Page, markup: Markup) -> str:
    """The group's infobox, with the name alone: it would hide any field that it has no row for."""
    directory = markup.naming.directory
    boxes = directory.page(page.id).templates if directory.place(page.id) else ()
    return markup.render(Infobox(box, (Parameter((page.name,), name="name"),)) for box in boxes[:1])


def closed(page_id: str, text: str, markup: Markup) -> str:
    directory = markup.naming.directory
    marks = footer(directory.page(page_id), markup.naming.site) if directory.place(page_id) else ""
    return f"{text.rstrip()}\n\n{marks}\n".lstrip() if marks else text
