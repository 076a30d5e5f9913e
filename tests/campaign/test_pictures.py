import io
import random
import re
import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pillow_heif
import pytest
from PIL import Image, ImageCms, ImageDraw

from app.campaign.pictures import store as module
from app.campaign.pictures.store import Pictures
from app.rules.refusal import NotFound, Refusal


@pytest.fixture
def pictures(tmp_path):
    return Pictures(tmp_path / "pictures")


def painting(seed=1, size=(600, 400)):
    colours = Image.frombytes("RGB", (9, 6), random.Random(seed).randbytes(162))
    return colours.resize(size, Image.Resampling.BICUBIC)


def file_of(image, file_format="JPEG", **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def stored(pictures, data):
    return Image.open(io.BytesIO(pictures.read(pictures.add(data))))


def size_of(path):
    with Image.open(path) as image:
        return image.size


def refusal(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value.rule


def png_claiming(width, height):
    data = file_of(Image.new("RGB", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def jpeg_claiming(width, height, progressive=False):
    data = file_of(Image.new("L", (8, 8)), progressive=progressive)
    at = data.index(b"\xff\xc2" if progressive else b"\xff\xc0") + 5
    return data[:at] + struct.pack(">HH", height, width) + data[at + 4 :]


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "GIF", "WEBP", "AVIF", "HEIF"])
def test_what_phones_and_sites_produce_becomes_a_jpeg(pictures, file_format):
    pillow_heif.register_heif_opener()
    name = pictures.add(file_of(painting(size=(96, 64)), file_format))
    image = Image.open(io.BytesIO(pictures.read(name)))
    assert re.fullmatch(r"0[0-9a-f-]+\.jpg", name)
    assert (image.format, image.size) == ("JPEG", (96, 64))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"<svg xmlns='http://www.w3.org/2000/svg'>",
        file_of(painting(size=(9, 6)), "TIFF"),
        file_of(painting(size=(9, 6)), "BMP"),
        file_of(painting())[:3000],
    ],
    ids=["empty", "svg", "tiff", "bmp", "cut short"],
)
def test_anything_else_is_refused_and_nothing_is_stored(pictures, data):
    assert refusal(pictures.add, data) == "not-a-picture"
    assert refusal(pictures.keep, "mira.jpg", data) == "not-a-picture"
    assert not pictures.folder.exists()


@pytest.mark.parametrize(
    "data",
    [png_claiming(9000, 8000), jpeg_claiming(9000, 8000, progressive=True), jpeg_claiming(60_000, 60_000)],
    ids=["png", "progressive", "camera"],
)
def test_too_many_pixels_are_refused_from_the_header(pictures, data):
    assert refusal(pictures.add, data) == "picture-too-large"
    assert refusal(pictures.keep, "huge.png", data) == "picture-too-large"


def test_too_many_bytes_are_refused(pictures):
    assert refusal(pictures.add, bytes(64_000_001)) == "picture-too-large"


def test_a_camera_photo_may_have_more_pixels_and_is_scaled_down(pictures):
    assert stored(pictures, jpeg_claiming(40_960, 2048)).size == (2560, 128)


def test_a_picture_shrinks_until_a_wiki_would_take_it(pictures, monkeypatch):
    monkeypatch.setattr(module, "STORED_BYTES", 20_000)
    noise = Image.frombytes("RGBA", (200, 200), random.Random(1).randbytes(160_000))
    assert 10_000 < len(pictures.read(pictures.add(file_of(noise, "PNG")))) <= 20_000


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_a_photo_is_turned_upright_and_forgets_where_it_was_taken(pictures, file_format):
    pillow_heif.register_heif_opener()
    photo = Image.new("L", (96, 64))
    photo.paste(255, (0, 0, 48, 64))
    exif = Image.Exif()
    exif[0x0112] = 6
    exif.get_ifd(0x8825)[0x0012] = "Ann's house"
    data = file_of(photo.convert("RGB"), file_format, exif=exif.tobytes(), comment="Ann's house")
    assert b"Ann's house" in data
    upright = stored(pictures, data).convert("L")
    assert upright.size == (64, 96)
    assert upright.getpixel((32, 10)) > 240 > 15 > upright.getpixel((32, 86))
    assert b"Ann's house" not in pictures.read(pictures.add(data))
    pictures.keep("photo", data)
    assert b"Ann's house" not in pictures.sized("photo", 160).read_bytes()


def test_colours_are_converted_from_the_pictures_own_profile(pictures):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    image = stored(pictures, file_of(Image.new("RGB", (8, 8), "red"), "PNG", icc_profile=red_for_blue))
    assert image.getpixel((4, 4)) == pytest.approx((0, 0, 255), abs=3)
    assert "icc_profile" not in image.info


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (file_of(Image.new("I;16", (8, 8), 32896), "PNG"), (128, 128, 128)),
        (file_of(Image.new("CMYK", (8, 8), (0, 255, 255, 0))), (255, 0, 0)),
        (file_of(Image.new("1", (8, 8), 1), "PNG"), (255, 255, 255)),
        (file_of(Image.new("RGBA", (8, 8), "red"), "PNG"), (255, 0, 0)),
        (file_of(Image.new("RGB", (8, 8), "red"), icc_profile=b"nonsense"), (255, 0, 0)),
    ],
    ids=["16 bits", "cmyk", "1 bit", "opaque alpha", "bad profile"],
)
def test_unusual_modes_keep_their_colour(pictures, data, colour):
    assert stored(pictures, data).getpixel((4, 4)) == pytest.approx(colour, abs=3)


@pytest.mark.parametrize("file_format", ["PNG", "GIF", "WEBP"])
def test_transparency_is_kept_as_png(pictures, file_format):
    token = Image.new("RGBA", (40, 40))
    token.paste("red", (10, 10, 30, 30))
    image = stored(pictures, file_of(token, file_format))
    assert (image.format, image.getpixel((0, 0))[3], image.getpixel((20, 20))[3]) == ("PNG", 0, 255)


@pytest.mark.parametrize(("size", "quality"), [((600, 400), 40), ((200, 133), 75), ((1300, 867), 80)])
def test_a_resized_or_recompressed_copy_gets_the_same_name_after_a_restart(pictures, size, quality):
    name = pictures.add(file_of(painting()))
    assert Pictures(pictures.folder).add(file_of(painting().resize(size), quality=quality)) == name
    assert [path.name for path in pictures.folder.iterdir()] == [name]


def test_a_picture_that_came_back_from_the_wiki_is_still_recognised(pictures, tmp_path):
    name = pictures.add(file_of(painting()))
    fresh = Pictures(tmp_path / "fresh")
    fresh.add(file_of(painting(2)))
    fresh.keep(name, pictures.read(name))
    assert fresh.add(file_of(painting(), quality=50)) == name


def test_pictures_that_are_merely_alike_stay_apart(pictures):
    marked = painting()
    ImageDraw.Draw(marked).line([(300, 200), (310, 210), (305, 205), (310, 200), (300, 210)], "white", 2)
    flat = [Image.new("RGB", (60, 40), colour) for colour in ("#800000", "#004100")]
    alike = [painting(), marked, painting().convert("L"), painting(size=(600, 440)), *flat]
    assert len({pictures.add(file_of(image)) for image in alike}) == 6


def test_a_sharp_picture_is_not_swapped_for_an_earlier_thumbnail(pictures):
    pictures.add(file_of(painting(size=(150, 100))))
    assert stored(pictures, file_of(painting())).size == (600, 400)


def test_a_deleted_picture_can_be_brought_again(pictures):
    name = pictures.add(file_of(painting()))
    (pictures.folder / name).unlink()
    assert pictures.has(pictures.add(file_of(painting())))


def test_names_from_the_wiki_stay_distinct_and_inside_the_folder(pictures, tmp_path):
    names = ["../up.jpg", "..\\up.jpg", str(tmp_path / "root.jpg"), "..", "", "cache", "a:b c.jpg", "龍.png"]
    names += ["mira.jpg", "Mira.jpg", "con.jpg", "nul\0.jpg", "\ud800", "long" * 200]
    files = {name: file_of(painting(seed, (9, 6))) for seed, name in enumerate(names)}
    for name, data in files.items():
        assert not pictures.has(name)
        pictures.keep(name, data)
        assert pictures.sized(name, 160).parent == pictures.folder / "cache"
    assert {name: pictures.read(name) for name in names} == files
    assert list(tmp_path.iterdir()) == [pictures.folder]


def test_sized_copies_are_webp_and_never_enlarged(pictures):
    name = pictures.add(file_of(painting()))
    assert [size_of(pictures.sized(name, width)) for width in (160, 1280)] == [(160, 107), (600, 400)]
    assert pictures.sized(name, 160).read_bytes()[8:12] == b"WEBP"


def test_a_picture_replaced_on_the_wiki_gets_new_sized_copies(pictures):
    pictures.keep("map.jpg", file_of(painting(size=(90, 60))))
    pictures.sized("map.jpg", 160)
    pictures.keep("map.jpg", file_of(painting(size=(60, 90))))
    assert size_of(pictures.sized("map.jpg", 160)) == (60, 90)


def test_many_phones_asking_at_once_share_one_whole_copy(pictures):
    name = pictures.add(file_of(painting()))

    def ask(_):
        path = pictures.sized(name, 320)
        return size_of(path), path.stat().st_mtime_ns

    with ThreadPoolExecutor(8) as phones:
        assert [size for size, _ in set(phones.map(ask, range(16)))] == [(320, 213)]


def test_unknown_names_and_widths_are_not_found(pictures):
    with pytest.raises(NotFound, match=r"no picture called “gone\.jpg”"):
        pictures.sized("gone.jpg", 160)
    with pytest.raises(NotFound, match="160, 320, 640, 1280, 1920"):
        pictures.sized(pictures.add(file_of(painting())), 161)


def test_a_failed_write_leaves_the_old_picture_whole(pictures, monkeypatch):
    def disk_full(_):
        raise OSError("disk full")

    old = file_of(painting())
    pictures.keep("map.jpg", old)
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(OSError, match="disk full"):
        pictures.keep("map.jpg", file_of(painting(2)))
    assert [path.read_bytes() for path in pictures.folder.iterdir()] == [old]


def test_pillow_is_not_loaded_until_a_picture_is_opened():
    script = "import sys, app.campaign.pictures; print('PIL' in sys.modules)"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True) == "False\n"


@pytest.mark.parametrize(("side", "colour"), [(3, (255, 255, 255)), (6, None)], ids=["small", "faint"])
def test_a_map_with_one_mark_moved_is_another_picture(pictures, side, colour):
    def marked(x):
        image = painting()
        faint = tuple(level + 20 if level < 128 else level - 20 for level in image.getpixel((x, 200)))
        image.paste(colour or faint, (x, 200, x + side, 200 + side))
        return pictures.add(file_of(image, quality=92))

    assert marked(300) == marked(300) != marked(320)


def test_a_dithered_picture_is_stored(pictures):
    dots = random.Random(1).randbytes(700 * 700 * 3).translate(bytes(255 * (n % 2) for n in range(256)))
    assert stored(pictures, file_of(Image.frombytes("RGB", (700, 700), dots), "PNG")).format == "JPEG"


def test_a_tiny_webp_of_very_many_pixels_is_refused_from_its_header(pictures):
    data = bytearray(file_of(Image.new("RGB", (1, 1)), "WEBP", lossless=True))
    data[21:25] = (8299 | 8299 << 14).to_bytes(4, "little")
    with pytest.raises(Refusal, match="under 36 megapixels, or save it as JPEG or PNG"):
        pictures.add(bytes(data))


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_a_kept_photo_leaves_without_the_place_where_it_was_taken(pictures, file_format):
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[0x010F] = "A camera"
    harmless = file_of(painting(size=(96, 64)), file_format, exif=exif.tobytes())
    exif.get_ifd(0x8825)[0x0012] = "Ann's house"
    data = file_of(painting(size=(96, 64)), file_format, exif=exif.tobytes())
    pictures.keep("photo", data)
    [file] = pictures.folder.iterdir()
    assert b"Ann's house" not in file.read_bytes()
    file.write_bytes(data)  # As the first release kept it.
    assert b"Ann's house" not in pictures.read("photo")
    assert Image.open(io.BytesIO(pictures.read("photo"))).format == file_format
    pictures.keep("photo", harmless)
    assert pictures.read("photo") == harmless


def test_a_large_map_keeps_every_pixel_for_whoever_asks(saltmarch):
    chart = Image.new("L", (8000, 300), 255)
    chart.paste(0, (7001, 0, 7002, 300))
    added = saltmarch["Ann"].upload(file_of(chart, "PNG"))
    saltmarch.campaign.pictures.keep("chart.png", file_of(chart, "PNG"))
    assert Image.open(io.BytesIO(saltmarch.campaign.pictures.read(added))).size == (2560, 96)
    for name in (added, "chart.png"):
        reply = saltmarch["Ann"].get(f"pictures/{module.WHOLE}/{name}")
        whole = Image.open(io.BytesIO(reply.data)).convert("L")
        assert (reply.mimetype, whole.size) == ("image/jpeg", (8000, 300))
        assert [whole.getpixel((x, 150)) > 128 for x in (7000, 7001, 7002)] == [True, False, True]
        reply.close()
