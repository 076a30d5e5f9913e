"""What every request must pass, and what every reply carries."""

import pytest
from werkzeug.exceptions import TooManyRequests

from app.campaign.storage import schema
from app.rules.refusal import Refusal
from app.settings import Settings
from app.web import create_app
from app.web.http.guard import Throttle
from tests.support.tables import sample_folder
from tests.web.test_seats import csrf


def test_it_answers_to_addresses_local_names_and_its_own_but_to_no_strangers(library):
    client = create_app(library, Settings(url="https://games.example.org")).test_client()
    ours = ["localhost:8420", "192.168.1.20:8420", "[::1]:80", "den", "den.local", "Games.example.org:443"]
    theirs = ["evil.example", "localhost.evil.example", "127.0.0.1.nip.io", "games.example.org.evil.example"]
    statuses = {host: client.get("/health", headers={"Host": host}).status_code for host in ours + theirs}
    assert statuses == dict.fromkeys(ours, 200) | dict.fromkeys(theirs, 421)


def test_cookies_and_headers_are_strict(app, saltmarch):
    joined = app.test_client().get(f"/join/saltmarch/{saltmarch['Ann'].token}")
    assert joined.headers["Set-Cookie"].endswith("; HttpOnly; Path=/; SameSite=Lax")
    assert joined.headers["Referrer-Policy"] == "no-referrer"
    for reply in (saltmarch["Ann"].get(), saltmarch.visitor.get(), saltmarch["Ann"].get("no/such/page")):
        assert reply.headers["Content-Security-Policy"] == (
            "default-src 'self'; base-uri 'none'; object-src 'none'; "
            "form-action 'self'; frame-ancestors 'none'"
        )
        assert reply.headers["Cache-Control"] == "no-store"
        assert reply.headers["X-Content-Type-Options"] == "nosniff"


def test_a_cookie_changes_nothing_without_its_form_or_from_another_site(app, saltmarch):
    client = app.test_client()
    client.get(f"/join/saltmarch/{saltmarch['Ann'].token}")
    note, path = {"title": "Tides", "text": "Twice a day."}, "/c/saltmarch/do/write-note"
    form = note | {"csrf_token": csrf(client.get(path).text)}
    assert client.post("/api/c/saltmarch/actions/write-note", json=note).status_code == 400
    assert client.post(path, data=note, headers={"Authorization": "Bearer none"}).status_code == 401
    assert client.post(path, data=form, headers={"Sec-Fetch-Site": "same-site"}).status_code == 400
    assert client.post(path, data=form, headers={"Sec-Fetch-Site": "same-origin"}).status_code == 303


def test_an_address_past_its_rate_is_told_how_long_to_wait_and_others_go_on(library):
    client = create_app(library, Settings(requests_per_minute=3)).test_client()
    replies = [client.get("/api/campaigns", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(4)]
    assert [reply.status_code for reply in replies] == [401, 401, 401, 429]
    assert "may make 3 requests a minute" in replies[-1].json["error"]["message"]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 60
    assert client.get("/health", environ_base={"REMOTE_ADDR": "192.0.2.9"}).status_code == 200


def test_the_fullest_table_behind_one_address_stays_within_the_rate():
    throttle = Throttle(Settings().requests_per_minute)
    for second in range(180):
        for _ in range(50 * 4):  # Fifty seats each poll, refresh and load two pictures, every second.
            throttle.admit("192.0.2.1", second)
    with pytest.raises(TooManyRequests):
        throttle.admit("192.0.2.1", 179.5)
    throttle.admit("192.0.2.1", 180)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"[" * 201 + b"]" * 201 + b"]", 400, "not JSON"),
        (b'{"title": ' + b'{"a":' * 5_000, 400, "recursion limit"),
        (b'{"title": ' + b'{"a":' * 190 + b"1" + b"}" * 191, 422, "Title"),
        (b'{"title": NaN}', 400, "not JSON"),
        (b" " * 4_000_001, 413, "4 MB of text"),
    ],
    ids=["unbalanced", "deep", "nearly too deep", "not a number", "long"],
)
def test_a_body_that_is_too_long_or_too_deep_is_refused(saltmarch, body, status, words):
    ann = saltmarch["Ann"]
    reply = ann.client.post("/api/c/saltmarch/actions/write-note", data=body, headers=ann.headers)
    assert reply.status_code == status
    assert words in reply.json["error"]["message"]


def test_a_full_campaign_takes_no_new_page_but_is_still_played(saltmarch, library, tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "MOST_PAGES", 8)
    assert saltmarch["Ann"].refused("write-note", title="Tides")["message"] == (
        "A campaign holds 8 pages, and this would make 9. Start a second campaign."
    )
    saltmarch["Ann"].do("raise-trait", character="character/mira-voss", trait="Navigation", to=19)
    monkeypatch.setattr(schema, "MOST_PAGES", 7)
    with pytest.raises(Refusal, match="holds 7 pages"):
        library.import_folder(sample_folder("saltmarch", tmp_path, "bigger"))
    assert library.names() == ["saltmarch"]
