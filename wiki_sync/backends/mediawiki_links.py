"""Keeping the links that we write on a MediaWiki from showing red."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress

from wiki_sync.backends.mediawiki_api import MediaWikiApi
from wiki_sync.errors import PageTrouble
from wiki_sync.markup.naming import MediaWikiNaming

_LINKED = re.compile(r"\[\[([^\[\]|#\n]+)")
_TITLES_AT_ONCE = 50
_PURGE_PAUSE = 60  # A plain account may purge 30 pages a minute.


class Links:
    def __init__(self, api: MediaWikiApi, naming: MediaWikiNaming) -> None:
        self._api, self._naming = api, naming
        self.created: set[str] = set()
        """The titles of our new pages, until `refresh` has found what links to them."""
        self._redirected: set[str] = set()
        self._stale: set[str] = set()
        self._resume_at = 0.0

    def redirect(self, text: str, titles: Mapping[str, str]) -> None:
        """We link to the note `House rules` by its id, `house-rules`, so that needs a redirect."""
        for linked in {title.strip() for title in _LINKED.findall(text)} - self._redirected:
            page_id = self._naming.page_id(linked)
            title = titles.get(page_id or "", linked)
            if page_id and linked == self._naming.title(page_id) != title:
                with suppress(PageTrouble):  # It is there already, or not allowed: the page matters more.
                    self._api.call(
                        "edit",
                        title=linked,
                        text=f"#REDIRECT [[{title}]]",
                        summary="Add a redirect (Tablekeep)",
                        createonly=1,
                        watchlist="nochange",
                    )
                self._redirected.add(linked)

    def refresh(self) -> None:
        """Have the pages that linked to ours before they existed drawn again.

        The wiki queues this itself, but does one job a page view, so a quiet wiki stays red for weeks.
        """
        created, self.created = self.created, set()
        for titles in _lots(created):
            for part in self._api.query(generator="linkshere", glhlimit="max", titles="|".join(titles)):
                self._stale.update(page["title"] for page in part.get("pages", ()))
        for titles in _lots(self._stale):
            if time.monotonic() < self._resume_at:
                return
            self._stale.difference_update(titles)
            replies = self._api.call("purge", titles="|".join(titles)).get("purge", ())
            if refused := {each["title"] for each in replies if not each.keys() & {"purged", "missing"}}:
                self._stale |= refused
                self._resume_at = time.monotonic() + _PURGE_PAUSE


def _lots(titles: set[str]) -> Iterator[list[str]]:
    ordered = sorted(titles)
    return (ordered[at : at + _TITLES_AT_ONCE] for at in range(0, len(ordered), _TITLES_AT_ONCE))
