"""Which documents match a query, in what order, and at which passage.

Whoosh scores each word in each passage, and the model says how near each passage is in meaning. A document
ranks by its best passage, except that names come first: the whole name, and then names with every word.
Those that have every word are all shown. Of the rest, only a few are, and only if they come close.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from search_index import lookup
from search_index.cards import Card
from search_index.engine import Field, stem
from search_index.model import Filter
from search_index.query import Query
from search_index.snapshot import Snapshot
from search_index.words import SMALL_WORDS, facet_term

T = TypeVar("T", bound=np.generic)
Scores = NDArray[np.float32]
Mask = NDArray[np.bool_]

# The words of the best passage are worth 1.
_WHOLE_NAME, _MISTYPED_NAME, _ALL_IN_NAME, _AS_SPELT = 40, 20, 10, 5
_MEANING = 1.8  # times the cosine
_NAME = 0.7  # what a word in a document's name adds to each of its passages, as a share of its score
_ELSEWHERE, _AKIN_ELSEWHERE = 0.4, 0.7  # the same, for a word anywhere in it, and for one or its kin

_MOST_NEAR = 10  # documents that lack some word
_NEAR = 0.55  # the share of the best score that such a document needs
_RELATED, _ALIKE = 0.2, 0.36  # the cosine that it needs if it has few of the words, and if it has none
# How many words may stand for one of the query. Each costs time in proportion to the rows of the index.
_FEWEST_AKIN, _MOST_AKIN, _AKIN_BUDGET = 2, 14, 80_000
_UNMISTAKABLE = 6  # letters, from which a corrected word is as good as one that was typed
_FEW_WORDS, _HANDFUL = 2, 4


class Match:
    def __init__(
        self, snapshot: Snapshot, query: Query, *, typing: bool, among: Sequence[Filter] = ()
    ) -> None:
        """While someone is `typing`, every word must fit, and text is read only if no name does."""
        self.snapshot, self.query, self._typing = snapshot, query, typing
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
        present = np.array([each.scores for each in found.values()]) > 0
        complete: Mask = allowed & np.logical_or.reduceat(present, snapshot.heads, 1).all(0)
        as_typed = np.array([each.as_typed for each in found.values()])
        bonus = self._by_name(allowed, doubtful=not (complete.any() and as_typed.all()))
        bonus += _ALL_IN_NAME * present[:, snapshot.heads].all(0)
        complete |= allowed & (bonus > 0)
        self.partial = not complete.any()

        likeness = None
        if self._typing or self.named or self._plenty(complete) or not self._meaningful():
            self._rows = self._by_words(found.values(), _ELSEWHERE)
        else:
            most = max(_FEWEST_AKIN, min(_MOST_AKIN, _AKIN_BUDGET // len(snapshot.owners)))
            words = self._by_words(
                [lookup.or_akin(snapshot, *each, most) for each in found.items()], _AKIN_ELSEWHERE
            )
            likeness = self._likeness(words)
            self._rows = words + _MEANING * likeness.clip(0)
        merit = self._best_of(self._rows)
        self.scores = merit + bonus
        self._rows[self._quoted] += _WHOLE_NAME
        if not (self._typing or self.named or SMALL_WORDS.issuperset(query.keywords)):
            # With one word, to have it is worth so much that nothing would come near by meaning alone.
            close = allowed & ~complete & (merit >= _NEAR * (merit.max() - (len(found) == 1)))
            sure = as_typed | [len(word) >= _UNMISTAKABLE for word in found]
            near = np.flatnonzero(close & self._more_than_a_guess(present, sure, likeness))
            complete[near[np.argsort(-merit[near], kind="stable")[:_MOST_NEAR]]] = True
        return complete

    def _by_words(self, found: Collection[lookup.Found], elsewhere: float) -> Scores:
        """Each row's score, as a share of the best."""
        heads = self.snapshot.heads
        self.stems.update(*(each.stems for each in found))
        by_word = np.array([each.scores for each in found])
        own = by_word.sum(0)
        shared = _NAME * own[heads] + elsewhere * np.maximum.reduceat(by_word, heads, 1).sum(0)
        own[heads] *= 1 - _NAME
        words: Scores = (own + shared[self.snapshot.owners]) * self._allowed
        words /= max(words.max(), 1e-6)
        return words

    def _plenty(self, complete: Mask) -> bool:
        """Whether a keyword or two found enough as they are, so that the model's time is better saved."""
        count = len(self.query.words)
        return count <= _FEW_WORDS and bool(complete.sum() >= (1 if count > 1 else _HANDFUL))

    def _more_than_a_guess(self, present: Mask, sure: Mask, likeness: Scores | None) -> Mask:
        """Of the documents that lack a word, those with enough of the others or of the meaning."""
        together, wanted = self._best_of(present.sum(0)), len(present)
        typed = self._best_of(present[sure].sum(0)) > 0
        had = np.logical_or.reduceat(present, self.snapshot.heads, 1).sum(0)
        worded: Mask = (together > 1) | (had > max(1, wanted / 2))
        if self.partial:
            worded |= typed & (wanted <= (_HANDFUL if typed.sum() <= _HANDFUL else _FEW_WORDS))
        if likeness is None:
            worded &= typed | (3 * together >= 2 * wanted)
        else:
            alike = self._best_of(likeness)
            worded &= (alike >= _RELATED) | (2 * together >= wanted)
            worded |= alike >= _ALIKE
        return worded

    def _look_up(self, allowed: Mask) -> dict[str, lookup.Found]:
        snapshot, query = self.snapshot, self.query
        last = query.words[-1] if self._typing else ""
        if self._typing:
            found = {word: lookup.in_names(snapshot, word, unfinished=word == last) for word in query.words}
            if (allowed & np.all([each.scores[snapshot.heads] for each in found.values()], 0)).any():
                return found
        keywords = lookup.worth_reading(snapshot, query.keywords)
        self.stems.update(stem(word) for word in query.keywords if word not in keywords)
        compounds = len(query.words) == 1
        return {
            word: lookup.anywhere(snapshot, word, unfinished=word == last, compounds=compounds)
            for word in keywords
        }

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

    def _meaningful(self) -> bool:
        """Whether the model is there, and can make something of the query's words."""
        model, keywords = self.snapshot.meanings.model, self.query.keywords
        return model.ready and 2 * sum(map(model.knows, keywords)) >= min(len(keywords), 3)

    def _likeness(self, words: Scores) -> Scores:
        """Each row's cosine with the query. A passage that is still to be embedded must not lose by it."""
        meanings, slots = self.snapshot.meanings, self.snapshot.slots
        cosines = meanings.passages.likeness(meanings.model.recall(self.query.text))[slots]
        return np.where(meanings.passages.filled[slots], cosines, words * _ALIKE) * self._allowed
