"""Everything that touches Whoosh's index, which lives in memory as a set of files.

A document is a group of Whoosh *rows*: a head, which has its names and its own facets, and then one for each
passage. Writing gives a new set of files and leaves the old one whole, so a search never waits for a writer.
"""

import warnings

# Compiling Whoosh warns about its own source. It imports its parts late and on any thread, so a filter
# that stays, and covers Whoosh alone, is the only safe kind.
for _category in SyntaxWarning, DeprecationWarning:
    warnings.filterwarnings("ignore", category=_category, module=r"(.*[/\\])?whoosh[/\\.]")

# ruff: noqa: E402
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache, partial
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from whoosh import fields, query, scoring, writing
from whoosh.analysis import IDTokenizer
from whoosh.filedb.filestore import RamStorage
from whoosh.filedb.structfile import StructFile
from whoosh.lang import porter

Files = dict[str, bytes]
Row = Mapping[str, object]  # a list of terms for each field, and under `stored` whatever to keep
Scored = tuple[NDArray[np.int32], NDArray[np.float32]]  # the numbers of some rows, and the score of each

_SORTED_AT_ONCE = 4  # megabytes; sorting more would hold up every other thread for longer than a blink
_SMALL = 1000  # rows in a segment


class Field(StrEnum):
    TEXT = "text"  # stems
    NAME = "name"  # each whole name, its words run together
    NAME_WORD = "name_word"  # stems
    NAME_PREFIX = "name_prefix"
    FACET = "facet"


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    return str(porter.stem(word)) if 3 < len(word) < 30 else word


class _File(BytesIO):
    def __init__(self, keep: Callable[[bytes], None]) -> None:
        super().__init__()
        self._keep = keep

    def close(self) -> None:
        if not self.closed:
            self._keep(self.getvalue())
        super().close()


class _Storage(RamStorage):  # type: ignore[misc]
    """Whoosh's own copies each file that it opens, and puts a writer's scratch files in a public folder."""

    def __init__(self, files: Files) -> None:
        super().__init__()
        self.files = dict(files)

    def temp_storage(self, name: str | None = None) -> "_Storage":
        return _Storage({})

    def create_file(self, name: str, **options: object) -> Any:
        return StructFile(_File(partial(self.files.__setitem__, name)), name=name)

    def open_file(self, name: str, **options: object) -> Any:
        return StructFile(BytesIO(self.files[name]), name=name)


def empty() -> Files:
    storage = _Storage({})
    kinds = {field.value: fields.ID() for field in Field}
    kinds[Field.TEXT] = fields.TEXT(IDTokenizer())
    kinds[Field.NAME_WORD] = fields.TEXT(IDTokenizer(), phrase=False)
    storage.create_index(fields.Schema(stored=fields.STORED, **kinds))
    return storage.files


def write(files: Files, groups: Iterable[Sequence[Row]], removed: Iterable[int]) -> Files:
    """The index with these groups of rows, and without the rows of these numbers, which are read last."""
    storage = _Storage(files)
    index = storage.open_index()
    wasteful = index.doc_count_all() > 3 * index.doc_count()
    with index.writer(limitmb=_SORTED_AT_ONCE, compound=False) as writer:
        writer.mergetype = writing.OPTIMIZE if wasteful else _merge_only_small
        for rows in groups:
            with writer.group():
                for row in rows:
                    writer.add_document(**row)
        for number in removed:
            writer.delete_document(number)
    return storage.files


def _merge_only_small(writer: Any, segments: list[Any]) -> list[Any]:
    """Left to itself, Whoosh would now and then rewrite the whole index, and slow play for a minute."""
    small = [each for each in segments if each.doc_count_all() < _SMALL]
    large = [each for each in segments if each.doc_count_all() >= _SMALL]
    return [*large, *writing.MERGE_SMALL(writer, small)]


class Reader:
    """Only one thread may use it at a time."""

    def __init__(self, files: Files) -> None:
        # Most rows have no name, so beside their average every name is long: its length must count little.
        self._searcher = (
            _Storage(files).open_index().searcher(weighting=scoring.BM25F(B=0.5, name_word_B=0.02))
        )
        self._reader = self._searcher.reader()

    def stored(self, row: int) -> Any:
        return self._reader.stored_fields(row)["stored"]

    def is_removed(self, row: int) -> bool:
        return bool(self._reader.is_deleted(row))

    def segments(self) -> Iterator[tuple[str, int, int]]:
        """The id of each, its first row and how many it has. Rows never move within a segment."""
        for leaf, first in self._reader.leaf_readers():
            if size := leaf.doc_count_all():
                yield leaf.segment().segment_id(), first, size

    def frequency(self, field: Field, term: str) -> int:
        return int(self._reader.doc_frequency(field.value, term))

    def term(self, field: Field, term: str) -> Scored:
        return self._scored(query.Term(field.value, term))

    def phrase(self, terms: Sequence[str]) -> Scored:
        return self._scored(query.Phrase(Field.TEXT.value, terms))

    def _scored(self, wanted: Any) -> Scored:
        numbers, scores = [], []
        for searcher, first in self._searcher.leaf_searchers():
            matcher = wanted.matcher(searcher, searcher.context())
            while matcher.is_active():
                numbers.append(first + matcher.id())
                scores.append(matcher.score())
                matcher.next()
        return np.array(numbers, np.int32), np.array(scores, np.float32)
