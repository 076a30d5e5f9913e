"""Forgiving search by words, on Whoosh, and by meaning. It knows documents, not games or wikis.

A *document* has a title, other names and *passages*; a hit leads to the passage that matched. A *facet* is
a label such as `kind: character`, on a document or a passage, that can be filtered by and counted. The
*source* owns the documents: the index is only a copy, and repairs itself from there.

Writing: `indexer` turns documents into `cards` and rows, which `engine` stores with Whoosh and `shelf` saves,
and embeds them for `meanings`. Reading: `query` parses, `lookup` finds each word in the
`snapshot`, `matching` ranks, and `snippets` shows why.
"""

from search_index.engine import stem
from search_index.index import SUGGESTIONS, SearchIndex
from search_index.meaning import Model
from search_index.model import Document, Facets, Filter, Hit, Passage, Piece, Results, Source
from search_index.query import MAX_QUERY_LENGTH, toggle_filter
from search_index.vocabulary import resembling, sounds_like
from search_index.words import SMALL_WORDS, located, words

__all__ = [
    "MAX_QUERY_LENGTH",
    "SMALL_WORDS",
    "SUGGESTIONS",
    "Document",
    "Facets",
    "Filter",
    "Hit",
    "Model",
    "Passage",
    "Piece",
    "Results",
    "SearchIndex",
    "Source",
    "located",
    "resembling",
    "sounds_like",
    "stem",
    "toggle_filter",
    "words",
]
