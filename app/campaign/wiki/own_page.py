"""Finding a campaign's own page on a wiki: `start`, or `tablekeep` where the group had a `start` already."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from app.pages import codec_for
from app.pages.places import table_of
from app.rules.record import START, Start
from wiki_sync.backends import Backend
from wiki_sync.backends.base import Page
from wiki_sync.derived.taking_off import own_text
from wiki_sync.places.table import By, Place, WikiPage
from wiki_sync.places.titles import Titles

NAMES = (START, "tablekeep")


@dataclass(frozen=True)
class OwnPage:
    titles: Titles
    title: str
    start: Start
    page: Page

    @property
    def places(self) -> tuple[Place, ...]:
        return full_table(self.titles, self.title, self.start)


def full_table(titles: Titles, own_title: str, start: Start) -> tuple[Place, ...]:
    moved = own_title != titles.in_folder(START)
    return (*([Place(By.PAGE, own_title, START)] if moved else []), *table_of(start))


def candidates(backend: Backend) -> list[Place]:
    return [Place(By.PAGE, backend.naming.titles.in_folder(name), START) for name in NAMES]


def find_own_page(backend: Backend) -> OwnPage | None:
    found = own_pages(backend, backend.pages(candidates(backend)))
    return max(found, key=lambda own: own.start.adopted is not None, default=None)


def own_pages(backend: Backend, pages: Iterable[WikiPage]) -> Iterator[OwnPage]:
    """Of any campaign. A group's own front page may name its game too, but has no table or phase."""
    titles = backend.naming.titles
    listed = {page.title: page for page in pages}
    named = {
        title: target.rev
        for title, page in listed.items()
        if title.partition(titles.separator)[2] in NAMES
        if (target := listed.get(page.redirect or title)) and not target.redirect
    }
    for title, page in backend.fetch(named).items():
        campaign, _, name = title.partition(titles.separator)
        theirs = Titles(titles.dialect, campaign.lower().replace(" ", "_"))
        if isinstance(page, Page):
            start = codec_for(titles.dialect, theirs.campaign).read(
                START, own_text(page.text, titles.dialect)
            )
            if isinstance(start, Start) and start.game and (start.places or start.adopted or start.phase):
                yield OwnPage(theirs, theirs.in_folder(name), start, page)
