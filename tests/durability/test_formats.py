"""What earlier releases wrote must open in this one. Add a sample for each new format, and remake none."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.campaign.backups.restoring import Restoring
from app.campaign.library import Library
from app.campaign.storage import hidden, schema
from app.settings import Settings
from app.web import create_app
from tests.durability.homes import HARL, MIRA
from tests.support.tables import Person, Table

FORMATS = Path(__file__).with_name("formats")
GITAS_TOKEN = "Ztl_5v2G5BwaIe9-AcrXpuAD"
RAISE = 4
"""The change that raised Mira's Navigation to 25, and had not been sent."""
KINDS = ["hidden-danger", "other-side", "sealed-bid", "secret", "tray-picture"]


def test_every_kind_of_hidden_record_that_was_released_is_still_known():
    assert set(KINDS) <= set(hidden.kinds())


@pytest.fixture
def first_format(tmp_path):
    shutil.unpack_archive(FORMATS / "data-folder-1.zip", tmp_path / "data")
    return tmp_path / "data/campaigns/saltmarch"


def layout(connection):
    tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_schema ORDER BY name")]
    columns = {name: connection.execute(f"PRAGMA table_info({name})").fetchall() for name in tables}
    return connection.execute("PRAGMA user_version").fetchone(), columns


def test_an_upgraded_database_is_laid_out_like_a_new_one(first_format, tmp_path):
    with closing(schema.open_database(first_format)) as old, closing(schema.open_database(tmp_path)) as new:
        assert layout(old.connection) == layout(new.connection)
        assert layout(old.connection)[0] == (schema.FORMAT,)


def test_an_upgrade_that_fails_changes_nothing(first_format, tmp_path, monkeypatch):
    shutil.copytree(schema.MIGRATIONS, tmp_path / "steps")
    (tmp_path / f"steps/{schema.FORMAT}/zz.sql").write_text("DROP TABLE revisions; SELECT * FROM missing;")
    monkeypatch.setattr(schema, "MIGRATIONS", tmp_path / "steps")
    with closing(sqlite3.connect(first_format / schema.DATABASE)) as connection:
        before = layout(connection)
        with pytest.raises(sqlite3.OperationalError, match="missing"):
            schema.open_database(first_format)
        assert layout(connection) == before


@pytest.fixture(params=["data-folder-1.zip", "backup-1.zip"])
def old(request, tmp_path):
    if request.param.startswith("data-folder"):
        shutil.unpack_archive(FORMATS / request.param, tmp_path / "data")
    with closing(Library(tmp_path / "data")) as library:
        if request.param.startswith("backup"):
            Restoring(file=FORMATS / request.param).make(library, lambda stage, done, total: None)
        yield library


def test_the_first_format_opens_with_everything_in_it(old):
    app = create_app(old, Settings(data=old.data))
    table, city = (Table(app, old.find(name)) for name in ("saltmarch", "great-city"))
    records = [record for each in (table, city) for record in hidden.load_all(each.campaign.database)]
    assert sorted(record.kind for record in records) == KINDS
    gita = Person(app, "saltmarch", GITAS_TOKEN)
    assert [each["text"] for each in gita.json(MIRA)["secrets"]] == ["She sank one."]
    assert gita.get("pictures/160/mira.jpg").status_code == 200
    assert (city.campaign.wiki.account.user, city.campaign.wiki.password()) == ("tablekeep", "sample")
    assert city.report()["denizens"] == {"denizen/zoe": {"net_energy": 5}}

    assert [(each["page"], each["status"]) for each in table.sync()["waiting"]] == [(HARL, "conflict")]
    assert "Navigation 25" in table.file(MIRA).read_text(encoding="utf-8")
    gita.do("settle-conflict", page=HARL, keep="theirs")
    gita.do("undo", change=RAISE)
    assert table.report()["balances"] == {"Ann": 45, "Bo": 52, "Gita": None}


def test_the_second_format_opens_with_its_drafts_pins_and_pleas(app, library):
    Restoring(file=FORMATS / "backup-2.zip").make(library, lambda stage, done, total: None)
    table = Table(app, library.find("saltmarch"))
    gita, bo = table["Gita"], table["Bo"]

    assert [each["title"] for each in gita.json("drafts")["drafts"]["entries"]] == ["The plot"]
    assert ["Old Harl" in each.html("map/coast") for each in (gita, bo)] == [True, False]
    assert "Mira Voss" in bo.html("map/coast")
    assert [each["notes"] for each in bo.json("recap")["drafts"]] == ["We sailed."]
    [plea] = gita.json()["pleas"]
    gita.do("allow-move", key=plea["key"])
    assert "Navigation 900" in table.text(MIRA)
