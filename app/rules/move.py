"""An action, and the move it plays on."""

import datetime
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import ClassVar

from app.rules.inputs import Input
from app.rules.names import slug
from app.rules.record import Finding, Markdown, Page, Participant, Ref, Ruling
from app.rules.refusal import Refusal, Stale
from app.rules.seat import Right, Seat
from app.rules.vault import Hidden, Vault
from app.rules.world import World


@dataclass
class Move:
    """What one action reads and what it changes. Nothing happens to the world or the vault until it ends."""

    world: World
    vault: Vault
    actor: Seat
    """Who it is credited to."""
    typist: Seat
    """Who entered it: the actor, or the record-keeper on their behalf."""
    override: str = ""
    """The GM's reason for letting it stand against the rules."""
    today: datetime.date = field(default_factory=datetime.date.today)
    dice: random.Random = field(default_factory=random.SystemRandom)
    reserved: Callable[[str], bool] = field(default=lambda page_id: False)
    """Whether an id is that of a page which the world does not show."""
    as_meant: Callable[[Markdown], Markdown] = field(default=lambda typed: typed)
    """Typed paragraphs as a page keeps them: with links for `[[names]]`, forced line breaks, no headings."""

    pages: dict[str, Page] = field(default_factory=dict)
    hidden: list[Hidden] = field(default_factory=list)
    discarded: list[Hidden] = field(default_factory=list)
    absorbed: dict[str, str] = field(default_factory=dict)
    """For a page that it saves, the duplicate whose prose that page takes over."""
    rulings: list[Ruling] = field(default_factory=list)
    waived: list[str] = field(default_factory=list)
    """The refusals that the override has set aside."""
    watched: list[str] = field(default_factory=list)
    """Pages that it does not save but could break: a new error on one of them refuses it too."""
    removed: list[str] = field(default_factory=list)
    """The ids of the pages that it deletes."""
    tallies: list[str] = field(default_factory=list)

    def tally(self, words: str) -> str:
        """Mark a running total in the summary. A move does not depend on an earlier one for that alone."""
        self.tallies.append(words)
        return words

    def save(self, page: Page) -> None:
        """The first page saved is the action's own: rulings go on it, and the browser goes to it."""
        self.pages[page.id] = page

    def hide(self, record: Hidden) -> None:
        self.hidden.append(record)

    def discard(self, record: Hidden) -> None:
        self.discarded.append(record)

    def refuse(self, rule: str, message: str, *, subject: str = "", field: str = "") -> None:
        """Stop for a rule of the game. If the GM overrides it, this returns, and a ruling is recorded."""
        if not self.override:
            raise Refusal(rule, message, field=field, overridable=True)
        self.waived.append(message)
        ruling = Ruling(rule=rule, subject=subject, by=self.world.start.gm, reason=self.override)
        if ruling not in self.rulings:
            self.rulings.append(ruling)

    def refuse_errors(self, findings: Iterable[Finding], *, field: str = "") -> None:
        """Refuse with the audit's own predicates."""
        for finding in findings:
            if finding.severity == "error":
                self.refuse(finding.rule, finding.message, subject=finding.subject, field=field)

    def expect(self, what: str, expected: object, found: object) -> None:
        """Stop an action that was made from an out-of-date screen. With no expectation, go on."""
        if expected is not None and expected != found:
            raise Stale(
                f"{what} is now {found}, not {expected}. Look again, and repeat it if it still applies."
            )

    def participant(self, name: str, field: str = "") -> Participant:
        return self.world.start.need(name, field)

    def new_id(self, kind: str, title: str) -> str:
        base = f"{kind}/{slug(title) or 'unnamed'}"
        candidates = (base if number == 1 else f"{base}-{number}" for number in count(1))
        free = (each for each in candidates if not (self.world.page(each) or self.reserved(each)))
        return next(each for each in free if each not in self.pages)

    @property
    def session(self) -> Ref | None:
        """The session in play, to stamp on what is made."""
        session = self.world.session
        return Ref(session.id, f"Session {session.id.partition('/')[2]}") if session else None

    def record_rulings(self) -> None:
        """Write the GM's overrides on the action's own page, or failing that on the start page."""
        page = next(iter(self.pages.values()), self.world.start)
        if rulings := [ruling for ruling in self.rulings if ruling not in page.rulings]:
            self.save(replace(page, rulings=(*page.rulings, *rulings)))


class Action(Input):
    """Something a seat may ask for. Its fields make its form, its JSON body and its command line.

    The docstring is shown to users, and so are the fields' docstrings.
    """

    action: ClassVar[str]
    """`raise-trait`."""
    label: ClassVar[str]
    """`Raise a trait`."""
    right: ClassVar[Right] = Right.PLAY
    """What the actor needs."""
    private: ClassVar[bool] = False
    """It deals in what only the actor may know: nobody enters it for them, and the table is not told."""
    undoable: ClassVar[bool] = True
    merges: ClassVar[bool] = False
    """It allows for what others did after its form was drawn, so that is no reason to refuse it."""
    draftable: ClassVar[bool] = False
    """Its form offers the GM to keep a draft. The API does so for any that makes a page."""
    eventful: ClassVar[bool] = True
    """What it does happens in the story, and may leave a line in the log of the scene in play."""

    def play(self, move: Move) -> str:
        """Make the changes on the move, or refuse. Return a plain sentence for the whole table to read."""
        raise NotImplementedError
