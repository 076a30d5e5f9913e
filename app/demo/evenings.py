"""The moves of the evening that each sample is in the middle of."""

from typing import NamedTuple


class Played(NamedTuple):
    who: str
    action: str
    inputs: dict[str, object]


def _by(who: str, action: str, /, **inputs: object) -> Played:
    return Played(who, action, inputs)


_CAPTAIN, _FOX, _WARDEN = "character/isaura-quill", "character/sixpence", "character/the-warden-of-the-door"
_MARKET, _DOOR = "element/puddle-market", "element/summer-door"
_HAGGLE, _CHASE = "conflict/haggling-for-a-chart", "conflict/the-bailiff-calls-for-the-bottle"

_THE_EBB = (
    _by("Ann", "open-session", name="The last puddle"),
    _by(
        "Bo",
        "introduce-element",
        name="Puddle Market",
        kind="Place",
        picture="lantern-market.jpg",
        description="Two hundred stalls around the last canal in the west. It is moved at night, in buckets.",
        asker="Cy",
    ),
    _by("Cy", "ask", page=_MARKET, question="What do they sell there?"),
    _by("Bo", "answer", page=_MARKET, answer="Reflections, mostly. A penny a look."),
    _by(
        "Cy",
        "create-character",
        name="The Warden of the Door",
        picture="antlered-warden.jpg",
        description=f"It has kept [the Summer Door]({_DOOR}) for eleven years. This is its first day off.",
        traits=[{"trait": "Old paths", "rating": 24, "cap": True}, {"trait": "Antlers", "rating": 14}],
    ),
    _by("Gita", "rule-expert", element=_DOOR, character=_WARDEN, trait="Old paths"),
    _by(
        "Cy",
        "solve-mystery",
        page=_DOOR,
        answer="They all mean to. They are only staying until the end of the afternoon.",
    ),
    _by(
        "Ann",
        "find-link",
        one=_DOOR,
        other="element/weeping-king",
        name="The prince is on the other side",
        asker="Dev",
        question="If it is the afternoon before the Ebb in there, isn't the queen's son still alive?",
        answer="Alive, and building a sandcastle, with his back to the tide.",
    ),
    _by("Ann", "ask", page=_WARDEN, question="Who is minding the door today?"),
    _by("Cy", "answer", page=_WARDEN, mystery=True),
    _by(
        "Gita",
        "open-scene",
        name="Closing time at Puddle Market",
        place=_MARKET,
        cast=[_CAPTAIN, _FOX, _WARDEN, "character/the-bailiff"],
        description="The lanterns are lit, the canal is an inch lower, and somebody is knocking from below.",
    ),
    _by("Gita", "narrate", text="One stall is still open. Its owner is rolling up a chart, slowly."),
    _by("Bo", "narrate", character=_FOX, text="I admire it loudly, and hold it upside down."),
    _by(
        "Bo",
        "open-conflict",
        name="Haggling for a chart",
        characters=[_FOX],
        obstacle="The chart seller",
        rating=19,
    ),
    _by("Bo", "invoke", conflict=_HAGGLE, character=_FOX, trait="Silver tongue"),
    _by("Gita", "declare-winner", conflict=_HAGGLE),
    _by(
        "Gita",
        "set-reputation",
        character=_FOX,
        trait="Silver tongue",
        level=27,
        why="Bought a chart and was paid for it",
    ),
    _by("Ann", "raise-trait", character=_CAPTAIN, trait="Stubborn", to=21),
    _by(
        "Gita",
        "keep-secret",
        page="element/plughole",
        text="The sea is not being stolen. The clerks are keeping it safe until the moon is free.",
    ),
    _by(
        "Gita",
        "keep-secret",
        page=_FOX,
        text="The third key fits the padlock on the moon. He thinks it is for a wine cellar.",
    ),
    _by("Gita", "add-to-tray", pictures=["great-cistern.jpg"]),
    _by("Ann", "add-to-tray", pictures=["lamplighter.jpg"]),
    _by(
        "Cy",
        "introduce-element",
        name="The Dipstick",
        kind="Place",
        picture="giants-sword.jpg",
        description="A giant stuck it in the sea to find the depth. A town has grown up at the point.",
        asker="Bo",
    ),
    _by("Bo", "ask", page="element/the-dipstick", question="Is the giant coming back to read it?"),
    _by("Dev", "ask", page="element/high-herd", question="What are the whales singing about?"),
    _by(
        "Cy",
        "propose-adoption",
        character=_WARDEN,
        pitch="I know the way to the prince, and I want to see a town.",
    ),
    _by("Bo", "vote", character=_WARDEN, yes=True),
    _by("Gita", "narrate", text="The knocking stops. Something wet climbs out and wipes its feet."),
    _by("Ann", "narrate", character=_CAPTAIN, text="I put the bottle behind my back. “We are closed.”"),
    _by(
        "Gita",
        "open-conflict",
        name="The Bailiff calls for the bottle",
        characters=["character/the-bailiff"],
        against=[_CAPTAIN, _FOX],
        description="It has a warrant for [one storm](element/last-gale), with contents.",
    ),
    _by("Gita", "invoke", conflict=_CHASE, character="character/the-bailiff", trait="Teeth"),
    _by("Ann", "invoke", conflict=_CHASE, character=_CAPTAIN, trait="Stubborn"),
    _by("Gita", "add-stake", conflict=_CHASE, player="Bo", what="The cork comes loose"),
    _by("Gita", "hide-danger", conflict=_CHASE, player="Bo", what="The Bailiff recognises the third key"),
)

_TAMSIN, _CRAKE = "denizen/tamsin-wick", "denizen/doctor-crake"
_PINS = {
    "element/palace-of-lamps": (50, 22),
    "element/ladder-street": (34, 52),
    "element/lantern-market": (68, 66),
    "element/great-cistern": (44, 82),
}
_CRAKES_MORNING = {
    "Family Bonds": "The other Doctor Crake",
    "Other Family or Servant Bonds": "element/pim",
    "Home Street": "element/great-cistern",
    "Important Streets and Places": "element/lantern-market",
    "Work Street": "Leech Walk",
    "Work Area": "The night surgery",
    "Works With": "Sister Ague",
}
_NINE_STOREYS = (
    _by("Ann", "open-session", name="The street that never was"),
    _by(
        "Cy",
        "create-denizen",
        name="Doctor Crake",
        concept="A physician whom nobody has seen without the mask",
        stratum="Depths",
        namesake="same",
    ),
    _by("Cy", "set-picture", page=_CRAKE, picture="physician.jpg"),
    *(
        _by("Cy", "answer-step", denizen=_CRAKE, step=step, name=name)
        for step, name in _CRAKES_MORNING.items()
    ),
    _by("Ann", "make-map", name="The city from the sea", picture="city-of-tiers.jpg"),
    *(
        _by("Ann", "pin-page", map="map/the-city-from-the-sea", page=place, across=across, down=down)
        for place, (across, down) in _PINS.items()
    ),
    _by(
        "Gita",
        "change-connection",
        denizen=_TAMSIN,
        connection="Long Mattias",
        output=1,
        reason="He will not work below the sixth bridge any more",
    ),
    _by(
        "Gita",
        "add-connection",
        denizen=_TAMSIN,
        name="The girl from Candle Alley",
        kind="Person",
        input=-1,
        output=3,
        reason="She remembers the way back",
    ),
    _by(
        "Ann",
        "describe-connection",
        denizen=_TAMSIN,
        connection="Sergeant Bole",
        picture="knight.jpg",
        stratum="Roof",
        description="Comes for the gossip and stays for supper. He eats it through the visor.",
    ),
    _by("Gita", "end-connection", denizen=_TAMSIN, connection="The Drip", reason="It went dark on Tuesday"),
    _by("Gita", "set-other-side", denizen=_TAMSIN, connection="Mother Tallow", input=-1, output=5),
    _by(
        "Gita",
        "keep-secret",
        page="element/palace-of-lamps",
        text="The palace is not burning oil. It is burning streets, and their deeds go first.",
    ),
    _by(
        "Gita",
        "ask-to-refine",
        denizen="denizen/eudora-pell",
        connection="Anselm",
        question="Did he leave, or did you cross him out?",
    ),
)

EVENINGS = {"the-ebb": _THE_EBB, "nine-storeys": _NINE_STOREYS}
