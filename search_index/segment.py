"""A segment is a batch of documents as they were at one moment: one Whoosh index, never changed.

When a document changes it goes into a new segment, and its card in the old one is struck out.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from sys import intern
from typing import Any

from search_index import engine
from search_index.model import Document, Facets
from search_index.words import facet_term, spaced, words

FULL_WEIGHT = 100
SHORT_PREFIX = 3  # prefixes up to this length begin too many words to look each one up
_OLD_NAME = 0.8
_USUAL_LENGTH = 150  # in words; a constant, so that a weight never depends on other documents


class Field(StrEnum):
    NAME = "name"  # each whole name, without its spaces
    NAME_WORD = "name_word"
    NAME_PREFIX = "name_prefix"  # the short prefixes of those words
    TEXT = "text"  # the words of passages and names
    FACET = "facet"


@dataclass(eq=False, slots=True)
class Card:
    """What a search needs of every document that matches, kept at hand. Facets are `facet_term`s."""

    id: str
    fingerprint: str
    title: str
    order: str  # where it stands among equal hits
    lines: str  # a line of `spaced` words for each passage, then for each name
    own_facets: tuple[str, ...]
    passage_facets: tuple[tuple[str, ...], ...]
    facets: tuple[str, ...]  # both of those, each once
    segment: "Segment"
    number: int


class Segment:
    def __init__(self, serial: int, files: engine.Files, pause: Callable[[], None]) -> None:
        self.serial = serial  # a later segment has a higher one
        self._reader = engine.Reader(files)
        self.labels: dict[str, str] = {}  # facet term -> the value as someone wrote it
        self.cards: list[Card | None] = []
        for number in range(len(self._reader)):
            pause()
            self.cards.append(self._card(number, self._reader.stored(number)))
        self.live = len(self.cards)
        self.terms: dict[Field, dict[str, None]] = {field: {} for field in Field}  # smaller than sets
        for field, terms in self.terms.items():
            for term in self._reader.lexicon(field):
                pause()
                terms[intern(term)] = None

    def _card(self, number: int, stored: dict[str, Any]) -> Card:
        own, *by_passage = (tuple(map(intern, labels)) for labels in stored["facets"])
        for labels in stored["facets"]:
            self.labels.update(labels)
        facets = tuple(dict.fromkeys(chain(own, *by_passage)))
        id, title = stored["id"], stored["title"]
        order = " ".join([*words(title), id])
        return Card(
            id,
            stored["fingerprint"],
            title,
            order,
            stored["lines"],
            own,
            tuple(by_passage),
            facets,
            self,
            number,
        )

    def strike(self, card: Card) -> None:
        self.cards[card.number] = None
        self.live -= 1

    def postings(self, field: Field, term: str) -> Iterable[tuple[Card | None, float]]:
        numbers, weights = self._reader.postings(field, term)
        return zip(map(self.cards.__getitem__, numbers), weights, strict=False)

    def passage(self, card: Card, index: int) -> tuple[str, str]:
        """The anchor and text of one of a document's passages."""
        anchor, text = self._reader.stored(card.number)["passages"][index]
        return anchor, text


def write(documents: Iterable[tuple[str, Document]], pause: Callable[[], None]) -> engine.Files:
    """The files of a segment that holds these documents, each given with its fingerprint."""
    return engine.write([field.value for field in Field], (_analyse(*each) for each in documents), pause)


def _analyse(fingerprint: str, document: Document) -> tuple[engine.Terms, dict[str, Any]]:
    names = [words(name) for name in (document.title, *document.names)]
    lines = [words(passage.text) for passage in document.passages] + names
    facets = [_labels(document.facets), *(_labels(passage.facets) for passage in document.passages)]
    terms = _name_terms(names) | {
        Field.TEXT.value: _text_terms(Counter(chain(*lines))),
        Field.FACET.value: dict.fromkeys(chain(*facets), 1),
    }
    return terms, {
        "id": document.id,
        "fingerprint": fingerprint,
        "title": document.title,
        "lines": "\n".join(map(spaced, lines)),
        "facets": facets,
        "passages": [(passage.anchor, passage.text) for passage in document.passages],
    }


def _labels(facets: Facets) -> dict[str, str]:
    return {facet_term(facet, value): value for facet, values in facets.items() for value in values}


def _name_terms(names: list[list[str]]) -> dict[str, dict[str, int]]:
    """A word weighs more the more of its name it is. The title is the first name, and has the last say."""
    whole, parts, prefixes = {}, {}, {}
    for name in filter(None, reversed(names)):
        weight = FULL_WEIGHT * (1 if name is names[0] else _OLD_NAME)
        whole["".join(name)] = round(weight)
        for word in name:
            parts[word] = round(weight * (0.9 + 0.1 / len(name)))
            prefixes.update({word[:length]: parts[word] for length in range(1, SHORT_PREFIX + 1)})
    return {Field.NAME.value: whole, Field.NAME_WORD.value: parts, Field.NAME_PREFIX.value: prefixes}


def _text_terms(counts: Counter[str]) -> dict[str, int]:
    """BM25's weights: each repeat of a word adds less, and a long document dilutes it."""
    dilution = 1.2 * (0.25 + 0.75 * counts.total() / _USUAL_LENGTH)
    return {word: 1 + int(FULL_WEIGHT * count / (count + dilution)) for word, count in counts.items()}
