"""Everything that touches Whoosh: a small index, written once and then read from memory.

Whoosh keeps the terms, their postings and the stored text. Its query objects, collectors and highlighter
make several Python calls for each matching document, so searches read whole posting lists instead. That
and the pool below use private parts of Whoosh, which is why its version is pinned.
"""

import warnings

# Compiling Whoosh warns about its own source. It imports its parts late and on any thread, so a filter
# that stays, and covers Whoosh alone, is the only safe kind.
for _category in SyntaxWarning, DeprecationWarning:
    warnings.filterwarnings("ignore", category=_category, module=r"(.*[/\\])?whoosh[/\\.]")

# ruff: noqa: E402
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from io import BytesIO
from itertools import accumulate, repeat
from typing import Any

from whoosh import fields, formats
from whoosh.codec.whoosh3 import W3Codec
from whoosh.filedb.filestore import RamStorage
from whoosh.filedb.structfile import StructFile
from whoosh.lang import porter

Files = dict[str, bytes]
Terms = Mapping[str, Mapping[str, int]]  # field -> term -> weight
Posting = tuple[str, bytes, int, float, bytes]  # field, term, document number, weight, nothing

stem: Callable[[str], str] = porter.stem


class _Storage(RamStorage):  # type: ignore[misc]
    def temp_storage(self, name: str | None = None) -> "_Storage":
        """Whoosh would use one folder on disk, shared by every writer and open to every user."""
        return _Storage()

    def open_file(self, name: str) -> Any:
        """Share the bytes, which Whoosh would copy."""
        return StructFile(BytesIO(self.files[name]), name=name)


class _WeightedTerms(fields.FieldType):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(formats.Existence(), analyzer=None)

    def index(self, weights: Mapping[str, int]) -> list[tuple[bytes, int, int, bytes]]:
        return [(term.encode(), 1, weight, b"") for term, weight in weights.items()]


class _Pool:
    """Postings waiting to be written. Whoosh's pool takes far more memory, and holds the GIL to sort it."""

    def __init__(self, pause: Callable[[], None]) -> None:
        self._pause = pause
        self._fields: dict[str, dict[bytes, array[int]]] = defaultdict(
            lambda: defaultdict(lambda: array("H"))
        )

    def add(self, posting: Posting) -> None:
        field, term, number, weight, _ = posting
        self._fields[field][term].extend((number, int(weight)))

    def iter_postings(self) -> Iterator[Posting]:
        for field, terms in sorted(self._fields.items()):
            for term in sorted(terms):
                self._pause()
                pairs = terms.pop(term)
                yield from zip(repeat(field), repeat(term), pairs[::2], pairs[1::2], repeat(b""))

    def cleanup(self) -> None:
        self._fields.clear()


def write(
    names: Iterable[str], documents: Iterable[tuple[Terms, object]], pause: Callable[[], None]
) -> Files:
    """The files of an index with these fields. A document is its terms and whatever to store for it."""
    storage = _Storage()
    schema = fields.Schema(stored=fields.STORED, **{name: _WeightedTerms() for name in names})
    # One block holds any term's postings, so that they are read in one step.
    writer = storage.create_index(schema).writer(codec=W3Codec(blocklimit=2**16), compound=False)
    writer.pool = _Pool(pause)
    for terms, stored in documents:
        writer.add_document(stored=stored, **terms)
    writer.commit()
    return dict(storage.files)


class Reader:
    """Reads the files of an index. Only one thread may use it at a time."""

    def __init__(self, files: Files) -> None:
        storage = _Storage()
        storage.files = files
        self._reader = storage.open_index().reader()

    def __len__(self) -> int:
        return int(self._reader.doc_count_all())

    def stored(self, number: int) -> Any:
        return self._reader.stored_fields(number)["stored"]

    def lexicon(self, field: str) -> Iterator[str]:
        return map(bytes.decode, self._reader.lexicon(field))

    def postings(self, field: str, term: str) -> tuple[Iterable[int], Iterable[float]]:
        """The numbers of the documents that have a term of the lexicon, and its weight in each."""
        matcher = self._reader.postings(field, term.encode())
        matcher._read_data()
        gaps, weights, _ = matcher._data
        return accumulate(gaps), weights if isinstance(weights, tuple) else repeat(weights or 1.0)
