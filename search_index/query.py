"""The query language: words, "quoted phrases" and `facet:value` filters. Any text is a valid query."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from search_index.model import Filter
from search_index.words import SMALL_WORDS, compose, facet_term, paired, words

MAX_QUERY_LENGTH = 200

# Phones type curly quotes. A quote that is never closed is only punctuation.
_QUOTES = '"“”„'
_QUOTE = re.compile(f"[{_QUOTES}]")
_PART = re.compile(
    rf"(?:(?P<facet>\w+):)?(?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]|(?P<bare>\S[^\s{_QUOTES}]*))"
)


@dataclass(frozen=True, slots=True)
class Query:
    text: str  # as typed, without the filters
    words: tuple[str, ...]  # in order, those of phrases included
    keywords: tuple[str, ...]  # each once, and without the small words unless there are no others
    phrases: tuple[tuple[str, ...], ...]
    filters: tuple[Filter, ...]


def parse(query: str, facets: Collection[str]) -> Query:
    """Read the first MAX_QUERY_LENGTH characters. A `name:value` is a filter if `name` is in `facets`."""
    texts, phrases, filters = [], [], {}
    for part in _PART.finditer(compose(query[:MAX_QUERY_LENGTH])):
        if (found := _filter(part)) and found.facet in facets:
            filters[facet_term(*found)] = found
        else:
            texts.append(part[0])
            phrases.append(tuple(words(part["quoted"] or "")))
    text = " ".join(texts)
    typed = words(text)
    every = dict.fromkeys(word for part in texts for word in paired(words(part)))
    keywords = tuple(word for word in every if word not in SMALL_WORDS) or tuple(every)
    return Query(text, tuple(typed), keywords, tuple(filter(None, phrases)), tuple(filters.values()))


def toggle_filter(query: str, facet: str, value: str) -> str:
    """The query without this filter if it has it, and otherwise with it."""
    if ":" in query and (kept := _without(query, facet_term(facet, value))) != query:
        return " ".join(kept.split())
    if len(_QUOTE.findall(query)) % 2:  # a stray quote would pair up with the filter's
        query = re.sub(f"[{_QUOTES}](?=[^{_QUOTES}]*$)", " ", query)
    value = _QUOTE.sub(" ", value).strip()
    typed = f"{facet}:{value}" if len(value.split()) == 1 else f'{facet}:"{value}"'
    return " ".join([*query[: max(0, MAX_QUERY_LENGTH - len(typed) - 1)].split(), typed])


def _without(query: str, term: str) -> str:
    return _PART.sub(lambda part: "" if (f := _filter(part)) and facet_term(*f) == term else part[0], query)


def _filter(part: re.Match[str]) -> Filter | None:
    value = (part["quoted"] or part["bare"] or "").strip(_QUOTES + " ")
    return Filter(part["facet"].lower(), value) if part["facet"] and value else None
