"""What a connection gives and gets from its own side. Only the GM knows."""

from typing import Annotated

from pydantic import Field

from app.games.byzantine.rules.actions.sheet import OnAConnection
from app.games.byzantine.rules.energy import INPUTS, OUTPUTS
from app.games.byzantine.rules.fault import signed
from app.games.byzantine.rules.gm_notes import OtherSide
from app.rules.inputs import OptionalText
from app.rules.move import Move
from app.rules.names import fold
from app.rules.refusal import NotFound
from app.rules.seat import Right


class SetOtherSide(OnAConnection):
    """Note what the connection puts in and gets out. It never reaches the wiki or a player."""

    action = "set-other-side"
    label = "Set the other side's figures"
    right = Right.RULE
    private = True

    # These limits are not left to a rule, since overriding a rule writes on the wiki.
    input: Annotated[int, Field(ge=INPUTS[0], le=-INPUTS[0])]
    """What it spends on the denizen, from 0 to -5. A 3 counts as -3."""
    output: Annotated[int, Field(ge=OUTPUTS[0], le=OUTPUTS[-1])]
    """What it gets back, from 0 to +5."""
    explained_by: OptionalText = ""
    """The passion or obligation that holds it, if its net is negative."""

    def play(self, move: Move) -> str:
        denizen = self.own_sheet(move)
        name = self.row(move, denizen).name
        side = OtherSide(
            page=denizen.id,
            key=fold(name),
            input=-abs(self.input),
            output=self.output,
            explained_by=self.explained_by,
        )
        move.hide(side)
        return f"For {name}, {denizen.name} is net {signed(side.net)}."


class DropOtherSide(OnAConnection):
    """Throw away your figures for the other side of a connection."""

    action = "drop-other-side"
    label = "Drop the other side's figures"
    right = Right.RULE
    private = True

    def play(self, move: Move) -> str:
        side = move.vault.get(OtherSide, self.own_sheet(move).id, fold(self.connection))
        if side is None:
            raise NotFound(f"You keep no figures for “{self.connection}”.", field="connection")
        move.discard(side)
        return f"Your figures for {self.connection} are dropped."
