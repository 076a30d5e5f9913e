"""The table of places: which pages of a wiki belong to a campaign, and as what kind."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

LEAVE_OUT = ""
"""The kind of what is no part of the campaign."""
BY_FOLDER = "*"
"""The kind of the rows that every table ends with: the campaign's own folders, where a path is an id."""
NATURAL = "natural title"
"""The revision of a title under which the wiki shows the page that it is listed as a redirect to."""


class By(StrEnum):
    PAGE = "Page"
    """One full title."""
    NAMESPACE = "Namespace"
    """`saltmarch:npcs` or `Lore`, with all below it. With no name, the whole wiki."""
    PREFIX = "Prefix"
    """How a full title starts: `Greywater/NPCs/`, `Session`, `saltmarch:session_`."""
    CATEGORY = "Category"
    """A MediaWiki category, with its subcategories."""
    TAG = "Tag"
    """A DokuWiki tag, or a MediaWiki category or infobox. It counts within the table's prefixes."""
    INFOBOX = "Infobox"
    """A MediaWiki template."""


@dataclass(frozen=True, slots=True)
class WikiPage:
    """What a wiki tells of a page. Categories and templates come without their namespace."""

    title: str
    rev: str = field(default="", compare=False)
    """Empty for a page that has not reached the wiki."""
    categories: tuple[str, ...] = ()
    ancestors: tuple[str, ...] = ()
    """The categories that its own categories are in, however far up."""
    tags: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()
    redirect: str = ""
    """The title that it is another name for."""
    number: int = 0
    """MediaWiki's, which tells the older of two pages."""


@dataclass(frozen=True, slots=True)
class Place:
    by: By
    name: str
    kind: str
    """`character`, `element`, `session`, `note`, … or `LEAVE_OUT`."""
    category: str = ""
    """What its pages are unless they say otherwise: `Place`, `Faction`. For characters, `PC` or `NPC`."""

    @property
    def prefix(self) -> str | None:
        """How the titles of its pages start, if that is what it goes by."""
        if self.by is By.NAMESPACE:
            return f"{name}:" if (name := self.name.strip(":")) else ""
        return self.name if self.by is By.PREFIX else None

    def holds(self, page: WikiPage) -> bool:
        if (prefix := self.prefix) is not None:
            return key(page.title).startswith(key(prefix))
        if self.by is By.PAGE:
            return key(page.title) == key(self.name)
        if self.by is By.CATEGORY:
            return key(self.name) in map(key, (*page.categories, *page.ancestors))
        marks = (*page.tags, *page.categories, *page.templates) if self.by is By.TAG else page.templates
        return key(self.name) in map(key, marks)


def place_of(places: Iterable[Place], page: WikiPage) -> Place | None:
    """The first row that holds it, but a single page comes first, and a longer prefix before a shorter."""
    holding = [place for place in places if place.holds(page)]
    if all(place.prefix is None for place in holding):
        holding = [place for place in holding if place.by is not By.TAG]
    longest = max((len(place.prefix or "") for place in holding), default=0)
    holding = [place for place in holding if place.prefix is None or len(place.prefix) == longest]
    return min(holding, key=lambda place: place.by is not By.PAGE, default=None)


@lru_cache(maxsize=1 << 15)
def key(name: str) -> str:
    """People type a title in the table with any case, and with spaces or underscores."""
    return unicodedata.normalize("NFC", name).replace("_", " ").casefold()
