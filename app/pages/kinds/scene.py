"""A scene."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from app.pages.common import IN_PLAY, SESSION, layout
from app.pages.fields import Field
from app.pages.indexes import Entry, Index, linked
from app.pages.kind import Kind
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
from app.rules.record import Ref
from app.rules.scene import Scene
from app.rules.world import World

HEADING = "Scenes"
SCENES = Index(60, "Scenes", ("Scene", "Cast", "Session"), ("Scene",))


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
    )

    def number(self, world: World, page: Scene) -> int:
        return page.number

    def pictured_by(self, page: Scene) -> Iterable[Ref | None]:
        return page.place, *page.cast

    def names(self, page: Scene) -> Iterable[Ref | None]:
        return page.place, *page.cast, *page.about

    facts = names

    def recap(self, telling: Telling, before: Scene | None, page: Scene) -> Iterator[Line]:
        if telling.is_new(before, page):
            world = telling.world
            place = (", at ", mention(world, page.place)) if page.place else ()
            cast = (", with ", *mentions(world, page.cast)) if page.cast else ()
            picture = page.picture or picture_of(world, page.place)
            yield Line(HEADING, page.id, (title(page), *place, *cast, "."), picture)

    def entries(self, world: World, page: Scene) -> Iterator[tuple[Index, Entry]]:
        yield SCENES, linked(page, mentions(world, page.cast), maybe(world, page.session), rank=page.number)
