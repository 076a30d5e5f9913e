"""A campaign's pictures, and fetching one that somebody points to."""
