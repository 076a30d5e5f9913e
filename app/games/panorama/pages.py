"""Panorama's own kind of page: a conflict."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

from app.games.panorama.rules import conflicts, experts
from app.games.panorama.rules.record import (
    Bid,
    Boast,
    Conflict,
    Invocation,
    Outcome,
    Roll,
    Seal,
    Stake,
    StakeKind,
    Witness,
)
from app.pages.common import SESSION, layout, rated
from app.pages.derived import Fact, words
from app.pages.fields import Field
from app.pages.indexes import Entry, Index, entry, linked
from app.pages.kind import Kind, passage_text
from app.pages.listing import Listing
from app.pages.phrase import Phrase, Slot
from app.pages.shape import Shape
from app.pages.telling import Line, Telling, aside, joined, link, maybe, sentence, title
from app.pages.values import (
    COUNT,
    FLAG,
    NAMES,
    NUMBER,
    REF,
    TEXT,
    YES_OR_NO,
    Value,
    choice,
    several,
    status,
)
from app.pages.wording import Wording
from app.rules.character import Character
from app.rules.names import listed, same
from app.rules.record import Page, Ref
from app.rules.world import World
from search_index import Passage
from wiki_sync.markup import blocks
from wiki_sync.markup.blocks import Inlines


def _label(ref: Ref) -> str:
    return ref.label or ref.id


INVOCATION = Phrase(
    ["{trait} {amount}< ({reputation})>< ({vetoed})>"],
    rated(
        "trait",
        r"(?P<amount>[+-]?\d++)\*?",
        r"(?:\s*+\((?P<reputation>reputation)\))?(?:\s*+\((?P<vetoed>vetoed)\))?",
    ),
    Slot("Trait", "trait", TEXT, required=True),
    Slot("Amount", "amount", NUMBER),
    Slot("Reputation", "reputation", status("reputation")),
    Slot("Vetoed", "vetoed", status("vetoed")),
).value(Invocation, "Navigation 18")
_SEAL = choice(Seal)


def _fate(wording: Wording) -> object:
    return (_SEAL if wording.text[0].isalpha() else NUMBER).parse(wording)


BID = Shape(
    "bid",
    Bid,
    lambda bid: f"by {_label(bid.who)}",
    lambda bid: f"{bid.side} {bid.who.id or bid.who.label}",
    columns=(
        Slot("Side", "side", TEXT, required=True),
        Slot("Who", "who", REF, ("Character",), required=True),
        Slot("Invokes", "invokes", several(INVOCATION), ("Traits",)),
        Slot("Penalty", "penalty", COUNT, ("Penalties",)),
        Slot("Fate", "fate", Value(_fate, lambda fate: (str(fate),))),
        Slot("Fate bid by", "fate_by", TEXT),
        Slot("Known as", "known_as", REF, optional=True),
        Slot("Bonus dice", "bonus_dice", COUNT, optional=True),
    ),
)
STAKE = Shape(
    "stake",
    Stake,
    lambda stake: f"“{stake.what}”",
    lambda stake: f"{stake.player} {stake.what}",
    columns=(
        Slot("Player", "player", TEXT, required=True),
        Slot("Kind", "kind", choice(StakeKind), required=True),
        Slot("What", "what", TEXT, required=True),
        Slot("Outcome", "outcome", choice(Outcome, {"canceled": Outcome.CANCELLED})),
    ),
)
ROLL = Shape(
    "roll",
    Roll,
    lambda roll: f"by {roll.player}",
    columns=(
        Slot("Player", "player", TEXT, required=True),
        Slot(
            "Dice", "faces", several(choice({"plus": 1, "minus": -1, "blank": 0}, {"+": 1, "-": -1, "0": 0}))
        ),
    ),
)
WITNESS = Shape(
    "witness",
    Witness,
    lambda witness: _label(witness.who),
    lambda witness: witness.who.id or witness.who.label,
    columns=(
        Slot("Who", "who", REF, ("Witness", "Name"), required=True),
        Slot("Reliable", "reliable", YES_OR_NO),
        Slot("Skill", "skill", NUMBER),
    ),
)
BOAST = Shape(
    "standing claim",
    Boast,
    lambda boast: f"by {_label(boast.who)}",
    lambda boast: f"{boast.who.id or boast.who.label} {boast.claim.trait} {_label(boast.listener)}",
    columns=(
        Slot("Who", "who", REF, required=True),
        Slot("Claims", "claim", INVOCATION, required=True),
        Slot("Listener", "listener", REF, required=True),
    ),
)


@lru_cache(maxsize=1 << 13)
def _expert(field: experts.Field) -> Entry:
    """A field belongs to no one page, so the world does not keep its entry."""
    who = joined([blocks.Link(each.character.id, each.character.label) for each in field.experts])
    answerers = listed(dict.fromkeys(each.answerer for each in field.experts))
    return entry(field.name, field.name, field.name, who, str(field.rating), answerers)


def _experts(world: World) -> list[Entry]:
    return sorted(map(_expert, experts.fields(world)), key=lambda each: each.place)


HEADING = "Conflicts"
CONFLICTS = Index(70, "Conflicts", ("Conflict", "Outcome", "Session"))
EXPERTS = Index(55, "Experts", ("Trait", "Expert", "Rating", "Answered by"), _experts)


class ConflictKind(Kind[Conflict]):
    entity, plural, rank, indexes, is_event = Conflict, "Conflicts", 60, (CONFLICTS, EXPERTS), True
    headings: ClassVar = {HEADING: 20}
    layout = layout(
        SESSION,
        Field("Scene", "scene", REF),
        Field("Place", "place", REF),
        Field("Bragger", "bragger", REF),
        Field("Claims", "claim", INVOCATION),
        Field("Listener", "listener", REF),
        Field("Winner", "winner", TEXT),
        Field("Status", "called_off", status("Called off", "Open", "In play", "Resolved", "Finished")),
        Field("Reputations settled", "reputations_settled", FLAG),
        Field("To roll", "rolls_owed_by", NAMES),
        Listing("Bids", "bids", BID, most=500),
        Listing("Stakes", "stakes", STAKE),
        Listing("Rolls", "rolls", ROLL),
        Listing("Witnesses", "witnesses", WITNESS),
        Listing("Standing claims", "boasts", BOAST),
    )

    def pictured_by(self, page: Conflict) -> Iterable[Ref | None]:
        return page.place, *(bid.who for bid in page.bids)

    def facts(self, page: Conflict) -> Iterable[object]:
        return page.scene, page.place

    def passages(self, page: Conflict) -> Iterator[Passage]:
        for bid in page.bids:
            invoked = [f"{each.trait} {each.amount}" for each in bid.invokes]
            yield Passage(
                "",
                passage_text([bid.side, bid.who, *invoked]),
                {"trait": [each.trait for each in bid.invokes]},
            )
        yield from (Passage("", stake.what, {"by": [stake.player]}) for stake in page.stakes)
        yield Passage("", passage_text(witness.who for witness in page.witnesses))

    def happened(self, world: World, before: Conflict | None, page: Conflict) -> Iterator[Inlines]:
        if not before:
            yield "A conflict begins: ", link(page), "."
        if not page.open and (not before or outcome(before) != outcome(page)):
            yield link(page), f": {outcome(page)}"
        known = _ending(before) if before else []
        yield from ((link(page), f": {each}") for each in _ending(page)[1:] if each not in known)

    def recap(self, telling: Telling, before: Conflict | None, page: Conflict) -> Iterator[Line]:
        if not page.called_off and telling.is_new(before, page):
            yield _conflict(page)
        elif before and _ending(before) != _ending(page):
            yield replace(_conflict(page), replaces=_conflict(before).words)

    def entries(self, world: World, page: Conflict) -> Iterator[tuple[Index, Entry]]:
        yield CONFLICTS, linked(page, outcome(page), maybe(world, page.session))

    def derived(self, world: World, page: Conflict) -> Iterator[Fact]:
        totals = (f"{side} {total}" for side, total in conflicts.totals(page).items())
        yield Fact(10, "Totals", words(*totals))
        won = f"Won by {page.winner}." if page.winner else outcome(page)
        yield Fact(11, "Outcome", words(" ".join([won, *_ending(page)[1:]])))

    def derived_elsewhere(self, world: World, page: Page) -> Iterator[Fact]:
        if isinstance(page, Character) and same(world.start.game, "Panorama"):
            fields = (each.trait for each in experts.expert_in(world, page))
            yield Fact(15, "Expert in", words(*fields), rest=EXPERTS)


def outcome(conflict: Conflict) -> str:
    if not conflict.winner:
        return "Called off." if conflict.called_off else "Not yet decided."
    return f"Won by {conflict.winner}{aside(conflicts.score(conflict))}."


def _ending(conflict: Conflict) -> list[str]:
    came = (each for each in conflict.stakes if each.outcome in (Outcome.HAPPENS, Outcome.BOUGHT))
    return [outcome(conflict), *(sentence(stake.what) for stake in came)]


def _conflict(conflict: Conflict) -> Line:
    return Line(HEADING, conflict.id, (title(conflict), f": {' '.join(_ending(conflict))}"))


KINDS = (ConflictKind,)
