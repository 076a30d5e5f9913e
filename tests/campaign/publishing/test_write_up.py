"""The action `write-up`: notes, their names and what else changed, as one change."""

import datetime

import pytest

from app.campaign.people.founding import Founding
from app.campaign.publishing.story import story_of
from app.campaign.writing_up.naming import names_in
from app.campaign.writing_up.notes import Notes
from app.rules.sessions import timeline
from tests.support.tables import Table

MIRA, GUILD = "character/mira-voss", "element/tide-guild"
RAISE = {"action": "raise-trait", "inputs": {"character": "Mira", "trait": "Navigation", "to": 20}}
NOTES = """\
Mira's boat reached [[Gannet Quay]] at dusk. There [[Hob Tanner]] said that the Tide Guild was late.

## The bargain

> No coin, no rope.

| Who | Owes |
|---|---|
| Hob | 3 eels |
"""


@pytest.fixture
def fen(app, library):
    return Table(app, library.found(Founding(title="Fen", game="Any", gm="Gita", players="Ann, Bo")))


def page(table, page_id):
    return table.campaign.world.page(page_id)


def drafts(person):
    return person.json("recap")["drafts"]


def test_notes_become_a_session_with_links_and_new_pages(saltmarch, told):
    done = saltmarch["Bo"].do("write-up", notes=NOTES, date="30 Dec 2026", title="Rope")

    session, text = page(saltmarch, done["page"]), saltmarch.text(done["page"])
    assert (session.title, session.date, session.in_play) == ("Rope", datetime.date(2026, 12, 30), False)
    assert f"[Mira]({MIRA})'s boat reached [Gannet Quay](element/gannet-quay)" in session.description
    assert f"[the Tide Guild]({GUILD})" in session.description
    for native in ("===== The bargain =====", "\n> No coin", "^ Who ^ Owes ^"):
        assert native in text
    hob, quay = page(saltmarch, "character/hob-tanner"), page(saltmarch, "element/gannet-quay")
    assert hob.description == f"There Hob Tanner said that [the Tide Guild]({GUILD}) was late."
    assert (quay.category, quay.session.id, hob.session.id) == ("Place", session.id, session.id)
    assert told(saltmarch, session.id)["New characters"] == ["Hob Tanner, created by Gita."]
    assert [each for each in saltmarch.report()["findings"] if each["severity"] == "error"] == []


@pytest.mark.parametrize(
    ("notes", "story"),
    [
        ("We met the Salt Guild’s clerk.", "We met [the Salt Guild](element/tide-guild)’s clerk."),
        ("We paid the tide guild.", "We paid [the tide guild](element/tide-guild)."),
        ("Then Captain Voss left. Mira slept.", f"Then Captain [Voss]({MIRA}) left. Mira slept."),
        ("We met Ivo Voss and Mira Thorn.", "We met Ivo Voss and Mira Thorn."),
        ("Type `Mira Voss` or `[[Nobody]]`.", "Type `Mira Voss` or `[[Nobody]]`."),
        ("We met [[Mira Voss|the pilot]].", f"We met [the pilot]({MIRA})."),
        ("Run![[Mira Voss]] ran.", f"Run\\![Mira Voss]({MIRA}) ran."),
        ("We met [[Voss]].", f"We met [Voss]({MIRA})."),
        ("We met [[People/Mira Voss]].", f"We met [Mira Voss]({MIRA})."),
    ],
)
def test_a_name_is_linked_where_it_can_mean_only_one_page(saltmarch, notes, story):
    saltmarch["Bo"].do("rename", page=GUILD, title="The Salt Guild")
    pages = len(saltmarch.campaign.world)

    done = saltmarch["Bo"].do("write-up", notes=notes)

    assert page(saltmarch, done["page"]).description == story
    assert len(saltmarch.campaign.world) == pages + 1


def test_a_session_in_brackets_is_found_by_its_number_and_is_never_a_new_page(saltmarch, told):
    done = saltmarch["Bo"].do("write-up", notes="After [[Session 1]], before [[Session 9]].")["page"]
    assert page(saltmarch, done).description == "After [Session 1](session/1), before Session 9."
    assert "New characters" not in told(saltmarch, done)


def test_correcting_an_earlier_session_leaves_the_play_since_alone(fen):
    first, _ = (fen["Gita"].do("write-up", notes=notes)["page"] for notes in ("One.", "Two."))
    fen["Ann"].do("create-character", name="Hob")
    fen["Gita"].do("write-up", session=first, notes="Uno.")
    assert "Hob" not in fen.text(first)


def test_a_slash_is_part_of_a_new_name(fen):
    done = fen["Gita"].do("write-up", notes="We heard [[AC/DC]].")

    assert page(fen, done["page"]).description == "We heard [AC/DC](character/ac-dc)."


def test_notes_from_obsidian_bring_their_title_and_date_and_leave_their_comments(fen):
    notes = "---\r\ntitle: Eels\r\ndate: 2026-01-08\r\n---\r\n"
    notes += "We sank. %%He lied.%%\r\n\r\n# One\r\n\r\n## Two\r\n\r\n"

    done = fen["Gita"].do("write-up", notes=f"{notes}> [!quote] Hob\r\n> No.")

    session, text = page(fen, done["page"]), fen.text(done["page"])
    assert (session.title, str(session.date), session.description) == ("Eels", "2026-01-08", "We sank.")
    assert "\n===== One =====\n\n==== Two ====\n\n> **Hob**" in text


def test_a_near_miss_asks_before_it_makes_a_twin(saltmarch):
    bo, notes = saltmarch["Bo"], "We met [[Mira Vos]]."

    assert bo.refused("write-up", notes=notes)["message"].startswith("Does “Mira Vos” mean Mira Voss, or")

    same = bo.do("write-up", notes=notes, names={"Mira Vos": MIRA})
    assert page(saltmarch, same["page"]).description == f"We met [Mira Vos]({MIRA})."
    bo.do("write-up", notes=notes, names={"Mira Vos": "character"})
    assert page(saltmarch, "character/mira-vos")


def test_names_that_recur_become_pages_only_when_chosen(fen):
    notes = "We met Odile Marr in Sedge. Suddenly it rained. Suddenly Odile said that Sedge was lost."

    done = fen["Gita"].do(
        "write-up", notes=notes, names={"Odile Marr": "character"}, made_by={"Odile Marr": "Bo"}
    )

    assert {each.id for each in fen.campaign.world} == {"start", done["page"], "character/odile-marr"}
    assert page(fen, "character/odile-marr").created_by == "Bo"


@pytest.mark.parametrize(
    ("notes", "offered"),
    [
        ("It belonged to Hob Tanner. Hob said no.", {"Hob Tanner": "character"}),
        ("We slept in Sedge, and left Sedge at dawn.", {"Sedge": "place"}),
        ("We fled Queen’s Gate, for Queen’s Gate burned.", {"Queen’s Gate": "place"}),
        ("The Order of the Eel hates the Order of the Eel.", {"Order of the Eel": "faction"}),
        ("She casts Frost Lance. He casts Frost Lance. We met Hob once.", {}),
        ("Running late, Ann sighed. Running on, we saw Ann. On Monday, as on Monday.", {}),
    ],
)
def test_what_is_offered(fen, notes, offered):
    assert {each.name: each.guess for each in names_in(fen.campaign.world, Notes(notes), {})} == offered


def test_the_rules_and_points_apply_and_one_undo_returns_the_draft(saltmarch, told):
    bo, before = saltmarch["Bo"], saltmarch.campaign.store.texts()
    changes = [
        RAISE,
        {"action": "find-link", "inputs": {"one": "Hob", "other": "Tide Guild"}},
        {"action": "ask", "inputs": {"page": "Gannet Quay", "question": "Who built it?", "mystery": True}},
    ]

    done = bo.do("write-up", notes=NOTES, changes=changes)

    lines = told(saltmarch, done["page"])
    assert lines["Characters and traits"] == ["Mira Voss raised Navigation from 18 to 20."]
    assert lines["New links"][0].startswith("Hob Tanner and The Tide Guild")
    assert lines["Mysteries raised"] == ["Gannet Quay: Who built it? Gita called it a Mystery."]
    assert "Ann: 43 points" in lines["Closing points"]
    assert (saltmarch.report()["balances"]["Ann"], drafts(bo)) == (43, [])
    undone = bo.do("undo", change=done["change"])
    assert saltmarch.campaign.store.texts() == before
    assert [(each["notes"], each["changes"]) for each in drafts(bo)] == [(NOTES.strip(), changes)]
    assert drafts(saltmarch["Gita"]) == []
    bo.do("redo", change=undone["change"])
    assert drafts(bo) == []


@pytest.mark.parametrize(
    ("inputs", "field", "message"),
    [
        ({"date": "3/4/2026"}, "date", "could be 4 March 2026 or 3 April 2026"),
        ({"notes": "x" * 250_001}, "notes", "the most it takes is 250,000 characters"),
        ({"notes": " ".join(f"[[Gate {n}]]" for n in range(201))}, "notes", "at most 200 pages"),
        ({"changes": [RAISE | {"inputs": RAISE["inputs"] | {"to": 70}}]}, "changes.0.to", "and Ann has 45"),
        ({"changes": [RAISE, {"action": "undo", "inputs": {"change": 1}}]}, "changes.1", "on its own"),
        ({"changes": [{"action": "keep-secret", "inputs": {}}]}, "changes.0", "on its own"),
    ],
    ids=["date", "notes", "names", "rule", "undo", "private"],
)
def test_bad_input_names_its_place_and_nothing_lands(saltmarch, inputs, field, message):
    before, pages = saltmarch.campaign.store.texts(), list(saltmarch.campaign.world)

    error = saltmarch["Bo"].refused("write-up", **{"notes": NOTES, **inputs})

    assert (error["field"], message in error["message"]) == (field, True), error
    assert (saltmarch.campaign.store.texts(), list(saltmarch.campaign.world)) == (before, pages)


def test_what_was_played_in_the_app_is_merged_in_and_told_once(fen, told):
    gita = fen["Gita"]
    gita.do("open-session")
    for name in ("Hob", "Odile"):
        gita.do("create-character", name=name)
    gita.do("find-link", one="Hob", other="Odile")

    link = {"action": "find-link", "inputs": {"one": "Odile", "other": "Hob"}}
    done = gita.do("write-up", notes="[[Hob]] met Odile.", changes=[link])

    lines = told(fen, done["page"])
    assert (done["page"], len(lines["New characters"]), len(lines["New links"])) == ("session/1", 2, 1)


def test_a_late_session_takes_its_place_and_leaves_tonights_play_alone(saltmarch, told):
    bo = saltmarch["Bo"]
    bo.do("open-session")
    saltmarch["Ann"].do("add-trait", character=MIRA, trait="Knots", rating=2)

    late = bo.do("write-up", notes="We met [[Hob]].", date="2020-02-01", changes=[RAISE])
    bo.do("publish-session")

    assert [each.id for each in timeline(saltmarch.campaign.world)] == [
        late["page"],
        "session/1",
        "session/2",
    ]
    assert told(saltmarch, late["page"]) == {
        "New characters": ["Hob, created by Gita."],
        "Characters and traits": ["Mira Voss raised Navigation from 18 to 20."],
    }
    tonight = told(saltmarch, "session/2")
    assert (tonight["Characters and traits"], "New characters" in tonight) == (
        ["Mira Voss gained Knots 2."],
        False,
    )


def test_a_trait_that_was_raised_on_both_evenings_is_told_once_for_each(saltmarch, told):
    saltmarch["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=19)

    late = saltmarch["Bo"].do("write-up", notes="Long ago.", date="2020-02-01", changes=[RAISE])
    tonight = saltmarch["Bo"].do("write-up", notes="Tonight.")

    assert [told(saltmarch, each["page"])["Characters and traits"] for each in (tonight, late)] == [
        ["Mira Voss raised Navigation from 18 to 19."],
        ["Mira Voss raised Navigation from 19 to 20."],
    ]


def test_moves_that_were_played_in_the_app_are_not_paid_for_again(saltmarch, told):
    ann, bo = saltmarch["Ann"], saltmarch["Bo"]
    for to in (20, 21):
        ann.do("raise-trait", character=MIRA, trait="navigation", to=to)
    ann.do("add-trait", character=MIRA, trait="Knots", rating=2)
    knots = {"action": "add-trait", "inputs": {"character": "Mira", "trait": "Knots", "rating": "2"}}
    slip = {"action": "raise-trait", "inputs": RAISE["inputs"] | {"to": 2}}

    assert "already 21" in bo.refused("write-up", notes="We sailed.", changes=[slip])["message"]
    done = bo.do("write-up", notes="We sailed.", changes=[RAISE, knots])

    assert told(saltmarch, done["page"])["Characters and traits"] == [
        "Mira Voss raised Navigation from 18 to 21 and gained Knots 2."
    ]
    assert saltmarch.report()["balances"]["Ann"] == 45 - 5


@pytest.mark.parametrize(
    ("notes", "title", "story"),
    [
        ("## At [[Gull Rock]]\n\nGull Rock's cold.", "Session 1", "## At Gull Rock\n\n{}'s cold."),
        ("## At [[Gull Rock]]\nCold.", "Session 1", "## At Gull Rock\n\n{}\n\nCold."),
        ("## At [[Gull Rock]]\n\n[[Gull Rock]].", "Session 1", "## At Gull Rock\n\n{}."),
        ("# At [[Gull Rock]]\n\nCold.", "At Gull Rock", "{}\n\nCold."),
        ("At [[Gull Rock|last]]\n===\n\nOn Gull Rock.", "At last", "On {}."),
        ("## [[Gull Rock]]\n\nNo Gull Rock Light.", "Session 1", "## Gull Rock\n\n{}\n\nNo Gull Rock Light."),
        ("Cold.\n\nDawn\n====\n\n[[Gull Rock]].", "Session 1", "Cold.\n\n## Dawn\n\n{}."),
    ],
)
def test_a_name_in_a_heading_gets_its_page_and_a_link_below(fen, notes, title, story):
    session, link = fen["Gita"].do("write-up", notes=notes)["page"], "[Gull Rock](element/gull-rock)"

    assert page(fen, session).title == title
    assert story_of(fen.campaign.codec, session, fen.text(session)) == story.format(link)
    assert page(fen, session).sections[-1].text.count(link) == 1


def test_a_late_session_fills_a_gap_in_the_numbers(fen):
    gita = fen["Gita"]
    gita.do("write-up", notes="One.", date="2026-01-01")
    gita.do("write-up", notes="# Session 3: Eels\n\nThree.", date="2026-01-15")

    gita.do("write-up", notes="Two.", date="2026-01-08")

    assert [(each.id, each.title, each.description) for each in timeline(fen.campaign.world)] == [
        ("session/1", "Session 1", "One."),
        ("session/2", "Session 2", "Two."),
        ("session/3", "Session 3: Eels", "Three."),
    ]


def test_a_published_session_is_corrected_and_keeps_its_recap(saltmarch, told):
    bo = saltmarch["Bo"]
    session = bo.do("write-up", notes=NOTES, unlinked=[MIRA])["page"]
    lines, story = told(saltmarch, session), bo.json("recap", session=session)["story"]
    assert story.startswith("Mira's boat")

    notes = story.partition("## The bargain")[0] + "It rained."
    bo.do("write-up", session=session, notes=notes, was_notes=story, date="2026-12-24", title="Rain")

    corrected = page(saltmarch, session)
    assert (corrected.title, str(corrected.date), corrected.description) == ("Rain", "2026-12-24", notes)
    assert told(saltmarch, session) == {key: each for key, each in lines.items() if key != "The bargain"}


def test_in_byzantine_a_connection_changes_by_its_rules(great_city, told):
    gained = {"denizen": "Zoe", "name": "Ivo", "input": 1, "output": 2, "reason": "He mends lamps"}

    done = great_city["Ann"].do(
        "write-up", notes="Zoe met [[Ivo]].", changes=[{"action": "add-connection", "inputs": gained}]
    )

    lines = told(great_city, done["page"])
    assert lines["Connections"] == [
        "Zoe the Lampwright has a new connection: Ivo (input -1, output +2). He mends lamps."
    ]
    assert lines["Net energy"] == ["Zoe the Lampwright: +5 → +6. Finished."]


def test_the_gms_drafts_are_neither_linked_nor_revealed(fen):
    gita = fen["Gita"]
    gita.do("create-character", name="The Drowned King", description="A secret.", hidden=True)

    done = gita.do("write-up", notes="They spoke of the Drowned King.")

    assert page(fen, done["page"]).links == ()
    assert gita.refused("write-up", notes="They met [[The Drowned King]].")["rule"] == "draft"


def test_undoing_a_plain_publishing_returns_its_story(saltmarch):
    done = saltmarch["Bo"].do("publish-session", story="We sank.", leave_out=["abc"], reword={"def": "Wet"})

    saltmarch["Bo"].do("undo", change=done["change"])

    [draft] = drafts(saltmarch["Bo"])
    assert (draft["notes"], draft["leave_out"], draft["reword"]) == ("We sank.", ["abc"], {"def": "Wet"})


def test_undoing_a_publishing_never_leaves_two_sessions_in_play(fen):
    gita = fen["Gita"]
    gita.do("open-session")
    published = gita.do("write-up", notes="We sank.")
    opened = gita.do("open-session")

    assert "Session 2 has begun" in gita.refused("undo", change=published["change"])["message"]
    gita.do("undo", change=published["change"], along=[opened["change"]])

    assert [(each.id, each.in_play) for each in timeline(fen.campaign.world)] == [("session/1", True)]


def test_a_keepers_plea_tells_nothing_of_the_gms_drafts(saltmarch):
    saltmarch["Gita"].do("write-note", title="Black Crypt", text="A secret.", hidden=True)
    too_dear = RAISE | {"inputs": RAISE["inputs"] | {"to": 900}}

    done = saltmarch["Bo"].do("write-up", notes="At [[Black Crypt]].", changes=[too_dear], plea="Please.")

    assert "asked Gita" in done["summary"]


def test_a_story_never_takes_the_place_of_the_recap_or_the_title_of_another_session(saltmarch):
    bo = saltmarch["Bo"]
    session = bo.do("write-up", notes="We sank.", title="Wet", changes=[RAISE])["page"]

    over_the_recap = bo.refused("write-up", session=session, notes="## Characters and Traits\n\nMira grew.")

    assert over_the_recap["field"] == "notes"
    assert bo.refused("write-up", notes="# wet\n\nWe sank.")["field"] == "title"
    bo.do("write-up", session=session, notes="# Wet\n\nWe swam.")
    assert "from 18 to 20" in saltmarch.text(session)
