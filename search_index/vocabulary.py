"""The terms of a field, arranged to find those that someone may have meant."""

from bisect import bisect_left, insort
from collections import defaultdict

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from search_index.engine import stem

_SHORTEST_ROOT = 4  # a shorter one begins too many other words, and is one typo from too many


class Vocabulary:
    """It only grows, so a term may be one that no document has any more. Add each term once."""

    def __init__(self) -> None:
        self._sorted: list[str] = []
        # One typo leaves a term's first or last letter in place, and its length within one.
        self._by_first: dict[tuple[str, int], list[str]] = defaultdict(list)
        self._by_last: dict[tuple[str, int], list[str]] = defaultdict(list)
        self._inflected: dict[str, tuple[str, ...]] = {}  # by stem, those that differ from it

    def __contains__(self, term: str) -> bool:
        at = bisect_left(self._sorted, term)
        return self._sorted[at : at + 1] == [term]

    def add(self, term: str) -> None:
        insort(self._sorted, term)
        self._by_first[term[0], len(term)].append(term)
        self._by_last[term[-1], len(term)].append(term)
        if (root := _root(term)) != term:
            self._inflected[root] = (*self._inflected.get(root, ()), term)

    def inflections(self, word: str) -> list[str]:
        """The terms that differ from this word only by an English ending."""
        root = _root(word)
        return [term for term in (root, *self._inflected.get(root, ())) if term != word]

    def completions(self, prefix: str) -> list[str]:
        """The longer terms that begin so, shortest first."""
        start, end = (
            bisect_left(self._sorted, prefix + "\0"),
            bisect_left(self._sorted, prefix + "\U0010ffff"),
        )
        return sorted(self._sorted[start:end], key=len)

    def corrections(self, word: str) -> list[str]:
        """The terms one typo or swapped pair away. Another number is not a typo."""
        lengths = range(len(word) - 1, len(word) + 2)
        groups = [self._by_first.get((word[0], n), []) for n in lengths]
        groups += [self._by_last.get((word[-1], n), []) for n in lengths]
        near = {
            term
            for group in groups
            for term, _, _ in process.extract(word, group, scorer=OSA.distance, score_cutoff=1, limit=None)
        }
        return sorted(term for term in near - {word} if _digits(term) == _digits(word))


def resembling(word: str, terms: list[str]) -> set[str]:
    """The terms close to a word: one typo away, or grown from its root as `sailor` is from `sailing`."""
    same = {word, word.removesuffix("s"), f"{word}s"}.intersection(terms)
    if len(word) < _SHORTEST_ROOT:
        return same
    typos = process.extract(
        word, terms, scorer=OSA.distance, score_cutoff=int(len(word) > _SHORTEST_ROOT), limit=None
    )
    kin = process.extract(word, terms, scorer=Prefix.similarity, score_cutoff=_SHORTEST_ROOT, limit=None)
    root = _root(word)
    return (
        same
        | {term for term, _, _ in typos}
        | {term for term, _, _ in kin if term.startswith(root) or word.startswith(_root(term))}
    )


def _root(word: str) -> str:
    return stem(word) if 3 < len(word) < 30 else word


def _digits(word: str) -> str:
    return "".join(filter(str.isdigit, word))
