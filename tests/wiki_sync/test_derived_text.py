"""Putting derived text on a page, and taking it off again."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wiki_sync.derived.marks import BLANK_MARK, HEADING, inserted
from wiki_sync.derived.taking_off import own_text

OWN = "====== Mira ======\n\nA pilot.\n\n===== Traits =====\n\n  * Navigation 18\n"
LINES = [f"===== {HEADING} =====", "", "  * **Played by:** Ann", "  * **Scenes:** [[s:a|Low water]]", ""]
FOOT = "\n".join([*LINES, f"[[s:start#{BLANK_MARK}|Saltmarch]] › [[s:index:characters|Characters]]"])
TOP = f"**Net energy +3** · [[s:start#{BLANK_MARK}|Saltmarch]]"
SAVED = inserted(inserted(OWN, len(OWN), FOOT), OWN.index("A pilot"), TOP)


def read(text, *earlier):
    return own_text(text, "dokuwiki", lambda: earlier or [SAVED], had_foot=True)


def noted(words):
    return f"{OWN}\n===== Notes =====\n\n{words}\n"


@settings(derandomize=True, max_examples=150)
@given(st.lists(st.sampled_from(["", "word", "  * item", "== Part ==", "| a |", "\r", " "])), st.data())
def test_taking_off_gives_the_very_same_text(lines, data):
    text = "\n".join(["First", *lines])
    at = data.draw(st.sampled_from([len(text), *(n for n in range(len(text)) if text.startswith("== P", n))]))

    assert own_text(inserted(inserted(text, at, FOOT), 0, TOP), "dokuwiki") == text


@pytest.mark.parametrize(
    ("old", "new", "own"),
    [
        ("Ann\n", "Ann\n  * She owes Bo 3 eels\n", noted("  * She owes Bo 3 eels")),
        ("Ann\n", "Ann, on loan from Cy\n", noted("Beside “Played by”: on loan from Cy")),
        ("** Ann\n", "** mostly Ann\n", noted("Beside “Played by”: mostly")),
        ("|Characters]]\n", "|Characters]]\nLeft-handed.\n", noted("Left-handed.")),
        ("|Characters]]\n", "|Characters]] Left-handed.\n", noted("Left-handed.")),
        ("|Characters]]\n", "|Characters]]\n\n===== Gear =====\nRope\n", f"{OWN}\n===== Gear =====\nRope\n"),
        ("|Characters]]\n", "|Characters]]\n\n{{tag>dead}}\n", OWN + "\n{{tag>dead}}\n"),
        ("Ann\n", "Ann 💀\n", noted("Beside “Played by”: 💀")),
        ("water]]\n", "water]] (asleep)\n", noted("Beside “Low water”: (asleep)")),
        ("Ann\n", "Ann\n===== Notes =====\nTall.\n", noted("Tall.")),
        ("Ann\n", "Ann\n???\n", noted("???")),
        ("Ann\n", "Ann\n{|\n|eels\n|-\n|rope\n|}\n", noted("{|\n|eels\n|-\n|rope\n|}")),
        (f"{LINES[2]}\n{LINES[3]}", f"{LINES[3]}\n{LINES[2]}", OWN),
        ("+3**", "+3** and falling", noted("and falling")),
        ("  * **Played by:** Ann\n", "", OWN),
        (f"===== {HEADING} =====\n", "", OWN),
        (SAVED.splitlines()[-1], "", OWN),
        ("18\n\n===== At a glance =====\n", "19\n  * Luck 3\n", OWN.replace("18", "19\n  * Luck 3")),
    ],
)
def test_only_what_somebody_typed_is_kept(old, new, own):
    assert old in SAVED
    assert read(SAVED.replace(old, new)).split() == own.split()


def test_an_edit_to_an_old_revision_is_compared_with_that_revision():
    newer = inserted(OWN, len(OWN), FOOT.replace("Ann", "Bo"))

    assert read(SAVED.replace("Ann\n", "Ann again\n"), newer, SAVED) == noted("Beside “Played by”: again")


def test_words_join_the_notes_that_the_page_has():
    own = "====== Mira ======\n\n==== notes ====\n\nTall.\n\n===== Traits =====\n\n  * Luck 3\n"
    saved = inserted(own, len(own), FOOT)

    assert read(f"{saved}Hums.\n", saved) == own.replace("Tall.", "Tall.\n\nHums.")


@pytest.mark.parametrize("left", [LINES[2:4], LINES[3:4], []])
def test_lines_that_lost_both_the_heading_and_the_mark_are_still_not_the_pages_own(left):
    own = f"{OWN}  * Luck 3\n"
    edited = "\n".join([own, *left]).rstrip() + "\n"

    assert read(edited) == own
    assert read(edited, OWN, SAVED) == edited


def test_the_groups_own_section_of_that_name_is_left_alone():
    own = f"{OWN}\n===== {HEADING} =====\n\n  * **Played by:** Ann\n"
    saved = inserted(own, len(own), FOOT)

    assert (read(own, own), read(saved, saved)) == (own, own)


@pytest.mark.parametrize("turned_off", [True, False])
def test_a_page_with_a_section_of_that_name_can_be_added_to_once_ours_is_gone(turned_off):
    own = f"{OWN}\n===== {HEADING} =====\n\nTall.\n"
    added = f"{own}\n===== Scenes =====\n\n  * **Played by:** Ann and Bo\n"

    assert read(added, *[own] * turned_off, inserted(own, len(own), FOOT)) == added


def test_an_index_that_lost_its_last_line_does_not_keep_its_table():
    own = "====== Characters ======\n"
    saved = inserted(own, len(own), f"^ Name ^\n| Mira |\n\n{TOP}")
    edited = saved.replace(saved.splitlines()[-1], "")

    assert own_text(edited, "dokuwiki", lambda: [saved], is_index=True).split() == own.split()
    assert own_text(edited, "dokuwiki", lambda: [edited, saved], is_index=True) == edited


def test_nothing_is_lost_when_the_wiki_has_no_history():
    edited = inserted(OWN, len(OWN), FOOT).replace("Ann", "Ann and Cy")

    assert own_text(edited, "dokuwiki") == edited
