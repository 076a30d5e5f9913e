"""The questions that denizens' sheets answer."""

from collections.abc import Iterator

from app.campaign.search.answer import (
    Cited,
    Latitude,
    Line,
    Named,
    Reply,
    Sources,
    asked,
    cite,
    line,
    lists,
    or_topic,
    reworded,
    says,
    series,
)
from app.campaign.search.answers import people
from app.campaign.search.answers.fields import WHAT_IS_ITS, is_label
from app.campaign.search.answers.traits import HOW_GOOD, WHAT_TRAITS, WHO_HAS, WHO_IS_BEST, nearest_trait
from app.campaign.search.naming import called, filed
from app.games.byzantine.rules import city
from app.games.byzantine.rules.fault import signed
from app.games.byzantine.rules.interview import roles
from app.games.byzantine.rules.record import Connection, Denizen, Stratum
from app.rules.names import fold
from app.rules.record import Page, Ref
from app.rules.ties import in_play
from app.rules.world import World, index


def _ratings(denizen: Denizen) -> Iterator[tuple[str, int, Cited]]:
    """Its abilities, passions and specialties, each with its rating and how it is cited."""
    for anchor, rated in (("abilities", denizen.abilities), ("passions", denizen.passions)):
        yield from (
            (each.name, each.rating, Cited(f"{each.name} {each.rating}", denizen.id, anchor))
            for each in rated
        )
    yield from ((name, 0, Cited(f"the specialty {name}", denizen.id)) for name in denizen.specialties)


@index(Denizen)
def _names(world: World, denizen: Denizen) -> Iterator[tuple[str, Named]]:
    yield from called(Named("page", denizen.id, denizen.name), f"{denizen.profession} {denizen.cover}")
    for name, _, _ in _ratings(denizen):
        yield from filed(Named("trait", fold(name), name))
    for row in (*denizen.connections, *denizen.lost):
        if not city.page_of(world, row.to):
            yield from filed(Named("page", city.key_of(world, row.to), row.name))


@index(Denizen)
def _rated(world: World, denizen: Denizen) -> Iterator[tuple[str, tuple[int, Cited]]]:
    yield from ((fold(name), (-rating, cited)) for name, rating, cited in _ratings(denizen))


def _ranked(sources: Sources, trait: Named | None, topic: Named | None) -> list[tuple[int, Cited]]:
    world = sources.world
    # An ability is named after a stratum, and does not mean what its word does: Heights is not being tall.
    meaningful = [name for name in world.keys(_rated) if not Stratum.named(name)] if topic else []
    name = trait.key if trait else nearest_trait(sources, topic, meaningful) if topic else ""
    return world.summary(_rated, name, sorted)


def _having(world: World, held: list[Cited]) -> Reply | None:
    return (
        lists(held, lambda each: line(world.need(each.page, Denizen), " has ", each, ".")) if held else None
    )


@asked(or_topic(WHO_IS_BEST, "trait"))
def best(sources: Sources, trait: Named | None = None, topic: Named | None = None) -> Reply | None:
    ranked = _ranked(sources, trait, topic)
    return _having(sources.world, [cited for rating, cited in ranked if rating == ranked[0][0]])


@asked(WHO_HAS)
def holders(sources: Sources, trait: Named) -> Reply | None:
    return _having(sources.world, [cited for _, cited in _ranked(sources, trait, None)])


@asked(HOW_GOOD + "how strong is {page}'s passion for {trait} | how much does {page} care about {trait}")
def rating(
    sources: Sources, page: Named, trait: Named | None = None, topic: Named | None = None
) -> Reply | None:
    return _having(
        sources.world, [cited for _, cited in _ranked(sources, trait, topic) if cited.page == page.key]
    )


def _sheet(sources: Sources, page: Named, part: str = "") -> Reply | None:
    denizen = sources.world.find(page.key, Denizen)
    ratings = [cited for *_, cited in _ratings(denizen) if part in ("", cited.anchor)] if denizen else []
    return says(denizen, " has ", series(ratings), ".") if denizen and ratings else None


@asked(WHAT_TRAITS)
def sheet(sources: Sources, page: Named) -> Reply | None:
    return _sheet(sources, page)


@asked("what are {page}'s passions | what does {page} care about")
def passions(sources: Sources, page: Named) -> Reply | None:
    return _sheet(sources, page, "passions")


@asked("""
    who plays {page} | who is playing {page} | whose denizen is {page} | whose character is {page}
    who runs {page}
""")
def player(sources: Sources, page: Named) -> Reply | None:
    denizen = sources.world.find(page.key, Denizen)
    return says(denizen.player, " plays ", denizen, ".") if denizen and denizen.player else None


def _terms(denizen: Denizen, row: Connection) -> Cited:
    figures = [row.role, f"net {signed(row.net)}" if row.rated else ""]
    return Cited(", ".join(filter(None, figures)) or "a connection", denizen.id, "connections")


@asked("""
    who depends on {page} | who relies on {page} | who needs {page} | who is dependent on {page}
    who uses {page} | who has {page} as a connection | who would be hurt or affected if {page} was lost
    who would miss {page} | who gets energy from {page} | which denizens are connected to {page}
    who counts or leans on {page} | who loses out if {page} dies | who would suffer without {page}
    who is tied to {page} | {page}'s dependents | what happens if {page} is gone
    who is hit if {page} closes or burns down | whose life depends on {page} | who has {page} on their sheet
    who goes to {page} | if {page} disappeared who would feel it | who knows {page}
    which characters or people rely on {page} | who would care if something happened to {page}
    who would be in trouble if {page} were killed off | who leans on {page} | who needs {page} the most
    who is reliant on {page} | who has a stake in {page} | whose sheets list {page} | who draws on {page}
    who benefits from {page} | who can't do without {page} | who does {page} matter to
    who would be worse off if {page} vanished
""")
def dependants(sources: Sources, page: Named) -> Reply | None:
    world = sources.world
    subject = cite(world, page)
    to = Ref(subject.page, page.label)
    if not (found := city.holders(world, to)):
        former = series([each.denizen for each in city.former_holders(world, to)])
        return says(
            "No denizen has ", subject, " as a connection.", (" ", former, " once did.") if former else ()
        )

    def told(holder: city.Holder) -> Line:
        return line(
            holder.denizen,
            " has ",
            subject,
            ": ",
            series([_terms(holder.denizen, row) for row in holder.rows]),
            ".",
        )

    return lists(found, told)


def _in_role(sources: Sources, page: Named, role: Named) -> Reply | None:
    denizen = sources.world.find(page.key, Denizen)
    rows = denizen.connections if denizen else ()
    found = [row for row in rows if any(is_label(role, each) for each in roles(row))]
    if not (denizen and found):
        return None
    return lists(found, lambda row: line(denizen, f" has {row.name}: ", _terms(denizen, row), "."))


@asked(WHAT_IS_ITS, Latitude.SYNONYMS)
def role(sources: Sources, page: Named, topic: Named) -> Reply | None:
    return _in_role(sources, page, topic)


@asked("who does {page} work for | who is {page}'s boss or employer", Latitude.SYNONYMS)
def employer(sources: Sources, page: Named) -> Reply | None:
    return _in_role(sources, page, Named("topic", "employer", "employer"))


@asked(
    "what connections has {page} lost | who has {page} lost | {page}'s lost connections", Latitude.SYNONYMS
)
def losses(sources: Sources, page: Named) -> Reply | None:
    denizen = sources.world.find(page.key, Denizen)
    if not (denizen and denizen.lost):
        return None
    return says(denizen, " has lost ", series([row.name for row in denizen.lost]), ".")


@asked("who is in {trait} | who lives in {trait} | what is in {trait}", Latitude.SYNONYMS)
def residents(sources: Sources, trait: Named) -> Reply | None:
    """Each stratum gives its name to an ability."""
    stratum = Stratum.named(trait.label)
    if not (stratum and (pages := sources.world.summary(_placed, stratum, sorted))):
        return None
    return says(f"In the {stratum}: ", series(pages), ".")


@index(Page)
def _placed(world: World, page: Page) -> Iterator[tuple[Stratum, Cited]]:
    if in_play(page) and (stratum := city.stratum_of(page)):
        yield stratum, Cited(page.name, page.id)


def _connections(sources: Sources, page: Named, sign: int, verb: str) -> Reply | None:
    denizen = sources.world.find(page.key, Denizen)
    rows = sorted(denizen.connections if denizen else (), key=lambda row: -sign * row.net)
    told = [f"{row.name} ({signed(row.net)})" for row in rows if sign * row.net > 0]
    return (
        says(denizen, Cited(verb, denizen.id, "connections"), series(told), ".") if denizen and told else None
    )


@asked("""
    who does {page} depend on | what does {page} rely on most | where does {page} get energy from
    who does {page} need | what are {page}'s best connections | who gives {page} the most energy
""")
def sustenance(sources: Sources, page: Named) -> Reply | None:
    return _connections(sources, page, 1, " gains energy from ")


@asked("""
    who drains {page} | what costs {page} the most energy | what are {page}'s worst or negative connections
    what is {page}'s biggest drain | where does {page} lose energy
""")
def drains(sources: Sources, page: Named) -> Reply | None:
    return _connections(sources, page, -1, " loses energy to ")


def _energy(denizen: Denizen) -> Line:
    return line(
        denizen, " has a net energy of ", Cited(signed(denizen.net_energy), denizen.id, "connections"), "."
    )


@asked("""
    what is {page}'s net energy | {page} net energy | how much energy does {page} have | {page}'s net
    energy of {page} | what's {page}'s current energy total or balance
    how is {page} doing for energy right now | {page}'s energy level
    is {page}'s net energy positive or negative | what does {page}'s energy add up or come to overall
    how much energy has {page} got left | where does {page}'s energy stand at the moment
    is {page} in the red | what is {page}'s net score these days
""")
def energy(sources: Sources, page: Named) -> Reply | None:
    denizen = sources.world.find(page.key, Denizen)
    return Reply([_energy(denizen)]) if denizen else None


@asked(
    "what is everyone's net energy | net energy of all the denizens | how much energy does each denizen have"
)
def energies(sources: Sources) -> Reply | None:
    world = sources.world
    return (
        lists(ids, lambda each: _energy(world.need(each, Denizen))) if (ids := city.census(world)) else None
    )


@index(Denizen)
def _by_energy(world: World, denizen: Denizen) -> Iterator[tuple[None, tuple[int, str]]]:
    if denizen.connections:
        yield None, (denizen.net_energy, denizen.id)


def _extreme(sources: Sources, end: int) -> Reply | None:
    world = sources.world
    ranked = world.summary(_by_energy, None, sorted)
    level = [page_id for net, page_id in ranked if net == ranked[end][0]]
    return lists(level, lambda each: _energy(world.need(each, Denizen))) if level else None


@asked("who has the most energy | which denizen has the highest or best net energy", Latitude.SYNONYMS)
def most_energy(sources: Sources) -> Reply | None:
    return _extreme(sources, -1)


@asked("who has the least energy | which denizen has the lowest or worst net energy", Latitude.SYNONYMS)
def least_energy(sources: Sources) -> Reply | None:
    return _extreme(sources, 0)


ANSWERS = (
    *(best, holders, rating, sheet, passions, player),
    *(reworded(each, "character", "denizen") for each in (people.player, people.character, people.table)),
    *(role, employer, losses, residents),
    *(dependants, sustenance, drains, energy, energies, most_energy, least_energy),
)
NAMES = (_names,)
