"""The types of value that a field, a cell or a part of a list item can hold.

A value writes whatever a user typed shielded. The shield is then taken off wherever the line reads the same
without it, which is nearly everywhere.
"""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from dateutil import parser as dates

from app.pages.wording import ATOM, Unreadable, Wording, joined, shielded, uncommented
from app.rules.names import did_you_mean, fold, listed
from app.rules.record import Ref
from wiki_sync.markup import inline_from_markdown, inline_to_markdown, leaves
from wiki_sync.markup.blocks import Foreign, Image, Inline, Inlines, Link, Literal

THUMBNAIL_WIDTH = 160
LONGEST_QUOTE = 60
LONGEST_DATE = 60

COMMAS = re.compile(r"(?P<skip>\([^()]*+\))|[,;](?:\s*+and\s)?", re.I)
COMMAS_AND = re.compile(rf"{COMMAS.pattern}|\s(?:and|&)\s", re.I)
_NUMBER = re.compile(r"([+-]?)\s*+(\d{1,9})")
_TARGET_PATH = re.compile(r"^.*[:/]")
_FILE = re.compile(r"[\w.-]{1,200}\.(?:jpe?g|png|gif|webp)", re.I)


def quoted(words: str) -> str:
    return f"“{words if len(words) <= LONGEST_QUOTE else words[:LONGEST_QUOTE] + '…'}”"


@dataclass(frozen=True, slots=True)
class Value:
    parse: Callable[[Wording], Any]
    compose: Callable[[Any], Inlines]
    empty: Any = None
    """What no words, or only dashes, stand for."""
    says_empty: bool = False
    """Whether that value is written out all the same."""
    amend: Callable[[Wording, Any], Inlines] | None = None
    """Says a new value in place of the old, and keeps what people typed beside the parts that stay."""

    def read(self, wording: Wording) -> Any:
        return self.parse(wording) if wording.text.strip("-") else self.empty

    def write(self, value: Any) -> Inlines:
        return () if value == self.empty and not self.says_empty else self.compose(value)


def _text(text: str) -> Inlines:
    words = " ".join(text.split())
    return (Literal(words),) if words else ()


def _markdown(wording: Wording) -> str:
    return inline_to_markdown(uncommented(wording.content))


def _words(wording: Wording) -> str:
    """A link with no label, such as `[[user:ann]]`, stands for the last part of its target."""
    if wording.text == ATOM:
        match next(leaves(uncommented(wording.content))):
            case Link(target, ""):
                return _TARGET_PATH.sub("", target).replace("_", " ")
            case Foreign(source, target) if source.startswith("[[") and "|" not in source:
                return _TARGET_PATH.sub("", target).replace("_", " ")
    return wording.words


TEXT = Value(_words, _text, "")
MARKDOWN = Value(_markdown, lambda text: shielded(inline_from_markdown(text)), "")


def number(wording: Wording) -> int:
    if not (found := wording.match(_NUMBER)):
        raise Unreadable(f"{quoted(wording.words)} is not a whole number. Write it in digits, such as 3.")
    return int(found[1] + found[2])


def _cost(wording: Wording) -> int:
    """A figure that is negative by nature, so people leave out the sign."""
    return number(wording) if wording.text[0] in "+-" else -number(wording)


def _signed(value: int) -> Inlines:
    return (f"{value:+}" if value else "0",)


NUMBER = Value(number, lambda value: (str(value),))
COUNT = Value(number, NUMBER.compose, 0)
SIGNED = Value(number, _signed)
COST = Value(_cost, _signed)


def _date(wording: Wording) -> datetime.date:
    text = wording.words if ATOM in wording.text else " ".join(wording.text.split())
    # A part that was left out comes from the default, and so differs between two defaults.
    defaults = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3)
    year_first = re.match(r"\d{4}", text)
    try:
        if len(text) == len("2026-11-14") and year_first and text[4] == text[7] == "-":
            return datetime.date.fromisoformat(text)
        readings = [
            {
                dates.parse(text, default=default, ignoretz=True, dayfirst=day_first).date()
                for default in defaults
            }
            for day_first in ([False] if year_first else [True, False])
            if len(text) <= LONGEST_DATE
        ]
    except (ValueError, ArithmeticError):
        readings = []
    if not readings or len(readings[0]) > 1:
        raise Unreadable(
            f"{quoted(text)} is not a date with a day, month and year. Write it like 2026-11-14."
        )
    first, *others = sorted(day for days in readings for day in days)
    if others and others[-1] != first:
        either = [f"{day.day} {day:%B %Y}" for day in (first, others[-1])]
        raise Unreadable(f"{quoted(text)} could be {listed(either, 'or')}. Write {first} or {others[-1]}.")
    return first


DATE = Value(_date, lambda day: (day.isoformat(),))


def _ref(wording: Wording) -> Ref:
    links = (
        [each for each in leaves(wording.content) if isinstance(each, Link)] if ATOM in wording.text else []
    )
    if len(links) > 1:
        raise Unreadable(f"{quoted(wording.words)} links to more than one page. Keep one.")
    return Ref(links[0].page, links[0].label) if links else Ref("", wording.words)


REF = Value(_ref, lambda ref: (Link(ref.id, " ".join(ref.label.split())),) if ref.id else _text(ref.label))


def _picture(wording: Wording) -> str:
    for each in leaves(wording.content):
        if isinstance(each, Image):
            return each.file
    if not wording.match(_FILE):
        raise Unreadable(
            f"{quoted(wording.words)} is not one of the campaign's pictures. Upload it in the app."
        )
    return wording.words


PICTURE = Value(_picture, lambda file: (Image(file, width=THUMBNAIL_WIDTH),), "")


def choice(
    options: Iterable[Any] | Mapping[str, Any], also: Mapping[str, Any] = {}, empty: Any = None
) -> Value:
    """One of a few words, in any letter case. The words in `also` are read, but never written."""
    named = dict(options) if isinstance(options, Mapping) else {str(each): each for each in options}
    meanings = {fold(word): value for word, value in {**also, **named}.items()}
    words = {value: word for word, value in named.items()}

    def parse(wording: Wording) -> Any:
        word = fold(wording.words).rstrip(".")
        if word not in meanings:
            hint = did_you_mean(word, named)
            raise Unreadable(f"{quoted(wording.words)} is not known here. Write {listed(named, 'or')}.{hint}")
        return meanings[word]

    return Value(parse, lambda value: (words[value],), empty, says_empty=empty in words)


_YES_NO = dict.fromkeys(["y", "true", "x", "✓", "✔"], True) | dict.fromkeys(["no", "n", "false"], False)
FLAG = choice({"yes": True}, _YES_NO, empty=False)
YES_OR_NO = choice({"yes": True, "no": False}, _YES_NO, empty=True)


def status(word: str, *others: str) -> Value:
    """`Status: Withdrawn`, which is left off the page when it does not hold."""
    return choice({word: True}, dict.fromkeys(others, False), empty=False)


def several(value: Value, separator: re.Pattern[str] = COMMAS, last: str = ", ") -> Value:
    def parse(wording: Wording) -> tuple[Any, ...]:
        return tuple(map(value.parse, wording.split(separator)))

    def compose(values: tuple[Any, ...], typed: Mapping[Any, Inlines] = {}) -> Inlines:
        content: list[Inline] = []
        for index, each in enumerate(values):
            gap = "" if not index else last if index == len(values) - 1 else ", "
            content += [gap, *(typed.get(each) or value.compose(each))]
        return joined(content)

    def amend(wording: Wording, values: tuple[Any, ...]) -> Inlines:
        pieces = wording.split(separator)
        return compose(values, {value.parse(piece): uncommented(piece.content) for piece in pieces})

    return Value(parse, compose, (), amend=amend)


TEXTS = several(TEXT)
NAMES = several(TEXT, COMMAS_AND, " and ")
# "Salt and Iron" is one faction, so "and" parts two names only beside a link.
REFS = several(
    REF, re.compile(rf"{COMMAS.pattern}|\n|\s(?:and|&)\s(?={ATOM})|(?<={ATOM})\s++(?:and|&)\s"), " and "
)
TWO_REFS = several(REF, COMMAS_AND, " and ")
