"""Actions over HTTP: as JSON, and as plain forms with no JavaScript."""

import io
import re

import pytest

from app.campaign.actions import registry
from tests.support.tables import picture

MIRA = "character/mira-voss"
RAISE = {"character": MIRA, "trait": "Navigation", "from_": 18, "to": 25}


@pytest.fixture
def browser(app, saltmarch):
    """Ann, signed in by her link, with a cookie."""
    client = app.test_client()
    client.get(f"/join/saltmarch/{saltmarch['Ann'].token}")
    return client


def submit(browser, action, fields):
    token = re.search(r'name="csrf_token" value="([^"]+)"', browser.get(f"/c/saltmarch/do/{action}").text)[1]
    return browser.post(f"/c/saltmarch/do/{action}", data={"csrf_token": token, **fields})


def test_an_action_changes_only_its_own_field(saltmarch):
    before = saltmarch.text(MIRA)
    done = saltmarch["Ann"].do("raise-trait", **RAISE)
    assert done["summary"] == "Ann raised Mira Voss's Navigation from 18 to 25."
    assert saltmarch.text(MIRA) == before.replace("Navigation 18", "Navigation 25")
    assert saltmarch.report()["balances"]["Ann"] == 38


def test_a_retry_with_the_same_request_id_is_charged_once(saltmarch):
    first, second = (saltmarch["Ann"].do("raise-trait", **RAISE, request_id="tap") for _ in range(2))
    assert first == second
    assert saltmarch.report()["balances"]["Ann"] == 38


def test_a_different_move_under_a_used_request_id_is_still_taken(saltmarch):
    saltmarch["Ann"].do("raise-trait", **RAISE, request_id="tap")
    saltmarch["Ann"].do("raise-trait", **RAISE | {"from_": 25, "to": 26}, request_id="tap")
    assert saltmarch.report()["balances"]["Ann"] == 37


def test_a_move_from_an_old_screen_is_refused(saltmarch):
    saltmarch["Ann"].do("raise-trait", **RAISE)
    reply = saltmarch["Ann"].attempt("raise-trait", **RAISE | {"to": 30})
    assert (reply.status_code, reply.json["error"]["rule"]) == (409, "stale")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"to": 70}, "Navigation 18 → 70 costs 52 points, and Ann has 45."),
        ({"to": "3O"}, "write a whole number, in digits."),
        ({"trat": "Big"}, "There is no input “trat”. Did you mean trait?"),
        ({"character": "Mira Vos"}, "There is no character “Mira Vos”. Did you mean Mira Voss?"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(saltmarch, change, message):
    before = saltmarch.text(MIRA)
    assert message in saltmarch["Ann"].refused("raise-trait", **RAISE | change)["message"]
    assert saltmarch.text(MIRA) == before


@pytest.mark.parametrize("body", [b"[1]", b"{", b"\xff", b'{"to.a.b": 1, "to": {"": []}}'])
def test_a_malformed_body_is_a_clear_error(saltmarch, body):
    ann = saltmarch["Ann"]
    reply = ann.client.post("/api/c/saltmarch/actions/raise-trait", data=body, headers=ann.headers)
    assert reply.status_code in (400, 422)
    assert set(reply.json["error"]) == {"rule", "message", "field", "overridable"}


def test_the_record_keeper_enters_a_move_for_somebody_else(saltmarch):
    saltmarch["Bo"].do("raise-trait", **RAISE, as_="Ann")
    assert saltmarch.report()["balances"] == {"Ann": 38, "Bo": 54, "Gita": None}
    assert "entered by Bo" in saltmarch["Ann"].html("changes")


def test_a_player_cannot_act_as_somebody_else_or_override(saltmarch):
    assert saltmarch["Dev"].refused("raise-trait", **RAISE, as_="Ann")["rule"] == "not-allowed"
    assert saltmarch["Ann"].refused("raise-trait", **RAISE, override="I say so")["rule"] == "not-allowed"


def test_the_gms_override_is_recorded_and_settles_the_finding(saltmarch):
    saltmarch["Gita"].do("raise-trait", **RAISE | {"to": 70}, as_="Ann", override="A gift of the sea")
    assert "A gift of the sea" in saltmarch.text(MIRA)
    assert saltmarch.report()["balances"]["Ann"] == -7
    assert [each for each in saltmarch.report()["findings"] if each["severity"] == "error"] == []


def test_a_form_without_its_csrf_token_is_refused(browser, saltmarch):
    reply = browser.post(
        "/c/saltmarch/do/raise-trait", data={"character": MIRA, "trait": "Navigation", "to": 25}
    )
    assert reply.status_code == 400
    assert saltmarch.report()["balances"]["Ann"] == 45


def test_a_cookie_is_no_use_beside_a_made_up_bearer_token(browser):
    reply = browser.post(
        "/api/c/saltmarch/actions/raise-trait", json={}, headers={"Authorization": "Bearer x"}
    )
    assert reply.status_code == 401


def test_a_refused_form_keeps_what_was_typed_and_the_picture(browser):
    fields = {"name": "Ærin <b>", "traits.0.trait": "Strong", "traits.0.rating": "99", "picture:url": ""}
    reply = submit(browser, "create-character", {**fields, "picture:file": (io.BytesIO(picture()), "a.jpg")})
    assert reply.status_code == 422
    assert 'value="Ærin &lt;b&gt;"' in reply.text
    assert 'value="Strong"' in reply.text
    assert re.search(r'name="picture" value="\w+-\w+\.jpg"', reply.text)


def test_blank_rows_are_left_out_and_an_error_names_the_row_as_typed(saltmarch):
    rows = {"traits.0.trait": "", "traits.0.rating": "", "traits.1.trait": "Strong", "traits.1.rating": "x"}
    error = saltmarch["Ann"].refused("create-character", picture=saltmarch["Ann"].upload(picture()), **rows)
    assert error["field"] == "traits.1.rating"


def test_a_picture_that_was_never_uploaded_is_refused(saltmarch):
    assert saltmarch["Ann"].refused("set-picture", page=MIRA, picture="../host.key")["field"] == "picture"


@pytest.mark.parametrize(
    ("target", "lands"),
    [("/c/saltmarch/findings", "/c/saltmarch/findings"), ("//example.org", f"/c/saltmarch/{MIRA}")],
)
def test_a_form_leads_on_only_within_its_campaign(browser, target, lands):
    reply = submit(browser, "rename", {"page": MIRA, "title": "Mira", "next": target})
    assert reply.location == lands


@pytest.mark.parametrize("sample", ["saltmarch", "great-city"])
def test_every_action_has_a_form(import_sample, sample):
    table = import_sample(sample)
    for name in registry.actions(table.campaign.game):
        assert f'data-action="{name}"' in table["Gita"].html(f"do/{name}")
