"""Filters said in plain words, as in `open mysteries` and `Bo's characters`."""

from collections.abc import Iterable

from search_index import MAX_QUERY_LENGTH, SMALL_WORDS, Results, toggle_filter, words

_STATES = {
    "mystery": "mystery mysteries",
    "open": "open unanswered unsolved",
    "solved": "solved",
    "contentious": "contentious",
    "seed": "seeds",
    "withdrawn": "withdrawn",
}
_KINDS = "character element link scene conflict denizen note session faction place"
_FILTERS = {word: ("is", state) for state, said in _STATES.items() for word in said.split()} | {
    f"{kind}s": ("kind", kind) for kind in _KINDS.split()
}
_FILLER = SMALL_WORDS | {"questions"}


def as_filters(query: str, found: Results, participants: Iterable[str]) -> str:
    """The query with filters in place of such words, or nothing if what it `found` as typed will do."""
    typed = words(query[:MAX_QUERY_LENGTH])
    if found.filters or found.named or _FILTERS.keys().isdisjoint(typed):
        return ""
    meanings = {" ".join(words(name)): ("by", name) for name in participants} | _FILTERS
    meant = " ".join(word for word in typed if word not in meanings and word not in _FILLER)
    if meant and found.total and not found.partial:
        return ""
    for facet, value in dict.fromkeys(meanings[word] for word in typed if word in meanings):
        meant = toggle_filter(meant, facet, value)
    return meant
