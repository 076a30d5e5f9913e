"""The sync's decisions, which are the same for every backend, shown on a folder."""

import os
import subprocess
import sys
import threading

import pytest

from tests.wiki_sync.sync.table import MIRA, Table, fail, once, picture, record_calls, sheet
from wiki_sync.backends import folder
from wiki_sync.backends.base import Arrival
from wiki_sync.backends.journal import Journal
from wiki_sync.errors import Broken, Down, MassVanishing, Refused, Slow
from wiki_sync.replica import Run
from wiki_sync.rows import Status
from wiki_sync.store import Outdated


@pytest.fixture
def place(folder_place):
    return folder_place


@pytest.fixture
def conflict(place, table):
    table.start_with({MIRA: sheet(Strong=10, Big=10)})
    place.edit(MIRA, sheet(Strong=30, Big=10))
    table.save(MIRA, sheet(Strong=25, Big=10))
    table.save("start", "Game Panorama\n")
    table.sync()


def test_a_save_is_rolled_back_with_its_callers_transaction(table):
    def action():
        with table.database.transaction():
            table.store.save(MIRA, "Text\n", "Play")
            raise KeyError

    with pytest.raises(KeyError):
        action()
    assert (table.store.texts(), table.store.counts()) == ({}, {})


def test_a_change_undone_before_it_was_sent_leaves_nothing_waiting(table):
    table.save(MIRA, "Text\n")
    assert table.store.counts() == {Status.SAVED: 1}
    table.save(MIRA, None)
    assert table.store.waiting() == []


def test_an_action_during_a_push_is_sent_next_with_its_own_summary(place, table):
    table.save(MIRA, sheet(Strong=10), "Create")
    table.save(MIRA, sheet(Strong=15), "Raise")
    summaries, write = [], table.backend.write
    table.backend.write = lambda edit: summaries.append(edit.summary) or write(edit)
    once(table.backend, "write", before=lambda: table.save(MIRA, sheet(Strong=15, Big=5), "Buy"))
    assert table.sync().complete
    assert (place.text(MIRA), summaries) == ("Strong 15\nBig 5\n", ["Create; Raise", "Buy"])


def test_the_backend_is_never_called_under_the_lock(place, table):
    def lock_is_free():
        if table.database.lock.acquire(blocking=False):
            table.database.lock.release()
            free.append(True)

    def checked(method):
        def call(*arguments):
            other = threading.Thread(target=lock_is_free)
            other.start()
            other.join()
            return method(*arguments)

        return call

    free, methods = [], ("listing", "read", "write", "upload", "download")
    table.start_with({MIRA: "Text\n", "start": "Game\n"})
    for name in methods:
        setattr(table.backend, name, checked(getattr(table.backend, name)))
    table.backend.journal = journal = Journal()
    journal.entries = checked(journal.entries)
    calls, asked = record_calls(table.backend, *methods), record_calls(journal, "entries")
    table.album["a.png"] = picture()
    table.save(MIRA, "Picture a.png\n")
    place.move("start", "moved")
    table.sync()
    assert (set(calls), bool(asked), len(free)) == (set(methods), True, len(calls + asked))


@pytest.mark.usefixtures("conflict")
class TestConflict:
    def test_it_keeps_both_texts_and_holds_up_no_other_page(self, place, table):
        (state,) = table.store.waiting()
        assert (state.ours, state.theirs) == ("Strong 25\nBig 10\n", "Strong 30\nBig 10\n")
        assert state.reason == "Both sides changed Strong."
        assert (place.text(MIRA), place.text("start")) == ("Strong 30\nBig 10\n", "Game Panorama\n")

    def test_the_choice_is_merged_with_later_edits(self, place, table):
        table.resolve(MIRA, sheet(Strong=27, Big=10))
        place.edit(MIRA, sheet(Strong=30, Big=11))
        assert table.sync().complete
        assert place.text(MIRA) == "Strong 27\nBig 11\n"

    def test_a_choice_made_on_an_old_view_is_refused(self, place, table):
        stamp = table.store.state(MIRA).stamp
        place.edit(MIRA, sheet(Strong=30, Big=11))
        table.sync()
        with pytest.raises(Outdated):
            table.store.resolve(MIRA, "Strong 25\n", stamp)
        assert table.store.state(MIRA).theirs == "Strong 30\nBig 11\n"

    def test_a_revert_on_the_wiki_ends_it(self, place, table):
        place.edit(MIRA, sheet(Strong=10, Big=11))
        assert table.sync().complete
        assert place.text(MIRA) == "Strong 25\nBig 11\n"

    def test_an_undo_here_ends_it(self, table):
        table.save(MIRA, sheet(Strong=10, Big=10))
        assert table.sync().complete
        assert table.world[MIRA] == "Strong 30\nBig 10\n"

    def test_it_goes_along_when_the_page_is_moved(self, place, table):
        place.move(MIRA, "character/voss")
        table.sync()
        (state,) = table.store.waiting()
        assert (state.page_id, state.ours, state.theirs) == (
            "character/voss",
            "Strong 25\nBig 10\n",
            "Strong 30\nBig 10\n",
        )


def test_a_crossed_edit_that_conflicts_survives_later_edits(place, table):
    table.start_with({MIRA: sheet(Strong=10, Big=10)})
    table.save(MIRA, sheet(Strong=25, Big=10))
    write = table.backend.write
    table.backend.write = lambda edit: Arrival(write(edit).page, crossed=sheet(Strong=30, Big=10))
    table.sync()
    place.edit(MIRA, sheet(Strong=25, Big=11))
    table.sync()
    assert table.store.state(MIRA).theirs == "Strong 30\nBig 11\n"


def test_two_new_pages_with_one_id_are_never_blended(place, table):
    table.save(MIRA, sheet(Strong=10))
    place.edit(MIRA, sheet(Big=10))
    assert table.sync().waiting == {Status.CONFLICT: 1}
    place.delete(MIRA)
    assert table.sync().complete
    assert place.text(MIRA) == "Strong 10\n"


def test_deleting_here_does_not_destroy_an_edit_there(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    table.save(MIRA, None)
    place.edit(MIRA, sheet(Strong=30))
    assert table.sync().waiting == {Status.CONFLICT: 1}
    assert (table.store.state(MIRA).ours, place.text(MIRA)) == (None, "Strong 30\n")


def test_a_merge_that_breaks_parks_only_its_page(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    table.save(MIRA, sheet(Strong=10, Big=5))
    place.edit(MIRA, sheet(Strong=30))
    table.restart(place.backend(), merge=lambda *texts: 1 / 0)
    assert table.sync().waiting == {Status.CONFLICT: 1}


def test_a_page_that_is_listed_but_never_read_leaves_the_sync_incomplete(place, table):
    place.edit(MIRA, "Text\n")
    table.backend.read = lambda revisions: {}
    report = table.sync()
    assert (report.unread, report.complete) == (1, False)


def test_an_unreadable_page_is_read_again_when_somebody_asks(place, table):
    place.edit(MIRA, "Text\n")
    table.backend.read = lambda revisions: {MIRA: Refused()}
    table.sync()
    del table.backend.read
    assert table.sync().waiting == {Status.STUCK: 1}
    table.store.retry()
    assert (table.sync().complete, table.world) == (True, {MIRA: "Text\n"})


def test_blank_text_does_not_delete_the_page(place, table):
    table.start_with({MIRA: "Text\n"})
    table.save(MIRA, " \n")
    assert table.sync().waiting == {Status.STUCK: 1}
    assert place.text(MIRA) == "Text\n"


def test_a_page_that_breaks_the_wiki_holds_up_no_other_and_can_be_mended(place, table):
    table.save("a", "Poison\n")
    table.save("b", "Fine\n")
    once(table.backend, "write", before=fail(Broken()))
    assert table.sync().waiting == {Status.STUCK: 1}
    table.save("a", "Mended\n")
    assert table.status("a") is Status.SAVED
    assert table.sync().sent == 1
    assert (place.text("a"), place.text("b")) == ("Mended\n", "Fine\n")


def test_a_save_that_arrives_after_its_time_out_is_not_taken_for_a_hand_edit(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    table.save(MIRA, sheet(Strong=10, Big=5))
    delayed = []
    table.backend.write = lambda edit: delayed.append(edit) or fail(Slow())()
    table.sync()
    table.save(MIRA, sheet(Strong=10))
    table.sync()
    del table.backend.write
    table.backend.write(delayed[0])
    assert table.sync().complete
    assert place.text(MIRA) == table.world[MIRA] == "Strong 10\n"


class TestVanishing:
    def test_one_listing_without_the_page_is_not_enough(self, place, table):
        table.start_with({MIRA: "Text\n"})
        place.delete(MIRA)
        once(table.backend, "listing", after=lambda: place.edit(MIRA, "Text\n"))
        assert table.sync().complete

    def test_a_page_that_comes_back_is_merged_with_what_was_played_meanwhile(self, place, table):
        table.start_with({MIRA: sheet(Strong=10)})
        place.delete(MIRA)
        table.sync()
        table.save(MIRA, sheet(Strong=10, Big=5))
        assert table.sync().waiting == {Status.VANISHED: 1}
        place.edit(MIRA, sheet(Strong=30))
        assert table.sync().complete
        assert place.text(MIRA) == "Strong 30\nBig 5\n"

    def test_only_a_vanished_page_can_be_let_go(self, place, table):
        table.start_with({MIRA: "Text\n"})
        with pytest.raises(Outdated):
            table.store.let_go(MIRA)
        place.delete(MIRA)
        table.sync()
        table.store.let_go(MIRA)
        assert (table.store.texts(), table.store.counts()) == ({}, {})

    def test_many_at_once_change_nothing_until_that_is_accepted(self, place, table):
        table.start_with({name: f"Name {name}\n" for name in "abcd"})
        for name in "abc":
            place.delete(name)
        place.edit("d", "Name changed\n")
        table.save("e", "Name e\n")
        report = table.sync()
        assert (type(report.trouble), report.trouble.page_ids) == (MassVanishing, ["a", "b", "c"])
        assert (report.waiting, table.changes, place.text("e")) == ({Status.SAVED: 1}, [], None)
        assert table.sync(accept_vanishing=True).waiting == {Status.VANISHED: 3}

    def test_many_moved_at_once_are_followed(self, place, table):
        table.start_with({f"old/{name}": f"Name {name}\n" for name in "abc"})
        (place.path / "old").rename(place.path / "new")
        assert table.sync().complete
        assert sorted(table.world) == ["new/a", "new/b", "new/c"]

    def test_a_page_copied_now_and_deleted_later_has_moved(self, place, table):
        table.start_with({MIRA: "Text\n"})
        place.edit("character/voss", "Text\n")
        table.sync()
        place.delete(MIRA)
        assert table.sync().complete
        assert (table.world, table.changes[1].moved_to) == ({"character/voss": "Text\n"}, "character/voss")


class TestPictures:
    def test_they_go_up_before_their_page_and_come_down_after_all_pages(self, place, table):
        table.album["a.png"] = picture()
        table.save("a", "Picture a.png\n")
        calls = record_calls(table.backend, "upload", "write")
        table.sync()
        assert calls == ["upload", "write"]
        place.edit("z", "Text\n")
        fresh, pages_then = Table(place.backend()), []
        once(fresh.backend, "download", before=lambda: pages_then.extend(fresh.world))
        fresh.sync()
        assert (pages_then, fresh.album) == (["a", "z"], {"a.png": picture()})

    def test_a_refused_one_is_reported_once_and_its_page_goes_up(self, place, table):
        table.album["a.png"] = picture()
        once(table.backend, "upload", before=fail(Refused("Too red.")))
        table.start_with({MIRA: "Picture a.png\n"})
        table.start_with({MIRA: "Picture a.png\nMore\n"})
        assert [(p.name, p.page_id, p.reason) for p in table.store.pictures.problems()] == [
            ("a.png", MIRA, "Too red.")
        ]
        assert not (place.path / "art").exists()
        table.store.pictures.retry()
        assert (table.sync().pictures, table.store.pictures.problems()) == (1, [])

    def test_a_missing_one_is_looked_for_again_later(self, place, table, monkeypatch):
        place.edit(MIRA, "Picture late.png\n")
        table.sync()
        place.backend().upload("late.png", picture())
        table.sync()
        assert "neither here nor on the wiki" in table.store.pictures.problems()[0].reason
        monkeypatch.setattr("time.time", lambda: 1e12)
        table.sync()
        assert table.album == {"late.png": picture()}

    def test_the_problem_goes_when_the_page_no_longer_names_it(self, place, table):
        place.edit(MIRA, "Picture ../../secret.png\n")
        table.sync()
        assert "cannot be a file of the campaign" in table.store.pictures.problems()[0].reason
        place.edit(MIRA, "Text\n")
        table.sync()
        assert table.store.pictures.problems() == []

    def test_an_outage_is_not_held_against_a_picture(self, table):
        table.album["a.png"] = picture()
        table.save(MIRA, "Picture a.png\n")
        once(table.backend, "upload", before=fail(Down()))
        assert isinstance(table.sync().trouble, Down)
        assert table.sync().pictures == 1


class TestFolder:
    def test_a_file_that_is_not_utf8_is_reported_alone_and_not_overwritten(self, place, table):
        table.start_with({MIRA: sheet(Strong=10), "start": "Game\n"})
        place.file(MIRA).write_bytes(b"Strong 10\nName Zo\xeb\n")
        place.edit("start", "Game Panorama\n")
        table.sync()
        table.save(MIRA, sheet(Strong=25))
        calls = record_calls(table.backend, "read", "write")
        assert (table.sync().waiting, calls) == ({Status.STUCK: 1}, [])
        assert place.backend().texts() == ({"start": "Game Panorama\n"}, {MIRA: table.reason()})
        assert "UTF-8" in table.reason()
        place.edit(MIRA, "Strong 10\nName Zoë\n")
        assert table.sync().complete
        assert place.text(MIRA) == "Strong 25\nName Zoë\n"

    def test_a_file_named_as_people_name_files_has_the_id_that_links_lead_to(self, place, table):
        for name in ("House Rules", "Notes", "Notes!"):
            place.edit(name, f"Name {name}\n")
        table.sync()
        assert (len(table.world), table.world["notes"]) == (3, "Name Notes\n")
        table.start_with({"house-rules": "Name changed\n"})
        assert place.text("House Rules") == "Name changed\n"

    def test_bytes_are_kept_and_other_files_ignored(self, place):
        place.edit(MIRA, "\ufeffOne\r\nTwo")
        place.edit(".hidden/page", "Text")
        (place.path / "notes.md").write_text("Text")
        assert place.backend().texts() == ({MIRA: "\ufeffOne\r\nTwo"}, {})

    def test_an_edit_of_the_same_size_and_time_is_seen(self, place, table):
        table.start_with({MIRA: "Strong 10\n"})
        table.sync()
        stat = place.file(MIRA).stat()
        place.edit(MIRA, "Strong 25\n")
        os.utime(place.file(MIRA), ns=(stat.st_atime_ns, stat.st_mtime_ns))
        table.sync()
        assert table.world[MIRA] == "Strong 25\n"

    def test_an_unchanged_file_is_listed_without_being_opened(self, place, monkeypatch):
        place.edit(MIRA, "Text\n")
        os.utime(place.file(MIRA), (1000, 1000))
        backend = place.backend()
        listing = backend.listing()
        monkeypatch.delattr(folder, "_present_revision")
        assert backend.listing() == listing

    def test_it_does_not_load_the_wikis_libraries(self):
        code = """import sys, wiki_sync.backends.folder, wiki_sync.connect, wiki_sync.loop
print({"requests", "mwclient"} & set(sys.modules))"""
        assert subprocess.run([sys.executable, "-c", code], capture_output=True).stdout.strip() == b"set()"


def test_a_large_load_comes_in_short_batches_with_progress(place):
    for number in range(450):
        place.edit(f"note/{number}", "Text\n")
    table, progress, batches = Table(place.backend()), [], []
    table.restart(table.backend, on_change=lambda changes: batches.append(len(changes)))
    table.syncer.sync_once(lambda stage, done, total: progress.append(done))
    assert (sum(batches), max(batches), progress) == (450, 20, [0, 200, 400, 450])


def test_a_page_that_keeps_changing_holds_up_no_other(folder_place):
    table = Table(folder_place.backend())
    table.save("quiet", sheet(Big=1))
    for rating in (1, 2):
        table.save("busy", sheet(Strong=rating))
        run = Run()
        run.interrupted = lambda run=run: run.sent > 0
        table.syncer.sync(run)
    assert (folder_place.text("busy"), folder_place.text("quiet")) == ("Strong 1\n", "Big 1\n")
