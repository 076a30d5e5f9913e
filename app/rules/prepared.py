"""A move that the GM keeps for later. It is the draft of what is no page of its own, such as a row."""

from dataclasses import dataclass
from typing import ClassVar, Self

from app.rules.move import Action, Move
from app.rules.vault import Hidden


@dataclass(frozen=True, kw_only=True)
class Prepared(Hidden):
    """Its page is the one that it will change."""

    kind: ClassVar[str] = "prepared"

    action: str
    inputs: str
    """As JSON."""
    words: str
    """What it will do."""


class Preparable(Action):
    """An action that can be kept as a draft although it makes no page."""

    def for_later(self, move: Move) -> Self:
        """What to keep of it. It should expect nothing of today's figures."""
        return self

    def intention(self, move: Move) -> str:
        """What it will do, for the GM's list."""
        raise NotImplementedError


def prepare(action: Preparable, move: Move) -> str:
    """It is tried now, so that a slip shows while the GM can still correct it."""
    trial = Move(move.world, move.vault, move.actor, move.typist, move.override)
    action.play(trial)
    later = action.for_later(move)
    words, inputs = later.intention(move), later.model_dump_json(by_alias=True, exclude_unset=True)
    page, key = next(iter(trial.pages)), move.dice.randbytes(6).hex()
    move.hide(Prepared(page=page, key=key, action=action.action, inputs=inputs, words=words))
    return f"Kept as a draft: {words}"
