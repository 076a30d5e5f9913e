"""A campaign's database file, and the version of its format."""

from pathlib import Path

from app.campaign.people import seats
from app.campaign.storage import hidden, history
from app.campaign.storage.data_folder import newer
from app.rules.refusal import Refusal
from wiki_sync import store
from wiki_sync.database import Database

DATABASE = "campaign.sqlite"
FORMAT = 1
MOST_PAGES = 50_000
_SETTINGS = "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);"


def open_database(folder: Path) -> Database:
    database = Database(folder / DATABASE)
    [(found,)] = database.run("PRAGMA user_version")
    if found > FORMAT:
        database.close()
        raise newer(folder)
    if found == 0:
        tables = "".join((store.SCHEMA, history.SCHEMA, hidden.SCHEMA, seats.SCHEMA, _SETTINGS))
        database.connection.executescript(f"BEGIN; {tables} PRAGMA user_version = {FORMAT}; COMMIT;")
    return database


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
