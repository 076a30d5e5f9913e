"""Asking the GM to allow a refused move."""

MIRA = "character/mira-voss"
TOO_DEAR = {"character": MIRA, "trait": "Navigation", "to": 900}


def rating(table):
    return table.campaign.world.page(MIRA).trait("Navigation").rating


def asked(table, **inputs):
    table["Ann"].do("raise-trait", plea="She found the charts.", **TOO_DEAR | inputs)
    return table["Gita"].json()["pleas"][-1]


def test_the_gm_allows_it_in_one_tap_and_it_is_the_players_move(saltmarch):
    was, refusal = rating(saltmarch), saltmarch["Ann"].refused("raise-trait", **TOO_DEAR)
    plea = asked(saltmarch)
    assert rating(saltmarch) == was
    assert refusal["message"] in plea["refusals"]
    assert "900" in plea["told"]
    assert "Ann asks you to allow this" in saltmarch["Gita"].html()
    assert "Take it back" in saltmarch["Ann"].html()
    assert saltmarch["Bo"].json()["pleas"] == []
    for name in ("Ann", "Bo"):
        assert saltmarch[name].refused("allow-move", key=plea["key"])["rule"] == "not-allowed"

    done = saltmarch["Gita"].do("allow-move", key=plea["key"])
    change = saltmarch.campaign.history.get(done["change"])
    assert (change.action, change.actor, change.typist) == ("raise-trait", "Ann", "Gita")
    assert rating(saltmarch) == 900
    assert "She found the charts." in saltmarch.text(MIRA)
    assert saltmarch["Gita"].refused("allow-move", key=plea["key"])["rule"] == "stale"
    saltmarch["Ann"].do("undo", change=done["change"])
    assert rating(saltmarch) == was
    assert saltmarch["Gita"].json()["pleas"] == []


def test_it_is_a_move_that_waits_for_the_gm_until_somebody_says_no(saltmarch):
    def waiting():
        return [each.text for each in saltmarch.campaign.turns.waiting() if each.action == "allow-move"]

    key = asked(saltmarch)["key"]
    assert asked(saltmarch)["key"] == key
    assert waiting() == ["Ann asks you to allow a move"]
    assert saltmarch["Bo"].refused("decline-move", key=key)["rule"] == "stale"
    assert "did not allow Ann's move" in saltmarch["Gita"].do("decline-move", key=key)["summary"]
    assert "took back" in saltmarch["Ann"].do("decline-move", key=asked(saltmarch)["key"])["summary"]
    assert waiting() == []


def test_a_plea_changes_nothing_about_a_move_that_stands_or_could_never(saltmarch):
    ann = saltmarch["Ann"]
    ann.do("raise-trait", plea="Please.", **TOO_DEAR | {"to": rating(saltmarch) + 1})
    assert ann.refused("end-scene", plea="Please.")["rule"] == "not-allowed"
    assert saltmarch["Gita"].json()["pleas"] == []


def test_it_does_not_overwrite_what_happened_since(saltmarch):
    key = asked(saltmarch)["key"]
    saltmarch["Ann"].do("raise-trait", **TOO_DEAR | {"to": rating(saltmarch) + 1})
    assert saltmarch["Gita"].refused("allow-move", key=key)["rule"] == "stale"


def test_one_player_cannot_flood_the_gm(saltmarch):
    for to in range(900, 905):
        asked(saltmarch, to=to)
    assert saltmarch["Ann"].refused("raise-trait", plea="Again.", **TOO_DEAR | {"to": 905})["rule"] == "plea"
