"""From a picture's file to its pixels and back, within a bound on memory.

Pillow is imported on first use, because most commands and requests never open a picture.
"""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING

from app.rules.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 64_000_000
MAX_PIXELS = 70_000_000
MAX_CAMERA_PIXELS = 210_000_000
"""For a camera's kind of JPEG, which can be decoded at a fraction of its size."""
_MAX_PIXELS_OF = {"WEBP": 36_000_000, "AVIF": 36_000_000, "HEIF": 51_000_000}
"""Their decoders hold several copies of the pixels at once."""
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "HEIF")
_ROWS_AT_ONCE = 256
_GPS = 0x8825


@cache
def _prepare_pillow() -> None:
    import pillow_heif
    from PIL import Image

    pillow_heif.register_heif_opener(thumbnails=False)
    Image.MAX_IMAGE_PIXELS = MAX_CAMERA_PIXELS // 2  # Pillow stops at twice its setting.
    # It warns of sizes that we allow, and of flaws in metadata that we drop.
    warnings.filterwarnings("ignore", module=r"PIL\.")


@contextmanager
def _opened(data: bytes) -> Iterator[Image]:
    """Only the header has been read."""
    from PIL import Image

    if len(data) > MAX_BYTES:
        raise too_many_bytes()
    _prepare_pillow()
    most, advice = MAX_PIXELS, ""
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.format in _MAX_PIXELS_OF:
            most, advice = _MAX_PIXELS_OF[image.format], ", or save it as JPEG or PNG"
        from_camera = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
        if not from_camera and image.width * image.height > most:
            raise Image.DecompressionBombError
        yield image
    except Image.DecompressionBombError:
        message = f"That picture has too many pixels. Scale it down to under {most // 10**6} megapixels"
        raise Refusal("picture-too-large", f"{message}{advice}.") from None
    except Exception as error:  # The decoders have no common exception for a damaged file.
        raise Refusal(
            "not-a-picture",
            "That file is not a picture, or it is damaged. JPEG, PNG, GIF, WebP, HEIC and AVIF all work.",
        ) from error


def decode(data: bytes, longest_side: int) -> Image:
    """The first frame's pixels and nothing else: upright, in sRGB, and RGBA only if some are transparent."""
    from PIL import ImageOps

    with _opened(data) as file:
        size = _fitted(file.size, longest_side)
        # Rather half as large as asked than every pixel of the largest cameras.
        huge = file.width * file.height > MAX_PIXELS
        file.draft(
            None, (min(size[0], file.width // 2) or 1, min(size[1], file.height // 2) or 1) if huge else size
        )
        image = _in_eight_bits(file)
        if image is not file:
            file.close()
        if (smaller := shrunk(image, longest_side)) is not image:
            image.close()
        ImageOps.exif_transpose(smaller, in_place=True)
        return _in_srgb(smaller)


def shrunk(image: Image, longest_side: int) -> Image:
    """Strip by strip, since Pillow would make one or two more copies of the whole."""
    from PIL import Image

    image.load()
    width, height = size = _fitted(image.size, longest_side)
    if size == image.size:
        return image
    small, step = Image.new(image.mode, size), image.height / height
    small.info = image.info
    rows = max(1, int(_ROWS_AT_ONCE * 4 / step))
    for top in range(0, height, rows):
        bottom = min(height, top + rows)
        start, end = max(0, int((top - 4) * step)), min(image.height, int((bottom + 4) * step) + 1)
        strip = image.crop((0, start, image.width, end))
        box = (0, top * step - start, image.width, min(bottom * step, end) - start)
        small.paste(strip.resize((width, bottom - top), Image.Resampling.LANCZOS, box), (0, top))
    return small


def _fitted(size: tuple[int, int], longest_side: int) -> tuple[int, int]:
    scale = min(1, longest_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def too_many_bytes() -> Refusal:
    return Refusal("picture-too-large", f"That file is over {MAX_BYTES // 10**6} MB. Bring a smaller copy.")


def _in_eight_bits(image: Image) -> Image:
    """In a mode that scales smoothly."""
    if image.mode.startswith("I"):
        return image.point(lambda level: level / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else {"1": "L", "P": "RGB"}.get(image.mode, image.mode)
    return image if mode == image.mode else image.convert(mode)


def _in_srgb(image: Image) -> Image:
    """It may change the picture that it is given, to spare a copy."""
    from PIL import ImageCms

    alpha = image.getchannel("A") if image.mode == "RGBA" else None
    opaque = alpha is None or alpha.getextrema() == (255, 255)
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # As in a browser, a profile that makes no sense is ignored.
            srgb, in_place = ImageCms.createProfile("sRGB"), image.mode in ("RGB", "RGBA")
            mode = image.mode if in_place else "RGB"
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode, inPlace=in_place)
                or image
            )
    plain = image.convert("RGB") if opaque and image.mode != "RGB" else image
    plain.info = {key: plain.info[key] for key in ("timestamp",) if key in plain.info}  # A WebP needs it.
    return plain


def encode(image: Image) -> tuple[bytes, str]:
    """As a file that both wikis take, and its suffix."""
    if image.mode == "RGBA":
        return saved(image, "PNG"), ".png"
    # Optimising holds the whole picture once more, and overruns Pillow's buffer on a dithered one.
    return saved(image, "JPEG", quality=88, subsampling=0), ".jpg"


def saved(image: Image, file_format: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def may_say_where(data: bytes) -> bool:
    """A quick look, which misses none that does."""
    return any(mark in data for mark in (b"Exif", b"eXIf", b"EXIF", b"Raw profile", b"adobe.xmp", b"GPSL"))


def without_location(data: bytes, longest_side: int) -> bytes:
    """A picture that says where it was taken is redrawn, in the same format. Any other stays as it is."""
    with _opened(data) as file:
        xmp = file.info.get("xmp") or b""
        located = file.getexif().get_ifd(_GPS) or b"GPSL" in (xmp.encode() if isinstance(xmp, str) else xmp)
        file_format = "JPEG" if file.format == "MPO" else str(file.format)
        file.close()
    # Some encoders would ask the opened file for its tags again, and a copy has none.
    return saved(decode(data, longest_side).copy(), file_format, quality=90) if located else data
