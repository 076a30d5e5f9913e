"""A character: their traits, who has asked to play them, and their reputations."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import ClassVar

from app.pages.common import QUESTIONS, REPLIES, layout
from app.pages.derived import LAST, Fact, words
from app.pages.fields import Field
from app.pages.indexes import Entry, Index, pictured
from app.pages.kind import passage_text
from app.pages.kinds.topic import TopicKind
from app.pages.listing import Listing
from app.pages.phrase import NAME, Phrase, Slot
from app.pages.shape import Shape
from app.pages.telling import Line, Telling, aside, link, made_by, mention, sentence, title
from app.pages.traits import TRAIT
from app.pages.values import MARKDOWN, NUMBER, REF, REFS, TEXT
from app.rules.character import BRAGGART, Character, Proposal, ReputationChange, Trait, player_of
from app.rules.element import Reply, Verb, last, plain
from app.rules.names import listed, same, slug
from app.rules.ties import Strength, Tie, entities
from app.rules.world import World
from search_index import Passage

NEW, GROWTH, REPUTATIONS = "New characters", "Characters and traits", "Reputations"
CHARACTERS = Index(10, "Characters", ("Picture", "Character", "Traits", "Played by"))
PROPOSAL = Shape(
    "proposal",
    Proposal,
    lambda proposal: f"by {proposal.by}",
    phrase=Phrase(
        ["**{by} asks to play:** {pitch}", "**{by} asks to play.**"],
        [rf"(?P<by>{NAME})\s++ask(?:s|ed)\s++to\s++play(?:\s*+:(?P<pitch>.*)|\.?)"],
        Slot("Name", "by", TEXT, required=True),
        Slot("Pitch", "pitch", MARKDOWN),
    ),
    example="Ann asks to play: She needs a captain.",
    below=REPLIES,
)


REPUTATION_CHANGE = Shape(
    "reputation change",
    ReputationChange,
    lambda change: f"for {change.trait}",
    lambda change: f"{change.trait} {change.was} {change.now} {change.why}",
    columns=(
        Slot("Trait", "trait", TEXT, required=True),
        Slot("Was", "was", NUMBER, ("From",), required=True),
        Slot("Now", "now", NUMBER, ("To",), required=True),
        Slot("Why", "why", TEXT, ("Reason",)),
        Slot("Place", "place", REF, optional=True),
        Slot("Listener", "listener", REF, optional=True),
        Slot("Conflict", "conflict", REF, optional=True),
        Slot("Session", "session", REF, optional=True),
    ),
)


class CharacterKind(TopicKind[Character]):
    entity, plural, rank, indexes = Character, "Characters", 10, (CHARACTERS,)
    headings: ClassVar = {NEW: 30, GROWTH: 70, REPUTATIONS: 71}
    layout = layout(
        Field("Created by", "created_by", TEXT, "Creator"),
        Field("Kind", "category", TEXT),
        Field("Faction", "factions", REFS, "Factions"),
        Field("Stranger in", "stranger_in", REFS),
        Listing("Traits", "traits", TRAIT, "Trait", most=500),
        QUESTIONS,
        Listing("Adoption", "proposals", PROPOSAL),
        Listing("Reputation", "history", REPUTATION_CHANGE),
    )

    def category(self, page: Character) -> str:
        return page.category

    def facts(self, page: Character) -> Iterable[object]:
        return page.category, *page.factions, *page.stranger_in

    def passages(self, page: Character) -> Iterator[Passage]:
        yield from super().passages(page)
        for trait in page.traits:
            text = passage_text([rated(trait), *trait.training, *trait.notes])
            yield Passage(f"trait-{slug(trait.name)}", text, {"trait": [trait.name]})
        for proposal in page.proposals:
            yield Passage("adoption", plain(proposal.pitch), {"by": [proposal.by]})
        for change in page.history:
            yield Passage(f"trait-{slug(change.trait)}", change.why)

    def ties(self, world: World, page: Character) -> Iterator[tuple[str, Tie]]:
        for faction in entities(world, page.factions):
            yield page.id, Tie(Strength.LOYALTY, "", faction, f"{page.name}'s faction", page.id)

    def recap(self, telling: Telling, before: Character | None, page: Character) -> Iterator[Line]:
        yield from _arrival(page) if telling.is_new(before, page) else _traits(before or page, page)
        yield from _adoptions(telling, before, page)
        yield from _reputations(telling, before, page)
        yield from super().recap(telling, before, page)

    def derived(self, world: World, page: Character) -> Iterator[Fact]:
        yield Fact(10, "Played by", words(player_of(world, page)))
        yield Fact(LAST, "Key", words(_key(page.traits)))
        yield from super().derived(world, page)

    def entries(self, world: World, page: Character) -> Iterator[tuple[Index, Entry]]:
        yield CHARACTERS, pictured(page, ", ".join(map(rated, page.traits)), player_of(world, page))
        yield from super().entries(world, page)


def rated(trait: Trait) -> str:
    return f"{trait.name} {trait.rating}"


def _key(traits: Iterable[Trait]) -> str:
    """How to read the fullest of the sheet's own trait lines."""
    trait = max(traits, key=lambda each: (each.notation.count("/"), each.capped), default=None)
    if not trait or trait.notation == str(trait.rating):
        return ""
    parts = [
        f"{trait.rating} is the rating",
        "* marks it as capped" if trait.capped else "",
        f"{trait.reputation} is the reputation" if "/" in trait.notation else "",
        f"{trait.local[0].level} the reputation in one place" if trait.local else "",
    ]
    return f"In {trait.name} {trait.notation}, {listed(filter(None, parts))}."


def _arrival(character: Character) -> Iterator[Line]:
    traits = ", ".join(map(rated, character.traits))
    told = aside(character.category) + made_by("created", character.created_by) + (traits and f" {traits}.")
    yield Line(NEW, character.id, (title(character), told), character.picture)


def _traits(before: Character, character: Character) -> Iterator[Line]:
    told = []
    for trait in (each for each in character.traits if not same(each.name, BRAGGART)):
        was = before.trait(trait.name)
        if was is None:
            told.append(f"gained {rated(trait)}")
        elif trait.rating > was.rating:
            told.append(f"raised {trait.name} from {was.rating} to {trait.rating}")
        if was and trait.capped and not was.capped:
            told.append(f"capped {trait.name}")
    if told:
        yield Line(GROWTH, character.id, (link(character), f" {listed(told)}."))


def _adoptions(telling: Telling, before: Character | None, character: Character) -> Iterator[Line]:
    def adoptions(page: Character) -> list[Reply]:
        return [reply for each in page.proposals if (reply := last(each.replies, Verb.ADOPTS))]

    seen = len(adoptions(before)) if before else 0
    for number, reply in enumerate(adoptions(character)):
        if telling.is_news(reply.session, known=number < seen):
            yield Line(GROWTH, f"{character.id} {number}", (f"{reply.by} now plays ", link(character), "."))


def _reputations(telling: Telling, before: Character | None, character: Character) -> Iterator[Line]:
    world = telling.world
    seen = Counter((each.trait, each.was, each.now) for each in (before.history if before else ()))
    for number, change in enumerate(character.history):
        seen[change.trait, change.was, change.now] -= 1
        if telling.is_news(change.session, known=seen[change.trait, change.was, change.now] >= 0):
            place = (" in ", mention(world, change.place)) if change.place else ()
            listener = (" to ", mention(world, change.listener)) if change.listener else ()
            figures = f": {change.trait} {change.was} → {change.now}"
            why = f". {sentence(change.why)}" if change.why else "."
            yield Line(
                REPUTATIONS,
                f"{character.id} {number}",
                (link(character), figures, *place, *listener, why),
            )
