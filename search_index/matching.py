"""Which documents match a query, in what order, and at which passage.

Whoosh scores each word in each passage, and the model says how near each passage is in meaning. A document
ranks by its best passage, except that names come first: the whole name, and then names with every word.
Those that have every word are all shown. Of the rest, only a few are, and only if they come close.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from search_index import lookup
from search_index.cards import Card
from search_index.engine import Field, stem
from search_index.meaning import Model
from search_index.model import Filter
from search_index.query import Query
from search_index.snapshot import Snapshot
from search_index.words import SMALL_WORDS, facet_term

T = TypeVar("T", bound=np.generic)
Scores = NDArray[np.float32]
Mask = NDArray[np.bool_]

# The words of the best passage are worth 1.
_WHOLE_NAME, _MISTYPED_NAME, _ALL_IN_NAME, _AS_SPELT = 40, 20, 10, 5
_MEANING = 2.0  # times the cosine
_NAME = 0.7  # what a word in a document's name adds to each of its passages, as a share of its score
_ELSEWHERE = 0.3  # the same, for a word anywhere in the document

_MOST_NEAR = 10  # documents that lack some word
_NEAR = 0.55  # the share of the best score that such a document needs
_RELATED, _ALIKE = 0.2, 0.36  # the cosine that it needs if it has few of the words, and if it has none
_COMMON = 2500  # passages; a word that more have is not worth its time beside rarer ones
_FEW_WORDS, _HANDFUL = 2, 4


class Match:
    def __init__(
        self, snapshot: Snapshot, model: Model, query: Query, *, typing: bool, among: Sequence[Filter] = ()
    ) -> None:
        """While someone is `typing`, every word must fit, and text is read only if no name does."""
        self.snapshot, self._model, self.query, self._typing = snapshot, model, query, typing
        self.wanted = {facet_term(*each) for each in query.filters}
        self.stems: set[str] = set()  # to mark in a passage
        self.named: set[int] = set()  # the documents whose whole name was typed
        self.partial = False
        self._quoted = np.zeros(len(snapshot.owners), bool)  # the rows that have a phrase
        self._allowed = self._filtered(among)
        self._rows = np.zeros(len(snapshot.owners), np.float32)
        self.scores = np.zeros(len(snapshot.heads), np.float32)
        admitted = self._best_of(self._allowed)
        if query.words:
            admitted &= self._rank(admitted)
        elif not self.wanted:
            admitted[:] = False
        self.numbers = np.flatnonzero(admitted)

    def best(self, count: int) -> list[int]:
        order = np.lexsort((self.snapshot.places[self.numbers], -self.scores[self.numbers]))
        return list(self.numbers[order[:count]].tolist())

    def row(self, number: int) -> int:
        """The row to show of a document. Someone who typed its name wants the whole, which is its head."""
        rows = self.snapshot.rows_of(number)
        if number in self.named and self._allowed[rows.start]:
            return rows.start
        own = slice(rows.start, rows.stop)
        merits = np.where(self._allowed[own], self._rows[own], -1)
        if self.wanted:  # of equals, the passage that itself has what was asked for
            merits[1:] += [
                1e-4 * len(self.wanted.intersection(each)) for each in self._card(number).passage_facets
            ]
        return rows.start + int(merits.argmax())

    def counts(self) -> Counter[str]:
        """For each facet term, how many of the documents have it."""
        cards = map(self.snapshot.cards.__getitem__, self.numbers.tolist())
        facets = map(self._facets_beside_wanted, cards) if self.wanted else [card.facets for card in cards]
        return Counter(chain.from_iterable(facets))

    def _card(self, number: int) -> Card:
        return self.snapshot.cards[number]

    def _facets_beside_wanted(self, card: Card) -> Iterable[str]:
        missing = self.wanted.difference(card.own_facets)
        return set(card.own_facets).union(*filter(missing.issubset, card.passage_facets))

    def _best_of(self, rows: NDArray[T]) -> NDArray[T]:
        best: NDArray[T] = np.maximum.reduceat(rows, self.snapshot.heads)
        return best

    def _with_facet(self, terms: Iterable[str]) -> Mask:
        """A passage has its document's facets too."""
        snapshot = self.snapshot
        rows: Mask = snapshot.spread([(snapshot.term(Field.FACET, term), 1) for term in terms]) != 0
        rows |= rows[snapshot.heads][snapshot.owners]
        return rows

    def _filtered(self, among: Sequence[Filter]) -> Mask:
        """The rows that pass every filter, in the documents that have every phrase."""
        snapshot = self.snapshot
        allowed = snapshot.live.copy()
        for term in self.wanted:
            allowed &= self._with_facet([term])
        if among:
            allowed &= self._with_facet(facet_term(*each) for each in among)
        for phrase in self.query.phrases:
            allowed &= self._best_of(self._with_phrase(phrase))[snapshot.owners]
        return allowed

    def _with_phrase(self, phrase: Sequence[str]) -> Mask:
        snapshot, stems = self.snapshot, list(map(stem, phrase))
        self.stems.update(stems)
        rows: Mask = snapshot.spread([(snapshot.reader.phrase(stems), 1)]) != 0
        rows[snapshot.term(Field.NAME, "".join(phrase))[0]] = True
        for head in snapshot.term(Field.NAME_WORD, max(stems, key=len))[0].tolist():
            rows[head] |= f" {' '.join(phrase)} " in f" {self._card(snapshot.owners[head]).order}"
        self._quoted |= rows
        return rows

    def _rank(self, allowed: Mask) -> Mask:
        """Score the documents, and say which deserve to be shown."""
        snapshot, query = self.snapshot, self.query
        found = self._look_up(allowed)
        by_word = np.array([each.scores for each in found])
        in_names, in_documents = by_word[:, snapshot.heads], np.maximum.reduceat(by_word, snapshot.heads, 1)
        own = by_word.sum(0)
        shared = _NAME * in_names.sum(0) + _ELSEWHERE * in_documents.sum(0)
        own[snapshot.heads] *= 1 - _NAME
        words = (own + shared[snapshot.owners]) * self._allowed
        words /= max(words.max(), 1e-6)
        had = (in_documents > 0).sum(0)
        complete: Mask = allowed & (had == len(found))
        bonus = self._by_name(allowed, doubtful=not (complete.any() and all(each.as_typed for each in found)))
        bonus += _ALL_IN_NAME * (in_names > 0).all(0)
        complete |= allowed & (bonus > 0)

        likeness = None if self._typing or self.named or self._plenty(complete) else self._likeness(words)
        self._rows = words if likeness is None else words + _MEANING * likeness.clip(0) * self._allowed
        merit = self._best_of(self._rows)
        self.scores = merit + bonus
        if query.phrases:
            self._rows = self._rows + _WHOLE_NAME * self._quoted
        self.partial = not complete.any()
        if not (self._typing or self.named or SMALL_WORDS.issuperset(query.keywords)):
            close = allowed & ~complete & (merit >= _NEAR * merit.max())
            near = np.flatnonzero(close & self._more_than_a_guess(found, by_word > 0, likeness))
            complete[near[np.argsort(-merit[near], kind="stable")[:_MOST_NEAR]]] = True
        return complete

    def _plenty(self, complete: Mask) -> bool:
        """Whether a keyword or two found enough as they are, so that the model's time is better saved."""
        count = len(self.query.words)
        return count <= _FEW_WORDS and bool(complete.sum() >= (1 if count > 1 else _HANDFUL))

    def _more_than_a_guess(self, found: list[lookup.Found], present: Mask, likeness: Scores | None) -> Mask:
        """Of the documents that lack a word, those with enough of the others or of the meaning."""
        together = self._best_of(present.sum(0))
        typed = self._best_of(present[[each.as_typed for each in found]].sum(0)) > 0
        worded: Mask = together > 1
        if self.partial:
            worded |= typed & (len(found) <= (_HANDFUL if typed.sum() <= _HANDFUL else _FEW_WORDS))
        if likeness is None:
            worded &= typed | (3 * together >= 2 * len(found))
            return worded
        alike = self._best_of(likeness * self._allowed)
        worded &= (alike >= _RELATED) | (2 * together >= len(found))
        worded |= alike >= _ALIKE
        return worded

    def _look_up(self, allowed: Mask) -> list[lookup.Found]:
        snapshot, query = self.snapshot, self.query
        last = query.words[-1] if self._typing else ""
        if self._typing:
            found = [lookup.in_names(snapshot, word, unfinished=word == last) for word in query.words]
            if (allowed & np.all([each.scores[snapshot.heads] for each in found], 0)).any():
                return found
        keywords = query.keywords
        if len(keywords) > 1 and len(snapshot.owners) > _COMMON:
            rare = [word for word in keywords if snapshot.reader.frequency(Field.TEXT, stem(word)) <= _COMMON]
            self.stems.update(map(stem, keywords))
            keywords = tuple(rare) or keywords
        compounds = len(query.words) == 1
        found = [
            lookup.anywhere(snapshot, self._model, word, unfinished=word == last, compounds=compounds)
            for word in keywords
        ]
        self.stems.update(*(each.stems for each in found))
        return found

    def _by_name(self, allowed: Mask, *, doubtful: bool) -> Scores:
        """What each document gains by having the query as its whole name."""
        snapshot, name = self.snapshot, "".join(self.query.words)

        def called(names: Iterable[str]) -> set[int]:
            rows = chain.from_iterable(snapshot.term(Field.NAME, each)[0] for each in names)
            return {number for row in rows if allowed[number := int(snapshot.owners[row])]}

        bonus, worth = np.zeros(len(allowed), np.float32), _WHOLE_NAME
        self.named = named = called([name])
        # A typo can make another real word, which is worth suspecting if the other words fit a name too.
        if not named and (doubtful or len(self.query.words) > 1) and len(name) >= lookup.SHORTEST_GUESS:
            named, worth = called(snapshot.vocabularies.names.corrections(name)), _MISTYPED_NAME
        for number in named:  # Of Zoë and Zoe, the one spelt as typed comes first.
            bonus[number] = worth + _AS_SPELT * (
                self._card(number).title.casefold() == self.query.text.casefold()
            )
        return bonus

    def _likeness(self, words: Scores) -> Scores | None:
        """Each row's cosine with the query, unless the model is away or can make nothing of its words."""
        model, snapshot, keywords = self._model, self.snapshot, self.query.keywords
        if not model.ready or 2 * sum(map(model.knows, keywords)) < min(len(keywords), 3):
            return None
        cosines = snapshot.vectors.likeness(model.recall(self.query.text))[snapshot.slots]
        # A passage that is still to be embedded must not lose by it.
        return np.where(snapshot.vectors.filled[snapshot.slots], cosines, words * _ALIKE)
