"""The command line's way to the JSON API: through the running server, or through one made on the spot."""

import json
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import click
from filelock import FileLock, Timeout

from app.campaign.people.host_key import HostKey
from app.campaign.storage.data_folder import ADDRESS, LOCK, CannotOpen, explained
from app.cli.options import CouldNotRun, Refused, current_settings
from app.settings import Settings

Send = Callable[[str, str, Mapping[str, str], bytes], tuple[int, bytes]]
"""From method, path, headers and body to status and body."""
_WAIT_SECONDS = 60
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


@dataclass(frozen=True)
class Api:
    _send: Send
    _token: str

    def call(self, path: str, body: object = None, *, seat: str = "") -> Any:
        """GET, or with a body POST. Bytes are sent as they are, and anything else as JSON."""
        return _harmless(json.loads(self.fetch(path, body, seat=seat)))

    def fetch(self, path: str, body: object = None, *, seat: str = "") -> bytes:
        raw = isinstance(body, bytes)
        headers = {
            "Authorization": f"Bearer {self._token}",
            "Tablekeep-Seat": quote(seat),
            "Content-Type": "application/octet-stream" if raw else "application/json",
        }
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        status, reply = self._send("GET" if body is None else "POST", f"/api{path}", headers, data)
        if status < 400:
            return reply
        if not reply.startswith(b"{"):  # The HTTP server refused it before the app saw it.
            raise CouldNotRun(reply.decode(errors="replace").strip())
        error = _harmless(json.loads(reply)["error"])
        if click.get_current_context().params.get("as_json"):
            click.echo(json.dumps({"error": error}, ensure_ascii=False))
        could_not_run = status >= 500 or error["rule"] in ("no-campaign", "cannot-open")
        raise (CouldNotRun if could_not_run else Refused)(error["message"])

    def follow(self, job: Mapping[str, Any]) -> Any:
        """Show a job's progress until it ends, and return its result."""
        from rich.console import Console
        from rich.progress import Progress

        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task(job["stage"], total=None)
            while not job["finished"]:
                time.sleep(0.05)
                job = self.call(f"/jobs/{job['id']}")
                bar.update(task, description=job["stage"], completed=job["done"], total=job["total"] or None)
        if job["error"]:
            raise CouldNotRun(job["error"])
        return job["result"]


def _harmless(reply: Any) -> Any:
    """Pages are written by anyone, so no reply may steer the terminal, whichever command shows it."""
    if isinstance(reply, dict):
        return {_harmless(key): _harmless(each) for key, each in reply.items()}
    if isinstance(reply, list):
        return list(map(_harmless, reply))
    return _CONTROLS.sub("\ufffd", reply) if isinstance(reply, str) else reply


def in_campaign(campaign: str, path: str) -> str:
    return f"/c/{quote(campaign, safe='')}/{path}"


@contextmanager
def open_api() -> Iterator[Api]:
    settings = current_settings()
    try:
        with explained(settings.data):
            address = server_address(settings)
        if address:
            yield Api(_over_http(address), HostKey(settings.data).token())
        else:
            with _on_the_spot(settings) as api:
                yield api
    except (CannotOpen, OSError) as error:
        raise CouldNotRun(str(error)) from None


def server_address(settings: Settings) -> str | None:
    """Where the server that has the data folder listens. If another command has it, wait for that to end."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while settings.data.is_dir() and time.monotonic() < deadline:
        try:
            with FileLock(settings.data / LOCK, timeout=0.1):
                break
        except Timeout:
            if (settings.data / ADDRESS).exists():
                return (settings.data / ADDRESS).read_text(encoding="utf-8")
    return None


def _over_http(address: str) -> Send:
    from http.client import HTTPConnection
    from urllib.parse import urlsplit

    server = urlsplit(address)

    def send(method: str, path: str, headers: Mapping[str, str], body: bytes) -> tuple[int, bytes]:
        with closing(HTTPConnection(server.netloc)) as connection:
            connection.request(method, server.path + path, body or None, dict(headers))
            response = connection.getresponse()
            return response.status, response.read()

    return send


@contextmanager
def _on_the_spot(settings: Settings) -> Iterator[Api]:
    from app.campaign.library import Library
    from app.web import create_app

    with closing(Library(settings.data)) as library:
        client = create_app(library, settings).test_client(use_cookies=False)

        def send(method: str, path: str, headers: Mapping[str, str], body: bytes) -> tuple[int, bytes]:
            response = client.open(path, settings.local_url, method=method, headers=dict(headers), data=body)
            return response.status_code, response.data

        yield Api(send, library.key.token())
