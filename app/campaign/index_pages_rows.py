"""What each index lists."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from app.campaign.recap_lines import link, mention, mentions, signed, thumbnail
from app.campaign.recap_panorama import outcome, rated, said
from app.rules.byzantine.record import Denizen
from app.rules.element import Element
from app.rules.names import listed, slug
from app.rules.panorama import experts, questions, table
from app.rules.panorama.record import Character, Conflict, Gallery, Link, Scene
from app.rules.record import Note, Page, Ref, Session
from app.rules.world import World
from wiki_sync.markup import inline_from_markdown
from wiki_sync.markup.blocks import Emphasis, Inlines


class Entry(NamedTuple):
    filed_as: str
    cells: list[Inlines]


class Listing(NamedTuple):
    title: str
    columns: tuple[str, ...]
    entries: list[Entry]

    @property
    def id(self) -> str:
        return f"index/{self.title.lower()}"


def listings(world: World, sessions: Sequence[Session]) -> Iterator[Listing]:
    """Those of both games. One with no entries gets no page."""
    published = [_pictured(each, str(each.date or "")) for each in sessions if not each.in_play]
    yield Listing("Sessions", ("Picture", "Session", "Date"), published)
    yield _by_name("Characters", ("Picture", "Character", "Traits", "Played by"), _characters(world))
    columns = ("Picture", "Denizen", "Concept", "Stratum", "Player", "Net energy")
    yield _by_name("Denizens", columns, map(_denizen, world.all(Denizen)))
    yield _by_name("Elements", ("Picture", "Element", "Kind", "Brought by"), _elements(world))
    yield _by_name("Links", ("Link", "Between", "Found by"), _links(world))
    yield Listing("Mysteries", ("About", "Mystery", "Solution"), list(_mysteries(world)))
    yield _by_name("Experts", ("Trait", "Expert", "Rating", "Answered by"), _experts(world))
    scenes = sorted(world.all(Scene), key=lambda scene: (scene.number, scene.id))
    yield Listing("Scenes", ("Scene", "Cast", "Session"), [_staged(world, each) for each in scenes])
    fought = (_entry(each, outcome(each), _maybe(world, each.session)) for each in world.all(Conflict))
    yield _by_name("Conflicts", ("Conflict", "Outcome", "Session"), fought)
    notes = (_entry(each) for each in (*world.all(Note), *world.all(Gallery)) if not each.is_index)
    yield _by_name("Notes", ("Note",), notes)


def _by_name(title: str, columns: tuple[str, ...], entries: Iterable[Entry]) -> Listing:
    return Listing(title, columns, sorted(entries, key=lambda entry: entry.filed_as))


def _filed_as(name: str, tie_break: str = "") -> str:
    return f"{slug(name).removeprefix('the-')} {tie_break}"


def _entry(page: Page, *cells: str | Inlines) -> Entry:
    rest = [(cell,) if isinstance(cell, str) else cell for cell in cells]
    return Entry(_filed_as(page.name, page.id), [(link(page),), *rest])


def _pictured(page: Page, *cells: str | Inlines) -> Entry:
    entry = _entry(page, *cells)
    return Entry(entry.filed_as, [thumbnail(page.picture), *entry.cells])


def _maybe(world: World, ref: Ref | None) -> Inlines:
    return (mention(world, ref),) if ref else ()


def _characters(world: World) -> Iterator[Entry]:
    for each in world.all(Character):
        yield _pictured(each, ", ".join(map(rated, each.traits)), table.player_of(world, each))


def _denizen(denizen: Denizen) -> Entry:
    return _pictured(
        denizen, denizen.concept, denizen.stratum or "", denizen.player, signed(denizen.net_energy)
    )


def _elements(world: World) -> Iterator[Entry]:
    for each in world.all(Element):
        if not each.withdrawn:
            kind = ", ".join(filter(None, ["Seed image" * bool(each.seed_of), each.category, each.stratum]))
            yield _pictured(each, kind, listed(questions.authors(each)))


def _links(world: World) -> Iterator[Entry]:
    for each in world.all(Link):
        if not each.withdrawn:
            yield _entry(
                each, (*mentions(world, each.between), " (contentious)" * each.contentious), each.found_by
            )


def _mysteries(world: World) -> Iterator[Entry]:
    for page, _, question in (*questions.mysteries(world), *questions.mysteries(world, solved=True)):
        solution = said(question.answer) if question.answer else (Emphasis(("Unsolved",)),)
        yield _entry(page, inline_from_markdown(question.text), solution)


def _experts(world: World) -> Iterator[Entry]:
    for field in experts.fields(world):
        who = mentions(world, (each.character for each in field.experts))
        answerers = listed(dict.fromkeys(each.answerer for each in field.experts))
        yield Entry(
            _filed_as(field.name, field.name), [(field.name,), who, (str(field.rating),), (answerers,)]
        )


def _staged(world: World, scene: Scene) -> Entry:
    return _entry(scene, mentions(world, scene.cast), _maybe(world, scene.session))
