"""The web of links in both games: what is tied to what, and why.

An *entity* is a character, an element or a denizen. A *tie* joins two of them: a Panorama link, a row of a
Byzantine sheet, a loyalty, or a mere mention. Each end has a *key*: its page's id, or the folded name of a
connection that has no page. Nothing here looks further than the neighbourhood that it is asked about.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

from app.games.byzantine.rules import city
from app.games.byzantine.rules.record import Denizen
from app.rules.character import Character
from app.rules.element import Element, Topic, plain
from app.rules.questions import withdrawn
from app.rules.record import Page, Ref
from app.rules.scene import Link
from app.rules.world import World, index

ENTITY_KINDS = (Character.kind, Denizen.kind, Element.kind)


class Strength(IntEnum):
    """The strongest sorts first."""

    CONTENTIOUS = 0
    LINK = 1
    LOYALTY = 2
    MENTION = 3


class Tie(NamedTuple):
    """A tie as seen from one of its ends."""

    strength: Strength
    label: str
    """What the other end is called, if it has no page. So those with a page sort first."""
    key: str
    """Of the other end."""
    reason: str
    source: str
    """The id of the page that records it."""


def in_play(page: Page) -> bool:
    return not (page.merged_into or page.is_index or (isinstance(page, Topic) and withdrawn(page)))


@index(Page)
def _kinds(world: World, page: Page) -> Iterator[tuple[str, str]]:
    if in_play(page):
        yield page.id, page.kind


def resolve(world: World, ref: Ref | str) -> tuple[str, str]:
    """The id and kind of the page in play that is meant, or two empty strings.

    An index that read the page itself would file all 1,000 links of an element afresh on each change to it.
    """
    wanted = ref if isinstance(ref, str) else ref.id
    if kinds := world.bucket(_kinds, wanted).get(wanted):
        return wanted, kinds[0]
    page = world.find(ref, Page)
    return (page.id, page.kind) if page and in_play(page) else ("", "")


def _entities(world: World, refs: Iterable[Ref | str]) -> list[str]:
    return [page_id for page_id, kind in (resolve(world, ref) for ref in refs) if kind in ENTITY_KINDS]


def between(link: Link) -> str:
    """`Mira Voss and The Tide Guild`."""
    return " and ".join(end.label for end in link.between)


def _reason(link: Link) -> str:
    """Its name, unless that only repeats its two ends: then what was said of it."""
    if link.title and link.title != between(link):
        return link.title
    answers = (question.answer.text for question in link.questions if question.answer)
    return plain(link.description.partition("\n")[0] or next(answers, "")) or link.name


def ends(world: World, link: Link) -> list[str]:
    """The two entities that it joins, or none if it is withdrawn or broken."""
    found = _entities(world, link.between) if in_play(link) else []
    return found if len(found) == 2 else []


def _both_ways(key: str, tie: Tie) -> Iterator[tuple[str, Tie]]:
    if key != tie.key:
        yield key, tie
        yield tie.key, Tie(tie.strength, "", key, tie.reason, tie.source)


def _links_on(world: World, page: Page) -> Iterator[tuple[str, Tie]]:
    """The links or connections that a page records, each from one end."""
    if isinstance(page, Link) and (joined := ends(world, page)):
        strength = Strength.CONTENTIOUS if page.contentious else Strength.LINK
        yield joined[0], Tie(strength, "", joined[1], _reason(page), page.id)
    elif isinstance(page, Denizen):
        for row in page.connections:
            reason = f"{page.name}: {row.role or 'a connection'}"
            reason += f", net {row.net:+}" if row.rated and row.net else ""
            key = (row.to.id and resolve(world, row.to)[0]) or city.key_of(world, row.to)
            label = "" if world.bucket(_kinds, key) else row.name
            yield page.id, Tie(Strength.LINK, label, key, reason, page.id)


@index(Page)
def _links(world: World, page: Page) -> Iterator[tuple[str, Tie]]:
    """Apart from the other ties, which an entity's page does not show and so does not wait for."""
    for key, tie in _links_on(world, page):
        yield from () if tie.label else _both_ways(key, tie)


@index(Page)
def _ties(world: World, page: Page) -> Iterator[tuple[str, Tie]]:
    for key, tie in _links_on(world, page):
        yield from _both_ways(key, tie)
    if page.kind not in ENTITY_KINDS or not in_play(page):
        return
    for faction in _entities(world, page.factions if isinstance(page, Character) else ()):
        yield from _both_ways(page.id, Tie(Strength.LOYALTY, "", faction, f"{page.name}'s faction", page.id))
    mentioned = f"Mentioned on the page of {page.name}"
    for other in _entities(world, page.links):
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
