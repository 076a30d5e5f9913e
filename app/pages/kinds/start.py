"""The campaign's own page."""

from collections.abc import Iterable, Iterator

from app.pages.common import layout
from app.pages.fields import Field
from app.pages.inherited import ADOPTED, INHERITED
from app.pages.kind import Kind, passage_text
from app.pages.listing import Listing
from app.pages.phrase import NAME, Phrase, Slot
from app.pages.places import PLACES
from app.pages.shape import Shape
from app.pages.values import NAMES, REF, SIGNED, TEXT, choice
from app.rules.record import Adjustment, HouseRule, Participant, Role, Start
from search_index import Passage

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


class StartKind(Kind[Start]):
    entity, plural = Start, "Starts"
    layout = layout(
        Field("Game", "game", TEXT),
        Field("Phase", "phase", TEXT),
        Field("Record-keeper", "record_keeper", TEXT),
        Field("Former participants", "former", NAMES),
        ADOPTED,
        Field("Derived sections", "derived", choice(["On", "Off"], {"yes": "On", "no": "Off"}, empty="")),
        Listing("Participants", "participants", PARTICIPANT, "Players"),
        Listing("Point adjustments", "adjustments", ADJUSTMENT, "Adjustments"),
        Listing("House rules", "house_rules", HOUSE_RULE),
        INHERITED,
        PLACES,
    )

    def facts(self, page: Start) -> Iterable[object]:
        return page.game, *page.named()

    def passages(self, page: Start) -> Iterator[Passage]:
        yield from (Passage("", f"{rule.name}: {rule.choice}") for rule in page.house_rules)
        yield from (Passage("", passage_text([each.name, each.reason])) for each in page.adjustments)
