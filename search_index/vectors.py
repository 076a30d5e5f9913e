"""Vectors, each kept under a hash of its text, so that no text is ever embedded twice."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from search_index.meaning import DIMENSIONS, REVISION, Vector

_BLOCK = 4096  # vectors are given room a block at a time, so that growing copies nothing

log = logging.getLogger(__name__)


class Vectors:
    """One thread writes, and any may read. With no folder, nothing touches the disk."""

    def __init__(self, folder: Path | None, name: str) -> None:
        self._path = folder / f"{name}-{REVISION[:7]}.sqlite" if folder else None
        self._slots: dict[bytes, int] = {}
        self.keys: list[bytes] = []
        self._blocks: list[Vector] = []
        self.filled = np.zeros(_BLOCK, bool)

    def slot(self, key: bytes) -> int:
        """Where the vector of a text is, or will be."""
        if key not in self._slots:
            self._slots[key] = len(self.keys)
            self.keys.append(key)
            if len(self.keys) > len(self.filled):
                self.filled = np.append(self.filled, np.zeros(_BLOCK, bool))
        return self._slots[key]

    def get(self, key: bytes) -> Vector | None:
        slot = self._slots.get(key, len(self.filled))
        return self._blocks[slot // _BLOCK][slot % _BLOCK] if self.filled[slot : slot + 1].any() else None

    def likeness(self, vector: Vector) -> NDArray[np.float32]:
        """The cosine with each slot, which is 0 for an empty one."""
        found = np.zeros(len(self.filled), np.float32)
        for start, block in zip(range(0, len(found), _BLOCK), self._blocks, strict=False):
            used = block[: len(self.keys) - start]
            # Unlike `@`, this keeps to one core, and so never waits for another that is busy.
            found[start : start + len(used)] = np.einsum("ij,j->i", used, vector)
        return found

    def fill(self, vectors: Mapping[int, Vector]) -> None:
        kept = [(self.keys[slot], vector.astype("<f2").tobytes()) for slot, vector in vectors.items()]
        for key, data in kept:
            self._put(key, data)
        with self._stored() as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", kept)

    def restore(self) -> None:
        """Fill the slots from the disk, and forget there the texts that have none."""
        with self._stored() as database:
            unused = []
            for key, data in database.execute("SELECT key, vector FROM vectors"):
                if key in self._slots and len(data) == 2 * DIMENSIONS:
                    self._put(key, data)
                else:
                    unused.append([key])
            database.executemany("DELETE FROM vectors WHERE key = ?", unused)

    def _put(self, key: bytes, data: bytes) -> None:
        slot = self._slots[key]
        while len(self._blocks) <= slot // _BLOCK:
            self._blocks.append(np.zeros((_BLOCK, DIMENSIONS), np.float32))
        self._blocks[slot // _BLOCK][slot % _BLOCK] = np.frombuffer(data, "<f2")
        self.filled[slot] = True

    @contextmanager
    def _stored(self) -> Iterator[sqlite3.Connection]:
        """Trouble with the file costs only the time to embed its texts again."""
        try:
            with closing(self._connect()) as database, database:
                yield database
        except sqlite3.Error as error:
            self._drop(error)

    def _connect(self) -> sqlite3.Connection:
        if self._path:
            try:
                self._path.parent.mkdir(exist_ok=True)
                return _with_table(sqlite3.connect(self._path))
            except (OSError, sqlite3.Error) as error:
                self._drop(error)
        return _with_table(sqlite3.connect(":memory:"))

    def _drop(self, error: Exception) -> None:
        log.info("The saved meanings are unusable, and will be worked out again: %s", error)
        with suppress(OSError):
            if self._path:
                self._path.unlink()


def _with_table(database: sqlite3.Connection) -> sqlite3.Connection:
    try:
        database.executescript(
            "PRAGMA synchronous = OFF;CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)"
        )
    except sqlite3.Error:
        database.close()
        raise
    return database
