"""A grid's rows as its template takes them: each row's cells, under the key that names its inputs.

A row's key comes from its name and not from its place. A draft that waited on a phone while the sheet gained
or lost rows therefore goes back into the rows that it was typed in.
"""

import json
import zlib
from collections.abc import Iterable, Mapping

from app.games.byzantine.rules.actions.grid import Cells, Row
from app.rules.refusal import Refusal, Stale

Rows = dict[str, Cells]


def keyed(rows: Iterable[Row]) -> Rows:
    found: Rows = {}
    for row in rows:
        key = str(zlib.crc32(row.was.encode()))
        while key in found:
            key += "0"
        found[key] = dict(row)
    return found


def typed_rows(grid: str, typed: Mapping[str, str], refusal: Refusal | None) -> Rows:
    """The rows of a form that was refused without JavaScript, to show them again as they were typed."""
    rows: Rows = {}
    for name, value in typed.items():
        if name.startswith(f"{grid}."):
            key, _, cell = name.removeprefix(f"{grid}.").partition(".")
            rows.setdefault(key, {})[cell] = value
    if isinstance(refusal, Stale) and refusal.field:
        # The clash has now been told, so sending the cell again overwrites it.
        _, key, cell = refusal.field.split(".")
        seen = json.loads(rows[key].get("seen") or "{}")
        seen.pop(cell, None)
        rows[key]["seen"] = json.dumps(seen) if seen and not rows[key].get("remove") else ""
    return rows
