"""What a recap tells, and what it never does."""

from app.campaign.publishing import recap
from tests.support.tables import picture

MIRA, LIGHT, GUILD = "character/mira-voss", "element/drowned-light", "element/tide-guild"
ZOE = "denizen/zoe"
UNCHANGED_POINTS = {"Closing points": ["Ann: 45 points", "Bo: 54 points"]}


def test_an_evening_is_told_under_its_headings(saltmarch, told):
    ann, bo, gita = saltmarch["Ann"], saltmarch["Bo"], saltmarch["Gita"]
    bo.do("open-session", name="Low water")
    face = ann.upload(picture(1))
    ann.do("create-character", name="Pell", picture=face, traits=[{"trait": "Sly", "rating": 5}])
    bo.do(
        "introduce-element",
        name="The Ferry",
        picture=bo.upload(picture(2)),
        asker="Ann",
        question="Whose?",
        answer="*Mine*.",
    )
    bo.do(
        "find-link",
        one=MIRA,
        other=GUILD,
        name="Debts",
        contentious=True,
        asker="Ann",
        question="How much?",
        mystery=True,
    )
    bo.do("solve-mystery", page=LIGHT, answer="Harl does.")
    ann.do("raise-trait", character=MIRA, trait="Navigation", to=20)
    gita.do("set-reputation", character=MIRA, trait="Big", level=12, why="Lifted a boat")
    ann.do("open-conflict", name="The rip", characters=[MIRA], obstacle="Rip", rating=9)
    ann.do("invoke", conflict="conflict/the-rip", character=MIRA, trait="Navigation")
    gita.do("declare-winner", conflict="conflict/the-rip")

    assert bo.do("publish-session")["summary"] == "Bo published Session 2: Low water."

    assert told(saltmarch, "session/2") == {
        "New characters": ["Pell, created by Ann. Sly 5."],
        "New elements": ["The Ferry, introduced by Bo."],
        "New links": ["Debts joins Mira Voss and The Tide Guild (contentious), found by Bo."],
        "Answers": ["The Ferry: Whose? Mine. (Bo)"],
        "Mysteries raised": ["Debts: How much? Bo called it a Mystery."],
        "Mysteries solved": [
            "The Drowned Light: Who keeps the lamp burning under the water? Harl does. (Bo)"
        ],
        "Conflicts": ["The rip: Won by Mira Voss (Mira Voss 20, Rip 9)."],
        "Characters and traits": ["Mira Voss raised Navigation from 18 to 20."],
        "Reputations": ["Mira Voss: Big 10 → 12. Lifted a boat."],
        "Closing points": ["Ann: 38 points", "Bo: 56 points"],
    }
    assert f"  * {{{{saltmarch:art:{face}?80}}}} **[[saltmarch:character:pell|Pell]]**" in saltmarch.text(
        "session/2"
    )
    assert saltmarch.campaign.world.session is None
    assert saltmarch.report()["findings"] == []


def test_nothing_private_undone_or_withdrawn_is_told(saltmarch, told):
    bo, gita = saltmarch["Bo"], saltmarch["Gita"]
    bo.do("open-session")
    gita.do("keep-secret", page=MIRA, text="She sank the ferry.")
    gita.do("add-to-tray", pictures=[gita.upload(picture(3))])
    made = bo.do(
        "create-character",
        name="Ghost",
        picture=bo.upload(picture(4)),
        traits=[{"trait": "Cold", "rating": 3}],
    )
    bo.do("undo", change=made["change"])
    bo.do("introduce-element", name="A mistake", picture=bo.upload(picture(5)), asker="Ann")
    bo.do("withdraw", page="element/a-mistake")

    gita.do("publish-session")

    assert told(saltmarch, "session/2") == UNCHANGED_POINTS


def test_a_table_that_opened_no_session_gets_everything_since_the_last_publishing(saltmarch, told):
    ann, bo = saltmarch["Ann"], saltmarch["Bo"]
    assert bo.json()["unpublished"] is False
    ann.do("raise-trait", character=MIRA, trait="Navigation", to=20)
    assert bo.json()["unpublished"] is True
    bo.do("publish-session")
    assert bo.json()["unpublished"] is False
    ann.do("raise-trait", character=MIRA, trait="Navigation", to=22)
    bo.do("open-session")
    ann.do("raise-trait", character=MIRA, trait="Navigation", to=23)
    bo.do("publish-session")

    assert told(saltmarch, "session/2")["Characters and traits"] == [
        "Mira Voss raised Navigation from 18 to 20."
    ]
    assert told(saltmarch, "session/3")["Characters and traits"] == [
        "Mira Voss raised Navigation from 20 to 23."
    ]


def test_edits_by_hand_count_and_corrected_wording_does_not(saltmarch, told):
    saltmarch.edit_by_hand(MIRA, "Navigation 18", "Navigation 21")
    saltmarch.edit_by_hand(MIRA, "around her neck", "round her neck")
    saltmarch.edit_by_hand(
        LIGHT, "Mystery.**", "Mystery.**\n  * **Bo asks:** How deep?\n    * **Gita answers:** Very."
    )

    saltmarch["Bo"].do("publish-session")

    assert told(saltmarch, "session/2") == {
        "Answers": ["The Drowned Light: How deep? Very. (Gita)"],
        "Characters and traits": ["Mira Voss raised Navigation from 18 to 21."],
        "Closing points": ["Ann: 42 points", "Bo: 54 points"],
    }


def test_byzantine_tells_of_denizens_connections_and_net_energy(great_city, told):
    ann, gita = great_city["Ann"], great_city["Gita"]
    ann.do("open-session")
    gita.do("create-denizen", name="Ruk", concept="A rat catcher", stratum="Warrens")
    gita.do("change-connection", denizen=ZOE, connection="Tomas", output=1)
    gita.do("add-connection", denizen=ZOE, name="Ivo", kind="Person", input=-1, output=2)
    gita.do("end-connection", denizen=ZOE, connection="Kit", reason="Left by night")
    gita.do("set-other-side", denizen=ZOE, connection="Niko", input=-2, output=5)

    ann.do("publish-session")

    lines = told(great_city, "session/1")
    assert list(lines) == ["Denizens", "Connections", "Net energy"]
    assert lines["Denizens"] == ["Ruk (Warrens, still a draft), played by Gita. A rat catcher."]
    assert lines["Connections"] == [
        "Zoe the Lampwright and Tomas: net +2 → 0 (input -1, output +1).",
        "Zoe the Lampwright has a new connection: Ivo (input -1, output +2).",
        "Zoe the Lampwright lost Kit. Left by night.",
    ]
    assert lines["Net energy"][0].startswith("Zoe the Lampwright: +5 → +3 → +4 → +2. ")


def test_it_lists_what_players_have_still_to_enter(saltmarch):
    saltmarch["Dev"].do("ask", page=GUILD, question="Who founded it?")
    saltmarch.file("element/buoy").write_text(
        "====== The Buoy ======\n\n  * **Seed of:** Bo\n", encoding="utf-8"
    )
    saltmarch.sync()

    owed = {(prompt["who"], prompt["text"]) for prompt, _ in saltmarch["Dev"].json("recap")["to_enter"]}

    assert {
        ("Ann", "Answer Dev's question about The Tide Guild"),
        ("Bo", "Add a picture of The Buoy"),
    } <= owed
    assert ("Gita", "Set up the next scene") not in owed


def test_a_very_long_list_ends_with_a_count(saltmarch, told, monkeypatch):
    monkeypatch.setattr(recap, "MOST_LINES", 1)
    for name in "ABC":
        saltmarch.file(f"element/{name.lower()}").write_text(f"====== {name} ======\n", encoding="utf-8")
    saltmarch.sync()

    saltmarch["Bo"].do("publish-session")

    assert told(saltmarch, "session/2")["New elements"] == ["A.", "And 2 more."]


def test_what_people_typed_stays_text(saltmarch, told):
    name = "<b>x</b> [[y]] **z** | {{w}}"
    bo = saltmarch["Bo"]
    bo.do("introduce-element", name=name, picture=bo.upload(picture(6)), asker="Ann")

    drafted = bo.html("recap")
    bo.do("publish-session")

    for html in (drafted, bo.html("session/2"), bo.html("sessions")):
        assert "&lt;b&gt;x&lt;/b&gt;" in html
        assert "<b>x" not in html
    assert len(told(saltmarch, "session/2")["New elements"]) == 1
