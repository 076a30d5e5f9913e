"""For every kind of page, in both markups: what is written reads back, and text stays text."""

import contextlib
import dataclasses
import datetime
import enum
import random
import types
import typing

import pytest

from app.games.byzantine.rules.record import Connection, Obligation
from app.games.panorama.rules.record import Roll
from app.pages.kinds import kinds
from app.rules.element import Reply
from app.rules.record import Page, PlaceRow, Ref, Section
from app.rules.scene import Told
from wiki_sync.markup import (
    escape_markdown,
    from_markdown,
    inline_from_markdown,
    inline_to_markdown,
    to_markdown,
)
from wiki_sync.merge import Conflict
from wiki_sync.places.table import By

ALL_KINDS = {"start" if name == "start" else f"{name}/a": kind for name, kind in kinds().items()}
WORDS = ["Ann", "Bo", "tide", "Łódź", "龍", "Old Harl", "lamp", "salt and iron", "O'Hara", "map"]
HAZARDS = [
    *[
        "**",
        "//",
        "__",
        "''",
        "'''",
        "[[",
        "]]",
        "{{",
        "}}",
        "{|",
        "|}",
        "|",
        "||",
        "^",
        "!",
        "=",
        "==",
        "*",
        "-",
        "--",
        "#",
        ":",
        ";",
        ",",
        ".",
        "(",
        ")",
        "[",
        "]",
        "<",
        ">",
        "&",
        "\\\\",
        "%%",
        "~~~~",
        "`",
        "_",
        "/",
        "+",
        "0",
        "51",
        "-3",
        "3*",
        "—",
    ],
    *[
        "<nowiki>",
        "</nowiki>",
        "<!--",
        "-->",
        "<code>",
        "&amp;",
        "((",
        "))",
        "http://a.example",
        "and",
        "----",
    ],
    *[
        "Created by:",
        "Session: x",
        "Creted by: Bo",
        "Strong 10, Big 5",
        "Area 51",
        "asks:",
        "Bo answers:",
        "1.",
    ],
    *[
        "(granted)",
        "(10 paid by Bo)",
        "holding back",
        "Traits",
        "Passion: Dice",
        "; Obligation",
        "asks for",
        "Name",
    ],
]
MARKDOWN_LINES = {"picture_credit", "pitch", "answer"}
MAY_BE_EMPTY = 0.4


class Maker:
    """Makes entities from their type annotations, so that a new field is tested as soon as it exists."""

    def __init__(self, seed, hazards=HAZARDS):
        self.random = random.Random(seed)
        self.vocabulary = WORDS * (1 + len(hazards) // 20) + hazards

    def text(self, vocabulary=None):
        words = self.random.choices(vocabulary or self.vocabulary, k=self.random.randint(1, 3))
        return self.random.choice([" ", " ", ""]).join(words)

    def line(self):
        marked = self.random.choice(
            ["", "", " **bold**", " [a guild](element/guild)", " ([S](session/1))", " `x`"]
        )
        return inline_to_markdown(inline_from_markdown(escape_markdown(self.text()) + marked))

    def prose(self):
        starts = ["\n\n", "\n\n", "\n- ", "\n- ", "\n\n1. ", "\n- a\n    - ", "\n\n![map](map.png)\n\n"]
        lines = [self.random.choice(starts) + self.line() for _ in range(self.random.randint(1, 4))]
        return to_markdown(from_markdown("".join(lines)))

    def entity(self, cls, **given):
        if cls is Told:  # An entry is signed, or else it is an event and links to its page.
            if self.random.random() < MAY_BE_EMPTY:
                words = f"[a guild](element/guild) {escape_markdown(self.text())}"
                return Told(text=inline_to_markdown(inline_from_markdown(words)), is_event=True)
            return Told(by=self.text(), voice=self.random.choice([None, self.value(Ref)]), text=self.prose())
        values = {}
        for field in dataclasses.fields(cls):
            optional = field.default is not dataclasses.MISSING and self.random.random() < MAY_BE_EMPTY
            if field.compare and not optional and field.name not in given:
                values[field.name] = self.field(cls, field.name, field.type)
        return cls(**values, **given)

    def field(self, cls, name, hint):
        if name == "derived":
            return self.random.choice(["On", "Off"])
        if cls is PlaceRow and name in ("by", "holds"):
            return self.random.choice(
                list(map(str, By)) if name == "by" else ["Character", "Element", "Note"]
            )
        if name == "picture":
            return self.text(["map", "mira", "7"]).replace(" ", "-") + ".png"
        if name in ("description", "ending") or (cls, name) == (Section, "text"):
            return self.prose()
        if name in MARKDOWN_LINES or (name == "text" and cls.__name__ != "OwnQuestion"):
            return self.line()
        if name == "heading" or (name == "title" and issubclass(cls, Page)):
            return self.text(WORDS)
        if (cls, name) == (Reply, "session"):
            return Ref("session/2", "Session 2")
        if (cls, name) == (Roll, "faces"):
            return tuple(self.random.choices([1, 0, -1], k=3))
        if (cls, name) in ((Connection, "input"), (Obligation, "rating")):
            return -self.random.randint(0, 5)
        return self.value(hint)

    def value(self, hint):
        pick = self.random
        if isinstance(hint, types.UnionType):
            return self.value(pick.choice([each for each in typing.get_args(hint) if each is not type(None)]))
        if typing.get_origin(hint) is tuple:
            return tuple(self.value(typing.get_args(hint)[0]) for _ in range(pick.randint(1, 3)))
        if hint is Ref:
            return pick.choice(
                [Ref("", self.text()), Ref(f"element/e{pick.randint(1, 9)}", self.text(WORDS))]
            )
        if dataclasses.is_dataclass(hint):
            return self.entity(hint)
        if hint is float:
            return pick.randint(0, 10_000) / 100
        if issubclass(hint, enum.Enum):
            return pick.choice(list(hint))
        day = datetime.date(2026, 3, pick.randint(1, 28))
        return {str: self.text(), int: pick.randint(1, 60), bool: pick.random() < 0.5, datetime.date: day}[
            hint
        ]

    def page(self, page_id):
        return self.entity(ALL_KINDS[page_id].entity, id=page_id)

    def changed(self, page):
        """With one attribute changed: for a list, one entry added, taken out, moved or replaced."""
        field = self.random.choice([each for each in dataclasses.fields(page) if each.compare][1:])
        old, new = getattr(page, field.name), getattr(self.page(page.id), field.name)
        if isinstance(old, tuple) and old:
            entries = list(old)
            taken = [
                entries.pop(self.random.randrange(len(entries))) for _ in range(self.random.randint(0, 1))
            ]
            at = self.random.randint(0, len(entries))
            new = (*entries[:at], *self.random.choice([taken, new[:1], new[:1]]), *entries[at:])
        return dataclasses.replace(page, **{field.name: new})


SEEDS = range(3)


@pytest.mark.parametrize("page_id", ALL_KINDS)
def test_what_is_written_reads_back_and_text_stays_text(wiki, page_id):
    for seed in SEEDS:
        maker, text = Maker(f"{page_id}{seed}"), None
        page = maker.page(page_id)
        for wanted in page, maker.changed(page), maker.page(page_id):
            text = wiki.codec.write(wanted, text)
            read = wiki.codec.read(page_id, text)
            assert (read, read.problems) == (wanted, ()), text


@pytest.mark.parametrize("page_id", ALL_KINDS)
def test_any_text_is_read_and_a_write_of_no_change_alters_no_byte(wiki, page_id):
    for seed in SEEDS:
        maker = Maker(seed)
        lines = wiki.codec.write(maker.page(page_id)).split("\n")
        for _ in range(6):
            at, cut = maker.random.randrange(len(lines)), maker.random.randrange(30)
            lines[at] = (
                lines[at][:cut] + maker.text() + maker.random.choice(["", "\r", "\n", lines[at][cut:]])
            )
            text = "\n".join(lines)
            assert wiki.codec.write(wiki.codec.read(page_id, text), text) == text


@pytest.mark.parametrize("page_id", ALL_KINDS)
@pytest.mark.slow
def test_changes_to_different_parts_merge(wiki, page_id):
    for seed in SEEDS:
        maker = Maker(seed)
        base = maker.page(page_id)
        sides = maker.changed(base), maker.changed(base)
        ours, theirs = (
            {
                k.name: getattr(s, k.name)
                for k in dataclasses.fields(s)
                if getattr(s, k.name) != getattr(base, k.name)
            }
            for s in sides
        )
        if not ours.keys() & theirs.keys():
            text = wiki.codec.write(base)
            merged = wiki.codec.merge(page_id, text, *(wiki.codec.write(side, text) for side in sides))
            assert wiki.codec.read(page_id, merged) == dataclasses.replace(base, **ours, **theirs)


@pytest.mark.parametrize("page_id", ALL_KINDS)
@pytest.mark.slow
def test_a_merge_keeps_what_either_side_typed_or_is_a_conflict(wiki, page_id):
    merges = 0
    for seed in SEEDS:
        maker = Maker(seed, hazards=[])
        page = maker.page(page_id)
        base = wiki.codec.write(page)
        sides = [wiki.codec.write(maker.changed(page), base).split("\n") for _ in range(2)]
        for lines, mark in zip(sides, ("OURS", "THEIRS"), strict=True):
            typing_on = maker.random.choice([" {}", " (({}))", "\n  * {}", "\n  * Age: {}", "\n\n{}\n"])
            lines[maker.random.randrange(len(lines))] += wiki.typed(typing_on.format(mark))
        with contextlib.suppress(Conflict):
            merged = wiki.codec.merge(page_id, base, *map("\n".join, sides))
            assert (merged.count("OURS"), merged.count("THEIRS")) == (1, 1)
            merges += 1
    assert merges


def test_a_trait_line_is_read_whole_or_reported(wiki):
    pick = random.Random(1)
    pieces = [
        "Strong",
        "Big",
        "10",
        "5",
        "3O",
        "*",
        "/",
        ",",
        ":",
        "(",
        ")",
        "-",
        "paid by",
        " ",
        " ",
        " ",
        "in",
    ]
    for _ in range(600):
        line = "".join(pick.choices(pieces, k=pick.randint(1, 7)))
        page = wiki.read("character/a", f"= A =\n\n===== Traits =====\n  * x {line}\n")
        assert page.traits or page.problems, line
        if not page.problems:
            assert wiki.codec.read(page.id, wiki.codec.write(page)).traits == page.traits, line
