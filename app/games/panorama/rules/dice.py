"""The Schema roll after a conflict: each plus buys an augment, and each minus cancels a danger."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.games.panorama.rules import table
from app.games.panorama.rules.bidding import OnAConflict
from app.games.panorama.rules.conflicts import Stage, character_of, director_of
from app.games.panorama.rules.record import Bid, Conflict, Outcome, Roll, Stake, StakeKind
from app.rules import inherited
from app.rules.game import Prompt
from app.rules.move import Move
from app.rules.names import counted, listed, same
from app.rules.record import Finding, Participant, Role
from app.rules.refusal import NotFound, Refusal, Stale
from app.rules.vault import Hidden
from app.rules.world import World

LOSERS_DICE = 2
PLUS, MINUS = 1, -1
FACES = {"plus": PLUS, "minus": MINUS, "blank": 0}


@dataclass(frozen=True, kw_only=True)
class HiddenDanger(Hidden):
    """The GM's, until that player rolls. Its page is the conflict."""

    kind: ClassVar[str] = "hidden-danger"

    player: str
    what: str


def _once_played(world: World, bid: Bid, name: str) -> bool:
    character = character_of(world, bid)
    return character is not None and table.among(
        name, (inherited.creator(world, character), *character.adopters)
    )


def players_in(world: World, conflict: Conflict) -> dict[str, bool]:
    """The players in a conflict, and whether each has won. The GM never rolls.

    Whoever has a stake or a roll in it stays one of them after giving up their character.
    """
    won = {director_of(world, bid): same(bid.side, conflict.winner) for bid in conflict.bids}
    players = {name: won[name] for name in won if table.role(world, name) is Role.PLAYER}
    winners = [bid for bid in conflict.bids if same(bid.side, conflict.winner)]
    rolled, staked = (each.player for each in conflict.rolls), (each.player for each in conflict.stakes)
    for name in (*rolled, *staked, *conflict.rolls_owed_by):
        if not table.among(name, players):
            spelt = (world.start.participant(name) or Participant(name=name)).name
            players[spelt] = any(_once_played(world, bid, name) for bid in winners)
    return players


def dice_for(world: World, won: bool, bonus: int = 0) -> int:
    return int(table.house_rule(world, table.DICE)) + bonus if won else LOSERS_DICE


def rows_of(world: World, conflict: Conflict, player: str) -> list[Bid]:
    directed = [bid for bid in conflict.bids if same(director_of(world, bid), player)]
    return directed or [bid for bid in conflict.bids if _once_played(world, bid, player)]


def granted(world: World, conflict: Conflict, player: str) -> int:
    """A player's bonus dice, which count if they win."""
    return max(0, min(table.MOST_DICE, sum(bid.bonus_dice for bid in rows_of(world, conflict, player))))


def calling_for_rolls(move: Move, conflict: Conflict) -> Conflict:
    """Once it is decided, its page asks for the rolls that only hidden dangers hang on.

    Whoever has a stake in sight rolls anyway, and a line for them would betray the danger.
    """
    hidden = [*move.vault.all(HiddenDanger, conflict.id), *move.hidden]
    dangers = (each for each in hidden if isinstance(each, HiddenDanger) and each not in move.discarded)
    players = dict.fromkeys(each.player for each in dangers)
    owing = (name for name in players if not (roll_of(conflict, name) or undecided(conflict, name)))
    return replace(conflict, rolls_owed_by=tuple(owing)) if conflict.winner else conflict


def keep_rolls_called(move: Move, conflict: Conflict) -> None:
    if (called := calling_for_rolls(move, conflict)) != conflict:
        move.save(called)


def owes_a_roll(conflict: Conflict, player: str) -> bool:
    at_stake = undecided(conflict, player) or table.among(player, conflict.rolls_owed_by)
    return bool(at_stake) and not roll_of(conflict, player)


def roll_of(conflict: Conflict, player: str) -> Roll | None:
    return next((roll for roll in conflict.rolls if same(roll.player, player)), None)


def _face(stake: Stake) -> int:
    return PLUS if stake.kind is StakeKind.AUGMENT else MINUS


def _spent(stake: Stake, die: bool) -> Stake:
    if stake.kind is StakeKind.AUGMENT:
        return replace(stake, outcome=Outcome.BOUGHT if die else Outcome.MISSED)
    return replace(stake, outcome=Outcome.CANCELLED if die else Outcome.HAPPENS)


def undecided(conflict: Conflict, player: str) -> dict[int, Stake]:
    """A player's stakes that have no outcome yet, by their row's number from 1."""
    rows = enumerate(conflict.stakes, 1)
    return {number: stake for number, stake in rows if same(stake.player, player) and not stake.outcome}


def _spending(conflict: Conflict, choices: dict[int, bool]) -> Conflict:
    rows = enumerate(conflict.stakes, 1)
    return replace(conflict, stakes=tuple(_spent(s, choices[n]) if n in choices else s for n, s in rows))


def _forced(conflict: Conflict, roll: Roll) -> dict[int, bool]:
    """With no die of a kind, or enough for every stake, there is nothing to choose."""
    choices = {}
    for face in (PLUS, MINUS):
        numbers = [
            number for number, stake in undecided(conflict, roll.player).items() if _face(stake) == face
        ]
        if not 0 < (dice := roll.faces.count(face)) < len(numbers):
            choices.update(dict.fromkeys(numbers, dice > 0))
    return choices


def _results(conflict: Conflict, player: str) -> str:
    theirs = (stake for stake in conflict.stakes if same(stake.player, player) and stake.outcome)
    return "".join(f" {stake.what}: {stake.outcome}." for stake in theirs)


class RollDice(OnAConflict):
    """Roll for dangers and augments: the full hand of dice if you won, and two if you lost."""

    action = "roll-dice"
    label = "Roll the dice"
    undoable = False

    bonus: Annotated[int, Field(ge=0, le=table.MOST_DICE)] = 0
    """Only the GM may give a winner more than `grant-dice` did."""
    faces: Annotated[list[Literal["plus", "minus", "blank"]], Field(default_factory=list, max_length=100)]
    """What real dice showed. Leave it empty to have them rolled for you."""

    def play(self, move: Move) -> str:
        conflict, name = self.at(move, Stage.DECIDED), move.actor.name
        won = players_in(move.world, conflict).get(name)
        if won is None or move.actor.gm:
            raise Refusal("dice", "Only the players in a conflict roll. The GM never does.")
        if roll_of(conflict, name):
            raise Stale(f"{name} has already rolled.")
        bonus = granted(move.world, conflict, name)
        if won and self.bonus > bonus and not move.typist.gm:
            message = f"Only the GM grants bonus dice, and {name} has {bonus or 'none'}, not {self.bonus}."
            move.refuse("bonus-dice", message, subject=name, field="bonus")
        dice = dice_for(move.world, won, max(bonus, self.bonus))
        if self.faces and len(self.faces) != dice:
            message = f"{name} {'won' if won else 'lost'}, and rolls {counted(dice, 'die', 'dice')}."
            move.refuse("dice", f"{message} Give that many faces.", subject=name, field="faces")
        faces: list[str] = [*self.faces] or move.dice.choices([*FACES], k=dice)
        roll, stakes = Roll(player=name, faces=tuple(FACES[face] for face in faces)), list(conflict.stakes)
        for danger in move.vault.all(HiddenDanger, conflict.id):
            if same(danger.player, name):
                stakes.append(Stake(player=name, kind=StakeKind.HIDDEN_DANGER, what=danger.what))
                move.discard(danger)
        conflict = replace(conflict, rolls=(*conflict.rolls, roll), stakes=tuple(dict.fromkeys(stakes)))
        conflict = calling_for_rolls(move, _spending(conflict, _forced(conflict, roll)))
        move.save(conflict)
        return f"{name} rolled {listed(faces) or 'no dice'}.{_results(conflict, name)}"


class SpendDice(OnAConflict):
    """Choose the dangers your minuses cancel and the augments your pluses buy. Other dangers happen."""

    action = "spend-dice"
    label = "Spend the dice"

    stakes: Annotated[list[int], Field(default_factory=list, max_length=100)]
    """The rows to spend a die on, numbered from 1."""
    waste: bool = False
    """Leave dice unspent although they could be used."""

    def play(self, move: Move) -> str:
        conflict, name = self.at(move, Stage.DECIDED), move.actor.name
        roll, stakes = roll_of(conflict, name), undecided(conflict, name)
        if not roll or not stakes:
            raise Stale(f"{name} has no dice to spend here.")
        if not set(self.stakes) <= set(stakes):
            raise NotFound(f"Choose among stakes {listed(map(str, stakes))}.", field="stakes")
        conflict = _spending(conflict, {number: number in self.stakes for number in stakes})
        move.refuse_errors(_overspent(conflict, roll), field="stakes")
        if not self.waste and (spare := listed(_unspent(conflict, roll))):
            message = f"That would waste {spare}. Tick what to spend each die on, or choose to waste it."
            raise Refusal("unspent", message, field="waste")
        move.save(conflict)
        return f"{name} spent the dice.{_results(conflict, name)}"


def prompts(world: World, conflict: Conflict) -> Iterator[Prompt]:
    """A conflict asks only for the rolls that something hangs on."""
    given = {"conflict": conflict.id}
    for name in players_in(world, conflict):
        if owes_a_roll(conflict, name):
            yield Prompt(name, f"Roll the dice for {conflict.name}", conflict.id, "roll-dice", given)
        elif undecided(conflict, name):
            yield Prompt(name, f"Spend your dice in {conflict.name}", conflict.id, "spend-dice", given)


def _unspent(conflict: Conflict, roll: Roll) -> Iterator[str]:
    """The dice that are left over while a stake went without one."""
    outcomes = [stake.outcome for stake in conflict.stakes if same(stake.player, roll.player)]
    uses = (("plus", Outcome.BOUGHT, Outcome.MISSED), ("minus", Outcome.CANCELLED, Outcome.HAPPENS))
    for word, spent, passed_over in uses:
        if (
            spare := min(roll.faces.count(FACES[word]) - outcomes.count(spent), outcomes.count(passed_over))
        ) > 0:
            yield counted(spare, word, word + "es")


def _overspent(conflict: Conflict, roll: Roll) -> Iterator[Finding]:
    for word, outcome in (("plus", Outcome.BOUGHT), ("minus", Outcome.CANCELLED)):
        spent = sum(same(stake.player, roll.player) and stake.outcome is outcome for stake in conflict.stakes)
        if spent > (dice := roll.faces.count(FACES[word])):
            message = (
                f"{roll.player} rolled {counted(dice, word, word + 'es')}, so {spent} cannot be {outcome}."
            )
            yield conflict.error("dice", roll, message, roll.player)


def audit(world: World, conflict: Conflict) -> Iterator[Finding]:
    for stake in conflict.stakes:
        yield from table.strangers(world, conflict, stake, stake.player)
    for roll in conflict.rolls:
        yield from table.strangers(world, conflict, roll, roll.player)
        yield from _overspent(conflict, roll)
        if conflict.open:
            message = f"{roll.player} has rolled, and the dice come after a winner is declared."
            yield conflict.error("dice-early", roll, message, roll.player)
        if table.role(world, roll.player) is Role.GM:
            yield conflict.warning("dice", roll, "The GM never rolls.", roll.player)
