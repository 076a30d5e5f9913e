"""One list of a sheet's faults, read as the player's review and as the audit of a page."""

from collections.abc import Iterator, Sequence

from app.games.byzantine.rules import capabilities, energy, passions
from app.games.byzantine.rules.fault import Fault, Force, Part
from app.games.byzantine.rules.record import Ability, Connection, Denizen, Passion
from app.rules.names import did_you_mean, fold
from app.rules.record import Finding, Page
from app.rules.world import World


def review(denizen: Denizen) -> list[Fault]:
    """What is left to do, what blocks finishing first. What the GM has ruled on is settled."""
    settled = {(ruling.rule, fold(ruling.subject)) for ruling in denizen.rulings}
    left = [
        fault
        for fault in _faults(denizen)
        if fault.force.severity(denizen.status) and (fault.rule, fold(fault.subject)) not in settled
    ]
    return sorted(left, key=lambda fault: not fault.blocks)


def parts_done(denizen: Denizen) -> dict[Part, bool]:
    """Whether each part of making a denizen needs no more work."""
    left = review(denizen)
    blocked = {fault.part for fault in left if fault.blocks}
    done = {part: part not in blocked for part in Part}
    done[Part.CONCEPT] = bool(denizen.concept or denizen.stratum)
    done[Part.INTERVIEW] = not denizen.next_step and all(fault.rule != "connection-count" for fault in left)
    done[Part.ENERGY] &= bool(denizen.connections)
    done[Part.OBLIGATIONS] &= any(each.rated for each in denizen.connections)
    done[Part.SPECIALTIES] &= bool(denizen.specialties)
    return done


def part_to_resume(denizen: Denizen) -> Part | None:
    """Where work on a draft goes on. With none, it is ready for the review."""
    if not denizen.connections or denizen.next_step:
        return Part.INTERVIEW
    blocked = {fault.part for fault in review(denizen) if fault.blocks}
    return next((part for part in Part if part in blocked), None)


def audit(world: World, page: Page) -> Iterator[Finding]:
    if not isinstance(page, Denizen):
        return
    for fault in _faults(page):
        if severity := fault.force.severity(page.status):
            report = page.error if severity == "error" else page.warning
            yield report(fault.rule, fault.at, fault.message, fault.subject)
    if not (world.start.participant(page.player) or world.start.has_left(page.player)):
        problem = f"Nobody at this table is called “{page.player}”" if page.player else "No player is named"
        hint = did_you_mean(page.player, world.start.named())
        yield page.warning("denizen-player", "player", f"{problem}, so only the GM can change it.{hint}")


def _faults(denizen: Denizen) -> Iterator[Fault]:
    yield from _twice("connection", Part.ENERGY, denizen.connections)
    yield from _twice("passion", Part.PASSIONS, denizen.passions)
    yield from _twice("ability", Part.ABILITIES, denizen.abilities)
    yield from energy.faults(denizen)
    yield from passions.faults(denizen)
    yield from capabilities.faults(denizen)


def _twice(what: str, part: Part, rows: Sequence[Connection | Passion | Ability]) -> Iterator[Fault]:
    seen = set()
    for row in rows:
        if fold(row.name) in seen:
            message = f"{row.name} is listed twice, and counted twice: keep one {what} of that name."
            yield Fault(f"{what}-twice", Force.RANGE, part, row, message, str(row.name))
        seen.add(fold(row.name))
