"""The search index as the app sees it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from pathlib import Path

from search_index.cards import digest
from search_index.indexer import Indexer
from search_index.matching import Match
from search_index.meaning import Model
from search_index.model import Filter, Hit, Results, Source
from search_index.query import MAX_QUERY_LENGTH, Query, parse
from search_index.snippets import hit
from search_index.words import words

PAGE_SIZE = 10
SUGGESTIONS = 8
COUNTED_VALUES = 50  # of each facet


class SearchIndex:
    """Searches a source's documents. It is safe to share between threads, and only `flush` ever waits."""

    def __init__(
        self,
        folder: Path | None,
        source: Source,
        facets: Sequence[str],
        model: Model | None = None,
        *,
        private: str = "",
    ) -> None:
        """With no folder, nothing touches the disk. `facets` names those that are filters and are counted.

        Until the `model` has been started and is ready, it goes by words alone. An index with a `private`
        name may share a folder. It writes none of its words there: only their vectors, each under a hash.
        """
        self._facets, self._model = facets, model or Model()
        self._indexer = Indexer(folder, source, self._model, private)

    @property
    def embedding(self) -> bool:
        """The model has yet to read some passages, which meanwhile are found by their words alone."""
        return self._indexer.embedding

    def changed(self, ids: Iterable[str], *, in_bulk: bool = False) -> None:
        """Note that these documents were added, changed or removed, `in_bulk` if many more will follow."""
        self._indexer.changed(ids, in_bulk=in_bulk)

    def flush(self) -> None:
        """Wait until every change is searchable, by meaning too if the model has been started."""
        self._indexer.flush()

    def close(self) -> None:
        """Stop indexing, and save. The next start catches up with whatever was left."""
        self._indexer.close()

    def search(self, query: str, page: int = 1) -> Results:
        """One page of hits. A page number out of range gives the nearest page."""
        parsed, building = parse(query, self._facets), self._indexer.building
        with self._indexer.searching:
            match = self._match(parsed)
            total = len(match.numbers) if match else 0
            pages = max(1, -(-total // PAGE_SIZE))
            page = min(max(page, 1), pages)
            shown = slice((page - 1) * PAGE_SIZE, None)
            return Results(
                hits=tuple(hit(match, each) for each in match.best(page * PAGE_SIZE)[shown]) if match else (),
                total=total,
                page=page,
                pages=pages,
                counts=self._counts(match) if match else {},
                filters=parsed.filters,
                named=bool(match and match.named),
                partial=bool(match and total and match.partial),
                building=building,
                shortened=len(query) > MAX_QUERY_LENGTH,
            )

    def suggest(self, text: str, among: Sequence[Filter] = ()) -> tuple[Hit, ...]:
        """The best few hits for a query still being typed, `among` the documents with any of these facets.

        Those found by name alone have no snippet.
        """
        with self._indexer.searching:
            if not (match := self._match(parse(text, self._facets), typing=True, among=among)):
                return ()
            best, cards = match.best(SUGGESTIONS), match.snapshot.cards
            if match.stems or match.wanted:
                return tuple(hit(match, each) for each in best)
            return tuple(
                Hit(cards[each].id, cards[each].title, score=float(match.scores[each])) for each in best
            )

    def saying(self, phrase: Sequence[str], among: Filter) -> list[str]:
        """The id of every document with this facet that has these folded words together."""
        with self._indexer.searching:
            match = self._match(Query("", (), (), (tuple(phrase),), (among,)))
            return [match.snapshot.cards[each].id for each in match.numbers.tolist()] if match else []

    def likeness(self, text: str, others: Iterable[str]) -> list[tuple[float, str]]:
        """How near in meaning each of some short texts is. It is quick for those that are whole passages."""
        model = self._model
        if not (model.ready and all(map(model.knows, words(text)))):
            return []
        wanted, kept = (
            model.recall(text),
            ((self._indexer.meanings.passages.get(digest(each)), each) for each in others),
        )
        return [
            (float(wanted @ (model.recall(each) if vector is None else vector)), each)
            for vector, each in kept
        ]

    def _match(self, query: Query, *, typing: bool = False, among: Sequence[Filter] = ()) -> Match | None:
        snapshot = self._indexer.snapshot
        if snapshot is None or not snapshot.cards:
            return None
        return Match(snapshot, query, typing=typing, among=among)

    def _counts(self, match: Match) -> dict[str, dict[str, int]]:
        counts = match.counts()
        terms, by_facet = sorted(counts), {}
        for facet in self._facets:
            own = terms[bisect_left(terms, f"{facet}:") : bisect_left(terms, f"{facet};")]  # `;` follows `:`
            commonest = sorted(own, key=counts.__getitem__, reverse=True)[:COUNTED_VALUES]
            by_facet[facet] = {match.snapshot.labels[term]: counts[term] for term in commonest}
        return by_facet
