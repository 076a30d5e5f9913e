"""The web of links, and where each page turns up."""
