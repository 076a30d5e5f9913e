"""One rule for equal names, and what was stored under the earlier one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.campaign.storage import hidden, schema
from app.rules.names import fold, same, slug
from search_index.words import words
from wiki_sync.places import titles

NAMES = [
    "Bjørn",
    "ŁUKASZ",
    "Đorđe",
    "Eiður",
    "Ħamrun",
    "Işık",
    "Æthel",
    "Cœur",
    "Þóra",
    "Mu\u0308ller",
    "Straße",
]


@pytest.mark.parametrize("name", NAMES)
def test_the_rules_search_and_ids_spell_a_name_alike(name):
    assert [fold(name)] == words(name) == [slug(name)] == [titles.slug(name)]


def test_other_scripts_are_not_compared_by_their_sound():
    assert same("O’Brien", "o'brien")
    assert not same("李", "理")


def test_seats_and_hidden_records_of_format_1_still_belong_to_their_owner(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "durability/formats/data-folder-1.zip", tmp_path)
    folder, name = tmp_path / "campaigns/saltmarch", "".join(NAMES[:9]) + "’s"
    earlier = "bjørnłukaszđorđeeiðurħamrunisıkæthelcœurþora’s"
    with closing(sqlite3.connect(folder / schema.DATABASE)) as old, old:
        old.execute("UPDATE tokens SET name = ?", [earlier])
        old.execute("UPDATE changes SET private_to = ?", [earlier])
        old.execute("UPDATE hidden SET key = ?1, record = json_set(record, '$.key', ?1)", [earlier])
        old.execute(
            "UPDATE hidden_revisions SET before = NULL, after = json_set(after, '$.key', ?)", [earlier]
        )
    with closing(schema.open_database(folder)) as new:
        assert set(new.run("SELECT name FROM tokens UNION SELECT private_to FROM changes")) == {(fold(name),)}
        assert {each.key for each in hidden.load_all(new)} == {fold(name)}
        assert {json.loads(after)["key"] for (after,) in new.run("SELECT after FROM hidden_revisions")} == {
            fold(name)
        }
