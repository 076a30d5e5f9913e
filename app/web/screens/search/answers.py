"""What the rules can say outright to a search: who the Expert is, and which Mysteries are open.

The index only tells which pages a question is about. The answers are worked out from the pages.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from app.campaign.links import appearances, ties
from app.campaign.search.documents import question_anchor
from app.games.panorama.rules import experts, links
from app.games.panorama.rules.questions import controllers as controllers_of
from app.rules import questions
from app.rules.character import Character
from app.rules.element import Element, Topic
from app.rules.names import fold
from app.rules.questions import Asked, mysteries
from app.rules.record import Markdown, Page
from app.rules.scene import Link
from app.rules.seat import Right, Seat
from app.rules.world import World, index
from app.web.screens.browsing.browse import pictured
from app.web.screens.cards import Card, card, card_for
from search_index import resembling, words

_MOST_SHOWN = 6  # of a field's Experts, and of its rulings
_MOST_KEYWORDS = 8


@dataclass(frozen=True, slots=True)
class Holder:
    character: Card
    rating: int
    answerer: str


@dataclass(frozen=True, slots=True)
class Field:
    trait: str
    experts: list[Holder]
    tied: int
    """How many share the highest rating."""
    runner_up: Holder | None
    margin: int | None
    rulings: list[Card]
    """The images that the GM has put in this field."""
    ruled: int


@dataclass(frozen=True, slots=True)
class Mystery:
    page: Card
    number: int
    anchor: str
    question: Markdown
    asked_by: str
    called_by: str
    called_in: Card | None
    touched_in: Card | None
    """The last session in which its page appeared."""
    linked_to: list[Card]
    answer: Markdown
    solved_by: str
    solved_in: Card | None
    solvable: bool
    """By the seat that is looking."""


def field(world: World, found: experts.Field) -> Field:
    def holder(each: experts.Holder) -> Holder:
        return Holder(card_for(world, each.character), each.rating, each.answerer)

    rulings = experts.past_rulings(world, found.name)
    return Field(
        found.name,
        [holder(each) for each in found.experts[:_MOST_SHOWN]],
        len(found.experts),
        holder(found.runner_up) if found.runner_up else None,
        found.margin,
        [card(element) for element in rulings[:_MOST_SHOWN]],
        len(rulings),
    )


@index(Character)
def _by_word(world: World, character: Character) -> Iterator[tuple[str, str]]:
    for trait in character.traits:
        yield from ((word, fold(trait.name)) for word in words(trait.name))


def fields_like(world: World, keywords: Sequence[str], *, loosely: bool = False) -> list[experts.Field]:
    """The fields whose names are close to all of these words or, `loosely`, to any. The closest lead."""
    known, wanted = list(world.keys(_by_word)), set(keywords[:_MOST_KEYWORDS])
    fits: Counter[str] = Counter()
    for keyword in wanted:
        near = resembling(keyword, known)
        fits.update({trait for word in near for trait in world.summary(_by_word, word, frozenset)})
    close = [trait for trait, count in fits.items() if loosely or count == len(wanted)]
    close.sort(key=lambda trait: (-fits[trait], len(wanted.symmetric_difference(words(trait))), trait))
    return [found for trait in close if (found := experts.field(world, trait))]


def fields_ruled_for(world: World, pages: Iterable[Page], keywords: Sequence[str]) -> list[experts.Field]:
    """The fields of those among these pages that the keywords name. A mere mention makes nobody an Expert."""
    named = (page for page in _with_ends(world, pages) if _is_named(page, keywords))
    ruled = (page.expert.trait for page in named if isinstance(page, Element) and page.expert)
    return [
        found
        for trait, _ in Counter(map(fold, ruled)).most_common()
        if (found := experts.field(world, trait))
    ]


def _is_named(page: Page, keywords: Sequence[str]) -> bool:
    names = words(" ".join((page.title, *page.old_names)))
    return any(resembling(keyword, names) for keyword in keywords[:_MOST_KEYWORDS])


def _with_ends(world: World, pages: Iterable[Page]) -> Iterator[Page]:
    """What is said of a link is said of its two ends."""
    for page in pages:
        yield page
        yield from links.ends(world, page) if isinstance(page, Link) else ()


def mysteries_about(world: World, pages: Iterable[Page]) -> list[Asked]:
    """The open Mysteries on these pages, and then those on their links."""
    about = {
        page.id: page for page in _with_ends(world, pages) if isinstance(page, Topic) and ties.in_play(page)
    }
    own = [each for page in about.values() for each in questions.numbered(page) if each.question.unsolved]
    linked = {tie.source for page_id in about for tie in ties.links_of(world, page_id)} - about.keys()
    return own + [each for each in mysteries(world) if each.page.id in linked]


def mystery(world: World, seat: Seat, asked: Asked) -> Mystery:
    page, number, question = asked
    called, answer = question.mystery, question.answer
    assert called
    if isinstance(page, Link):
        linked = [card(end) for end in links.ends(world, page)]
    else:
        linked = [card_for(world, tie.key) for tie in ties.links_of(world, page.id)[:_MOST_SHOWN]]
    controls = any(map(seat.is_, controllers_of(world, page)))
    return Mystery(
        page=pictured(world, page),
        number=number,
        anchor=question_anchor(number),
        question=question.text,
        asked_by=question.asked_by,
        called_by=called.by,
        called_in=card_for(world, called.session) if called.session else None,
        touched_in=next((card_for(world, each) for each in appearances.sessions_of(world, page.id)), None),
        linked_to=linked,
        answer=answer.text if answer else "",
        solved_by=answer.by if answer else "",
        solved_in=card_for(world, answer.session) if answer and answer.session else None,
        solvable=not answer and (controls or seat.may(Right.KEEP)),
    )
