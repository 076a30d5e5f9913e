"""A data folder that is full, read-only, damaged or newer than the program."""

import errno
import os
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from app.campaign.library import Library
from app.campaign.people.host_key import HostKey
from app.campaign.storage.data_folder import CannotOpen
from app.settings import Settings
from app.web import create_app
from tests.support.tables import SAMPLES, Person, picture


@contextmanager
def reopened(data, campaign="saltmarch"):
    with closing(Library(data)) as library:
        library.go_live()
        yield library, Person(create_app(library, Settings(data=data)), campaign, library.key.token())


def overwritten(path):
    path.write_bytes(b"not a database" * 500)


def from_the_future(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "words"), [(overwritten, "is damaged"), (from_the_future, "newer Tablekeep")]
)
def test_a_campaign_that_cannot_be_opened_is_left_alone_and_the_others_are_served(
    library, saltmarch, great_city, tmp_path, caplog, spoil, words
):
    library.close()
    path = saltmarch.campaign.folder / "campaign.sqlite"
    spoil(path)
    spoiled = path.read_bytes()
    with reopened(library.data) as (again, host):
        assert host.client.get("/c/great-city/", headers=host.headers).status_code == 200
        assert words in host.get().text
        assert words in host.client.get("/", headers=host.headers).text
        assert host.client.get("/c/saltmarch/").text == host.client.get("/c/nowhere/").text
        assert host.client.get("/health").json == {"status": "degraded"}
        with pytest.raises(CannotOpen, match=words):
            again.import_folder(tmp_path / "saltmarch")
    assert [words in message for message in caplog.messages] == [True]
    assert path.read_bytes() == spoiled


def test_a_folder_of_a_newer_layout_is_refused(tmp_path):
    (tmp_path / "format").write_text("2\n")
    with pytest.raises(CannotOpen, match="newer Tablekeep"):
        Library(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} <= {"format", "lock"}


def test_a_read_only_folder_gives_one_message(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as patch, pytest.raises(CannotOpen) as raised:  # noqa: PT012
        patch.setattr(os, "open", refuse)  # Permissions would not stop root.
        Library(tmp_path)
    assert str(raised.value).startswith(f"{tmp_path} cannot be written to. Let the account")


def test_a_full_disk_refuses_an_action_whole_and_takes_it_once_there_is_room(saltmarch):
    ann, database = saltmarch["Ann"], saltmarch.campaign.database
    note = {"title": "Tides", "text": "Twice a day. " * 5_000, "request_id": "once"}
    database.run("PRAGMA max_page_count = 1")
    reply = ann.attempt("write-note", **note)
    assert (reply.status_code, reply.json["error"]["message"]) == (
        507,
        "That was not saved. The host's data folder is on a full disk. Free some space there, and try again.",
    )
    assert len(saltmarch.campaign.world) == len(saltmarch.campaign.store.texts()) == 8
    assert ann.get().status_code == 200
    database.run("PRAGMA max_page_count = 100000")
    assert ann.json(ann.do("write-note", **note)["page"])["title"] == "Tides"


def test_an_emptied_key_is_replaced_and_never_used(tmp_path):
    (tmp_path / "host.key").write_text("")
    assert len(HostKey(tmp_path).secret) == 64


def test_pictures_are_served_from_a_folder_given_by_a_relative_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with reopened(Path("data")) as (library, host):
        name = library.import_folder(SAMPLES / "saltmarch").pictures.add(picture())
        with host.get(f"pictures/160/{name}") as reply:
            assert (reply.status_code, reply.mimetype) == (200, "image/webp")
        awaited = host.get("pictures/160/mira.jpg")
        assert (awaited.status_code, awaited.mimetype) == (404, "image/svg+xml")
        assert awaited.headers["Cache-Control"] == "no-store"
