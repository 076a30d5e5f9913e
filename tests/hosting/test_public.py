"""A campaign that is open for reading."""

import re

from tests.web.test_seats import csrf, signed_in_host


def test_the_host_opens_one_campaign_for_reading_and_closes_it_again(app, library, saltmarch, great_city):
    host, visitor = signed_in_host(app, library), saltmarch.visitor
    form = {"csrf_token": csrf(host.get("/c/saltmarch/seats").text)}
    assert visitor.get("element/tide-guild").status_code == 401
    host.post("/c/saltmarch/public", data=form | {"public": "yes"})
    assert "Tide Guild" in visitor.html("element/tide-guild")
    assert 'value="http://localhost/c/saltmarch/"' in saltmarch["Ann"].html("seats")
    assert [each["id"] for each in visitor.client.get("/api/campaigns").json["campaigns"]] == ["saltmarch"]
    assert great_city.visitor.get().status_code == 401
    host.post("/c/saltmarch/public", data=form)
    assert visitor.get("element/tide-guild").status_code == 401


def test_a_visitor_is_shown_nothing_of_the_wiki_or_of_what_was_undone(saltmarch):
    saltmarch.host.post("public", {"public": True})
    ann = saltmarch["Ann"]
    ann.do("undo", change=ann.do("write-note", title="Regrettable")["change"])
    saltmarch.edit_by_hand("character/mira-voss", "Navigation 18", "Navigation 20", sync=False)
    ann.do("raise-trait", character="character/mira-voss", trait="Navigation", to=25)
    saltmarch.sync()
    for unwanted, path in (("Regrettable", ""), ('"conflict"', "character/mira-voss")):
        assert unwanted in ann.client.get(f"/api/c/saltmarch/{path}", headers=ann.headers).text
    assert "Regrettable" not in saltmarch.visitor.html() + str(saltmarch.visitor.json())
    assert not saltmarch.visitor.json("character/mira-voss")["sync"]


def test_a_visitor_is_offered_nothing_that_would_turn_them_away(table_of_each_game):
    table = table_of_each_game
    table.host.post("public", {"public": True})
    paths = ["", "more", "gallery", "sessions", "search?q=the", *table.campaign.store.texts()]
    screens = {path: table.visitor.html(path) for path in paths}
    links = {link: path for path, text in screens.items() for link in re.findall(r'href="(/[^"#]*)', text)}
    assert len(links) > 5
    assert {
        link: path for link, path in links.items() if table.visitor.client.get(link).status_code == 401
    } == {}
    assert [path for path, text in screens.items() if 'method="post"' in text] == []
