"""Commands that show a campaign to others."""

from pathlib import Path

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


@click.command()
@click.argument("campaign")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@data_option
def export(campaign: str, folder: Path) -> None:
    """Write a campaign as Markdown with pictures, for Obsidian. FOLDER must be new or empty."""
    from app.cli.api import in_campaign, open_api
    from app.rules.names import counted

    with open_api() as api:
        written = api.follow(api.call(in_campaign(campaign, "export"), {"folder": str(folder.resolve())}))
    pages, pictures = counted(written["pages"], "page"), counted(written["pictures"], "picture")
    click.echo(f"Wrote {pages} and {pictures} to {folder}.")
