"""Which page is which: finding the pages that were moved on the wiki, and following them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from wiki_sync import reconcile
from wiki_sync.backends.base import Page
from wiki_sync.likeness import begins_differently, overwrites, traits_of
from wiki_sync.lineage import trace
from wiki_sync.replica import Replica
from wiki_sync.rows import Incoming, Row

_MOST_SEARCHED = 50  # Each search for a twin reads every text.


def displaced(replica: Replica, pages: Mapping[str, Page]) -> list[str]:
    """Those of these known pages whose places another page may have taken."""
    identity = replica.backend.journal.identity

    def is_other(row: Row, page: Page) -> bool:
        old = row.base_text or page.text
        return identity(page.rev) != identity(row.base_rev or page.rev) or (
            page.text != old and (begins_differently(page.text, old) or overwrites(page.text, old))
        )

    return [page_id for page_id, page in pages.items() if is_other(replica.store.row(page_id), page)]


def find_moves(
    replica: Replica, left: Collection[str], arrived: Mapping[str, Page], listing: Mapping[str, str]
) -> dict[str, str]:
    """Where each page that may have `left` its place has gone, among those that `arrived` or were copied."""
    rows = [replica.store.row(page_id) for page_id in sorted(left)]
    moves = _told_by_the_wiki(replica, rows, arrived)
    alike = defaultdict(list)
    for page_id in sorted(arrived.keys() - moves.values()):
        for trait in traits_of(arrived[page_id].text):
            alike[trait].append(page_id)
    taken = set(moves.values())
    for row in rows:
        if row.id in moves or not row.base_text:
            continue
        copies = [
            page_id
            for trait in traits_of(row.base_text)
            for page_id in alike[trait]
            if not overwrites(arrived[page_id].text, row.base_text)
        ]
        if not (copies or row.vanished) and len(rows) <= _MOST_SEARCHED:
            copies = _earlier_copy(replica, row, listing)
        if row.id not in copies and (new_id := next((each for each in copies if each not in taken), None)):
            moves[row.id] = new_id
            taken.add(new_id)
    return moves


def _told_by_the_wiki(replica: Replica, rows: list[Row], arrived: Mapping[str, Page]) -> dict[str, str]:
    """Only the history proves it: a restored wiki gives a new page the number of one that it has lost."""
    journal = replica.backend.journal
    by_identity = {journal.identity(page.rev): page_id for page_id, page in arrived.items()}
    moves = {}
    for row in rows:
        identity = journal.identity(row.base_rev or "")
        new_id = by_identity.get(identity, row.id) if identity else row.id
        if new_id != row.id and trace(replica.backend, new_id, arrived[new_id], row.base_rev).same_page:
            moves[row.id] = new_id
    return moves


def _earlier_copy(replica: Replica, row: Row, listing: Mapping[str, str]) -> list[str]:
    """Copied first, and deleted or written over only now?"""
    store, time_of = replica.store, replica.backend.journal.time_of
    twins = [twin for twin in store.twins(row.id) if listing.get(twin) == store.row(twin).base_rev]
    if row.id in listing:  # Unless this page is the copy, made to start a new one from.
        made = time_of(row.base_rev or "")
        twins = [twin for twin in twins if made and (time_of(listing[twin]) or 0) > made]
    return twins if len(twins) == 1 else []


def follow(
    replica: Replica, moves: Mapping[str, str], arrived: Mapping[str, Page], authors: Mapping[str, str | None]
) -> int:
    """All at once, since pages can change places. What was edited with a move is left to be received."""
    store, merge = replica.store, replica.merge
    with store.database.transaction():
        vacated, rows, leaving, coming = [], [], [], []
        for page_id, new_id in moves.items():
            old, author = store.row(page_id), authors.get(new_id)
            there = Row(new_id) if new_id in moves else store.row(new_id)
            if there == Row(new_id):
                new = replace(old, id=new_id, vanished=False)
            else:
                new = reconcile.receive(there, arrived[new_id], merge) if new_id in arrived else there
                if new.their_text is not None or new.sent_mark is not None:
                    continue  # Our own page is in the way there. Both are left for a person to settle.
                new = reconcile.follow(old, new, merge)
            vacated.append(Row(page_id))
            rows.append(new)
            leaving.append(Incoming(page_id, old.local_text, None, author, moved_to=new_id))
            coming.append(Incoming(new_id, there.local_text, new.local_text, author, moved_from=page_id))
        return replica.put([*vacated, *rows], [*leaving, *coming])
