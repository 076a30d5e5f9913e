"""The foot of a page: what the rest of the record says of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter

from app.campaign.deriving.index_pages import has_entries
from app.campaign.links import appearances
from app.pages.derived import Fact, clipped, opening, pages
from app.pages.indexes import Index, filed_as
from app.pages.kinds import kind_for, kinds
from app.pages.telling import link, thumbnail, title
from app.rules.links import by_end, ends
from app.rules.record import START, Page, Session
from app.rules.scene import Link
from app.rules.ties import in_play
from app.rules.world import World
from wiki_sync.markup import blocks
from wiki_sync.markup.blocks import Block, Cell, Gap, Inline, Inlines, Item, Row, Strong, Table

MOST_ITEMS = 20
_MOST_CARDS = 6


def foot(world: World, page: Page) -> list[Block]:
    facts = [*kind_for(page).derived(world, page), *_links(world, page)]
    facts += (fact for kind in kinds().values() for fact in kind.derived_elsewhere(world, page))
    said = {
        node.page for fact in facts for item in fact.items for node in item if isinstance(node, blocks.Link)
    }
    facts += _appearances(world, page, said)
    items = [item for fact in sorted(facts, key=attrgetter("rank")) for item in _items(world, fact)]
    found = (world.find(each, Page) for each in kind_for(page).pictured_by(page))
    staged = list({each.id: each for each in found if each and each.picture}.values())[:_MOST_CARDS]
    return [*items, *([Gap()] if items and staged else []), *cards([(each, ()) for each in staged])]


def headline(world: World, page: Page) -> Inlines:
    if not page.merged_into:
        return kind_for(page).headline(world, page)
    kept = world.find(page.id, Page)
    return (Strong(("This is now ", link(kept))),) if kept else ()


def index_of(world: World, page: Page) -> Index | None:
    listed_on = (listing for listing, _ in kind_for(page).entries(world, page)) if in_play(page) else ()
    listing = next(iter([*listed_on, *kind_for(page).indexes]), None)
    return listing if listing and has_entries(world, listing) else None


def cards(shown: list[tuple[Page, Inlines]]) -> Iterator[Block]:
    """Each page with its picture and its first words. Two columns are as many as a phone can show."""
    pictured, rows = any(page.picture for page, _ in shown), []
    for page, remark in shown:
        words = (title(page), *remark, *(("\n", told) if (told := opening(page)) else ()))
        rows.append(Row((Cell(thumbnail(page.picture)), Cell(words)) if pictured else (Cell(words),)))
    if rows:
        yield Table(tuple(rows))


def separated(items: Iterable[Inlines], between: str) -> Inlines:
    return tuple(node for item in items for node in (between, *item))[1:]


def _items(world: World, fact: Fact) -> Iterator[Item]:
    shown, label = list(fact.items[:MOST_ITEMS]), Strong((f"{fact.label}:",))
    if more := len(fact.items) - len(shown):
        rest = fact.rest if fact.rest and has_entries(world, fact.rest) else None
        where: tuple[Inline, ...] = (" under ", blocks.Link(rest.id, rest.title)) if rest else ()
        shown.append((f"and {more:,} more", *where))
    if fact.listed and shown:
        yield from (Item((label,)), *(Item(item, depth=2) for item in shown))
    elif shown:
        yield Item((label, " ", *separated(shown, ", ")))


def _links(world: World, page: Page) -> Iterator[Fact]:
    kind = kinds()[Link.kind]
    told = [
        (not each.contentious, filed_as(other.name), each.id, each, other)
        for each in world.values(by_end, page.id)
        for other in ends(world, each)
        if other.id != page.id
    ]
    lines: list[Inlines] = []
    for *_, each, other in sorted(told, key=lambda found: found[:3]):
        reason = next((tie.reason for _, tie in kind.ties(world, each)), each.name)
        remark = " (contentious)" if each.contentious else ""
        lines.append((link(other), ": ", blocks.Link(each.id, clipped(reason)), remark))
    yield Fact(20, "Linked to", lines, listed=True, rest=kind.indexes[0])


def _appearances(world: World, page: Page, said: set[str]) -> Iterator[Fact]:
    """What the foot has `said` already is not also listed as a mention."""
    events, others = defaultdict[str, list[Page]](list), list[Page]()
    for source in filter(None, map(world.page, appearances.mentions(world, page.id))):
        if source.id != START and in_play(source) and not isinstance(source, Session):
            (events[source.kind] if kind_for(source).is_event else others).append(source)
    for name, found in events.items():
        kind = kinds()[name]
        found.sort(key=lambda each: (-kind.number(world, each), each.id))
        yield Fact(100 + kind.rank, kind.plural, pages(found), rest=next(iter(kind.indexes), None))
    if isinstance(page, Session):  # Its recap has the rest.
        return
    found_in = (world.find(each, Session) for each in appearances.sessions_of(world, page.id))
    sessions = {each.id: each for each in found_in if each}
    if sessions.keys() - {page.session and page.session.id}:
        yield Fact(200, "Sessions", pages(sessions.values()), rest=kinds()[Session.kind].indexes[0])
    others = sorted((each for each in others if each.id not in said), key=lambda each: filed_as(each.name))
    yield Fact(210, "Mentioned by", pages(others))
