"""Whether a move would change something that its maker has not seen.

It compares three states of a record: as the maker's form showed it, as it is now, and as the move would leave
it. It knows no kind of page, so it holds for every action. Two moves that change different fields, or that
each add to one list, do not get in each other's way.
"""

from dataclasses import fields, is_dataclass
from typing import Any


def overwrites(seen: Any, now: Any, after: Any) -> bool:
    """None stands for a record that is not there."""
    if after == now or seen == now:
        return False
    if not (type(seen) is type(now) is type(after)):
        return True
    if isinstance(now, tuple):
        return _overwrites_entries(seen, now, after)
    if is_dataclass(now):
        return any(overwrites(*values) for values in zip(*map(_values, (seen, now, after)), strict=True))
    return True


def _overwrites_entries(seen: tuple[Any, ...], now: tuple[Any, ...], after: tuple[Any, ...]) -> bool:
    if any(entry in seen and entry not in now for entry in after):
        return True  # It would bring back what somebody took away.
    for entry in now:
        if entry in after or entry in seen:
            continue
        # It is new or has changed, and the move changes it too. That is safe only in the same entry's lists.
        before, changed = _same_entry(entry, seen), _same_entry(entry, after)
        if before is None or (changed is not None and overwrites(before, entry, changed)):
            return True
        if changed is None and not any(_lists(each) == _lists(entry) for each in after):
            return True
    return False


def _same_entry(entry: Any, entries: tuple[Any, ...]) -> Any:
    """An entry is known by what it says, and not by its place or by the lists under it."""
    return next((each for each in entries if _head(each) == _head(entry)), None)


def _head(entry: Any) -> list[Any]:
    return [value for value in _values(entry) if not isinstance(value, tuple)]


def _lists(entry: Any) -> list[Any]:
    return [value for value in _values(entry) if isinstance(value, tuple)]


def _values(record: Any) -> list[Any]:
    if not is_dataclass(record):
        return [record]
    return [getattr(record, each.name) for each in fields(record) if each.compare]
