"""Whether a move would change something that its maker has not seen."""

from dataclasses import replace

import pytest

from app.rules.element import Element, Question, Reply, Verb
from app.rules.unseen import overwrites

WHY, WHO = Question(asked_by="Bo", text="Why?"), Question(asked_by="Bo", text="Who?")
IDEA, ANSWER = Reply(by="Cy", verb=Verb.HAS_AN_IDEA), Reply(by="Ann", verb=Verb.ANSWERS, text="Salt")


def page(*questions, **fields):
    return Element(id="element/guild", questions=questions, **fields)


def said(question, *replies):
    return replace(question, replies=replies)


@pytest.mark.parametrize(
    ("seen", "now", "after"),
    [
        (page(), page(title="A"), page(title="A", picture="b")),
        (page(), page(WHY), page(WHY, WHO)),
        (page(WHY), page(WHO, WHY), page(WHO, said(WHY, ANSWER))),
        (page(WHY), page(said(WHY, IDEA)), page(said(WHY, IDEA, ANSWER))),
        (page(WHY), page(said(WHY, IDEA)), page(replace(said(WHY, IDEA), in_place_of="Cy"))),
    ],
)
def test_changes_beside_each_other_pass(seen, now, after):
    assert not overwrites(seen, now, after)


@pytest.mark.parametrize(
    ("seen", "now", "after"),
    [
        (page(), page(title="A"), page(title="B")),
        (page(), page(title="A"), page()),
        (None, page(), page(title="B")),
        (page(WHY), page(WHO), page(said(WHO, ANSWER))),
        (page(WHY), page(said(WHY, IDEA)), page()),
        (page(WHY), page(said(WHY, IDEA)), page(said(WHY, ANSWER))),
        (page(seed_of=("Ann", "Bo")), page(seed_of=("Ann",)), page(seed_of=("Ann", "Bo", "Cy"))),
    ],
)
def test_a_change_to_what_was_not_seen_is_caught(seen, now, after):
    assert overwrites(seen, now, after)
