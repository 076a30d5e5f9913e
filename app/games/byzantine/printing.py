"""Byzantine's part of a report, for a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any


def sections(report: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    yield (
        "Net energy",
        [f"{page}: {each['net_energy']:+}" for page, each in report.get("denizens", {}).items()],
    )
