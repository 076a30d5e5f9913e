"""Connections and their energy: what a denizen puts into each, and what comes back."""

from collections.abc import Iterator

from app.games.byzantine.rules.fault import Fault, Force, Part, signed
from app.games.byzantine.rules.record import Connection, Denizen, Kind
from app.rules.names import counted

INPUTS = range(-5, 1)
OUTPUTS = range(6)
MOST_NET = 5
LOWEST_NEGATIVES = -20
ENOUGH_CONNECTIONS = 20


def faults(denizen: Denizen) -> Iterator[Fault]:
    yield from _enough_connections(denizen)
    yield from _mostly_people(denizen)
    for connection in denizen.connections:
        yield from ranges(connection)
        yield from _rated(connection)
    yield from _negatives(denizen)
    yield from _net_energy(denizen)


def ranges(connection: Connection) -> Iterator[Fault]:
    name = connection.name
    for cell, figure, legal in (("input", connection.input, INPUTS), ("output", connection.output, OUTPUTS)):
        if figure is not None and figure not in legal:
            span = f"{signed(legal[0])} to {signed(legal[-1])}"
            message = f"The {cell} of {name} is {signed(figure)}: an {cell} runs from {span}."
            yield Fault(f"{cell}-range", Force.RANGE, Part.ENERGY, connection, message, name, cell)


def _rated(connection: Connection) -> Iterator[Fault]:
    name, typed = connection.name, connection.typed_net
    if not connection.rated:
        figures = {"an input": connection.input, "an output": connection.output}
        missing = " and ".join(what for what, figure in figures.items() if figure is None)
        yield Fault("unrated", Force.GAP, Part.ENERGY, connection, f"Give {name} {missing}.", name)
    elif typed is not None and typed != connection.net:
        message = (
            f"The net of {name} is written as {signed(typed)}, but its input and output make "
            f"{signed(connection.net)}, and that is what counts."
        )
        yield Fault("typed-net", Force.SLIP, Part.ENERGY, connection, message, name)


def _net_energy(denizen: Denizen) -> Iterator[Fault]:
    net = denizen.net_energy
    if net > MOST_NET:
        message = f"Net is {signed(net)}: lower outputs or raise inputs by {net - MOST_NET}."
        yield Fault("net-energy", Force.TOTAL, Part.ENERGY, "connections", message)
    elif net < 0:
        message = f"Net is {net}: legal, but a hard life. Raise outputs or lower inputs by {-net} to reach 0."
        yield Fault("net-below-zero", Force.SHOULD, Part.ENERGY, "connections", message)


def _negatives(denizen: Denizen) -> Iterator[Fault]:
    if (total := denizen.negatives) < LOWEST_NEGATIVES:
        message = (
            f"The negative nets add up to {total}, and {LOWEST_NEGATIVES} is the limit: "
            f"ease them by {LOWEST_NEGATIVES - total}."
        )
        yield Fault("negative-nets", Force.TOTAL, Part.ENERGY, "connections", message)


def _enough_connections(denizen: Denizen) -> Iterator[Fault]:
    if (count := len(denizen.connections)) < ENOUGH_CONNECTIONS:
        message = (
            f"The sheet has {counted(count, 'connection')}: "
            f"add {ENOUGH_CONNECTIONS - count} to reach {ENOUGH_CONNECTIONS}."
        )
        yield Fault("connection-count", Force.SHOULD, Part.INTERVIEW, "connections", message)


def _mostly_people(denizen: Denizen) -> Iterator[Fault]:
    kinds = [each.kind for each in denizen.connections if each.kind]
    people = kinds.count(Kind.PERSON)
    if kinds and (short := len(kinds) - 2 * people + 1) > 0:
        message = (
            f"Most connections should be people, and here it is {people} of {len(kinds)}: "
            f"add {counted(short, 'person', 'people')}."
        )
        yield Fault("mostly-people", Force.SHOULD, Part.INTERVIEW, "connections", message)
