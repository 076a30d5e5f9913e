"""The web of links. Nothing here looks further than the neighbourhood that it is asked about."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from app.pages.kinds import kind_for
from app.rules.record import Page
from app.rules.ties import Strength, Tie, entities, in_play
from app.rules.world import World, index


def _both_ways(key: str, tie: Tie) -> Iterator[tuple[str, Tie]]:
    if key != tie.key:
        yield key, tie
        yield tie.key, Tie(tie.strength, "", key, tie.reason, tie.source)


@index(Page, drafts=True)
def _links(world: World, page: Page) -> Iterator[tuple[str, Tie]]:
    """Apart from the other ties, which an entity's page does not show and so does not wait for."""
    for key, tie in kind_for(page).ties(world, page):
        yield from _both_ways(key, tie) if tie.strength <= Strength.LINK and not tie.label else ()


@index(Page, drafts=True)
def _ties(world: World, page: Page) -> Iterator[tuple[str, Tie]]:
    if not in_play(page):
        return
    for key, tie in kind_for(page).ties(world, page):
        yield from _both_ways(key, tie)
    mentioned = f"Mentioned on the page of {page.name}"
    for other in entities(world, page.links if page.is_entity else ()):
        yield from _both_ways(page.id, Tie(Strength.MENTION, "", other, mentioned, page.id))


def _strongest(ties: list[Tie]) -> dict[str, Tie]:
    found: dict[str, Tie] = {}
    for tie in sorted(ties):
        found.setdefault(tie.key, tie)
    return found


def neighbours(world: World, key: str) -> Mapping[str, Tie]:
    """The strongest tie to each neighbour, the strongest first."""
    return world.summary(_ties, key, _strongest)


def links_of(world: World, key: str) -> list[Tie]:
    """Its links, or its connections that have a page, the contentious first."""
    return world.summary(_links, key, sorted)


def count(world: World, key: str) -> int:
    """How many pages record a tie of it: a measure of how much it matters."""
    return len(world.bucket(_ties, key))


def tied(world: World) -> Iterable[str]:
    """The key of everything that has a tie."""
    return world.keys(_ties)


def label_of(world: World, key: str) -> str:
    """What a connection with no page is called, or nothing if no sheet has it."""
    holder = next(iter(neighbours(world, key)), "")
    return neighbours(world, holder)[key].label if holder else ""


def shortest_chain(world: World, start: str, goal: str) -> list[str]:
    """The keys from one to the other, or none. Mere mentions count only where nothing firmer joins them."""
    return _chain(world, start, goal, Strength.LOYALTY) or _chain(world, start, goal, Strength.MENTION)


def _chain(world: World, start: str, goal: str, weakest: Strength) -> list[str]:
    """Search from both ends, always widening the smaller front."""
    reached_from: tuple[dict[str, str], dict[str, str]] = {start: ""}, {goal: ""}
    fronts = [[start], [goal]]
    meeting = start if start == goal else ""
    while all(fronts) and not meeting:
        side = int(len(fronts[1]) < len(fronts[0]))
        reached, front = reached_from[side], []
        for key in fronts[side]:
            for tie in chain.from_iterable(world.bucket(_ties, key).values()):
                if tie.strength <= weakest and tie.key not in reached:
                    reached[tie.key] = key
                    front.append(tie.key)
        fronts[side] = front
        meeting = min((key for key in front if key in reached_from[1 - side]), default="")
    return [*reversed([*_trail(reached_from[0], meeting)]), *[*_trail(reached_from[1], meeting)][1:]]


def _trail(reached_from: dict[str, str], key: str) -> Iterator[str]:
    while key:
        yield key
        key = reached_from[key]
