import pytest

from app.pages import Codec
from wiki_sync.choosing import choices
from wiki_sync.markup import markup_for
from wiki_sync.rows import Row

HEAD = "====== Mira ======\n\n  * **Created by:** Ann\n\n===== Traits =====\n\n"


def listed(*traits):
    return HEAD + "".join(f"  * {trait}\n" for trait in traits)


def chosen(start, ours, theirs):
    codec = Codec(markup_for("dokuwiki", "camp"))
    row = Row("character/mira", local_text=ours, their_text=theirs, fork_text=start)
    return choices(row, codec.merge)


@pytest.mark.parametrize(
    ("start", "ours", "theirs", "if_ours", "if_theirs"),
    [
        ("Big 1, Sly 1", "Big 2, Sly 1", "Big 3, Sly 5", "Big 2, Sly 5", "Big 3, Sly 5"),
        (
            "Big 1, Sly 1",
            "Big 2, Sly 1",
            "Big 3, Sly 1, Wise 4",
            "Big 2, Sly 1, Wise 4",
            "Big 3, Sly 1, Wise 4",
        ),
    ],
)
def test_other_traits_in_a_comma_run_are_kept(start, ours, theirs, if_ours, if_theirs):
    texts = (f"{HEAD}{run}\n" for run in (start, ours, theirs))
    assert chosen(*texts) == (f"{HEAD}{if_ours}\n", f"{HEAD}{if_theirs}\n")


def test_a_contested_trait_that_was_also_moved_is_listed_once():
    start, ours = listed("Big 10", "Sly 1", "Wise 1"), listed("Big 12", "Sly 1", "Wise 2")
    if_ours, if_theirs = chosen(start, ours, listed("Sly 1", "Wise 1", "Big 130 (5 paid by Bo)"))
    assert sorted(if_ours.splitlines()[-3:]) == ["  * Big 12", "  * Sly 1", "  * Wise 2"]
    assert (if_ours.count("Big"), if_theirs) == (1, listed("Sly 1", "Wise 2", "Big 130 (5 paid by Bo)"))


def test_a_trait_removed_on_one_side_and_raised_on_the_other():
    found = chosen(listed("Big 1", "Sly 1"), listed("Big 2", "Sly 1", "Wise 1"), listed("Sly 5"))
    assert found == (listed("Big 2", "Sly 5", "Wise 1"), listed("Sly 5", "Wise 1"))


def test_a_trait_that_both_sides_added():
    found = chosen(listed("Big 1"), listed("Big 2", "Sly 1"), listed("Big 1", "Sly 5", "Wise 1"))
    assert found == (listed("Big 2", "Wise 1", "Sly 1"), listed("Big 2", "Sly 5", "Wise 1"))


def test_a_new_trait_in_the_place_of_a_contested_one_is_kept():
    found = chosen(listed("Big 1", "Sly 1"), listed("Big 2", "Sly 1"), listed("Wise 4", "Sly 1"))
    assert found == (listed("Big 2", "Wise 4", "Sly 1"), listed("Wise 4", "Sly 1"))


def test_a_contested_paragraph_is_one_sides_or_the_others():
    texts = ("One, two.\n\nThree.\n", "One, four.\n\nThree.\n", "Quite new.\n\nThree more.\n")
    assert chosen(*texts) == ("One, four.\n\nThree more.\n", "Quite new.\n\nThree more.\n")


def test_pages_with_no_common_start_are_chosen_whole():
    assert chosen(None, "Ours\n", "Theirs\n") == ("Ours\n", "Theirs\n")
