"""A server of our own, on loopback, that takes notices."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Inbox(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Taking)
        self.status, self.letters = 200, []
        self.open = threading.Event()
        """While it is clear, a request is held."""
        self.open.set()

    def address(self, box):
        return f"json://127.0.0.1:{self.server_port}/{box}"

    def take(self):
        """What has arrived since, as (box, message)."""
        taken, self.letters = self.letters, []
        return [(box, letter["message"]) for box, letter in taken]


class _Taking(BaseHTTPRequestHandler):
    def do_POST(self):
        letter = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.letters.append((self.path[1:], letter))
        self.server.open.wait()
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *args):
        pass


@contextmanager
def serving():
    with Inbox() as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        yield server
        server.open.set()
        server.shutdown()
