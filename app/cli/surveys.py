"""What Tablekeep makes of a wiki or a folder, on a terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from app.campaign.adopting.sorts import Sort
from app.cli.printing import printable

_WIDEST = 44


def print_columns(rows: Sequence[Sequence[str]]) -> None:
    widths = [min(max(map(len, column)), _WIDEST) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo(printable("  ".join(map(str.ljust, row, widths))).rstrip())


def print_survey(survey: Mapping[str, Any]) -> None:
    rows = [
        [Sort[each["sort"].upper()].label, f"{each['count']:5}", each["place"], ", ".join(each["examples"])]
        for each in survey["groups"]
    ]
    print_columns([["Sort", "Pages", "Where", "Such as"], *rows])
    players = ", ".join("{name} ({plays})".format(**each) for each in survey["players"])
    click.echo()
    print_columns(
        [["Game", survey["game"]], ["GM", survey["gm"] or "not found"], ["Players", players or "none found"]]
    )
