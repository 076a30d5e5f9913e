"""The search index as the app sees it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from search_index.indexer import Indexer
from search_index.matching import Match
from search_index.model import Filter, Hit, Results, Source
from search_index.query import MAX_QUERY_LENGTH, parse
from search_index.snippets import hit

PAGE_SIZE = 10
SUGGESTIONS = 8
COUNTED_VALUES = 50  # of each facet


class SearchIndex:
    """Searches a source's documents. It is safe to share between threads, and only `flush` ever waits."""

    def __init__(
        self, folder: Path | None, source: Source, facets: Sequence[str], cues: Iterable[str] = ()
    ) -> None:
        """With no folder, nothing touches the disk.

        `facets` names those that are filters and are counted. `cues` are words that a question uses to say
        what kind of answer it wants, so that a document need not have them.
        """
        self._facets, self._cues = facets, frozenset(cues)
        self._indexer = Indexer(folder, source)

    def changed(self, ids: Iterable[str], *, in_bulk: bool = False) -> None:
        """Note that these documents were added, changed or removed, `in_bulk` if many more will follow."""
        self._indexer.changed(ids, in_bulk=in_bulk)

    def flush(self) -> None:
        """Wait until every change is searchable and saved."""
        self._indexer.flush()

    def close(self) -> None:
        """Stop indexing. The next start catches up with whatever was left."""
        self._indexer.close()

    def search(self, query: str, page: int = 1) -> Results:
        """One page of hits. A page number out of range gives the nearest page."""
        parsed = parse(query, self._facets, self._cues)
        with self._indexer.lock:
            match = Match(self._indexer.catalogue, parsed)
            pages = max(1, -(-len(match.scores) // PAGE_SIZE))
            page = min(max(page, 1), pages)
            cards = match.best(page * PAGE_SIZE)[(page - 1) * PAGE_SIZE :]
            return Results(
                hits=tuple(hit(card, match) for card in cards),
                total=len(match.scores),
                page=page,
                pages=pages,
                counts=self._labelled(match.counts()),
                filters=parsed.filters,
                keywords=parsed.keywords,
                cues=self._cues.intersection(parsed.words if parsed.question else ()),
                named=bool(match.named),
                partial=match.partial and not match.named,
                building=self._indexer.building,
                shortened=len(query) > MAX_QUERY_LENGTH,
            )

    def suggest(self, text: str, among: Sequence[Filter] = ()) -> tuple[Hit, ...]:
        """The best few hits for a query still being typed, `among` the documents with any of these facets.

        Those found by name alone have no snippet.
        """
        parsed = parse(text, self._facets, self._cues)
        with self._indexer.lock:
            match = Match(self._indexer.catalogue, parsed, typing=True, among=among)
            cards = match.best(SUGGESTIONS)
            if match.forms or parsed.filters:
                return tuple(hit(card, match) for card in cards)
            return tuple(Hit(card.id, card.title) for card in cards)

    def _labelled(self, counts: Counter[str]) -> dict[str, dict[str, int]]:
        terms, labels = sorted(counts), self._indexer.catalogue.labels
        by_facet = {}
        for facet in self._facets:
            own = terms[bisect_left(terms, f"{facet}:") : bisect_left(terms, f"{facet};")]  # `;` follows `:`
            commonest = sorted(own, key=counts.__getitem__, reverse=True)[:COUNTED_VALUES]
            by_facet[facet] = {labels[term]: counts[term] for term in commonest}
        return by_facet
