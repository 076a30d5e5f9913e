"""The vault's records in the database."""

from functools import cache

from pydantic import TypeAdapter

from app.rules import common
from app.rules.games import known_games
from app.rules.vault import Hidden
from wiki_sync.database import Database


def kinds() -> dict[str, type[Hidden]]:
    classes: list[type[Hidden]] = [*common.HIDDEN]
    classes += (cls for game in known_games().values() for cls in game.hidden)
    return {cls.kind: cls for cls in classes}


@cache
def _adapter(kind: str) -> TypeAdapter[Hidden]:
    return TypeAdapter(kinds()[kind])


def dumps(record: Hidden) -> str:
    return _adapter(record.kind).dump_json(record).decode()


def loads(kind: str, text: str) -> Hidden:
    return _adapter(kind).validate_json(text)


def load_all(database: Database) -> list[Hidden]:
    return [loads(*row) for row in database.run("SELECT kind, record FROM hidden ORDER BY rowid")]


def save(database: Database, record: Hidden) -> None:
    database.run(
        "INSERT INTO hidden VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET record = excluded.record",
        *(record.kind, record.page, record.key, dumps(record)),
    )


def delete(database: Database, record: Hidden) -> None:
    database.run(
        "DELETE FROM hidden WHERE (kind, page, key) = (?, ?, ?)", record.kind, record.page, record.key
    )
