"""What an adopted campaign's own page says of the day on which it was adopted."""

from app.pages.common import rated
from app.pages.fields import Field
from app.pages.listing import Listing
from app.pages.phrase import Phrase, Slot
from app.pages.shape import Shape
from app.pages.values import DATE, NUMBER, REF, TEXT, choice, several
from app.rules.record import Held, Inheritance

_HELD = Phrase(
    ["{name} {rating}<{capped}>"],
    rated("name", r"(?P<rating>[+-]?\d++)(?P<capped>\*)?"),
    Slot("Trait", "name", TEXT, required=True),
    Slot("Rating", "rating", NUMBER),
    Slot("Capped", "capped", choice({"*": True}, empty=False)),
).value(Held, "Navigation 18")

ADOPTED = Field("Adopted", "adopted", DATE)
INHERITED = Listing(
    "Traits that cost nothing",
    "inherited",
    Shape(
        "row",
        Inheritance,
        lambda row: f"for {row.character.label or row.character.id}",
        lambda row: row.character.id or row.character.label,
        columns=(
            Slot("Character", "character", REF, required=True),
            Slot("When adopted", "traits", several(_HELD), ("Traits",)),
            Slot("Created by", "creator", TEXT, ("Creator",), optional=True),
        ),
    ),
    most=50_000,  # One for each character, and no rule compares them.
)
