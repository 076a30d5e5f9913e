"""The GM's drafts: like any page to the GM, and nothing at all to anybody else until they are revealed."""

import pytest

from tests.support.tables import picture

MIRA, GUILD, VILLAIN = "character/mira-voss", "element/tide-guild", "character/lord-quill"


def villain(table, rating=20, **more):
    gita = table["Gita"]
    inputs = {"name": "Lord Quill", "traits": [{"trait": "Forgery", "rating": rating}], **more}
    return gita.do("create-character", picture=gita.upload(picture("quill")), hidden=True, **inputs)


def test_a_draft_changes_no_figure_and_stays_off_the_wiki_until_one_tap_reveals_it(saltmarch):
    gita, ann, before = saltmarch["Gita"], saltmarch["Ann"], saltmarch.report()
    assert villain(saltmarch)["page"] == VILLAIN
    gita.do("describe", page=VILLAIN, text=f"He hunts [Mira]({MIRA}).")
    gita.do("add-trait", character=VILLAIN, trait="Poison", rating=9)
    gita.do("keep-secret", page=VILLAIN, text="Her father.")
    saltmarch.campaign.reload()
    assert gita.json("status") == before
    assert (saltmarch.sync()["sent"], ann.get(VILLAIN).status_code) == (0, 404)
    assert "He hunts" in gita.html(VILLAIN)
    assert all("Lord Quill" in gita.html(screen) for screen in (MIRA, "drafts"))
    shown = f"pictures/160/{gita.json(VILLAIN)['page']['picture']}"
    assert [each.get(shown).status_code for each in (gita, ann)] == [200, 404]
    assert "Quill" not in ann.html(MIRA) + ann.html("changes") + gita.html("table")

    gita.do("reveal-draft", page=VILLAIN)
    page = ann.json(VILLAIN)
    assert [each["name"] for each in page["page"]["traits"]] == ["Forgery", "Poison"]
    assert (ann.get(shown).status_code, page["secrets"], len(gita.json(VILLAIN)["secrets"])) == (200, [], 1)
    assert saltmarch.report()["experts"]["Forgery"] == [VILLAIN]
    assert saltmarch.sync()["complete"]
    assert "He hunts" in saltmarch.file(VILLAIN).read_text()
    assert gita.refused("reveal-draft", page=VILLAIN)["rule"] == "stale"


def test_the_rules_apply_when_it_is_revealed(saltmarch):
    gita = saltmarch["Gita"]
    villain(saltmarch, rating=70)
    assert gita.refused("reveal-draft", page=VILLAIN)["rule"] == "gm-limit"
    gita.do("reveal-draft", page=VILLAIN, override="He is a legend")
    assert "He is a legend" in saltmarch.text(VILLAIN)


def test_a_player_who_picks_its_name_gets_it_and_the_draft_keeps_what_is_its_own(saltmarch):
    gita = saltmarch["Gita"]
    gita.do("write-note", title="Map", text="The real one.", hidden=True)
    gita.do("keep-secret", page="note/map", text="Forged.")
    gita.do("write-note", title="Plan", text="See [it](note/map).", hidden=True)
    assert saltmarch["Ann"].do("write-note", title="Map", text="Mine.")["page"] == "note/map"
    assert gita.json("note/map")["secrets"] == []
    [moved] = gita.json("note/plan")["page"]["links"]
    assert gita.json(moved)["page"]["description"] == "The real one."
    revealed = gita.do("reveal-draft", page=moved)["page"]
    assert (revealed, gita.json("note/plan")["page"]["links"]) == ("note/map-2", ["note/map-2"])
    assert [each["text"] for each in gita.json(revealed)["secrets"]] == ["Forged."]


def test_next_weeks_scene_begins_only_when_it_is_revealed_and_after_its_cast(saltmarch):
    gita = saltmarch["Gita"]
    villain(saltmarch)
    later = gita.do("open-scene", name="The ambush", cast=[MIRA, VILLAIN], hidden=True)["page"]
    now = gita.do("open-scene", name="The market")["page"]
    gita.html(later)
    assert "needs Lord Quill" in gita.refused("reveal-draft", page=later)["message"]
    gita.do("reveal-draft", page=VILLAIN)
    gita.do("reveal-draft", page=later)
    first, second = (gita.json(each)["page"] for each in (now, later))
    assert (first["in_play"], second["in_play"], second["number"]) == (False, True, first["number"] + 1)


def test_a_name_that_the_gm_thought_better_of_is_not_revealed(saltmarch):
    gita = saltmarch["Gita"]
    page = gita.do("write-note", title="The traitor", hidden=True)["page"]
    gita.do("rename", page=page, title="A stranger")
    done = gita.do("reveal-draft", page=page)
    assert "traitor" not in str(done) + saltmarch.text(done["page"]) + saltmarch["Ann"].html("changes")


@pytest.mark.parametrize(
    ("action", "inputs"),
    [
        ("describe", {"page": GUILD, "text": f"Led by [him]({VILLAIN})."}),
        ("open-scene", {"cast": [VILLAIN]}),
        ("open-scene", {"cast": ["Lord Quill"]}),
        ("merge-pages", {"duplicate": VILLAIN, "into": MIRA}),
        ("merge-pages", {"duplicate": MIRA, "into": VILLAIN}),
    ],
)
def test_the_gm_cannot_give_a_draft_away_by_accident(saltmarch, action, inputs):
    villain(saltmarch)
    assert saltmarch["Gita"].refused(action, **inputs)["rule"] == "draft"


def test_only_the_gm_keeps_drafts_and_only_of_new_pages(saltmarch):
    for who, more in (("Ann", {}), ("Bo", {"as_": "Gita"})):
        assert saltmarch[who].refused("write-note", title="A", hidden=True, **more)["rule"] == "not-allowed"
    assert saltmarch["Gita"].refused("rename", page=GUILD, title="A", hidden=True)["rule"] == "draft"
    assert (
        saltmarch["Gita"].refused("write-note", title="A", picture="none.jpg", hidden=True)["rule"]
        == "picture"
    )


def test_making_changing_and_dropping_a_draft_can_be_undone(saltmarch):
    gita = saltmarch["Gita"]
    made = villain(saltmarch)
    changed = gita.do("describe", page=VILLAIN, text="Tall.")
    gita.do("undo", change=gita.do("drop-draft", page=VILLAIN)["change"])
    assert gita.json(VILLAIN)["page"]["description"] == "Tall."
    gita.do("undo", change=changed["change"])
    gita.do("undo", change=made["change"])
    assert gita.get(VILLAIN).status_code == 404


def test_a_draft_that_an_undo_brings_back_leaves_its_namesake_alone(saltmarch):
    gita, ann = saltmarch["Gita"], saltmarch["Ann"]
    gita.do("write-note", title="Map", text="The real one.", hidden=True)
    dropped = gita.do("drop-draft", page="note/map")
    ann.do("write-note", title="Map", text="Mine.")
    gita.do("undo", change=dropped["change"])
    assert all("Mine." in each.html("note/map") for each in (ann, gita))
    [card] = gita.json("drafts")["drafts"]["entries"]
    assert "The real one." in gita.html(card["id"])


def test_the_gm_finds_a_draft_by_its_words_and_picks_it_by_name(saltmarch):
    villain(saltmarch)
    saltmarch["Gita"].do("describe", page=VILLAIN, text="He keeps a quokka.")
    saltmarch.campaign.search.flush()
    for screen, query in (("search", "quokka"), ("pick", "lord")):
        found = [VILLAIN in saltmarch[who].html(screen, q=query) for who in ("Gita", "Ann")]
        assert found == [True, False], screen


def test_every_kind_that_offers_it_can_be_drafted_shown_and_revealed(saltmarch, great_city):
    art = saltmarch["Gita"].upload(picture("a"))
    for table, action, inputs in (
        (saltmarch, "introduce-element", {"name": "The Deep", "picture": art, "asker": "Ann"}),
        (
            saltmarch,
            "find-link",
            {"one": MIRA, "other": "element/drowned-light", "name": "Owed", "asker": "Ann"},
        ),
        (saltmarch, "make-map", {"name": "Coast", "picture": art}),
        (great_city, "create-denizen", {"name": "The Eye"}),
    ):
        gita, before = table["Gita"], table.report()
        page = gita.do(action, hidden=True, **inputs)["page"]
        for screen in (page, "", "web", "gallery", "desk"):
            gita.html(screen)
        assert gita.json("status") == before
        table["Ann"].html(gita.do("reveal-draft", page=page)["page"])
