"""Running the server."""

import click

from app.cli.options import CouldNotRun, current_settings, data_option

port_option = click.option("--port", type=int, help="The port to serve on. 0 takes any free one.")
lan_option = click.option("--lan", is_flag=True, default=None, help="Serve to phones on this network too.")


@click.command()
@port_option
@lan_option
@data_option
def serve(port: int | None, lan: bool | None) -> None:
    """Serve the app, and print the host's sign-in link."""
    from app.cli.server import run

    run(current_settings(port=port, lan=lan))


@click.command()
@data_option
def signin() -> None:
    """Print a fresh sign-in link for the host of the running server."""
    from app.cli.api import open_api, server_address

    if not server_address(current_settings()):
        raise CouldNotRun("No server is running on this data folder. Start one with `tablekeep serve`.")
    with open_api() as api:
        click.echo(api.call("/signin", {})["url"])
