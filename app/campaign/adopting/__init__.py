"""Bringing in a record that was written elsewhere."""
