"""What the pages said when a session was last published, which the history tells.

A recap compares those pages with today's and never repeats the history's own sentences. So what was undone
is not in it, nor anything private, and an edit made on the wiki counts like any move.
"""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from app.campaign.record import Record
from app.campaign.storage.history import Change, Revision
from app.pages import Codec, codec_for
from app.rules.record import Page
from wiki_sync.merge import Conflict

Earlier = dict[str, Page | None]
"""Pages by id, as they once were. None stands for no page."""


def last_played(record: Record) -> datetime.date | None:
    """The day of the latest play that has not been published."""
    return _day(record.history.latest_unpublished())


def first_played(record: Record) -> datetime.date | None:
    return _day(record.history.latest_unpublished(first=True))


def _day(change: Change | None) -> datetime.date | None:
    return datetime.datetime.fromisoformat(change.at).astimezone().date() if change else None


def note_apart(record: Record, change: Change) -> None:
    """This write-up was of another evening, so the play before it is still to be published."""
    record.database.run("INSERT INTO write_ups_apart VALUES (?)", change.id)


def pages_at_publishing(record: Record) -> tuple[Earlier, Earlier]:
    """Each page that has changed since, in the order in which play first touched them.

    A page that was only moved on the wiki is no news. What another evening's write-up did counts as done
    by then. Where it built on tonight's play, the second result has the page as it would be without that.
    """
    other = codec_for("mediawiki" if record.markup.dialect == "dokuwiki" else "dokuwiki", record.name)
    # The history keeps a text in the markup of its day, and each change of markup swapped the two.
    codecs = record.codec, other
    texts = {
        page_id: (text, swaps) for page_id, text, swaps in record.history.texts_at_publishing(moves=False)
    }
    built_on: list[tuple[str, str, str]] = []
    for page_id, before, after in _written_up_apart(record):
        text, swaps = texts.get(page_id, (None, 1))
        if text == before:
            texts[page_id] = after, swaps
        elif text and before and after and not swaps:
            try:
                texts[page_id] = record.codec.merge(page_id, before, after, text), swaps
            except Conflict:
                built_on.append((page_id, before, after))
    tonight: dict[str, str] = {}
    for page_id, before, after in reversed(built_on):
        if now := tonight.get(page_id) or record.store.text(page_id):
            with suppress(Conflict):
                tonight[page_id] = record.codec.merge(page_id, after, before, now)
    earlier = {
        page_id: None if text is None else _as_it_was(codecs[swaps % 2], page_id, text)
        for page_id, (text, swaps) in texts.items()
    }
    return earlier, {page_id: record.read(page_id, text) for page_id, text in tonight.items()}


def _written_up_apart(record: Record) -> Iterator[Revision]:
    """What other evenings' write-ups have changed since, and have told of themselves."""
    history = record.history
    query = "SELECT change FROM write_ups_apart WHERE change > ? ORDER BY change"
    for (change_id,) in record.database.run(query, history.last_publishing()):
        if (change := history.get(change_id)) and change.stands:
            yield from history.revisions(change)


@lru_cache(maxsize=1024)
def _as_it_was(codec: Codec, page_id: str, text: str) -> Page:
    """Every look at the recap needs the same old texts, until the next publishing."""
    return codec.read(page_id, text)
