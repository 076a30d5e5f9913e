"""Passions and obligations: why a denizen keeps a connection that takes more than it gives."""

from collections.abc import Iterator

from app.games.byzantine.rules.fault import Fault, Force, Part
from app.games.byzantine.rules.record import Connection, Denizen, Passion
from app.rules.names import counted, did_you_mean, listed, same

PASSION_RATINGS = range(1, 6)
FEWEST_PASSIONS = 3
PASSION_POINTS = 10
_ANY_NET = -(10**9)
"""An obligation with no figure follows the net, however low that goes."""


def passion_points_left(denizen: Denizen) -> int:
    return PASSION_POINTS - sum(each.rating for each in denizen.passions)


def reached_through(denizen: Denizen, passion: str) -> list[Connection]:
    """The connections that give access to a passion."""
    return [each for each in denizen.connections if same(each.passion, passion)]


def explained(denizen: Denizen, connection: Connection) -> bool:
    return connection.net >= explains_down_to(denizen, connection)


def explains_down_to(denizen: Denizen, connection: Connection) -> int:
    """The lowest net that the connection could have and still be explained."""
    passion, obligation = denizen.passion(connection.passion), connection.obligation
    owed = 0 if obligation is None else _ANY_NET if obligation.rating is None else obligation.rating
    return min(0, owed, -passion.rating if passion else 0)


def unexplained(denizen: Denizen) -> list[Connection]:
    return [each for each in denizen.connections if not explained(denizen, each)]


def cut_off(denizen: Denizen) -> list[Passion]:
    """The passions whose every connection has been lost. One that never had any is not cut off."""
    return [
        passion
        for passion in denizen.passions
        if any(same(each.passion, passion.name) for each in denizen.lost)
        and not reached_through(denizen, passion.name)
    ]


def faults(denizen: Denizen) -> Iterator[Fault]:
    for passion in denizen.passions:
        yield from ranges(passion)
    yield from _totals(denizen)
    for connection in denizen.connections:
        yield from _explanation(denizen, connection)
    for passion in denizen.passions:
        yield from _stretched(denizen, passion)


def ranges(passion: Passion) -> Iterator[Fault]:
    if passion.rating not in PASSION_RATINGS:
        message = f"{passion.name} is {passion.rating}: a passion runs from 1 to {PASSION_RATINGS[-1]}."
        yield Fault("passion-range", Force.RANGE, Part.PASSIONS, passion, message, passion.name, "rating")


def _by_obligation(connection: Connection) -> bool:
    obligation = connection.obligation
    return obligation is not None and (obligation.rating is None or obligation.rating <= connection.net)


def _totals(denizen: Denizen) -> Iterator[Fault]:
    if (count := len(denizen.passions)) < FEWEST_PASSIONS:
        message = (
            f"The sheet has {counted(count, 'passion')}: "
            f"add {FEWEST_PASSIONS - count} to reach {FEWEST_PASSIONS}."
        )
        yield Fault("passion-count", Force.TOTAL, Part.PASSIONS, "passions", message)
    if left := passion_points_left(denizen):
        message = (
            f"Passions total {PASSION_POINTS - left}, not {PASSION_POINTS}: "
            f"{'raise' if left > 0 else 'lower'} them by {abs(left)}."
        )
        yield Fault("passion-total", Force.TOTAL, Part.PASSIONS, "passions", message)


def _explanation(denizen: Denizen, connection: Connection) -> Iterator[Fault]:
    name = connection.name
    if not explained(denizen, connection):
        rule = "obligation" if connection.obligation else "unexplained"
        message = f"{name} has net {connection.net}{_what_would_explain(denizen, connection)}"
        yield Fault(rule, Force.GAP, Part.OBLIGATIONS, connection, message, name)
    elif connection.passion and not denizen.passion(connection.passion):
        message = f"{name} is tied to a passion{_not_listed(denizen, connection.passion)}"
        yield Fault("unknown-passion", Force.SLIP, Part.OBLIGATIONS, connection, message, name)


def _what_would_explain(denizen: Denizen, connection: Connection) -> str:
    net = connection.net
    if connection.obligation:
        return f" and an obligation of {connection.obligation.rating}: rate the obligation {net} or lower."
    if passion := denizen.passion(connection.passion):
        short = -net - passion.rating
        return (
            f", and {passion.name} is only {passion.rating}: raise {passion.name} by {short}, "
            f"ease {connection.name} by {short}, or take an obligation."
        )
    if connection.passion:
        return f" and is tied to a passion{_not_listed(denizen, connection.passion)}"
    strong = listed((each.name for each in denizen.passions if each.rating + net >= 0), "or")
    return f": tie it to {strong or f'a passion of {-net} or more'}, or take an obligation."


def _not_listed(denizen: Denizen, name: str) -> str:
    hint = did_you_mean(name, (each.name for each in denizen.passions))
    return f", “{name}”, that the sheet does not list.{hint or ' Add it, or choose another.'}"


def _stretched(denizen: Denizen, passion: Passion) -> Iterator[Fault]:
    costly = [
        each for each in reached_through(denizen, passion.name) if each.net < 0 and not _by_obligation(each)
    ]
    cost = sum(each.net for each in costly)
    if len(costly) > 1 and passion.rating + cost < 0:
        message = (
            f"{passion.name} {passion.rating} explains {listed(each.name for each in costly)}, "
            f"which together are {cost}. That is legal, if the GM finds it believable."
        )
        yield Fault("passion-stretched", Force.SHOULD, Part.OBLIGATIONS, passion, message, passion.name)
