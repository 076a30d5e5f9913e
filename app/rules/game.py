"""What a game gives the app."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from app.rules.element import Topic
from app.rules.move import Action
from app.rules.questions import keepers
from app.rules.record import Finding, Page
from app.rules.vault import Hidden
from app.rules.world import World


@dataclass(frozen=True, slots=True)
class Prompt:
    """A move that the table is waiting for."""

    who: str
    text: str
    """Addressed to them: "Answer Bo's question about The Tide Guild"."""
    page: str
    action: str = ""
    given: Mapping[str, str | int] = field(default_factory=dict)
    """The action's inputs that are already known."""


@dataclass(frozen=True)
class Game:
    name: str
    actions: Sequence[type[Action]]
    hidden: Sequence[type[Hidden]]
    audit: Callable[[World, Page], Iterable[Finding]]
    """One page's findings. It runs inside an index, so it may read the world but nothing else."""
    prompts: Callable[[World], Iterable[Prompt]]
    """Whose move it is. Everyone may know this, so it is told from the pages alone."""
    report: Callable[[World], dict[str, object]] = lambda world: {}
    """The game's part of what `check` and `status` print."""
    balances: Callable[[World], Mapping[str, int | None]] = lambda world: {}
    """Each participant's points, to say what an edit on the wiki cost them."""
    controllers: Callable[[World, Topic], Sequence[str]] = keepers
    """Who answers questions about a page."""
    first_phase: str = ""
    phase_in_play: str = ""
    """That of a campaign that was under way before it came here."""

    @property
    def folder(self) -> str:
        """Where its templates lie."""
        return self.name.lower() or "none"
