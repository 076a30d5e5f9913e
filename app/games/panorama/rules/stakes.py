"""What the GM hangs on a roll: dangers, hidden dangers, augments and bonus dice."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.games.panorama.rules import table
from app.games.panorama.rules.bidding import OnAConflict
from app.games.panorama.rules.conflicts import Stage
from app.games.panorama.rules.dice import HiddenDanger, keep_rolls_called, players_in, roll_of, rows_of
from app.games.panorama.rules.record import Conflict, Stake, StakeKind
from app.rules.inputs import Carried, Name, Person, Text
from app.rules.move import Move
from app.rules.names import counted, listed, same
from app.rules.refusal import NotAllowed, NotFound, Stale
from app.rules.seat import Right


class _BeforeTheRoll(OnAConflict):
    right = Right.RULE

    player: Person = ""
    """Whose roll it hangs on. Only needed when several players are in the conflict."""

    def target(self, move: Move) -> tuple[Conflict, str]:
        conflict = self.at(move, Stage.BIDDING, Stage.FATE, Stage.REVEALED, Stage.DECIDED)
        players = [name for name in players_in(move.world, conflict) if not roll_of(conflict, name)]
        chosen = [name for name in players if not self.player or same(name, self.player)]
        if len(chosen) != 1:
            message = f"Choose {listed(players, 'or')}." if players else "No player is left to roll here."
            raise NotFound(message, field="player")
        return conflict, chosen[0]


class GrantDice(_BeforeTheRoll):
    """Give a player bonus dice, which they roll if they win."""

    action = "grant-dice"
    label = "Grant bonus dice"

    bonus: Annotated[int, Field(ge=0, le=table.MOST_DICE)]
    """How many in all. 0 takes them back."""

    def play(self, move: Move) -> str:
        conflict, player = self.target(move)
        if move.typist.is_(player):
            raise NotAllowed("Nobody grants themselves dice. The GM must do it from their own seat.")
        rows = rows_of(move.world, conflict, player)
        if not rows:
            raise NotFound(f"{player} has no character in {conflict.name}.", field="player")
        for bid in rows:
            conflict = conflict.with_bid(bid, replace(bid, bonus_dice=self.bonus if bid is rows[0] else 0))
        move.save(conflict)
        return f"The GM grants {player} {counted(self.bonus, 'bonus die', 'bonus dice')}."


class _Staking(_BeforeTheRoll):
    what: Text


class AddStake(_Staking):
    """Name a danger that happens unless a minus cancels it, or an augment that a plus can buy."""

    action = "add-stake"
    label = "Add a danger or augment"

    kind: Literal["danger", "augment"] = "danger"

    def play(self, move: Move) -> str:
        conflict, player = self.target(move)
        stake = Stake(player=player, kind=StakeKind(self.kind.title()), what=self.what)
        if stake in conflict.stakes:
            raise Stale(f"That is already at stake for {player}.")
        move.save(replace(conflict, stakes=(*conflict.stakes, stake)))
        return f"At stake for {player} ({self.kind}): {self.what}"


class HideDanger(_Staking):
    """Keep a danger to yourself until the player rolls."""

    action = "hide-danger"
    label = "Add a hidden danger"
    private = True

    def play(self, move: Move) -> str:
        conflict, player = self.target(move)
        move.hide(
            HiddenDanger(page=conflict.id, key=move.dice.randbytes(6).hex(), player=player, what=self.what)
        )
        keep_rolls_called(move, conflict)
        return "The danger is hidden until the roll."


class DropHiddenDanger(OnAConflict):
    """Throw a hidden danger away."""

    action = "drop-hidden-danger"
    label = "Drop a hidden danger"
    right = Right.RULE
    private = True

    key: Annotated[Name, Carried]

    def play(self, move: Move) -> str:
        conflict = move.world.need(self.conflict, Conflict, "conflict")
        danger = move.vault.get(HiddenDanger, conflict.id, self.key)
        if not danger:
            raise NotFound("That danger is gone: it was revealed or dropped.")
        move.discard(danger)
        keep_rolls_called(move, conflict)
        return "The danger is dropped."
