"""Cutting a large picture into sheets that any wiki takes, and joining them again.

Each sheet carries the digest of the smaller picture that it goes with, so that the sheets of a picture which
was since replaced on the wiki are not shown in its place.
"""

from __future__ import annotations

import hashlib
import io
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from app.campaign.pictures.pixels import decode
from app.rules.sheets import SHEET_SIDE

if TYPE_CHECKING:
    from PIL.Image import Image

_QUALITIES = (88, 75, 60, 40, 20, 5)


def _stamp(small: bytes, sheet: str) -> bytes:
    """With the name, since MediaWiki takes two sheets of open sea for duplicates."""
    return f"{sheet} of {hashlib.sha256(small).hexdigest()}".encode()


def cut(whole: Image, small: bytes, names: list[list[str]], most_bytes: int) -> Iterator[tuple[str, bytes]]:
    from PIL import Image

    for down, row in enumerate(names):
        for across, name in enumerate(row):
            left, top = across * SHEET_SIDE, down * SHEET_SIDE
            part = whole.crop(
                (left, top, min(left + SHEET_SIDE, whole.width), min(top + SHEET_SIDE, whole.height))
            )
            sheet = Image.new("RGB", part.size, "white")
            sheet.paste(part, mask=part if part.mode == "RGBA" else None)
            for quality in _QUALITIES:
                file = io.BytesIO()
                sheet.save(file, "JPEG", quality=quality, subsampling=0, comment=_stamp(small, name))
                if file.tell() <= most_bytes:
                    break
            yield name, file.getvalue()


def belong(small: bytes, names: list[list[str]], read: Callable[[str], bytes]) -> bool:
    return all(_stamp(small, name) in read(name) for row in names for name in row)


def joined(names: list[list[str]], read: Callable[[str], bytes]) -> Image:
    from PIL import Image

    last = decode(read(names[-1][-1]), SHEET_SIDE)
    size = (len(names[0]) - 1) * SHEET_SIDE + last.width, (len(names) - 1) * SHEET_SIDE + last.height
    whole = Image.new("RGB", size, "white")
    for down, row in enumerate(names):
        for across, name in enumerate(row):
            whole.paste(decode(read(name), SHEET_SIDE), (across * SHEET_SIDE, down * SHEET_SIDE))
    return whole
