"""Deciding an action and auditing a page, with the same rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from app.rules.common import roster
from app.rules.game import Game
from app.rules.move import Action, Move
from app.rules.names import fold
from app.rules.record import Finding, Note, Page, Start
from app.rules.refusal import NotAllowed
from app.rules.seat import Right
from app.rules.world import World


def findings(game: Game, world: World, page: Page) -> list[Finding]:
    """What is wrong on one page and has not been settled by a ruling."""
    if isinstance(page, Note) or page.merged_into:
        return []
    if world.withheld(page.id):  # It is not in play.
        return list(page.problems)
    settled = {(ruling.rule, fold(ruling.subject)) for ruling in page.rulings}
    audited = [*(roster.audit(page) if isinstance(page, Start) else ()), *game.audit(world, page)]
    return [*page.problems, *(each for each in audited if (each.rule, fold(each.subject)) not in settled)]


def decide(game: Game, action: Action, move: Move) -> str:
    """Play an action on a move, or refuse it. No action may leave a new error on a page that it saves."""
    _check_rights(action, move)
    summary = action.play(move)

    def on_its_pages(world: World) -> Iterator[Finding]:
        for page in filter(None, map(world.page, dict.fromkeys([*move.pages, *move.watched]))):
            yield from findings(game, world, page)

    move.refuse_errors(new_errors(move.world, move.pages, on_its_pages))
    move.record_rulings()
    return summary


def new_errors(
    world: World, changes: Mapping[str, Page | None], audit: Callable[[World], Iterable[Finding]]
) -> list[Finding]:
    """The errors that an audit would find after these changes, and does not find now."""
    known = {(each.page, each.rule, each.subject) for each in audit(world) if each.severity == "error"}
    with supposing(world, changes):
        errors = [each for each in audit(world) if each.severity == "error"]
    return [each for each in errors if (each.page, each.rule, each.subject) not in known]


@contextmanager
def supposing(world: World, changes: Mapping[str, Page | None]) -> Iterator[None]:
    """The world as it would be with these pages replaced or (with None) removed."""
    before = {page_id: world.page(page_id) for page_id in changes}
    try:
        for page_id, page in changes.items():
            world.put(page_id, page)
        yield
    finally:
        for page_id, page in before.items():
            world.put(page_id, page)


def _check_rights(action: Action, move: Move) -> None:
    if move.actor != move.typist:
        if action.private:
            raise NotAllowed(f"This is private: {move.actor.name} must do it from their own seat.")
        if not move.typist.may(Right.KEEP):
            raise NotAllowed(f"Only {Right.KEEP} may enter something for somebody else.")
    if not move.actor.may(action.right):
        raise NotAllowed(f"Only {action.right} may do this.")
    if move.override and not move.typist.gm:
        raise NotAllowed("Only the GM may override a rule.")
