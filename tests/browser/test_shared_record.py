"""An evening of the games that have no rules for the shared record, on a real wiki; and a map in the hand."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from app.campaign.people.founding import Founding
from app.rules.maps import HiddenPin
from tests.support.browser import LAPTOP
from tests.support.tables import Table, picture
from tests.support.taps import Thumb

pytestmark = pytest.mark.browser


def founded(app, library, name, game):
    return Table(app, library.found(Founding(title=name, game=game, gm="Gita", players="Ann, Bo", you="Ann")))


def add(thumb, tile):
    thumb.page.get_by_role("navigation", name="Main").get_by_role("link", name="Add").click()
    return thumb.tap(thumb.page.get_by_role("main").get_by_role("link", name=tile))


def pick(thumb, label, name):
    thumb.type(label, name)
    return thumb.tap(thumb.page.get_by_role("option", name=name).first)


def arrived(thumb, title):
    expect(thumb.page.get_by_role("heading", level=1)).to_have_text(title)


def point(page, across, down):
    box = page.locator("#map .chart").bounding_box()
    return box["x"] + box["width"] * across / 100, box["y"] + box["height"] * down / 100


@pytest.mark.wiki
@pytest.mark.parametrize(("game", "kind"), [("Any", "mediawiki"), ("Byzantine", "dokuwiki")])
def test_a_scene_a_link_a_mystery_a_map_and_a_session(game, kind, app, library, sit, request, campaign_name):
    wiki = request.getfixturevalue(kind)
    table = founded(app, library, campaign_name, game)
    host = Thumb(sit(table, "Ann"))
    host.page.goto(f"/host/{library.key.token()}")
    host.page.goto(f"/c/{table.name}/wiki")
    host.page.get_by_role("link", name="Connect").click()
    host.type("The wiki's address", wiki.url).type("Tablekeep's account there", wiki.user)
    host.type("Its password", wiki.password).tap("Connect")
    arrived(host, "Connected")
    ann, bo, gita = (Thumb(sit(table, name)) for name in ("Ann", "Bo", "Gita"))

    ann.tap("Open a session")
    add(bo, "Create a character").type("Name", "Hob").tap("Create a character")
    arrived(bo, "Hob")
    add(gita, "Introduce an element").type("Name", "The Fen").type("Kind", "Place").tap(
        "Introduce an element"
    )
    arrived(gita, "The Fen")
    pick(gita.follow("Find a link"), "To this", "Hob").type("How are they linked?", "Born in it").tap(
        "Find a link"
    )
    arrived(gita, "Born in it")
    add(gita, "Open a scene").tap(gita.page.get_by_role("group", name="Where").get_by_label("The Fen"))
    gita.tap(gita.page.get_by_role("group", name="Who is there").get_by_label("Hob"))
    gita.type("Name", "Fog").tap("Open a scene")
    expect(ann.page.locator("#scene")).to_contain_text("Hob")

    pick(add(ann, "Ask a question"), "Page", "Hob").type("Question", "Why is he wet?").tap("Ask a question")
    bo.tap("Call it a Mystery")
    expect(bo.page.locator("#questions")).to_contain_text("Bo left it open")
    gita.page.goto(f"/c/{table.name}/desk")
    expect(gita.page.locator("#at-hand")).to_contain_text("Why is he wet?")

    add(bo, "Make a map").type("Name", "The levels").upload("levels")
    expect(bo.page.get_by_alt_text("The chosen picture")).to_be_visible()
    bo.tap("Make a map")
    expect(bo.page.get_by_label("Zoom in")).to_be_visible()
    bo.page.mouse.click(*point(bo.page, 25, 50))
    pick(bo, "What is here?", "The Fen").tap("Pin it")
    expect(bo.page.locator("#pins")).to_contain_text("The Fen")

    ann.page.goto(f"/c/{table.name}/")
    ann.follow("Publish…").tap("Publish")
    arrived(ann, "Session 1")
    table.sync()
    recap = wiki.text(table.name, "session/1")
    for told in ("Fog", "Born in it", "Why is he wet?", "The levels"):
        assert told in recap
    assert "From the left" in wiki.text(table.name, "map/the-levels")
    assert table.report()["findings"] == []


@pytest.fixture
def charted(saltmarch):
    ann = saltmarch["Ann"]
    ann.do("make-map", name="Coast", picture=ann.upload(picture("coast", (3000, 2000))))
    ann.do("pin-page", map="map/coast", page="element/drowned-light", across=50, down=50)
    return saltmarch


def on_the_map(charted, sit, name, **options):
    page = sit(charted, name, **options)
    page.goto("/c/saltmarch/map/coast")
    expect(page.locator("#map .chart")).to_have_attribute("style", re.compile("width"))
    return page


def test_a_pin_is_dragged_while_another_seat_keeps_its_zoom(charted, sit):
    ann, bo = on_the_map(charted, sit, "Ann", viewport=LAPTOP), on_the_map(charted, sit, "Bo")
    fitted = bo.locator("#map .chart").bounding_box()["width"]
    bo.get_by_label("Zoom in").click()

    (x, y), (to_x, to_y) = point(ann, 50, 50), point(ann, 20, 70)
    ann.mouse.move(x, y - 20)
    ann.mouse.down()
    ann.mouse.move(to_x, to_y - 20, steps=4)
    ann.mouse.up()

    expect(bo.locator("#map .pin")).not_to_have_attribute("x", "50.0%")
    [pin] = charted.campaign.world.page("map/coast").pins
    assert (pin.across, pin.down) == pytest.approx((20, 70), abs=0.5)
    expect(bo.locator("#map .chart")).to_have_css("width", re.compile(rf"^{int(fitted * 1.6)}\b"))
    expect(ann).to_have_url(f"{ann.url.partition('/c/')[0]}/c/saltmarch/map/coast")
    ann.locator("#map .pin path").click()
    expect(ann.locator("#pinned-on")).to_contain_text("Coast")


def test_two_fingers_zoom_a_map(charted, sit):
    page = on_the_map(charted, sit, "Dev", has_touch=True)
    fitted, (x, y) = page.locator("#map .chart").bounding_box()["width"], point(page, 30, 30)
    touch = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 20), ("touchMove", 40), ("touchMove", 60), ("touchMove", 80)):
        fingers = [{"x": x - apart, "y": y}, {"x": x + apart, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(100)
    assert page.locator("#map .chart").bounding_box()["width"] > 1.3 * fitted


def test_the_gm_pins_in_secret_and_reveals(charted, sit):
    gita, ann = Thumb(on_the_map(charted, sit, "Gita")), on_the_map(charted, sit, "Ann")
    gita.page.mouse.click(*point(gita.page, 80, 20))
    pick(gita, "What is here?", "Old Harl").tap("For my eyes only")
    expect(gita.page.locator("#pins")).to_contain_text("Only you see this pin")
    assert len(charted.campaign.vault.all(HiddenPin)) == 1
    assert "Old Harl" not in charted["Ann"].html("map/coast")

    gita.tap("Reveal the pin of Old Harl")

    expect(ann.locator("#pins")).to_contain_text("Old Harl")


def test_a_finger_pans_over_a_pin_and_moves_it_only_after_holding_it(charted, sit):
    page = on_the_map(charted, sit, "Ann", has_touch=True)
    touch = page.context.new_cdp_session(page)

    def swipe(held_for):
        x, y = point(page, 50, 50)
        for kind, along in (("touchStart", 0), ("touchMove", 20), ("touchMove", 40), ("touchMove", 60)):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x - along, "y": y - 20}]}
            )
            if held_for and not along:
                expect(page.locator(held_for)).to_have_count(1)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.get_by_label("Zoom in").click()
    page.clock.install()
    page.clock.pause_at(datetime.now() + timedelta(hours=1))  # On a busy machine any touch would be a hold.
    swipe(None)
    page.clock.resume()
    expect(page.locator(".map-window")).not_to_have_js_property("scrollLeft", 0)
    expect(page.locator("#map .pin")).to_have_attribute("x", "50.0%")
    swipe(".pin.lifted")
    expect(page.locator("#map .pin")).not_to_have_attribute("data-at", "50,50")
    assert (
        len([each for each in charted["Ann"].json("changes")["changes"]["entries"] if "moved" in str(each)])
        == 1
    )


def test_a_tap_between_close_pins_opens_the_nearer_and_their_names_do_not_overlap(charted, sit):
    charted["Ann"].do("pin-page", map="map/coast", page="Old Harl", across=54, down=50)
    charted["Bo"].do("show-map", map="map/coast")
    page = on_the_map(charted, sit, "Ann", has_touch=True)
    x, y = point(page, 50, 50)
    page.touchscreen.tap(x, y - 20)
    expect(page.get_by_role("heading", level=1)).to_have_text("The Drowned Light")
    page.goto("/c/saltmarch/table")
    expect(page.locator(".pin.crowded")).to_have_count(1)


def test_a_half_made_pin_and_the_zoom_outlast_another_seats_move_and_back(charted, sit):
    ann = Thumb(page := on_the_map(charted, sit, "Ann"))
    page.mouse.click(*point(page, 20, 80))
    pick(ann, "What is here?", "Old Harl").type("A few words beside it", "His hut")
    charted["Bo"].do("pin-page", map="map/coast", page="Mira Voss", across=80, down=80)
    expect(page.locator("#pins")).to_contain_text("Mira Voss")
    expect(page.locator(".pin.new")).to_have_count(1)
    ann.tap("Pin it")
    expect(page.locator("#pins")).to_contain_text("His hut")
    expect(page.locator(".pin.new")).to_have_count(0)
    pin = charted.campaign.world.page("map/coast").pins[-1]
    assert (pin.across, pin.down) == pytest.approx((20, 80), abs=0.5)

    page.get_by_label("Zoom in").click()
    width = page.locator("#map .chart").get_attribute("style")
    page.locator("#map .pin path").first.click()
    arrived(ann, "The Drowned Light")
    page.go_back()
    expect(page.locator("#map .chart")).to_have_attribute("style", width)
