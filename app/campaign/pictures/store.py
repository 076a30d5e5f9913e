"""A campaign's pictures, in one folder.

A picture is known by its name, which is what pages say. One that somebody *adds* is redrawn from its pixels,
so nothing else in the file survives, and we name it. One that the wiki already has is *kept* as it is, under
the wiki's name. Browsers are given neither: they get a *sized* copy, which can always be made again.

Our names are `<look>-<digest>.jpg`. The *look* is 64 bits that change little when a picture is resized or
recompressed. As it travels in the name, copies are recognised without an index to lose or rebuild.

Pillow is imported on first use, because most commands and requests never open a picture.
"""

from __future__ import annotations

import hashlib
import io
import os
import re
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from app.campaign.pictures.special import animation, is_svg
from app.rules.refusal import NotFound, Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTHS = (160, 320, 640, 1280, 1920)
CACHE = "cache"
"""The subfolder of sized copies, which backups can skip."""

MAX_BYTES = 64_000_000
MAX_PIXELS = 70_000_000
MAX_CAMERA_PIXELS = 210_000_000
"""For a camera's kind of JPEG, which can be decoded at a fraction of its size."""
LONGEST_SIDE = 2560
STORED_BYTES = 2_000_000
"""A wiki takes no larger upload until its PHP is told to."""

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "HEIF")
# The leading digit keeps MediaWiki from capitalising the name.
_OUR_NAME = re.compile(r"(0[0-9a-f]{16})-[0-9a-f]{12}\.(?:jpg|png)")
_LOOK_TOLERANCE = 10
_PIXEL_TOLERANCE = 26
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
        image = _decode(data)
        look = _look(image)
        if name := self._earlier_copy(image, look):
            return name
        stored, suffix = _encode(image)
        name = f"{look:017x}-{hashlib.sha256(stored).hexdigest()[:12]}{suffix}"
        self._store(name, stored)
        return name

    @_in_turn
    def keep(self, name: str, data: bytes) -> None:
        """Store a picture byte for byte under the name it already has, in place of any of that name."""
        if not (self.has(name) and self.read(name) == data):
            if not is_svg(data):
                _decode(data, min(WIDTHS))
            self._store(name, data)

    def has(self, name: str) -> bool:
        return self._original(name).is_file()

    def read(self, name: str) -> bytes:
        try:
            return self._original(name).read_bytes()
        except FileNotFoundError:
            raise NotFound(f"There is no picture called “{name}”.") from None

    def sized(self, name: str, width: int) -> Path:
        """A WebP file of the picture, no wider than `width`. A drawing stays an SVG, which fits any."""
        if width not in WIDTHS:
            raise NotFound(f"Pictures come in these widths: {', '.join(map(str, WIDTHS))}.")
        path = self._cached(name, width)
        if not path.is_file():
            if is_svg(self.read(name)):
                return self._original(name)
            self._make_sized(name, width, path)
        return path

    @_in_turn
    def _make_sized(self, name: str, width: int, path: Path) -> None:
        if not path.is_file():
            image = _decode(data := self.read(name))
            image.thumbnail((width, LONGEST_SIDE))
            _write(path, animation(data, image.size) or _saved(image, "WEBP", quality=82, method=3))

    def _store(self, name: str, data: bytes) -> None:
        for width in WIDTHS:
            self._cached(name, width).unlink(missing_ok=True)
        _write(self._original(name), data)
        if ours := _OUR_NAME.fullmatch(name):
            self._looks[name] = int(ours[1], 16)

    def _original(self, name: str) -> Path:
        if _OUR_NAME.fullmatch(name):
            return self.folder / name
        # Any other name may climb out of the folder, be too long, or differ from another only in case.
        return self.folder / hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()

    def _cached(self, name: str, width: int) -> Path:
        return self.folder / CACHE / f"{self._original(name).name}-{width}.webp"

    @cached_property
    def _looks(self) -> dict[str, int]:
        names = (_OUR_NAME.fullmatch(path.name) for path in self.folder.glob("0*"))
        return {ours[0]: int(ours[1], 16) for ours in names if ours}

    def _earlier_copy(self, image: Image, look: int) -> str | None:
        """The look only makes a shortlist: a map with one more mark on it looks the same, and is not."""
        distances = (((look ^ other).bit_count(), name) for name, other in self._looks.items())
        for _, name in sorted(near for near in distances if near[0] <= _LOOK_TOLERANCE)[:_MOST_COMPARED]:
            with suppress(Refusal):  # A file that was deleted or damaged is a copy of nothing.
                if _can_stand_in(_decode(self.read(name)), image):
                    return name
        return None


@cache
def _prepare_pillow() -> None:
    import pillow_heif
    from PIL import Image

    pillow_heif.register_heif_opener(thumbnails=False)
    Image.MAX_IMAGE_PIXELS = MAX_CAMERA_PIXELS // 2  # Pillow stops at twice its setting.
    # It warns of sizes that we allow, and of flaws in metadata that we drop.
    warnings.filterwarnings("ignore", module=r"PIL\.")


def _decode(data: bytes, longest_side: int = LONGEST_SIDE) -> Image:
    """The first frame's pixels and nothing else: upright, in sRGB, and RGBA only if some are transparent."""
    from PIL import Image, ImageOps

    if len(data) > MAX_BYTES:
        raise too_many_bytes()
    _prepare_pillow()
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        from_camera = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
        if not from_camera and image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        scale = min(1, longest_side / max(image.size))
        image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
        image = _in_eight_bits(image)
        image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
        ImageOps.exif_transpose(image, in_place=True)
        return _in_srgb(image)
    except Image.DecompressionBombError:
        raise Refusal(
            "picture-too-large",
            f"That picture has too many pixels. Scale it down to under {MAX_PIXELS // 10**6} megapixels.",
        ) from None
    except Exception as error:  # The decoders have no common exception for a damaged file.
        raise Refusal(
            "not-a-picture",
            "That file is not a picture, or it is damaged. JPEG, PNG, GIF, WebP, HEIC and AVIF all work.",
        ) from error


def too_many_bytes() -> Refusal:
    return Refusal("picture-too-large", f"That file is over {MAX_BYTES // 10**6} MB. Bring a smaller copy.")


def _in_eight_bits(image: Image) -> Image:
    """In a mode that scales smoothly."""
    if image.mode.startswith("I"):
        return image.point(lambda level: level / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else {"1": "L", "P": "RGB"}.get(image.mode, image.mode)
    return image if mode == image.mode else image.convert(mode)


def _in_srgb(image: Image) -> Image:
    from PIL import ImageCms

    plain = image.convert("RGB")
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # As in a browser, a profile that makes no sense is ignored.
            source = plain if image.mode == "RGBA" else image
            srgb = ImageCms.createProfile("sRGB")
            plain = ImageCms.profileToProfile(source, io.BytesIO(profile), srgb, outputMode="RGB") or plain
    if image.mode == "RGBA" and (alpha := image.getchannel("A")).getextrema() != (255, 255):
        plain.putalpha(alpha)
    plain.info = {}
    return plain


def _encode(image: Image) -> tuple[bytes, str]:
    """As a file that both wikis take, and its suffix."""
    while True:
        if image.mode == "RGBA":
            data, suffix = _saved(image, "PNG"), ".png"
        else:
            data, suffix = _saved(image, "JPEG", quality=88, subsampling=0, optimize=True), ".jpg"
        if len(data) <= STORED_BYTES:
            return data, suffix
        side = int(max(image.size) * 0.95 * (STORED_BYTES / len(data)) ** 0.5)
        image = image.copy()
        image.thumbnail((side, side))


def _saved(image: Image, file_format: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def _miniature(image: Image, size: tuple[int, int]) -> Image:
    """On grey, so that the shape of what is transparent counts and its hidden colour does not."""
    from PIL import Image

    small = image.resize(size, Image.Resampling.BILINEAR).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", size, "grey"), small).convert("RGB")


def _look(image: Image) -> int:
    """For each cell of an 8 × 8 grid, whether it is clearly brighter than the next."""
    cells = _miniature(image, (9, 8)).convert("L").tobytes()
    brighter = (cells[at] > cells[at + 1] + 2 for at in range(len(cells)) if at % 9 < 8)
    return sum(bit << place for place, bit in enumerate(brighter))


def _can_stand_in(earlier: Image, image: Image) -> bool:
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
    return worst_patch <= _PIXEL_TOLERANCE and max(ImageStat.Stat(difference).mean) < 4


def _write(path: Path, data: bytes) -> None:
    """After a crash the file is whole or absent, and once this returns it is on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    if os.name == "posix":  # Elsewhere a folder cannot be opened to flush the rename.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
