"""How a character is rated, and who is best at something."""

from collections.abc import Collection, Iterator

from app.campaign.search.answer import (
    Cited,
    Line,
    Named,
    Reply,
    Sources,
    asked,
    line,
    lists,
    or_topic,
    says,
    series,
)
from app.rules.character import Character, Trait, player_of
from app.rules.names import fold, slug
from app.rules.record import Page
from app.rules.world import World, index
from search_index import SMALL_WORDS, resembling, words

# To the model, any two bare words are alike by chance: `music` and `swordplay`. As fields, they are not.
_FRAME, _SHORTLIST = "knowledge of ", 8
_ALIKE, _AHEAD = 0.585, 0.01  # the cosine of a trait with what was asked, and its lead over the next
_RELATED = 0.33  # the cosine of the bare words, below which only the frame makes them alike

WHO_IS_BEST = """
    who is best at {trait} | who's the best {trait} | who is the expert on {trait} | expert in {trait}
    who knows about {trait} | who knows the most about {trait} | who has the highest {trait} rating
    {trait} expert | who is good at {trait} | who is our best with {trait} | who should I ask about {trait}
    who is the most {trait} | which character is the most skilled in {trait} | who is the authority on {trait}
    best {trait} | highest {trait} | who's top at {trait} | who is strongest in {trait}
    who can handle {trait} | who is our {trait} specialist | does anyone know anything about {trait}
    who do we go to for {trait} | who understands {trait} best | who answers questions about {trait}
    is anybody any good with {trait} | who is the greatest {trait} around | we need someone who can {trait}
    who can {trait} | who knows {trait} | who would know about {trait} here
    who has the best {trait} score in the party | who is better at {trait} than everyone
    who is great at {trait} | who's the go-to person for {trait} | who knows how to {trait}
    who knows their way around {trait} | who has the most {trait} skill in the game
    who is the finest {trait} we have | who has expertise in {trait} | whose field is {trait}
    who's the {trait} guy | who is handiest with {trait} | who is our go-to for {trait}
    who is the most knowledgeable regarding {trait} | who would you pick for {trait}
    who is the master of {trait} | who leads in {trait} | who is rated highest in {trait}
    who is most experienced, talented or capable at {trait} | who could help us with {trait}
    who do I turn to on {trait} | who do we call if we need {trait} | who has the biggest {trait}
    who would win at {trait} | which of the characters would be best in a {trait} contest
"""
WHO_HAS = """
    who has {trait} | which characters have the {trait} trait | list everyone with {trait} | who's got {trait}
"""
HOW_GOOD = """
    what is {page}'s {trait} | {page} {trait} rating | how good is {page} at {trait} | {page}'s {trait}
    what does {page} have in {trait} | how much {trait} does {page} have
    how high is {page}'s {trait} score now | what level is {page}'s {trait} | what is {page} rated in {trait}
    how skilled is {page} with {trait} | does {page} have {trait} | how {trait} is {page} | {trait} of {page}
    what's {page}'s {trait} at these days | what's the rating for {trait} on {page}'s sheet
    how well does {page} know {trait} | is {page} any good at {trait} | what number has {page} got for {trait}
    how strong is {page}'s {trait} trait | {page}'s current {trait} skill value
    how many points does {page} have in {trait} | what is {page}'s {trait} ability or stat
    how well can {page} {trait} | {page} {trait} | how good a {trait} is {page} | what's {page} got in {trait}
    what did {page} put in {trait} | what rank is {page} in {trait} | how good is {page} at {topic}
    how skilled is {page} with {topic} | how good a {topic} is {page} | what is {page}'s {topic} rating
    how well can {page} {topic}
"""
WHAT_TRAITS = """
    what are {page}'s traits | what is {page} good at | {page}'s stats | what can {page} do | {page} skills
    what traits does {page} have | what is {page} best at | list {page}'s ratings | show {page}'s abilities
    what is {page}'s highest trait | what is {page}'s best or strongest skill
"""


def nearest_trait(sources: Sources, topic: Named, among: Collection[str]) -> str:
    """The one of these folded names that is meant: by the roots of its words, or else by meaning."""
    asked_for = [word for word in words(topic.label) if word not in SMALL_WORDS]
    known = list({word for name in among for word in words(name)})
    near = [resembling(word, known) for word in asked_for]
    fitting = [name for name in among if near and all(each.intersection(words(name)) for each in near)]
    if len(fitting) == 1:
        return fitting[0]
    likeness = sources.index.likeness
    shortlist = {name: bare for bare, name in sorted(likeness(topic.label, fitting or among))[-_SHORTLIST:]}
    framed = sorted(likeness(_FRAME + topic.label, [_FRAME + name for name in shortlist]), reverse=True)
    (best, name), (second, _), *_ = *framed, (0, ""), (0, "")
    name = name.removeprefix(_FRAME)
    return name if best >= max(_ALIKE, second + _AHEAD) and shortlist[name] >= _RELATED else ""


@index(Character)
def _holders(world: World, character: Character) -> Iterator[tuple[str, tuple[int, str]]]:
    yield from ((fold(trait.name), (-trait.rating, character.id)) for trait in character.traits)


def _ranked(sources: Sources, trait: Named | None, topic: Named | None) -> list[tuple[Character, Trait]]:
    world = sources.world
    name = trait.key if trait else nearest_trait(sources, topic, world.keys(_holders)) if topic else ""
    holders = (world.need(page_id, Character) for _, page_id in world.summary(_holders, name, sorted))
    return [(each, held) for each in holders if (held := each.trait(name))]


def rated(page: Page, trait: Trait) -> Cited:
    return Cited(f"{trait.name} {trait.rating}", page.id, f"trait-{slug(trait.name)}")


def _highest(ranked: list[tuple[Character, Trait]], among: str = "") -> Reply | None:
    top = [each for each, held in ranked if held.rating == ranked[0][1].rating]
    verb = " share" if top[1:] else " has"
    return says(series(top), f"{verb} the highest rating{among}: ", rated(*ranked[0]), ".") if top else None


@asked(or_topic(WHO_IS_BEST, "trait"))
def best(sources: Sources, trait: Named | None = None, topic: Named | None = None) -> Reply | None:
    return _highest(_ranked(sources, trait, topic))


_BEST_PLAYED = """
    which player character is best at {trait} | which PC has the highest {trait}
    who is the best {trait} among the players | which player is best at {trait}
    which of the PCs knows the most about {trait} | who is the best {trait} of the player characters
"""


@asked(or_topic(_BEST_PLAYED, "trait"))
def best_played(sources: Sources, trait: Named | None = None, topic: Named | None = None) -> Reply | None:
    played = [each for each in _ranked(sources, trait, topic) if player_of(sources.world, each[0])]
    return _highest(played, " of the player characters")


_BEST_KNOWN = """
    who has the best reputation for {trait} | who has the highest {trait} reputation
    who is most famous for {trait} | who is thought to be the best {trait} | whose {trait} rep is biggest
"""


@asked(or_topic(_BEST_KNOWN, "trait"))
def best_known(sources: Sources, trait: Named | None = None, topic: Named | None = None) -> Reply | None:
    ranked = _ranked(sources, trait, topic)
    most = max((held.reputation for _, held in ranked), default=0)
    top = [_reputed(*each) for each in ranked if each[1].reputation == most]
    return lists(top) if top else None


def _reputed(character: Character, held: Trait) -> Line:
    return line(character, f" has a reputation of {held.reputation} for ", rated(character, held), ".")


@asked(WHO_HAS)
def holders(sources: Sources, trait: Named) -> Reply | None:
    ranked = [line(each, " has ", rated(each, held)) for each, held in _ranked(sources, trait, None)]
    return says(series(ranked), ".") if ranked else None


def _held(
    sources: Sources, page: Named, trait: Named | None, topic: Named | None
) -> tuple[Character | None, Trait | None]:
    character = sources.world.find(page.key, Character)
    if character and topic:
        return character, character.trait(
            nearest_trait(sources, topic, [fold(each.name) for each in character.traits])
        )
    return character, character.trait(trait.key) if character and trait else None


def _rating(character: Character, held: Trait | None, name: str) -> Line:
    return line(character, " has ", rated(character, held) if held else f"no rating in {name}")


@asked(HOW_GOOD)
def rating(
    sources: Sources, page: Named, trait: Named | None = None, topic: Named | None = None
) -> Reply | None:
    character, held = _held(sources, page, trait, topic)
    return (
        says(_rating(character, held, trait.label if trait else ""), ".")
        if character and (held or trait)
        else None
    )


@asked("""
    what is {page}'s {trait} reputation | what is {page}'s reputation for {trait}
    how famous is {page} for {trait} | how good do people think {page} is at {trait} | {page}'s rep in {trait}
""")
def reputation(sources: Sources, page: Named, trait: Named) -> Reply | None:
    character, held = _held(sources, page, trait, None)
    return says(_reputed(character, held)) if character and held else None


@asked("""
    who is better at {trait}, {page} or {other} | is {page} better than {other} at {trait}
    who has the higher {trait}, {page} or {other} | compare {page} and {other} in {trait}
""")
def comparison(sources: Sources, trait: Named, page: Named, other: Named) -> Reply | None:
    both = [each for named in (page, other) if (each := sources.world.find(named.key, Character))]
    both.sort(key=lambda each: -each.rating(trait.key))
    return (
        says(series([_rating(each, each.trait(trait.key), trait.label) for each in both]), ".")
        if both[1:]
        else None
    )


@asked(WHAT_TRAITS)
def sheet(sources: Sources, page: Named) -> Reply | None:
    character = sources.world.find(page.key, Character)
    if not character or not character.traits:
        return None
    highest_first = sorted(character.traits, key=lambda each: -each.rating)
    return says(character, " has ", series([rated(character, each) for each in highest_first]), ".")


ANSWERS = (best, best_played, best_known, holders, rating, reputation, comparison, sheet)
