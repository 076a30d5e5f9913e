"""A page's history, restoring a version, deleting a page and bringing it back."""

import pytest

from app.web.screens.record.differences import differences
from tests.durability.homes import Home
from tests.support.tables import picture

MIRA, GUILD, NOTE = "character/mira-voss", "element/tide-guild", "note/cargo"


def versions(person, page):
    return person.json("history", page=page)["versions"]["entries"]


def marks(passages):
    return [(piece["mark"], piece["words"]) for each in passages for piece in each if piece["mark"]]


@pytest.fixture
def with_note(saltmarch):
    saltmarch["Ann"].do("write-note", title="Cargo", text="Salt and eels.")
    saltmarch.sync()
    return saltmarch


def test_the_history_marks_the_words_that_changed_here_and_on_the_wiki(with_note):
    ann = with_note["Ann"]
    with_note.edit_by_hand(NOTE, "eels", "<b>rope</b>")
    with_note["Bo"].do("edit-page", page=NOTE, title="Freight", text="Salt and <b>rope</b>, wet.")
    ours, theirs, made = versions(ann, NOTE)
    assert (ours["change"]["actor"], marks(ours["words"])) == ("Bo", [("ins", ", wet")])
    assert any("Freight" in fact for fact in ours["facts"])
    assert theirs["change"]["action"] == "wiki-edit"
    assert ("del", "eels") in marks(theirs["words"])
    assert "<b>rope" not in ann.html("history", page=NOTE)
    ann.do("restore-version", page=NOTE, change=made["change"]["id"])
    assert with_note.text(NOTE) == "====== Cargo ======\n\nSalt and eels.\n"
    assert [each["is_current"] for each in versions(ann, NOTE)] == [True, False, False, True]


def test_a_long_passage_is_shown_only_around_what_changed():
    words = " ".join(f"word{number}" for number in range(200))
    [passage] = differences(f"Same.\n{words} old", f"Same.\n{words} new")
    assert marks([passage]) == [("del", "old"), ("ins", "new")]
    assert passage[0]["words"].startswith(" … word188 ")


def test_restoring_obeys_the_rules_of_editing_markup(saltmarch):
    ann, before = saltmarch["Ann"], saltmarch.text(MIRA)
    raised = ann.do("raise-trait", character=MIRA, trait="Navigation", to=25)["change"]
    assert ann.json("history", page=MIRA)["first"] == {"change": raised, "is_current": False}
    for who in ("Ann", "Bo", "Dev"):
        assert (
            saltmarch[who].attempt("restore-version", page=MIRA, change=raised, before=True).status_code
            == 403
        )
    saltmarch["Gita"].do("restore-version", page=MIRA, change=raised, before=True)
    assert saltmarch.text(MIRA) == before
    ann.do("restore-version", page=MIRA, change=raised)
    assert saltmarch.report()["balances"]["Ann"] == 45 - 7
    assert "history" in ann.refused("restore-version", page=GUILD, change=raised)["message"]


def test_a_deleted_page_comes_back_whole_with_its_secrets(with_note):
    ann, gita, text = with_note["Ann"], with_note["Gita"], with_note.text(NOTE)
    gita.do("keep-secret", page=NOTE, text="It is stolen.")
    ann.do("describe", page=GUILD, text="They ship [[Cargo]].")
    assert [card["id"] for card in ann.json("edit", page=NOTE)["linked_from"]["entries"]] == [GUILD]
    deleted = ann.do("delete-page", page=NOTE)["change"]
    with_note.sync()
    assert not with_note.file(NOTE).exists()
    assert ann.get(NOTE).location.endswith("history?page=note%2Fcargo")
    assert [row["change"]["page"] for row in ann.json("history")["deleted"]["entries"]] == [NOTE]
    assert "stolen" not in ann.html("history", page=NOTE) + ann.html(f"changes/{deleted}")
    with_note["Bo"].do("bring-back", page=NOTE)
    with_note.sync()
    assert with_note.file(NOTE).read_text() == text
    assert [each["text"] for each in gita.json(NOTE)["secrets"]] == ["It is stolen."]
    assert ann.json("history")["deleted"]["entries"] == []
    assert ann.refused("bring-back", page=NOTE)["rule"] == "stale"


def test_a_page_that_has_changed_since_it_was_seen_is_not_deleted(with_note):
    was = with_note["Ann"].json("edit", page=NOTE)["fingerprint"]
    with_note["Bo"].do("describe", page=NOTE, text="Worth keeping.")
    assert with_note["Ann"].refused("delete-page", page=NOTE, was=was)["rule"] == "stale"


def test_a_version_from_before_a_change_of_wiki_comes_back_in_todays_markup(
    import_sample, campaign_name, mediawiki
):
    table = import_sample("saltmarch", campaign_name)
    first = table["Ann"].do("write-note", title="Cargo", text="**Salt**")["change"]
    Home(table, mediawiki).connect()
    table["Ann"].do("describe", page=NOTE, text="Eels")
    assert marks(versions(table["Ann"], NOTE)[-1]["words"]) == [("ins", "Salt")]
    table["Ann"].do("restore-version", page=NOTE, change=first)
    assert "'''Salt'''" in table.text(NOTE)


def test_a_new_page_of_the_same_name_gets_none_of_the_secrets(with_note):
    with_note["Gita"].do("keep-secret", page=NOTE, text="It is stolen.")
    with_note["Ann"].do("delete-page", page=NOTE)
    with_note["Ann"].do("write-note", title="Cargo")
    assert with_note["Gita"].json(NOTE)["secrets"] == []


@pytest.mark.parametrize(
    ("who", "page", "words"),
    [
        ("Dev", NOTE, "Only"),
        ("Ann", GUILD, "only the record-keeper"),
        ("Bo", GUILD, "would leave an error on"),
        ("Bo", "conflict/the-bar-at-night", "only the GM or the host"),
        ("Gita", MIRA, "Ann plays Mira"),
        ("Gita", "start", "start page"),
    ],
)
def test_who_may_not_delete_is_told_so_beforehand(with_note, who, page, words):
    assert words in with_note[who].json("edit", page=page)["why_it_stays"]
    assert words in with_note[who].refused("delete-page", page=page)["message"]
    assert with_note.text(page)


def test_a_page_whose_place_was_taken_comes_back_beside_the_new_one(with_note):
    ann, gita, text = with_note["Ann"], with_note["Gita"], with_note.text(NOTE)
    gita.do("keep-secret", page=NOTE, text="It is stolen.")
    ann.do("delete-page", page=NOTE)
    ann.do("write-note", title="Cargo", text="Another.")
    assert "Bring it back" in ann.html("history", page=NOTE)

    ann.do("undo", change=ann.do("bring-back", page=NOTE)["change"])
    assert [row["change"]["page"] for row in ann.json("history")["deleted"]["entries"]] == [NOTE]
    back = ann.do("bring-back", page=NOTE)["page"]

    assert (with_note.text(back), "Another." in with_note.text(NOTE)) == (text, True)
    assert [len(gita.json(each)["secrets"]) for each in (back, NOTE)] == [1, 0]
    assert ann.refused("bring-back", page=NOTE)["rule"] == "stale"


def test_a_mistaken_page_is_deleted_by_its_maker_or_the_record_keeper(saltmarch):
    ann, bo, traits = saltmarch["Ann"], saltmarch["Bo"], [{"trait": "Eeling", "rating": 30}]
    hob = ann.do("create-character", name="Hob", picture=ann.upload(picture()), traits=traits)["page"]
    ann.do("delete-page", page=hob)
    spent = ann.do("raise-trait", character=MIRA, trait="Navigation", to=48)["change"]
    assert "Ann 15 points in debt" in ann.refused("bring-back", page=hob)["message"]
    ann.do("undo", change=spent)
    ann.do("bring-back", page=hob)
    bo.do("describe", page=hob, text="An eeler.")
    assert ann.attempt("delete-page", page=hob).status_code == 403
    bo.do("delete-page", page=hob)
    assert saltmarch.report()["balances"]["Ann"] == 45


def test_only_who_could_delete_a_page_brings_it_back(saltmarch):
    gita, report = saltmarch["Gita"], saltmarch.report()
    refusal = gita.refused("delete-page", page=GUILD)
    assert "would leave an error on" in refusal["message"]
    gita.do("delete-page", page=GUILD, override="Disbanded")
    assert saltmarch["Ann"].attempt("bring-back", page=GUILD).status_code == 403
    gita.do("bring-back", page=GUILD)
    assert saltmarch.report()["balances"] == report["balances"]


def test_a_draft_has_no_history_for_the_table(saltmarch):
    gita, ann = saltmarch["Gita"], saltmarch["Ann"]
    page = gita.do("write-note", title="Plot", text="The butler.", hidden=True)["page"]
    gita.do("edit-page", page=page, text="Somebody.")
    assert ann.get("history", page=page).status_code == 404
    assert ann.attempt("delete-page", page=page).status_code == 404
    gita.do("reveal-draft", page=page)
    assert "Somebody." in (html := ann.html("history", page=page))
    assert "butler" not in html


@pytest.mark.parametrize(("opening", "closing"), [("open-scene", "end-scene"), ("open-session", "write-up")])
def test_what_was_in_play_does_not_return_beside_what_is(saltmarch, opening, closing):
    gita = saltmarch["Gita"]
    first = gita.do(opening, name="First")
    gita.do(closing)
    second = gita.do(opening, name="Second")

    gita.do("restore-version", page=first["page"], change=first["change"])

    assert [saltmarch.campaign.world.page(each["page"]).in_play for each in (first, second)] == [False, True]


def test_nor_does_a_scene_that_was_deleted_in_play(saltmarch):
    gita = saltmarch["Gita"]
    first = gita.do("delete-page", page=gita.do("open-scene", name="First")["page"])["page"]
    gita.do("open-scene", name="Second")

    gita.do("bring-back", page=first)

    assert not saltmarch.campaign.world.page(first).in_play
