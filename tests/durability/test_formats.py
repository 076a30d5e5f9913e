"""What earlier releases wrote must open in this one. Add a sample for each new format, and remake none."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from app.campaign.backups import backups
from app.campaign.backups.restoring import Restoring
from app.campaign.library import Library
from app.campaign.storage import data_folder, hidden, schema
from app.settings import Settings
from app.web import create_app
from tests.durability.homes import HARL, MIRA
from tests.support.tables import Person, Table

FORMATS = Path(__file__).with_name("formats")
GITAS_TOKEN = "Ztl_5v2G5BwaIe9-AcrXpuAD"
RAISE = 4
"""The change that raised Mira's Navigation to 25, and had not been sent."""
KINDS = ["hidden-danger", "other-side", "sealed-bid", "secret", "tray-picture"]


def test_a_new_format_or_kind_of_hidden_record_needs_a_new_sample():
    assert (data_folder.FORMAT, schema.FORMAT, backups.FORMAT) == (1, 1, 1)
    assert sorted(hidden.kinds()) == KINDS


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
