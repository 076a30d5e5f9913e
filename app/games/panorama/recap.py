"""What happened on one of Panorama's pages, or on an element of either game, as lines of a recap."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from app.campaign.publishing.recap_lines import (
    Line,
    Part,
    Telling,
    aside,
    link,
    mention,
    mentions,
    picture_of,
    sentence,
)
from app.games.panorama.rules import conflicts
from app.games.panorama.rules.record import Conflict, Outcome
from app.rules.character import BRAGGART, Character, Trait
from app.rules.element import Element, Question, Reply, Topic, Verb, last
from app.rules.names import listed, same
from app.rules.questions import withdrawn
from app.rules.record import Page
from app.rules.scene import Link, Scene
from wiki_sync.markup import inline_from_markdown
from wiki_sync.markup.blocks import Emphasis, Inlines, Strong


def lines(telling: Telling, before: Page | None, page: Page) -> Iterator[Line]:
    if isinstance(page, Topic) and withdrawn(page):
        return
    new = telling.is_news(page.session, known=before is not None)
    match page:
        case Character():
            was = before if isinstance(before, Character) else None
            yield from _arrival(page) if new else _traits(was or page, page)
            yield from _adoptions(telling, was, page)
            yield from _reputations(telling, was, page)
        case Element() if new:
            yield _element(page)
        case Link() if new:
            yield _link(telling, page)
        case Scene() if new:
            yield _scene(telling, page)
        case Conflict(called_off=False) if new:
            yield _conflict(page)
        case Conflict() if isinstance(before, Conflict) and _ending(before) != _ending(page):
            yield replace(_conflict(page), replaces=_conflict(before).words)
    if isinstance(page, Topic):
        yield from _answers(telling, before.questions if isinstance(before, Topic) else (), page)


def _title(page: Page) -> Strong:
    return Strong((link(page),))


def _by(verb: str, name: str) -> str:
    return f", {verb} by {name}." if name else "."


def rated(trait: Trait) -> str:
    return f"{trait.name} {trait.rating}"


def _arrival(character: Character) -> Iterator[Line]:
    traits = ", ".join(map(rated, character.traits))
    told = aside(character.category) + _by("created", character.created_by) + (traits and f" {traits}.")
    yield Line(Part.CHARACTERS, character.id, (_title(character), told), character.picture)


def _element(element: Element) -> Line:
    origin = _by("a seed image brought", listed(element.seed_of)) if element.seed_of else ""
    told = aside(element.category, element.stratum) + (origin or _by("introduced", element.introduced_by))
    return Line(Part.ELEMENTS, element.id, (_title(element), told), element.picture)


def _link(telling: Telling, found: Link) -> Line:
    ends = (" joins ", *mentions(telling.world, found.between)) if found.between else ()
    words = (_title(found), *ends, aside("contentious" * found.contentious) + _by("found", found.found_by))
    return Line(Part.LINKS, found.id, words, found.picture or picture_of(telling.world, *found.between))


def _scene(telling: Telling, scene: Scene) -> Line:
    world = telling.world
    place = (", at ", mention(world, scene.place)) if scene.place else ()
    cast = (", with ", *mentions(world, scene.cast)) if scene.cast else ()
    picture = scene.picture or picture_of(world, scene.place)
    return Line(Part.SCENES, scene.id, (_title(scene), *place, *cast, "."), picture)


def outcome(conflict: Conflict) -> str:
    if not conflict.winner:
        return "Called off." if conflict.called_off else "Not yet decided."
    return f"Won by {conflict.winner}{aside(conflicts.score(conflict))}."


def _ending(conflict: Conflict) -> list[str]:
    came = (each for each in conflict.stakes if each.outcome in (Outcome.HAPPENS, Outcome.BOUGHT))
    return [outcome(conflict), *(sentence(stake.what) for stake in came)]


def _conflict(conflict: Conflict) -> Line:
    return Line(Part.CONFLICTS, conflict.id, (_title(conflict), f": {' '.join(_ending(conflict))}"))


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
        yield Line(Part.GROWTH, character.id, (link(character), f" {listed(told)}."))


def _adoptions(telling: Telling, before: Character | None, character: Character) -> Iterator[Line]:
    def adoptions(page: Character) -> list[Reply]:
        return [reply for each in page.proposals if (reply := last(each.replies, Verb.ADOPTS))]

    seen = len(adoptions(before)) if before else 0
    for number, reply in enumerate(adoptions(character)):
        if telling.is_news(reply.session, known=number < seen):
            yield Line(
                Part.GROWTH, f"{character.id} {number}", (f"{reply.by} now plays ", link(character), ".")
            )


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
                Part.REPUTATIONS,
                f"{character.id} {number}",
                (link(character), figures, *place, *listener, why),
            )


def _earlier(before: tuple[Question, ...], topic: Topic, number: int) -> Question | None:
    """The question as it stood: the one with its words or, if it has been reworded, the one in its place."""
    question = topic.questions[number]
    if alike := [each for each in before if each.text == question.text]:
        return alike[0]
    if number < len(before) and all(each.text != before[number].text for each in topic.questions):
        return before[number]
    return None


def _answers(telling: Telling, before: tuple[Question, ...], topic: Topic) -> Iterator[Line]:
    for number, question in enumerate(topic.questions):
        was, mystery, answer = _earlier(before, topic, number), question.mystery, question.answer
        told: list[tuple[Part, Inlines]] = []
        if mystery and telling.is_news(mystery.session, known=bool(was and was.mystery)):
            told.append((Part.RAISED, (f"{mystery.by} called it a Mystery.",)))
        if answer and telling.is_news(answer.session, known=bool(was and was.answer)):
            told.append((Part.SOLVED if mystery else Part.ANSWERS, said(answer)))
        for part, reply in told:
            asked = Emphasis(inline_from_markdown(question.text))
            yield Line(part, f"{topic.id} {number}", (link(topic), ": ", asked, " ", *reply))


def said(reply: Reply) -> Inlines:
    return (*inline_from_markdown(reply.text), aside(reply.by))
