"""The data folder's own files. This loads little, for commands that only look for a running server."""

import os
from pathlib import Path

LOCK = "lock"
ADDRESS = "server-address"
"""While a server has the data folder, this file says where it listens."""


class CannotOpen(Exception):
    """The data folder, or a campaign in it, cannot be used. The message says what to do."""


def write_private(path: Path, text: str) -> None:
    """Write a file whole or not at all, for its owner's eyes only."""
    partial = path.with_suffix(".partial")
    with open(partial, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
