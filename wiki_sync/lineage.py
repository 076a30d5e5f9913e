"""What a page's history on the wiki says has happened to it since the revision that we know."""

from dataclasses import dataclass, field
from itertools import islice, pairwise

from wiki_sync.backends.base import Backend, Page, same_text
from wiki_sync.backends.journal import Entry
from wiki_sync.errors import PageTrouble

_MOST_SAVES = 200
_MOST_STEPS = 20


@dataclass(frozen=True)
class Step:
    """A text that the page had on its way to the present one. None if it was deleted."""

    text: str | None
    entry: Entry


@dataclass(frozen=True)
class Story:
    since: list[Entry] = field(default_factory=list)
    """The saves that we have not seen, oldest first."""
    remembered: bool = False
    """The revision that we know is in the history."""
    restored: str | None = None
    """If the wiki has forgotten that revision and gone back to an earlier one, the earlier one's text."""
    last: Entry | None = None
    """The save that made the page what it is."""

    @property
    def same_page(self) -> bool:
        return self.remembered or self.restored is not None

    @property
    def author(self) -> str | None:
        return self.last.author if self.last else None

    def steps(self, *, unsent: bool) -> list[Step]:
        """Where Tablekeep's own saves and people's edits took turns, before the last save.

        We have not seen them because this store is a backup of the one that made them. Any of them may hold
        work that is `unsent` here, and a later one may have undone it.
        """
        turns = [
            entry
            for entry, following in pairwise(self.since)
            if entry.ours != following.ours or (unsent and entry.signed)
        ]
        try:
            return [Step(entry.text(), entry) for entry in turns[:_MOST_STEPS]]
        except PageTrouble:
            return []


def trace(backend: Backend, page_id: str, page: Page | None, known: str | None) -> Story:
    """The story of the page that is at `page_id` now, if any, since the revision `known`."""
    try:
        return _trace(backend, page_id, page, known)
    except PageTrouble:
        return Story()


def _trace(backend: Backend, page_id: str, page: Page | None, known: str | None) -> Story:
    journal = backend.journal
    known_at = journal.time_of(known) if known else None
    since: list[Entry] = []
    remembered, earlier = False, None
    for entry in islice(backend.history(page_id, page.rev if page else None), _MOST_SAVES):
        if remembered := bool(known and entry.made(known)):
            if page and page.rev != known and entry.made(page.rev) and not entry.ours:
                since.insert(0, entry)  # DokuWiki keeps one save a second, and this came after ours.
            break
        if known_at is not None and entry.at < known_at:
            earlier = entry
            break
        since.insert(0, entry)
    last = since[-1] if since and (page is None or since[-1].made(page.rev)) else None
    if last and (edits := [entry for entry in since if not entry.is_refresh]):
        since, last = edits, edits[-1]  # A refresh must not take the credit for the edit before it.
    if page is None or known_at is None:
        return Story(since, remembered, last=last)
    if (journal.time_of(page.rev) or known_at) < known_at:
        return Story(restored=page.text)
    restored = earlier.text() if earlier else None
    # A history forgets a file that was changed on the disk twice running, and that is no going back.
    if not (any(entry.logged for entry in since) or same_text(restored, page.text)):
        restored = None
    return Story(since, remembered, restored, last)
