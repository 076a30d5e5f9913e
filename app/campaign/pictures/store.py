"""A campaign's pictures, in one folder.

A picture is known by its name, which is what pages say. One that somebody *adds* is redrawn from its pixels,
so nothing else in the file survives, and we name it. One that the wiki already has is *kept* as it is, but
for where it was taken, under the wiki's name. Browsers get a *sized* copy, which can always be made again.
Of one that had to be shrunk for the wiki, the *whole* is kept here too. It is cut into *sheets* once the
wiki is to have it, and a fresh install joins them.

Our names are `<look>-<digest>.jpg`. The *look* is 64 bits that change little when a picture is resized or
recompressed. As it travels in the name, copies are recognised without an index to lose or rebuild.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from app.campaign.pictures import cutting
from app.campaign.pictures.likeness import can_stand_in, look_of
from app.campaign.pictures.pixels import decode, encode, may_say_where, saved, shrunk, without_location
from app.campaign.pictures.special import animation, is_svg
from app.rules.refusal import NotFound, Refusal
from app.rules.sheets import GRID, cut_from, grid_for, sheets_of
from wiki_sync import durable

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTHS = (160, 320, 640, 1280, 1920)
CACHE = "cache"
"""The subfolder of sized copies, which backups can skip."""

WHOLE = 8000
"""Ask for this width to get every pixel that was brought, up to so many a side."""
LONGEST_SIDE = 2560
STORED_BYTES = 2_000_000
"""A wiki takes no larger upload until its PHP is told to."""

# The leading digit keeps MediaWiki from capitalising the name.
_OUR_NAME = re.compile(rf"(0[0-9a-f]{{16}})-[0-9a-f]{{12}}(?:{GRID})?\.(?:jpg|png)")
_LOOK_TOLERANCE = 10
_MOST_COMPARED = 12

_P = ParamSpec("_P")
_T = TypeVar("_T")
_decoder = ThreadPoolExecutor(1, "pictures")


def _in_turn(work: Callable[_P, _T]) -> Callable[_P, _T]:
    """One thread decodes every picture. That bounds the memory, which a thread keeps once it has used it."""
    return wraps(work)(lambda *args, **kwargs: _decoder.submit(work, *args, **kwargs).result())


class Pictures:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @_in_turn
    def add(self, data: bytes) -> str:
        """Store an upload and return its name, which is the earlier name if it was brought before."""
        whole = decode(data, WHOLE)
        image, stored, suffix = _for_the_wiki(whole)
        larger = encode(whole)[0] if whole is not image else b""
        look, size = look_of(image), whole.size
        del whole
        digest, grid = hashlib.sha256(stored + larger).hexdigest()[:12], grid_for(size) if larger else ""
        name = f"{look:017x}-{digest}{grid}{suffix}"
        if not self.has(name) and (earlier := self._earlier_copy(decode(stored, LONGEST_SIDE), look, size)):
            return earlier
        if larger:
            durable.write(self._whole(name), larger)
        self._store(name, stored)
        return name

    @_in_turn
    def keep(self, name: str, data: bytes) -> None:
        """Store a picture under the name it already has, in place of any of that name."""
        known = self._original(name).is_file()
        if not (known and self._stored(name) == data):
            if not is_svg(data):
                decode(data, min(WIDTHS))
            if known:
                self._whole(name).unlink(missing_ok=True)
            self._store(name, _without_location(data))
            for picture in cut_from(name):
                self._cached(picture, WHOLE).unlink(missing_ok=True)

    def has(self, name: str) -> bool:
        return self._original(name).is_file() or any(self._whole(each).is_file() for each in cut_from(name))

    def read(self, name: str) -> bytes:
        """For a wiki or an export. The first release kept pictures with the place where they were taken."""
        for picture in cut_from(name):
            if self._whole(picture).is_file() and not self._original(name).is_file():
                self._cut(picture)
        data = self._stored(name)
        return _in_turn(_without_location)(data) if may_say_where(data) else data

    @_in_turn
    def _cut(self, name: str) -> None:
        whole = decode(self._whole(name).read_bytes(), WHOLE)
        for sheet, data in cutting.cut(whole, self._stored(name), sheets_of(name), STORED_BYTES):
            durable.write(self._original(sheet), data)

    def _largest(self, name: str, small: bytes) -> Image:
        with suppress(Refusal):  # A sheet has not arrived, or is damaged.
            if (sheets := sheets_of(name)) and cutting.belong(small, sheets, self._stored):
                return cutting.joined(sheets, self._stored)
        return decode(small, WHOLE)

    def _stored(self, name: str) -> bytes:
        try:
            return self._original(name).read_bytes()
        except FileNotFoundError:
            raise NotFound(f"There is no picture called “{name}”.") from None

    def sized(self, name: str, width: int) -> Path:
        """A file of the picture, no wider than `width`. A drawing stays an SVG, which fits any."""
        if width not in (*WIDTHS, WHOLE):
            raise NotFound(f"Pictures come in these widths: {', '.join(map(str, (*WIDTHS, WHOLE)))}.")
        if width == WHOLE and self._whole(name).is_file():
            return self._whole(name)
        path = self._cached(name, width)
        if not path.is_file():
            if is_svg(self._stored(name)):
                return self._original(name)
            self._make_sized(name, width, path)
        return path

    @_in_turn
    def _make_sized(self, name: str, width: int, path: Path) -> None:
        if path.is_file():
            return
        data = self._stored(name)
        if width == WHOLE:  # WebP would take ten times as long at this size.
            durable.write(path, encode(self._largest(name, data))[0])
        else:
            image = decode(data, LONGEST_SIDE)
            image.thumbnail((width, LONGEST_SIDE))
            durable.write(path, animation(data, image.size) or saved(image, "WEBP", quality=82, method=3))

    def _store(self, name: str, data: bytes) -> None:
        for width in (*WIDTHS, WHOLE):
            self._cached(name, width).unlink(missing_ok=True)
        durable.write(self._original(name), data)
        if ours := _OUR_NAME.fullmatch(name):
            self._looks[name] = int(ours[1], 16)

    def _original(self, name: str) -> Path:
        if _OUR_NAME.fullmatch(name):
            return self.folder / name
        # Any other name may climb out of the folder, be too long, or differ from another only in case.
        return self.folder / hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()

    def _cached(self, name: str, width: int) -> Path:
        return self.folder / CACHE / f"{self._original(name).name}-{width}{'' if width == WHOLE else '.webp'}"

    def _whole(self, name: str) -> Path:
        return self.folder / f"whole-{self._original(name).name}"

    @cached_property
    def _looks(self) -> dict[str, int]:
        names = (_OUR_NAME.fullmatch(path.name) for path in self.folder.glob("0*"))
        return {ours[0]: int(ours[1], 16) for ours in names if ours}

    def _earlier_copy(self, image: Image, look: int, size: tuple[int, int]) -> str | None:
        """The look only makes a shortlist: a map with one more mark on it looks the same, and is not."""
        if max(size) > LONGEST_SIDE:  # It may differ in what only its full size shows.
            return None
        distances = (((look ^ other).bit_count(), name) for name, other in self._looks.items())
        for _, name in sorted(near for near in distances if near[0] <= _LOOK_TOLERANCE)[:_MOST_COMPARED]:
            with suppress(Refusal):  # A file that was deleted or damaged is a copy of nothing.
                if can_stand_in(decode(self._stored(name), LONGEST_SIDE), image):
                    return name
        return None


def _for_the_wiki(image: Image) -> tuple[Image, bytes, str]:
    """Small enough for a wiki as it is installed: its pixels, its file and the file's suffix."""
    image = shrunk(image, LONGEST_SIDE)
    while True:
        data, suffix = encode(image)
        if len(data) <= STORED_BYTES:
            return image, data, suffix
        image = shrunk(image, int(max(image.size) * 0.95 * (STORED_BYTES / len(data)) ** 0.5))


def _without_location(data: bytes) -> bytes:
    return data if is_svg(data) or not may_say_where(data) else without_location(data, WHOLE)
