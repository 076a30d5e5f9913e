"""The query language: words, "quoted phrases" and `facet:value` filters. Any text is a valid query.

A query that opens like a question or ends with its mark is a *question*. Its *keywords* are what is left
without the words that any question has, and without the *cues* that say what kind of answer is wanted.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

from search_index.model import Filter
from search_index.words import UNSPACED_RUN, compose, facet_term, spaced, words

MAX_QUERY_LENGTH = 200

# Phones type curly quotes. A quote that is never closed is only punctuation.
_QUOTES = '"“”„'
_QUOTE = re.compile(f"[{_QUOTES}]")
_PART = re.compile(
    rf"(?:(?P<facet>\w+):)?(?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]|(?P<bare>\S[^\s{_QUOTES}]*))"
)
_OPENERS = frozenset(words("who whom whose what which where when why how is are was were do does did"))
_FILLER = _OPENERS.union(
    words(
        "a about again all an and any anybody anyone anything as at be been but by can could d didn doesn don"
        " for from had has have he her him his i if in into isn it its ll m me much my not of on or our re"
        " said say she should so some somebody someone something still t tell that the their them there these"
        " they this those to us ve we with would yet you your"
    )
)


@dataclass(frozen=True, slots=True)
class Query:
    text: str  # as typed, without the filters
    words: tuple[str, ...]  # in order, those of phrases included
    phrases: tuple[str, ...]  # each `spaced`
    filters: tuple[Filter, ...]
    question: bool
    keywords: tuple[str, ...]  # all the words, unless it is a question


def parse(query: str, facets: Collection[str], cues: Collection[str]) -> Query:
    """Read the first MAX_QUERY_LENGTH characters. A `name:value` is a filter if `name` is in `facets`."""
    texts, phrases, filters = [], [], {}
    for part in _PART.finditer(compose(query[:MAX_QUERY_LENGTH])):
        if (found := _filter(part)) and found.facet in facets:
            filters[facet_term(*found)] = found
        else:
            texts.append(part[0])
            phrases += [part["quoted"] or "", *UNSPACED_RUN.findall(part[0])]
    text = " ".join(texts)
    folded = tuple(map(spaced, filter(None, map(words, phrases))))
    typed = tuple(words(text))
    question = len(typed) > 1 and (typed[0] in _OPENERS or text.endswith("?"))
    keywords = (
        tuple(word for word in typed if word not in _FILLER and word not in cues) if question else typed
    )
    return Query(text, typed, folded, tuple(filters.values()), question, keywords)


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
