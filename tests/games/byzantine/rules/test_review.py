import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.games.byzantine.rules.fixes import suggest
from app.games.byzantine.rules.record import Obligation, Status
from app.games.byzantine.rules.review import review
from app.rules.record import Ruling
from app.rules.refusal import Stale
from tests.games.byzantine.rules.table import Table, abilities, draft, found, passions, tie, zoe

RICH = tie("Tomas", 0, 5)


@pytest.mark.parametrize(
    ("sheet", "message", "fix"),
    [
        (
            zoe(RICH, tie("Kit", -1, 3)),
            "Net is +7: lower outputs or raise inputs by 2.",
            "Tomas: output +5 → +3",
        ),
        (
            zoe(RICH, tie("Niko", -3, 0)),
            "Niko has net -3: tie it to Family or Glass, or take an obligation.",
            "Niko: an obligation of -3",
        ),
        (
            zoe(RICH, tie("Niko", -3, 0, passion="Dice")),
            "Niko has net -3, and Dice is only 2: raise Dice by 1, ease Niko by 1, or take an obligation.",
            "Niko: an obligation of -3",
        ),
        (
            zoe(RICH, tie("Niko", -4, 0, passion="A"), passions=passions(A=4, B=4, C=3)),
            "Passions total 11, not 10: lower them by 1.",
            "B 4 → 3",
        ),
        (
            zoe(abilities=abilities(1, 2, 4, 6, 3, 3, 4, 4, 1)),
            "Abilities total 28, not 30: raise them by 2.",
            "Pinnacles 1 → 2 and Deeps 1 → 2",
        ),
        (zoe(RICH, passions=passions(A=5, B=5)), "The sheet has 2 passions: add 1 to reach 3.", None),
    ],
)
def test_the_review_says_what_is_left_and_the_smallest_change(sheet, message, fix):
    [fault] = review(sheet)
    suggestion = suggest(sheet, fault)
    assert (fault.message, suggestion and suggestion.text) == (message, fix)


def test_spare_points_go_to_the_passion_that_needs_them():
    sheet = zoe(RICH, tie("Niko", -3, 0, passion="C"), passions=passions(A=4, B=3, C=2))
    assert [suggest(sheet, fault).text for fault in review(sheet)] == ["C 2 → 3", "C 2 → 3"]


def test_what_blocks_finishing_comes_before_advice():
    left = [(fault.rule, fault.part, fault.blocks) for fault in review(draft(RICH, profession=""))]
    assert left == [("profession", "profession", True), ("connection-count", "interview", False)]


def test_what_the_gm_has_ruled_on_is_not_left():
    ruling = Ruling(rule="net-energy", by="Gita", reason="Born lucky")
    assert review(zoe(RICH, tie("Kit", 0, 2), rulings=(ruling,))) == []


def test_a_suggestion_is_applied_only_as_it_was_shown():
    table = Table(draft(RICH, tie("Kit", 0, 2)))
    with pytest.raises(Stale):
        table.do("Ann", "apply-fix", rule="net-energy", fix="Tomas: output +5 → +4")
    table.do("Ann", "apply-fix", rule="net-energy", fix="Tomas: output +5 → +3")
    assert table.zoe.net_energy == 5
    with pytest.raises(Stale):
        table.do("Ann", "apply-fix", rule="net-energy")


def test_mending_a_finished_sheet_keeps_it_to_the_totals():
    table = Table(zoe(RICH, tie("Kit", 0, 2), passions=passions(A=1, B=1, C=1)))
    table.do("Gita", "apply-fix", rule="net-energy")
    assert (table.zoe.status, found(table.zoe)) == (Status.FINISHED, [("error", "passion-total")])


@st.composite
def sheets(draw):
    slack = draw(st.sampled_from([0, 0, 2]))
    row = st.tuples(
        st.integers(-5 - slack, slack),
        st.integers(-slack, 5 + slack),
        st.sampled_from(["", "A", "B", "Gone"]),
        st.sampled_from([None, None, Obligation(), Obligation(rating=-2)]),
    )
    rows = draw(st.lists(row, min_size=draw(st.sampled_from([0, 20])), max_size=30))
    ratings = draw(st.lists(st.integers(1 - slack, 5 + slack), min_size=3, max_size=6))
    return draft(
        *(tie(f"No. {n}", i, o, passion=p, obligation=b) for n, (i, o, p, b) in enumerate(rows)),
        passions=passions(**dict(zip("ABCDEF", ratings, strict=False))),
        abilities=abilities(*draw(st.lists(st.integers(1 - slack, 6 + slack), min_size=7, max_size=9))),
    )


def blocking(sheet):
    return {(fault.rule, fault.subject) for fault in review(sheet) if fault.blocks}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(sheets())
def test_every_suggestion_mends_its_fault(sheet):
    for fault in review(sheet):
        if fix := suggest(sheet, fault):
            assert (fault.rule, fault.subject) not in blocking(fix.sheet)
            if fault.rule in ("net-energy", "negative-nets", "ability-total"):
                assert blocking(fix.sheet) < blocking(sheet)
            if fault.rule == "net-energy":
                assert fix.sheet.net_energy == 5
            if fault.rule == "negative-nets":
                assert fix.sheet.negatives == -20


@settings(max_examples=40, derandomize=True, deadline=None)
@given(sheets())
def test_following_the_suggestions_ends_in_a_sheet_that_can_be_finished(sheet):
    for _ in range(150):
        fix = next(filter(None, (suggest(sheet, fault) for fault in review(sheet))), None)
        if fix is None:
            break
        sheet = fix.sheet
    table = Table(sheet)
    table.do("Ann", "finish-denizen")
    assert [rule for severity, rule in found(table.zoe) if severity == "error"] == []
