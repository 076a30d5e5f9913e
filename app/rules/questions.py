"""Questions about a page, and the Mysteries that they leave."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from app.rules.character import Character
from app.rules.element import Element, Question, Topic
from app.rules.scene import Link
from app.rules.world import World, index

T = TypeVar("T", bound=Topic)


class Asked(NamedTuple):
    """A question, with its page and its number there, from 1."""

    page: Topic
    number: int
    question: Question


def numbered(topic: Topic) -> list[Asked]:
    return [Asked(topic, number, question) for number, question in enumerate(topic.questions, 1)]


def meant(topic: Topic, key: str = "", number: int | str | None = None) -> list[Asked]:
    """The questions that a form means by its `key`, or a program by its `number`. With neither, all."""
    return [
        each
        for each in numbered(topic)
        if key in ("", each.question.key) and (number in (None, "") or str(number) == str(each.number))
    ]


def with_question(topic: T, number: int, *questions: Question) -> T:
    """The page with these in place of that question."""
    return replace(topic, questions=(*topic.questions[: number - 1], *questions, *topic.questions[number:]))


def authors(topic: Topic) -> tuple[str, ...]:
    """Who brought it into play."""
    match topic:
        case Character():
            return (topic.created_by,)
        case Link():
            return (topic.found_by,)
        case Element():
            return topic.seed_of or (topic.introduced_by,)
    return ()


def withdrawn(topic: Topic) -> bool:
    return isinstance(topic, Element | Link) and topic.withdrawn


@index(Topic)
def _by_state(world: World, topic: Topic) -> Iterator[tuple[str, Asked]]:
    for each in [] if withdrawn(topic) else numbered(topic):
        if each.question.open:
            yield "open", each
        elif each.question.mystery:
            yield "unsolved" if each.question.unsolved else "solved", each


def _in_order(questions: list[Asked]) -> list[Asked]:
    return sorted(questions, key=lambda each: (each.page.id, each.number))


def latest_open(world: World) -> Iterator[Asked]:
    """The open questions, starting from the page that was last to get one."""
    waiting = world.bucket(_by_state, "open")
    return (each for page_id in reversed(list(waiting)) for each in reversed(waiting[page_id]))


def mysteries(world: World, *, solved: bool = False) -> list[Asked]:
    return world.summary(_by_state, "solved" if solved else "unsolved", _in_order)


def present(world: World, names: tuple[str, ...]) -> list[str]:
    return [each.name for each in map(world.start.participant, names) if each]


def keepers(world: World, topic: Topic) -> list[str]:
    """Who is asked about it: whoever brought it, or else the GM."""
    return present(world, authors(topic)) or present(world, (world.start.gm,))
