"""Telling people who are not looking that a move waits for them, through Apprise."""
