"""A participant's new name stands in the way of no undo, and no redo brings the old one back."""

from tests.campaign.test_undo_dependants import ASK, FIGHT, INVOKE, MIRA, REEF, along, errors, play, step


def test_moves_are_undone_and_redone_across_a_rename(saltmarch):
    gita = saltmarch["Gita"]
    asked, made, _, invoked = play(saltmarch, [ASK, REEF, FIGHT, INVOKE])
    gita.do("undo", change=made)
    gita.do("rename-participant", name="Bo", to="Boris")
    gita.do("rename-participant", name="Ann", to="Anne")
    gita.do("undo", change=asked)
    gita.do("redo", change=made)
    assert "afraid" not in saltmarch.text(MIRA)
    reef = saltmarch.campaign.world.page("element/reef")
    assert (reef.introduced_by, reef.questions[0].asked_by, errors(saltmarch)) == ("Anne", "Boris", [])
    assert along(saltmarch, invoked) == []
    called = play(saltmarch, [step("Gita", "call-fate", conflict="conflict/fog")])
    assert along(saltmarch, invoked) == called
