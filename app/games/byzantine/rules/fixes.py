"""The smallest change that would mend a fault.

A fix moves figures no further than it must. What takes invention, such as a third passion
or a profession, has no fix.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from app.games.byzantine.rules.capabilities import ABILITY_RATINGS, ability_points_left, nine_abilities
from app.games.byzantine.rules.energy import INPUTS, LOWEST_NEGATIVES, MOST_NET, OUTPUTS
from app.games.byzantine.rules.fault import Fault, signed
from app.games.byzantine.rules.passions import PASSION_RATINGS, passion_points_left, reached_through
from app.games.byzantine.rules.record import Ability, Connection, Denizen, Obligation, Passion, swapped
from app.rules.names import listed

Rated = TypeVar("Rated", Passion, Ability)


@dataclass(frozen=True, slots=True)
class Fix:
    text: str
    """`Tomas: output +3 → +2`."""
    sheet: Denizen
    """The sheet once it is made."""


def suggest(denizen: Denizen, fault: Fault) -> Fix | None:
    mended = _mend(denizen, fault)
    return Fix(listed(_differences(denizen, mended)), mended) if mended else None


def _mend(denizen: Denizen, fault: Fault) -> Denizen | None:
    match fault.rule, fault.at:
        case "input-range", Connection(input=int(figure)) as old:
            return denizen.with_connection(old, replace(old, input=_nearest(figure, INPUTS)))
        case "output-range", Connection(output=int(figure)) as old:
            return denizen.with_connection(old, replace(old, output=_nearest(figure, OUTPUTS)))
        case "unexplained" | "obligation", Connection() as old:
            return _explain(denizen, old)
        case "passion-range", Passion() as passion:
            return replace(denizen, passions=_within(denizen.passions, passion, PASSION_RATINGS))
        case "ability-range", Ability() as ability:
            return replace(denizen, abilities=_within(denizen.abilities, ability, ABILITY_RATINGS))
    mend = _WHOLE_SHEET.get(fault.rule)
    return mend(denizen) if mend else None


def _lower_net(denizen: Denizen, to: int = MOST_NET) -> Denizen:
    """Take from the richest connections, so that none turns negative and needs explaining."""
    for _ in range(denizen.net_energy - to):
        richest = max(denizen.connections, key=lambda each: each.net)
        denizen = denizen.with_connection(richest, replace(richest, output=(richest.output or 0) - 1))
    return denizen


def _ease_negatives(denizen: Denizen) -> Denizen:
    """What this adds to the net comes off the richest connections, if there is no room for it."""
    most_net = max(MOST_NET, denizen.net_energy)
    for _ in range(LOWEST_NEGATIVES - denizen.negatives):
        worst = min(denizen.connections, key=lambda each: each.net)
        denizen = denizen.with_connection(worst, replace(worst, input=(worst.input or 0) + 1))
    return _lower_net(denizen, most_net)


def _explain(denizen: Denizen, connection: Connection) -> Denizen:
    """Spend spare points on the passion that the player chose, or else take an obligation."""
    passion, needed = denizen.passion(connection.passion), -connection.net
    if passion and needed in PASSION_RATINGS and needed - passion.rating <= passion_points_left(denizen):
        return replace(denizen, passions=swapped(denizen.passions, passion, replace(passion, rating=needed)))
    obligation = replace(connection.obligation or Obligation(), rating=connection.net)
    return denizen.with_connection(connection, replace(connection, obligation=obligation))


def _total_passions(denizen: Denizen) -> Denizen | None:
    def spare(passion: Passion) -> int:
        """How far it stands above what its costliest connection needs."""
        return passion.rating + min([-1, *(each.net for each in reached_through(denizen, passion.name))])

    passions = _spread(denizen.passions, passion_points_left(denizen), PASSION_RATINGS, spare)
    return replace(denizen, passions=passions) if passions else None


def _total_abilities(denizen: Denizen) -> Denizen | None:
    left = ability_points_left(denizen)
    abilities = _spread(nine_abilities(denizen), left, ABILITY_RATINGS, lambda each: each.rating)
    return replace(denizen, abilities=abilities) if abilities else None


def _in_range_first(mend: Callable[[Denizen], Denizen]) -> Callable[[Denizen], Denizen | None]:
    """A total means nothing while one of its figures is out of range."""
    return lambda denizen: (
        mend(denizen)
        if all((each.input or 0) in INPUTS and (each.output or 0) in OUTPUTS for each in denizen.connections)
        else None
    )


_WHOLE_SHEET: dict[str, Callable[[Denizen], Denizen | None]] = {
    "net-energy": _in_range_first(_lower_net),
    "negative-nets": _in_range_first(_ease_negatives),
    "passion-total": _total_passions,
    "ability-total": _total_abilities,
    "nine-abilities": lambda denizen: replace(denizen, abilities=nine_abilities(denizen)),
}


def _nearest(figure: int, legal: range) -> int:
    return max(legal[0], min(figure, legal[-1]))


def _within(rows: tuple[Rated, ...], row: Rated, legal: range) -> tuple[Rated, ...]:
    return swapped(rows, row, replace(row, rating=_nearest(row.rating, legal)))


def _spread(
    rows: tuple[Rated, ...], points: int, legal: range, spare: Callable[[Rated], int]
) -> tuple[Rated, ...] | None:
    """Give points one by one to the row with least to spare, or take them from the row with most."""
    if any(row.rating not in legal for row in rows):
        return None
    step = 1 if points > 0 else -1
    for _ in range(abs(points)):
        movable = [row for row in rows if row.rating + step in legal]
        if not movable:
            return None
        row = min(movable, key=lambda each: step * spare(each))
        rows = swapped(rows, row, replace(row, rating=row.rating + step))
    return rows


def _differences(before: Denizen, after: Denizen) -> Iterator[str]:
    for old, new in zip(before.connections, after.connections, strict=True):
        for cell, was, now in (("input", old.input, new.input), ("output", old.output, new.output)):
            if was != now:
                yield f"{old.name}: {cell} {signed(was or 0)} → {signed(now or 0)}"
        if old.obligation != new.obligation:
            yield f"{old.name}: an obligation of {new.net}"
    yield from _rerated(before.passions, after.passions)
    yield from _rerated(before.abilities, after.abilities)


def _rerated(before: tuple[Rated, ...], after: tuple[Rated, ...]) -> Iterator[str]:
    yield from (f"{a.name} {a.rating} → {b.rating}" for a, b in zip(before, after, strict=False) if a != b)
    yield from (f"{added.name} {added.rating}" for added in after[len(before) :])
