"""Opening a session and publishing it."""

from app.rules.move import Action

ACTIONS: tuple[type[Action], ...] = ()
