"""What every page has, and the pages that frame a campaign.

Names and titles are plain text. Fields marked `Markdown` hold the app's subset of it, where a link to a
page is `[label](character/mira-voss)`. Where something stood in the source never counts in comparisons.
"""

import datetime
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, ClassVar, Literal, Self, TypeAlias, TypeVar

from app.rules.names import did_you_mean, fold, listed, same
from app.rules.refusal import NotFound

Markdown: TypeAlias = str
START = "start"
_SESSION_NUMBER = re.compile(r"(?:session[-_/ ]*){0,2}([0-9]{1,4})(?![0-9]|[-_][0-9])", re.I)


@dataclass(frozen=True, slots=True)
class Ref:
    """A mention of a page. A name typed without a link has no id."""

    id: str
    label: str = ""


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Literal["error", "warning"]
    rule: str
    page: str
    line: int
    message: str
    subject: str = ""
    """What on the page it concerns (a trait, a connection), so that a ruling settles no more than that."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A list item or table row."""

    line: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling(Entry):
    """The GM's decision to let something stand against a rule."""

    rule: str
    subject: str = ""
    by: str
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Section(Entry):
    """A part of a page that no rule reads."""

    heading: str
    text: Markdown


@dataclass(frozen=True, slots=True, kw_only=True)
class Page:
    kind: ClassVar[str]
    is_entity: ClassVar[bool] = False
    """It is somebody or something in the world, and so stands in the web of links."""

    id: str
    title: str = ""
    picture: str = ""
    picture_credit: Markdown = ""
    """The artist and the source."""
    old_names: tuple[str, ...] = ()
    merged_into: Ref | None = None
    session: Ref | None = None
    """The session in which it entered play."""
    description: Markdown = ""
    sections: tuple[Section, ...] = ()
    rulings: tuple[Ruling, ...] = ()

    lines: Mapping[str, int] = field(default_factory=dict, compare=False)
    """The line of each field and section, by attribute name."""
    other_fields: tuple[tuple[str, Markdown], ...] = field(default=(), compare=False)
    """Labels and values that people added and no rule reads."""
    links: tuple[str, ...] = field(default=(), compare=False)
    """Every page it links to, once."""
    problems: tuple[Finding, ...] = field(default=(), compare=False)
    """What could not be read."""

    @property
    def name(self) -> str:
        return self.title or f"Unnamed {self.kind}"

    @property
    def is_index(self) -> bool:
        """One of the lists that Tablekeep keeps for those who only read the wiki."""
        return self.id.startswith("index/")

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    def absorbing(self, duplicate: Self) -> Self:
        """This page with whatever a duplicate of it adds. Where the two disagree, this one counts."""
        joined: dict[str, Any] = {}
        for name in (each.name for each in fields(self) if each.compare):
            mine, theirs = getattr(self, name), getattr(duplicate, name)
            if isinstance(mine, tuple):
                known = set(map(_identity, mine))
                joined[name] = (*mine, *(entry for entry in theirs if _identity(entry) not in known))
            else:
                joined[name] = theirs if mine in ("", None) else mine
        if duplicate.title and not same(duplicate.title, joined["title"]):
            joined["old_names"] += (duplicate.title,)
        joined["description"] = "\n\n".join(dict.fromkeys([self.description, duplicate.description])).strip()
        return replace(self, **joined)

    def error(self, rule: str, at: str | Entry, message: str, subject: str = "") -> Finding:
        """A finding at a field (by attribute name) or at an entry."""
        return Finding("error", rule, self.id, self._line(at), message, subject)

    def warning(self, rule: str, at: str | Entry, message: str, subject: str = "") -> Finding:
        return Finding("warning", rule, self.id, self._line(at), message, subject)

    def _line(self, at: str | Entry) -> int:
        return (self.lines.get(at) if isinstance(at, str) else at.line) or 1


def _identity(entry: object) -> object:
    name = getattr(entry, "name", None)
    return fold(name) if isinstance(name, str) else entry


@dataclass(frozen=True, slots=True, kw_only=True)
class Note(Page):
    """Any other page under the campaign: shown, linked and searched, never audited."""

    kind: ClassVar[str] = "note"


@dataclass(frozen=True, slots=True, kw_only=True)
class Session(Page):
    kind: ClassVar[str] = "session"

    date: datetime.date | None = None
    in_play: bool = False
    """Opened and not yet published: `Status: In play`."""


def session_number(session: Ref | None) -> int:
    """0 for none, and for a session that was named otherwise by hand, such as by its date."""
    found = session and (_SESSION_NUMBER.match(session.id) or _SESSION_NUMBER.match(_numbered(session)))
    return int(found[1]) if found else 0


def _numbered(session: Ref) -> str:
    """A page called `the_feast` may still be headed `Session 7`."""
    return session.label if not session.id or fold(session.label).startswith("session") else ""


def in_order(sessions: Iterable[Session]) -> list[Session]:
    """The first one first: by number or, where some have none, by date."""
    ordered = sorted(sessions, key=lambda each: (session_number(each.ref), each.id))
    if all(session_number(each.ref) for each in ordered):
        return ordered
    dates, latest = {}, datetime.date.min
    for session in ordered:
        if session_number(session.ref):  # With no date of its own, it follows the number before it.
            latest = dates[session.id] = session.date or latest
        else:
            dates[session.id] = session.date or _date_in(session.id)
    return sorted(ordered, key=lambda each: dates[each.id])


def _date_in(page_id: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(page_id.rpartition("/")[2].replace("_", "-")[:10])
    except ValueError:
        return datetime.date.min


class Role(StrEnum):
    PLAYER = "Player"
    GM = "GM"
    AUDIENCE = "Audience"


@dataclass(frozen=True, slots=True, kw_only=True)
class Participant(Entry):
    name: str
    role: Role = Role.PLAYER
    plays: Ref | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Adjustment(Entry):
    name: str
    points: int
    reason: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRule(Entry):
    """`Who buys traits: anyone`."""

    name: str
    choice: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Held:
    """`Swordsmanship 30*`."""

    name: str
    rating: int
    capped: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Inheritance(Entry):
    """A character as it stood when its wiki was adopted."""

    character: Ref
    traits: tuple[Held, ...] = ()
    creator: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class PlaceRow(Entry):
    """`Namespace | saltmarch:places | Element | Place`: which of the wiki's pages are of which kind."""

    by: str
    name: str = ""
    holds: str
    category: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Start(Page):
    """The campaign's front page. The participants stand in the order of play."""

    kind: ClassVar[str] = "start"

    game: str = ""
    phase: str = ""
    record_keeper: str = ""
    participants: tuple[Participant, ...] = ()
    former: tuple[str, ...] = ()
    """`Former participants: Cy`: those who have left, and whom the record still credits."""
    adjustments: tuple[Adjustment, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()
    adopted: datetime.date | None = None
    """When Tablekeep took up a record that was kept without it."""
    derived: str = ""
    """`Derived sections: Off`. Unless it says, they are on, but not on an adopted wiki."""
    inherited: tuple[Inheritance, ...] = ()
    places: tuple[PlaceRow, ...] = ()

    @property
    def name(self) -> str:
        return self.title or "Unnamed campaign"

    def participant(self, name: str) -> Participant | None:
        return next((each for each in self.participants if same(each.name, name)), None)

    def has_left(self, name: str) -> bool:
        return any(same(each, name) for each in self.former) and not self.participant(name)

    def need(self, name: str, field: str = "") -> Participant:
        if participant := self.participant(name):
            return participant
        choose = f" Choose {listed(self.named(), 'or')}."
        if self.has_left(name):
            raise NotFound(f"{name} has left the table.{choose}", field=field)
        hint = did_you_mean(name, self.named()) or choose
        raise NotFound(f"Nobody at this table is called “{name}”.{hint}", field=field)

    def named(self, *roles: Role) -> list[str]:
        """The names of those in these roles, or of everyone."""
        return [each.name for each in self.participants if not roles or each.role in roles]

    @property
    def gm(self) -> str:
        return next(iter(self.named(Role.GM)), "")


P = TypeVar("P", bound=Page)


def by_id(pages: list[P]) -> list[P]:
    return sorted(pages, key=lambda page: page.id)
