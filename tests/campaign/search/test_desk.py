import pytest

MIRA, HARL = "character/mira-voss", "character/old-harl"
LIGHT, GUILD, LINK = "element/drowned-light", "element/tide-guild", "link/guild-and-light"
FAR = "element/far"


@pytest.fixture
def far_mystery(write):
    asked = "  * **Bo asks:** How far?\n    * **Ann calls it a Mystery.** (@session/2)"
    write({"session/2": "Session 2\n  * **Status:** In play", FAR: f"Far\n===== Questions =====\n\n{asked}"})


def pages(person, show):
    return [each["page"]["id"] for each in person.json("mysteries", show=show)["mysteries"]["entries"]]


@pytest.mark.usefixtures("far_mystery")
def test_mysteries_are_filtered_by_the_scene_or_by_how_long_they_lay(saltmarch):
    gita = saltmarch["Gita"]
    assert [pages(gita, show) for show in ("open", "untouched", "scene")] == [[FAR, LIGHT], [LIGHT, FAR], []]
    assert "No scene is in play" in gita.html("mysteries", show="scene")
    gita.do("open-scene", place=GUILD)
    assert pages(gita, "scene") == [LIGHT]
    assert gita.get("mysteries", show="all").status_code == 404


@pytest.mark.usefixtures("far_mystery")
def test_a_solved_mystery_keeps_its_record(saltmarch):
    gita = saltmarch["Gita"]
    gita.do("solve-mystery", page=LIGHT, number=1, answer="Harl's wife.")
    [solved] = gita.json("mysteries", show="solved")["mysteries"]["entries"]
    assert [solved[key] for key in ("asked_by", "called_by", "solved_by", "answer")] == (
        ["Ann", "Bo", "Gita", "Harl's wife."]
    )
    assert (solved["solved_in"]["id"], [card["id"] for card in solved["linked_to"]]) == ("session/2", [GUILD])
    assert pages(gita, "open") == [FAR]
    assert [hit["page"] for hit in gita.json("search", q="is:solved session:2", wait=1)["results"]] == [LIGHT]


def test_only_those_who_may_solve_a_mystery_get_its_form(saltmarch):
    offered = {
        name: "solve-mystery" in saltmarch[name].html("mysteries") for name in ("Ann", "Bo", "Gita", "Dev")
    }
    assert offered == {"Ann": False, "Bo": True, "Gita": True, "Dev": False}


def test_experts_follow_the_pages_at_once_with_their_past_rulings(saltmarch):
    ann = saltmarch["Ann"]
    ann.do("raise-trait", character=MIRA, trait="Navigation", from_=18, to=25)
    fields = {each["trait"]: each for each in ann.json("experts")["fields"]["entries"]}
    assert list(fields) == ["Big", "Navigation", "Swordsmanship", "Tide lore"]
    assert [each["answerer"] for each in fields["Navigation"]["experts"]] == ["Ann", "Bo"]
    assert [card["id"] for card in fields["Tide lore"]["rulings"]] == [LIGHT]
    assert "2 tie, so the GM picks" in ann.html("experts", q="navigator")


@pytest.mark.usefixtures("far_mystery")
def test_the_desk_gathers_loose_ends_for_the_gm_alone(saltmarch):
    gita = saltmarch["Gita"]
    for _ in range(3):
        gita.do("open-scene", cast=[HARL])
    desk = gita.json("desk")
    assert [card["id"] for name in ("unlinked", "unplayed") for card in desk[name]["entries"]] == [FAR, LINK]
    assert [(card["id"], waited) for card, waited in desk["off_stage"]] == [(MIRA, 3)]
    assert "Not in the last 3 scenes" in gita.html("desk")
    assert saltmarch["Bo"].get("desk").status_code == 403
