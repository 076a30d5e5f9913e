"""Signing in, invite links, and the roster."""

import re

from app.campaign.people.seats import digest

SECRET = {"page": "element/tide-guild", "text": "They sank the light."}


def signed_in_host(app, library):
    client = app.test_client()
    assert client.get(f"/host/{library.key.token()}").location == "/"
    return client


def csrf(html):
    return re.search(r'name="csrf_token" value="([^"]+)"', html)[1]


def test_a_visitor_cannot_tell_a_campaign_from_none(app, saltmarch):
    client = app.test_client()
    there, absent = client.get("/c/saltmarch/start"), client.get("/c/nowhere/start")
    assert (there.status_code, there.text) == (401, absent.text)
    assert "Saltmarch" not in there.text + client.get("/").text


def test_an_invite_link_seats_its_holder_and_leaves_the_address_bar(app, saltmarch):
    link = saltmarch.host.post("invite", {"name": "ann"}).json
    client = app.test_client()
    assert client.get(link["url"]).location == "/c/saltmarch/"
    assert "<h1>Ann</h1>" in client.get("/c/saltmarch/").text
    stored = saltmarch.campaign.database.run("SELECT digest FROM tokens")
    assert stored == [(digest(link["token"]),)]


def test_replacing_a_link_signs_the_lost_phone_out(app, saltmarch):
    phone = app.test_client()
    phone.get(f"/join/saltmarch/{saltmarch['Ann'].token}")
    saltmarch.host.post("invite", {"name": "Ann", "replace": True})
    assert phone.get("/c/saltmarch/").status_code == 401
    assert saltmarch["Bo"].get().status_code == 200


def test_editing_the_roster_on_the_wiki_gives_nobody_the_secrets_or_the_record(saltmarch):
    ann = saltmarch["Ann"]
    saltmarch["Gita"].do("keep-secret", **SECRET)
    saltmarch.edit_by_hand("start", "| Gita | GM |", "| Gita | Player |")
    saltmarch.edit_by_hand("start", "| Ann | Player |", "| Ann | GM |")
    saltmarch.edit_by_hand("start", "keeper:** Bo", "keeper:** Ann")
    assert ann.json("element/tide-guild")["secrets"] == []
    assert ann.get("review").status_code == 403
    assert "more rights than their link carries" in saltmarch.host.html("seats")


def test_a_new_gm_made_in_the_app_gets_the_secrets_and_the_old_one_loses_them(saltmarch):
    dev, gita = saltmarch["Dev"], saltmarch["Gita"]
    gita.do("keep-secret", **SECRET)
    assert saltmarch["Bo"].refused("change-role", name="Bo", role="GM")["rule"] == "not-allowed"
    gita.do("change-role", name="Dev", role="GM")
    assert [each["text"] for each in dev.json("element/tide-guild")["secrets"]] == ["They sank the light."]
    assert gita.json("element/tide-guild")["secrets"] == []


def test_the_order_of_play_is_the_rosters(saltmarch):
    saltmarch["Bo"].do("set-order", names=["Gita", "bo"])
    assert saltmarch.campaign.start.named() == ["Gita", "Bo", "Ann", "Dev"]


def test_the_gm_views_the_campaign_as_a_player_and_comes_back(app, saltmarch):
    saltmarch["Gita"].do("keep-secret", **SECRET)
    client = app.test_client()
    client.get(f"/join/saltmarch/{saltmarch['Gita'].token}")
    token = csrf(client.get("/c/saltmarch/more").text)
    client.post("/c/saltmarch/view-as", data={"csrf_token": token, "player": "yes"})
    assert "They sank" not in client.get("/c/saltmarch/element/tide-guild").text
    assert "Your secret" not in client.get("/c/saltmarch/changes").text
    assert (
        client.post("/c/saltmarch/do/write-note", data={"csrf_token": token, "title": "A"}).status_code == 403
    )
    client.post("/c/saltmarch/view-as", data={"csrf_token": token})
    assert "They sank" in client.get("/c/saltmarch/element/tide-guild").text


def test_the_host_starts_a_campaign_and_takes_a_seat(app, library):
    client = signed_in_host(app, library)
    form = {
        "csrf_token": csrf(client.get("/new").text),
        "title": "The Long Dusk",
        "gm": "Gita",
        "game": "Panorama",
    }
    refused = client.post("/new", data={**form, "players": "Ann, Bo", "you": "Anne"})
    assert "Did you mean Ann?" in refused.text
    assert 'value="Ann, Bo"' in refused.text
    assert client.post("/new", data={**form, "players": "Ann, Bo", "you": "ann"}).status_code == 303
    assert "<h1>Ann</h1>" in client.get("/c/the-long-dusk/").text
    assert client.get("/api/c/the-long-dusk/status").json["balances"] == {"Ann": 100, "Bo": 100, "Gita": 100}
    assert "already a campaign" in client.post("/new", data=form).text
