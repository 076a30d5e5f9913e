"""The tokens that seat people at a campaign, and whether it is open to visitors.

Anyone who can edit the wiki can edit the roster. So a token carries the GM's or the record-keeper's rights
only if the app granted them, and only while the roster still agrees.
"""

import hashlib
import json
import secrets
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal

from app.campaign.storage import schema
from app.campaign.storage.data_folder import write_private
from app.rules.names import fold, same
from app.rules.record import Role, Start
from app.rules.seat import Seat
from wiki_sync.database import Database

_PUBLIC = "public"
_LINK_ID = 12


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def need_seat(start: Start, name: str) -> Seat:
    """The seat that the roster gives a name."""
    participant = start.need(name)
    return Seat(participant.name, participant.role, keeper=same(start.record_keeper, name))


def seat_of(start: Start, name: str) -> Seat | None:
    return need_seat(start, name) if start.participant(name) else None


class Seats:
    def __init__(self, database: Database) -> None:
        self._database = database
        folder = Path(database.run("PRAGMA database_list")[0][2]).parent
        # Outside the campaign's folder and every backup, so that a restore cannot take it back in time.
        self._latest = folder.parent.parent / "seats" / f"{folder.name}.json"

    def invite(self, seat: Seat) -> str:
        """A new token for the seat. Only its digest is kept, so it cannot be shown again."""
        token = secrets.token_urlsafe(18)
        values = digest(token), fold(seat.name), seat.gm, seat.keeper
        self._change("INSERT INTO tokens VALUES (?, ?, ?, ?)", *values)
        return token

    def links(self, name: str) -> list[str]:
        """What tells a seat's links apart, and opens none."""
        rows = self._database.run("SELECT digest FROM tokens WHERE name = ?", fold(name))
        return [each[:_LINK_ID] for (each,) in rows]

    def revoke(self, name: str, links: Collection[str] | None = None) -> None:
        """End these links of a seat, or all of them, and sign out whoever used one."""
        query = f"DELETE FROM tokens WHERE name = ? AND substr(digest, 1, {_LINK_ID}) = ?"
        for link in self.links(name) if links is None else links:
            self._change(query, fold(name), link)

    def rename(self, names: Mapping[str, str]) -> None:
        for old, new in names.items():
            self.revoke(new)
            self._change("UPDATE tokens SET name = ? WHERE name = ?", fold(new), old)

    def grant(self, right: Literal["gm", "keeper"], name: str) -> None:
        """Give a right to one seat's links, and take it from all others."""
        self._change(f"UPDATE tokens SET {right} = (name = ?)", fold(name))

    def holder(self, start: Start, token_digest: str) -> Seat | None:
        rows = self._database.run("SELECT name, gm, keeper FROM tokens WHERE digest = ?", token_digest)
        for name, gm, keeper in rows:
            if seat := seat_of(start, name):
                role = Role.PLAYER if seat.gm and not gm else seat.role
                return Seat(seat.name, role, keeper=seat.keeper and bool(keeper))
        return None

    def holders(self, start: Start) -> list[Seat]:
        """The seat that each link opens."""
        seats = (self.holder(start, each) for (each,) in self._database.run("SELECT digest FROM tokens"))
        return [seat for seat in seats if seat]

    @property
    def public(self) -> bool:
        return bool(schema.setting(self._database, _PUBLIC))

    def set_public(self, public: bool) -> None:
        with self._database.transaction():
            schema.set_setting(self._database, _PUBLIC, "yes" if public else "")
            self._database.after_commit(self._note)

    def end_strays(self, start: Start) -> None:
        """Format 1 kept the links of those who were taken off the roster on the wiki."""
        if start.participants and not self._latest.exists():
            for (name,) in self._database.run("SELECT DISTINCT name FROM tokens"):
                if not start.participant(name):
                    self._database.run("DELETE FROM tokens WHERE name = ?", name)

    def catch_up(self) -> None:
        """After a restore, let in exactly those who were let in before it."""
        try:
            latest = json.loads(self._latest.read_bytes())
        except FileNotFoundError:
            self._note()
            return
        except ValueError:
            latest = {"tokens": [], "public": False}
        with self._database.transaction():
            # The restored roster knows people by the names that they had then.
            names = dict(self._database.run("SELECT digest, name FROM tokens"))
            self._database.run("DELETE FROM tokens")
            for each, name, gm, keeper in latest["tokens"]:
                values = each, names.get(each, name), gm, keeper
                self._database.run("INSERT INTO tokens VALUES (?, ?, ?, ?)", *values)
            self.set_public(latest["public"])

    def _change(self, sql: str, *values: object) -> None:
        with self._database.transaction():
            self._database.run(sql, *values)
            self._database.after_commit(self._note)

    def _note(self) -> None:
        tokens = self._database.run("SELECT digest, name, gm, keeper FROM tokens")
        self._latest.parent.mkdir(mode=0o700, exist_ok=True)
        write_private(self._latest, json.dumps({"tokens": tokens, "public": self.public}))
