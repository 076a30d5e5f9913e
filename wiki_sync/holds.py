"""Changes on the wiki that look like an accident. They are held until a person accepts or refuses them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from wiki_sync.database import Database, listed, not_among
from wiki_sync.errors import Halted, MassOverwriting, MassVanishing, RolledBack

SCHEMA = """
CREATE TABLE IF NOT EXISTS page_holds (
    page_id TEXT PRIMARY KEY, harm TEXT NOT NULL, text TEXT, put_back INTEGER NOT NULL
);
"""
_WAITING = f"FROM page_holds WHERE NOT put_back AND {not_among('page_id')}"
_MANY = 10


class Harm(StrEnum):
    DELETED = "deleted"
    OVERWRITTEN = "overwritten"
    REVERTED = "reverted"
    """It has an earlier text again, and no history says that a person meant that."""
    ROLLED_BACK = "rolled back"


@dataclass(frozen=True, slots=True)
class Hold:
    page_id: str
    harm: Harm
    text: str | None
    """What the wiki has."""


def alarm(holds: Collection[Hold], known: int, just_overwritten: int = 0) -> Halted | None:
    """People delete or rewrite a page or two at a time. More go when rights change, or to a spam bot."""
    page_ids = [hold.page_id for hold in holds]
    harms = [hold.harm for hold in holds]
    if Harm.ROLLED_BACK in harms or (Harm.REVERTED in harms and len(harms) > 1):
        return RolledBack(page_ids)
    deleted = harms.count(Harm.DELETED)
    if deleted == len(harms):
        return MassVanishing(page_ids) if deleted >= _MANY or deleted > max(1, known / 2) else None
    many = len(harms) + just_overwritten >= _MANY or len(harms) > max(2, known / 2)
    return MassOverwriting(page_ids) if many else None


class Holds:
    def __init__(self, database: Database) -> None:
        self._database = database

    def waiting(self, limit: int = -1, offset: int = 0, without: Collection[str] = ()) -> list[Hold]:
        query = f"SELECT page_id, harm, text {_WAITING} ORDER BY 1 LIMIT ? OFFSET ?"
        rows = self._database.run(query, listed(without), limit, offset)
        return [Hold(page_id, Harm(harm), text) for page_id, harm, text in rows]

    def count(self, without: Collection[str] = ()) -> int:
        return int(self._database.run(f"SELECT count(*) {_WAITING}", listed(without))[0][0])

    def put_all_back(self) -> None:
        """The next sync does it, with the pages as they are then."""
        self._database.run("UPDATE page_holds SET put_back = 1")

    def to_put_back(self) -> set[str]:
        return {page_id for (page_id,) in self._database.run("SELECT page_id FROM page_holds WHERE put_back")}

    def hold(self, holds: Iterable[Hold]) -> None:
        """These wait now, in place of those that did."""
        with self._database.transaction():
            self._database.run("DELETE FROM page_holds WHERE NOT put_back")
            for hold in holds:
                values = (hold.page_id, hold.harm, hold.text)
                self._database.run("INSERT OR IGNORE INTO page_holds VALUES (?, ?, ?, 0)", *values)

    def release(self) -> None:
        if self._database.run("SELECT 1 FROM page_holds LIMIT 1"):
            self._database.run("DELETE FROM page_holds")
