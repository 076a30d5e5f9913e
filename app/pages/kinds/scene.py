"""A scene."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import ClassVar

from app.pages.common import IN_PLAY, SESSION, layout
from app.pages.derived import Fact, pages
from app.pages.fields import Field
from app.pages.indexes import Entry, Index, linked
from app.pages.kind import Kind
from app.pages.story import Log, Paragraphs
from app.pages.telling import (
    Line,
    Telling,
    maybe,
    mention,
    mentions,
    picture_of,
    title,
)
from app.pages.values import (
    COUNT,
    REF,
    REFS,
)
from app.rules.element import plain
from app.rules.record import Ref
from app.rules.scene import Scene, numbered
from app.rules.world import World
from search_index import Passage
from wiki_sync.markup import inline_from_markdown

HEADING = "Scenes"
SCENES = Index(60, "Scenes", ("Scene", "Cast", "Session"))


class SceneKind(Kind[Scene]):
    entity, plural, rank, indexes, is_event = Scene, "Scenes", 50, (SCENES,), True
    headings: ClassVar = {HEADING: 10}
    layout = layout(
        Field("Number", "number", COUNT),
        SESSION,
        Field("Place", "place", REF),
        Field("Cast", "cast", REFS),
        Field("About", "about", REFS),
        IN_PLAY,
        Log("What happened", "log"),
        Paragraphs("How it ended", "ending"),
    )

    def number(self, world: World, page: Scene) -> int:
        return page.number

    def pictured_by(self, page: Scene) -> Iterable[Ref | None]:
        return page.place, *page.cast

    def names(self, page: Scene) -> Iterable[Ref | None]:
        return page.place, *page.cast, *page.about

    facts = names

    def passages(self, page: Scene) -> Iterator[Passage]:
        """An event's words are found on the page that it links to."""
        for key, place in page.places().items():
            if not (told := page.log[place]).is_event:
                yield Passage(f"entry-{key}", plain(told.text), {"by": [told.by]})
        if page.ending:
            yield Passage("ending", plain(page.ending))

    def recap(self, telling: Telling, before: Scene | None, page: Scene) -> Iterator[Line]:
        if telling.is_new(before, page):
            yield _line(telling.world, page)
        elif before and page.ending and page.ending != before.ending:
            yield replace(_line(telling.world, page), replaces=_line(telling.world, before).words)

    def derived(self, world: World, page: Scene) -> Iterator[Fact]:
        for rank, label, step in ((10, "The scene before", -1), (11, "The scene after", 1)):
            yield Fact(rank, label, pages(numbered(world, page.number + step) if page.number else ()))

    def entries(self, world: World, page: Scene) -> Iterator[tuple[Index, Entry]]:
        yield SCENES, linked(page, mentions(world, page.cast), maybe(world, page.session), rank=page.number)


def _line(world: World, scene: Scene) -> Line:
    place = (", at ", mention(world, scene.place)) if scene.place else ()
    cast = (", with ", *mentions(world, scene.cast)) if scene.cast else ()
    ending = (" ", *inline_from_markdown(" ".join(scene.ending.split()))) if scene.ending else ()
    picture = scene.picture or picture_of(world, scene.place)
    return Line(HEADING, scene.id, (title(scene), *place, *cast, ".", *ending), picture)
