"""The segments seen as one index, in which each document has one live card: its latest."""

from search_index.segment import Card, Field, Segment
from search_index.vocabulary import Vocabulary

Scores = dict[Card, float]


class Catalogue:
    """Only one thread may use it at a time."""

    def __init__(self) -> None:
        self.segments: list[Segment] = []
        self.cards: dict[str, Card] = {}
        self.labels: dict[str, str] = {}
        self.vocabularies = {field: Vocabulary() for field in (Field.NAME, Field.NAME_WORD, Field.TEXT)}
        self._serials: dict[str, int] = {}  # by id, the latest segment to have looked at the document

    def add(self, segment: Segment, gone: list[str]) -> list[Segment]:
        """Take in a segment and the ids it found to be gone. Returns the segments no longer needed."""
        self.segments.append(segment)
        self.labels.update(segment.labels)
        for id in gone:
            self._supersede(id, segment)
        for card in filter(None, segment.cards):
            if self._supersede(card.id, segment):
                self.cards[card.id] = card
            else:
                segment.strike(card)
        empty = [each for each in self.segments if not each.live]
        self.segments = [each for each in self.segments if each.live]
        return empty

    def _supersede(self, id: str, segment: Segment) -> bool:
        """A large segment may be finished after a small one that was begun later, and knows better."""
        if self._serials.get(id, 0) > segment.serial:
            return False
        self._serials[id] = segment.serial
        if old := self.cards.pop(id, None):
            old.segment.strike(old)
        return True

    def weights(self, field: Field, term: str) -> Scores:
        """The documents that have a term, and its weight in each."""
        found: dict[Card | None, float] = {}
        for segment in self.segments:
            if term in segment.terms[field]:
                found.update(segment.postings(field, term))
        found.pop(None, None)
        return found  # type: ignore[return-value]
