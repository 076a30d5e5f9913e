"""An idle table asks the wiki's feed, and lists its pages only when somebody else has changed one."""

import time

import pytest

from tests.wiki_sync.sync.table import MIRA, picture, record_calls, sheet
from wiki_sync.backends.journal import FeedJournal
from wiki_sync.backends.web import Web
from wiki_sync.replica import Run
from wiki_sync.rows import Status

on_both = pytest.mark.parametrize("place", ["dokuwiki", "mediawiki"], indirect=True)


def look(table):
    assert table.syncer.sync(Run()).trouble is None


@on_both
def test_neither_quiet_nor_our_own_saves_cause_a_listing(place, table):
    table.start_with({MIRA: sheet(Strong=1)})
    look(table)
    listings = record_calls(table.backend, "listing")
    table.save(MIRA, sheet(Strong=2))
    for _ in range(3):
        look(table)
    assert (listings, place.text(MIRA)) == ([], sheet(Strong=2))


@on_both
def test_an_edit_a_new_page_a_move_and_a_deletion_each_show_at_the_next_look(place, table):
    table.start_with({MIRA: sheet(Strong=1), "start": "Game\n", "note/a": "A\n"})
    place.wiki.await_next_second()
    place.edit(MIRA, sheet(Strong=2))
    look(table)
    place.edit("note/b", "B\n")
    look(table)
    assert (table.world[MIRA], table.world["note/b"]) == (sheet(Strong=2), "B\n")
    place.move("note/a", "note/c")
    look(table)
    assert "note/a" not in table.world
    place.delete(MIRA)
    look(table)
    assert table.status() is Status.VANISHED


@pytest.mark.parametrize("place", ["dokuwiki"], indirect=True)
def test_a_hand_edit_does_not_make_dokuwiki_read_every_file(place, table, monkeypatch):
    table.start_with({MIRA: sheet(Strong=1), "note/a": "A\n"})
    look(table)
    sent, request = [], Web.request
    monkeypatch.setattr(Web, "request", lambda *how, **what: sent.append(what) or request(*how, **what))
    table.save("note/a", "Ours\n")
    look(table)
    place.wiki.await_next_second()
    place.edit(MIRA, sheet(Strong=2))
    place.edit("note/b", "B\n")
    place.wiki.edit_by_hand("elsewhere", "page", "Not ours.")
    look(table)
    assert (table.world[MIRA], table.world["note/b"]) == (sheet(Strong=2), "B\n")
    assert "getRecentChanges" in str(sent)
    assert "getPagelist" not in str(sent)
    revisions = table.store.revisions()
    assert table.backend.listing() == revisions


@on_both
def test_a_rare_listing_finds_what_the_feed_misses(place, table, monkeypatch):
    table.start_with({MIRA: sheet(Strong=1)})
    monkeypatch.setattr(table.backend.journal, "has_news", lambda: False)
    place.edit("note/b", "B\n")
    look(table)
    assert "note/b" not in table.world
    now = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: now() + 61)
    look(table)
    assert "note/b" in table.world


@on_both
def test_pictures_are_listed_only_when_the_feed_has_news_of_one(place, table, monkeypatch):
    table.album["a.png"] = picture("red")
    table.start_with({MIRA: "Picture a.png\n"})
    journal = table.backend.journal
    assert (journal.has_picture_news(60), journal.has_picture_news(-60)) == (True, False)
    monkeypatch.setattr("wiki_sync.sync._PICTURE_LOOK", 0)
    look(table)
    listings = record_calls(table.backend, "picture_sizes")
    for news in (False, False, True):
        monkeypatch.setattr(journal, "has_picture_news", lambda seconds, news=news: news)
        look(table)
    assert listings == ["picture_sizes"]


class LateFeed(FeedJournal):
    def __init__(self):
        super().__init__()
        self.changes, self.sent = [], 0

    def _clock(self):
        return time.time() - 3600

    def _changes(self, since):
        found = {at: at for at in self.changes if at >= since}
        self.sent += len(found)
        return found


@pytest.mark.parametrize(("late", "heard_within"), [(0, 2), (3, 2), (25, 30)])
def test_a_change_is_news_once_however_late_and_is_seldom_sent_again(monkeypatch, late, heard_within):
    feed, heard = LateFeed(), []
    for second in range(0, 200, 2):
        monkeypatch.setattr(time, "time", lambda second=second: 10_000 + second)
        if second == 64:
            feed.changes.append(feed._clock() - late)
        heard += [second] * feed.has_news()

    assert heard[0] == 0
    assert len(heard) == 2
    assert 0 <= heard[1] - 64 < heard_within
    assert feed.sent <= 6
