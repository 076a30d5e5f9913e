"""The games we know, and what any campaign's pages add up to under its own."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import cache

from app import games
from app.rules import referee
from app.rules.game import Game
from app.rules.names import fold, listed
from app.rules.record import Finding, Page
from app.rules.world import World, index

_NO_GAME = Game("", (), (), audit=lambda world, page: (), prompts=lambda world: ())


@cache
def known_games() -> dict[str, Game]:
    """By their folded names."""
    return {fold(name): game for name, game in games.declared("rules", "GAME").items()}


def game_of(world: World) -> Game:
    return known_games().get(fold(world.start.game), _NO_GAME)


@index(Page)
def _findings(world: World, page: Page) -> Iterator[tuple[None, Finding]]:
    for finding in referee.findings(game_of(world), world, page):
        yield None, finding


def _errors_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: (each.severity, each.page, each.line))


def all_findings(world: World) -> list[Finding]:
    findings = world.summary(_findings, None, _errors_first)
    if game_of(world) is not _NO_GAME:
        return findings
    lines = listed((f"“Game: {game.name}”" for game in known_games().values()), "or")
    return [world.start.error("game", "game", f"The start page must name the game: {lines}."), *findings]


def report(world: World) -> dict[str, object]:
    """What `check` and `status` print."""
    findings = [{k: v for k, v in asdict(each).items() if k != "subject"} for each in all_findings(world)]
    return {**game_of(world).report(world), "findings": findings}
