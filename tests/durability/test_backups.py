import io
import json
import sqlite3
import stat
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from app.campaign.backups import backups
from app.campaign.backups.backups import MANIFEST, Backup
from app.campaign.backups.restoring import restore
from app.campaign.library import Library
from app.cli import main
from app.rules.refusal import Refusal
from app.rules.seat import Seat
from app.settings import Settings
from app.web import create_app
from tests.durability.homes import HARL, MIRA, Home, raise_navigation
from tests.support.tables import Person, Table, picture
from tests.wiki_sync.sync.table import once


def back_up(library):
    with closing(Backup(library.data)) as made:
        return b"".join(made)


def repacked(data, changes):
    """A member's new bytes, or None to leave it out."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if content is not None:
                new.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def empty(tmp_path):
    with closing(Library(tmp_path / "elsewhere" / "data")) as opened:
        yield opened


def restored(library, data, name, **options):
    restore(library, io.BytesIO(data), **options)
    return Table(create_app(library, Settings(data=library.data)), library.find(name))


def test_a_backup_holds_secrets_seats_pictures_history_and_unsent_work(saltmarch, library, empty):
    saltmarch["Gita"].do("keep-secret", page=MIRA, text="She sank one.")
    name = saltmarch["Ann"].upload(picture(3))
    change = raise_navigation(saltmarch, 25)["change"]
    saltmarch.edit_by_hand(HARL, "Tide lore 24", "Tide lore 26", sync=False)
    table = restored(empty, back_up(library), "saltmarch")
    gita = Person(table.app, "saltmarch", saltmarch["Gita"].token)
    assert [each["text"] for each in gita.json(MIRA)["secrets"]] == ["She sank one."]
    assert table.campaign.pictures.read(name) == saltmarch.campaign.pictures.read(name)
    assert table.sync()["complete"]
    assert table.report()["balances"] == {"Ann": 38, "Bo": 52, "Gita": None}
    assert "Navigation 25" in table.file(MIRA).read_text()
    gita.do("undo", change=change)
    assert table.report()["balances"]["Ann"] == 45


def test_a_move_in_the_middle_of_a_backup_is_in_it_whole(saltmarch, library, empty, monkeypatch):
    monkeypatch.setattr(backups, "_copy_database", backups._copy_database)
    once(backups, "_copy_database", after=lambda: (raise_navigation(saltmarch, 25), saltmarch.sync()))
    table = restored(empty, back_up(library), "saltmarch")
    assert (table.sync()["received"], table.report()["balances"]["Ann"]) == (0, 38)
    assert [change.action for change in table.campaign.history.latest(Seat(), 9)] == ["raise-trait"]


@pytest.mark.parametrize("place", ["dokuwiki", "mediawiki"], indirect=True)
def test_an_old_backup_beside_a_wiki_that_moved_on_loses_neither_side(table, place, library, empty):
    table["Bo"].do("add-trait", character=HARL, trait="Deaf", rating=1)
    sent_later = back_up(library)
    place.settled()
    raise_navigation(table, 25)
    table["Ann"].do("write-note", title="Map", picture=(name := table["Ann"].upload(picture(3))))
    place.settled()
    table["Ann"].do("add-trait", character=MIRA, trait="Sly", rating=2)
    old = restored(empty, sent_later, table.name)
    Home(old, place.wiki).connect()
    assert Home(old, place.wiki).settled()["balances"] == {"Ann": 38, "Bo": 53, "Gita": None}
    assert (place.text(HARL).count("Deaf"), old.campaign.pictures.has(name)) == (1, True)
    data = back_up(library)
    place.edit(MIRA, {"An envoy": "A spy"})
    newer = restored(empty, data, table.name, replace=True)
    assert Home(newer, place.wiki).settled()["balances"]["Ann"] == 36
    assert [place.text(MIRA).count(each) for each in ("Sly 2", "A spy", "Navigation 25")] == [1, 1, 1]


def test_a_campaign_is_replaced_only_when_asked_and_is_then_set_aside(saltmarch, library):
    data, host = back_up(library), saltmarch.host
    raise_navigation(saltmarch, 25)

    def upload(**form):
        form["file"] = (io.BytesIO(data), "backup.zip")
        return host.client.post("/backups/restore", data=form, headers=host.headers)

    refused = upload()
    assert (refused.status_code, "already has saltmarch" in refused.text) == (422, True)
    assert saltmarch.report()["balances"]["Ann"] == 38
    assert "What it replaced is in" in upload(replace="on").text
    assert saltmarch.report()["balances"]["Ann"] == 45
    [aside] = (library.data / "replaced").iterdir()
    with closing(sqlite3.connect(aside / "campaign.sqlite")) as database:
        assert database.execute("SELECT action FROM changes").fetchall() == [("raise-trait",)]


def test_only_the_host_downloads_a_backup(saltmarch):
    def download(person):
        return person.client.post("/backups/download", headers=person.headers, buffered=True)

    assert download(saltmarch["Gita"]).status_code == 401
    names = zipfile.ZipFile(io.BytesIO(download(saltmarch.host).data)).namelist()
    assert {MANIFEST, "campaigns/saltmarch/campaign.sqlite"} < set(names)
    assert [name for name in names if "/index/" in name or "/cache/" in name] == []


def manifest(**changes):
    return {
        MANIFEST: json.dumps({"format": 1, "made": "2027", "campaigns": ["saltmarch"], "files": 1, **changes})
    }


def from_the_future(data):
    name = "campaigns/saltmarch/campaign.sqlite"
    database = zipfile.ZipFile(io.BytesIO(data)).read(name)
    return repacked(data, {name: database[:60] + (99).to_bytes(4) + database[64:]})


def swollen(data):
    at = data.rindex(b"PK\x01\x02") + 24  # The last member's unpacked size.
    return data[:at] + (4_000_000_000).to_bytes(4, "little") + data[at + 4 :]


def test_bad_backups_are_refused_in_words_and_leave_nothing(saltmarch, library, empty, tmp_path):
    data, database = back_up(library), "campaigns/saltmarch/campaign.sqlite"
    middle = len(data) // 3
    cases = [
        (b"", "damaged"),
        (data[:-100], "damaged"),
        (data[:middle] + bytes(200) + data[middle + 200 :], "damaged"),
        (repacked(data, {MANIFEST: None}), "not a backup that Tablekeep made"),
        (repacked(data, {MANIFEST: '{"format": 2}'}), "newer Tablekeep"),
        (from_the_future(data), "newer Tablekeep"),
        (repacked(data, manifest(campaigns=["../out"])), "list of campaigns is wrong"),
        (repacked(data, {"campaigns/saltmarch/../../../out": "x"}), "outside its campaign"),
        (repacked(data, {"campaigns/saltmarch/..\\..\\..\\out": "x"}), "outside its campaign"),
        (repacked(data, {"campaigns/saltmarch/index/x": "x"}), "belongs in no backup"),
        (repacked(data, {"campaigns/saltmarch/read-pages.cache": "x"}), "belongs in no backup"),
        (repacked(data, {"campaigns/saltmarch/pictures/cache/x.webp": "x"}), "belongs in no backup"),
        (repacked(data, {database: None}), "files are missing"),
        (repacked(data, {database: ""}), "database is empty"),
        (data[:-4] + b"\x7f" + data[-3:], "list of files is wrong"),
        (repacked(data, {database: "Not a database. " * 500}), "damaged"),
        (swollen(data), "far more than any backup"),
    ]
    before = sorted(empty.data.parent.rglob("*"))
    for bad, words in cases:
        with pytest.raises(Refusal, match=f"{words}.* Nothing was restored"):
            restore(empty, io.BytesIO(bad))
        assert sorted(empty.data.parent.rglob("*")) == before


def test_the_commands_make_a_private_file_and_bring_it_back(saltmarch, library, tmp_path):
    def run(*words, data=tmp_path / "fresh"):
        result = CliRunner().invoke(main, [*map(str, words), "--data", str(data)])
        return result.exit_code, result.output

    file = tmp_path / "saved.zip"
    assert run("backup", file)[0] == 2
    assert run("backup", file, data=library.data)[0] == 0
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "is there already" in run("backup", file, data=library.data)[1]
    assert run("restore", file)[1].startswith("Restored saltmarch")
    status, output = run("restore", file)
    assert (status, "--replace" in output) == (1, True)
    assert json.loads(run("status", "saltmarch", "--json")[1]) == saltmarch.report()
    assert run("doctor", "saltmarch")[0] == 0
