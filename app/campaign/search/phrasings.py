"""How near a question is to each declared way of asking, once the names in both are blanked out.

Their words are compared, each counting for more the fewer answers use it; and so is their meaning, if the
model is there. The model also reads a word that no phrasing has as the nearest one that some phrasing has.
Neither measure notices a `not`, which turns a question round, so only phrasings that agree in that count.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import hypot, log
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.campaign.search.answer import Answer, Latitude
from app.campaign.search.naming import tokens
from search_index import SMALL_WORDS, Model, stem, words

BLANK = "x"
NARROWING = frozenset({"s", "in", "of", "at", "on", "about", "with", "from", "for", "to"})
_SLOT = re.compile(r"\{(\w+)\}")
_UNSAID = frozenset(
    words("""
        a actually an anyway btw er exactly hey hmm just lol oh ok okay please pls plz really sorry thanks the
        thx uh um umm very
    """)
)
_COURTESY = re.compile(r"\b(?:(?:could|will) you|give me|i need to know)\b")
_SAME = dict(
    zip(
        words("came met saw seen went gone ran heard found knew known spoke took gave got everybody anybody"),
        words("come meet see see go go run hear find know know speak take give get everyone anyone"),
        strict=True,
    ),
    never="not",
    nothing="not",
    pts="points",
    char="character",
)
_DECISIVE = frozenset(
    map(stem, words("who how why where when before after ago previously did could should will need"))
)
"""They say what is asked for, or ask of the past or of what might be. None is a mere manner of speaking."""
_IDLE = SMALL_WORDS.union(
    map(
        stem,
        words("""
            among anymore bit campaign character check current currently down else even ever far folks game
            get go got group guy kind know list look looking lot many mean moment name now
            number off old one out over party people person quick remember remind right say sheet short show
            sort story stuff tell thing think towards up upon version way whole wise
        """),
    ),
    map(stem, SMALL_WORDS),
    [BLANK],
)
"""The stems of words that may turn up in any question, and make it no other."""
_PAIR = 0.5  # what two words in a row count for
_SYNONYM = 0.57  # the least cosine between two words
_SHORTEST_TYPO = 3  # and so short a word is taken for one only if the model does not have it
_MOST_COMPARED = 80


class Sense(NamedTuple):
    """The ways of asking for one answer with a `not`, or those without."""

    answer: Answer
    negated: bool


class Phrasing(NamedTuple):
    sense: Sense
    slots: tuple[str, ...]
    text: str
    weights: dict[str, float]


class Likeness(NamedTuple):
    score: float
    in_meaning: float  # 0 without the model
    phrasing: Phrasing


def spoken(said: Iterable[str]) -> list[str]:
    return [
        _SAME.get(word, word) for word in _COURTESY.sub("", " ".join(said)).split() if word not in _UNSAID
    ]


class Phrasebook:
    def __init__(self, answers: Sequence[Answer]) -> None:
        blanked = [
            (answer, tuple(_SLOT.findall(each)), spoken(tokens(_SLOT.sub(BLANK, each))))
            for answer in answers
            for each in answer.phrasings
        ]
        terms: dict[Answer, set[str]] = defaultdict(set)
        self._terms: dict[Sense, set[str]] = defaultdict(set)
        for answer, _, said in blanked:
            terms[answer].update(_terms(said))
            self._terms[Sense(answer, "not" in said)].update(_terms(said))
        users = Counter(term for each in terms.values() for term in each)
        self.peculiar = {
            answer: {term for term in each if users[term] == 1} for answer, each in terms.items()
        }
        """The terms that each answer alone is asked with."""
        self._rarity = {term: log(1 + len(answers) / count) for term, count in users.items()}
        uses = Counter(word for *_, said in blanked for word in said if word != BLANK)
        self._spellings = [word for word, _ in uses.most_common()]
        self._words = sorted(uses.keys() - SMALL_WORDS)
        self.ordinary = frozenset(map(stem, [*self._words, *_UNSAID, *_SAME])) | _IDLE | _DECISIVE
        """The stems that questions are made of."""
        self._by_slots: dict[tuple[int, bool], list[Phrasing]] = defaultdict(list)
        for answer, slots, said in blanked:
            phrasing = Phrasing(Sense(answer, "not" in said), slots, " ".join(said), self._weights(said))
            self._by_slots[len(slots), phrasing.sense.negated].append(phrasing)

    def warm(self, model: Model) -> None:
        """Embed now what the first question would otherwise wait for."""
        _embedded(model, tuple(self._words))
        for phrasings in list(self._by_slots.values()):
            _embedded(model, tuple(each.text for each in phrasings))

    def respelt(self, word: str, model: Model) -> str:
        """The word of a phrasing that this is a typo of, or else itself."""
        meant = model.has_word(word) if model.ready else len(word) == _SHORTEST_TYPO
        if meant or stem(word) in self.ordinary or len(word) < _SHORTEST_TYPO:
            return word
        near = process.extractOne(word, self._spellings, scorer=OSA.distance, score_cutoff=1)
        return near[0] if near else word

    def synonym(self, word: str, model: Model) -> str:
        """The word of a phrasing that means much the same, or else itself."""
        if word == BLANK or stem(word) in self.ordinary or not (model.ready and model.knows(word)):
            return word
        cosines = _embedded(model, tuple(self._words)) @ model.recall(word)
        return self._words[cosines.argmax()] if cosines.max() >= _SYNONYM else word

    def foreign(self, said: Iterable[str], sense: Sense) -> list[str]:
        """The words that matter, and that no way of asking for this answer has."""
        return [word for word in said if stem(word) not in _IDLE and stem(word) not in self._terms[sense]]

    def asks_otherwise(self, said: Sequence[str], sense: Sense) -> bool:
        """Whether it has a decisive word that no way of asking for this answer has."""
        opening = said[1:] and said[0] in ("is", "are")  # "Is the gate open?" asks for a yes or a no.
        yes_or_no = opening and (said[1] == BLANK or stem(said[1]) not in self.ordinary)
        if yes_or_no and f"is {BLANK}" not in self._terms[sense]:
            return True
        decisive = _DECISIVE | NARROWING if sense.answer.latitude is Latitude.OWN_WORDS else _DECISIVE
        return not decisive.intersection(map(stem, said)) <= self._terms[sense]

    def shared(self, said: Iterable[str], sense: Sense) -> list[str]:
        """The words that matter, and that some way of asking for this answer has."""
        return [word for word in said if stem(word) not in _IDLE and stem(word) in self._terms[sense]]

    def nearest(
        self, said: Sequence[str], plainly: Sequence[str], slots: int, model: Model
    ) -> list[Likeness]:
        """Each answer's nearest phrasing with so many slots. `plainly` is `said` with synonyms put in."""
        phrasings, weights = self._by_slots.get((slots, "not" in said), []), self._weights(plainly).items()
        scores = np.array(
            [sum(each.weights.get(term, 0) * weight for term, weight in weights) for each in phrasings]
        )
        cosines: np.typing.NDArray[np.floating] = np.zeros(len(phrasings))
        if model.ready and phrasings:
            cosines = _embedded(model, tuple(each.text for each in phrasings)) @ model.recall(" ".join(said))
            scores = (scores + cosines) / 2
        nearest: dict[tuple[Sense, tuple[str, ...]], Likeness] = {}
        for at in np.argsort(-scores, kind="stable")[:_MOST_COMPARED].tolist():
            each = phrasings[at]
            nearest.setdefault(
                (each.sense, each.slots), Likeness(float(scores[at]), float(cosines[at]), each)
            )
        return list(nearest.values())

    def _weights(self, said: Sequence[str]) -> dict[str, float]:
        weights = {term: self._rarity.get(term, 1.0) * (_PAIR if " " in term else 1) for term in _terms(said)}
        length = hypot(*weights.values()) or 1
        return {term: weight / length for term, weight in weights.items()}


def _terms(said: Sequence[str]) -> list[str]:
    stems = list(map(stem, said))
    return [*stems, *map(" ".join, pairwise(stems))]


@lru_cache(maxsize=64)
def _embedded(model: Model, texts: tuple[str, ...]) -> np.typing.NDArray[np.float32]:
    return np.array([model.recall(text) for text in texts])
