"""Which documents match a query, and how well.

A document must have every keyword, in some form; for a question that none answers so, the most of them will
do. A whole name outranks words of a name, which outrank words of the text. Typos are considered only for
what is not found as typed, so "lamp" does not bring up "camp".
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from math import log
from operator import attrgetter

from search_index.catalogue import Catalogue, Scores
from search_index.model import Filter
from search_index.query import Query
from search_index.segment import SHORT_PREFIX, Card, Field
from search_index.words import facet_term, spaced

# How much of a word's weight each of its forms keeps.
_EXACT, _INFLECTED, _COMPLETED, _CORRECTED = 1.0, 0.8, 0.7, 0.5
# What a weight is multiplied by. In the text it is the word's rarity, which stays near or below 10.
_WHOLE_NAME, _NAME_WORD = 10_000, 1_000
_MOST_COMPLETIONS = 40  # of one prefix in the text; in names there is no limit
_SHORTEST_GUESS = 3  # a shorter word is within a typo, or is the start, of too many others


class Match:
    """The `scores` of the documents that match, and the `forms` in which each word was found in them."""

    def __init__(
        self, catalogue: Catalogue, query: Query, *, typing: bool = False, among: Sequence[Filter] = ()
    ) -> None:
        """While someone is `typing`, the last word is a prefix, and text is read only if no name fits."""
        self._catalogue = catalogue
        self.query = query
        self.wanted = {facet_term(*each) for each in query.filters}
        self.forms: dict[str, set[str]] = {}
        self.named: Scores = {}  # the documents whose whole name was typed
        self.partial = False  # no document has every keyword
        self._among = {facet_term(*each) for each in among}
        self._words = list(dict.fromkeys(query.keywords or query.words))
        self._typing = typing
        self._unknown = False  # some word is nowhere as it was typed
        self._allowed = self._filtered() if self.wanted else None
        if query.words:
            self.scores = (typing and self._score(names_only=True)) or self._score(names_only=False)
        else:
            self.scores = self._admitted(dict.fromkeys(self._allowed or (), 0.0))

    def best(self, count: int) -> list[Card]:
        scores = self.scores
        least = sorted(scores.values())[-count] if len(scores) > count else 0
        cards = sorted([card for card, score in scores.items() if score >= least], key=attrgetter("order"))
        return sorted(cards, key=scores.__getitem__, reverse=True)[:count]

    def counts(self) -> Counter[str]:
        """For each facet term, how many documents would be left with it as one more filter."""
        facets = self._facets_beside_wanted if self.wanted else attrgetter("facets")
        return Counter(chain.from_iterable(map(facets, self.scores)))

    def _filtered(self) -> set[Card]:
        cards = set.intersection(*(set(self._catalogue.weights(Field.FACET, term)) for term in self.wanted))
        return set(filter(self._facets_beside_wanted, cards)) if len(self.wanted) > 1 else cards

    def _facets_beside_wanted(self, card: Card) -> Iterable[str]:
        """The facets of the passages that pass every filter; none if no one passage does."""
        missing = self.wanted.difference(card.own_facets)
        if not missing:
            return card.facets
        passing = list(filter(missing.issubset, card.passage_facets))
        return set(card.own_facets).union(*passing) if passing else ()

    def _score(self, *, names_only: bool) -> Scores:
        scores = self._with_every_word(names_only=names_only)
        if self.query.question and not names_only:
            scores = self._answering(scores)
        name = "".join(self.query.words)
        self.named = self._called([name], _WHOLE_NAME)
        # A typo can make another real word, which is worth suspecting if the other words fit a name too.
        doubtful = self._unknown or not scores or len(self.query.words) > 1
        if doubtful and not (self.named or names_only) and len(name) >= _SHORTEST_GUESS:
            near = self._catalogue.vocabularies[Field.NAME].corrections(name)
            self.named = self._called(near, _NAME_WORD * _CORRECTED)
        typed = self.query.text.casefold()
        for card, score in self.named.items():
            # Of Zoë and Zoe, the one spelt as typed comes first.
            scores[card] = scores.get(card, 0) + score * (1.1 if card.title.casefold() == typed else 1)
        return scores

    def _with_every_word(self, *, names_only: bool) -> Scores:
        scores: Scores | None = None
        for word in self._words:
            found = self._in_names(word, word == self.query.words[-1]) if names_only else self._anywhere(word)
            scores = found if scores is None else _both(scores, found)
            if not scores:
                break
        return self._admitted(scores or {})

    def _answering(self, scores: Scores) -> Scores:
        """Where the very question was asked comes first. With no `scores`, the most keywords will do."""
        if scores:
            asked = spaced(list(self.query.words))
            return {card: score + _WHOLE_NAME * (asked in card.lines) for card, score in scores.items()}
        each = [self._admitted(self._anywhere(word)) for word in dict.fromkeys(self.query.keywords)]
        had = Counter(chain(*each))
        most = max(had.values(), default=0)
        self.partial = most > 0
        return {card: sum(found.get(card, 0) for found in each) for card in had if had[card] == most}

    def _called(self, names: list[str], factor: float) -> Scores:
        return self._admitted(self._lookup(Field.NAME, names, factor * len(self.query.words)))

    def _admitted(self, scores: Scores) -> Scores:
        if self._allowed is not None:
            scores = {card: scores[card] for card in self._allowed.intersection(scores)}
        if among := self._among:
            scores = {card: score for card, score in scores.items() if not among.isdisjoint(card.own_facets)}
        for phrase in self.query.phrases:
            scores = {card: score for card, score in scores.items() if phrase in card.lines}
        return scores

    def _in_names(self, word: str, unfinished: bool) -> Scores:
        vocabulary = self._catalogue.vocabularies[Field.NAME_WORD]
        found: Scores = {}
        if len(word) > SHORT_PREFIX:
            found = self._lookup(Field.NAME_WORD, vocabulary.completions(word), _NAME_WORD * _COMPLETED)
        elif len(word) >= _SHORTEST_GUESS or unfinished:
            found = self._lookup(Field.NAME_PREFIX, [word], _NAME_WORD * _COMPLETED)
        found |= self._lookup(Field.NAME_WORD, vocabulary.inflections(word), _NAME_WORD * _INFLECTED)
        found |= self._lookup(Field.NAME_WORD, [word], _NAME_WORD * _EXACT)
        return found

    def _anywhere(self, word: str) -> Scores:
        vocabulary = self._catalogue.vocabularies[Field.TEXT]
        exact = self._catalogue.weights(Field.TEXT, word)
        self._unknown |= not exact
        forms = self.forms[word] = {word}
        if not exact and any(f" {word} " in phrase for phrase in self.query.phrases):
            return {}
        inflections = vocabulary.inflections(word)
        unfinished = word == self.query.words[-1] and (self._typing or not exact)
        completing = len(word) > SHORT_PREFIX or (unfinished and not exact)
        completions = (
            [term for term in vocabulary.completions(word) if term not in inflections] if completing else []
        )
        found = self._lookup(Field.TEXT, completions, _COMPLETED, _MOST_COMPLETIONS)
        found |= self._lookup(Field.TEXT, inflections, _INFLECTED)
        found |= exact
        forms.update(inflections, completions)
        named = self._in_names(word, unfinished)
        if not (found or named) and len(word) >= _SHORTEST_GUESS:
            corrections = vocabulary.corrections(word)
            forms.update(corrections)
            found = self._lookup(Field.TEXT, corrections, _CORRECTED)
            named = self._lookup(Field.NAME_WORD, corrections, _NAME_WORD * _CORRECTED)
        if len(self._words) > 1 and found:  # with one word, rarity changes no order
            rarity = log(1 + len(self._catalogue.cards) / len(found))
            found = {card: weight * rarity for card, weight in found.items()}
        for card, score in named.items():
            found[card] = found.get(card, 0) + score
        return found

    def _lookup(self, field: Field, terms: Iterable[str], factor: float, most: int | None = None) -> Scores:
        """The documents with any of the terms, each scored by the first that it has."""
        present = filter(None, (self._catalogue.weights(field, term) for term in terms))
        found: Scores = {}
        for weights in reversed(list(islice(present, most))):
            found |= weights
        return {card: weight * factor for card, weight in found.items()}


def _both(first: Scores, second: Scores) -> Scores:
    few, many = sorted((first, second), key=len)
    return {card: score + many[card] for card, score in few.items() if card in many}
