import threading

import pytest

from tests.wiki_sync.sync.table import MIRA, fail, once, record_calls
from wiki_sync.errors import Down, LoginRefused, RateLimited, Spam
from wiki_sync.loop import Pace, SyncLoop
from wiki_sync.replica import Run

NEVER = Pace(playing=3600)


@pytest.fixture
def place(folder_place):
    return folder_place


@pytest.fixture
def run_loop(table):
    loops = []

    def run(pace):
        loops.append(SyncLoop(table.syncer, pace=pace))
        loops[-1].start()
        return loops[-1]

    yield run
    assert all(loop.stop(30) for loop in loops)


def eventually(condition):
    for _ in range(6000):
        if condition():
            return True
        threading.Event().wait(0.005)
    return False


def test_a_hand_edit_comes_in_by_itself(place, table, run_loop):
    loop = run_loop(Pace(playing=0.01))
    assert eventually(lambda: loop.last_synced)
    place.edit(MIRA, "Text\n")
    assert eventually(lambda: table.world == {MIRA: "Text\n"})


def test_a_nudge_sends_at_once_without_a_listing(place, table, run_loop):
    loop = run_loop(NEVER)
    assert eventually(lambda: loop.last_synced)
    calls = record_calls(table.backend, "listing", "write")
    table.save(MIRA, "Text\n")
    loop.nudge()
    assert eventually(lambda: table.store.counts() == {})
    assert (place.text(MIRA), calls) == ("Text\n", ["write"])


def test_a_look_wakes_a_loop_that_had_backed_off(place, table):
    loop = SyncLoop(table.syncer, pace=Pace(playing=0.01))
    loop._watched_at -= 3600
    loop.start()
    assert eventually(lambda: loop.last_synced)
    place.edit(MIRA, "Text\n")
    loop.touch()
    assert eventually(lambda: MIRA in table.world)
    assert loop.stop(30)


@pytest.mark.parametrize(
    ("error", "words"), [(Down(), "cannot be reached"), (KeyError(), "fault in Tablekeep")]
)
def test_trouble_is_told_in_words_until_it_is_over(table, error, words):
    told = []
    loop = SyncLoop(table.syncer, lambda: told.append(loop.trouble), Pace(playing=0.01))
    once(table.backend, "listing", before=fail(error))
    loop.start()
    assert eventually(lambda: len(told) == 2)
    assert loop.stop(30)
    assert words in told[0]
    assert told[1:] == [None]


def test_a_stuck_page_rests_between_cycles_but_not_when_somebody_asks(table):
    table.save(MIRA, "Text\n")
    once(table.backend, "write", before=fail(Spam()))
    table.sync()
    assert table.syncer.sync(Run()).sent == 0
    assert SyncLoop(table.syncer).sync_now().sent == 1


@pytest.mark.parametrize(
    ("unwatched", "failures", "trouble", "seconds"),
    [
        (0, 0, None, 2),
        (59, 0, None, 2),
        (120, 0, None, 30),
        (86400, 0, None, 300),
        (0, 1, Down(), 2),
        (0, 3, Down(), 8),
        (0, 5000, Down(), 16),
        (0, 1, RateLimited(), 16),
        (0, 1, LoginRefused(), 300),
    ],
)
def test_it_backs_off_when_nobody_plays_and_on_errors(unwatched, failures, trouble, seconds):
    assert Pace().pause(unwatched, failures, trouble) == seconds
