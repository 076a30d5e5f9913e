"""Laying a small graph out on a honeycomb, so that no picture or name can ever cover another.

Nodes are numbered from 0. Each is put in the free cell where its lines are shortest, and then nodes trade
cells for as long as that helps. The result depends only on the graph, so a drawing holds still.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil, gcd, hypot, sqrt

Cell = tuple[int, int]
"""Its column, counted in half cells from the middle, and its row."""
_SPARE = 1.3  # cells for each node
_SWEEPS = 4
_OVER_A_CELL = 3.0  # what it costs a line to pass through a cell, beside the square of its length
_TO_THE_MIDDLE = 0.12


@dataclass(frozen=True, slots=True)
class Shape:
    """How many cells fit across a screen, and the size of one in pixels."""

    across: int
    width: int
    height: int
    radius: int


@dataclass(frozen=True, slots=True)
class Drawing:
    width: int
    height: int
    radius: int
    points: list[tuple[int, int]]
    paths: list[str]


@lru_cache(maxsize=64)
def draw(count: int, lines: tuple[tuple[int, int], ...], shape: Shape, *, centred: bool) -> Drawing:
    """Where each node goes, and an SVG path for each line. If `centred`, node 0 stays in the middle."""
    cells = _arrange(count, lines, shape.across, centred=centred)
    columns, rows = zip(*cells, strict=True)
    left, top = min(columns) - 1, min(rows)
    points = [
        ((column - left) * shape.width // 2, (row - top) * shape.height + shape.radius + 10)
        for column, row in cells
    ]
    paths = [
        _path(points[a], points[b], _cells_crossed(cells[a], cells[b]) > 0, shape.radius) for a, b in lines
    ]
    width, height = (max(columns) + 1 - left) * shape.width // 2, (max(rows) - top + 1) * shape.height
    return Drawing(width, height, shape.radius, points, paths)


def _path(start: tuple[int, int], end: tuple[int, int], bent: bool, radius: int) -> str:
    """A line bends around the cells in its way, or it would seem to join what stands in them."""
    (x1, y1), (x2, y2) = start, end
    bend = 3 * radius / hypot(x2 - x1, y2 - y1) if bent else 0
    return (
        f"M{x1} {y1}Q{(x1 + x2) / 2 + (y2 - y1) * bend:.0f} {(y1 + y2) / 2 - (x2 - x1) * bend:.0f} {x2} {y2}"
    )


def _cells_crossed(one: Cell, other: Cell) -> int:
    columns, rows = one[0] - other[0], one[1] - other[1]
    return max(gcd((columns - rows) // 2, rows) - 1, 0)


@cache
def _honeycomb(across: int, reach: int) -> tuple[list[Cell], list[list[float]]]:
    """The cells from the middle outwards, and what a line between each two of them costs."""

    def squared(one: Cell, other: Cell = (0, 0)) -> float:
        return ((one[0] - other[0]) ** 2 + 3 * (one[1] - other[1]) ** 2) / 4

    spots = ((column, row) for row in range(-reach, reach + 1) for column in range(1 - across, across))
    cells = sorted((spot for spot in spots if sum(spot) % 2 == 0), key=squared)
    return cells, [[squared(a, b) + _OVER_A_CELL * _cells_crossed(a, b) for b in cells] for a in cells]


def _arrange(count: int, lines: Sequence[tuple[int, int]], across: int, *, centred: bool) -> list[Cell]:
    cells, costs = _honeycomb(across, max(2, ceil((count * _SPARE / (across - 0.5) - 1) / 2)))
    pull = [sqrt(cost) * _TO_THE_MIDDLE for cost in costs[0]]
    near: list[list[int]] = [[] for _ in range(count)]
    for a, b in lines:
        near[a].append(b)
        near[b].append(a)
    place: dict[int, int] = {}
    tenant: dict[int, int] = {}

    def prices(node: int) -> list[float]:
        """What its lines would cost from each cell."""
        rows = (costs[place[other]] for other in near[node] if other in place)
        return list(map(sum, zip(pull, *rows, strict=True)))

    for node in _outwards(near):
        price = prices(node)
        place[node] = min((cell for cell in range(len(cells)) if cell not in tenant), key=price.__getitem__)
        tenant[place[node]] = node

    def gain(node: int, price: list[float], cell: int) -> float:
        """What is saved if the node moves there, and whoever is there takes its cell."""
        here, other = place[node], tenant.get(cell)
        saved = price[here] - price[cell]
        if other is None:
            return saved
        if centred and other == 0:
            return 0
        theirs = sum([costs[cell][place[n]] - costs[here][place[n]] for n in near[other]])
        return saved + theirs + pull[cell] - pull[here] - 2 * costs[here][cell] * (other in near[node])

    for node in list(range(int(centred), count)) * _SWEEPS:
        price, here = prices(node), place[node]
        better = [(gain(node, price, cell), cell) for cell, cost in enumerate(price) if cost < price[here]]
        saved, cell = max(better, default=(0, here))
        if saved > 1e-9:
            del tenant[here]
            if cell in tenant:
                place[tenant[cell]], tenant[here] = here, tenant[cell]
            place[node], tenant[cell] = cell, node
    return [cells[place[node]] for node in range(count)]


def _outwards(near: list[list[int]]) -> list[int]:
    """Node 0, and then each time the node with the most lines to those before it."""
    pulls = dict.fromkeys(range(len(near)), 0.0)
    order = []
    while pulls:
        order.append(node := max(pulls, key=pulls.__getitem__))
        del pulls[node]
        for other in near[node]:
            if other in pulls:
                pulls[other] += 1
    return order
