import html
import io
import re

import pytest
from PIL import Image

from app.campaign.backups.export import Export
from tests.support.tables import picture

MAP, LIGHT, HARL = "map/coast", "element/drowned-light", "character/old-harl"


@pytest.fixture
def table(saltmarch):
    ann = saltmarch["Ann"]
    ann.do("make-map", name="Coast", picture=ann.upload(picture("coast")))
    ann.do("pin-page", map=MAP, page=LIGHT, across=41.504, down=60)
    saltmarch.sync()
    return saltmarch


def pins(table):
    return {pin.to.id or pin.to.label: (pin.across, pin.down) for pin in table.campaign.world.page(MAP).pins}


def test_pins_are_a_table_that_merges_with_a_hand_edit(table):
    assert "| 41.5% | 60% |" in table.text(MAP)
    table.edit_by_hand(MAP, "| 41.5% | 60% |", "| 41,5 % | 12 |\n| Here be eels | 3% | 4% |", sync=False)
    table["Bo"].do("pin-page", map=MAP, page="Old Harl", across=0, down=100)
    table.sync()
    assert pins(table) == {LIGHT: (41.5, 12), "Here be eels": (3, 4), HARL: (0, 100)}
    table["Bo"].do("unpin-page", map=MAP, page="Here be eels")
    assert "eels" not in table.text(MAP)


@pytest.mark.parametrize("typed", ["140%", "north", "-3"])
def test_a_pin_off_the_map_is_reported_with_its_line(table, typed):
    table.edit_by_hand(MAP, "41.5%", typed)
    [finding] = [each for each in table.report()["findings"] if each["page"] == MAP]
    assert typed in table.text(MAP).splitlines()[finding["line"] - 1]
    assert "0% to 100%" in finding["message"]


@pytest.mark.parametrize("inputs", [{"across": 101}, {"down": "nan"}, {"page": MAP}, {"page": "nowhere"}])
def test_a_bad_pin_is_refused(table, inputs):
    table["Ann"].refused("pin-page", **{"map": MAP, "page": HARL, "across": 1, "down": 1} | inputs)
    assert pins(table) == {LIGHT: (41.5, 60)}


def test_a_hidden_pin_leaves_no_trace_until_it_is_revealed(table):
    before = table.text(MAP)
    table["Gita"].do("hide-pin", map=MAP, page=HARL, across=5, down=6, note="His cave")
    table["Bo"].do("show-map", map=MAP)
    assert table["Gita"].json(HARL)["pinned_on"][0][1]["hidden"]
    assert table["Ann"].json(HARL)["pinned_on"] == []
    for seat, screen in (("Ann", MAP), ("Ann", "changes"), ("Gita", "table")):
        assert "Old Harl" not in table[seat].html(screen)
    assert table.text(MAP).count("|") == before.count("|")

    table["Ann"].do("pin-page", map=MAP, page=HARL, across=9, down=9)
    assert "His cave" not in table.text(MAP)
    table["Ann"].do("unpin-page", map=MAP, page=HARL)
    table["Gita"].do("pin-page", map=MAP, page=HARL, across=5, down=6)
    assert "His cave" in table["Ann"].html(MAP)


def test_the_table_screen_shows_one_map_at_a_time(table):
    table["Ann"].do("make-map", name="Town", picture=table["Ann"].upload(picture("town")))
    for shown in (MAP, "map/town"):
        table["Bo"].do("show-map", map=shown)
        assert table["Ann"].json("table")["map"]["card"]["id"] == shown
    table["Bo"].do("show-map")
    assert table["Ann"].json("table")["map"] is None


def spots(table):
    return [(pin.across, pin.down) for pin in table.campaign.world.page(MAP).pins]


def test_of_two_pins_for_one_page_the_one_that_was_meant_moves(table):
    table.edit_by_hand(MAP, "| 41.5% | 60% |", "| 41.5% | 60% |\n| Eels | 3% | 4% |\n| Eels | 70% | 4% |")
    ann = table["Ann"]
    second = ann.json(MAP)["markers"][2]
    assert "several pins" in ann.refused("pin-page", map=MAP, page="Eels", across=71, down=5)["message"]
    ann.do("pin-page", map=MAP, page=second["key"], at=second["at"], across=71, down=5)
    assert spots(table) == [(41.5, 60), (3, 4), (71, 5)]
    assert ann.refused("unpin-page", map=MAP, page="Eels", at=second["at"])["rule"] == "stale"
    ann.do("unpin-page", map=MAP, page="Eels", at="71,5")
    assert spots(table) == [(41.5, 60), (3, 4)]


def test_dragging_a_pin_that_was_taken_off_meanwhile_does_not_bring_it_back(table):
    table["Bo"].do("unpin-page", map=MAP, page=LIGHT)
    assert (
        table["Ann"].refused("pin-page", map=MAP, page=LIGHT, at="41.5,60", across=1, down=1)["rule"]
        == "stale"
    )


def test_a_hidden_pin_comes_out_under_the_name_that_its_page_has_now(table):
    gita = table["Gita"]
    gita.do("hide-pin", map=MAP, page=HARL, across=1, down=1)
    gita.do("rename", page=HARL, title="The hermit")
    assert (
        gita.do("pin-page", map=MAP, page=HARL, across=1, down=1)["summary"]
        == "Gita pinned The hermit on Coast."
    )


def test_the_table_screen_is_not_said_to_show_a_draft(table):
    gita = table["Gita"]
    gita.do("make-map", name="Vault", picture=gita.upload(picture("vault")), hidden=True)
    assert "Only you see Vault" in gita.refused("show-map", map="map/vault")["message"]
    assert "show-map" not in gita.html("map/vault")


def test_maps_merge_only_where_their_pins_keep_their_meaning(table):
    bo = table["Bo"]
    bo.do("make-map", name="Town", picture=bo.upload(picture("town")))
    for page in (HARL, MAP):
        bo.do("pin-page", map="map/town", page=page, across=9, down=9)
    bo.do("show-map", map="map/town")
    assert "another picture" in bo.refused("merge-pages", duplicate="map/town", into=MAP)["message"]
    assert "another picture" in bo.html("merge", duplicate="map/town", into=MAP)
    bo.do("set-picture", page="map/town", picture=bo.upload(picture("coast")))
    bo.do("merge-pages", duplicate="map/town", into=MAP)
    assert pins(table) == {LIGHT: (41.5, 60), HARL: (9, 9)}
    assert bo.json("table")["map"]["card"]["id"] == MAP


def test_the_gms_history_tells_of_a_hidden_pin_and_a_draft_in_words(table):
    def told(action, **inputs):
        gita = table["Gita"]
        return gita.json(f"changes/{gita.do(action, **inputs)['change']}")["hidden"][0]["after"]

    pin = told("hide-pin", map=MAP, page=HARL, across=5, down=6.5, note="His cave")
    assert pin == "Old Harl, 5% from the left and 6.5% from the top: His cave"
    assert told("write-note", title="Lair", text="Bats.", hidden=True) == "====== Lair ======\n\nBats.\n"


def test_the_picker_does_not_offer_the_map_itself(table):
    [address] = re.findall(r'"/c/saltmarch/(pick[^"]*without[^"]*)"', table["Ann"].html(MAP))
    offered = table["Ann"].html(html.unescape(address))
    assert LIGHT in offered or HARL in offered
    assert MAP not in offered


@pytest.mark.slow
def test_an_export_has_every_pixel_of_a_large_map(table):
    ann = table["Ann"]
    ann.do("make-map", name="Sea", picture=ann.upload(picture("sea", (3000, 300))))
    files = dict(Export(table.campaign).files())
    assert Image.open(io.BytesIO(files["Maps/Sea.jpg"])).size == (3000, 300)
    assert "Maps/Coast.jpg" not in files
