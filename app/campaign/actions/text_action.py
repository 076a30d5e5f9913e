"""Actions that work on a page's text or on the history, where the rules' actions work on its meaning."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from app.campaign.record import Record
from app.campaign.storage.history import Change
from app.rules.move import Action, Move
from app.rules.record import Page


@dataclass(kw_only=True)
class LiveMove(Move):
    record: Record
    actions: Mapping[str, type[Action]]
    """Those of this campaign, by name."""
    claim: Callable[[Mapping[str, Page]], None]
    """Gives new pages their titles on the wiki, for an action that itself writes links to them."""
    undoable: bool
    private: bool
    """Only the actor may know of it."""
    about: str = ""
    """The page to show afterwards, if it is not the first one written."""
    texts: dict[str, str | None] = field(default_factory=dict)
    """Whole pages to store as they are. None removes one."""
    effects: list[Callable[[], None]] = field(default_factory=list)
    """Other writes to the database, which are committed with the pages."""
    afterwards: list[Callable[[Change], None]] = field(default_factory=list)
    """The same, for those that need the move's own line of history."""

    @property
    def who(self) -> str:
        return self.actor.name or "The host"


class TextAction(Action):
    eventful = False

    def play(self, move: Move) -> str:
        assert isinstance(move, LiveMove)
        return self.run(move)

    def run(self, move: LiveMove) -> str:
        raise NotImplementedError

    @classmethod
    def on_undo(cls, move: LiveMove, change: Change) -> None:
        """Reverse the `effects` of an earlier move of this kind. Its texts and hidden records are seen to."""

    @classmethod
    def on_redo(cls, move: LiveMove, change: Change) -> None:
        """Have those effects again."""
