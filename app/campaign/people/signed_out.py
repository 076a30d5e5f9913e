"""The browsers that have signed out. A signed cookie cannot be taken back, so its id is remembered."""

import threading
from pathlib import Path

from app.campaign.storage.data_folder import write_private


class SignedOutBrowsers:
    def __init__(self, data: Path) -> None:
        self._path, self._lock = data / "signed-out.txt", threading.Lock()
        self._ids = set(self._path.read_text(encoding="latin-1").split()) if self._path.exists() else set()

    def __contains__(self, browser: str) -> bool:
        return browser in self._ids

    def add(self, browser: str) -> None:
        with self._lock:
            self._ids.add(browser)
            write_private(self._path, "\n".join(self._ids))
