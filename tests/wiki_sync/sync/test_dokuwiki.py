"""The traps of a real DokuWiki."""

import os
import time

import pytest

from tests.wiki_sync.sync.table import MIRA, Table, fail, once, picture, sheet
from wiki_sync.backends.base import Edit
from wiki_sync.errors import LoginRefused, MassVanishing, NoAccess, Refused, Slow
from wiki_sync.rows import Status

pytestmark = pytest.mark.parametrize("place", ["dokuwiki"], indirect=True)


def write_file(place, page_id, data, age=100):
    """As somebody with a shell would: no change log, no index."""
    file = place.wiki.file(place.campaign, page_id)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    os.utime(file, (time.time() - age,) * 2)


def before_put(table, action):
    once(table.backend._api, "call", before=action, when=lambda method, *_: method == "wiki.putPage")


def save_an_old_form(place, form, text):
    assert place.wiki.save_editor(form, text)


def locks(place):
    return (place.wiki.folder / "data/locks").glob("*.lock")


def form_whose_lock_ran_out(place):
    form = place.wiki.open_editor(place.campaign, MIRA)
    for lock in locks(place):
        lock.unlink()
    return form


@pytest.fixture
def acl(place):
    file = place.wiki.folder / "conf/acl.auth.php"
    usual = file.read_text()
    yield lambda scope, level: file.write_text(f"{usual}{place.campaign}:{scope}\ttablekeep\t{level}\n")
    file.write_text(usual)


def test_an_open_editor_holds_up_only_its_page(place, table):
    table.start_with({MIRA: sheet(Strong=10, Big=10)})
    form = place.wiki.open_editor(place.campaign, MIRA)
    table.save(MIRA, sheet(Strong=25, Big=10))
    table.save("start", "Game Panorama\n")
    assert table.sync().waiting == {Status.STUCK: 1}
    assert "open in the wiki's editor" in table.reason()
    assert place.text("start") == "Game Panorama\n"
    save_an_old_form(place, form, sheet(Strong=10, Big=30))
    assert table.sync().complete
    assert place.text(MIRA) == "Strong 25\nBig 30\n"


def test_a_lock_lost_to_a_simultaneous_editor_is_not_taken_for_spam(place, table):
    table.save(MIRA, sheet(Strong=10))
    before_put(table, lambda: [lock.write_text("player") for lock in locks(place)])
    table.sync()
    assert "open in the wiki's editor" in table.reason()


def test_spam_is_not_taken_for_saved_and_leaves_no_lock(place, table):
    table.save(MIRA, "Says wow gold\n")
    assert table.sync().waiting == {Status.STUCK: 1}
    assert "spam filter" in table.reason()
    assert place.text(MIRA) is None
    assert place.wiki.open_editor(place.campaign, MIRA)["id"] == f"{place.campaign}:character:mira"


def test_quick_saves_each_keep_their_revision_and_are_not_minor(place, table):
    for value in (1, 2, 3):
        table.start_with({MIRA: sheet(Strong=value)})
    history = place.wiki.history(place.campaign, MIRA)
    assert len({entry["timestamp"] for entry in history}) == 3
    assert [entry["type"] for entry in history] == ["E", "E", "C"]


def test_an_old_form_meets_the_conflict_screen_after_our_save(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    form = form_whose_lock_ran_out(place)
    table.start_with({MIRA: sheet(Strong=25)})
    assert not place.wiki.save_editor(form, sheet(Strong=10, Big=1))
    assert place.text(MIRA) == "Strong 25\n"


def test_an_edit_between_our_check_and_our_save_is_fetched_from_history(place, table):
    table.start_with({MIRA: sheet(Strong=10, Big=10)})
    form = form_whose_lock_ran_out(place)
    table.save(MIRA, sheet(Strong=25, Big=10))
    before_put(
        table,
        lambda: (save_an_old_form(place, form, sheet(Strong=10, Big=30)), place.wiki.await_next_second()),
    )
    assert table.sync().complete
    assert place.text(MIRA) == table.world[MIRA] == "Strong 25\nBig 30\n"
    assert [(change.author, change.tidied) for change in table.changes] == [("player", False)]


def test_an_edit_destroyed_in_the_second_of_our_save_is_reported(place, table):
    table.start_with({MIRA: sheet(Strong=10, Big=10)})
    form = form_whose_lock_ran_out(place)
    table.save(MIRA, sheet(Strong=25, Big=10))
    before_put(
        table,
        lambda: (place.wiki.await_next_second(), save_an_old_form(place, form, sheet(Strong=10, Big=30))),
    )
    assert table.sync().complete
    # On a busy machine the two saves can miss each other's second, and then nothing is lost.
    assert (place.text(MIRA), "very second" in table.store.notices().get(MIRA, "")) in [
        ("Strong 25\nBig 10\n", True),
        ("Strong 25\nBig 30\n", False),
    ]


def test_a_hand_edit_right_on_top_of_ours_loses_neither(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    table.save(MIRA, sheet(Strong=25))
    once(table.backend, "arrival", before=lambda: place.edit(MIRA, sheet(Strong=25, Big=30)))
    table.sync()
    assert table.sync().complete
    assert place.text(MIRA) == table.world[MIRA] == "Strong 25\nBig 30\n"
    assert table.store.notices() == {}


def test_a_save_is_found_behind_more_than_a_page_of_history(place, table):
    place.wiki.configure("$conf['recent'] = 2;")
    table.start_with({MIRA: sheet(Strong=10)})
    table.save(MIRA, sheet(Strong=25))
    once(table.backend, "write", after=fail(Slow()))
    table.sync()
    for value in (30, 35):
        place.wiki.await_next_second()
        place.edit(MIRA, sheet(Strong=value))
    assert table.sync().complete
    assert table.world[MIRA] == "Strong 35\n"


def test_files_changed_on_disk_are_read_and_can_be_saved_again(place, table):
    write_file(place, MIRA, b"Strong 10\nNote a\x0cb\x01\n")
    write_file(place, "windows", b"\n One\r\nTwo\r\n\r\n")
    write_file(place, "blank", b" \n")
    assert table.sync().complete
    assert table.world == {MIRA: "Strong 10\nNote a\x0cb\x01\n", "windows": "\n One\nTwo\n\n"}
    table.save(MIRA, "Strong 25\nNote a\x0cb\x01\n")
    table.save("windows", "One\r\nThree\r\n")
    table.save("blank", "Filled\n")
    assert table.sync().complete
    assert place.text(MIRA) == "Strong 25\nNote a\x0cb\x01\n"
    assert place.text("windows") == table.world["windows"] == "One\nThree\n"
    assert place.text("blank") == "Filled\n"


def test_neither_a_template_nor_an_empty_read_is_taken_for_the_page(place, table):
    write_file(place, "character/_template", b"Name here\n")
    write_file(place, MIRA, b"Strong 10\n" * 30)  # A short page is read at once, in case it is a redirect.
    listing = table.backend.listing()
    assert list(listing) == [MIRA]
    write_file(place, MIRA, b"")
    assert table.backend.read(listing) == {}
    place.wiki.file(place.campaign, MIRA).unlink()
    assert table.backend.read(listing) == {}
    table.start_with({"character/new": "Strong 5\n"})


@pytest.mark.parametrize("page_id", ["character/???", "???", "Émile"])
def test_an_id_that_the_wiki_would_change_writes_no_other_page(place, table, page_id):
    with pytest.raises(Refused, match="cannot have a page called"):
        table.backend.write(Edit(page_id, "Text\n", None, "", "abcd"))
    assert table.backend.listing() == {}
    assert not (place.wiki.folder / f"data/pages/{place.campaign}.txt").exists()


def test_a_denied_namespace_is_not_taken_for_deleted(place, table, acl):
    table.start_with({MIRA: "Strong 10\n", "start": "Game Panorama\n"})
    acl("*", 0)
    assert isinstance(table.sync().trouble, MassVanishing)
    assert table.store.counts() == {}


def test_missing_rights_are_named_for_pages_and_pictures(place, table, acl):
    table.start_with({MIRA: "Strong 10\n"})
    table.album["mira.png"] = picture()
    table.save(MIRA, "Picture mira.png\n")
    table.save("new", "Text\n")
    acl("*", 2)
    assert table.sync().waiting == {Status.STUCK: 1}
    assert "no right" in table.reason("new")
    assert "no right" in table.store.pictures.problems()[0].reason
    assert place.text(MIRA) == "Picture mira.png\n"
    acl("*", 1)
    table.save(MIRA, "Strong 5\n")
    table.sync()
    assert "no right" in table.reason()


def test_a_kind_of_picture_that_the_wiki_does_not_take_is_refused_in_words(place, table):
    with pytest.raises(Refused, match="JPEG and PNG"):
        table.backend.upload("mira.tiff", picture(kind="TIFF"))


def test_a_lost_login_is_renewed_and_a_wrong_one_reported(place, table):
    table.sync()
    table.backend._api.web.cookies.clear()
    table.start_with({MIRA: "Strong 10\n"})
    assert next(table.backend.journal.entries(MIRA, None)).author == "tablekeep"
    assert isinstance(Table(place.backend("wrong")).sync().trouble, LoginRefused)


@pytest.mark.parametrize(
    ("php", "setting"),
    [("$conf['remote'] = 0;", "'remote'"), ("$conf['remoteuser'] = '@admin';", "'remoteuser'")],
)
def test_an_api_that_is_closed_later_names_its_setting(place, table, php, setting):
    table.sync()
    place.wiki.configure(php)
    trouble = table.sync().trouble
    assert isinstance(trouble, NoAccess)
    assert setting in str(trouble)
