"""A wiki at a new address is the same wiki, and what we know of its pages still holds."""

from contextlib import suppress
from itertools import islice

from wiki_sync.backends.base import Backend, same_text
from wiki_sync.errors import PageTrouble
from wiki_sync.store import PageStore

_PAGES_ASKED = 20
_SAVES_ASKED = 200


def same_wiki(store: PageStore, backend: Backend) -> bool:
    """Whether its history has a save that the store knows: the same page, second and text.

    Equal texts alone prove nothing, since the pages may have been copied to another wiki.
    """
    known = store.revisions()
    if not known:
        return False
    listing = backend.listing()
    for page_id in sorted(known.keys() & listing.keys())[:_PAGES_ASKED]:
        row = store.row(page_id)
        with suppress(PageTrouble):
            for entry in islice(backend.history(page_id, listing[page_id]), _SAVES_ASKED):
                if entry.made(known[page_id]) and same_text(entry.text(), row.base_text):
                    return True
    return False
