"""The one way to put a file on the disk so that a power cut leaves it whole or as it was."""

import os
import secrets
import sys
from collections.abc import Iterable
from pathlib import Path


def write(path: Path, content: bytes | Iterable[bytes], *, private: bool = False) -> None:
    """Replace a file. A `private` one is for its owner's eyes only."""
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        write_draft(partial, content, private=private)
        rename(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def write_draft(path: Path, content: bytes | Iterable[bytes], *, private: bool = False) -> None:
    """The first half of `write`, for whoever has something to check before the `rename`."""
    make_folder(path.parent)
    mode = 0o600 if private else 0o666
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.writelines([content] if isinstance(content, bytes) else content)
        file.flush()
        _sync(file.fileno())


def rename(source: Path, target: Path) -> None:
    make_folder(target.parent)
    source.replace(target)
    flush_folder(target.parent)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        flush_folder(folder.parent)


def flush_folder(folder: Path) -> None:
    """A file's name is part of its folder. Windows has no such call."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, `fsync` stops at the drive's own cache.
        import fcntl
        from contextlib import suppress

        with suppress(OSError):  # A network share has no such call.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
