"""Damage to one campaign is noticed, and costs no other. A backup holds no password."""

import io
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from app.campaign.backups.backups import Backup
from app.campaign.backups.restoring import restore
from app.campaign.library import Library
from app.campaign.storage import passwords, verifying
from app.cli import main
from tests.durability.homes import MIRA
from tests.durability.test_backups import back_up, repacked

BLOCK = 4096


def run(*words, **options):
    result = CliRunner().invoke(main, [*map(str, words)], **options)
    return result.exit_code, result.output


@pytest.fixture
def database(saltmarch, great_city, library):
    """Of Saltmarch, beside another campaign, with the server stopped."""
    saltmarch["Ann"].do("write-note", title="Long", text="The tide turns. " * 1000)
    saltmarch["Gita"].do("keep-secret", page=MIRA, text="She sank one. " * 1000)
    library.close()
    return library.folder("saltmarch") / "campaign.sqlite"


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return [connection.execute(f"SELECT * FROM {each}").fetchall() for each in ("pages", "hidden")]


def test_no_zeroed_block_of_the_pages_or_the_secrets_goes_unnoticed(database):
    sound, whole = contents(database), database.read_bytes()
    assert not verifying.damage(database)
    for at in range(0, len(whole), BLOCK):
        database.write_bytes(whole[:at] + bytes(BLOCK) + whole[at + BLOCK :])
        assert verifying.damage(database) or contents(database) == sound


@pytest.mark.parametrize("keep", [0, 2 * BLOCK], ids=["emptied", "zeroed"])
def test_a_damaged_campaign_is_left_out_of_a_backup_which_says_so(database, library, tmp_path, keep):
    whole = database.read_bytes()
    database.write_bytes((keep and whole[:keep] + bytes(BLOCK) + whole[keep + BLOCK :]) or b"")
    status, output = run("backup", tmp_path / "saved.zip", "--data", library.data)
    assert (status, "Saved great-city" in output, "saltmarch is damaged" in output) == (1, True, True)
    assert run("restore", tmp_path / "saved.zip", "--data", tmp_path / "fresh")[0] == 0
    assert run("backup", tmp_path / "none.zip", "--campaign", "saltmarch", "--data", library.data)[0] == 2
    assert not (tmp_path / "none.zip").exists()
    with closing(Library(library.data)) as reopened:
        reopened.campaigns()
        reopened.look_for_damage()
        assert list(reopened.damaged) == ["saltmarch"]


def test_a_campaign_that_is_damaged_in_a_backup_keeps_no_other_from_coming_back(database, library, tmp_path):
    data = repacked(back_up(library), {"campaigns/saltmarch/campaign.sqlite": b""})
    with closing(Library(tmp_path / "fresh")) as fresh:
        restored = restore(fresh, io.BytesIO(data))
        assert (fresh.names(), list(restored.left_out)) == (["great-city"], ["saltmarch"])


def test_the_host_downloads_and_restores_campaigns_one_by_one(saltmarch, great_city, library):
    def post(path, **form):
        return saltmarch.host.client.post(path, data=form, headers=saltmarch.host.headers, buffered=True)

    one = zipfile.ZipFile(io.BytesIO(post("/backups/download", campaign="great-city").data))
    assert not any("saltmarch" in name for name in one.namelist())
    both = post("/backups/download").data
    for table in (saltmarch, great_city):
        table["Ann"].do("write-note", title="Later")
    choice = post("/backups/restore", file=(io.BytesIO(both), "backup.zip")).text
    [address] = re.findall(r'action="(/backups/restore/\w+)"', choice)
    assert "already has saltmarch" in post(address, campaign="saltmarch").text
    assert "Restored" in post(address, campaign="saltmarch", replace="on").text
    assert [table.host.get("note/later").status_code for table in (saltmarch, great_city)] == [404, 200]
    assert post(address, campaign="saltmarch").status_code == 404


@pytest.mark.parametrize("place", ["dokuwiki"], indirect=True)
def test_a_backup_holds_no_password_and_a_restore_asks_for_it(table, place, library, tmp_path):
    file, fresh = tmp_path / "saved.zip", ("--data", tmp_path / "fresh")
    with closing(Backup(library.data)) as made:
        file.write_bytes(b"".join(made))
    with zipfile.ZipFile(file) as archive:
        assert not any(place.wiki.password.encode() in archive.read(name) for name in archive.namelist())
    status, output = run("restore", file, *fresh, input="")
    assert (status, "until you run: tablekeep connect" in output) == (0, True)
    assert run("restore", file, "--replace", *fresh, input=f"{place.wiki.password}\n")[0] == 0
    assert "password" not in run("restore", file, "--replace", *fresh)[1]
    assert run("sync", table.name, *fresh)[0] == 0


def test_half_a_password_file_holds_no_password(tmp_path):
    (tmp_path / passwords.PASSWORDS).write_text('{"http://wi')
    assert passwords.read(tmp_path) == {}
    passwords.keep(tmp_path, "address", "word")
    assert passwords.read(tmp_path) == {"address": "word"}


def test_an_emptied_format_file_is_written_again(tmp_path):
    (tmp_path / "format").write_bytes(b"\0\0")
    Library(tmp_path).close()
    assert (tmp_path / "format").read_text() == "1\n"
