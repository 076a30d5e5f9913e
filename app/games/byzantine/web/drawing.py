"""Laying the city out as a picture.

Each stratum is a *band*. In it stand *clusters*: a denizen in the middle, with that band's connections in a
column on either side. What belongs to no denizen of the band makes a cluster with an empty middle. Threads
run down the middles, so that they seldom cross a name.
"""

import textwrap
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from unicodedata import east_asian_width

from app.games.byzantine.rules.city import City, Node, Thread

_CLUSTER, _MIDDLE, _COLUMN = 360, 48, 150
_SKY, _HEADING, _HUB, _FOOT = 44, 26, 92, 10
_PITCH_TO_TAP, _PITCH_TO_WATCH = 44, 28
_MOST_LEAVES = 40
"""In one cluster. The strongest ties are kept."""
_LETTERS = 20


@dataclass(frozen=True, slots=True)
class Spot:
    node: Node
    x: int
    y: int
    """The centre of a denizen, or the middle of a name's inner edge."""
    side: int
    """-1 or 1 for a name to the left or right of its cluster's middle, and 0 for a denizen."""
    lines: list[str]
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Band:
    name: str
    y: int
    height: int


@dataclass(slots=True)
class Drawing:
    width: int
    pitch: int
    """From one name to the next below it."""
    height: int = _SKY
    bands: list[Band] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    curves: list[tuple[str, int]] = field(default_factory=list)
    """Each thread's path and net."""
    left_out: int = 0


def draw(city: City, across: int = 1) -> Drawing:
    """The picture, with room for so many clusters side by side. One is for a phone, and more for a TV."""
    drawing = Drawing(_CLUSTER * across, _PITCH_TO_TAP if across == 1 else _PITCH_TO_WATCH)
    ties = Counter(thread.to for thread in city.threads)
    strongest = sorted(city.threads, key=lambda thread: -abs(thread.net))
    for stratum, nodes in city.strata.items():
        if stratum is None and not nodes:
            continue
        top, clusters = drawing.height, _clusters(nodes, strongest)
        drawing.height += _HEADING
        for first in range(0, len(clusters), across):
            _place_row(drawing, clusters[first : first + across], ties)
        drawing.bands.append(Band(stratum or "No stratum yet", top, drawing.height - top))
    spots = {spot.node.key: spot for spot in drawing.spots}
    drawing.left_out = sum(map(len, city.strata.values())) - len(spots)
    drawing.curves = [
        (_curve(spots[thread.denizen], spots[thread.to]), thread.net)
        for thread in reversed(strongest)
        if thread.to in spots
    ]
    return drawing


def _clusters(nodes: list[Node], threads: list[Thread]) -> list[tuple[Node | None, list[Node]]]:
    # A denizen who is here only as somebody's connection is drawn as a name.
    named = {thread.to for thread in threads} - {thread.denizen for thread in threads}
    hubs = {node.key: node for node in nodes if node.key not in named}
    loose = {node.key: node for node in nodes if node.key in named}
    leaves: dict[str, list[Node]] = {key: [] for key in hubs}
    for thread in threads:
        if thread.denizen in hubs and thread.to in loose:
            leaves[thread.denizen].append(loose.pop(thread.to))
    clusters: list[tuple[Node | None, list[Node]]] = [(hubs[key], each) for key, each in leaves.items()]
    clusters += [(None, list(loose.values()))] if loose else []
    return [(hub, each[:_MOST_LEAVES]) for hub, each in clusters]


def _place_row(drawing: Drawing, clusters: list[tuple[Node | None, list[Node]]], ties: Counter[str]) -> None:
    """Clusters share the width, and one with room to spare spreads into more columns."""
    room = drawing.width // len(clusters)
    columns = 2 * (1 + (room - _CLUSTER) // (2 * _COLUMN))
    rows = [-(-len(leaves) // columns) for _, leaves in clusters]
    height = max(max(rows) * drawing.pitch, _HUB if any(hub for hub, _ in clusters) else 0)
    y = drawing.height + height // 2
    for place, (hub, leaves) in enumerate(clusters):
        x, top = place * room + room // 2, y - (rows[place] - 1) * drawing.pitch // 2
        if hub:
            lines = textwrap.wrap(hub.name, 13, max_lines=2, placeholder="…")
            drawing.spots.append(Spot(hub, x, y - 14, 0, lines))
        for number, leaf in enumerate(leaves):
            side, (column, row) = 1 if number % 2 else -1, divmod(number // 2, rows[place])
            edge = x + side * (_MIDDLE + column * _COLUMN)
            drawing.spots.append(
                Spot(leaf, edge, top + row * drawing.pitch, side, [_short(leaf.name)], ties[leaf.key] > 1)
            )
    drawing.height += height + _FOOT


def _short(name: str) -> str:
    """As much of a name as fits its label. Capitals take more room, and Chinese characters more still."""
    widths = list(
        accumulate(2 if east_asian_width(c) in ("W", "F") else 1.3 if c.isupper() else 1 for c in name)
    )
    return (
        name if max(widths, default=0) <= _LETTERS else f"{name[: bisect(widths, _LETTERS - 1.5)].rstrip()}…"
    )


def _curve(start: Spot, end: Spot) -> str:
    if end.side:
        bends = f"{start.x + end.side * 24} {start.y} {end.x - end.side * 34} {end.y}"
    elif start.y == end.y:
        bow = 60 if start.x < end.x else -60
        bends = f"{start.x} {start.y + bow} {end.x} {end.y + bow}"
    else:
        # Two denizens who have each other bow to opposite sides, so that both threads show.
        bow = 50 if start.y < end.y else -50
        bends = f"{start.x + bow} {start.y} {end.x + bow} {end.y}"
    return f"M{start.x} {start.y}C{bends} {end.x} {end.y}"
