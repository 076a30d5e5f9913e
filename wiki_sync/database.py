"""One SQLite file, shared by threads under one lock."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def not_among(column: str) -> str:
    """A condition whose one value is `listed(...)`."""
    return f"{column} NOT IN (SELECT value FROM json_each(?))"


def listed(values: Iterable[str]) -> str:
    return json.dumps(list(values))


class Database:
    """A commit is on the disk when it returns. Whoever mirrors the file in memory shares `lock`."""

    def __init__(self, path: Path) -> None:
        self.lock = threading.RLock()
        self._afterwards: list[Callable[[], None]] = []
        self.connection = sqlite3.connect(path, check_same_thread=False, isolation_level=None)
        self.connection.execute("PRAGMA journal_mode = WAL")
        self.connection.execute("PRAGMA synchronous = FULL")
        self.connection.execute("PRAGMA fullfsync = ON")  # On macOS, `fsync` stops at the drive's own cache.

    def run(self, sql: str, *values: object) -> list[Any]:
        with self.lock:
            return self.connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold the lock and commit all or nothing. An inner transaction joins the outer one."""
        with self.lock:
            if self.connection.in_transaction:
                yield
                return
            self._afterwards = []
            self.connection.execute("BEGIN IMMEDIATE")
            with self.connection:
                yield
            for call in self._afterwards:
                call()

    def after_commit(self, call: Callable[[], None]) -> None:
        """Call this once the transaction is on the disk, still under the lock, and never if it fails."""
        with self.transaction():
            self._afterwards.append(call)

    def close(self) -> None:
        with self.lock:
            self.connection.close()
