"""Whether a campaign's database is sound. A backup, a restore and a starting server all ask here."""

import sqlite3
from contextlib import closing
from pathlib import Path

from app.campaign.storage import hidden, schema
from app.campaign.storage.data_folder import newer

_ZEROED = """SELECT id FROM pages
    WHERE instr(CAST(local_text AS BLOB), zeroblob(16))
    AND NOT coalesce(instr(CAST(base_text AS BLOB), x'00'), 0)"""
"""Zeros that came from the wiki's own text are no damage of ours."""


def connect(path: Path) -> sqlite3.Connection:
    """Never a new file. It goes by its path, for SQLite refuses a `file:` address on a network share."""
    if not path.is_file():
        raise sqlite3.DatabaseError("it is missing")
    return sqlite3.connect(path)


def damage(path: Path) -> str:
    """What is wrong with it, if anything."""
    try:
        with closing(connect(path)) as database:
            [(version,)] = database.execute("PRAGMA user_version")
            if version > schema.FORMAT:
                raise newer(path.parent)
            if version < 1:
                return "its database is empty"
            if database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                return "its database fails its check"
            # That check cannot see into the last block of a long text.
            for (page_id,) in database.execute(_ZEROED):
                return f"part of {page_id} is blank"
            for kind, text in database.execute("SELECT kind, record FROM hidden").fetchall():
                hidden.loads(kind, text)
    except sqlite3.DatabaseError as error:
        return str(error)
    except (KeyError, ValueError):  # Their messages would quote the secret.
        return "a hidden record cannot be read"
    return ""
