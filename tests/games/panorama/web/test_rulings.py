from dataclasses import replace

import pytest

LIGHT = "element/drowned-light"
EARLIER = "===== Questions =====\n\n  * **Bo asks:** Is it damp?\n"


@pytest.fixture
def table(saltmarch):
    """The GM has let Ann answer her own question."""
    saltmarch["Ann"].do("ask", page=LIGHT, question="Who trims | the *wick*?")
    saltmarch["Gita"].do("answer", page=LIGHT, answer="Nobody.", as_="Ann", override="She knows best")
    saltmarch.sync()
    assert saltmarch.report()["findings"] == []
    return saltmarch


def test_a_ruling_stays_with_its_question(table):
    table.edit_by_hand(LIGHT, "===== Questions =====\n\n", EARLIER)
    assert table.report()["findings"] == []


def test_a_ruling_that_gives_the_questions_place_still_counts(table):
    page = table.campaign.world.page(LIGHT)
    rulings = tuple(replace(each, subject=f"question {len(page.questions)}") for each in page.rulings)
    table.file(LIGHT).write_text(
        table.campaign.codec.write(replace(page, rulings=rulings), table.text(LIGHT))
    )
    table.sync()
    assert "question “" not in table.text(LIGHT)
    assert table.report()["findings"] == []
