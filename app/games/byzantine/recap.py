"""What happened to one of Byzantine's denizens, as lines of a recap."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from app.games.byzantine.rules.fault import signed
from app.games.byzantine.rules.record import Change, Connection, Denizen, Status
from app.pages.telling import Line, Telling, aside, link, mention, sentence
from app.rules.names import same
from wiki_sync.markup.blocks import Strong

DENIZENS, CONNECTIONS, ENERGY = "Denizens", "Connections", "Net energy"
HEADINGS = {DENIZENS: 35, CONNECTIONS: 80, ENERGY: 81}


def lines(telling: Telling, was: Denizen | None, denizen: Denizen) -> Iterator[Line]:
    drafted = was is not None and was.status is Status.DRAFT
    if telling.is_new(was, denizen):
        yield _arrival(denizen)
    elif was and drafted and denizen.status is not Status.DRAFT:
        yield replace(_arrival(denizen), replaces=_arrival(was).words)
    seen = {change.number for change in was.history} if was else set()
    news = [each for each in denizen.history if telling.is_news(each.session, known=each.number in seen)]
    untold = list(dict.fromkeys(each.reason for each in news if each.reason))
    # A draft's connections are its making, and no event in the city.
    if was and not drafted:
        yield from _connections(telling, was, denizen, untold)
    yield from _energy(was, denizen, news, untold)


def _arrival(denizen: Denizen) -> Line:
    told = aside(denizen.stratum or "", "still a draft" if denizen.status is Status.DRAFT else "")
    told += f", played by {denizen.player}." if denizen.player else "."
    told += denizen.concept and f" {sentence(denizen.concept)}"
    return Line(DENIZENS, denizen.id, (Strong((link(denizen),)), told), denizen.picture)


def _figures(connection: Connection) -> str:
    return f"input {signed(connection.input or 0)}, output {signed(connection.output or 0)}"


def _taken_reasons(connection: Connection, untold: list[str]) -> Iterator[str]:
    """Why it changed, from the sheet's history, which then need not tell of it again."""
    name = re.escape(connection.name)
    about_it = re.compile(rf"(?:(?:Gained|Lost) {name}|{name} \S+ → [^\s:]+)(?:: (.*))?")
    for found in list(filter(None, map(about_it.fullmatch, untold))):
        untold.remove(found[0])
        if found[1]:
            yield f" {sentence(found[1])}"


def _connections(telling: Telling, before: Denizen, denizen: Denizen, untold: list[str]) -> Iterator[Line]:
    def line(connection: Connection, verb: str, rest: str) -> Line:
        rest += "".join(why for why in _taken_reasons(connection, untold) if why not in rest)
        words = (link(denizen), verb, mention(telling.world, connection.to), rest)
        return Line(CONNECTIONS, f"{denizen.id} {connection.name}", words)

    def counterpart(sheet: Denizen, connection: Connection) -> Connection | None:
        linked = (each for each in sheet.connections if each.to.id and each.to.id == connection.to.id)
        return next(linked, None) or sheet.connection(connection.name)

    for each in denizen.connections:
        was = counterpart(before, each)
        if was is None:
            yield line(each, " has a new connection: ", f" ({_figures(each)}).")
        elif (was.input, was.output) != (each.input, each.output):
            yield line(each, " and ", f": net {signed(was.net)} → {signed(each.net)} ({_figures(each)}).")
    for each in (each for each in before.connections if not counterpart(denizen, each)):
        how = next((lost.ended for lost in denizen.lost if same(lost.name, each.name)), "")
        yield line(each, " lost ", f". {sentence(how)}" if how else ".")


def _energy(
    before: Denizen | None, denizen: Denizen, news: list[Change], untold: list[str]
) -> Iterator[Line]:
    if denizen.status is Status.DRAFT:
        return
    if news:
        earlier = denizen.history[: denizen.history.index(news[0])]
        opening = earlier[-1].net if earlier else None
    elif before and before.status is not Status.DRAFT and before.net_energy != denizen.net_energy:
        opening = before.net_energy
    else:
        return
    course = groupby([opening, *(each.net for each in news), denizen.net_energy])
    figures = [signed(net) for net, _ in course if net is not None]
    reasons = "".join(f" {sentence(reason)}" for reason in untold)
    yield Line(ENERGY, denizen.id, (link(denizen), f": {' → '.join(figures)}.{reasons}"), denizen.picture)
