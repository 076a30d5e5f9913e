"""Large downloads. Each is packed into a file first, so that a slow reader holds no thread."""

import tempfile
import threading
from collections.abc import Callable, Hashable, Iterable
from typing import IO
from weakref import WeakKeyDictionary

from flask import Response, send_file
from werkzeug.exceptions import TooManyRequests

from app.web.http import auth

MOST_PACKING = 2
MOST_EACH = 2
"""Unfinished downloads of one person's. Each takes room on the disk."""
_packing = threading.BoundedSemaphore(MOST_PACKING)
_under_way: WeakKeyDictionary[IO[bytes], Hashable] = WeakKeyDictionary()
_counting = threading.Lock()


def send_zip(pack: Callable[[], Iterable[bytes]], name: str, who: Hashable) -> Response:
    if not _packing.acquire(blocking=False):
        raise TooManyRequests("Other downloads are being packed. Try again in a moment.", retry_after=10)
    try:
        file = _file_for(who)
        try:
            file.writelines(pack())
        except BaseException:
            file.close()
            raise
    finally:
        _packing.release()
    size = file.tell()
    file.seek(0)
    reply = send_file(file, "application/zip", as_attachment=True, download_name=name, conditional=False)
    reply.content_length = size
    return reply


def _file_for(who: Hashable) -> IO[bytes]:
    data = auth.library().data
    with _counting:
        if sum(owner == (data, who) and not file.closed for file, owner in _under_way.items()) >= MOST_EACH:
            message = f"You have {MOST_EACH} downloads under way. Let one finish, or cancel it."
            raise TooManyRequests(message, retry_after=60)
        file = tempfile.TemporaryFile(dir=data)  # noqa: SIM115 (the server closes it once it is sent)
        _under_way[file] = (data, who)
        return file
