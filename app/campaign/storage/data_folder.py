"""The data folder's own files. This loads little, for commands that only look for a running server."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wiki_sync import durable

LOCK = "lock"
ADDRESS = "server-address"
"""While a server has the data folder, this file says where it listens."""
FORMAT = 1
"""Of the folder's layout, kept in its file `format`. Each campaign's database has a version of its own."""


class CannotOpen(Exception):
    """The data folder, or a campaign in it, cannot be used. The message says what to do."""


def newer(path: Path) -> CannotOpen:
    return CannotOpen(f"{path} was saved by a newer Tablekeep. Upgrade to open it; nothing was changed.")


def check_format(data: Path) -> None:
    path = data / "format"
    said = path.read_bytes().strip(b"\0 \r\n") if path.exists() else b""
    if not said:
        write_private(path, f"{FORMAT}\n")
    elif said != b"%d" % FORMAT:
        raise newer(data)


def disk_trouble(error: BaseException) -> str | None:
    """What the host can do about an error, if it is the disk's. It finishes the sentence "The folder …"."""
    number = error.errno if isinstance(error, OSError) else None
    sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if number in (errno.ENOSPC, errno.EDQUOT) or sqlite_code == sqlite3.SQLITE_FULL:
        return "is on a full disk. Free some space there, and try again."
    if number in (errno.EACCES, errno.EPERM, errno.EROFS) or sqlite_code in (
        sqlite3.SQLITE_READONLY,
        sqlite3.SQLITE_CANTOPEN,
    ):
        return "cannot be written to. Let the account that runs Tablekeep read and write all of it."
    if number in (errno.EIO, errno.EFBIG) or sqlite_code == sqlite3.SQLITE_IOERR:
        return "is on a disk that is full or failing. Check the disk, and try again."
    return None


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turn the system's errors about a folder into one plain message."""
    try:
        yield
    except (OSError, sqlite3.DatabaseError) as error:
        trouble = disk_trouble(error) or f"cannot be used ({error})."
        raise CannotOpen(f"{folder} {trouble}") from error


def write_private(path: Path, text: str) -> None:
    """Write a file whole or not at all, for its owner's eyes only."""
    durable.write(path, text.encode(), private=True)
