"""Pictures travel to whichever side lacks them. One that cannot is reported, and holds up nothing."""

from collections.abc import Iterable
from typing import Protocol

from wiki_sync.backends.base import Backend
from wiki_sync.errors import Broken, PageTrouble, PictureMissing
from wiki_sync.picture_queue import PictureQueue


class Pictures(Protocol):
    """The app's own copies, by names such as `mira.jpg`."""

    def named_in(self, page_id: str, text: str) -> Iterable[str]: ...

    def have(self, name: str) -> bool: ...

    def needs(self, name: str) -> bool:
        """Whether people should be told if neither side has it."""

    def read(self, name: str) -> bytes: ...

    def keep(self, name: str, data: bytes) -> None:
        """Raises `ValueError`, with words for people, if this is no picture that can be kept."""


def compare(pictures: Pictures, backend: Backend, queue: PictureQueue) -> int:
    """Queue the pictures that either side has lost, or that the wiki has replaced. Counts those compared."""
    carried = queue.carried()
    sizes = backend.picture_sizes(carried.keys()) if carried else {}
    for name, size in carried.items():
        if sizes.get(name) != size or not pictures.have(name):
            queue.again(name, replaced=name in sizes)
    return len(carried)


def carry(name: str, pictures: Pictures, backend: Backend, queue: PictureQueue) -> bool:
    """True if the picture is on both sides now."""
    try:
        wanted = queue.was_replaced(name) or not pictures.have(name)
        if wanted:
            backend.watcher.downloading(name, backend.naming.media(name))
        if wanted and (fetched := backend.download(name)) is not None:
            pictures.keep(name, data := fetched)
        elif pictures.have(name):
            backend.upload(name, data := pictures.read(name))
        elif pictures.needs(name):
            raise PictureMissing
        else:
            queue.failed(name, "")
            return False
    except (PageTrouble, Broken, ValueError, OSError) as problem:
        queue.failed(name, str(problem))
        return False
    queue.done(name, len(data))
    return True
