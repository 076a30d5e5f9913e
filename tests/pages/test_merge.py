import pytest

from app.pages import Codec
from wiki_sync.markup import markup_for
from wiki_sync.merge import Conflict

MIRA = "character/mira"
BASE = """====== Mira ======

  * **Created by:** Ann
  * **Kind:** Envoy

She sails.((By night.))

She lies.

===== Traits =====

  * Strong 10
  * Big 5

===== Questions =====

  * **Bo asks:** Why the key?
  * **Cy asks:** Who taught her?
    * **Ann answers:** Harl.

===== Reputation =====

^ Trait ^ Was ^ Now ^ Seen by ^
| Strong | 8 | 9 | Pip |
| Big | 4 | 5 | Kit |

===== Deeds =====

  - Ran the bar
  - Found the light
"""


def edited(*edits):
    text = BASE
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def added(after, line):
    return after + "\n", f"{after}\n{line}\n"


RAISE = "Strong 10", "Strong 12"
ANSWER = added("Why the key?", "    * **Ann answers:** It opens the light.")
EDITS = {
    "title": ("= Mira =", "= Mira Voss ="),
    "field": ("Envoy", "Monster"),
    "unknown field": added("** Ann", "  * **Age:** 30"),
    "first paragraph": ("She sails.", "She rows."),
    "second paragraph": ("She lies.", "She never lies."),
    "raise": RAISE,
    "remove trait": ("  * Big 5\n", ""),
    "unreadable line": ("===== Traits =====\n\n", "===== Traits =====\n\n  * Sly 3O\n"),
    "answer": ANSWER,
    "reword question": ("Who taught her?", "Who had taught her?"),
    "reword answer": ("Harl.", "Old Harl."),
    "cell": ("| 8 |", "| 7 |"),
    "extra column": ("Kit", "Kit and Dara"),
    "list item": ("Ran the bar", "Ran the bar twice"),
    "new list item": added("Found the light", "  - Lost the key"),
}


@pytest.mark.parametrize("ours", EDITS)
def test_edits_to_different_things_merge(wiki, ours):
    others = [edit for name, edit in EDITS.items() if name != ours]
    expected = wiki.typed(edited(*EDITS.values()))
    assert wiki.merge(MIRA, BASE, edited(EDITS[ours]), edited(*others)) == expected
    assert wiki.merge(MIRA, BASE, edited(*others), edited(EDITS[ours])) == expected


@pytest.mark.parametrize("shared", list(EDITS)[2:])
def test_the_same_change_on_both_sides_counts_once(wiki, shared):
    ours, theirs = edited(EDITS[shared], EDITS["title"]), edited(EDITS[shared], EDITS["field"])
    assert wiki.merge(MIRA, BASE, ours, theirs) == wiki.typed(
        edited(EDITS[shared], EDITS["title"], EDITS["field"])
    )


@pytest.mark.parametrize(
    ("after", "ours", "theirs"),
    [
        ("Big 5", "  * Sly 3", "  * Quick 4"),
        ("| Kit |", "| Big | 5 | 6 | Dara |", "| Strong | 9 | 10 | |"),
        ("Harl.", "  * **Bo asks:** Where?", "  * **Cy asks:** When?"),
        ("Why the key?", "    * **Bo suggests:** Luck.", "    * **Cy suggests:** Love."),
        ("She lies.", "\nShe sings.", "\nShe swims."),
        ("Found the light", "  - Lost it", "  - Slept"),
        ("Found the light", "\n===== Debts =====\n\nMany.", "\n===== Kin =====\n\nFew."),
    ],
)
def test_both_sides_append(wiki, after, ours, theirs):
    merged = wiki.merge(MIRA, BASE, edited(added(after, ours)), edited(added(after, theirs)))
    assert merged == wiki.typed(edited(added(after, f"{theirs}\n{ours}")))


@pytest.mark.parametrize(
    ("one", "other", "key"),
    [
        (RAISE, ("Strong 10", "Strong 15"), "trait Strong"),
        (RAISE, ("Strong 10", "Strong 10*"), "trait Strong"),
        (RAISE, ("  * Strong 10\n", ""), "trait Strong"),
        (RAISE, ("Strong 10", "Strong 1O"), "trait Strong"),
        (("Strong 10", "Mighty 10"), ("Strong 10", "Tough 10"), "trait Strong"),
        (added("Big 5", "  * Sly 3"), added("Strong 10", "  * Sly 4"), "trait Sly"),
        (("Envoy", "Monster"), ("Envoy", "Obstacle"), "“Kind”"),
        (("She lies.", "She fibs."), ("She lies.\n\n", ""), "“She lies.” in the description"),
        (("She sails.((By night.))\n\n", ""), ("((By night.))", "((By night.))((Alone.))"), "She sails"),
        (ANSWER, added("Why the key?", "    * **Ann calls it a Mystery.**"), "to the question by Bo"),
        (ANSWER, ("  * **Bo asks:** Why the key?\n", ""), "question by Bo"),
        (("Kit", "Dara"), ("| Big | 4 | 5 | Kit |\n", ""), "reputation change for Big"),
        (("Kit", "Dara"), ("Kit", "Sefa"), "the line"),
        (("Ran the bar", "Swam it"), (BASE[BASE.index("\n===== Deeds") :], ""), "section “Deeds”"),
    ],
)
def test_different_changes_to_one_thing_conflict(wiki, one, other, key):
    for ours, theirs in (one, other), (other, one):
        with pytest.raises(Conflict) as conflict:
            wiki.merge(MIRA, BASE, edited(ours), edited(theirs))
        (reported,) = conflict.value.keys
        assert key in reported


def test_every_conflict_is_named(wiki):
    with pytest.raises(Conflict, match="Both sides changed “Kind”, trait Strong, trait Big"):
        wiki.merge(
            MIRA, BASE, *(edited(("Envoy", n), ("g 10", f"g {n}"), ("Big 5", f"Big {n}")) for n in "12")
        )


def test_ours_takes_the_style_that_they_gave_the_page(wiki):
    table = "  * Strong 10\n  * Big 5\n", "^ Trait ^ Rating ^\n| Strong | 10 |\n| Big | 5 |\n"
    assert wiki.merge(MIRA, BASE, edited(RAISE), edited(table)) == wiki.typed(
        edited(table, ("g | 10", "g | 12"))
    )


def test_a_reordering_merges_with_an_edit(wiki):
    swap = "  * Strong 10\n  * Big 5\n", "  * Big 5\n  * Strong 10\n"
    assert wiki.merge(MIRA, BASE, edited(swap), edited(RAISE)) == wiki.typed(edited(swap, RAISE))
    assert wiki.merge(MIRA, BASE, edited(RAISE), edited(swap)) == wiki.typed(edited(swap, RAISE))


@pytest.mark.parametrize("undone", EDITS)
def test_undo_keeps_what_came_later(wiki, undone):
    later = [edit for name, edit in EDITS.items() if name != undone]
    assert wiki.merge(MIRA, edited(EDITS[undone]), BASE, edited(*EDITS.values())) == wiki.typed(
        edited(*later)
    )


def test_a_comment_is_carried_over_or_is_a_conflict():
    codec = Codec(markup_for("mediawiki", "saltmarch"))
    base = "= Mira =\n== Traits ==\n* Strong 10\n* Big 5\n"
    ours = base.replace("10", "10 <!-- check -->") + "[[Category:Envoys]]\n"
    assert codec.merge(MIRA, base, ours, base.replace("10", "12")) == ours.replace("10", "12")
    with pytest.raises(Conflict, match="trait Strong"):
        codec.merge(MIRA, base, ours, base.replace("* Strong 10\n", ""))


def test_a_section_is_not_removed_with_a_note_on_its_heading():
    codec = Codec(markup_for("mediawiki", "saltmarch"))
    base = "= Mira =\n== Traits ==\n* Strong 10\n"
    with pytest.raises(Conflict, match="Traits"):
        codec.merge(MIRA, base, base.replace("s ==", "s == <!-- check -->"), "= Mira =\n")


def test_a_row_is_not_removed_with_the_colour_it_was_given():
    codec = Codec(markup_for("mediawiki", "saltmarch"))
    big = "|-\n| Big || 5\n"
    base = f"== Traits ==\n{{|\n|-\n| Strong || 10\n{big}|}}\n"
    with pytest.raises(Conflict, match="trait Big"):
        codec.merge(
            MIRA, base, base.replace("|-\n| Big", '|- style="color:red"\n| Big'), base.replace(big, "")
        )


def test_a_page_made_on_both_sides_is_joined(wiki):
    head = "====== Mira ======\n\n===== Traits =====\n\n"
    merged = wiki.merge(MIRA, "", head + "  * Strong 10\n", head + "  * Big 5\n")
    assert merged == wiki.typed(head + "  * Big 5\n  * Strong 10\n")
