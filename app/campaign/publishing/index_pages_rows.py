"""What each index lists."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from app.campaign.publishing.recap_lines import joined, link, mention, mentions, thumbnail
from app.campaign.publishing.timeline import timeline
from app.games.byzantine.rules.fault import signed
from app.games.byzantine.rules.record import Denizen
from app.games.panorama.recap import outcome, rated, said
from app.games.panorama.rules import experts, table
from app.games.panorama.rules.record import Conflict
from app.rules.character import Character
from app.rules.element import Element, Topic
from app.rules.gallery import Gallery
from app.rules.names import listed, slug
from app.rules.questions import authors, withdrawn
from app.rules.record import Note, Page, Ref
from app.rules.scene import Link, Scene
from app.rules.world import World, index
from wiki_sync.markup import blocks, inline_from_markdown, inline_to_markdown, plain
from wiki_sync.markup.blocks import Emphasis, Inlines

_MOST_CHARACTERS = 2_000
"""In one cell."""


class Listing(NamedTuple):
    title: str
    columns: tuple[str, ...]
    named_by: tuple[str, ...]
    """The columns that tell one row from another."""

    @property
    def id(self) -> str:
        return f"index/{self.title.lower()}"


SESSIONS = Listing("Sessions", ("Picture", "Session", "Date"), ("Session",))
CHARACTERS = Listing("Characters", ("Picture", "Character", "Traits", "Played by"), ("Character",))
DENIZENS = Listing(
    "Denizens", ("Picture", "Denizen", "Concept", "Stratum", "Player", "Net energy"), ("Denizen",)
)
ELEMENTS = Listing("Elements", ("Picture", "Element", "Kind", "Brought by"), ("Element",))
LINKS = Listing("Links", ("Link", "Between", "Found by"), ("Link",))
MYSTERIES = Listing("Mysteries", ("About", "Mystery", "Solution"), ("About", "Mystery"))
EXPERTS = Listing("Experts", ("Trait", "Expert", "Rating", "Answered by"), ("Trait",))
SCENES = Listing("Scenes", ("Scene", "Cast", "Session"), ("Scene",))
CONFLICTS = Listing("Conflicts", ("Conflict", "Outcome", "Session"), ("Conflict",))
NOTES = Listing("Notes", ("Note",), ("Note",))
LISTINGS = (SESSIONS, CHARACTERS, DENIZENS, ELEMENTS, LINKS, MYSTERIES, EXPERTS, SCENES, CONFLICTS, NOTES)
"""Those of both games. One with no entries gets no page."""


class Entry(NamedTuple):
    place: tuple[int, str, str]
    """Entries stand by rank, and then by name."""
    initial: str
    cells: tuple[Inlines, ...]
    size: int
    """About how many bytes it takes in any markup."""


def entry(name: str, tie_break: str, *cells: str | Inlines, rank: int = 0) -> Entry:
    filed_as = slug(name).removeprefix("the-")
    initial = filed_as[0].upper() if filed_as[:1].isalpha() else "Other"
    contents = tuple(_clipped((cell,) if isinstance(cell, str) else cell) for cell in cells)
    size = sum(len(inline_to_markdown(content).encode()) for content in contents)
    return Entry((rank, filed_as, tie_break), initial, contents, size)


def _clipped(content: Inlines) -> Inlines:
    words = plain(content)
    return content if len(words) <= _MOST_CHARACTERS else (f"{words[:_MOST_CHARACTERS]}…",)


def entries(world: World, listing: Listing) -> list[Entry]:
    if listing is SESSIONS:
        published = (each for each in timeline(world) if not each.in_play)
        return [_pictured(each, str(each.date or "")) for each in published]
    if listing is EXPERTS:
        return _in_order([_expert(field) for field in experts.fields(world)])
    return world.summary(_entries, listing, _in_order)


def _in_order(found: list[Entry]) -> list[Entry]:
    return sorted(found, key=attrgetter("place"))


@index(Page)
def _entries(world: World, page: Page) -> Iterator[tuple[Listing, Entry]]:
    match page:
        case Character():
            traits = ", ".join(map(rated, page.traits))
            yield CHARACTERS, _pictured(page, traits, table.player_of(world, page))
        case Denizen():
            net = signed(page.net_energy)
            yield DENIZENS, _pictured(page, page.concept, page.stratum or "", page.player, net)
        case Element(withdrawn=False):
            kind = ", ".join(
                filter(None, ["Seed image" if page.seed_of else "", page.category, page.stratum])
            )
            yield ELEMENTS, _pictured(page, kind, listed(authors(page)))
        case Link(withdrawn=False):
            between = (*mentions(world, page.between), " (contentious)" if page.contentious else "")
            yield LINKS, _linked(page, between, page.found_by)
        case Scene():
            cast = mentions(world, page.cast)
            yield SCENES, _linked(page, cast, _maybe(world, page.session), rank=page.number)
        case Conflict():
            yield CONFLICTS, _linked(page, outcome(page), _maybe(world, page.session))
        case Note() | Gallery() if not page.is_index:
            yield NOTES, _linked(page)
    if isinstance(page, Topic) and not withdrawn(page):
        yield from ((MYSTERIES, each) for each in _mysteries(page))


def _linked(page: Page, *cells: str | Inlines, rank: int = 0) -> Entry:
    return entry(page.name, page.id, (link(page),), *cells, rank=rank)


def _pictured(page: Page, *cells: str | Inlines) -> Entry:
    return entry(page.name, page.id, thumbnail(page.picture), (link(page),), *cells)


def _maybe(world: World, ref: Ref | None) -> Inlines:
    return (mention(world, ref),) if ref else ()


def _mysteries(topic: Topic) -> Iterator[Entry]:
    """The unsolved ones stand first."""
    for question in topic.questions:
        if question.mystery:
            solution = said(question.answer) if question.answer else (Emphasis(("Unsolved",)),)
            yield _linked(topic, inline_from_markdown(question.text), solution, rank=not question.unsolved)


@lru_cache(maxsize=1 << 13)
def _expert(field: experts.Field) -> Entry:
    """A field belongs to no one page, so the world does not keep its entry."""
    who = joined([blocks.Link(each.character.id, each.character.label) for each in field.experts])
    answerers = listed(dict.fromkeys(each.answerer for each in field.experts))
    return entry(field.name, field.name, field.name, who, str(field.rating), answerers)
