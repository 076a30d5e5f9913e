"""How things are connected, and who is at odds with whom."""

from collections.abc import Iterator
from itertools import pairwise

from app.campaign.links import ties
from app.campaign.search.answer import (
    MOST_LINES,
    Cited,
    Line,
    Named,
    Reply,
    Sources,
    asked,
    cite,
    line,
    lists,
    says,
    series,
)
from app.pages.kinds import kind_for
from app.rules.record import Page
from app.rules.ties import Strength, Tie
from app.rules.world import World, index


def _end(world: World, key: str) -> Cited:
    page = world.page(key)
    return Cited(page.name, page.id) if page else Cited(ties.label_of(world, key))


def _step(world: World, key: str, tie: Tie) -> Line:
    if tie.strength is Strength.LOYALTY:
        faction = key if tie.source == tie.key else tie.key
        return line(_end(world, tie.source), " belongs to ", _end(world, faction), ".")
    joined = " is at odds with " if tie.strength is Strength.CONTENTIOUS else " and "
    if tie.strength is Strength.LINK and tie.source in (key, tie.key):  # a row of that page
        holder, held = _end(world, tie.source), _end(world, key if tie.source == tie.key else tie.key)
        terms = Cited(tie.reason.removeprefix(f"{holder.text}: "), tie.source)
        return line(holder, " has ", held, ": ", terms, ".")
    return line(_end(world, key), joined, _end(world, tie.key), ": ", Cited(tie.reason, tie.source))


def _in_the_web(world: World, named: Named) -> bool:
    page = world.page(named.key)
    return page is None or page.is_entity


@asked("""
    how are {page} and {other} connected | how is {page} related to {other} | what links {page} and {other}
    what is the connection between {page} and {other} | link between {page} and {other}
    what ties {page} to {other} | what does {page} have to do with {other} | how does {page} know {other}
    is {page} linked to {other} somehow | what's the relationship between {page} and {other}
    do {page} and {other} know each other | {page} {other} link | how do you get from {page} to {other}
    what do {page} and {other} have in common | what connects {page} with {other}
    what's the deal with {page} and {other} | what is going on between {page} and {other}
    what is {page} to {other} | is there any tie or path between {page} and {other}
    how does {page} tie in or fit together with {other} | what's {page} got to do with {other}
    what's the story or history between {page} and {other} | are {page} and {other} at odds
    are {page} and {other} enemies | why are {page} and {other} at odds
    what is the conflict between {page} and {other} | what's {page}'s problem or beef with {other}
    do {page} and {other} get along | why are {page} and {other} fighting | what joins {page} and {other}
    where do {page} and {other} overlap | how are {page} and {other} involved or mixed up with each other
    explain how {page} relates to {other} | is {page} associated with {other}
    what is the chain or thread from {page} to {other} | where does {page} stand with {other}
    how do {page} and {other} hook up | {page} vs {other} | who connects {page} and {other}
""")
def between(sources: Sources, page: Named, other: Named) -> Reply | None:
    world = sources.world
    if page.key == other.key or not (_in_the_web(world, page) and _in_the_web(world, other)):
        return None
    if not (chain := ties.shortest_chain(world, page.key, other.key)):
        return says("Nothing on record connects ", cite(world, page), " and ", cite(world, other), ".")
    if len(chain) == 2 and (
        direct := [tie for tie in ties.links_of(world, page.key) if tie.key == other.key]
    ):
        return lists(direct, lambda tie: _step(world, page.key, tie))
    return lists([_step(world, key, ties.neighbours(world, key)[onward]) for key, onward in pairwise(chain)])


@asked("""
    what is {page} connected to | who is {page} linked to | {page}'s connections | what links does {page} have
    what is related to {page} | who does {page} know | what ties into {page}
    show everything linked with {page} | who has a connection to {page}
    list {page}'s links and relationships | who is tied to {page} | who knows {page}
""")
def neighbours(sources: Sources, page: Named) -> Reply | None:
    world = sources.world
    firm = [tie for tie in ties.neighbours(world, page.key).values() if tie.strength < Strength.MENTION]
    if len(firm) > MOST_LINES:
        return says(
            cite(world, page), " is connected to ", series([_end(world, tie.key) for tie in firm]), "."
        )
    return lists([_step(world, page.key, tie) for tie in firm]) if firm else None


def _quarrels(world: World, key: str) -> list[Line]:
    return [
        _step(world, key, tie) for tie in ties.links_of(world, key) if tie.strength is Strength.CONTENTIOUS
    ]


@asked("""
    who is at odds with {page} | who is {page} at odds with | who are {page}'s enemies | who opposes {page}
    who is against {page} | who is {page} in conflict with | who is {page} fighting | {page}'s rivals or foes
    who has a problem with {page} | who does {page} have beef with | who is {page} feuding with
    who hates {page} | who doesn't get along with {page} | does {page} have any enemies
    who has a grudge against {page} | what is {page} up against | who is {page} quarrelling or clashing with
    {page}'s contentious links | who is hostile to {page} | who does {page} not get on with
    who has it in for {page} | who is {page} at war with
    is there any bad blood, tension, friction or trouble with {page} | who is in a dispute with {page}
    who does {page} not like | who dislikes {page} | who is on bad terms with {page}
    who is {page}'s adversary, opponent or nemesis | who is {page} struggling against
    who has {page} fallen out with | who has issues with {page} | who is {page} at loggerheads with
    who is {page} in contention with | who is {page} arguing with | who's {page} got a problem with
    who is {page} butting heads with | who is in opposition to {page}
""")
def enemies(sources: Sources, page: Named) -> Reply | None:
    world = sources.world
    if not _in_the_web(world, page):
        return None
    if own := _quarrels(world, page.key):
        return lists(own)
    none = line("No contentious link has ", cite(world, page), " at either end.")
    loyalties = (tie for tie in ties.neighbours(world, page.key).values() if tie.strength is Strength.LOYALTY)
    theirs = [each for tie in loyalties if tie.source == page.key for each in _quarrels(world, tie.key)]
    return lists([none, *(line("Their faction: ", each) for each in theirs)])


@index(Page)
def _contentious(world: World, page: Page) -> Iterator[tuple[None, tuple[str, Tie]]]:
    yield from (
        (None, each) for each in kind_for(page).ties(world, page) if each[1].strength is Strength.CONTENTIOUS
    )


@asked("""
    who is at odds with whom | who is at odds | who are enemies | who is fighting whom | who is against who
    what rivalries or feuds are there | which links are contentious | who is in conflict with each other
    who doesn't get along | where are the tensions | who hates who | list all the quarrels
    who has beef right now | which factions are at odds with one another | what is in opposition
    who is at each other's throats | what conflicts and disputes are there between people
""")
def all_quarrels(sources: Sources) -> Reply | None:
    found = sources.world.summary(_contentious, None, sorted)
    return lists(found, lambda each: _step(sources.world, *each)) if found else None


ANSWERS = (between, neighbours, enemies, all_quarrels)
