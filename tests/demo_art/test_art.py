from app.campaign.pictures.store import Pictures
from tests.demo_art.canvas import Canvas
from tests.demo_art.paint import ART, PAINTINGS


def test_the_demo_ships_exactly_what_the_painter_paints_and_stays_small():
    assert sorted(path.stem for path in ART.iterdir()) == sorted(PAINTINGS)
    assert sum(path.stat().st_size for path in ART.iterdir()) < 1_300_000


def test_a_picture_is_painted_the_same_every_time():
    first, second = Canvas("bell-tree", 960, 640), Canvas("bell-tree", 960, 640)
    PAINTINGS["bell-tree"](first)
    PAINTINGS["bell-tree"](second)
    assert first.svg() == second.svg()


def test_paintings_in_one_style_are_not_taken_for_copies_of_each_other(tmp_path):
    pictures = Pictures(tmp_path)
    assert len({pictures.add(path.read_bytes()) for path in ART.iterdir()}) == 30
