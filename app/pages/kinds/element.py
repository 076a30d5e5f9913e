"""Places, factions and all else in the world that is no character."""

from collections.abc import Iterable, Iterator

from app.pages.common import QUESTIONS, SESSION, WITHDRAWN, layout
from app.pages.derived import Fact, pages
from app.pages.fields import Field
from app.pages.indexes import Entry, Index, pictured
from app.pages.kind import passage_text
from app.pages.kinds.character import CHARACTERS
from app.pages.kinds.topic import HEADINGS, MYSTERIES, TopicKind
from app.pages.phrase import Phrase, Slot
from app.pages.telling import (
    Line,
    Telling,
    aside,
    made_by,
    title,
)
from app.pages.values import (
    NAMES,
    REF,
    TEXT,
)
from app.rules.element import Element, Expertise
from app.rules.factions import loyal_to
from app.rules.names import listed
from app.rules.questions import authors
from app.rules.world import World

NEW = "New elements"
ELEMENTS = Index(30, "Elements", ("Picture", "Element", "Kind", "Brought by"))
_EXPERTISE = Phrase(
    ["{character}< ({trait})>"],
    [r"(?P<character>[^()]++)(?:\((?P<trait>.*)\))?"],
    Slot("Character", "character", REF, required=True),
    Slot("Trait", "trait", TEXT),
).value(Expertise, "Old Harl (Tide lore)")


class ElementKind(TopicKind[Element]):
    entity, plural, rank, indexes, headings = (
        Element,
        "Elements",
        30,
        (ELEMENTS, MYSTERIES),
        {NEW: 40, **HEADINGS},
    )
    layout = layout(
        Field("Seed of", "seed_of", NAMES),
        Field("Introduced by", "introduced_by", TEXT),
        Field("Kind", "category", TEXT),
        Field("Stratum", "stratum", TEXT),
        Field("Expert", "expert", _EXPERTISE),
        SESSION,
        WITHDRAWN,
        QUESTIONS,
    )

    def category(self, page: Element) -> str:
        return page.category

    def facts(self, page: Element) -> Iterator[object]:
        yield from (page.category, page.stratum)
        yield page.expert and f"Expert: {passage_text([page.expert.character, page.expert.trait], ', ')}"

    def states(self, page: Element) -> Iterable[str]:
        return ["withdrawn"] if page.withdrawn else ["seed"] if page.seed_of else []

    def recap(self, telling: Telling, before: Element | None, page: Element) -> Iterator[Line]:
        if telling.is_new(before, page):
            origin = made_by("a seed image brought", listed(page.seed_of)) if page.seed_of else ""
            told = aside(page.category, page.stratum) + (origin or made_by("introduced", page.introduced_by))
            yield Line(NEW, page.id, (title(page), told), page.picture)
        yield from super().recap(telling, before, page)

    def derived(self, world: World, page: Element) -> Iterator[Fact]:
        members = {each.id: each for each in loyal_to(world, page)}
        yield Fact(10, "Members", pages(members.values()), rest=CHARACTERS)
        yield from super().derived(world, page)

    def entries(self, world: World, page: Element) -> Iterator[tuple[Index, Entry]]:
        kind = ", ".join(filter(None, ["Seed image" if page.seed_of else "", page.category, page.stratum]))
        yield ELEMENTS, pictured(page, kind, listed(authors(page)))
        yield from super().entries(world, page)
