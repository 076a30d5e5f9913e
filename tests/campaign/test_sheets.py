"""A map larger than a wiki takes goes there in sheets."""

import io

import pytest
from PIL import Image, ImageChops, ImageStat

from app.campaign.pictures.store import STORED_BYTES, WHOLE, Pictures
from app.rules.sheets import sheets_of
from tests.support.tables import picture

SIZE = (4100, 2100)


def carried(tmp_path, data):
    here, there = Pictures(tmp_path / "here"), Pictures(tmp_path / "there")
    name = here.add(data)
    there.keep(name, here.read(name))
    assert max(Image.open(there.sized(name, WHOLE)).size) <= 2560
    for sheet in (each for row in sheets_of(name) for each in row):
        assert (here.has(sheet), there.has(sheet)) == (True, False)
        assert len(here.read(sheet)) <= STORED_BYTES
        there.keep(sheet, here.read(sheet))
    return there, name


def test_the_sheets_join_to_the_whole_until_the_picture_is_replaced(tmp_path):
    data = picture("coast", SIZE)
    there, name = carried(tmp_path, data)
    difference = ImageChops.difference(Image.open(there.sized(name, WHOLE)), Image.open(io.BytesIO(data)))
    assert difference.size == SIZE
    assert max(ImageStat.Stat(difference).mean) < 2
    there.keep(name, picture("redrawn", (300, 200)))
    assert Image.open(there.sized(name, WHOLE)).size == (300, 200)


@pytest.mark.parametrize(("mode", "size"), [("RGB", (2000, 2000)), ("RGBA", (2600, 40))])
@pytest.mark.slow
def test_a_grainy_or_transparent_map_fits_too(tmp_path, mode, size):
    file = io.BytesIO()
    Image.merge(mode, [Image.effect_noise(size, 90) for _ in mode]).save(file, "PNG", compress_level=0)
    there, name = carried(tmp_path, file.getvalue())
    assert Image.open(there.sized(name, WHOLE)).size == size
