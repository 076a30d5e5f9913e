"""The campaign's side of the sync: connecting a wiki, and what is made of the edits that come from it."""
