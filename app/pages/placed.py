"""What a page's place on the wiki says of it, and what a new page must say to stand in its place."""

from collections.abc import Callable
from dataclasses import replace

from app.rules.names import fold
from app.rules.record import START, Page
from wiki_sync.markup import Markup
from wiki_sync.markup.blocks import Infobox, Parameter
from wiki_sync.markup.naming import Naming
from wiki_sync.places.style import footer
from wiki_sync.places.table import key

PLAYED, UNPLAYED = "PC", "NPC"
"""As a place's category, these only say where a new character goes: the roster says who plays whom."""
_EXAMPLES = 5
_NAMING = ("name", "title", "title1")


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


def opening(page: Page, markup: Markup, text_of: Callable[[str], str | None]) -> str:
    """The group's infobox with the fields that its other pages have, since it would hide any other."""
    directory = markup.naming.directory
    if not (directory.place(page.id) and (boxes := directory.page(page.id).templates)):
        return ""
    labels = {
        parameter.name: None
        for other in directory.neighbours(page.id, _EXAMPLES)
        for block in markup.parse(text_of(other) or "", other)
        if isinstance(block, Infobox) and key(block.name) == key(boxes[0])
        for parameter in block.parameters
    }
    fields = (
        Parameter((page.name,) if key(label) in _NAMING else (), name=label) for label in labels or ["name"]
    )
    return markup.render([Infobox(boxes[0], tuple(fields))])


def closed(page_id: str, text: str, markup: Markup) -> str:
    directory = markup.naming.directory
    marks = footer(directory.page(page_id), markup.naming.site) if directory.place(page_id) else ""
    return f"{text.rstrip()}\n\n{marks}\n".lstrip() if marks else text
