"""What cannot be read, or could mean two things, is a finding with its line and the remedy."""

import pytest

from app.rules.character import Trait
from app.rules.record import Note
from app.rules.refusal import Refusal

MIRA = "character/mira"
TRAITS = "====== Mira ======\n===== Traits =====\n"


@pytest.mark.parametrize(
    ("page_id", "text", "at", "says"),
    [
        (MIRA, TRAITS + "  * Strong 3O\n", "3O", "Write a list item like “Strong 30*/45”."),
        (MIRA, TRAITS + "Big 5, Strong 3O\n", "3O", "“Strong 3O” under “Traits” cannot be read"),
        (MIRA, TRAITS + "  * Strong 10 Big 5\n", "Big", "does not count"),
        (MIRA, TRAITS + "  * Strong 1.5\n", "1.5", "does not count"),
        (MIRA, TRAITS + "  * Strong\n", "Strong", "does not count"),
        (MIRA, TRAITS + "  * Strong 30 (10 payed by Bo)\n", "payed", "like “10 paid by Bo”"),
        (MIRA, TRAITS + "  * Strong 10\n    * Big 5\n", "Big", "Line it up with the others."),
        (MIRA, TRAITS + "^ Trait ^ Rating ^\n| Strong | lots |\n", "lots", "“lots” is not a rating"),
        (MIRA, TRAITS + "^ Trait ^ Rating ^ Capped ^\n| Big | 5 | yes |\n", "Capped", "with the rating"),
        (MIRA, "====== Mira ======\n===== Trats =====\n  * Strong 10\n", "Trats", "the heading “Traits”?"),
        (MIRA, "====== Mira ======\n===== Triats =====\nStrong 10\n", "Triats", "the heading “Traits”?"),
        (MIRA, "====== Mira ======\n  * **Creted by:** Ann\n", "Creted", "Did you mean “Created by”?"),
        (MIRA, "Created by: Ann\n\nCreated by: Bo\n", "Bo", "“Ann” on line 1 counts. Keep one of them."),
        (MIRA, "===== Questions =====\n  * Bo wonders: Why?\n", "wonders", "like “Bo asks: "),
        (
            MIRA,
            "===== Questions =====\n  * Bo asks: Why?\n    * Because.\n",
            "Because",
            "like “Ann answers: ",
        ),
        (MIRA, "===== Questions =====\n  * Ann answers: No.\n", "answers", "under no question"),
        (
            "session/1",
            "Date: 03/04/2026\n",
            "Date",
            "4 March 2026 or 3 April 2026. Write 2026-03-04 or 2026-04-03.",
        ),
        ("session/1", "Date: 14 November\n", "Date", "Write it like 2026-11-14."),
        ("session/1", "Date: 2026-02-30\n", "Date", "Write it like 2026-11-14."),
        (MIRA, "Created by: Ann\\\\ Kind: Monster\n", "Ann", "Give each a line of its own."),
        ("link/a", "Contentious: maybe\n", "maybe", "Write yes."),
        (
            "start",
            "===== Participants =====\n^ Name ^ Role ^\n| Ann | Playr |\n",
            "Playr",
            "Did you mean Player?",
        ),
        (
            "start",
            "===== Participants =====\n^ Name ^ Roel ^\n| Ann | GM |\n",
            "Roel",
            "Did you mean “Role”?",
        ),
        ("start", "===== Participants =====\n^ Name ^ Role ^\n| Ann | GM | x |\n", "Ann", "more cells"),
        ("start", "===== Point adjustments =====\n  * Bo - 2\n", "Bo", "like “Bo +2 (painted the map)”"),
        ("conflict/a", "===== Bids =====\n^ Who ^ Fate ^\n| Mira | 3 |\n", "Who", "a column for Side"),
        ("conflict/a", "===== Bids =====\n  * Mira 18\n", "Mira", "Write a table with the columns Side, Who"),
        ("denizen/a", "===== Abilities =====\n  * Rof 4\n", "Rof", "Did you mean Roof?"),
    ],
)
def test_an_error_names_the_line_and_the_remedy(wiki, page_id, text, at, says):
    (problem,) = wiki.read(page_id, text).problems
    lines = wiki.typed(text).split("\n")
    # A MediaWiki row begins on the line above its cells.
    shown = "".join(lines[problem.line - 1 : problem.line + (lines[problem.line - 1] == "|-")])
    assert (problem.severity, problem.page) == ("error", page_id)
    assert at in shown
    assert says in problem.message


@pytest.mark.parametrize(
    ("page_id", "text", "says"),
    [
        (MIRA, "====== Mira ======\n===== Facts =====\n  * Created by: Ann\n", "Move it up."),
        (MIRA, TRAITS + "  * Big 5\n===== Trails =====\n  * North 3\n", "the heading “Traits”?"),
        (MIRA, TRAITS + "<code>\nBig 5\n</code>\n", "Code and templates under “Traits” do not count."),
        ("start", "===== Participants =====\nWe meet Fridays\n", "“We meet Fridays” under “Participants”"),
    ],
)
def test_what_may_be_meant_as_it_stands_is_a_warning(wiki, page_id, text, says):
    (problem,) = wiki.read(page_id, text).problems
    assert problem.severity == "warning"
    assert says in problem.message


def test_words_that_only_resemble_ours_are_left_alone(wiki):
    text = "====== Mira ======\nAction: none\n===== Quests =====\n  * a 1\n===== Portraits =====\n  * b 2\n"
    assert wiki.read(MIRA, text).problems == ()


def test_two_sections_of_one_name_both_count(wiki):
    page = wiki.read(MIRA, TRAITS + "  * Strong 10\n===== Traits =====\n  * Big 5\n")
    assert [trait.name for trait in page.traits] == ["Strong", "Big"]
    assert [(each.severity, each.line) for each in page.problems] == [("warning", 4)]


def test_an_answer_never_goes_to_the_question_before_an_unreadable_one(wiki):
    page = wiki.read(
        MIRA, "===== Questions =====\n  * Bo asks: Why?\n  * Cy aks: How?\n    * Ann answers: So.\n"
    )
    assert [question.replies for question in page.questions] == [()]
    assert [each.line for each in page.problems] == [3, 4]


@pytest.mark.parametrize(
    ("typed", "patched"),
    [
        ("  * Strong 3O\n  * Big 5\n", "  * Strong 3O\n  * Sly 3\n"),
        ("Strong 3O, Big 5\n", "Strong 3O, Sly 3\n"),
    ],
)
def test_unreadable_lines_stay(wiki, typed, patched):
    traits = (Trait(name="Sly", rating=3, reputation=3),)
    assert wiki.change(MIRA, TRAITS + typed, traits=traits) == wiki.typed(TRAITS + patched)
    assert "Strong 3O" in wiki.change(MIRA, TRAITS + typed, traits=())


def test_a_page_past_the_limit_is_one_finding_and_is_not_written(wiki):
    text = "é" * 500_001
    page = wiki.codec.read("notes", text)
    assert [each.rule for each in page.problems] == ["too-long"]
    assert wiki.codec.write(page, text) == text
    with pytest.raises(Refusal, match="1 MB"):
        wiki.codec.write(Note(id="notes", title="Notes"), text)
    with pytest.raises(Refusal, match="1 MB"):
        wiki.codec.write(Note(id="notes", description=text))
