"""What news from the wiki does to a page's row. Pure, but for the merge that it is given."""

from collections.abc import Callable
from dataclasses import replace

from wiki_sync.backends.base import Arrival, Page, same_text
from wiki_sync.merge import Conflict
from wiki_sync.rows import PUT_BACK, Row

Merge = Callable[[str, str, str, str], str]
"""`merge(page_id, base, ours, theirs)` gives the merged text, or raises `Conflict`."""


def receive(row: Row, page: Page, merge: Merge) -> Row:
    """The wiki has this text now."""
    seen = replace(row, base_text=page.text, base_rev=page.rev, unreadable_rev=None, vanished=False)
    if row.their_text is None:
        return _combine(seen, row.base_text, page.text, merge)
    try:
        # Their side of a conflict is usually the wiki's last text, but may be an edit that ours crossed.
        theirs = _three_way(row.id, row.base_text, row.their_text, page.text, merge)
    except Conflict:
        return row
    return _combine(seen, row.fork_text, theirs, merge)


def settle(row: Row, arrival: Arrival, merge: Merge) -> Row:
    """The sent edit was saved. Whatever has been done here since then stays pending."""
    page = arrival.page
    settled = replace(
        unsend(row),
        base_text=page.text if page else None,
        base_rev=page.rev if page else None,
        summary=row.summary.removeprefix(row.sent_summary).removeprefix("; "),
        reason="",
    )
    if arrival.crossed is not None:
        return _combine(settled, row.base_text, arrival.crossed, merge)
    if page is None or row.local_text is None:
        return settled
    try:
        return replace(
            settled, local_text=_three_way(row.id, row.sent_text, row.local_text, page.text, merge)
        )
    except Conflict:
        return settled  # Only the wiki's tidying is on the other side, and it will tidy ours too.


def unsend(row: Row) -> Row:
    """The sent edit was not saved, and will not be."""
    return replace(row, sent_mark=None, sent_text=None, sent_summary="")


def lose(row: Row) -> Row:
    """The wiki no longer has the page."""
    if row.local_text is None:
        return Row(row.id)
    if row.base_text is None or (row.their_text is not None and row.fork_text is None):
        return Row(row.id, local_text=row.local_text, summary=row.summary)  # It was only in our way.
    return replace(row, vanished=True, unreadable_rev=None)


def put_back(row: Row, page: Page | None, restored: str | None, merge: Merge) -> Row:
    """Ours is to replace what the wiki has. What was edited there since it was `restored` is merged."""
    row = replace(row, summary=PUT_BACK, their_text=None, fork_text=None, reason="")
    if page is None:
        return Row(row.id, local_text=row.local_text, summary=PUT_BACK)
    return receive(replace(row, base_text=restored or page.text), page, merge)


def follow(row: Row, target: Row, merge: Merge) -> Row:
    """The page of `row` now lives in `target`, so its unsent changes go there too."""
    if row.local_text == row.base_text or target.local_text is None:
        return target
    moved = replace(target, local_text=row.local_text, summary=row.summary)
    start = row.base_text if row.their_text is None else row.fork_text
    return _combine(moved, start, target.local_text, merge)


def _combine(row: Row, start: str | None, theirs: str | None, merge: Merge) -> Row:
    try:
        text = _three_way(row.id, start, row.local_text, theirs, merge)
    except Conflict as conflict:
        return replace(row, their_text=theirs, fork_text=start, reason=str(conflict))
    return replace(row, local_text=text, their_text=None, fork_text=None, reason="")


class _WholePage(Conflict):
    def __init__(self, words: str) -> None:
        super().__init__(["the page"])
        self.words = words

    def __str__(self) -> str:
        return self.words


def _three_way(
    page_id: str, start: str | None, ours: str | None, theirs: str | None, merge: Merge
) -> str | None:
    if ours == start or same_text(ours, theirs):
        return theirs
    if same_text(theirs, start):
        return ours
    if start is None:
        raise _WholePage("A different page with this address was made on the wiki.")
    if ours is None or theirs is None:
        raise _WholePage("The page was deleted here, but changed on the wiki.")
    return merge(page_id, start, ours, theirs)
