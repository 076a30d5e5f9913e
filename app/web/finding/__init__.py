"""The screens for finding things: search, pickers, the gallery, the web of links and the GM's secrets."""
