"""The table of places will stand on a page that everybody reads, so no row may give a closed page away."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from app.campaign.adopting.guessing import Group
from app.campaign.adopting.sorts import exactly, words_of
from wiki_sync.places.table import By

_NO_SECRET = re.compile(r"(?:gm|dm|sl|mj|keeper|secrets?|private|hidden)(?: only)?|")


def indiscreet(
    held: Mapping[Group, Sequence[str]], others: Iterable[str], ask: Callable[[Collection[str]], set[str]]
) -> tuple[set[Group], set[str]]:
    """The rows that only closed pages could have told of, and the titles that were found closed.

    `ask` may cost a request for each title, so one open page clears its whole row. `others` are asked too.
    """
    asked = {*others, *(titles[0] for titles in held.values())}
    closed = ask(asked)
    known = {part for title in asked - closed for part in _parts(title)}
    doubted = [group for group, titles in held.items() if titles[0] in closed and _tells(group, known)]
    if rest := {title for group in doubted for title in held[group]} - asked:
        closed |= ask({*rest, *sorted(asked - closed)[:1]})  # Doubt counts only beside a page that is open.
    return {group for group in doubted if closed.issuperset(held[group])}, closed


def _tells(group: Group, known: Collection[str]) -> bool:
    """`gm:npcs` tells a player nothing, and `gm:cult_of_the_duke` does."""
    parts = (part for part in _parts(group.name) if part not in known)
    return group.by is By.PAGE or not all(exactly(part) or _NO_SECRET.fullmatch(part) for part in parts)


def _parts(name: str) -> list[str]:
    return [words_of(part) for part in re.split("[:/]", name)]
