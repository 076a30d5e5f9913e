"""A link between two entities."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from app.pages.common import QUESTIONS, SESSION, WITHDRAWN, layout
from app.pages.fields import Field
from app.pages.indexes import Entry, Index, linked
from app.pages.kinds.topic import TopicKind
from app.pages.telling import Line, Telling, link, made_by, mentions, picture_of, title
from app.pages.values import (
    FLAG,
    TEXT,
    TWO_REFS,
)
from app.rules.element import plain
from app.rules.record import Ref
from app.rules.scene import Link
from app.rules.ties import Strength, Tie, between, ends
from app.rules.world import World
from wiki_sync.markup.blocks import Inlines

NEW = "New links"
LINKS = Index(40, "Links", ("Link", "Between", "Found by"))


class LinkKind(TopicKind[Link]):
    entity, plural, rank, indexes, is_event = Link, "Links", 40, (LINKS,), True
    headings: ClassVar = {NEW: 50}
    layout = layout(
        Field("Between", "between", TWO_REFS),
        Field("Found by", "found_by", TEXT),
        Field("Contentious", "contentious", FLAG),
        SESSION,
        WITHDRAWN,
        QUESTIONS,
    )

    def caption(self, page: Link) -> str:
        return f"Contentious: {between(page)}" if page.contentious else between(page)

    def names(self, page: Link) -> Iterable[Ref]:
        return page.between

    pictured_by = names

    def facts(self, page: Link) -> Iterator[object]:
        yield between(page)

    def states(self, page: Link) -> Iterable[str]:
        return ["withdrawn"] if page.withdrawn else ["contentious"] if page.contentious else []

    def ties(self, world: World, page: Link) -> Iterator[tuple[str, Tie]]:
        if found := ends(world, page):
            strength = Strength.CONTENTIOUS if page.contentious else Strength.LINK
            yield found[0], Tie(strength, "", found[1], _reason(page), page.id)

    def entrance(self, world: World, page: Link) -> Inlines:
        return "A link comes to light: ", link(page), "."

    def recap(self, telling: Telling, before: Link | None, page: Link) -> Iterator[Line]:
        if telling.is_new(before, page):
            joins = (" joins ", *mentions(telling.world, page.between)) if page.between else ()
            words = (title(page), *joins, _remark(page) + made_by("found", page.found_by))
            yield Line(NEW, page.id, words, page.picture or picture_of(telling.world, *page.between))
        yield from super().recap(telling, before, page)

    def entries(self, world: World, page: Link) -> Iterator[tuple[Index, Entry]]:
        yield LINKS, linked(page, (*mentions(world, page.between), _remark(page)), page.found_by)
        yield from super().entries(world, page)


def _remark(page: Link) -> str:
    return " (contentious)" if page.contentious else ""


def _reason(link: Link) -> str:
    """Its name, unless that only repeats its two ends: then what was said of it."""
    if link.title and link.title != between(link):
        return link.title
    answers = (question.answer.text for question in link.questions if question.answer)
    return plain(link.description.partition("\n")[0] or next(answers, "")) or link.name
