"""Which pictures are not yet known to be both here and on the wiki, and what went wrong with them."""

import time
from collections.abc import Collection
from dataclasses import dataclass

from wiki_sync.database import Database

_FIRST_PAUSE = 30
_LONGEST_PAUSE = 24 * 3600


@dataclass(frozen=True, slots=True)
class PictureProblem:
    name: str
    page_id: str
    reason: str


class PictureQueue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def problems(self) -> list[PictureProblem]:
        query = "SELECT name, page_id, reason FROM page_pictures WHERE NOT done AND reason != ''"
        return [PictureProblem(*values) for values in sorted(self._database.run(query))]

    def retry(self) -> None:
        """Try the refused and missing pictures again at the next sync."""
        self._database.run("UPDATE page_pictures SET retry_at = 0, tries = 0 WHERE NOT done")

    def note(self, page_id: str, names: Collection[str]) -> None:
        """These are now the page's pictures."""
        run = self._database.run
        known = {name for (name,) in run("SELECT name FROM page_pictures WHERE page_id = ?", page_id)}
        for name in known.difference(names):
            run("DELETE FROM page_pictures WHERE page_id = ? AND name = ?", page_id, name)
        for name in set(names) - known:
            carried = run("SELECT done, size FROM page_pictures WHERE name = ? AND done = 1 LIMIT 1", name)
            values = (page_id, name, *(carried[0] if carried else (0, None)))
            run("INSERT INTO page_pictures (page_id, name, done, size) VALUES (?, ?, ?, ?)", *values)

    def forget(self, page_id: str) -> None:
        self.note(page_id, ())

    def due(self, page_id: str | None = None) -> list[str]:
        query = "SELECT DISTINCT name FROM page_pictures WHERE NOT done AND retry_at <= ?"
        if page_id is None:
            return sorted(name for (name,) in self._database.run(query, time.time()))
        return [name for (name,) in self._database.run(f"{query} AND page_id = ?", time.time(), page_id)]

    def done(self, name: str, size: int) -> None:
        query = "UPDATE page_pictures SET done = 1, reason = '', size = ? WHERE name = ?"
        self._database.run(query, size, name)

    def carried(self) -> dict[str, int]:
        """The pictures that were last known to be on both sides, with their sizes on the wiki."""
        return dict(self._database.run("SELECT DISTINCT name, size FROM page_pictures WHERE done"))

    def again(self, name: str, *, replaced: bool) -> None:
        """One side has lost the picture, or it was `replaced` on the wiki."""
        query = "UPDATE page_pictures SET done = 0, tries = 0, retry_at = 0, size = iif(?, size, NULL)"
        self._database.run(f"{query} WHERE name = ?", replaced, name)

    def was_replaced(self, name: str) -> bool:
        query = "SELECT 1 FROM page_pictures WHERE name = ? AND size IS NOT NULL AND NOT done LIMIT 1"
        return bool(self._database.run(query, name))

    def start_over(self) -> None:
        """No picture is known to be on the wiki any more."""
        self._database.run("UPDATE page_pictures SET done = 0, size = NULL, tries = 0, retry_at = 0")

    def failed(self, name: str, reason: str) -> None:
        """Try again ever more rarely: people often save a page first and upload its picture afterwards."""
        query = """UPDATE page_pictures SET reason = ?, tries = tries + 1,
                   retry_at = ? + min(? << min(tries, 20), ?) WHERE name = ?"""
        self._database.run(query, reason, time.time(), _FIRST_PAUSE, _LONGEST_PAUSE, name)
