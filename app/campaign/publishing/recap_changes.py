"""What the pages said when a session was last published, which the history tells.

A recap compares those pages with today's and never repeats the history's own sentences. So what was undone
is not in it, nor anything private, and an edit made on the wiki counts like any move.
"""

import datetime
from functools import lru_cache

from app.campaign.record import Record
from app.pages import Codec, codec_for
from app.rules.record import Page

Earlier = dict[str, Page | None]
"""Pages by id, as they once were. None stands for no page."""


def last_played(record: Record) -> datetime.date | None:
    """The day of the latest play that has not been published."""
    change = record.history.latest_unpublished()
    return datetime.datetime.fromisoformat(change.at).astimezone().date() if change else None


def indexed_as(record: Record) -> Earlier | None:
    """What the index pages were last made from, unless that was before this install's history begins."""
    return pages_at_publishing(record, moves=True) if record.history.last_publishing() else None


def pages_at_publishing(record: Record, *, moves: bool = False) -> Earlier:
    """Each page that has changed since, in the order in which play first touched them.

    A page that was only moved on the wiki is no news, so it counts only with `moves`.
    """
    other = codec_for("mediawiki" if record.markup.dialect == "dokuwiki" else "dokuwiki", record.name)
    # The history keeps a text in the markup of its day, and each change of markup swapped the two.
    codecs = record.codec, other
    return {
        page_id: None if text is None else _as_it_was(codecs[swaps % 2], page_id, text)
        for page_id, text, swaps in record.history.texts_at_publishing(moves=moves)
    }


@lru_cache(maxsize=1024)
def _as_it_was(codec: Codec, page_id: str, text: str) -> Page:
    """Every look at the recap needs the same old texts, until the next publishing."""
    return codec.read(page_id, text)
