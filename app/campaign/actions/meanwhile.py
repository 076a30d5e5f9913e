"""Holding a form's move against what happened after the form was drawn.

Every form carries `seen`, the id of the latest change that its screen showed. The history has each page as it
was then, so no action needs to say what it expects to find.
"""

from collections.abc import Iterable, Iterator

from app.campaign.actions.text_action import LiveMove
from app.campaign.record import Record
from app.campaign.storage.history import Change
from app.rules.refusal import Refusal, Stale
from app.rules.seat import Seat
from app.rules.unseen import overwrites
from app.rules.vault import Hidden

_MOST_NEWS = 3
_MOST_LOOKED_AT = 30


class Unchanged(Refusal):
    """The record already says all that the form does, so there is nothing to tell the table or to undo."""

    def __init__(self, page: str) -> None:
        super().__init__("unchanged", "Nothing was changed.")
        self.page = page


def latest_change(record: Record, seat: Seat) -> int:
    """What a screen that is drawn now has `seen`."""
    return next((change.id for change in record.history.latest(seat, 1)), 0)


def news(record: Record, seat: Seat, pages: Iterable[str], seen: int) -> list[str]:
    """The last few things that happened to these pages since, oldest first."""
    query = "SELECT change FROM revisions WHERE page = ? AND change > ? ORDER BY change DESC LIMIT ?"
    ids = {row[0] for page in pages for row in record.database.run(query, page, seen, _MOST_LOOKED_AT)}
    return [change.summary for change in _known_to(record, seat, sorted(ids))][-_MOST_NEWS:]


def check(move: LiveMove, seen: int | None, *, merges: bool) -> None:
    """Refuse a form's move if it changes what its maker has not seen, or changes nothing.

    Call it once the move's pages are written out as texts. A request with no `seen` is taken at its word.
    """
    if seen is None:
        return
    if not _changes_anything(move):
        raise Unchanged(next(iter(move.texts), ""))
    if merges:
        return
    again = "Yours was not saved. Look again, and send it once more if it still applies."
    for page in move.pages.values():
        now = move.world.page(page.id)
        if now and _changed_unseen(move.record, seen, page.id, now, page):
            told = " ".join(news(move.record, move.typist, [page.id], seen))
            raise Stale(f"{now.name} has changed meanwhile. {told} {again}".replace("  ", " "))
    if {_place(each) for each in (*move.hidden, *move.discarded)} & set(_hidden_since(move, seen)):
        raise Stale(f"This was changed on another screen meanwhile. {again}")


def _changes_anything(move: LiveMove) -> bool:
    return (
        bool(move.effects or move.afterwards or move.discarded)
        or any(text != move.record.store.text(page_id) for page_id, text in move.texts.items())
        or any(each != move.vault.get(type(each), each.page, each.key) for each in move.hidden)
    )


def _changed_unseen(record: Record, seen: int, page_id: str, now: object, after: object) -> bool:
    query = "SELECT before FROM revisions WHERE page = ? AND change > ? ORDER BY change LIMIT 1"
    rows = record.database.run(query, page_id, seen)
    return any(overwrites(record.read(page_id, text), now, after) for (text,) in rows)


def _hidden_since(move: LiveMove, seen: int) -> Iterator[tuple[str, str, str]]:
    """Where hidden records were rewritten. What the typist may not know of cannot stand in their way."""
    if not (move.hidden or move.discarded):
        return
    query = "SELECT DISTINCT change FROM hidden_revisions WHERE change > ? AND before != after"
    ids = [row[0] for row in move.record.database.run(query, seen)]
    for change in _known_to(move.record, move.typist, ids):
        for before, after in move.record.history.hidden_revisions(change):
            if before and after and move.typist.sees(after.owner):
                yield _place(after)


def _place(record: Hidden) -> tuple[str, str, str]:
    return record.kind, record.page, record.key


def _known_to(record: Record, seat: Seat, ids: Iterable[int]) -> list[Change]:
    return [change for change in map(record.history.get, ids) if change and change.visible_to(seat)]
