"""Filters said in plain words, as in `open mysteries` and `Bo's characters`."""

from collections.abc import Iterable
from functools import cache

from app.pages.kinds import kinds
from search_index import MAX_QUERY_LENGTH, SMALL_WORDS, Results, toggle_filter, words

_STATES = {
    "mystery": "mystery mysteries",
    "open": "open unanswered unsolved",
    "solved": "solved",
    "contentious": "contentious",
    "seed": "seeds",
    "withdrawn": "withdrawn",
}
_FILLER = SMALL_WORDS | {"questions"}


@cache
def _filters() -> dict[str, tuple[str, str]]:
    states = {word: ("is", state) for state, said in _STATES.items() for word in said.split()}
    listed = [name for name, kind in kinds().items() if kind.rank]
    return states | {f"{name}s": ("kind", name) for name in (*listed, "session", "faction", "place")}


def as_filters(query: str, found: Results, participants: Iterable[str]) -> str:
    """The query with filters in place of such words, or nothing if what it `found` as typed will do."""
    typed = words(query[:MAX_QUERY_LENGTH])
    if found.filters or found.named or _filters().keys().isdisjoint(typed):
        return ""
    meanings = {" ".join(words(name)): ("by", name) for name in participants} | _filters()
    meant = " ".join(word for word in typed if word not in meanings and word not in _FILLER)
    if meant and found.total and not found.partial:
        return ""
    for facet, value in dict.fromkeys(meanings[word] for word in typed if word in meanings):
        meant = toggle_filter(meant, facet, value)
    return meant
