"""When derived text is refreshed, and when it makes way."""

import time

import pytest

from tests.wiki_sync.sync.table import Table
from wiki_sync.backends.folder import Folder
from wiki_sync.derived.deriver import Deriver
from wiki_sync.derived.marks import BLANK_MARK, inserted
from wiki_sync.errors import Spam
from wiki_sync.loop import Pace, SyncLoop
from wiki_sync.replica import Run

PAGES = [f"note/{number}" for number in range(6)]


class Signing(Deriver):
    word = "first"

    def dressed(self, page_id, text):
        return inserted(text, len(text), f"{self.word} {BLANK_MARK}")

    def begin(self):
        return PAGES

    def change(self, word):
        self.word, self.changed_at = word, time.monotonic()


def install(path):
    backend = Folder(path)
    backend.deriver = Signing()
    return Table(backend)


@pytest.fixture
def table(tmp_path):
    table = install(tmp_path)
    for page_id in PAGES:
        table.store.save(page_id, "Luck 1\n", "")
    table.syncer.sync_once()
    table.backend.deriver.change("second")
    return table


def showing(table, word):
    return sum(word in file.read_text(encoding="utf-8") for file in table.backend.path.rglob("*.txt"))


def test_the_loop_refreshes_once_play_has_paused(table):
    assert not table.syncer.refresher.is_due(quiet=60)
    loop = SyncLoop(table.syncer, pace=Pace(playing=0.05, quiet=0.1, debounce=0))
    loop.start()
    deadline = time.monotonic() + 20
    while showing(table, "second") < len(PAGES) and time.monotonic() < deadline:
        time.sleep(0.02)
    loop.stop(timeout=None)

    assert showing(table, "second") == len(PAGES)
    assert (table.changes, table.store.counts()) == ([], {})


def test_it_leaves_half_of_the_rate_to_real_changes(table):
    table.backend.rate = lambda: (8, 60)

    table.syncer.refresh(Run())

    assert showing(table, "second") == 4
    assert not table.syncer.refresher.is_due(quiet=0)


def test_it_waits_for_a_real_change(table):
    table.store.save(PAGES[-1], "Luck 2\n", "")

    table.syncer.refresh(Run())

    assert showing(table, "second") == 0


def test_two_installs_that_disagree_soon_stop_taking_turns(table):
    other, turns = install(table.backend.path), []
    for each in [table, other] * 4:
        each.syncer.sync_once()
        each.syncer.refresh(Run())
        turns.append(showing(table, "second"))

    assert turns[:2] == [len(PAGES), 0]
    assert len(set(turns[-4:])) == 1


def test_a_change_goes_without_derived_words_that_are_taken_for_spam(table):
    write = table.backend.write

    def filtered(edit):
        if "second" in edit.text:
            raise Spam
        return write(edit)

    table.backend.write = filtered
    table.store.save(PAGES[0], "Luck 2\n", "")

    assert table.syncer.sync_once().complete
    assert showing(table, "Luck 2") == 1
