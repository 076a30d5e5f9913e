"""Byzantine, by Mike Holmes: its rules, its kind of page and its screens."""
