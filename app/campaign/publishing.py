"""Opening a session and publishing it."""

from app.rules.inputs import OptionalName
from app.rules.move import Action, Move
from app.rules.record import Session
from app.rules.refusal import Stale
from app.rules.seat import Right


class OpenSession(Action):
    """Begin the evening. What the table makes from now on is marked with this session."""

    action = "open-session"
    label = "Open a session"
    right = Right.KEEP

    name: OptionalName = ""
    """You can also name it when you publish."""

    def play(self, move: Move) -> str:
        if current := move.world.session:
            raise Stale(f"{current.name} is still in play. Publish it first.")
        number = len(move.world.all(Session)) + 1
        title = f"Session {number}: {self.name}" if self.name else f"Session {number}"
        move.save(Session(id=f"session/{number}", title=title, date=move.today, in_play=True))
        return f"{title} has begun."


ACTIONS: tuple[type[Action], ...] = (OpenSession,)
