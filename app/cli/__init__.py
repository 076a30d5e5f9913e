"""The `tablekeep` command.

Each command imports what it needs when it runs, so that `--help` answers at once. Those that work on a
campaign are clients of the JSON API: of the running server if there is one, or else of one made on the spot.
"""

import io
import sys

import click

from app.cli import campaigns, playing, serving, sharing, upkeep
from app.cli.options import data_option


@click.group(epilog="Exit status: 0 fine, 1 refused or findings of severity error, 2 could not run.")
@click.version_option(package_name="tablekeep")
@data_option
def main() -> None:
    """Keep the rules and the record of your game, on your DokuWiki or MediaWiki."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives a pipe a code page that holds no Greek.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


for _module in (serving, campaigns, playing, sharing, upkeep):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)
