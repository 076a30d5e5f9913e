"""The sync knows which page is which, whatever is moved, restored or overwritten on either side."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tests.wiki_sync.sync.table import MIRA, Table, picture, sheet
from wiki_sync.backends import Site, open_wiki
from wiki_sync.errors import MassOverwriting, MassVanishing, RolledBack
from wiki_sync.rows import Status
from wiki_sync.same_wiki import same_wiki

on_both_wikis = pytest.mark.parametrize("place", ["dokuwiki", "mediawiki"], indirect=True)
on_mediawiki = pytest.mark.parametrize("place", ["mediawiki"], indirect=True)
in_a_folder = pytest.mark.parametrize("place", ["folder"], indirect=True)
HARL, ELDER = "character/harl", "character/elder"
OLD, YOUNG = sheet(Name="Old", Gruff=10), sheet(Name="Young", Keen=5)
STORY = " ".join(f"word{number}" for number in range(40))


def moves(table):
    return {change.page_id: change.moved_to for change in table.changes if change.moved_to}


def put_all_back(table):
    table.store.holds.put_all_back()
    return table.sync()


def backup_of(table):
    """The function that is returned opens it, as a restore does."""
    copy = sqlite3.connect(":memory:")
    table.database.connection.backup(copy)

    def restored(place):
        again = Table(place.backend())
        with closing(copy):
            copy.backup(again.database.connection)
        again.reload()
        return again

    return restored


def test_a_page_written_where_a_moved_one_stood_gets_none_of_its_work(place, table):
    table.start_with({HARL: OLD})
    table.save(HARL, OLD + "Deaf 1\n")
    place.move(HARL, ELDER)
    place.edit(HARL, YOUNG)
    assert table.sync().complete
    assert (place.text(ELDER), place.text(HARL), moves(table)) == (OLD + "Deaf 1\n", YOUNG, {HARL: ELDER})


def test_two_pages_that_change_places_each_keep_their_work(place, table):
    table.start_with({HARL: OLD, ELDER: YOUNG})
    table.save(HARL, OLD + "Deaf 1\n")
    if place.kind == "mediawiki":
        for old, new in ((HARL, "aside"), (ELDER, HARL), ("aside", ELDER)):
            titles = {
                "from": place.wiki.title(place.campaign, old),
                "to": place.wiki.title(place.campaign, new),
            }
            place.wiki.api("move", place.wiki.admin, noredirect=1, **titles)
    else:
        place.edit(HARL, YOUNG)
        place.edit(ELDER, OLD)
    assert table.sync().complete
    assert table.world == {ELDER: OLD + "Deaf 1\n", HARL: YOUNG}
    assert moves(table) == {HARL: ELDER, ELDER: HARL}


@on_both_wikis
@pytest.mark.parametrize(("written_over", "moved"), [(HARL, {HARL: ELDER}), (ELDER, {})])
def test_an_earlier_copy_is_a_move_unless_it_is_the_copy_that_is_written_over(
    place, table, written_over, moved
):
    table.start_with({HARL: OLD})
    place.wiki.await_next_second()
    place.edit(ELDER, OLD)
    table.sync()
    place.wiki.await_next_second()
    place.edit(written_over, YOUNG)
    assert table.sync().complete
    assert (moves(table), table.world[written_over]) == (moved, YOUNG)


@in_a_folder
@pytest.mark.parametrize("sync_between", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "is_move"),
    [
        ("====== Harl ======\nA net mender.\n", "====== Harl ======\nA net mender, and deaf.\n", True),
        (f"====== Harl ======\n{STORY} [[a]]\n", f"====== The Elder ======\n{STORY} [[..:a]]\n", True),
        ("====== Harl ======\nCreated by Ann\n", "====== Tova ======\nCreated by Ann\n", False),
        (f"====== Harl ======\n{STORY}\n", "====== Harl ======\nHis grandson.\n", False),
    ],
)
def test_a_copy_that_was_touched_up_is_a_move_and_a_lookalike_is_not(
    place, table, old, new, is_move, sync_between
):
    table.start_with({HARL: old})
    place.delete(HARL)
    if sync_between:
        table.sync()
    place.edit(ELDER, new)
    table.sync()
    assert table.world == ({ELDER: new} if is_move else {HARL: old, ELDER: new})


@on_mediawiki
def test_a_new_page_with_the_number_of_a_lost_one_is_no_move(place, table, tmp_path):
    table.start_with({"start": "Game\n", MIRA: sheet(Strong=1)})
    restore = place.back_up(tmp_path / "backup")
    table.start_with({HARL: OLD})
    lost = table.store.row(HARL).base_rev
    restore()
    place.edit(ELDER, YOUNG)
    table.sync()
    assert table.store.row(ELDER).base_rev.split(":")[:2] == lost.split(":")[:2]
    assert (moves(table), table.status(HARL)) == ({}, Status.VANISHED)


@on_both_wikis
def test_a_hand_edit_on_a_restored_wiki_is_merged_with_what_is_put_back(place, table, tmp_path):
    table.start_with({MIRA: sheet(Strong=1, Sly=1, Wise=1)})
    restore = place.back_up(tmp_path / "backup")
    table.start_with({MIRA: sheet(Strong=2, Sly=1, Wise=1)})
    restore()
    place.wiki.await_next_second()
    place.edit(MIRA, sheet(Strong=1, Sly=7, Wise=1))  # On MediaWiki, with the number of the lost revision.
    table.save(MIRA, sheet(Strong=2, Sly=1, Wise=3))
    assert isinstance(table.sync().trouble, RolledBack)
    assert place.text(MIRA) == sheet(Strong=1, Sly=7, Wise=1)
    assert put_all_back(table).complete
    assert place.text(MIRA) == table.world[MIRA] == sheet(Strong=2, Sly=7, Wise=3)


@pytest.mark.parametrize("accept", [False, True])
def test_a_rollback_changes_nothing_until_it_is_put_back_or_accepted(place, table, tmp_path, accept):
    before = {MIRA: sheet(Strong=1, Sly=1), HARL: OLD, "start": "Game\n"}
    after = before | {MIRA: sheet(Strong=2, Sly=1), ELDER: YOUNG}
    table.start_with(before)
    restore = place.back_up(tmp_path / "backup")
    table.start_with(after)
    restore()
    for _ in range(2):
        assert (type(table.sync().trouble), table.world) == (RolledBack, after)
    assert [hold.page_id for hold in table.store.holds.waiting()] == [ELDER, MIRA]
    if accept:
        table.sync(accept_vanishing=True)
        assert (table.world[MIRA], table.status(ELDER)) == (before[MIRA], Status.VANISHED)
    else:
        assert put_all_back(table).complete
        assert {page_id: place.text(page_id) for page_id in after} == table.world == after
    assert (table.store.holds.waiting(), table.store.holds.to_put_back()) == ([], set())


@pytest.mark.parametrize("place", ["dokuwiki"], indirect=True)
def test_a_restore_that_gives_every_file_a_new_time_is_still_a_rollback(place, table, tmp_path):
    table.start_with({MIRA: sheet(Strong=1, Sly=1), HARL: OLD})
    restore = place.back_up(tmp_path / "backup")
    table.start_with({MIRA: sheet(Strong=2, Sly=1)})
    place.wiki.await_next_second()
    restore(shutil.copy)
    assert table.sync().trouble.page_ids == [MIRA]


@on_both_wikis
def test_a_revert_by_hand_is_no_rollback(place, table):
    pages = {MIRA: sheet(Strong=1, Sly=1), HARL: OLD, **{f"note/n{n}": "Text\n" for n in range(3)}}
    table.start_with(pages).start_with({MIRA: sheet(Strong=2, Sly=1), HARL: OLD + "Deaf 1\n"})
    place.wiki.await_next_second()
    for page_id in (MIRA, HARL):
        place.edit(page_id, pages[page_id])
    assert (table.sync().complete, table.world) == (True, pages)


@pytest.mark.parametrize("place", ["dokuwiki"], indirect=True)
def test_a_file_that_is_edited_on_the_wikis_disk_again_and_again_is_no_rollback(place, table):
    table.start_with({MIRA: sheet(Strong=1, Sly=1)})
    for rating in (2, 3):
        place.wiki.await_next_second()
        place.wiki.file(place.campaign, MIRA).write_text(sheet(Strong=rating, Sly=1))
        assert (table.sync().complete, table.world[MIRA]) == (True, sheet(Strong=rating, Sly=1))


@in_a_folder
@pytest.mark.parametrize(
    ("edit", "one_by_one", "trouble"),
    [
        (lambda text: "Buy pills\n", False, MassOverwriting),
        (lambda text: "Buy pills\n", True, MassOverwriting),
        (lambda text: "", False, MassVanishing),
        (lambda text: text + "Deaf 1\n", False, type(None)),
    ],
)
def test_many_pages_overwritten_are_held_and_many_edited_are_not(place, table, edit, one_by_one, trouble):
    pages = {f"note/n{number}": sheet(Name=number, Gruff=1) for number in range(30)}
    table.start_with(pages)
    for page_id in list(pages)[:12]:
        place.edit(page_id, edit(pages[page_id]))
        if one_by_one:
            table.sync()
    assert type(table.sync().trouble) is trouble
    held = [hold.page_id for hold in table.store.holds.waiting()]
    assert len(held) == (0 if trouble is type(None) else 12)
    assert put_all_back(table).complete
    assert [place.text(page_id) for page_id in held] == [pages[page_id] for page_id in held]


@on_both_wikis
def test_a_restored_backup_sends_nothing_again_that_was_undone(place, table):
    table.start_with({MIRA: sheet(Strong=1, Sly=1), HARL: OLD})
    table.save(MIRA, sheet(Strong=2, Sly=1))
    table.save(ELDER, YOUNG)
    restored = backup_of(table)
    table.sync()
    table.save(MIRA, sheet(Strong=1, Sly=1), "Undo")
    table.save(ELDER, None, "Undo")
    table.save(HARL, OLD + "Deaf 1\n", "Add Deaf")
    table.sync()
    place.wiki.await_next_second()
    place.edit(HARL, OLD + "Deaf 1\nKind 2\n")

    again = restored(place)
    again.save(MIRA, sheet(Strong=2, Sly=5))
    assert again.sync().complete
    assert again.world == {MIRA: sheet(Strong=1, Sly=5), HARL: OLD + "Deaf 1\nKind 2\n"}
    assert (place.text(MIRA), place.text(ELDER)) == (again.world[MIRA], None)
    told = [(each.page_id, each.recovered) for each in again.changes if not each.tidied]
    assert told == [(HARL, "Add Deaf"), (HARL, None), (MIRA, "Undo"), (ELDER, "Undo")]


@on_both_wikis
def test_a_page_that_is_redone_before_a_restart_is_sent_again(place, table):
    table.start_with({"start": "Game\n", ELDER: YOUNG}).start_with({ELDER: None})
    table.save(ELDER, YOUNG)
    table.restart(place.backend())
    assert (table.sync().complete, place.text(ELDER)) == (True, YOUNG)


@on_both_wikis
def test_a_signature_copied_by_a_person_does_not_pass_for_ours(place, table):
    table.start_with({MIRA: sheet(Strong=1, Sly=1)})
    forger = Table(open_wiki(place.site, place.campaign, place.editor, place.wiki.editor_password))
    forger.sync()
    forger.start_with({MIRA: sheet(Strong=99, Sly=1)})
    table.sync()
    assert (table.changes[-1].author.lower(), table.changes[-1].recovered) == (place.editor, None)


@on_both_wikis
def test_a_wiki_is_known_at_a_new_address_and_one_with_copies_of_its_pages_is_not(place, table):
    table.start_with({MIRA: sheet(Strong=1)})
    place.wiki.await_next_second()
    copy = Table(open_wiki(place.site, f"{place.campaign}x", place.wiki.user, place.wiki.password))
    copy.start_with(table.world)
    place.edit(MIRA, sheet(Strong=2))
    moved = Site(place.kind, place.site.api_url.replace("127.0.0.1", "localhost"))
    assert same_wiki(table.store, open_wiki(moved, place.campaign, place.wiki.user, place.wiki.password))
    assert not same_wiki(table.store, copy.backend)


@on_mediawiki
def test_the_revisions_that_format_1_stored_carry_on(place, table):
    table.start_with({MIRA: sheet(Strong=1, Sly=1), HARL: OLD})
    for row in map(table.store.row, (MIRA, HARL)):
        table.store.put(replace(row, base_rev=":".join(row.base_rev.split(":")[:2])))
    table.save(MIRA, sheet(Strong=2, Sly=1))
    place.move(HARL, ELDER)
    place.edit(ELDER, YOUNG)
    assert table.sync().complete
    assert (place.text(MIRA), moves(table)) == (sheet(Strong=2, Sly=1), {HARL: ELDER})


def test_a_picture_that_one_side_has_lost_is_copied_back(place, table):
    pictures = {"here.png": picture("red"), "there.png": picture("blue")}
    table.album.update(pictures)
    table.start_with({MIRA: "Picture here.png\nPicture there.png\n"})
    del table.album["here.png"]
    place.delete_picture("there.png")
    assert table.sync().pictures == 2
    assert (table.album, table.backend.download("there.png")) == (pictures, pictures["there.png"])
    assert table.sync().pictures == 0
