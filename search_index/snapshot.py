"""The index as it stood after one write, laid out in arrays so that a search can weigh every row at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from search_index import engine
from search_index.cards import Card
from search_index.meanings import Meanings
from search_index.vocabulary import Vocabularies


@dataclass
class _Segment:
    """What was read from one of Whoosh's segments, which holds until they are merged."""

    cards: list[Card | None] = field(default_factory=list)  # None for a row that was removed before that
    sizes: list[int] = field(default_factory=list)
    slots: list[int] = field(default_factory=list)


class Snapshot:
    """Documents are numbered in the order of their rows. Only one thread may search it at a time."""

    def __init__(
        self, files: engine.Files, vocabularies: Vocabularies, meanings: Meanings, earlier: "Snapshot | None"
    ) -> None:
        self.files, self.vocabularies, self.meanings = files, vocabularies, meanings
        self.reader = engine.Reader(files)
        self.term = lru_cache(maxsize=2048)(self.reader.term)
        self.labels: dict[str, str] = dict(earlier.labels) if earlier else {}
        """For each facet term, the value as someone wrote it."""
        known = earlier._segments if earlier else {}
        self._segments: dict[str, _Segment] = {
            id: known.get(id) or self._read(first, size) for id, first, size in self.reader.segments()
        }
        segments = self._segments.values()
        self.sizes = np.fromiter(chain(*(each.sizes for each in segments)), np.intp)
        self.heads = np.cumsum(self.sizes) - self.sizes
        """Each document's first row."""
        self.owners = np.repeat(np.arange(len(self.sizes)), self.sizes)
        """Each row's document."""
        self.slots = np.fromiter(chain(*(each.slots for each in segments)), np.intp)
        """Where each row's vector is."""
        every = zip(chain(*(each.cards for each in segments)), self.heads.tolist(), strict=True)
        self.cards = {
            number: card
            for number, (card, head) in enumerate(every)
            if card and not self.reader.is_removed(head)
        }
        self.numbers = {card.id: number for number, card in self.cards.items()}
        by_title = sorted(self.cards, key=lambda number: self.cards[number].order)
        self.places = np.zeros(len(self.sizes), np.intp)
        """Each document's place by title, from 1; or 0 if it was removed."""
        self.places[by_title] = np.arange(1, len(by_title) + 1)
        self.live: NDArray[np.bool_] = self.places[self.owners] > 0

    def _read(self, first: int, size: int) -> _Segment:
        segment = _Segment()
        while (done := len(segment.slots)) < size:
            if self.reader.is_removed(first + done):
                card, slots = None, [0]
            else:
                head = self.reader.stored(first + done)
                card, slots = Card.of(head), list(map(self.meanings.passages.slot, head["digests"]))
                self.labels.update(pair for labels in head["facets"] for pair in labels.items())
                self.vocabularies.add(head)
            segment.cards.append(card)
            segment.sizes.append(len(slots))
            segment.slots += slots
        return segment

    def rows_of(self, number: int) -> range:
        return range(self.heads[number], self.heads[number] + self.sizes[number])

    def text(self, row: int) -> str:
        """A passage, or the title for a head."""
        number = int(self.owners[row])
        return self.cards[number].title if self.heads[number] == row else self.reader.stored(row)[1]

    def spread(self, found: Sequence[tuple[engine.Scored, float]]) -> NDArray[np.float32]:
        """For every row, the best of its scores, each of which is multiplied by its factor."""
        every = np.zeros(len(self.owners), np.float32)
        for (rows, scores), factor in found:
            if len(rows):
                every[rows] = np.maximum(every[rows], scores * factor)
        return every
