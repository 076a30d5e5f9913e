"""A sealed bid and a hidden danger are known to one seat, and to nothing else that the app shows or keeps."""

import logging
from contextlib import closing

import pytest

from app.campaign.library import Library
from app.games.panorama.rules.purse import SealedBid
from app.settings import Settings
from app.web import create_app
from tests.support.tables import Table

MIRA, PAGE = "character/mira-voss", "conflict/fog"
FOG = {"conflict": PAGE}
BID, DANGER = 7351, "Followed by eels"
SCREENS = ["", PAGE, MIRA, "table", "changes", "points?of=Ann", "search?q=eels&wait"]
FORMS = [
    f"do/{action}?conflict={PAGE}&side=Mira+Voss" for action in ("bid-fate", "reveal-fate", "hide-danger")
]


@pytest.fixture
def called(saltmarch):
    gita = saltmarch["Gita"]
    gita.do("open-conflict", characters=[MIRA], obstacle="Fog", rating=20, name="Fog")
    gita.do("hide-danger", what=DANGER, **FOG)
    return saltmarch


def seal(table, points):
    table["Gita"].do("call-fate", **FOG)
    return table["Ann"].do("bid-fate", points=points, **FOG)


def all_shown_to(person):
    replies = [person.get(path) for path in (*SCREENS, *FORMS)]
    replies += [
        person.client.get(f"/api{person.base}{path}", headers=person.headers) for path in (*SCREENS, "status")
    ]
    assert {reply.status_code for reply in replies} == {200}
    return "".join(reply.text for reply in replies)


def test_only_its_owner_is_shown_a_sealed_bid_or_a_hidden_danger(called, caplog):
    caplog.set_level(logging.DEBUG)
    called["Gita"].do("adjust-points", name="Ann", points=9000, reason="A fortune")
    assert seal(called, BID)["summary"] == "Ann has sealed a Fate bid."
    called.sync()
    shown = {name: all_shown_to(called[name]) for name in ("Ann", "Bo", "Gita")}
    shown["the host"] = all_shown_to(called.host)
    shown["the wiki"] = "".join(path.read_text() for path in called.file("start").parent.rglob("*.txt"))
    shown["the log"] = caplog.text
    shown["the TV"] = called["Ann"].html("table") + called["Gita"].html("table")
    arithmetic = (f"{BID} points", f":{BID}", f" {BID} ", f'"{BID}"')
    assert [who for who, text in shown.items() if any(each in text for each in arithmetic)] == ["Ann"]
    assert [who for who, text in shown.items() if DANGER in text] == ["Gita"]


def test_a_sealed_bid_and_a_hidden_danger_survive_a_restart(called, library):
    seal(called, 7)
    library.close()
    with closing(Library(library.data)) as reopened:
        table = Table(create_app(reopened, Settings(data=reopened.data)), reopened.find("saltmarch"))
        assert "7 points = +28" in table["Ann"].html(PAGE)
        told = table["Bo"].do("reveal-fate", skip=True, **FOG)["summary"]
        assert told == "Ann bid 7. Mira Voss wins: Mira Voss 28, Fog 20."
        assert DANGER in table["Ann"].do("roll-dice", faces=["blank"] * 3, **FOG)["summary"]


def test_undoing_points_under_a_sealed_bid_tells_nothing_and_the_bid_shrinks_to_the_balance(called):
    gift = called["Gita"].do("adjust-points", name="Ann", points=5, reason="A map")["change"]
    seal(called, 50)
    assert called["Gita"].do("undo", change=gift)["summary"].startswith("Gita undid")
    assert called["Gita"].do("reveal-fate", skip=True, **FOG)["summary"].startswith("Ann bid 45.")
    assert (called.report()["balances"]["Ann"], called.report()["findings"]) == (0, [])


def test_the_call_for_fate_cannot_be_undone_over_a_sealed_bid(called):
    call = called["Gita"].do("call-fate", **FOG)["change"]
    called["Ann"].do("bid-fate", points=7, **FOG)
    assert (
        called["Gita"]
        .refused("undo", change=call)["message"]
        .startswith("Something later depends on this: “Ann made a private move.”")
    )


def test_a_bid_lost_with_the_old_server_is_sealed_again_typed_in_or_skipped(called):
    seal(called, 7)
    called["Gita"].do("bid-fate", points=0, **FOG)
    for record in called.campaign.vault.all(SealedBid):
        called.campaign.vault.remove(record)
    assert called["Bo"].refused("reveal-fate", **FOG)["message"] == (
        "This server does not have what Ann and Gita sealed. They can bid again, or you can skip them."
    )
    assert "Seal it again" in called["Ann"].html(PAGE)
    assert "A bid was lost" in called["Bo"].html(PAGE)
    assert 'name="written.0.points"' in called["Bo"].html("do/reveal-fate", **FOG)
    told = called["Bo"].do("reveal-fate", written=[{"name": "Ann", "points": 7}], skip=True, **FOG)
    assert told["summary"] == "Ann bid 7. Mira Voss wins: Mira Voss 28, Fog 20."
