"""Net energy over time, as the points of a small chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.games.byzantine.rules.record import Change

_WIDTH, _HEIGHT, _MARGIN = 340, 120, 20
MOST_CHANGES = 12


@dataclass(frozen=True, slots=True)
class Chart:
    points: list[tuple[int, int, int]]
    """Each change's x, y and net."""
    zero: int
    """The y of net 0, which is always in the picture."""
    width: int = _WIDTH
    height: int = _HEIGHT


def chart(history: Sequence[Change]) -> Chart | None:
    """The latest changes. One figure makes no chart."""
    nets = [change.net for change in history[-MOST_CHANGES:]]
    if len(nets) < 2:
        return None
    top, bottom = max(*nets, 1), min(*nets, 0)

    def y(net: int) -> int:
        return _MARGIN + round((top - net) / (top - bottom) * (_HEIGHT - 2 * _MARGIN))

    pitch = (_WIDTH - 2.5 * _MARGIN) / (len(nets) - 1)
    return Chart([(round(1.5 * _MARGIN + at * pitch), y(net), net) for at, net in enumerate(nets)], y(0))
