"""What every backend promises, as a plain user, on a folder and on both real wikis."""

import secrets

import pytest
import requests

from tests.wiki_sync.sync.table import MIRA, Crash, Table, fail, once, picture, record_calls, sheet
from wiki_sync.backends.base import Edit, Page
from wiki_sync.errors import PictureTaken, Refused, Slow, Stale
from wiki_sync.rows import Status


def edit(page_id, text, expected=None):
    return Edit(page_id, text, expected, "Play", secrets.token_hex(4))


def test_a_page_is_created_listed_read_changed_deleted_and_created_again(place):
    backend, text = place.backend(), "Zoë <b> & 龍 🐉\n\n  * two\n"
    assert backend.listing() == {}
    first = backend.write(edit(MIRA, text)).page
    assert backend.listing() == {MIRA: first.rev}
    assert backend.read({MIRA: first.rev}) == {MIRA: Page(text, first.rev)}
    second = backend.write(edit(MIRA, "Changed\n", first.rev)).page
    assert place.text(MIRA) == "Changed\n"
    assert backend.write(edit(MIRA, None, second.rev)).page is None
    assert (backend.listing(), place.text(MIRA)) == ({}, None)
    again = backend.write(edit(MIRA, "Again\n"))
    assert (again.page.text, again.crossed, again.warning) == ("Again\n", None, "")


def test_a_write_never_replaces_what_it_did_not_expect(place):
    backend = place.backend()
    first = backend.write(edit(MIRA, "One\n")).page
    place.edit(MIRA, "Two\n")
    for stale in (edit(MIRA, "Ours\n", first.rev), edit(MIRA, "Ours\n"), edit(MIRA, None, first.rev)):
        with pytest.raises(Stale):
            backend.write(stale)
        assert backend.arrival(stale) is None
    assert place.text(MIRA) == "Two\n"


@pytest.mark.parametrize("page_id", ["../outside", "a/" + "x" * 300])
def test_an_id_that_the_place_cannot_hold_is_refused(place, page_id):
    backend = place.backend()
    with pytest.raises((Refused, Stale) if place.kind == "folder" else Refused):
        backend.write(edit(page_id, "Text\n"))
    assert backend.listing() == {}


def test_pictures_go_up_once_come_down_and_are_never_replaced(place):
    backend, red = place.backend(), picture("red")
    assert backend.download("red.png") is None
    for name in ("red.png", "red.png", "same-again.png"):
        backend.upload(name, red)
        assert backend.download(name) == red
    with pytest.raises(PictureTaken):
        backend.upload("red.png", picture("blue"))
    assert backend.download("red.png") == red


def test_edits_on_both_sides_merge_and_name_their_author(place, table):
    table.start_with({MIRA: sheet(Strong=10, Big=10)})
    place.edit(MIRA, sheet(Strong=10, Big=30))
    table.save(MIRA, sheet(Strong=25, Big=10))
    assert table.sync().complete
    assert place.text(MIRA) == table.world[MIRA] == "Strong 25\nBig 30\n"
    (change,) = table.changes
    assert (change.author and change.author.lower(), change.tidied) == (place.editor, False)
    if place.kind != "folder":
        assert "Big 30" in requests.get(table.backend.url(MIRA)).text

    calls = record_calls(table.backend, "listing", "read", "write", "arrival", "download")
    assert table.sync().complete
    assert calls == ["listing"]


def test_a_fresh_store_gets_every_page_and_picture_back(place, table):
    table.album["mira.png"] = picture()
    table.start_with({MIRA: "Picture mira.png\n", "start": "Game Panorama\n"})
    fresh = Table(place.backend())
    assert fresh.sync().complete
    assert fresh.world == {MIRA: "Picture mira.png\n", "start": "Game Panorama\n"}
    assert fresh.album == {"mira.png": picture()}


def test_a_move_is_followed_and_takes_unsent_work_along(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    place.move(MIRA, "character/voss")
    table.save(MIRA, sheet(Strong=25))
    assert table.sync().complete
    assert table.world == {"character/voss": "Strong 25\n"}
    assert place.text("character/voss") == "Strong 25\n"
    assert [(c.page_id, c.moved_to, c.moved_from) for c in table.changes] == [
        (MIRA, "character/voss", None),
        ("character/voss", None, MIRA),
    ]


def test_a_vanished_page_keeps_its_text_and_can_be_put_back(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    place.delete(MIRA)
    assert table.sync().waiting == {Status.VANISHED: 1}
    assert (table.world, place.text(MIRA)) == ({MIRA: "Strong 10\n"}, None)
    table.store.put_back(MIRA)
    assert table.sync().complete
    assert place.text(MIRA) == "Strong 10\n"


def test_a_change_whose_reply_was_lost_can_still_be_undone(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    table.save(MIRA, sheet(Strong=10, Big=5))
    once(table.backend, "write", after=fail(Slow()))
    assert isinstance(table.sync().trouble, Slow)
    table.save(MIRA, sheet(Strong=10))
    assert table.sync().complete
    assert place.text(MIRA) == table.world[MIRA] == "Strong 10\n"
    assert table.changes == []


def test_a_change_reverted_by_hand_after_a_crash_is_not_made_again(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    table.save(MIRA, sheet(Strong=25))
    once(table.backend, "write", after=fail(Crash()))
    with pytest.raises(Crash):
        table.sync()
    if place.kind == "dokuwiki":
        place.wiki.await_next_second()
    place.edit(MIRA, sheet(Strong=10))
    table.restart(place.backend())
    assert table.sync().complete
    assert place.text(MIRA) == table.world[MIRA] == "Strong 10\n"
