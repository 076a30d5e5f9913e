"""What the GM hides about connections, and what can be taken back."""

import pytest

ZOE = "denizen/zoe"
KIT = {"denizen": ZOE, "connection": "Kit"}
DRAFTS = {
    "add-connection": {"denizen": ZOE, "name": "Hushman", "input": 3, "obligation_note": "Hush money"},
    "change-connection": {**KIT, "output": 0, "obligation": 5, "obligation_note": "Hush money"},
    "end-connection": {**KIT, "reason": "Hushed up"},
}


def seen_by(person):
    paths = ("", ZOE, "city", "table", "changes", "connection?name=Kit")
    return [person.html(path) + str(person.json(path)) for path in paths]


@pytest.mark.parametrize("action", DRAFTS)
def test_a_draft_changes_nothing_until_one_tap_reveals_it(great_city, action):
    gita, ann = great_city["Gita"], great_city["Ann"]
    text, figures = great_city.text(ZOE), great_city.report()["denizens"]
    assert "Only the GM" in ann.refused(action, hidden=True, **DRAFTS[action])["message"]
    gita.do(action, hidden=True, **DRAFTS[action])
    assert (great_city.text(ZOE), great_city.report()["denizens"]) == (text, figures)
    assert not any("Hush" in each for each in (*seen_by(ann), gita.html("table")))
    assert all("Hush" in gita.html(path) for path in (ZOE, "drafts"))
    revealed = gita.do("reveal-draft", page=ZOE)
    assert "Hush" in great_city.text(ZOE)
    assert great_city.report()["denizens"] != figures
    assert revealed["summary"] in ann.html("changes").replace("&#39;", "'")
    assert gita.json("drafts")["prepared"]["total"] == 0


def test_a_draft_keeps_what_was_changed_meanwhile_and_follows_a_rename(great_city):
    gita = great_city["Gita"]
    was = great_city.campaign.world.page(ZOE).connection("Kit")
    gita.do("change-connection", hidden=True, net=was.net, output=was.output, obligation_note="A debt", **KIT)
    gita.do("add-connection", hidden=True, denizen=ZOE, name="The Eye")
    gita.do("save-connections", denizen=ZOE, connections=[{"was": "Kit", "name": "Kitty", "output": 0}])
    assert "several drafts" in gita.refused("reveal-draft", page=ZOE)["message"]
    debt, eye = (each["key"] for each in gita.json(ZOE)["prepared"])
    gita.do("reveal-draft", page=ZOE, key=debt)
    gita.do("drop-draft", page=ZOE, key=eye)
    now = great_city.campaign.world.page(ZOE).connection("Kitty")
    assert (now.output, now.obligation.note, gita.json(ZOE)["prepared"]) == (0, "A debt", [])


def test_a_secret_shows_wherever_its_subject_does_even_once_it_is_lost(great_city):
    gita, ann = great_city["Gita"], great_city["Ann"]
    gita.do("keep-secret", page=ZOE, about="Kit", text="Hush one")
    gita.do("describe-connection", description="Tall.", **KIT)
    gita.do("keep-secret", page="element/kit", text="Hush two")
    gita.do("set-other-side", input=5, output=1, explained_by="Hush three", **KIT)
    places = ("element/kit", "connection?name=Kit", f"connection?denizen={ZOE}&name=Kit")
    for ended in (False, True):
        if ended:
            gita.do("end-connection", **KIT)
        for path in (*places, "secrets"):
            assert all(f"Hush {word}" in gita.html(path) for word in ("one", "two", "three")), path
        assert not any("Hush" in ann.html(path) + str(ann.json(path)) for path in places)


def test_a_running_total_makes_no_later_move_a_dependant(great_city):
    gita = great_city["Gita"]
    gita.do("add-connection", denizen=ZOE, name="Ada", output=1)
    first = gita.do("add-connection", denizen=ZOE, name="Bel", output=2)
    gita.do("add-connection", denizen=ZOE, name="Cass", output=3)
    gita.do("end-connection", **KIT)
    gita.do("undo", change=first["change"])
    zoe = great_city.campaign.world.page(ZOE)
    assert [bool(zoe.connection(name)) for name in ("Bel", "Cass", "Kit")] == [False, True, False]


def test_a_draft_is_deleted_and_undo_brings_it_back(great_city):
    great_city["Gita"].do("add-participant", name="Bo")
    bo, ruk = great_city["Bo"], "denizen/ruk"
    bo.do("create-denizen", name="Ruk")
    great_city["Gita"].do("add-connection", denizen=ZOE, name=ruk)
    great_city.sync()
    assert "player or the GM" in bo.refused("discard-denizen", denizen=ZOE)["message"]
    deleted = bo.do("discard-denizen", denizen=ruk)
    great_city.sync()
    assert not great_city.file(ruk).exists()
    assert "ruk" not in great_city.text("start") + great_city.text(ZOE)
    assert "Make your denizen" in bo.html()
    bo.do("undo", change=deleted["change"])
    assert "Ruk" in great_city.text(ruk)


def test_a_name_changed_on_the_edit_screen_reaches_the_sheets(great_city):
    ann = great_city["Ann"]
    ann.do("describe-connection", description="Tall.", **KIT)
    ann.do("edit-page", page="element/kit", title="Kitty")
    assert great_city.campaign.world.page(ZOE).connection("Kitty").to.id == "element/kit"
