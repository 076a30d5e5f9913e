"""Pictures that are more than one grid of pixels: drawings, and pictures that move."""

import io
from xml.etree import ElementTree

MOST_SVG_BYTES = 5_000_000
MOST_MOVING_PIXELS = 60_000_000
"""In all frames together. A longer film shows its first frame."""


def is_svg(data: bytes) -> bool:
    if len(data) > MOST_SVG_BYTES:
        return False
    try:
        return ElementTree.fromstring(data).tag == "{http://www.w3.org/2000/svg}svg"
    except (ElementTree.ParseError, ValueError, LookupError):
        return False


def animation(data: bytes, size: tuple[int, int]) -> bytes | None:
    """A picture that moves, as a WebP of this size. None for a still, or one whose later frames are bad."""
    from PIL import Image, ImageSequence

    try:
        image = Image.open(io.BytesIO(data), formats=("GIF", "PNG", "WEBP"))
        count = getattr(image, "n_frames", 1)
        if count < 2 or count * image.width * image.height > MOST_MOVING_PIXELS:
            return None
        frames = [frame.convert("RGBA").resize(size) for frame in ImageSequence.Iterator(image)]
    except Exception:  # The decoders have no common exception for a damaged file.
        return None
    file = io.BytesIO()
    frames[0].save(
        file,
        "WEBP",
        save_all=True,
        append_images=frames[1:],
        duration=[frame.info.get("duration") or 100 for frame in frames],
        loop=image.info.get("loop", 1),
        quality=82,
    )
    return file.getvalue()
