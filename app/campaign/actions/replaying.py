"""Playing an old move again on another world, to see whether it would have come out the same."""

import json
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from app.campaign.actions.text_action import TextAction
from app.campaign.people.seats import need_seat
from app.campaign.storage.history import Change, History
from app.rules import referee
from app.rules.games import game_of
from app.rules.move import Action, Move
from app.rules.names import fold
from app.rules.refusal import Refusal
from app.rules.seat import Seat
from app.rules.vault import Vault
from app.rules.world import World


def inputs_of(action: Action, move: Move) -> str | None:
    """What the history keeps. An action on texts reads the store as it is today, and cannot be replayed."""
    if isinstance(action, TextAction):
        return None
    given = action.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return json.dumps({"action": given, "override": move.override})


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _renamed(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    return names.get(fold(value), value) if isinstance(value, str) else value


@dataclass(frozen=True)
class Outcome:
    refusal: str = ""
    told: str = ""
    names: tuple[str, ...] = ()
    """Of the pages that it made. One that is named by counting may be called otherwise in another world."""
    changed: frozenset[str] = frozenset()
    """The pages that it changed, and did not make."""

    def same_as(self, other: "Outcome", names: Iterable[str]) -> bool:
        """Whether the table would have been told the same, whatever these pages were called."""
        blanks = sorted({name.casefold() for name in (*names, *self.names, *other.names)}, key=len)
        ours, theirs = self.told.casefold(), other.told.casefold()
        for name in reversed(blanks):
            ours, theirs = ours.replace(name, "\0"), theirs.replace(name, "\0")
        return (bool(self.refusal), self.changed, ours) == (bool(other.refusal), other.changed, theirs)


@dataclass(frozen=True)
class Replay:
    change: Change
    action: Action
    override: str
    vault: Vault

    @classmethod
    def of(
        cls, history: History, actions: Mapping[str, type[Action]], change: Change, seat: Seat
    ) -> "Replay | None":
        """It is given nothing that this seat may not see, so its outcome betrays nothing."""
        kind = actions.get(change.action)
        if not kind or issubclass(kind, TextAction) or not change.visible_to(seat):
            return None
        kept = json.loads(history.inputs(change) or "{}")  # An old move that took none can still be replayed.
        for _, names in history.renames_since(change.id):
            kept = _renamed(kept, names)
        try:
            action = kind.model_validate(kept.get("action", {}))
        except ValidationError:
            return None
        used = (each.before for each in history.hidden_revisions(change))
        vault = Vault(record for record in used if record and seat.sees(record.owner))
        return cls(change, action, kept.get("override", ""), vault)

    def on(self, world: World) -> Outcome:
        try:
            actor, typist = (
                need_seat(world.start, name) if name else Seat(host=True)
                for name in (self.change.actor, self.change.typist)
            )
            move = Move(world, self.vault, actor, typist, self.override, dice=random.Random(0))
            told = referee.decide(game_of(world), self.action, move)
        except Refusal as refusal:
            return Outcome(refusal=refusal.message)
        for tally in move.tallies:
            told = told.replace(tally, "", 1)
        made = {page.id: page.name for page in move.pages.values() if not world.page(page.id)}
        return Outcome("", told, tuple(made.values()), frozenset(move.pages.keys() - made))
