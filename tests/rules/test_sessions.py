import datetime

import pytest

from app.rules.record import Ref, Session, session_number
from app.rules.sessions import next_session, place_of, timeline
from app.rules.world import World


@pytest.mark.parametrize(
    ("page_id", "number"), [("session/2024-03-09", 0), ("session/1-part-2", 1), ("session/12b", 12)]
)
def test_a_sessions_number(page_id, number):
    assert session_number(Ref(page_id)) == number


def test_sessions_have_one_order_however_they_are_named():
    ids = ["session/1", "session/1-part-2", "session/2024-03-09", "session/2", "session/12b"]
    dates = {"session/1": datetime.date(2024, 3, 1), "session/2": datetime.date(2024, 4, 1)}
    world = World(Session(id=each, date=dates.get(each), in_play=True) for each in reversed(ids))
    assert [each.id for each in timeline(world)] == ids
    assert [place_of(world, Ref(each)) for each in ids] == [1, 2, 3, 4, 5]
    assert world.session.id == "session/12b"
    assert next_session(world, datetime.date(2024, 5, 1)).id == "session/13"
