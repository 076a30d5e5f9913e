"""What choosing one side of a conflict gives: that side's way on what both changed, and all else merged.

The merge can only say yes or no. So the other side's edit is cut into small changes, and those that the merge
accepts are kept.
"""

import re
from collections.abc import Callable
from functools import partial

from wiki_sync.merge import Conflict, align, match
from wiki_sync.reconcile import Merge
from wiki_sync.rows import Row

_MOST_MERGED = 600_000
"""Characters, over all attempts. Changes that are still untried then count as contested."""
_ITEM = re.compile(r"\s*[-*#|]+\s")
_NAME = re.compile(r"[^\W\d_][^\d:|(*]*")
_CELL = re.compile(r"(?=\|)")
_CLAUSE = re.compile(r"(?=[,\n])")

_Place = tuple[str, str]
"""What stood somewhere before the edit, and after it."""
_Change = tuple[int, ...]
"""The places that change together: one, or both ends of a moved item."""


def choices(row: Row, merge: Merge) -> tuple[str | None, str | None]:
    """The page if ours is chosen, and the page if theirs is."""
    start, ours, theirs = row.fork_text, row.local_text, row.their_text
    if start is None or ours is None or theirs is None:
        return ours, theirs
    merged = partial(merge, row.id, start)
    return (
        _keeping(start, theirs, ours, lambda other: merged(ours, other)),
        _keeping(start, ours, theirs, lambda other: merged(other, theirs)),
    )


def _keeping(start: str, other: str, chosen: str, merged_with: Callable[[str], str]) -> str:
    places, changes = _cut(start, other)
    kept: set[int] = set()
    attempts = [changes]
    for _ in range(max(8, _MOST_MERGED // max(len(start), len(other)))):
        if not attempts:
            break
        tried = attempts.pop()
        taken = kept.union(*tried)
        try:
            chosen = merged_with("".join(place[at in taken] for at, place in enumerate(places)))
            kept = taken
        except Conflict:
            if half := len(tried) // 2:
                attempts += [tried[half:], tried[:half]]
    return chosen


def _cut(start: str, other: str) -> tuple[list[_Place], list[_Change]]:
    places = [part for was, now in _aligned(_lines(start), _lines(other)) for part in _parts(was, now)]
    gone = [at for at, (was, now) in enumerate(places) if _name(was) and not now]
    come = [at for at, (was, now) in enumerate(places) if _name(now) and not was]
    moves = match([_name(places[at][0]) for at in gone], [_name(places[at][1]) for at in come])
    moved: list[_Change] = [(gone[i], come[j]) for i, j in moves.items()]
    ends = set[int]().union(*moved)
    return places, moved + [(at,) for at, (was, now) in enumerate(places) if was != now and at not in ends]


def _aligned(old: list[str], new: list[str]) -> list[_Place]:
    return [("" if i is None else old[i], "" if j is None else new[j]) for i, j in align(old, new)]


def _parts(was: str, now: str) -> list[_Place]:
    """One line can hold several cells or traits, and one item can stand where another stood."""
    if was == now or not (was and now):
        return [(was, now)]
    if _ITEM.match(was) and not match([_name(was)], [_name(now)]):
        return [(was, ""), ("", now)]
    if was.startswith("|") and was.count("|") == now.count("|"):
        return list(zip(_CELL.split(was), _CELL.split(now), strict=True))
    return _aligned(_CLAUSE.split(was), _CLAUSE.split(now))


def _name(item: str) -> str:
    return found[0].strip().casefold() if (found := _NAME.search(item)) else ""


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.replace("\r\n", "\n").rstrip("\n").split("\n")]
