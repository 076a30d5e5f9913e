"""The table of places on the campaign's own page."""

from collections.abc import Iterable

from app.pages.listing import Listing
from app.pages.phrase import Slot
from app.pages.shape import Shape
from app.pages.values import TEXT, Value, choice
from app.pages.wording import Wording
from app.rules.record import START, PlaceRow, Start
from wiki_sync.places.table import LEAVE_OUT, By, Place

INDEX = "index"
_LEFT_OUT = "Leave out"
_ELEMENTS = ("Place", "Faction")


def folders() -> list[str]:
    """What a place can hold, which is also what the campaign's own folders are called."""
    from app.pages.kinds import kinds  # One of them has this table.

    return [*(name for name in kinds() if name != START), INDEX]


def _holds(wording: Wording) -> str:
    words = [*(name.capitalize() for name in folders()), *_ELEMENTS, _LEFT_OUT]
    return str(choice(words, {f"{word}s": word for word in words} | {"nothing": _LEFT_OUT}).parse(wording))


PLACES = Listing(
    "Where the pages are",
    "places",
    Shape(
        "row",
        PlaceRow,
        lambda row: f"for the {row.by.lower()} {row.name}".strip(),
        columns=(
            Slot(
                "By",
                "by",
                choice(map(str, By), {"title": By.PAGE.value, "template": By.INFOBOX.value}),
                required=True,
            ),
            Slot("Name", "name", TEXT),
            Slot("Holds", "holds", Value(_holds, lambda word: (word,), ""), ("Kind",), required=True),
            Slot("Sort", "category", TEXT, optional=True),
        ),
    ),
    "Table of places",
)


def table_of(start: Start) -> tuple[Place, ...]:
    return tuple(
        Place(By(row.by), row.name, "element", row.category or row.holds)
        if row.holds in _ELEMENTS
        else Place(
            By(row.by), row.name, LEAVE_OUT if row.holds == _LEFT_OUT else row.holds.lower(), row.category
        )
        for row in start.places
    )


def rows_of(places: Iterable[Place]) -> tuple[PlaceRow, ...]:
    return tuple(
        PlaceRow(by=place.by.value, name=place.name.strip(), holds=place.category)
        if place.kind == "element" and place.category in _ELEMENTS
        else PlaceRow(
            by=place.by.value,
            name=place.name.strip(),
            holds=place.kind.capitalize() or _LEFT_OUT,
            category=place.category,
        )
        for place in places
    )


def is_misread(start: Start) -> bool:
    """Whether a row may be missing from what was read, so that its pages would leave for a slip."""
    first = start.lines.get(PLACES.attribute)
    return first is not None and any(
        each.line >= first and each.severity == "error" for each in start.problems
    )
