"""Undo, and the review of edits made on the wiki."""

from tests.support.tables import picture

MIRA = "character/mira-voss"


def raise_navigation(table, to):
    return table["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=to)["change"]


def test_undo_gives_the_points_back_and_restores_every_byte(saltmarch):
    before = saltmarch.text(MIRA)
    saltmarch["Ann"].do("undo", change=raise_navigation(saltmarch, 25))
    assert saltmarch.text(MIRA) == before
    assert saltmarch.report()["balances"]["Ann"] == 45


def test_undo_keeps_later_changes_to_other_things(saltmarch):
    change = raise_navigation(saltmarch, 25)
    saltmarch["Ann"].do("add-trait", character=MIRA, trait="Charm", rating=5)
    saltmarch["Ann"].do("undo", change=change)
    assert "Navigation 18" in saltmarch.text(MIRA)
    assert saltmarch.report()["balances"]["Ann"] == 40


def test_undo_names_the_later_move_that_depends_on_it(saltmarch):
    first, second = raise_navigation(saltmarch, 25), raise_navigation(saltmarch, 30)
    assert "Navigation from 25 to 30" in saltmarch["Ann"].refused("undo", change=first)["message"]
    saltmarch["Ann"].do("undo", change=second)
    saltmarch["Ann"].do("undo", change=first)
    assert saltmarch["Ann"].refused("undo", change=first)["message"] == "That has already been undone."
    assert saltmarch.report()["balances"]["Ann"] == 45


def test_a_page_that_is_linked_to_cannot_be_unmade(saltmarch):
    ann = saltmarch["Ann"]
    made = ann.do(
        "create-character", name="Kit", picture=ann.upload(picture()), traits=[{"trait": "Sly", "rating": 5}]
    )
    linked = ann.do("write-note", title="Rumours", text="Ask [Kit](character/kit).")
    assert "wrote the note Rumours" in ann.refused("undo", change=made["change"])["message"]
    ann.do("undo", change=linked["change"])
    ann.do("undo", change=made["change"])
    assert saltmarch.text("character/kit") is None


def test_points_that_were_spent_since_cannot_be_unearned(saltmarch):
    ann = saltmarch["Ann"]
    earned = ann.do(
        "introduce-element",
        name="Reef",
        picture=ann.upload(picture()),
        asker="Bo",
        question="Why?",
        answer="So.",
    )
    raise_navigation(saltmarch, 18 + 46)
    assert "Something later depends on this" in ann.refused("undo", change=earned["change"])["message"]


def test_only_its_maker_or_a_keeper_of_the_record_may_undo_a_move(saltmarch):
    change = raise_navigation(saltmarch, 25)
    assert saltmarch["Dev"].refused("undo", change=change)["rule"] == "not-allowed"
    saltmarch["Bo"].do("undo", change=change)


def test_undoing_a_secret_is_as_private_as_the_secret(saltmarch):
    kept = saltmarch["Gita"].do("keep-secret", page=MIRA, text="A spy.")["change"]
    assert saltmarch["Bo"].refused("undo", change=kept)["rule"] == "not-found"
    saltmarch["Gita"].do("undo", change=kept)
    assert saltmarch["Gita"].json(MIRA)["secrets"] == []
    assert saltmarch["Bo"].json("changes")["changes"]["entries"] == []


def test_review_says_what_a_hand_edit_did_to_the_game_and_reverts_it(saltmarch):
    saltmarch.edit_by_hand(MIRA, "Navigation 18", "Navigation 33")
    [row] = saltmarch["Bo"].json("review")["edits"]["entries"]
    assert row["change"]["summary"] == "Mira Voss: Navigation 18 → 33, 15 points from Ann."
    saltmarch["Bo"].do("undo", change=row["change"]["id"])
    saltmarch.sync()
    assert "Navigation 18" in saltmarch.file(MIRA).read_text()
    assert saltmarch["Bo"].json("review")["edits"]["total"] == 0


def test_accepted_edits_leave_the_review_and_still_count(saltmarch):
    saltmarch.edit_by_hand(MIRA, "Navigation 18", "Navigation 19")
    saltmarch.edit_by_hand(MIRA, "Navigation 19", "Navigation 20")
    newest = saltmarch["Bo"].json("review")["edits"]["entries"][0]["change"]["id"]
    saltmarch["Bo"].do("accept-edits", change=newest, and_earlier=True)
    assert saltmarch["Bo"].json("review")["edits"]["total"] == 0
    assert saltmarch.report()["balances"]["Ann"] == 43
