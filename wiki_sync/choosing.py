"""What choosing one side of a conflict gives: that side's way on what both changed, and all else merged.

The merge can only say yes or no. So the other side's edit is cut into small changes, and those that the merge
accepts are kept.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial

from wiki_sync.merge import Conflict, align, match
from wiki_sync.reconcile import Merge
from wiki_sync.rows import Row

_MOST_MERGED = 600_000
"""Characters, over all attempts. Changes that are still untried then count as contested."""
_PART = re.compile(r"(?<=[,|])")
"""One line can hold several traits or cells."""

_Change = tuple[int, ...]
"""The places that change together: one, or both ends of a moved line."""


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


def _cut(start: str, other: str) -> tuple[list[tuple[str, str]], list[_Change]]:
    """What stood at each place before and after the edit, and the changes that make it up."""
    old, new = _lines(start), _lines(other)
    places: list[tuple[str, str]] = []
    for i, j in align(old, new):
        places += _parts("" if i is None else old[i], "" if j is None else new[j])
    gone = [at for at, (was, now) in enumerate(places) if was.strip() and not now]
    come = [at for at, (was, now) in enumerate(places) if now.strip() and not was]
    moves = match([places[at][0] for at in gone], [places[at][1] for at in come])
    moved: list[_Change] = [(gone[i], come[j]) for i, j in moves.items()]
    ends = set[int]().union(*moved)
    return places, moved + [(at,) for at, (was, now) in enumerate(places) if was != now and at not in ends]


def _parts(was: str, now: str) -> Sequence[tuple[str, str]]:
    before, after = _PART.split(was), _PART.split(now)
    parts = list(zip(before, after, strict=False))
    same_line_edited = len(before) == len(after) and len(match(before, after)) * 2 >= len(before)
    return parts if same_line_edited else [(was, now)]


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.replace("\r\n", "\n").rstrip("\n").split("\n")]
