"""Elements, and the questions asked about a page.

Each field's docstring shows how it reads on the wiki. An empty field is left off the page.
"""

import re
import zlib
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from app.rules.record import Entry, Markdown, Page, Ref


class Verb(StrEnum):
    """What a reply does. Each value follows a name: `Bo calls it a Mystery`."""

    ANSWERS = "answers"
    CALLS_MYSTERY = "calls it a Mystery"
    SOLVES = "solves it"
    ASKS_FOR_ANOTHER = "asks for another question"
    WITHDRAWS = "withdraws it"
    ASKS_FOR_SUGGESTIONS = "asks for suggestions"
    HAS_AN_IDEA = "has an idea"
    SUGGESTS = "suggests"
    # Those who share an image must agree: one proposes, and the last to agree answers.
    PROPOSES = "proposes"
    PROPOSES_MYSTERY = "proposes a Mystery"
    AGREES = "agrees"
    # Replies to a proposal of adoption.
    VOTES_YES = "votes yes"
    VOTES_NO = "votes no"
    DECLARES_TIE = "declares a tie"
    BREAKS_TIE = "casts the deciding vote"
    ADOPTS = "adopts the character"
    IS_TURNED_DOWN = "is turned down"


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply(Entry):
    """A nested item: `**Ann answers:** text`, or with no text `**Bo calls it a Mystery.**`."""

    by: str
    verb: Verb
    text: Markdown = ""
    session: Ref | None = None
    """At the end of the item, a link in brackets: `([[session/1|Session 1]])`."""


def last(replies: tuple[Reply, ...], *verbs: Verb) -> Reply | None:
    return next((reply for reply in reversed(replies) if reply.verb in verbs), None)


@dataclass(frozen=True, slots=True, kw_only=True)
class Question(Entry):
    """An item under `Questions`: `**Bo asks:** text`, or until it is asked `**Bo is to ask.**`."""

    asked_by: str
    in_place_of: str = ""
    """Whose turn of seeding it takes: `**Cy asks for Ann:** text`, `**Cy is to ask for Ann.**`."""
    text: Markdown = ""
    replies: tuple[Reply, ...] = ()

    @property
    def key(self) -> str:
        """Stands for it in a form. It comes from its words, and so outlasts a move or its asker's rename."""
        return f"{zlib.crc32((self.text or self.asked_by).encode()):08x}"

    @property
    def answer(self) -> Reply | None:
        return last(self.replies, Verb.ANSWERS, Verb.SOLVES)

    @property
    def mystery(self) -> Reply | None:
        """The reply that called it a Mystery, which stays when it is solved."""
        return last(self.replies, Verb.CALLS_MYSTERY)

    @property
    def withdrawn(self) -> bool:
        return bool(last(self.replies, Verb.ASKS_FOR_ANOTHER, Verb.WITHDRAWS)) and not self.settled

    @property
    def settled(self) -> bool:
        """It has an answer or was called a Mystery."""
        return bool(self.answer or self.mystery)

    @property
    def unsolved(self) -> bool:
        return bool(self.mystery) and not self.answer

    @property
    def open(self) -> bool:
        """It waits to be asked or answered."""
        return not self.settled and not self.withdrawn


@dataclass(frozen=True, slots=True, kw_only=True)
class Topic(Page):
    """A page that questions are asked about."""

    questions: tuple[Question, ...] = ()
    """The list under `Questions`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Expertise:
    """`[[character/old-harl|Old Harl]] (Tide lore)`."""

    character: Ref
    trait: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Element(Topic):
    kind: ClassVar[str] = "element"
    is_entity: ClassVar[bool] = True

    seed_of: tuple[str, ...] = ()
    """`Seed of: Gita`, or `Seed of: Ann and Bo` when both brought the image."""
    introduced_by: str = ""
    """`Introduced by: Ann`."""
    category: str = ""
    """`Kind: Faction`. Any word will do."""
    stratum: str = ""
    """`Stratum: Roof`, where it lies in a city."""
    expert: Expertise | None = None
    """`Expert:`, as the GM ruled."""
    withdrawn: bool = False
    """`Status: Withdrawn`: its question found no answer, so it never entered play."""


_MARKDOWN = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|`(?P<code>[^`]+)`|(?<!!)\[\]\((?:[\w-]++/)*+(?P<page>[\w-]++)(?:#[^()\s]*)?\)"
    r"|!?\[(?P<label>(?:\\.|[^\[\]\\])*)\]\([^()\s]*\)"
    r"|(?P<stars>\*{1,3})(?=[^\s*])(?P<emphasised>(?:\\.|[^\\])*?(?:\\.|[^\s\\]))(?P=stars)"
    r"|</?(?:u|sup|sub)>|(?P<line_break><br ?/?>)"
)


def literal(text: str) -> Markdown:
    """Markdown that shows plain text as it is."""
    return re.sub(r"[\\`*_\[\]<~]|:(?=//)", r"\\\g<0>", text)


def plain(text: Markdown) -> str:
    """A line of Markdown as it is read aloud."""

    def words(match: re.Match[str]) -> str:
        if match["line_break"]:
            return " "
        if match["page"]:  # Most links that are typed on a wiki have no label.
            return match["page"].replace("-", " ").title()
        return match["escaped"] or match["code"] or plain(match["label"] or match["emphasised"] or "")

    return _MARKDOWN.sub(words, text)
