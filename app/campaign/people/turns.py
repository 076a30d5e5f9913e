"""Whose move it is. Every screen asks, so it is worked out once for each version of the campaign."""

from app.campaign.people.pleas import AllowMove, pleas
from app.campaign.record import Record
from app.rules.game import Prompt
from app.rules.record import START
from app.rules.seat import Seat


class Turns:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._version: str | None = None
        self._waiting: list[Prompt] = []

    def waiting(self) -> list[Prompt]:
        """It is told from the table's own world, so anybody may know of it."""
        record = self._record
        with record.lock:
            if self._version != record.version:
                gm, version = record.world.start.gm, record.version
                asked = [
                    Prompt(
                        gm,
                        f"{each.owner} asks you to allow a move",
                        START,
                        AllowMove.action,
                        {"key": each.key},
                    )
                    for each in pleas(record)
                ]
                self._waiting, self._version = [*asked, *record.game.prompts(record.world)], version
            return self._waiting

    def of(self, seat: Seat) -> list[Prompt]:
        """A row on the wiki can name a GM, and gives their link no right to rule."""
        mine = (each for each in self.waiting() if seat.is_(each.who))
        return [each for each in mine if seat.gm or each.action != AllowMove.action]
