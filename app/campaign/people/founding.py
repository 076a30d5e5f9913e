"""What it takes to start a campaign."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from app import games
from app.rules.common.roster import MOST_PARTICIPANTS, audit
from app.rules.games import known_games
from app.rules.inputs import Input, Name, OptionalName, OptionalText
from app.rules.names import fold
from app.rules.record import START, Participant, Role, Start
from app.rules.refusal import Refusal

_BETWEEN_NAMES = re.compile(r"(?:[,;]|\s(?:and|&)(?=\s))+", re.I)

if TYPE_CHECKING:
    GameName = str
else:
    GameName = Literal[games.NAMES]


class Founding(Input):
    title: Annotated[Name, Field(title="The campaign's name")]
    game: GameName = games.NAMES[0]
    gm: Annotated[Name, Field(title="The GM")]
    players: Annotated[OptionalText, Field(title="The players")] = ""
    """In the order of play: Ann, Bo and Cy."""
    you: Annotated[OptionalName, Field(title="Your own name, as above")] = ""
    """You take that seat, and keep the record."""

    def start_page(self) -> Start:
        players = [
            Participant(name=name.strip()) for name in _BETWEEN_NAMES.split(self.players) if name.strip()
        ]
        participants = [*players, Participant(name=self.gm, role=Role.GM)]
        if len(participants) > MOST_PARTICIPANTS:
            raise Refusal("roster", f"A table seats {MOST_PARTICIPANTS}.", field="players")
        start = Start(
            id=START,
            title=self.title,
            game=self.game,
            phase=known_games()[fold(self.game)].first_phase,
            participants=tuple(participants),
        )
        for finding in audit(start):
            raise Refusal(finding.rule, finding.message, field="players")
        return replace(start, record_keeper=start.need(self.you, "you").name) if self.you else start
