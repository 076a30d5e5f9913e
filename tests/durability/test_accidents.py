"""Accidents on either side, as those who keep the record meet them."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from app.campaign.wiki.connection import Wiki
from tests.durability.homes import HARL, MIRA, Home, follow, login, needs, raise_navigation
from tests.durability.test_backups import back_up, empty, restored  # noqa: F401
from tests.wiki_sync.sync.table import fail
from wiki_sync.errors import Down

on_both_wikis = pytest.mark.parametrize("place", ["dokuwiki", "mediawiki"], indirect=True)
in_a_folder = pytest.mark.parametrize("place", ["folder"], indirect=True)
ELDER = "character/elder"


def post(person, url, /, **fields):
    return person.client.post(url, data=fields, headers=person.headers)


def test_young_harl_gets_neither_the_trait_nor_the_secret_nor_the_links_of_old_harl(table, place):
    table["Gita"].do("keep-secret", page=HARL, text="He sank the Gull.")
    table["Ann"].do("describe", page=MIRA, text="Owes [[character/old-harl|Old Harl]].")
    place.settled()
    table["Bo"].do("add-trait", character=HARL, trait="Deaf", rating=1)
    young = place.text(HARL).replace("Old Harl", "Young Harl")
    if place.kind == "mediawiki":
        young = "A boy.\n"
    place.by_hand.move(HARL, ELDER)
    place.by_hand.edit(HARL, young)
    place.settled()
    vault = table.campaign.vault
    assert (place.text(HARL), "Deaf 1" in place.text(ELDER)) == (young, True)
    assert (len(vault.about(HARL)), len(vault.about(ELDER))) == (0, 1)
    assert ELDER in table.campaign.world.page(MIRA).links


def test_one_tap_puts_back_what_a_restored_wiki_has_lost(table, place, tmp_path):
    restore = place.by_hand.back_up(tmp_path / "backup")
    raise_navigation(table, 25)
    table["Ann"].do("write-note", title="Loot", text="A brass key.")
    report = place.settled()
    restore()
    assert "gone back to an earlier state" in table.sync()["trouble"]
    screen = table["Bo"].html("wiki")
    lost = 2 if place.kind == "folder" else 3  # A wiki had the note's index too.
    assert (f"Put all {lost} back" in screen, "Navigation 18" in screen, table.report()) == (
        True,
        True,
        report,
    )
    table["Bo"].do("put-all-back")
    assert place.settled() == report
    assert ("Navigation 25" in place.text(MIRA), "brass key" in place.text("note/loot")) == (True, True)
    assert needs(table["Bo"]) == []


@on_both_wikis
def test_a_restored_backup_lists_no_move_of_ours_as_a_hand_edit(table, place, library, empty):  # noqa: F811
    move = raise_navigation(table, 25)
    backup = back_up(library)
    place.settled()
    table["Ann"].do("undo", change=move["change"])
    table["Bo"].do("add-trait", character=HARL, trait="Deaf", rating=1)
    report = place.settled()
    again = restored(empty, backup, table.name)
    Home(again, place.wiki).connect()
    assert (again.report(), "Navigation 18" in place.text(MIRA)) == (report, True)
    assert (needs(again["Bo"]), "Deaf" in again["Bo"].html("changes")) == ([], True)


@on_both_wikis
def test_at_a_new_address_separate_edits_still_merge(table, place):
    raise_navigation(table, 25)
    place.edit(MIRA, {"An envoy": "A spy"})
    table.campaign.wiki.loop.syncer.backend.listing = fail(Down())  # The old address is dead.
    job = place.try_to_connect(url=place.wiki.url.replace("127.0.0.1", "localhost"))
    assert (job["error"], job["result"]["complete"]) == ("", True)
    assert ("Navigation 25" in place.text(MIRA), "A spy" in table.text(MIRA)) == (True, True)


@pytest.mark.parametrize("button", [{}, {"test": "yes"}])
def test_opening_a_wikis_campaign_never_moves_ours_of_that_name(table, dokuwiki, button):
    assert 'name="opening"' in table.host.client.get("/connect", headers=table.host.headers).text
    reply = post(
        table.host, "/connect", campaign=table.name.upper(), opening="yes", **login(dokuwiki), **button
    )
    assert ("You already have a campaign" in reply.text, 'name="opening"' in reply.text) == (True, True)
    assert (table.campaign.wiki.account, dokuwiki.text(table.name, "start")) == (None, None)


@in_a_folder
def test_a_sync_that_cannot_commit_leaves_nothing_in_memory(table, place):
    report, connection = table.report(), table.campaign.database.connection
    place.edit(MIRA, {"Navigation 18": "Navigation 30"})
    connection.set_authorizer(lambda _, what, *__: sqlite3.SQLITE_DENY * (what == "COMMIT"))
    with pytest.raises(sqlite3.DatabaseError):
        table.campaign.wiki.loop.syncer.sync_once()
    connection.set_authorizer(None)
    assert table.report() == report
    place.edit(MIRA, {"Navigation 30": "Navigation 18"})
    table["Ann"].do("add-trait", character=MIRA, trait="Sly", rating=1)
    place.settled()
    assert ("Navigation 18" in place.text(MIRA), "Sly 1" in place.text(MIRA)) == (True, True)


@pytest.mark.parametrize("place", ["dokuwiki"], indirect=True)
@pytest.mark.parametrize("damage", [b'{"http://127.0', b"", b"[]", b"\xff\x00"])
def test_half_a_password_file_only_asks_for_the_password(table, place, damage):
    (table.campaign.folder / "wiki-password.json").write_bytes(damage)
    table.campaign.wiki.close()
    table.campaign.wiki = Wiki(table.campaign.record, table.campaign.pictures)
    raise_navigation(table, 25)
    assert "Connect again to give it" in table.sync()["trouble"]
    place.connect()
    assert "Navigation 25" in place.text(MIRA)


def test_connect_says_when_the_pictures_were_refused(app, table, mediawiki):
    mediawiki.configure("$wgEnableUploads = false;")
    job = follow(app, "/api/connect", {"campaign": table.name, **login(mediawiki)})
    screen = table.host.client.get(f"/jobs/{job['id']}", headers=table.host.headers).text
    assert ("Every page has arrived" in screen, "did not arrive" in screen) == (False, True)


@in_a_folder
@pytest.mark.parametrize("prefix", ["", "/api"])
def test_syncs_that_wait_for_a_hanging_wiki_give_their_threads_back(table, place, prefix, monkeypatch):
    monkeypatch.setattr("app.campaign.wiki.sync_requests.GLANCE", 0.05)
    backend, keeper = table.campaign.wiki.loop.syncer.backend, table["Bo"]
    answer, listings, listing = threading.Event(), [], backend.listing
    backend.listing = lambda: listings.append(answer.wait(60)) or listing()
    with ThreadPoolExecutor(8) as threads:
        asked = [threads.submit(post, keeper, f"{prefix}{keeper.base}sync") for _ in range(8)]
        try:
            replies = as_completed(asked, timeout=30)
            assert {next(replies).result().status_code for _ in range(6)} == {200 if prefix else 303}
            assert "slow to answer" in keeper.html("wiki")
        finally:
            answer.set()
    assert (table.sync()["complete"], len(listings) <= 3) == (True, True)
