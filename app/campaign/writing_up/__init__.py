"""Writing up an evening from notes: its story, the names in it, and what else changed."""
