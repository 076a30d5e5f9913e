"""Finding things: search, pickers and the GM's secrets."""
