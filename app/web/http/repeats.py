"""Pages as each seat last saw them. Players go back and forth along links, and mostly nothing has changed.

A page is shown again only at the same version of the campaign, which is also what tells an open screen that
it is still true. So a screen that is kept here may not depend on the time.
"""

import threading
from collections.abc import Callable, Hashable

from cachetools import LRUCache
from flask import request, session

_MOST_BYTES = 8_000_000
_kept: LRUCache[Hashable, bytes] = LRUCache(_MOST_BYTES, getsizeof=len)
_lock = threading.Lock()


def shown_again(state: Hashable, render: Callable[[], str]) -> bytes:
    """`state` is all that the screen depends on, beside its address and the browser's cookie."""
    key = state, request.script_root, request.full_path, repr(dict(session))
    with _lock:
        html = _kept.get(key)
    if html is None:
        html = render().encode()
        # A screen that took a toast out of the cookie, or put a CSRF token in, is for this once.
        if not session.modified and len(html) <= _MOST_BYTES:
            with _lock:
                _kept[key] = html
    return html
