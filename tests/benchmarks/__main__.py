"""Measure Tablekeep beside DokuWiki and MediaWiki, and print a Markdown table. See docs/speed.md."""

import os
import platform
import signal
import sys
import tempfile
from pathlib import Path

import click

from tests.benchmarks import adoption, beside, features, growth, parsers, phone, upkeep
from tests.benchmarks.campaigns import SHAPES
from tests.benchmarks.rig import Rig

# In order: loading needs the wikis as they were filled, and the crowd adds campaigns.
ROWS = {
    row.__name__: row
    for row in (
        *(upkeep.load, beside.page, beside.search, beside.suggest, growth.growth, beside.action),
        *(
            growth.screens,
            growth.live,
            phone.phone,
            upkeep.sync,
            upkeep.memory,
            upkeep.restart,
            growth.crowd,
            features.features,
        ),
        *(upkeep.commands, parsers.parsers, adoption.adopt),
    )
}
_VERDICTS = {True: "met", False: "**missed**", None: ""}


@click.command(help=__doc__)
@click.option("--row", "rows", type=click.Choice(list(ROWS)), multiple=True, help="Otherwise all of them.")
@click.option(
    "--size", "sizes", type=click.IntRange(100, 50_000), multiple=True, default=(100, 1_000, 10_000)
)
@click.option("--shape", type=click.Choice(list(SHAPES)), default="usual")
@click.option("--seed", type=int, help="Otherwise the shape's own.")
def bench(rows, sizes, shape, seed):
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(1))  # So that the servers are stopped.
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, "
        f"Python {platform.python_version()}. Shape `{shape}`, seed {seed or SHAPES[shape].seed}. "
        "Pairs of figures are the median and the 95th percentile."
    )
    earlier = {}
    for size in sorted(sizes):
        print(f"\n### {size:,} pages\n\n| Work | Tablekeep | Beside it | Target | |\n|---|---|---|---|---|")
        with (
            tempfile.TemporaryDirectory(prefix="tablekeep-bench-") as folder,
            Rig(SHAPES[shape]("bench", size, seed), Path(folder), earlier) as rig,
        ):
            for name in (each for each in ROWS if each in (rows or ROWS)):
                for *cells, met in ROWS[name](rig):
                    print(f"| {' | '.join(cells)} | {_VERDICTS[met]} |", flush=True)


bench()
