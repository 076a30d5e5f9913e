"""The tokens that seat people at a campaign.

Anyone who can edit the wiki can edit the roster. So a token carries the GM's or the record-keeper's rights
only if the app granted them, and only while the roster still agrees.
"""

import hashlib
import secrets

from app.rules.names import fold, same
from app.rules.record import Role, Start
from app.rules.seat import Seat
from wiki_sync.database import Database

SCHEMA = """
CREATE TABLE tokens (
    digest TEXT PRIMARY KEY, name TEXT NOT NULL, gm INTEGER NOT NULL, keeper INTEGER NOT NULL
);
"""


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

    def invite(self, seat: Seat) -> str:
        """A new token for the seat. Only its digest is kept, so it cannot be shown again."""
        token = secrets.token_urlsafe(18)
        values = digest(token), fold(seat.name), seat.gm, seat.keeper
        self._database.run("INSERT INTO tokens VALUES (?, ?, ?, ?)", *values)
        return token

    def revoke(self, name: str) -> None:
        """End every link of this seat, and sign out whoever used one."""
        self._database.run("DELETE FROM tokens WHERE name = ?", fold(name))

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

    def follow(self, before: Start, after: Start) -> None:
        """Carry a change of roles that was made in the app over to the links already given out."""
        for name in {*before.named(), *after.named()}:
            was, now = seat_of(before, name) or Seat(), seat_of(after, name)
            if now is None:
                self.revoke(name)
                continue
            if now.gm != was.gm:
                self._database.run("UPDATE tokens SET gm = ? WHERE name = ?", now.gm, fold(name))
            if now.keeper != was.keeper:
                self._database.run("UPDATE tokens SET keeper = ? WHERE name = ?", now.keeper, fold(name))
