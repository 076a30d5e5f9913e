"""Byzantine's kind of page: a denizen's sheet."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from app.games.byzantine import recap
from app.games.byzantine.rules import city
from app.games.byzantine.rules.fault import signed
from app.games.byzantine.rules.record import (
    Ability,
    Change,
    Connection,
    Denizen,
    Kind,
    Obligation,
    OwnQuestion,
    Passion,
    Request,
    Status,
    Stratum,
)
from app.pages import kind
from app.pages.common import layout, rated
from app.pages.derived import Fact, words
from app.pages.fields import Field
from app.pages.indexes import Entry as Row
from app.pages.indexes import Index, pictured
from app.pages.kind import passage_text
from app.pages.listing import Listing
from app.pages.phrase import NAME, Phrase, Slot
from app.pages.shape import Below, Shape
from app.pages.telling import Line, Telling, aside, link
from app.pages.values import COST, DATE, MARKDOWN, NUMBER, REF, SIGNED, TEXT, TEXTS, Value, choice
from app.rules.element import plain
from app.rules.record import Entry, Markdown, Page
from app.rules.ties import Strength, Tie, has_page, resolve
from app.rules.world import World
from search_index import Passage
from wiki_sync.markup.blocks import Inlines, Strong

STRATUM = choice(
    Stratum,
    {
        f"{article}{each.removesuffix('s')}{plural}": each
        for each in Stratum
        for article in ("", "the ")
        for plural in ("", "s")
    },
)
KIND = choice(Kind, {"people": Kind.PERSON})


def _rated(noun: str, entry: type[Entry], name: Value, example: str) -> Shape:
    slots = (
        Slot(noun.capitalize(), "name", name, ("Name",), required=True),
        Slot("Rating", "rating", NUMBER, ("Level", "Value", "Score", "Points"), required=True),
    )
    phrase = Phrase(
        ["{name} {rating}"], rated("name", r"(?P<rating>[+-]?\d++)", r"(?:\s*+\([^()]*+\))?"), *slots
    )
    return Shape(noun, entry, lambda each: each.name, None, slots, phrase, example, bullets=True, runs=True)


class Explanation(NamedTuple):
    passion: str = ""
    obligation: Obligation | None = None


_OBLIGATION = Phrase(
    ["Obligation< {rating}><: {note}>"],
    [r"(?:obligation|subservience)(?::?\s*+\(?(?P<rating>[+-]?\d++)\)?)?(?:(?:\s*+[:,]|\s++-)(?P<note>.*))?"],
    Slot("Rating", "rating", COST),
    Slot("Note", "note", TEXT),
).value(Obligation, "Obligation -3: a debt")
_OWES = r"(?P<obligation>(?:obligation|subservience)\b.*)"
_LOVES = r"passion\b\s*+[:-]?\s*+(?P<passion>[^\s;][^;]{0,199}?)"
EXPLANATION = replace(
    Phrase(
        ["Passion: {passion}<; {obligation}>", "{obligation}"],
        [rf"{_LOVES}(?:\s*+[;,]\s*+{_OWES})?", rf"(?P<obligation>[^;]++);\s*+{_LOVES}", _OWES],
        Slot("Passion", "passion", TEXT),
        Slot("Obligation", "obligation", _OBLIGATION),
    ).value(Explanation, "Passion: Family” or “Obligation -3: a debt"),
    empty=Explanation(),
)


def _connection(explanation: Explanation, **values: Any) -> Connection:
    return Connection(**explanation._asdict(), **values)


_NAME = Slot("Name", "to", REF, ("Connection", "Who"), required=True)
_CONNECTION = (
    _NAME,
    Slot("Kind", "kind", KIND, ("Type",)),
    Slot("Role", "role", TEXT),
    Slot("Input", "input", COST, ("In", "Energy input")),
    Slot("Output", "output", SIGNED, ("Out", "Energy output")),
    Slot(
        "Net",
        "typed_net",
        SIGNED,
        ("Net energy",),
        derive=lambda each: each.net if each.rated else None,
        computed=True,
    ),
    Slot(
        "Explained by",
        "explanation",
        EXPLANATION,
        ("Explanation",),
        derive=lambda each: Explanation(each.passion, each.obligation),
    ),
    Slot("How it ended", "ended", TEXT, optional=True),
)
_FIGURE = r"[+-]?\d++"
_WHO = (
    r"(?P<to>[^\s:()][^:()]{0,199}?)(?P<kind_>(?:\s++\((?P<kind>person|place|thing)\))?)"
    r"(?P<role_>(?:\s++\((?P<role>[^()]*+)\))?)"
)
_WHY = r"(?P<explanation_>(?:\s*+[;,(]\s*+(?P<explanation>(?:passion|obligation|subservience)[^()]*+)\)?)?)"
_END = r"(?P<ended_>(?:\s++\(ended:(?P<ended>.*)\))?)\.?"
_ABOUT = "{to}< ({kind})>< ({role})>:"
_REASONS = "< ({explanation})>< (ended: {ended})>"
CONNECTION = Shape(
    "connection",
    _connection,
    lambda connection: connection.name,
    columns=_CONNECTION,
    # The rulebook's way of writing one, and brackets for what that leaves out.
    phrase=Phrase(
        [
            _ABOUT + " {input}, {output}< Net {typed_net}>" + _REASONS,
            _ABOUT + "< Input {input}>< Output {output}>" + _REASONS,
        ],
        [
            rf"{_WHO}(?:\s*+:\s*+|\s++(?=[+-]))(?P<input>{_FIGURE})"
            rf"(?:\s*+[,/]\s*+|\s++)(?P<output>{_FIGURE})"
            rf"(?P<typed_net_>(?:[\s,;(]++net\s*+[:=]?\s*+(?P<typed_net>{_FIGURE})\)?)?)"
            rf"{_WHY}{_END}",
            rf"{_WHO}:(?:\s++input\s++(?P<input>{_FIGURE}),?)?(?:\s++output\s++(?P<output>{_FIGURE}))?"
            rf"{_WHY}{_END}",
        ],
        *_CONNECTION,
    ),
    example="Niko: -3, +4 Net +1",
)

OWN_QUESTION = Shape(
    "interview question",
    OwnQuestion,
    lambda question: f"“{question.role}”",
    phrase=Phrase(
        ["**{role}:** {text}"],
        [rf"(?P<role>{NAME}):(?P<text>.+)"],
        Slot("Role", "role", TEXT, required=True),
        Slot("Text", "text", TEXT),
    ),
    example="Creditor: Who comes to collect?",
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer(Entry):
    text: Markdown


ANSWER = Shape(
    "answer",
    Answer,
    lambda answer: "",
    phrase=Phrase(["**Answer:** {text}"], [r"answer\s*+:(?P<text>.*)"], Slot("Text", "text", MARKDOWN)),
    example="Answer: Nine this winter.",
)
REQUEST = Shape(
    "request",
    Request,
    lambda request: f"about {request.connection or 'the concept'}",
    lambda request: f"{request.connection} {request.text}",
    phrase=Phrase(
        ["**{by} asks< about {connection}>:** {text}"],
        [
            rf"(?P<by>{NAME})\s++ask(?:s|ed)(?P<connection_>(?:\s++about\s++(?P<connection>{NAME}))?)\s*+:(?P<text>.*)"
        ],
        Slot("Name", "by", TEXT, required=True),
        Slot("About", "connection", TEXT),
        Slot("Text", "text", MARKDOWN),
    ),
    example="Gita asks about Niko: How old is he?",
    below=Below(
        "answer",
        ANSWER,
        unpack=lambda text: (Answer(text=text),) if text else (),
        pack=lambda answers: " ".join(answer.text for answer in answers),
    ),
)
CHANGE = Shape(
    "net energy change",
    Change,
    lambda change: str(change.number),
    columns=(
        Slot("No.", "number", NUMBER, ("Number", "#"), required=True),
        Slot("Date", "date", DATE),
        Slot("Session", "session", REF),
        Slot("Net", "net", SIGNED, required=True),
        Slot("Reason", "reason", TEXT, ("Why",)),
    ),
)


DENIZENS = Index(20, "Denizens", ("Picture", "Denizen", "Concept", "Stratum", "Player", "Net energy"))


class _Bookmark(Field):
    """It says only where to go on from, so two changes to it are no clash."""

    def merge(self, base: str, ours: str, theirs: str) -> str:
        return ours if theirs == base else theirs


_LAYOUT = layout(
    Field("Player", "player", TEXT),
    Field("Status", "status", choice(Status, empty=Status.DRAFT)),
    Field("Concept", "concept", TEXT),
    Field("Stratum", "stratum", STRATUM),
    Field("Profession", "profession", TEXT),
    Field("Cover", "cover", TEXT, "Cover profession"),
    Field("Specialties", "specialties", TEXTS, "Specialities", "Specialty"),
    _Bookmark("Interview at", "next_step", TEXT),
    Listing("Abilities", "abilities", _rated("ability", Ability, STRATUM, "Roof 6"), "Ability ratings"),
    Listing("Passions", "passions", _rated("passion", Passion, TEXT, "Fine glass 4"), most=500),
    Listing("Connections", "connections", CONNECTION),
    Listing("Lost connections", "lost", CONNECTION),
    Listing("Interview questions", "questions", OWN_QUESTION),
    Listing("Requests", "requests", REQUEST),
    Listing("Net energy", "history", CHANGE),
)


class DenizenKind(kind.Kind[Denizen]):
    entity, plural, rank, layout, headings = Denizen, "Denizens", 20, _LAYOUT, recap.HEADINGS
    indexes = (DENIZENS,)

    def makers(self, page: Denizen) -> Iterator[str]:
        yield page.player

    def facts(self, page: Denizen) -> Iterable[object]:
        return page.concept, page.profession, page.cover, page.stratum

    def passages(self, page: Denizen) -> Iterator[Passage]:
        yield Passage("", passage_text(page.specialties), {"trait": page.specialties})
        for passion in page.passions:
            yield Passage("passions", f"{passion.name} {passion.rating}", {"trait": [passion.name]})
        yield from (Passage("connections", _searched(each)) for each in page.connections)
        yield from (Passage("lost-connections", _searched(each)) for each in page.lost)
        yield from (Passage("", question.text) for question in page.questions)
        for request in page.requests:
            text = passage_text([plain(request.text), plain(request.answer)], " — ")
            yield Passage("requests", text, {"by": [request.by], "is": [] if request.answer else ["open"]})
        yield from (Passage("", change.reason) for change in page.history)

    def ties(self, world: World, page: Denizen) -> Iterator[tuple[str, Tie]]:
        for row in page.connections:
            reason = f"{page.name}: {row.role or 'a connection'}"
            reason += f", net {row.net:+}" if row.rated and row.net else ""
            key = (row.to.id and resolve(world, row.to)[0]) or city.key_of(world, row.to)
            yield page.id, Tie(Strength.LINK, "" if has_page(world, key) else row.name, key, reason, page.id)

    def recap(self, telling: Telling, before: Denizen | None, page: Denizen) -> Iterator[Line]:
        return recap.lines(telling, before, page)

    def entries(self, world: World, page: Denizen) -> Iterator[tuple[Index, Row]]:
        yield DENIZENS, pictured(page, page.concept, page.stratum or "", page.player, signed(page.net_energy))

    def headline(self, world: World, page: Denizen) -> Inlines:
        return (Strong((f"Net energy {signed(page.net_energy)}",)),) if page.connections else ()

    def derived(self, world: World, page: Denizen) -> Iterator[Fact]:
        yield Fact(90, "Key", words(_KEY if page.connections else ""))

    def derived_elsewhere(self, world: World, page: Page) -> Iterator[Fact]:
        holders = city.holders(world, page.ref) if page.is_entity else ()
        how = [(link(each.denizen), _dependence(row)) for each in holders for row in each.rows]
        yield Fact(25, "Who depends on it" if page.kind != self.name else "Who depends on them", how, True)


_KEY = (
    "Input is the energy that a connection takes, and Output what it gives back. "
    "Net energy is what all of them come to."
)


def _dependence(row: Connection) -> str:
    figures = f"input {signed(row.input or 0)}, output {signed(row.output or 0)}, net {signed(row.net)}"
    reasons = [row.passion and f"a passion for {row.passion}", "an obligation" if row.obligation else ""]
    told = "; ".join(filter(None, [figures if row.rated else "", *reasons]))
    return aside(row.role) + (told and f": {told}")


def _searched(row: Connection) -> str:
    return passage_text([row.name, row.role, row.obligation and row.obligation.note, row.ended])


KINDS = (DenizenKind,)
