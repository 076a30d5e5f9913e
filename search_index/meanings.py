"""What the model makes of one index: a vector for each passage, and for each word that it knows."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from search_index.cards import digest, gist
from search_index.meaning import Model
from search_index.vectors import Vectors
from search_index.words import SMALL_WORDS

_AT_ONCE = 16
_AKIN = 0.55  # the least cosine of two words, one of which may stand for the other


class Meanings:
    """One thread embeds, and any may read."""

    def __init__(self, folder: Path | None, model: Model, private: str) -> None:
        self.model, prefix = model, f"{private}-" if private else ""
        self.passages, self._words = Vectors(folder, f"{prefix}passages"), Vectors(folder, f"{prefix}words")
        self._spellings: dict[int, str] = {}  # by slot
        self._words_seen = 0
        self._restored = False

    def embed_some(self, slots: NDArray[np.intp], text: Callable[[int], str], words: list[str]) -> bool:
        """A few of what is left, the newest first. False if nothing was.

        `slots` are those of the passages, and `text` gives the one at a place there. `words` only grows.
        """
        for word in words[self._words_seen :]:
            if word.isalpha() and word not in SMALL_WORDS and self.model.knows(word):
                self._spellings[self._words.slot(digest(word))] = word
        self._words_seen = len(words)
        if not self._restored:
            self.passages.restore()
            self._words.restore()
            self._restored = True
        if places := np.flatnonzero(~self.passages.filled[slots])[-_AT_ONCE:].tolist():
            texts = {int(slots[place]): gist(text(place)) for place in places}
            self.passages.fill({slot: self.model.embed(each) for slot, each in texts.items()})
            return True
        if left := np.flatnonzero(~self._words.filled[: len(self._spellings)])[-4 * _AT_ONCE :].tolist():
            self._words.fill({slot: self.model.embed(self._spellings[slot]) for slot in left})
        return bool(left)

    def akin(self, word: str, most: int) -> list[tuple[str, float]]:
        """The words of the index that are nearest to this one, each with its cosine."""
        if not self.model.knows(word):
            return []
        kept = self._words.get(digest(word))
        cosines = self._words.likeness(self.model.recall(word) if kept is None else kept)
        near = np.flatnonzero(cosines >= _AKIN)
        nearest = near[np.argsort(-cosines[near])[:most]].tolist()
        return [(self._spellings[slot], float(cosines[slot])) for slot in nearest]
