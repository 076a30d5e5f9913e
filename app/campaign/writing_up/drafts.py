"""What was typed for a write-up: its typist's draft until it is published, and again if that is undone."""

import json
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from app.campaign.storage.history import Change
from app.rules.names import fold
from app.rules.seat import Seat
from wiki_sync.database import Database

_UNPUBLISHED = "(change IS NULL OR (SELECT outcome FROM changes WHERE changes.id = change) = 'undone')"


@dataclass(frozen=True)
class Draft:
    id: str
    typed: dict[str, Any]
    """The inputs of `write-up`, however wrong."""
    stamp: str
    """When it was saved, and from which screen."""


class Drafts:
    def __init__(self, database: Database, seat: Seat) -> None:
        self._database, self._owner = database, fold(seat.name)

    def all(self) -> list[Draft]:
        """The latest first."""
        query = (
            f"SELECT id, typed, stamp FROM write_ups WHERE owner = ? AND {_UNPUBLISHED} ORDER BY stamp DESC"
        )
        rows = self._database.run(query, self._owner)
        return [Draft(draft_id, json.loads(typed), stamp) for draft_id, typed, stamp in rows]

    def any(self) -> bool:
        query = f"SELECT 1 FROM write_ups WHERE owner = ? AND {_UNPUBLISHED} LIMIT 1"
        return bool(self._database.run(query, self._owner))

    def in_use(self, draft_id: str, stamp: str, screen: str) -> str:
        """The draft that a screen writes to: the one that it opened, until another screen has changed that.

        From then on it has one of its own, so that neither overwrites the other.
        """
        query = f"SELECT stamp FROM write_ups WHERE id = ? AND owner = ? AND {_UNPUBLISHED}"
        own = f"{screen}-{stamp.partition(' ')[0]}"
        for (now,) in self._database.run(query, draft_id, self._owner):
            if now == stamp or now.endswith(f" {screen}"):
                return draft_id
        return (
            own if stamp or self._database.run("SELECT 1 FROM write_ups WHERE id = ?", draft_id) else draft_id
        )

    def is_published(self, draft_id: str) -> bool:
        query = f"SELECT 1 FROM write_ups WHERE id = ? AND owner = ? AND NOT {_UNPUBLISHED}"
        return bool(self._database.run(query, draft_id, self._owner))

    def returned_by(self, undo: Change) -> str:
        """The draft that came back when this was undone, if any."""
        query = f"""SELECT id FROM write_ups WHERE owner = ? AND {_UNPUBLISHED}
            AND change IN (SELECT undone FROM undoings WHERE undoings.change = ?)"""
        return next((draft_id for (draft_id,) in self._database.run(query, self._owner, undo.id)), "")

    def save(self, draft_id: str, typed: Mapping[str, Any], screen: str = "") -> None:
        self._database.run(
            "INSERT INTO write_ups VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE"
            " SET typed = excluded.typed, stamp = excluded.stamp, change = NULL WHERE owner = excluded.owner",
            *(draft_id, self._owner, json.dumps(typed), f"{time.time_ns()} {screen}"),
        )

    def discard(self, draft_id: str) -> None:
        self._database.run("DELETE FROM write_ups WHERE id = ? AND owner = ?", draft_id, self._owner)

    def published(self, typed: Mapping[str, Any], change: Change) -> None:
        """Keep what was published, in case that is undone."""
        self.save(draft_id := secrets.token_hex(8), typed)
        self._database.run("UPDATE write_ups SET change = ? WHERE id = ?", change.id, draft_id)

    def take_the_place_of(self, draft_id: str, change: Change) -> None:
        """This draft is what was published, with all that its form held besides the action's inputs."""
        self._database.run("DELETE FROM write_ups WHERE change = ?", change.id)
        self._database.run("UPDATE write_ups SET change = ? WHERE id = ?", change.id, draft_id)
