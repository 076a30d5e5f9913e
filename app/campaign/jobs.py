"""Work that outlasts a request, such as connecting a wiki. It runs on a thread, and is watched by polling."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from app.campaign.storage.data_folder import CannotOpen
from app.rules.refusal import Refusal
from wiki_sync.errors import SyncError
from wiki_sync.replica import Progress

log = logging.getLogger(__name__)


@dataclass
class Job:
    campaign: str
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    stage: str = "Starting"
    done: int = 0
    total: int = 0
    finished: bool = False
    error: str = ""
    result: object = None

    def start(self, work: Callable[[Progress], object]) -> None:
        threading.Thread(target=self._run, args=(work,), name="job", daemon=True).start()

    def _progress(self, stage: str, done: int, total: int) -> None:
        self.stage, self.done, self.total = stage, done, total

    def _run(self, work: Callable[[Progress], object]) -> None:
        try:
            self.result = work(self._progress)
        except (Refusal, SyncError, CannotOpen) as error:
            self.error = str(error)
        except Exception:
            log.exception("A job failed")
            self.error = "Tablekeep ran into a fault. Nothing is lost; the server's log has the details."
        self.finished = True
