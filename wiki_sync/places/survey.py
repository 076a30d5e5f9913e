"""Every page of a wiki, or of one place in it, for choosing a table of places."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wiki_sync.markup.naming import Dialect
from wiki_sync.places.table import Place, WikiPage
from wiki_sync.places.titles import SiteWords


@dataclass(frozen=True)
class Survey:
    dialect: Dialect
    pages: tuple[WikiPage, ...]
    """By title, redirects included. MediaWiki's templates, categories, files, users and talk are not."""
    texts: Mapping[str, str]
    """By title. A page that cannot be read has none."""
    parents: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The categories that each category is in."""
    within: Place | None = None
    """The one place that was surveyed, as the row that would make notes of its pages."""
    site: SiteWords = field(default_factory=SiteWords)
    own_title: str = ""
    """Where the campaign's own page can go without taking the place of one of theirs."""
    campaigns: Mapping[str, tuple[Place, ...]] = field(default_factory=dict)
    """The other campaigns on this wiki, each with its table."""
