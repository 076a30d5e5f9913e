"""Commands that show a campaign to others."""

import click

from app.cli.options import current_settings, data_option
from app.cli.serving import lan_option, port_option


@click.command()
@port_option
@lan_option
@data_option
def demo(port: int | None, lan: bool | None) -> None:
    """Serve the app with a sample campaign of each game."""
    from app.cli.server import run
    from app.demo import open_samples

    run(current_settings(port=port, lan=lan), open_samples)
