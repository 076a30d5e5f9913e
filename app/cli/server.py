"""The server's life: open the data folder, listen, say where, and stop cleanly."""

import errno
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing
from typing import Any

import click
from waitress.server import create_server

from app.campaign.library import Library
from app.campaign.search.searching import start_model
from app.campaign.storage.data_folder import ADDRESS, CannotOpen, explained, write_private
from app.cli import logs
from app.cli.options import CouldNotRun
from app.settings import Settings
from app.web import create_app
from app.web.http import waiting
from app.web.screens.record.pictures import MOST_UPLOAD_BYTES

STALLED_SECONDS = 120
_THREADS = 8
_MOST_CONNECTIONS = 500
_OPEN_FILES = 4096
_MOST_HEADER_BYTES = 64_000


def run(settings: Settings, prepare: Callable[[Library], object] = lambda library: None) -> None:
    logs.start()
    # A full collection of a large campaign stops every thread for a tenth of a second, and frees nothing.
    gc.set_threshold(10_000, 10, 1_000)
    # A request lets go of Python's lock several times, and would wait 5 ms each time behind the sync.
    sys.setswitchinterval(0.0005)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    try:
        with (
            explained(settings.data),
            closing(Library(settings.data)) as library,
            _listen(settings) as listener,
        ):
            prepare(library)
            _serve(library, settings.model_copy(update={"port": listener.getsockname()[1]}), listener)
    except CannotOpen as error:
        raise CouldNotRun(str(error)) from None


def _stop(number: int, frame: object) -> None:
    waiting.ROOM.closing = True
    sys.exit(0)


def _room_for_connections() -> int:
    """Each is an open file, and a Mac allows a program 256 until it asks for more."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return min(_MOST_CONNECTIONS, wanted // 2)


def _listen(settings: Settings) -> socket.socket:
    try:
        listener = socket.create_server(
            ("0.0.0.0" if settings.lan else "127.0.0.1", settings.port), backlog=1024
        )
    except OSError as error:
        trouble = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this account"
        raise CouldNotRun(f"Port {settings.port} {trouble}. Choose another with --port.") from None
    if sys.platform == "linux":  # Waitress never hangs up on somebody who has stopped reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_SECONDS * 1000)
    return listener


def _serve(library: Library, settings: Settings, listener: socket.socket) -> None:
    app = create_app(library, settings)
    if settings.log_requests:
        app.after_request(logs.log_request)
    server = create_server(app, sockets=[listener], **_adjustments(settings))
    waiting.ROOM.make_room = lambda held: server.task_dispatcher.set_thread_count(_THREADS + held)
    library.go_live()
    if settings.meaning:
        start_model()
    write_private(settings.data / ADDRESS, settings.local_url)
    click.echo(greeting(settings, library.key.token()))
    server.run()


def _adjustments(settings: Settings) -> dict[str, Any]:
    """The scheme and the prefix come from the settings, so no header can change them."""
    adjustments: dict[str, Any] = {
        "ident": "Tablekeep",
        "threads": _THREADS,
        "channel_request_lookahead": 1,  # So that a held request notices when its screen has gone.
        "connection_limit": _room_for_connections(),
        "asyncore_use_poll": True,
        "max_request_header_size": _MOST_HEADER_BYTES,
        # Waitress hangs up on a body past this, and a browser shows no reason. The app explains a near miss.
        "max_request_body_size": 2 * MOST_UPLOAD_BYTES,
        "url_scheme": "https" if settings.https else "http",
        "url_prefix": settings.prefix,
    }
    if settings.trusted_proxy:
        adjustments.update(trusted_proxy=str(settings.trusted_proxy), trusted_proxy_headers="x-forwarded-for")
    return adjustments


def greeting(settings: Settings, token: str) -> str:
    origin = settings.public_origin()
    address = f"{origin}{settings.prefix}" if settings.url else settings.local_url
    if _printing_to_the_journal():
        return f"Tablekeep is serving {address}. For the host's sign-in link, run `tablekeep signin`."
    if settings.url:
        reach = f"Your proxy reaches it at {settings.local_url}."
    elif origin:
        reach = f"Phones on this network reach it at {origin}. Invite them from Seats."
    elif settings.lan:
        reach = "This computer is on no network, so phones cannot reach it. Join one and start again."
    else:
        reach = "Only this computer can reach it. To let phones in the room join, add --lan."
    return f"Tablekeep is serving. Sign in as the host:\n\n    {address}/host/{token}\n\n{reach}"


def _printing_to_the_journal() -> bool:
    """A desktop's terminals inherit systemd's variable, so it is compared with the stream itself."""
    if "JOURNAL_STREAM" not in os.environ:
        return False
    output = os.fstat(sys.stdout.fileno())
    return os.environ["JOURNAL_STREAM"] == f"{output.st_dev}:{output.st_ino}"
