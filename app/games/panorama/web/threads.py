"""A question with all that was said about it, and what one participant may do about it now."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from app.games.panorama.rules import experts, questions, seeding, table
from app.games.panorama.web.phases import seed_cards
from app.rules.element import Element, Question, Reply, Topic, Verb, last
from app.rules.questions import Asked, authors, latest_open, meant, numbered, withdrawn
from app.rules.world import World
from app.web.http.visit import Data, Visit
from app.web.screens.cards import Card, card, card_for, page_number, paged

_MOST_OVERHEARD = 2
_CANDIDATES_PER_PAGE = 8


@dataclass(frozen=True, slots=True)
class Thread:
    page: Card
    number: int
    question: Question
    answerers: list[str] = field(default_factory=list)
    """Who may answer it, or solve it if it is a Mystery."""
    offer: Reply | None = None
    """The proposed answer, on a shared image."""
    to_agree: list[str] = field(default_factory=list)
    wants_suggestions: bool = False
    on_trial: bool = False
    part: str = ""
    """That of whoever it is shown for: asker, answerer or listener."""

    @property
    def may_solve(self) -> bool:
        return bool(self.part)


def thread(world: World, asked: Asked, name: str, on_trial: bool | None = None) -> Thread:
    """Telling whether its page is `on_trial` reads every question there, so a page's list does that once."""
    topic, number, question = asked
    if withdrawn(topic) or not (question.open or question.unsolved):
        return Thread(card(topic), number, question)
    if question.unsolved:
        solvers = questions.controllers(world, topic)
        return Thread(card(topic), number, question, solvers, part="answerer" * table.among(name, solvers))
    answerers = questions.answerers(world, topic, question.asked_by)
    asking = table.among(name, (question.asked_by,))
    return Thread(
        card(topic),
        number,
        question,
        answerers,
        offer=questions.proposal(question),
        to_agree=questions.yet_to_agree(world, topic, question),
        wants_suggestions=bool(last(question.replies, Verb.ASKS_FOR_SUGGESTIONS)),
        on_trial=questions.on_trial(topic) if on_trial is None else on_trial,
        part="asker" if asking else "answerer" if table.among(name, answerers) else "listener",
    )


def threads(visit: Visit, topic: Topic) -> list[Thread]:
    on_trial = questions.on_trial(topic)
    return [thread(visit.world, each, visit.seat.name, on_trial) for each in numbered(topic)]


def overheard(visit: Visit) -> list[Thread]:
    """Questions that have been put to somebody else."""
    world, name = visit.world, visit.seat.name
    asked = (thread(world, each, name) for each in latest_open(world) if each.question.text)
    return list(islice((each for each in asked if name not in each.to_agree), _MOST_OVERHEARD))


def _about(visit: Visit, given: Mapping[str, str], fits: Callable[[Question], bool]) -> Data:
    topic = visit.world.find(given.get("page"), Topic)
    asked = meant(topic, given.get("key", ""), given.get("number")) if topic else []
    found = [each for each in asked if fits(each.question)]
    return {"thread": thread(visit.world, found[0], given.get("as") or visit.seat.name)} if found else {}


def about_question(visit: Visit, given: Mapping[str, str]) -> Data:
    return _about(visit, given, lambda question: question.open)


def about_mystery(visit: Visit, given: Mapping[str, str]) -> Data:
    return _about(visit, given, lambda question: question.unsolved)


def about_asking(visit: Visit, given: Mapping[str, str]) -> Data:
    """What is asked about: one page, or on a turn of Seeding any of the images that are left."""
    world = visit.world
    if topic := world.find(given.get("page"), Topic):
        return {"page": card(topic), "images": [], "answerers": questions.controllers(world, topic)}
    turn = seeding.turn_now(world)
    mine = turn and table.among(given.get("as") or visit.seat.name, (turn.asker,))
    return {"page": None, "images": seed_cards(world, turn.images) if turn and mine else []}


def about_expert(visit: Visit, given: Mapping[str, str]) -> Data:
    world = visit.world
    element = world.find(given.get("element"), Element)
    if not element:
        return {}
    # One more than is shown tells whether another page follows, without ranking every trait there is.
    wanted = page_number() * _CANDIDATES_PER_PAGE + 1
    shown = paged(list(islice(experts.candidates(world, element), wanted)), _CANDIDATES_PER_PAGE)
    expert = experts.expert_on(world, element)
    candidates = [
        {
            "character": card_for(world, each.character),
            "trait": each.trait,
            "rating": each.rating,
            "answerer": each.answerer,
        }
        for each in shown.entries
    ]
    return {
        "element": card(element),
        "asked": [question.text for question in element.questions if question.open and question.text],
        "expert": expert and card(expert, element.expert.trait if element.expert else ""),
        "authors": authors(element),
        "candidates": shown.showing(candidates),
    }
