"""A campaign's database file, and the version of its format.

The folder `migrations/N` holds the SQL that turns format N − 1 into format N, one file for each subject.
A new database goes through all of them, so it cannot differ from an upgraded one. Never change a released
step. The sync's tables are `wiki_sync`'s own, which adds whichever are missing.
"""

import sqlite3
from pathlib import Path

from app.campaign.storage.data_folder import newer
from app.rules.refusal import Refusal
from wiki_sync import store
from wiki_sync.database import Database

DATABASE = "campaign.sqlite"
FORMAT = 2
MOST_PAGES = 50_000
MIGRATIONS = Path(__file__).parent.with_name("migrations")


def open_database(folder: Path) -> Database:
    path = folder / DATABASE
    if path.exists() and not path.stat().st_size and any(each.is_dir() for each in folder.iterdir()):
        raise sqlite3.DatabaseError("its database is empty")  # SQLite would take it for a new one.
    database = Database(path)
    try:
        [(found,)] = database.run("PRAGMA user_version")
        if found > FORMAT:
            raise newer(folder)
        database.connection.executescript(_upgrade(found) if found < FORMAT else store.SCHEMA)
    except BaseException:
        database.close()  # This also rolls back half an upgrade.
        raise
    return database


def _upgrade(found: int) -> str:
    steps = [
        path.read_text(encoding="utf-8")
        for number in range(found + 1, FORMAT + 1)
        for path in sorted((MIGRATIONS / str(number)).glob("*.sql"))
    ]
    return "\n".join(["BEGIN;", store.SCHEMA, *steps, f"PRAGMA user_version = {FORMAT};", "COMMIT;"])


def need_room(pages: int) -> None:
    if pages > MOST_PAGES:
        raise Refusal(
            "too-many-pages",
            f"A campaign holds {MOST_PAGES:,} pages, and this would make {pages:,}. Start a second campaign.",
        )


def setting(database: Database, name: str) -> str:
    return next((value for (value,) in database.run("SELECT value FROM settings WHERE name = ?", name)), "")


def set_setting(database: Database, name: str, value: str) -> None:
    database.run("REPLACE INTO settings VALUES (?, ?)", name, value)
