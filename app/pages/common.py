"""The parts that several kinds of page have."""

from app.pages.fields import Field, Picture, Title
from app.pages.layout import Layout
from app.pages.listing import Listing
from app.pages.part import Part
from app.pages.phrase import NAME, Phrase, Slot
from app.pages.prose import Description
from app.pages.sections import Sections
from app.pages.shape import Below, Shape
from app.pages.values import MARKDOWN, REF, TEXT, TEXTS, Value, choice, status
from app.pages.wording import ATOM, Unreadable, Wording
from app.rules.element import Question, Reply, Verb
from app.rules.record import Ref, Ruling

SESSION = Field("Session", "session", REF)
IN_PLAY = Field("Status", "in_play", status("In play", "Published", "Finished", "Ended", "Closed", "Done"))
WITHDRAWN = Field("Status", "withdrawn", status("Withdrawn", "In play", "Active"))

RULING = Shape(
    "ruling",
    Ruling,
    lambda ruling: f"on {ruling.subject or ruling.rule}",
    lambda ruling: f"{ruling.rule} {ruling.subject}",
    columns=(
        Slot("Rule", "rule", TEXT, required=True),
        Slot("About", "subject", TEXT, ("Subject",)),
        Slot("By", "by", TEXT, ("GM", "Ruled by"), required=True),
        Slot("Reason", "reason", TEXT, ("Why",)),
    ),
)


def layout(*parts: Part) -> Layout[Part]:
    """A kind's own fields and sections, in their order on a new page, among those of every page."""
    picture = next((part for part in parts if isinstance(part, Picture)), Picture())
    return Layout(
        Title(),
        picture,
        *[part for part in parts if isinstance(part, Field) and part is not picture],
        *([] if SESSION in parts else [SESSION]),
        Field("Picture credit", "picture_credit", MARKDOWN),
        Field("Formerly", "old_names", TEXTS, "Old names"),
        Field("Merged into", "merged_into", REF),
        Description(),
        *[part for part in parts if not isinstance(part, Field)],
        Sections(),
        Listing("Rulings", "rulings", RULING),
    )


def _session(wording: Wording) -> Ref:
    ref: Ref = REF.parse(wording)
    if not ref.id.startswith("session/"):
        raise Unreadable("It is not a link to a session.")
    return ref


_PAST_VERBS = {
    "answered": Verb.ANSWERS,
    "replies": Verb.ANSWERS,
    "replied": Verb.ANSWERS,
    "called it a Mystery": Verb.CALLS_MYSTERY,
    "calls it Mystery": Verb.CALLS_MYSTERY,
    "solved it": Verb.SOLVES,
    "withdrew it": Verb.WITHDRAWS,
    "suggested": Verb.SUGGESTS,
    "voted yes": Verb.VOTES_YES,
    "voted no": Verb.VOTES_NO,
}
_VERB = "|".join(verb.replace(" ", r"\s++") for verb in (*Verb, *_PAST_VERBS))
_SAYS = rf"(?P<by>{NAME})\s++(?P<verb>{_VERB})"
SPOKEN = r"(?:\s*+:(?P<text>.*)|\s*+[.!]?)"
"""What follows the verb: a colon and the words, or nothing."""
_IN_SESSION = rf"(?P<session_>\s\((?P<session>{ATOM})\))"


def _reply_identity(reply: Reply) -> str:
    """A question has one answer, and a person one vote, but anyone may suggest several things."""
    if reply.verb in (Verb.ANSWERS, Verb.CALLS_MYSTERY):
        return "answer"
    if reply.verb in (Verb.VOTES_YES, Verb.VOTES_NO):
        return f"{reply.by} votes"
    return f"{reply.by} {reply.verb} {reply.text if reply.verb is Verb.SUGGESTS else ''}"


REPLY = Shape(
    "reply",
    Reply,
    lambda reply: f"“{reply.by} {reply.verb}”",
    _reply_identity,
    phrase=Phrase(
        ["**{by} {verb}:** {text}< ({session})>", "**{by} {verb}.**< ({session})>"],
        [rf"{_SAYS}(?:\s*+:(?P<text>.*?)|[.!]?){_IN_SESSION}", rf"{_SAYS}{SPOKEN}(?P<session_>)"],
        Slot("Name", "by", TEXT, required=True),
        Slot("Reply", "verb", choice(Verb, _PAST_VERBS)),
        Slot("Text", "text", MARKDOWN),
        Slot("Session", "session", Value(_session, REF.compose)),
    ),
    example="Ann answers: It opens the lighthouse.",
)
REPLIES = Below("replies", REPLY)

QUESTIONS = Listing(
    "Questions",
    "questions",
    Shape(
        "question",
        Question,
        lambda question: f"by {question.asked_by}",
        lambda question: f"{question.asked_by} {question.text}",
        phrase=Phrase(
            [
                "**{asked_by} asks< for {in_place_of}>:** {text}",
                "**{asked_by} is to ask< for {in_place_of}>.**",
            ],
            [
                rf"(?P<asked_by>{NAME})\s++(?:asks|asked|is\s++to\s++ask)(?P<in_place_of_>(?:\s++for\s++(?P<in_place_of>{NAME}))?){SPOKEN}"
            ],
            Slot("Name", "asked_by", TEXT, required=True),
            Slot("For", "in_place_of", TEXT),
            Slot("Text", "text", MARKDOWN),
        ),
        example="Bo asks: What does the key open?",
        below=REPLIES,
    ),
    "Question",
    "Questions and answers",
    "Q&A",
)

_WORD = r"(?![+-]?\d[\d*/]*+(?:\s|$))[^\s:=]++"
RATED_NAME = rf"{_WORD}(?:\s++{_WORD}){{0,20}}?"
"""A name with no figure standing alone in it: `Strong 10 Big 5` is two traits that lack a comma, not one."""


def rated(name: str, rating: str, rest: str = "") -> list[str]:
    """The forms of `Strong 10`, given the patterns of the two groups and of what may follow."""
    end = rf"{rest}\s*+\.?"
    return [
        rf"(?P<{name}>{RATED_NAME})(?:\s++-)?\s++{rating}{end}",
        rf"(?P<{name}>{NAME})\s*+[:=]\s*+{rating}{end}",
        rf"{rating}(?:\s*+:|\s++-)?\s++(?P<{name}>{RATED_NAME})(?<![.)]){end}",
        rf"(?P<{name}>{RATED_NAME})\s*+\({rating}\){end}",
    ]
