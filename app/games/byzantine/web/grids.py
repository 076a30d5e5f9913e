"""A grid's rows as its template takes them: each row's cells, under the key that names its inputs.

A row's key comes from its name and not from its place, so a refusal still finds its cell after the sheet has
gained or lost rows.
"""

import json
import zlib
from collections.abc import Iterable, Mapping

from app.games.byzantine.rules.actions.grid import GONE, Cells, Row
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
        if cell == GONE:
            return {each: row for each, row in rows.items() if each != key}
        seen = json.loads(rows[key].get("seen") or "{}")
        seen.pop(cell, None)
        rows[key]["seen"] = json.dumps(seen) if seen and not rows[key].get("remove") else ""
    return rows
