"""What Byzantine's screens show to whom."""

from itertools import combinations

import pytest

from app.games.byzantine.rules.city import city
from app.games.byzantine.rules.record import Change, Stratum
from app.games.byzantine.web.chart import chart
from app.games.byzantine.web.drawing import draw
from tests.games.byzantine.rules.table import Table, ruk, tie, zoe

ZOE = "denizen/zoe"
PARTS = [
    "concept",
    "interview",
    "energy",
    "passions",
    "obligations",
    "profession",
    "abilities",
    "specialties",
    "review",
]
KIT = f"connection?denizen={ZOE}&name=Kit"
SCREENS = ["", "start", "city", "table", ZOE, KIT, *(f"make/{part}?denizen={ZOE}" for part in PARTS)]


@pytest.fixture
def bo(great_city):
    great_city["Gita"].do("add-participant", name="Bo")
    great_city["Bo"].do("create-denizen", name="Ruk")
    return great_city["Bo"]


def test_secrets_and_the_other_side_reach_only_the_gm(great_city):
    gita, ann = great_city["Gita"], great_city["Ann"]
    gita.do("reopen-denizen", denizen=ZOE)
    gita.do("keep-secret", page=ZOE, about="Kit", text="Hush: an informer")
    gita.do("set-other-side", denizen=ZOE, connection="Kit", input=5, output=1, explained_by="Hush: in love")
    assert gita.html(KIT).count("Hush") == 4
    assert "Their net -4" in gita.html(ZOE)
    shown = [ann.html(path) + str(ann.json(path)) for path in SCREENS]
    shown += [gita.html("table"), great_city.text(ZOE)]
    assert [text for text in shown if "Hush" in text or "Their net" in text] == []


def test_a_merged_denizen_brings_the_other_sides_figures(great_city, bo):
    gita = great_city["Gita"]
    gita.do("add-connection", denizen="denizen/ruk", name="Moth")
    gita.do("set-other-side", denizen="denizen/ruk", connection="Moth", input=2, output=5)
    gita.do("merge-pages", duplicate="denizen/ruk", into=ZOE)
    assert gita.json(ZOE)["other_sides"]["Moth"]["output"] == 5


def test_only_those_who_hold_a_sheet_get_its_forms(great_city, bo):
    def given(who, denizen):
        return great_city[who].json("make/energy", denizen=denizen)["given"]

    assert [given(who, ZOE) for who in ("Ann", "Bo", "Gita")] == [None, None, {"denizen": ZOE}]
    assert given("Ann", "denizen/ruk") == {"denizen": "denizen/ruk", "as": "Bo"}
    assert "in the GM&#39;s hands" in great_city["Ann"].html("make/energy", denizen=ZOE)


def test_an_empty_draft_has_every_part_and_its_review_says_what_blocks_it(bo):
    for part in PARTS:
        assert 'aria-current="step"' in bo.html(f"make/{part}", denizen="denizen/ruk")
    points = bo.json("make/review", denizen="denizen/ruk")["points"]
    assert [point["part"] for point in points if point["blocks"]] == ["passions"] * 2 + [
        "profession",
        "abilities",
    ]
    assert bo.get("make/hobbies", denizen="denizen/ruk").status_code == 404


def test_a_draft_resumes_where_work_is_left(bo):
    def resume():
        return bo.json()["my_denizens"][0]["resume"]

    bo.do("answer-step", denizen="Ruk", step="Missing", name="Ada", another=True)
    assert resume() == "interview"
    bo.do("save-connections", denizen="Ruk", connections=[{"was": "Ada", "input": 1, "output": 1}])
    assert resume() == "interview"
    bo.do("skip-step", denizen="Ruk", step="Missing")
    assert resume() == "passions"


@pytest.mark.parametrize("part", ["concept", "profession", "specialties"])
def test_a_short_form_does_not_undo_a_change_made_meanwhile(great_city, bo, part):
    was = bo.json(f"make/{part}", denizen="Ruk")["was"]
    great_city["Gita"].do(f"set-{part}", denizen="Ruk", was=was, **{part: "Thief"})
    error = bo.refused(f"set-{part}", denizen="Ruk", was=was, **{part: "Porter"})
    assert error["message"].startswith(f"The {part} line is now “Thief”, not “”.")


def test_a_shared_connections_page_says_who_suffers(great_city, bo):
    bo.do(
        "save-connections",
        denizen="Ruk",
        connections=[{"name": "Niko", "input": 1, "output": 4, "namesake": "same"}],
    )
    worst = bo.json("element/niko")["losses"]["worst"]
    assert [(each["card"]["title"], each["change"], each["after"], each["cut_off"]) for each in worst] == [
        ("Ruk", -3, 0, []),
        ("Zoe the Lampwright", 4, 9, ["Family"]),
    ]
    assert "Would be cut off from Family" in bo.html("element/niko")
    assert bo.json("connection", name="element/niko")["holder"]["title"] == "Ruk"


def test_a_connection_that_has_ended_says_how(great_city):
    great_city["Gita"].do("end-connection", denizen=ZOE, connection="Kit", reason="Sailed away.")
    assert "Zoe the Lampwright</a>. Sailed away." in great_city["Ann"].html(KIT)


def test_names_stay_text_on_every_screen(great_city):
    gita = great_city["Gita"]
    gita.do("rename", page=ZOE, title='<x-y a="b">')
    gita.do("add-connection", denizen=ZOE, name="<x-y> & co", role="<x-y>", input=1, obligation_note="<x-y>")
    assert [path for path in SCREENS if "<x-y" in gita.html(path)] == []
    assert gita.json("connection", name="<x-y> & co")["row"]["input"] == -1


def test_the_city_shows_eight_denizens_at_a_time_and_those_in_play_first(great_city):
    gita = great_city["Gita"]
    for number in range(9):
        gita.do("create-denizen", name=f"Extra {number}")

    def drawn(**query):
        return [
            spot["lines"][0] for spot in gita.json("city", **query)["drawing"]["spots"] if not spot["side"]
        ]

    assert drawn() == ["Zoe the", *(f"Extra {number}" for number in range(7))]
    assert drawn(page=2) == ["Extra 7", "Extra 8"]
    assert drawn(denizen="denizen/extra-8") == ["Extra 8"]


@pytest.mark.parametrize(("across", "pitch"), [(1, 44), (3, 28)])
def test_every_name_lies_in_its_stratum_and_covers_no_other(across, pitch):
    crowd = [tie(f"Cousin {number}") for number in range(45)]
    sheets = [zoe(), ruk(tie("Zoe"), *crowd), ruk(tie("Kit"), id="denizen/sable", stratum=Stratum.ROOF)]
    drawing = draw(city(Table(*sheets).world, sheets), across)
    bands = {band.name: range(band.y, band.y + band.height) for band in drawing.bands}
    assert list(bands) == list(Stratum)
    assert all(spot.y in bands[spot.node.stratum] for spot in drawing.spots)
    boxes = [(spot.x + 63 * spot.side, spot.y) for spot in drawing.spots if spot.side]
    assert (len(boxes), drawing.left_out, len(drawing.curves)) == (60, 5, 62)
    assert all(63 <= x <= drawing.width - 63 for x, _ in boxes)
    assert all(abs(a[0] - b[0]) >= 126 or abs(a[1] - b[1]) >= pitch for a, b in combinations(boxes, 2))


def test_the_chart_spans_its_figures_and_zero():
    drawn = chart([Change(number=number, net=net) for number, net in enumerate([5, 0, -3])])
    assert (drawn.points, drawn.zero) == ([(30, 20, 5), (175, 70, 0), (320, 100, -3)], 70)
    assert chart([Change(number=1, net=5)]) is None


def test_a_long_name_is_cut_to_the_width_of_its_label():
    sheet = ruk(tie("Her father's furnace"), tie("THE GUILD OF LAMPWRIGHTS"), tie("灯" * 12), tie("Kit"))
    spots = draw(city(Table(sheet).world, [sheet])).spots
    assert [spot.lines[0] for spot in spots[1:]] == [
        "Her father's furna…",
        "THE GUILD OF L…",
        "灯" * 9 + "…",
        "Kit",
    ]


def test_a_draft_begun_on_the_wiki_starts_at_the_first_question(great_city, bo):
    great_city.sync()
    great_city.edit_by_hand("denizen/ruk", "  * **Interview at:** Family Bonds\n", "")
    assert bo.json("denizen/ruk")["resume"] == "interview"
    assert bo.json("make/interview", denizen="Ruk")["step"]["role"] == "Family Bonds"
