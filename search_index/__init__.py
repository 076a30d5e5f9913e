"""Forgiving full-text search on Whoosh. It knows documents, not games or wikis."""

from search_index.model import Document, Facets, Filter, Hit, Passage, Piece, Results, Source
from search_index.query import MAX_QUERY_LENGTH, toggle_filter

__all__ = [
    "MAX_QUERY_LENGTH",
    "Document",
    "Facets",
    "Filter",
    "Hit",
    "Passage",
    "Piece",
    "Results",
    "Source",
    "toggle_filter",
]
