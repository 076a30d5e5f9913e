"""Panorama's part of a report, for a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any


def sections(report: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    balances, experts, conflicts = (
        report.get(each, {}).items() for each in ("balances", "experts", "conflicts")
    )
    yield "Points", [f"{name}: {'unlimited' if points is None else points}" for name, points in balances]
    yield "Experts", [f"{trait}: {', '.join(pages)}" for trait, pages in experts]
    yield (
        "Conflicts",
        [
            f"{page}: {', '.join(f'{side} {total}' for side, total in sides.items())}"
            for page, sides in conflicts
        ],
    )
