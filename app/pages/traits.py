"""The trait line: `Name rating[*][/reputation[/local]]`, then notes in brackets for what that cannot show."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.pages.common import RATED_NAME, rated
from app.pages.layout import nearest
from app.pages.phrase import Phrase, Slot
from app.pages.shape import Shape
from app.pages.values import COMMAS, NUMBER, REF, TEXT, Value, quoted
from app.pages.wording import MOST_PIECES, Unreadable, Wording, joined
from app.rules.character import Payment, Standing, Trait
from app.rules.record import Ref
from wiki_sync.markup.blocks import Inlines

_FIGURES = r"[+-]?\d{1,9}+(?:\s?\*)?(?:\s*+/\s*+-?\d{1,9}+){0,2}+\*?"
_IS_FIGURES = re.compile(_FIGURES)
_FIGURE = re.compile(r"-?\d+")
_BRACKET = r"\((?:[^()]|\([^()]*+\))*+\)"
_BRACKETS = re.compile(_BRACKET)
_ONLY_BRACKETS = re.compile(rf"(?:\s*+{_BRACKET})++")


class Figures(NamedTuple):
    rating: int
    capped: bool
    reputation: int
    local: int | None


class Note(NamedTuple):
    kind: str
    points: int | None = None
    words: str = ""
    place: Ref | None = None


def _note(template: str, form: str) -> Phrase:
    slots = Slot("Points", "points", NUMBER), Slot("Words", "words", TEXT), Slot("Place", "place", REF)
    return Phrase([template], [form.replace(" ", r"\s++")], *slots)


_POINTS = r"(?P<points>-?\d++)"
_NOTES = {
    "in": _note("<{points} >in {place}", rf"(?:{_POINTS} )?in (?P<place>[^,;]+)"),
    "to": _note("{points} to {place}", rf"{_POINTS} to (?P<place>[^,;]+)"),
    "paid by": _note("{points} paid by {words}", rf"(?:{_POINTS} (?:points? )?)?paid by (?P<words>[^,;]+)"),
    "granted": _note("<{points} >granted", rf"(?:{_POINTS} )?granted"),
    "capped at": _note("capped at {points}", rf"capped(?: at {_POINTS})?"),
    "capped by": _note("capped by {words}", r"capped by (?P<words>[^,;]+)"),
    "trained": _note("trained<: {words}>", r"trained(?::(?P<words>.*))?"),
    "left to the GM": _note("left to the GM", "left to the GM"),
    "holding back": _note("holding back", "holding back"),
}
_SLIPS = {
    "paidby": "10 paid by Bo",
    "payedby": "10 paid by Bo",
    "boughtby": "10 paid by Bo",
    "cappedat": "capped at 15",
    "cappedby": "capped by Bo",
    "granted": "10 granted",
}
FREE = ""


def _read_figures(wording: Wording) -> Figures:
    if not wording.match(_IS_FIGURES):
        raise Unreadable(f"{quoted(wording.words)} is not a rating. Write it like 30, 30* or 30/45.")
    rating, *more = map(int, _FIGURE.findall(wording.text))
    return Figures(rating, "*" in wording.text, more[0] if more else rating, more[1] if more[1:] else None)


def _write_figures(figures: Figures) -> Inlines:
    text = f"{figures.rating}{'*' * figures.capped}"
    if figures.local is not None:
        return (f"{text}/{figures.reputation}/{figures.local}",)
    return (text if figures.reputation == figures.rating else f"{text}/{figures.reputation}",)


def _known_note(wording: Wording) -> Note | None:
    for kind, phrase in _NOTES.items():
        if reading := phrase.read(wording):
            return Note(kind, **reading[0])
    return None


def _read_bracket(wording: Wording) -> Iterator[Note]:
    if note := _known_note(wording):
        yield note
        return
    pieces = wording.split(COMMAS)
    notes = [_known_note(piece) for piece in pieces]
    if any(note and note.kind != "in" for note in notes):
        yield from (note or _free_note(piece) for note, piece in zip(notes, pieces, strict=True))
    elif wording.text:
        yield _free_note(wording)


def _free_note(wording: Wording) -> Note:
    """A slip in a note that moves points must not pass for a remark."""
    words = re.findall(r"[a-z]+", wording.text[:40].lower())
    if re.search(r"\d", wording.text) and (meant := nearest("".join(words[:2]), _SLIPS)):
        raise Unreadable(f"Write the note {quoted(wording.words)} like “{meant}”.")
    return Note(FREE, words=wording.words)


def _read_notes(wording: Wording) -> tuple[Note, ...]:
    if wording.text.count("(") > MOST_PIECES:
        raise Unreadable(f"A trait can have {MOST_PIECES} notes, and this has more. Join some.")
    if not wording.match(_ONLY_BRACKETS):
        return tuple(_read_bracket(wording))
    brackets = _BRACKETS.finditer(wording.shape, wording.start, wording.end)
    return tuple(
        note for each in brackets for note in _read_bracket(wording.part(each.start() + 1, each.end() - 1))
    )


def _write_notes(notes: tuple[Note, ...]) -> Inlines:
    written = (_NOTES[note.kind].write(note) if note.kind else TEXT.write(note.words) for note in notes)
    return joined(each for n, words in enumerate(written) for each in (" (" if n else "(", *words, ")"))


def _figures(trait: Trait) -> Figures:
    return Figures(
        trait.rating, trait.capped, trait.reputation, trait.local[0].level if trait.local else None
    )


def _notes(trait: Trait) -> tuple[Note, ...]:
    notes = [Note("in", place=each.among) for each in trait.local[:1] if each.among != Ref("")]
    notes += [Note("in", each.level, place=each.among) for each in trait.local[1:]]
    notes += [Note("to", each.level, place=each.among) for each in trait.towards]
    notes += [Note("paid by", each.points, each.by) for each in trait.payments]
    single = [
        (trait.granted, Note("granted", None if trait.granted == trait.rating else trait.granted)),
        (trait.capped_at is not None, Note("capped at", trait.capped_at)),
        (trait.capped_by, Note("capped by", words=trait.capped_by)),
        *((True, Note("trained", words=each)) for each in trait.training),
        (trait.abdicated, Note("left to the GM")),
        (trait.holding_back, Note("holding back")),
    ]
    return (
        *notes,
        *(note for holds, note in single if holds),
        *(Note(FREE, words=each) for each in trait.notes),
    )


def _trait(name: str, figures: Figures, notes: tuple[Note, ...], line: int) -> Trait:
    rating, capped, reputation, third = figures
    if not notes and third is None:
        return Trait(name=name, rating=rating, capped=capped, reputation=reputation, line=line)

    def noted(kind: str) -> list[Note]:
        return [note for note in notes if note.kind == kind]

    def points(note: Note) -> int:
        return rating if note.points is None else note.points

    def standings(kind: str) -> list[Standing]:
        return [
            Standing(among=n.place or Ref(""), level=n.points) for n in noted(kind) if n.points is not None
        ]

    places = [note.place or Ref("") for note in noted("in") if note.points is None]
    first = [] if third is None else [Standing(among=places.pop(0) if places else Ref(""), level=third)]
    return Trait(
        name=name,
        rating=rating,
        # `(capped)` is the star spelled out.
        capped=capped or any(note.points is None for note in noted("capped at")),
        reputation=reputation,
        local=(*first, *standings("in")),
        towards=tuple(standings("to")),
        payments=tuple(Payment(by=note.words, points=points(note)) for note in noted("paid by")),
        granted=sum(map(points, noted("granted"))),
        capped_at=next((note.points for note in noted("capped at")), None),
        capped_by=next((note.words for note in noted("capped by")), ""),
        training=tuple(note.words for note in noted("trained")),
        abdicated=bool(noted("left to the GM")),
        holding_back=bool(noted("holding back")),
        notes=(*(note.words for note in noted(FREE)), *(f"in {each.label or each.id}" for each in places)),
        line=line,
    )


_SLOTS = (
    Slot(
        "Trait",
        "name",
        TEXT,
        ("Name", "Traits", "Skill", "Stat", "Attribute", "Ability", "Eigenschaft", "Rasgo"),
        required=True,
    ),
    Slot(
        "Rating",
        "figures",
        Value(_read_figures, _write_figures),
        ("Level", "Value", "Score", "Points", "Actual", "Rank", "Wert", "Valeur", "Valor"),
        required=True,
        derive=_figures,
    ),
    Slot("Notes", "notes", Value(_read_notes, _write_notes, ()), ("Note",), derive=_notes),
)
TRAIT = Shape(
    "trait",
    _trait,
    lambda trait: trait.name,
    columns=_SLOTS,
    phrase=Phrase(
        ["{name} {figures}< {notes}>"],
        [
            *rated("name", f"(?P<figures>{_FIGURES})", rf"(?P<notes_>(?P<notes>(?:\s*+{_BRACKET})*+))"),
            # `Navigation 40 - knows every reef`
            rf"(?P<name>{RATED_NAME}):?\s++(?P<figures>{_FIGURES})(?P<notes_>(?:\s++-|:)\s++(?P<notes>\D++))",
        ],
        *_SLOTS,
    ),
    example="Strong 30*/45",
    bullets=True,
    runs=True,
    whole=True,
    misplaced=("capped", "cap", "reputation", "global", "local", "paidby"),
)
