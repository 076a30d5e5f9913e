"""What the start page says: the phase, the house rules, the roles and who plays whom.

An index that read the start page would be filed afresh on every change to it. So each fact is read here
through a small index of its own, and only those who read that fact notice when it changes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from app.rules.character import Character, player_of
from app.rules.move import Move
from app.rules.names import did_you_mean, fold, listed, same
from app.rules.record import Entry, Finding, Page, Role, Start
from app.rules.world import World, index


class Phase(StrEnum):
    SETUP = "Setup"
    SEEDING = "Seeding"
    SITUATION = "Situation creation"
    SCENES = "Scene play"


def phase_named(name: str) -> Phase | None:
    """`Set-up`, `situation` and `Scenes` are understood. A campaign that names no phase is in Setup."""
    opening = "".join(filter(str.isalpha, fold(name)))[:4] or "setu"
    return next((each for each in Phase if fold(each)[:4] == opening), None)


@dataclass(frozen=True)
class Option:
    """A house rule. Its first choice is the default; with `most`, the choice is a number."""

    name: str
    choices: tuple[str, ...]
    most: int = 0

    def read(self, choice: str) -> str | None:
        if self.most:
            fits = choice.isdecimal() and len(choice) < 9 and int(choice) <= self.most
            return str(int(choice)) if fits else None
        return next((each for each in self.choices if same(each, choice)), None)

    @property
    def allowed(self) -> str:
        return (
            f"a number from 0 to {self.most}" if self.most else listed((f"“{c}”" for c in self.choices), "or")
        )


ANYONE, LIMITED, UNLIMITED = "anyone", "always limited", "always unlimited"
MOST_DICE = 20
WHO_BUYS = Option("Who buys traits", ("creator and player", ANYONE))
GM_POINTS = Option("The GM's points", ("unlimited after seeding", LIMITED, UNLIMITED))
GM_FATE = Option("The GM's Fate", ("100",), most=9_999)
DICE = Option("Dice", ("3",), most=MOST_DICE)
HOUSE_RULES = (WHO_BUYS, GM_POINTS, GM_FATE, DICE)


def option_named(name: str) -> Option | None:
    def words(text: str) -> str:
        return fold(text).replace("’", "'").removeprefix("the ")

    return next((each for each in HOUSE_RULES if words(each.name) == words(name)), None)


@index(Start)
def _settings(world: World, start: Start) -> Iterator[tuple[Option | None, str]]:
    yield None, phase_named(start.phase) or Phase.SETUP
    for rule in start.house_rules:
        if (option := option_named(rule.name)) and (choice := option.read(rule.choice)):
            yield option, choice


@index(Start)
def _roles(world: World, start: Start) -> Iterator[tuple[str, Role]]:
    for participant in start.participants:
        yield fold(participant.name), participant.role


def phase(world: World) -> Phase:
    return Phase(next(iter(world.values(_settings, None)), Phase.SETUP))


def seeded(world: World) -> bool:
    """Setup and Seeding are over."""
    return phase(world) in (Phase.SITUATION, Phase.SCENES)


def house_rule(world: World, option: Option) -> str:
    return next(iter(world.values(_settings, option)), option.choices[0])


def role(world: World, name: str) -> Role | None:
    return next(iter(world.values(_roles, fold(name))), None)


def order_of_play(world: World) -> list[str]:
    return world.start.named(Role.PLAYER, Role.GM)


def director(world: World, character: Character | None) -> str:
    """Who says what a character does: its player, or else the GM."""
    return (character and player_of(world, character)) or world.start.gm


def among(name: str, names: Iterable[str]) -> bool:
    return any(same(name, each) for each in names)


def strangers(world: World, page: Page, at: str | Entry, *names: str) -> Iterator[Finding]:
    """An error for each of these names that is nobody's at the table."""
    for name in names:
        if name and not (role(world, name) or world.start.has_left(name)):
            hint = did_you_mean(name, world.start.named()) or " Add them to the participants."
            yield page.error("participant", at, f"Nobody at this table is called “{name}”.{hint}", name)


def require_phase(move: Move, what: str, *phases: Phase) -> None:
    if (now := phase(move.world)) not in phases:
        message = f"{what} during {listed(phases, 'or')}, and this is {now}. The GM changes the phase."
        move.refuse("phase", message)
