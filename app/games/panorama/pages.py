"""Panorama's kinds of page."""

from app.games.panorama.rules.record import (
    Bid,
    Conflict,
    Invocation,
    Outcome,
    Roll,
    Seal,
    Stake,
    StakeKind,
    Witness,
)
from app.pages.common import IN_PLAY, QUESTIONS, REPLIES, SESSION, WITHDRAWN, kind, rated
from app.pages.fields import Field
from app.pages.listing import Listing
from app.pages.phrase import NAME, Phrase, Slot
from app.pages.shape import Shape
from app.pages.traits import TRAIT
from app.pages.values import (
    COUNT,
    FLAG,
    MARKDOWN,
    NUMBER,
    PICTURE,
    REF,
    REFS,
    TEXT,
    TWO_REFS,
    YES_OR_NO,
    Value,
    choice,
    several,
    status,
)
from app.pages.wording import Wording
from app.rules.character import Character, Proposal, ReputationChange
from app.rules.gallery import Artwork, Gallery
from app.rules.record import Ref
from app.rules.scene import Link, Scene


def _label(ref: Ref) -> str:
    return ref.label or ref.id


PROPOSAL = Shape(
    "proposal",
    Proposal,
    lambda proposal: f"by {proposal.by}",
    phrase=Phrase(
        ["**{by} asks to play:** {pitch}", "**{by} asks to play.**"],
        [rf"(?P<by>{NAME})\s++ask(?:s|ed)\s++to\s++play(?:\s*+:(?P<pitch>.*)|\.?)"],
        Slot("Name", "by", TEXT, required=True),
        Slot("Pitch", "pitch", MARKDOWN),
    ),
    example="Ann asks to play: She needs a captain.",
    below=REPLIES,
)
REPUTATION_CHANGE = Shape(
    "reputation change",
    ReputationChange,
    lambda change: f"for {change.trait}",
    lambda change: f"{change.trait} {change.was} {change.now} {change.why}",
    columns=(
        Slot("Trait", "trait", TEXT, required=True),
        Slot("Was", "was", NUMBER, ("From",), required=True),
        Slot("Now", "now", NUMBER, ("To",), required=True),
        Slot("Why", "why", TEXT, ("Reason",)),
        Slot("Place", "place", REF, optional=True),
        Slot("Listener", "listener", REF, optional=True),
        Slot("Conflict", "conflict", REF, optional=True),
        Slot("Session", "session", REF, optional=True),
    ),
)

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
ARTWORK = Shape(
    "picture",
    Artwork,
    lambda artwork: artwork.title or artwork.picture,
    lambda artwork: artwork.picture,
    columns=(
        Slot("Picture", "picture", PICTURE, ("Image",), required=True),
        Slot("Title", "title", TEXT),
        Slot("Artist", "artist", TEXT),
        Slot("Source", "source", TEXT),
    ),
)

KINDS = (
    kind(
        Character,
        Field("Created by", "created_by", TEXT, "Creator"),
        Field("Kind", "category", TEXT),
        Field("Faction", "factions", REFS, "Factions"),
        Field("Stranger in", "stranger_in", REFS),
        Listing("Traits", "traits", TRAIT, "Trait"),
        QUESTIONS,
        Listing("Adoption", "proposals", PROPOSAL),
        Listing("Reputation", "history", REPUTATION_CHANGE),
    ),
    kind(
        Link,
        Field("Between", "between", TWO_REFS),
        Field("Found by", "found_by", TEXT),
        Field("Contentious", "contentious", FLAG),
        SESSION,
        WITHDRAWN,
        QUESTIONS,
    ),
    kind(
        Scene,
        Field("Number", "number", COUNT),
        SESSION,
        Field("Place", "place", REF),
        Field("Cast", "cast", REFS),
        Field("About", "about", REFS),
        IN_PLAY,
    ),
    kind(
        Conflict,
        SESSION,
        Field("Scene", "scene", REF),
        Field("Place", "place", REF),
        Field("Bragger", "bragger", REF),
        Field("Claims", "claim", INVOCATION),
        Field("Listener", "listener", REF),
        Field("Winner", "winner", TEXT),
        Field("Status", "called_off", status("Called off", "Open", "In play", "Resolved", "Finished")),
        Field("Reputations settled", "reputations_settled", FLAG),
        Listing("Bids", "bids", BID),
        Listing("Stakes", "stakes", STAKE),
        Listing("Rolls", "rolls", ROLL),
        Listing("Witnesses", "witnesses", WITNESS),
    ),
    kind(Gallery, Listing("Pictures", "pictures", ARTWORK)),
)
