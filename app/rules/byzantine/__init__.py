"""Byzantine: denizens, and their connections to the Great City."""
