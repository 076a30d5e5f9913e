"""What a notice says. It is made from the table's own world, which holds nothing hidden."""

import textwrap
from dataclasses import dataclass, field

from app.campaign.notices.addresses import harmless
from app.campaign.notices.book import Channel, Person
from app.rules.game import Prompt
from app.rules.names import counted
from app.rules.record import Session

_MOST_MOVES = 8
_LINE = 160


@dataclass
class Letter:
    """All that is due at one address."""

    channel: Channel
    moves: list[tuple[Person, str, Prompt]] = field(default_factory=list)
    """Each with whom it waits for, and its key."""
    sessions: list[Session] = field(default_factory=list)

    def body(self, home: str) -> str:
        lines = [f"{prompt.who}, your move: {prompt.text}" for *_, prompt in self.moves]
        if len(lines) > _MOST_MOVES:
            lines = _by_person([prompt for *_, prompt in self.moves])
        lines += [f"Published: {session.name}" for session in self.sessions]
        shown = (textwrap.shorten(harmless(line), _LINE, placeholder="…") for line in lines)
        return "\n".join(filter(None, [*shown, home]))

    def mark(self, *, sent: bool) -> None:
        noted = [(person.told, key) for person, key, _ in self.moves]
        for told, key in (*noted, *((self.channel.sessions, each.id) for each in self.sessions)):
            if sent:
                told.append(key)
            elif key in told:
                told.remove(key)


def _by_person(prompts: list[Prompt]) -> list[str]:
    """Nobody is left out for want of room."""
    people: dict[str, list[str]] = {}
    for prompt in prompts:
        people.setdefault(prompt.who, []).append(prompt.text)
    return [
        f"{who}, {counted(len(texts), 'move')} for you. First: {texts[0]}" for who, texts in people.items()
    ]
