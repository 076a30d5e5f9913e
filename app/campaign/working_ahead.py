"""Working out a campaign's derived data between requests, so that the first to need it does not wait."""

import threading
from collections.abc import Callable

_PAUSE_SECONDS = 0.002
_REST_SECONDS = 1.0


class WorkAhead:
    """`step` does a moment's work, and says whether there was any."""

    def __init__(self, step: Callable[[], bool]) -> None:
        self._step = step
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="work-ahead", daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def stop(self) -> None:
        self._stopping.set()

    def _run(self) -> None:
        # The pause lets a waiting request have the campaign's lock, and Python's.
        while not self._stopping.wait(_PAUSE_SECONDS if self._step() else _REST_SECONDS):
            pass
