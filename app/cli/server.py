"""The server's life: open the data folder, listen, say where, and stop cleanly."""

import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress

import click
from waitress.server import create_server

from app.campaign.data_folder import ADDRESS, CannotOpen, write_private
from app.campaign.library import Library
from app.cli.options import CouldNotRun
from app.settings import Settings
from app.web import create_app

_THREADS = 8


def run(settings: Settings, prepare: Callable[[Library], None] = lambda library: None) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A moment's queue is no news.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
    try:
        with (
            closing(Library(settings.data)) as library,
            _listen(settings) as listener,
            suppress(KeyboardInterrupt),
        ):
            prepare(library)
            _serve(library, settings, listener)
    except (CannotOpen, OSError) as error:
        raise CouldNotRun(str(error)) from None


def _listen(settings: Settings) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if settings.lan else "127.0.0.1", settings.port), backlog=1024)
    except OSError as error:
        raise CannotOpen(
            f"Port {settings.port} is in use or not allowed. Choose another with --port."
        ) from error


def _serve(library: Library, settings: Settings, listener: socket.socket) -> None:
    port = listener.getsockname()[1]
    local = f"http://127.0.0.1:{port}"
    app = create_app(library, settings)
    if settings.lan:
        app.config["PUBLIC_ORIGIN"] = f"http://{_address_in_the_room()}:{port}"
    server = create_server(app, sockets=[listener], threads=_THREADS, connection_limit=500, ident="Tablekeep")
    library.go_live()
    write_private(settings.data / ADDRESS, local)
    click.echo(f"Tablekeep is serving. Sign in as the host:\n\n    {local}/host/{library.key.token()}\n")
    if settings.lan:
        click.echo(
            f"Phones on this network reach it at {app.config['PUBLIC_ORIGIN']}. Invite them from Seats."
        )
    else:
        click.echo("Only this computer can reach it. To let phones in the room join, add --lan.")
    server.run()


def _address_in_the_room() -> str:
    """The address of this machine's first network interface that is not loopback."""
    import ifaddr

    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    # Home routers hand out 192.168 addresses, where VPNs and containers prefer the other private ranges.
    usable = [each for each in addresses if not each.startswith(("127.", "169.254."))]
    return min(
        usable,
        key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")),
        default="127.0.0.1",
    )
