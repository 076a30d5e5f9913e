"""What the entries of a list or a table look like, and how they are told apart and merged."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from app.pages.fields import change
from app.pages.phrase import Phrase, Slot
from app.pages.values import COMMAS
from app.pages.wording import Wording
from app.rules.names import fold
from wiki_sync.merge import Conflict, match_items, merge_keyed, merge_value

_RUN = re.compile(rf"{COMMAS.pattern}|(?<=[\d*)])(?:\s++(?:and|&)\s|[^\S\n]*+\n)|\.$", re.I)


@dataclass(frozen=True)
class Below:
    """Entries nested under another, such as the replies to a question."""

    attribute: str
    shape: Shape
    unpack: Callable[[Any], Sequence[Any]] = tuple
    pack: Callable[[Sequence[Any]], Any] = tuple


@dataclass(frozen=True)
class Shape:
    noun: str
    build: Callable[..., Any]
    """Makes an entry from its slots' values and its `line`."""
    called: Callable[[Any], str]
    """What follows the noun: `trait Navigation`, `question by Bo`."""
    identity: Callable[[Any], str] | None = None
    """What makes it the same entry on both sides of a merge, if `called` does not."""
    columns: tuple[Slot, ...] = ()
    phrase: Phrase | None = None
    example: str = ""
    """The phrase, as a message shows it."""
    bullets: bool = False
    """A new section is a list, though a table is read too."""
    runs: bool = False
    """Several may share a line, parted by commas."""
    whole: bool = False
    """Its values depend on each other, so two changes to one entry never merge."""
    below: Below | None = None
    misplaced: tuple[str, ...] = ()
    """Columns that look as if they counted, and do not."""

    @cached_property
    def headers(self) -> dict[str, Slot]:
        return {label: slot for slot in self.columns for label in slot.labels}

    def pieces(self, line: Wording) -> list[Wording]:
        if not self.runs:
            return [line]
        # An infobox's parameter may hold a whole list.
        return [piece.unbulleted() if "\n" in line.text else piece for piece in line.split(_RUN)]

    def key(self, entry: Any) -> str:
        return fold((self.identity or self.called)(entry))

    def name(self, entry: Any) -> str:
        return f"{self.noun} {self.called(entry)}".strip()

    def children(self, entry: Any) -> Sequence[Any]:
        return self.below.unpack(getattr(entry, self.below.attribute)) if self.below else ()

    def having(self, entry: Any, children: Sequence[Any]) -> Any:
        return replace(entry, **{self.below.attribute: self.below.pack(children)}) if self.below else entry

    def merge(self, base: Sequence[Any], ours: Sequence[Any], theirs: Sequence[Any]) -> list[Any]:
        return merge_keyed(base, ours, theirs, key=self.key, name=self.name, both=self._merge_entry)

    def _merge_entry(self, base: Any, ours: Any, theirs: Any) -> Any:
        name = self.name(base or ours)
        if self.whole:
            raise Conflict([name])
        merged = {}
        for attribute in _compared(ours):
            if not (self.below and attribute == self.below.attribute):
                sides = getattr(ours, attribute), getattr(theirs, attribute)
                merged[attribute] = merge_value(getattr(base, attribute, NotImplemented), *sides, name)
        if not self.below:
            return replace(theirs, **merged)
        try:
            children = self.below.shape.merge(
                self.children(base) if base else (), *map(self.children, (ours, theirs))
            )
        except Conflict as conflict:
            raise Conflict([f"{key} to the {name}" for key in conflict.keys]) from None
        return self.having(replace(theirs, **merged), children)

    def match(self, old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
        """Where each old entry went. One that changed in nothing but its name is still the same entry."""
        matches = match_items(old, new, self.key)
        taken = set(matches.values())
        for i, (was, now) in enumerate(zip(old, new, strict=False)):
            if i not in matches and i not in taken:
                differences = sum(getattr(was, each) != getattr(now, each) for each in _compared(was))
                matches |= {i: i} if differences == 1 else {}
        return dict(sorted(matches.items()))

    def describe(self, old: Sequence[Any], new: Sequence[Any]) -> Iterator[str]:
        matches = self.match(old, new)
        for i, entry in enumerate(old):
            if i not in matches:
                yield f"Removed {self._summary(entry)}"
            elif entry != new[matches[i]]:
                yield from self._changes(entry, new[matches[i]])
        kept = set(matches.values())
        for entry in (each for j, each in enumerate(new) if j not in kept):
            yield f"New {self._summary(entry)}"
            yield from self._changes(self.having(entry, ()), entry)
        if list(matches.values()) != sorted(kept):
            yield f"Changed the order of the {self.noun}s"

    @property
    def _slots(self) -> tuple[Slot, ...]:
        return self.columns or (self.phrase.slots if self.phrase else ())

    def _summary(self, entry: Any) -> str:
        rating = self.headers.get("rating")
        return f"{self.name(entry)} {rating.words(entry)}" if rating else self.name(entry)

    def _changes(self, old: Any, new: Any) -> Iterator[str]:
        for slot in self._slots:
            was, now = slot.words(old), slot.words(new)
            if slot.label == "Rating" and was != now:
                yield f"{self.called(new)} {was} → {now}"
            elif slot.get(old) != slot.get(new):
                name = self.name(old)
                yield f"{name[0].upper()}{name[1:]}, {slot.label.lower()}: {change(was, now)}"
        if self.below:
            for words in self.below.shape.describe(self.children(old), self.children(new)):
                yield f"{words} ({self.name(new)})"


def _compared(entry: Any) -> list[str]:
    return [each.name for each in fields(entry) if each.compare]
