"""What follows when an edit gives a page a new name."""

from app.games.byzantine.rules.actions.renaming import follow_rename

__all__ = ["follow_rename"]
