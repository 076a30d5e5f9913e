"""One word of a query, found in whatever forms the documents have it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from search_index.cards import SHORT_PREFIX
from search_index.engine import Field, Scored, stem
from search_index.snapshot import Snapshot
from search_index.words import is_unspaced

SHORTEST_GUESS = 3  # a shorter word is within a typo, or is the start, of too many others
# How much of its score each form of a word keeps. A rare form scores high, and yet is the less likely one.
_COMPLETED, _CORRECTED = 0.6, 0.7
_PLAINLY_AKIN = 0.65  # the cosine from which a word is marked as standing for another
# Scoring takes time for each passage that has a word, and the commoner a word, the less it tells.
_COMMON, _MOST_SCORED, _COMMON_KIN = 2500, 3000, 400
_MOST_GUESSES = 12  # of each sort
_MOST_COMPOUNDS = 3  # of a word that was found as it is: `lighthouse` for `light`


@dataclass(frozen=True, slots=True)
class Found:
    scores: NDArray[np.float32]  # of each row: a head's is for its names
    stems: set[str]
    as_typed: bool


def worth_reading(snapshot: Snapshot, keywords: Sequence[str]) -> Sequence[str]:
    """All of them, or in a large index the rarest few."""
    if len(keywords) < 2 or len(snapshot.owners) <= _COMMON:
        return keywords
    counted = sorted((snapshot.reader.frequency(Field.TEXT, stem(word)), word) for word in keywords)
    totals = accumulate(count for count, _ in counted)
    kept = [
        (count, word)
        for at, ((count, word), total) in enumerate(zip(counted, totals, strict=True))
        if total <= _MOST_SCORED or (at < 2 and count <= _COMMON)
    ]
    return [word for _, word in kept] if any(count for count, _ in kept) else keywords


def in_names(snapshot: Snapshot, word: str, *, unfinished: bool) -> Found:
    """For a name that is still being typed."""
    found = [(snapshot.term(Field.NAME_WORD, stem(word)), 1.0)]
    if len(word) > SHORT_PREFIX:
        stems = dict.fromkeys(map(stem, snapshot.vocabularies.name_words.completions(word)))
        found += [(snapshot.term(Field.NAME_WORD, each), _COMPLETED) for each in stems]
    elif unfinished or len(word) == SHORT_PREFIX:
        found.append((snapshot.term(Field.NAME_PREFIX, word), _COMPLETED))
    return Found(snapshot.spread(found), set(), True)


def anywhere(snapshot: Snapshot, word: str, *, unfinished: bool, compounds: bool) -> Found:
    """Typos and sounds are considered only for what is not found as typed: `lamp` does not bring `camp`."""
    vocabularies, model = snapshot.vocabularies, snapshot.meanings.model
    found: list[tuple[Scored, float]] = []
    stems: set[str] = set()

    def add(forms: list[str], factor: float, most: int = _MOST_GUESSES) -> None:
        for term in [each for each in dict.fromkeys(map(stem, forms)) if each not in stems][:most]:
            fields = [Field.TEXT, Field.NAME_WORD] if vocabularies.in_a_name(term) else [Field.TEXT]
            if scored := [each for field in fields if len((each := snapshot.term(field, term))[0])]:
                stems.add(term)
                # No guess is worth more than the word itself.
                worth = (
                    min(1.0, found[0][0][1].max() / max(each[1].max() for each in scored)) if as_typed else 1
                )
                found.extend((each, factor * worth) for each in scored)

    as_typed = False
    add([word], 1.0)
    as_typed = bool(found)
    if unfinished or (not as_typed and len(word) >= SHORTEST_GUESS):
        add(vocabularies.words.completions(word), _COMPLETED)
    elif compounds and len(word) > SHORT_PREFIX:
        add(vocabularies.words.completions(word), _COMPLETED, _MOST_COMPOUNDS)
    if not found and len(word) >= SHORTEST_GUESS:
        # A common word that the documents lack was probably meant as typed, unless it is for a name.
        rightly_spelt = model.ready and model.has_word(word)
        add((vocabularies.name_words if rightly_spelt else vocabularies.words).corrections(word), _CORRECTED)
        if not (found or rightly_spelt):
            add(vocabularies.sounding_like(word), _CORRECTED)
    return Found(snapshot.spread(found), {*stems, *word} if is_unspaced(word) else stems, as_typed)


def or_akin(snapshot: Snapshot, word: str, found: Found, most: int) -> Found:
    """With the words that mean much the same, each worth its cosine: `bracers` for `armbands`."""
    akin = {stem(each): cosine for each, cosine in reversed(snapshot.meanings.akin(word, most))}
    others = {
        term: cosine
        for term, cosine in akin.items()
        if term not in found.stems and snapshot.reader.frequency(Field.TEXT, term) <= _COMMON_KIN
    }
    scores = snapshot.spread([(snapshot.term(Field.TEXT, term), cosine) for term, cosine in others.items()])
    if found.as_typed and scores.max() > found.scores.max():
        scores *= found.scores.max() / scores.max()
    plain = {term for term, cosine in others.items() if cosine >= _PLAINLY_AKIN}
    return Found(np.maximum(found.scores, scores), found.stems | plain, found.as_typed)
