"""Making a survey. Texts are kept on the disk as they come, so an interrupted one carries on."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from wiki_sync.backends.base import Fetched, Page, Wiki
from wiki_sync.database import Database
from wiki_sync.places.directory import NOTE
from wiki_sync.places.survey import Survey
from wiki_sync.places.table import By, Place, WikiPage, key


class KeptTexts(Fetched):
    def __init__(self, file: Path) -> None:
        self._database = Database(file)
        self._database.run("CREATE TABLE IF NOT EXISTS texts (title TEXT PRIMARY KEY, text TEXT, rev TEXT)")
        self.pages = {title: Page(*page) for title, *page in self._database.run("SELECT * FROM texts")}

    def add(self, pages: Mapping[str, Page]) -> None:
        super().add(pages)
        with self._database.transaction():
            for title, page in pages.items():
                self._database.run("REPLACE INTO texts VALUES (?, ?, ?)", title, page.text, page.rev)

    def close(self) -> None:
        self._database.close()


def ways_to_read(wiki: Wiki, typed: str) -> Iterator[Place]:
    """What somebody may mean by `npcs`, `Greywater/` or `Category:Greywater`, the likeliest first."""
    name = typed.strip(":")
    if wiki.naming.dialect == "dokuwiki":
        name = wiki.naming.titles.clean(name.replace("/", ":"))
        yield from (Place(by, name, NOTE) for by in (By.NAMESPACE, By.PREFIX) if name)
        return
    namespace, _, rest = name.partition(":")
    name = name[:1].upper() + name[1:]
    if rest and key(namespace) in map(key, wiki.site_words(()).category):
        yield Place(By.CATEGORY, rest.strip(), NOTE)
    elif name.endswith("/"):
        yield Place(By.PREFIX, name, NOTE)
    else:
        ways = (By.NAMESPACE, name), (By.CATEGORY, name), (By.PREFIX, f"{name}/"), (By.PREFIX, name)
        yield from (Place(by, each, NOTE) for by, each in ways)


def survey_pages(wiki: Wiki, pages: list[WikiPage], within: Place | None) -> Survey:
    texts = wiki.fetch_ahead([page for page in pages if not page.redirect])
    pages = wiki.describe(pages, fully=True)
    parents = wiki.parents({category for page in pages for category in page.categories})
    return Survey(
        wiki.naming.dialect,
        tuple(
            replace(page, ancestors=_above(page, parents))
            for page in sorted(pages, key=lambda page: page.title)
        ),
        {title: page.text for title, page in texts.items()},
        parents,
        within,
        wiki.site_words(pages),
    )


def _above(page: WikiPage, parents: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    found, waiting = dict.fromkeys(page.ancestors), list(page.categories)
    while waiting:
        new = [parent for parent in parents.get(waiting.pop(), ()) if parent not in found]
        found |= dict.fromkeys(new)
        waiting += new
    return tuple(found)
