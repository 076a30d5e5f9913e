"""Wandering the record: the gallery and the web of links."""
