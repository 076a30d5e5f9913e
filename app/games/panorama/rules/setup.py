"""The GM's hand on the start page: the phase, the house rules and point adjustments."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.games.panorama.rules import points, purse, seeding, table
from app.games.panorama.rules.conflicts import open_conflicts
from app.games.panorama.rules.inputs import Somebody
from app.games.panorama.rules.table import HOUSE_RULES, Phase
from app.rules.inputs import MOST_POINTS, Carried, Name, Text, control
from app.rules.move import Action, Move
from app.rules.names import counted, did_you_mean, listed
from app.rules.record import Adjustment, Finding, HouseRule, Role, Start
from app.rules.referee import supposing
from app.rules.refusal import Refusal, Stale
from app.rules.seat import Right
from app.rules.world import World


def _save(move: Move, start: Start) -> None:
    """Save a change that may take points from the GM."""
    world, gm = move.world, start.gm
    before = (points.balance(world, gm) or 0, points.fate_pool(world, gm))
    with supposing(world, {start.id: start}):
        after = (points.balance(world, gm) or 0, points.fate_pool(world, gm))
    if any(now < min(0, was) for was, now in zip(before, after, strict=True)):
        message = f"That would leave {gm} at {min(after)} points, for what they have already spent."
        move.refuse(points.OVERSPENDING, message, subject=points.debt_subject(world, gm))
    move.save(start)


class SetPhase(Action):
    """Move play on: from Setup to Seeding, to Situation creation, to Scene play."""

    action = "set-phase"
    label = "Change the phase"
    right = Right.RULE

    phase: Phase
    was: Annotated[Phase | None, Carried, Field(alias="from")] = None

    def play(self, move: Move) -> str:
        world, order = move.world, list(Phase)
        now = table.phase(world)
        move.expect("The phase", self.was, now)
        if self.phase is now:
            raise Stale(f"The phase is already {now}.")
        if order.index(self.phase) != order.index(now) + 1:
            move.refuse("phase", f"The phases go {listed(order, 'then')}, and this is {now}.", field="phase")
        elif self.phase is Phase.SEEDING and (missing := seeding.seeds_missing(world)):
            owed = listed(f"{number} from {name}" for name, number in missing.items())
            move.refuse("phase", f"Seed images are still to come: {owed}.", field="phase")
        elif self.phase is Phase.SITUATION and (turn := seeding.turn(world)):
            move.refuse("phase", f"Seeding is in round {turn.round} of {turn.rounds}.", field="phase")
        _save(move, replace(world.start, phase=self.phase.value))
        return f"{self.phase} begins."


def _problem(name: str, choice: str) -> str:
    option, names = table.option_named(name), [each.name for each in HOUSE_RULES]
    if not option:
        return f"“{name}” is not a house rule that is kept here.{did_you_mean(name, names)}"
    return "" if option.read(choice) else f"“{option.name}” can be {option.allowed}."


class SetHouseRule(Action):
    """Choose who buys traits, when the GM's points are limited, the GM's Fate pool or the winner's dice."""

    action = "set-house-rule"
    label = "Set a house rule"
    right = Right.RULE

    name: Annotated[Name, control("choice", choices=[each.name for each in HOUSE_RULES])]
    choice: Name

    def play(self, move: Move) -> str:
        start, option = move.world.start, table.option_named(self.name)
        choice = option and option.read(self.choice)
        if not option or not choice:
            raise Refusal(
                "house-rule", _problem(self.name, self.choice), field="choice" if option else "name"
            )
        if option is table.GM_FATE and any(each.fate_called for each in open_conflicts(move.world)):
            raise Refusal(
                "house-rule", "Fate has been called. Change the pool once that conflict is decided."
            )
        others = (rule for rule in start.house_rules if table.option_named(rule.name) is not option)
        _save(move, replace(start, house_rules=(*others, HouseRule(name=option.name, choice=choice))))
        return f"House rule: {option.name}: {choice}."


class AdjustPoints(Action):
    """Give or take Character Points, with a reason that everybody can read."""

    action = "adjust-points"
    label = "Adjust points"
    right = Right.RULE

    name: Somebody
    points: Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
    """A negative number takes them away."""
    reason: Text

    def play(self, move: Move) -> str:
        start, who = move.world.start, move.participant(self.name, "name")
        if who.role is Role.AUDIENCE:
            raise Refusal("adjustment", f"{who.name} is in the audience, which has no points.", field="name")
        if not self.points:
            raise Refusal("adjustment", "Give a number above or below 0.", field="points")
        if self.points < 0:
            subject = points.debt_subject(move.world, who.name)
            purse.check_affordable(move, who.name, -self.points, "That", subject, "points")
        adjustment = Adjustment(name=who.name, points=self.points, reason=self.reason)
        move.save(replace(start, adjustments=(*start.adjustments, adjustment)))
        verb = "gains" if self.points > 0 else "loses"
        return f"{who.name} {verb} {counted(abs(self.points), 'point')}: {self.reason}"


def audit(world: World, start: Start) -> Iterator[Finding]:
    if not table.phase_named(start.phase):
        yield start.error(
            "phase-name", "phase", f"“{start.phase}” is not a phase. Write {listed(Phase, 'or')}."
        )
    for rule in start.house_rules:
        if problem := _problem(rule.name, rule.choice):
            # A table may write down rules of its own, which only people keep.
            report = start.error if table.option_named(rule.name) else start.warning
            yield report("house-rule", rule, problem, rule.name)
    for adjustment in start.adjustments:
        yield from table.strangers(world, start, adjustment, adjustment.name)
