"""Asking the GM to allow a move that a rule refused. The move is kept as it was typed."""

import hashlib
from functools import partial
from typing import Annotated

from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.record import Record, Update
from app.campaign.storage.history import Change
from app.rules.inputs import Carried, OptionalName, OptionalText
from app.rules.move import Action
from app.rules.record import START
from app.rules.refusal import NotAllowed, Refusal, Stale
from app.rules.seat import Right, Seat
from app.rules.withheld import Plea

MOST_PLEAS = 5
"""Of one participant at a time."""


def pleas(record: Record, seat: Seat | None = None) -> list[Plea]:
    """Those of the people at the table: all, or the ones that a seat may see."""
    present = (each for each in record.vault.all(Plea) if record.world.start.participant(each.owner))
    return [each for each in present if seat is None or seat.gm or seat.is_(each.owner)]


class AskToAllow(TextAction):
    """It has no form of its own: `plea`, sent with a move that is refused, comes to this."""

    action = "ask-to-allow"
    label = "Ask the GM to allow it"
    right = Right.READ

    plea: Plea

    @classmethod
    def of(cls, action: Action, trial: LiveMove, told: str, seen: int, refusal: Refusal) -> "AskToAllow":
        """The player's own `refusal` is shown too, since some rules do not refuse what the GM types."""
        who = trial.actor.name
        inputs = action.model_dump_json(by_alias=True, exclude_unset=True)
        plea = Plea(
            key=hashlib.sha256(repr((who, action.action, inputs)).encode()).hexdigest()[:12],
            owner=who,
            action=action.action,
            inputs=inputs,
            label=action.label,
            # How dice or sealed bids would fall is not for anybody to know beforehand.
            told=told if action.undoable else "",
            refusals=tuple(dict.fromkeys([refusal.message, *trial.waived])),
            reason=trial.override,
            seen=seen,
        )
        return cls(plea=plea)

    def run(self, move: LiveMove) -> str:
        others = [each for each in pleas(move.record, move.actor) if each.key != self.plea.key]
        if len(others) >= MOST_PLEAS:
            raise Refusal(
                "plea", f"{MOST_PLEAS} of your moves wait for the GM already. Take one back on Home."
            )
        move.hide(self.plea)
        return f"{move.actor.name} asked {move.world.start.gm} to allow a move: {self.plea.label}."


class _OnAPlea(TextAction):
    key: Annotated[OptionalName, Carried]
    """The request's, which Home gives under `pleas`."""

    def meant(self, record: Record, seat: Seat) -> Plea:
        if not seat.may(self.right):
            raise NotAllowed(f"Only {self.right} may do this.")
        for plea in pleas(record, seat):
            if plea.key == self.key:
                return plea
        raise Stale("That request is gone: it was answered or taken back.")


class AllowMove(_OnAPlea):
    """Let a refused move stand, as its player typed it. It is theirs, and your ruling goes on its page."""

    action = "allow-move"
    label = "Allow it"
    right = Right.RULE

    reason: OptionalText = ""
    """For the ruling, in place of the player's."""


class DeclineMove(_OnAPlea):
    """Say no to a move that you were asked to allow, or take back your own request."""

    action = "decline-move"
    label = "Say no"
    right = Right.TAKE_PART

    def run(self, move: LiveMove) -> str:
        plea = self.meant(move.record, move.typist)
        move.discard(plea)
        move.about = START
        if move.typist.is_(plea.owner):
            return f"{plea.owner} took back a request: {plea.label}."
        return f"{move.typist.name} did not allow {plea.owner}'s move: {plea.label}."


def settle(move: LiveMove, plea: Plea) -> None:
    """The request goes with the move that it asked for, and stays gone if that is undone."""
    move.afterwards.append(partial(_discard, move.record, plea))


def _discard(record: Record, plea: Plea, change: Change) -> None:
    record.commit(Update(discarded=[plea]))
