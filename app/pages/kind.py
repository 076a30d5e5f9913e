"""What a kind of page declares. The codec, the lists, search, the web, the recap and the indexes ask it."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Generic, TypeVar

from app.pages.common import layout
from app.pages.derived import Fact
from app.pages.indexes import Entry, Index
from app.pages.layout import Layout
from app.pages.part import Part
from app.pages.telling import Line, Telling
from app.rules.record import Page, Ref, session_number
from app.rules.ties import Tie
from app.rules.world import World
from search_index import Passage
from wiki_sync.markup.blocks import Inlines

P = TypeVar("P", bound=Page)


class Kind(Generic[P]):
    entity: type[P]
    layout: ClassVar[Layout[Part]] = layout()
    plural: ClassVar[str]
    rank: ClassVar[int] = 0
    """Its place in the gallery, which leaves out a kind with none."""
    indexes: ClassVar[tuple[Index, ...]] = ()
    headings: ClassVar[Mapping[str, int]] = {}
    """Those of its recap lines, each with its place among all headings."""
    is_event: ClassVar[bool] = False
    """What it names has appeared in its session."""

    @property
    def name(self) -> str:
        return self.entity.kind

    def makers(self, page: P) -> Iterable[str]:
        return ()

    def category(self, page: P) -> str:
        """The group's own word for what it is."""
        return ""

    def caption(self, page: P) -> str:
        """What stands under its name in a list."""
        return self.category(page)

    def number(self, world: World, page: P) -> int:
        """For a kind that is listed the latest first."""
        return 0

    def pictured_by(self, page: P) -> Iterable[Ref | None]:
        """The pages whose picture it borrows when it has none."""
        return ()

    def files(self, page: P) -> Iterable[str]:
        """Pictures that go to the wiki with it, though its text does not show them."""
        return ()

    def facts(self, page: P) -> Iterable[object]:
        """Its fields, for search."""
        return ()

    def states(self, page: P) -> Iterable[str]:
        """What `is:` finds it by."""
        return ()

    def passages(self, page: P) -> Iterable[Passage]:
        """Its entries, for search, each with the anchor at which its screen shows it."""
        return ()

    def names(self, page: P) -> Iterable[Ref | None]:
        """The pages that it mentions even when they are typed without a link."""
        return ()

    def ties(self, world: World, page: P) -> Iterable[tuple[str, Tie]]:
        """Those that it records, each with the key of the end that it is seen from."""
        return ()

    def happened(self, world: World, before: P | None, page: P) -> Iterable[Inlines]:
        """What a move did to it, for the log of the scene. Each line links to it, and names no player."""
        return ()

    def recap(self, telling: Telling, before: P | None, page: P) -> Iterable[Line]:
        """What happened to it since it was last published as `before`."""
        return ()

    def entries(self, world: World, page: P) -> Iterable[tuple[Index, Entry]]:
        return ()

    def derived(self, world: World, page: P) -> Iterable[Fact]:
        """What the wiki's readers cannot see on the page itself, for its foot."""
        return ()

    def derived_elsewhere(self, world: World, page: Page) -> Iterable[Fact]:
        """What this kind, or its game, has to say at the foot of a page of any kind."""
        return ()

    def headline(self, world: World, page: P) -> Inlines:
        """A derived line that matters enough to stand at the top."""
        return ()


def passage_text(parts: Iterable[object], between: str = " · ") -> str:
    return between.join(
        filter(None, (part.label if isinstance(part, Ref) else str(part or "") for part in parts))
    )


def session_facet(sessions: Iterable[Ref | None]) -> list[str]:
    return [str(session_number(session)) for session in sessions if session]
