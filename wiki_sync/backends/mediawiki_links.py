"""Keeping the links that we write on a MediaWiki from showing red."""

import time
from collections.abc import Iterable, Iterator

from wiki_sync.backends.mediawiki_api import MediaWikiApi

_PURGE_PAUSE = 60  # A plain account may purge 30 pages a minute.


class Links:
    def __init__(self, api: MediaWikiApi) -> None:
        self._api = api
        self._created: set[str] = set()
        """The titles of our new pages, until `refresh` has found what links to them."""
        self._stale: set[str] = set()
        self._created_at = self._resume_at = 0.0

    def created(self, title: str) -> None:
        self._created.add(title)
        self._created_at = time.monotonic()

    def refresh(self) -> None:
        """Have the pages that linked to ours before they existed drawn again.

        The wiki queues this itself, but does one job a page view, so a quiet wiki stays red for weeks.
        """
        created, self._created = self._created, set()
        for titles in lots(self._api, created):
            for part in self._api.query(generator="linkshere", glhlimit="max", titles=titles):
                self._stale.update(page["title"] for page in part.get("pages", ()))
        for titles in lots(self._api, self._stale):
            if time.monotonic() < self._resume_at:
                return
            # The wiki's cache goes by whole seconds, and outlives a purge in the second that filled it.
            time.sleep(max(0, self._created_at + 1 - time.monotonic()))
            self._stale.difference_update(titles.split("|"))
            replies = self._api.call("purge", titles=titles).get("purge", ())
            if refused := {each["title"] for each in replies if not each.keys() & {"purged", "missing"}}:
                self._stale |= refused
                self._resume_at = time.monotonic() + _PURGE_PAUSE


def lots(api: MediaWikiApi, values: Iterable[str]) -> Iterator[str]:
    """As many in each as the account may name in one call. A name with a bar would be taken for two."""
    ordered = sorted(value for value in values if "|" not in value)
    at_once = 500 if "apihighlimits" in api.site.rights else 50
    return ("|".join(ordered[at : at + at_once]) for at in range(0, len(ordered), at_once))
