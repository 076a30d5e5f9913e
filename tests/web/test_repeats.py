"""A page that is shown again is never out of date, nor somebody else's."""

import re

import pytest

MIRA = "character/mira-voss"


@pytest.fixture
def look(app, saltmarch):
    """`look("Ann")` is Mira's page in Ann's own browser."""
    browsers = {}

    def at_mira(name):
        if name not in browsers:
            browsers[name] = app.test_client()
            browsers[name].get(f"/join/saltmarch/{saltmarch[name].token}")
            browsers[name].get("/c/saltmarch/do/write-note")
        return browsers[name].get(f"/c/saltmarch/{MIRA}").text

    at_mira.browsers = browsers
    return at_mira


def test_it_is_drawn_once_until_anything_changes(saltmarch, look, monkeypatch):
    first = look("Ann")
    with monkeypatch.context() as patched:
        patched.setattr("app.web.http.visit.render_template", None)
        assert look("Ann") == first
    saltmarch["Bo"].do("write-note", title="Gossip", text=f"About [her]({MIRA}).")
    assert "Gossip" in look("Ann")
    saltmarch.edit_by_hand(MIRA, "Navigation 18", "Seacraft 18")
    assert "Seacraft" in look("Ann")


def test_each_seat_has_its_own(saltmarch, look):
    saltmarch["Gita"].do("keep-secret", page=MIRA, text="She is a selkie.")
    assert ["selkie" in look(name) for name in ("Gita", "Ann") * 2] == [True, False] * 2


def test_a_toast_is_shown_once(look):
    look("Ann")
    browser = look.browsers["Ann"]
    token = re.search(r'name="csrf_token" value="([^"]+)', browser.get("/c/saltmarch/do/write-note").text)[1]
    browser.post("/c/saltmarch/do/write-note", data={"title": "Map", "csrf_token": token})
    assert ["wrote the note" in look("Ann") for _ in range(2)] == [True, False]
