"""Which kind of page an id names, and the kinds that both games keep."""

from app.games.byzantine import pages as byzantine
from app.games.panorama import pages as panorama
from app.pages.common import IN_PLAY, QUESTIONS, SESSION, WITHDRAWN, kind
from app.pages.fields import Field
from app.pages.listing import Listing
from app.pages.part import Kind
from app.pages.phrase import NAME, Phrase, Slot
from app.pages.shape import Shape
from app.pages.values import DATE, NAMES, REF, SIGNED, TEXT, choice
from app.rules.element import Element, Expertise
from app.rules.record import START, Adjustment, HouseRule, Note, Participant, Role, Session, Start

_ROLE = choice(
    Role,
    dict.fromkeys(["game master", "gamemaster", "DM"], Role.GM) | {"spectator": Role.AUDIENCE},
    empty=Role.PLAYER,
)
_PARTICIPANT = (
    Slot("Name", "name", TEXT, ("Participant", "Who"), required=True),
    Slot("Role", "role", _ROLE),
    Slot("Plays", "plays", REF, ("Character", "Denizen")),
)
_PLAYS = r"(?P<plays_>(?:,?\s++plays\s++(?P<plays>.+))?)"
_SHORT_NAME = r"(?P<name>[^\s:,()]++(?:\s[^\s:,()]++){0,3}?)"
PARTICIPANT = Shape(
    "participant",
    Participant,
    lambda participant: participant.name,
    columns=_PARTICIPANT,
    phrase=Phrase(
        ["{name} ({role})<, plays {plays}>"],
        [
            rf"{_SHORT_NAME}\s*+\((?P<role>[^()]++)\){_PLAYS}",
            rf"{_SHORT_NAME}(?:\s*+[:,]|\s++-)\s*+(?P<role>[\w ]{{1,30}}?){_PLAYS}",
            rf"(?P<name>[^\s:,()]++(?:\s(?!(?:GM|player|audience|-)(?!\S))[^\s:,()]++){{0,2}}?)(?<![.!?]){_PLAYS}",
        ],
        *_PARTICIPANT,
    ),
    example="Ann (Player)",
)

_ADJUSTMENT = (
    Slot("Name", "name", TEXT, ("Participant", "Who"), required=True),
    Slot("Points", "points", SIGNED, ("Adjustment",), required=True),
    Slot("Reason", "reason", TEXT, ("Why",)),
)
_REASON = r"(?:\s++points?)?(?P<reason_>(?:\s*+\((?P<reason>.*)\))?)"
ADJUSTMENT = Shape(
    "point adjustment",
    Adjustment,
    lambda adjustment: f"for {adjustment.name}",
    lambda adjustment: f"{adjustment.name} {adjustment.reason or adjustment.points}",
    columns=_ADJUSTMENT,
    phrase=Phrase(
        ["{name} {points}< ({reason})>"],
        [
            # In `Bo - 2` the dash may or may not be a minus, so that is not read.
            rf"(?P<name>{NAME})(?<![\s+-])(?:\s*+:\s*+|\s++)(?P<points>(?:\+\s?|-)?\d++){_REASON}",
            rf"(?P<points>[+-]\d++)\s++(?:to\s++)?(?P<name>[^\s():][^():]{{0,199}}?){_REASON}",
        ],
        *_ADJUSTMENT,
    ),
    example="Bo +2 (painted the map)",
    bullets=True,
)

_HOUSE_RULE = (
    Slot("Rule", "name", TEXT, ("Name",), required=True),
    Slot("Choice", "choice", TEXT, ("Setting", "Value"), required=True),
)
HOUSE_RULE = Shape(
    "house rule",
    HouseRule,
    lambda rule: f"“{rule.name}”",
    columns=_HOUSE_RULE,
    phrase=Phrase(["**{name}:** {choice}"], [rf"(?P<name>{NAME}):(?P<choice>.+)"], *_HOUSE_RULE),
    example="Who buys traits: anyone",
    bullets=True,
)

_EXPERTISE = Phrase(
    ["{character}< ({trait})>"],
    [r"(?P<character>[^()]++)(?:\((?P<trait>.*)\))?"],
    Slot("Character", "character", REF, required=True),
    Slot("Trait", "trait", TEXT),
).value(Expertise, "Old Harl (Tide lore)")

START_PAGE = kind(
    Start,
    Field("Game", "game", TEXT),
    Field("Phase", "phase", TEXT),
    Field("Record-keeper", "record_keeper", TEXT),
    Listing("Participants", "participants", PARTICIPANT, "Players"),
    Listing("Point adjustments", "adjustments", ADJUSTMENT, "Adjustments"),
    Listing("House rules", "house_rules", HOUSE_RULE),
)
NOTE = kind(Note)
ELEMENT = kind(
    Element,
    Field("Seed of", "seed_of", NAMES),
    Field("Introduced by", "introduced_by", TEXT),
    Field("Kind", "category", TEXT),
    Field("Stratum", "stratum", TEXT),
    Field("Expert", "expert", _EXPERTISE),
    SESSION,
    WITHDRAWN,
    QUESTIONS,
)
KINDS = {
    each.entity.kind: each
    for each in (
        kind(Session, Field("Date", "date", DATE), IN_PLAY),
        ELEMENT,
        *panorama.KINDS,
        byzantine.DENIZEN,
    )
}


def kind_of(page_id: str) -> Kind:
    folder, _, slug = page_id.partition("/")
    return START_PAGE if page_id == START else KINDS.get(folder, NOTE) if slug else NOTE
