"""Forgiving full-text search on Whoosh. It knows documents, not games or wikis.

A *document* has a title, other names and *passages*; a hit leads to the passage that matched. A *facet* is
a label such as `kind: character`, on a document or a passage, that can be filtered by and counted. The
*source* owns the documents: the index is only a copy, and repairs itself from there.

Writing: `indexer` turns documents into `segment`s, which `engine` stores with Whoosh, `shelf` saves and
`catalogue` joins. Reading: `query` parses, `matching` ranks, and `snippets` shows why.
"""

from search_index.index import SearchIndex
from search_index.model import Document, Facets, Filter, Hit, Passage, Piece, Results, Source
from search_index.query import MAX_QUERY_LENGTH, toggle_filter
from search_index.vocabulary import resembling
from search_index.words import located, words

__all__ = [
    "MAX_QUERY_LENGTH",
    "Document",
    "Facets",
    "Filter",
    "Hit",
    "Passage",
    "Piece",
    "Results",
    "SearchIndex",
    "Source",
    "located",
    "resembling",
    "toggle_filter",
    "words",
]
