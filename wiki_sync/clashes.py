"""Both sides of every conflict that was settled, so that none is lost and the choice can be taken back."""

import json
from collections.abc import Collection
from dataclasses import astuple, dataclass, fields, replace

from wiki_sync.database import Database, listed, not_among

SCHEMA = """
CREATE TABLE IF NOT EXISTS page_clashes (
    change INTEGER NOT NULL, page_id TEXT NOT NULL, ours TEXT, theirs TEXT, fork TEXT, reason TEXT NOT NULL,
    kept TEXT NOT NULL, untold TEXT NOT NULL, PRIMARY KEY (change, page_id)
);
CREATE INDEX IF NOT EXISTS page_clashes_untold ON page_clashes (change) WHERE untold != '[]';
"""


@dataclass(frozen=True, slots=True)
class Clash:
    change: int
    """The app's number for the choice that settled it."""
    page_id: str
    ours: str | None
    theirs: str | None
    fork: str | None
    reason: str
    kept: str
    """`ours`, `theirs`, `both`, or `text` for a third version."""
    untold: tuple[str, ...] = ()
    """Those whose words were set aside, until they have seen that."""


_COLUMNS = ", ".join(field.name for field in fields(Clash))


class Clashes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, clash: Clash) -> None:
        *values, untold = astuple(clash)
        query = f"REPLACE INTO page_clashes ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        self._database.run(query, *values, json.dumps(untold))

    def settled_by(self, change: int, page_id: str | None = None) -> Clash | None:
        found = self._select("change = ? AND page_id = coalesce(?, page_id) LIMIT 1", change, page_id)
        return found[0] if found else None

    def last_of(self, page_id: str) -> Clash | None:
        return next(iter(self._select("page_id = ? ORDER BY change DESC LIMIT 1", page_id)), None)

    def latest(self, limit: int, offset: int = 0, without: Collection[str] = ()) -> list[Clash]:
        where = f"{not_among('page_id')} ORDER BY change DESC, page_id LIMIT ? OFFSET ?"
        return self._select(where, listed(without), limit, offset)

    def count(self, without: Collection[str] = ()) -> int:
        query = f"SELECT count(*) FROM page_clashes WHERE {not_among('page_id')}"
        return int(self._database.run(query, listed(without))[0][0])

    def untold(self) -> list[Clash]:
        return self._select("untold != '[]' ORDER BY change DESC LIMIT 100")

    def _select(self, where: str, *values: object) -> list[Clash]:
        rows = self._database.run(f"SELECT {_COLUMNS} FROM page_clashes WHERE {where}", *values)
        return [replace(Clash(*row), untold=tuple(json.loads(row[-1]))) for row in rows]
