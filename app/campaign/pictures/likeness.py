"""Telling a resized or recompressed copy of a picture from one that was edited, however slightly.

In doubt it is another picture: a copy kept twice costs a little room, and an edit taken for a copy is lost.
"""

from __future__ import annotations

from functools import reduce
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_PIXEL_TOLERANCE = 26


def _miniature(image: Image, size: tuple[int, int]) -> Image:
    """On grey, so that the shape of what is transparent counts and its hidden colour does not."""
    from PIL import Image

    small = image.resize(size, Image.Resampling.BILINEAR).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", size, "grey"), small).convert("RGB")


def look_of(image: Image) -> int:
    """For each cell of an 8 × 8 grid, whether it is clearly brighter than the next."""
    cells = _miniature(image, (9, 8)).convert("L").tobytes()
    brighter = (cells[at] > cells[at + 1] + 2 for at in range(len(cells)) if at % 9 < 8)
    return sum(bit << place for place, bit in enumerate(brighter))


def can_stand_in(earlier: Image, image: Image) -> bool:
    """Whether the two have the same shape, and no patch of one differs visibly from the other."""
    from PIL import ImageChops, ImageStat

    small, large = sorted((earlier, image), key=lambda each: each.width)
    if abs(large.height * small.width / large.width - small.height) > 1 + small.height / small.width:
        return False
    # Whoever brings a sharp picture to replace a thumbnail must not be handed the thumbnail again.
    if earlier.width * 2 < image.width and max(earlier.size) < 480:
        return False
    patch = max(4, max(small.size) // 256)
    grid = (max(1, small.width // patch), max(1, small.height // patch))
    difference = ImageChops.difference(_miniature(small, grid), _miniature(large, grid))
    worst_patch = max(difference.convert("L").tobytes())
    alike = worst_patch <= _PIXEL_TOLERANCE and max(ImageStat.Stat(difference).mean) < 4
    return alike and not _stands_out(small, large)


def _stands_out(small: Image, large: Image) -> bool:
    """Compression disturbs a picture all over, and an edit in one place."""
    from PIL import ImageChops

    grid = (max(1, small.width // 2), max(1, small.height // 2))
    difference = ImageChops.difference(_miniature(small, grid), _miniature(large, grid))
    counts = reduce(ImageChops.lighter, difference.split()).histogram()
    usual = next(level for level, seen in enumerate(accumulate(counts)) if seen >= 0.98 * sum(counts))
    worst = max(level for level, count in enumerate(counts) if count)
    return worst > 4 * usual + 3
