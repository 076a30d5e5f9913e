"""The words of the documents, arranged to find those that someone may have meant."""

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import jellyfish
from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from search_index.engine import stem

_SHORTEST_ROOT = 4  # a shorter one begins too many other words, and is one typo from too many
_LONG = 9  # letters, from which a word may have two typos
_LEAST_ALIKE = 0.5  # the share of their letters that two words which sound alike must have in common


class Vocabulary:
    """It only grows, so a word may be one that no document has any more. One thread adds, and any reads."""

    def __init__(self) -> None:
        self._known: set[str] = set()
        self.in_order_added: list[str] = []
        self._sorted: list[str] = []
        # One typo leaves a word's first or last letter in place, and its length within one.
        self._by_first: dict[tuple[str, int], list[str]] = defaultdict(list)
        self._by_last: dict[tuple[str, int], list[str]] = defaultdict(list)

    def add(self, words: Iterable[str]) -> None:
        for word in sorted(set(words) - self._known):
            self._known.add(word)
            self.in_order_added.append(word)
            insort(self._sorted, word)
            self._by_first[word[0], len(word)].append(word)
            self._by_last[word[-1], len(word)].append(word)

    def completions(self, prefix: str) -> list[str]:
        """The longer words that begin so, shortest first."""
        start, end = (bisect_left(self._sorted, prefix + edge) for edge in ("\0", "\U0010ffff"))
        return sorted((word for word in self._sorted[start:end] if word.startswith(prefix)), key=len)

    def corrections(self, word: str) -> list[str]:
        """The words one typo or swapped pair away or, for a long word with none, two."""
        return self._within(word, 1) or (self._within(word, 2) if len(word) >= _LONG else [])

    def _within(self, word: str, typos: int) -> list[str]:
        lengths = range(len(word) - typos, len(word) + typos + 1)
        groups = [self._by_first.get((word[0], n), []) for n in lengths]
        groups += [self._by_last.get((word[-1], n), []) for n in lengths]
        near = {
            found
            for group in groups
            for found, _, _ in process.extract(
                word, group[:], scorer=OSA.distance, score_cutoff=typos, limit=None
            )
        }
        # Another number is not a typo.
        return sorted(each for each in near - {word} if _digits(each) == _digits(word))


class Vocabularies:
    def __init__(self) -> None:
        self.names, self.name_words, self.words = Vocabulary(), Vocabulary(), Vocabulary()
        self._by_sound: dict[str, tuple[str, ...]] = {}
        self._heard: set[str] = set()
        self._name_stems: set[str] = set()

    def add(self, head: dict[str, Any]) -> None:
        self.names.add(head["names"])
        self.name_words.add(head["name_words"])
        self._name_stems.update(map(stem, head["name_words"]))
        self.words.add(head["words"])
        for word in head["capitalised"] - self._heard:
            self._heard.add(word)
            key = sound(word)
            self._by_sound[key] = (*self._by_sound.get(key, ()), word)

    def in_a_name(self, term: str) -> bool:
        """False only if no name has this stem, which saves looking."""
        return term in self._name_stems or not term.isascii()

    def sounding_like(self, word: str) -> list[str]:
        """The names, and other words with a capital, that this may be the sound of."""
        return [each for each in self._by_sound.get(sound(word), ()) if sounds_like(word, each)]


def _as_heard(word: str) -> str:
    """Metaphone drops the `w` that is heard in `qu`, though not in a final `que`."""
    return re.sub("qu(?!e$)", "kw", word)


def sound(word: str) -> str:
    """Its consonants as they are heard. Nobody can tell by ear which vowel a name begins with."""
    word = _as_heard(word)
    heard = (
        jellyfish.metaphone(re.sub("(?<=[^aeiouscp])h|(?<=[^aeiou])j", "", word)) if word.isascii() else word
    )
    return re.sub(r"(.)\1", r"\1", re.sub("^[AEIOUY]", "A", heard))


def sounds_like(word: str, other: str) -> bool:
    alike = OSA.normalized_similarity(word, other, processor=_as_heard) >= _LEAST_ALIKE
    return alike and word.isalpha() and other.isalpha() and sound(word) == sound(other)


def resembling(word: str, terms: list[str]) -> set[str]:
    """The terms close to a word: one typo away, or grown from its root as `sailor` is from `sailing`."""
    same = {word, word.removesuffix("s"), f"{word}s"}.intersection(terms)
    if len(word) < _SHORTEST_ROOT:
        return same
    typos = process.extract(
        word, terms, scorer=OSA.distance, score_cutoff=int(len(word) > _SHORTEST_ROOT), limit=None
    )
    kin = process.extract(word, terms, scorer=Prefix.similarity, score_cutoff=_SHORTEST_ROOT, limit=None)
    root = stem(word)
    return (
        same
        | {term for term, _, _ in typos}
        | {term for term, _, _ in kin if term.startswith(root) or word.startswith(stem(term))}
    )


def _digits(word: str) -> str:
    return "".join(filter(str.isdigit, word))
