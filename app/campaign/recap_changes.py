"""What the pages said when a session was last published, which the history tells.

A recap compares those pages with today's and never repeats the history's own sentences. So what was undone
is not in it, nor anything private, and an edit made on the wiki counts like any move.
"""

import datetime

from app.campaign.campaign import Campaign
from app.campaign.history import CHANGE_OF_MARKUP, WIKI_EDIT
from app.pages import Codec
from app.rules.record import Page
from wiki_sync.markup import markup_for

PUBLISH = "publish-session"
_LAST_PUBLISHING = f"""(
    SELECT coalesce(max(id), 0) FROM changes WHERE action = '{PUBLISH}' AND outcome = ''
)"""
# A page that was moved on the wiki is not new. Those are the only edits there that cannot be undone.
_FIRST_REVISIONS = f"""
SELECT revisions.page, before, min(change) FROM changes JOIN revisions ON change = id
WHERE id > {_LAST_PUBLISHING} AND (undoable OR action != '{WIKI_EDIT}') AND revisions.page NOT LIKE 'index/%'
GROUP BY revisions.page ORDER BY min(change)
"""
_LATEST_PLAY = f"""
SELECT at FROM changes WHERE id > {_LAST_PUBLISHING} AND private_to = '' AND outcome != 'undone'
AND action != 'undo' AND page != 'start' AND page NOT LIKE 'session/%' AND page NOT LIKE 'index/%'
ORDER BY id DESC LIMIT 1
"""


def last_played(campaign: Campaign) -> datetime.date | None:
    """The day of the latest play that has not been published."""
    found = campaign.database.run(_LATEST_PLAY)
    return datetime.datetime.fromisoformat(found[0][0]).astimezone().date() if found else None


def pages_at_publishing(campaign: Campaign) -> dict[str, Page | None]:
    """Each page that has changed since, as it was then, in the order in which play first touched them."""
    moves = [
        row[0] for row in campaign.database.run("SELECT id FROM changes WHERE action = ?", CHANGE_OF_MARKUP)
    ]
    other = Codec(
        markup_for("mediawiki" if campaign.markup.dialect == "dokuwiki" else "dokuwiki", campaign.name)
    )
    pages: dict[str, Page | None] = {}
    for page_id, text, change in campaign.database.run(_FIRST_REVISIONS):
        # The history keeps a text in the markup of its day, and each move swapped the one for the other.
        codec = other if sum(move > change for move in moves) % 2 else campaign.codec
        pages[page_id] = None if text is None else codec.read(page_id, text)
    return pages
