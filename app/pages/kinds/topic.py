"""What the kinds that questions are asked about have in common."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from app.pages.derived import Fact
from app.pages.indexes import Entry, Index, linked
from app.pages.kind import Kind, passage_text, session_facet
from app.pages.telling import (
    Line,
    Telling,
    aside,
    link,
)
from app.rules.element import Question, Reply, Topic, plain
from app.rules.questions import authors, withdrawn
from app.rules.world import World
from search_index import Passage
from wiki_sync.markup import inline_from_markdown
from wiki_sync.markup.blocks import Emphasis, Inlines

T = TypeVar("T", bound=Topic)
ANSWERS, RAISED, SOLVED = "Answers", "Mysteries raised", "Mysteries solved"
HEADINGS = {ANSWERS: 60, RAISED: 61, SOLVED: 62}
MYSTERIES = Index(50, "Mysteries", ("About", "Mystery", "Solution"))


class TopicKind(Kind[T]):
    def makers(self, page: T) -> Iterable[str]:
        return authors(page)

    def passages(self, page: T) -> Iterator[Passage]:
        return (_question(page, number, question) for number, question in enumerate(page.questions, 1))

    def happened(self, world: World, before: T | None, page: T) -> Iterator[Inlines]:
        if not before:
            yield self.entrance(world, page)
        elif withdrawn(page) and not withdrawn(before):
            yield link(page), " is withdrawn."
        for number, question in enumerate(page.questions):
            was = _earlier(before.questions if before else (), page, number)
            asked = ("Of ", link(page), ": ", *inline_from_markdown(question.text))
            if question.answer and not (was and was.answer):
                yield *asked, " — ", *inline_from_markdown(question.answer.text)
            elif question.mystery and not (was and was.mystery):
                yield *asked, " — That is a Mystery."

    def entrance(self, world: World, page: T) -> Inlines:
        return link(page), " enters the story."

    def recap(self, telling: Telling, before: T | None, page: T) -> Iterator[Line]:
        return _answers(telling, before.questions if before else (), page)

    def derived(self, world: World, page: T) -> Iterator[Fact]:
        unsolved = [inline_from_markdown(each.text) for each in page.questions if each.unsolved]
        yield Fact(30, "Open Mysteries", [] if withdrawn(page) else unsolved, listed=True, rest=MYSTERIES)

    def entries(self, world: World, page: T) -> Iterator[tuple[Index, Entry]]:
        """The unsolved Mysteries stand first."""
        for question in (each for each in page.questions if each.mystery):
            solution = said(question.answer) if question.answer else (Emphasis(("Unsolved",)),)
            yield (
                MYSTERIES,
                linked(page, inline_from_markdown(question.text), solution, rank=not question.unsolved),
            )


def question_anchor(number: int) -> str:
    return f"question-{number}"


def _question(page: Topic, number: int, question: Question) -> Passage:
    states = {
        "mystery": question.mystery,
        "open": question.unsolved or question.open,
        "solved": question.mystery and question.answer,
    }
    facets = {
        "is": [state for state, holds in states.items() if holds and not withdrawn(page)],
        "by": [question.asked_by, *(reply.by for reply in question.replies)],
        "session": session_facet(reply.session for reply in question.replies),
    }
    said = map(plain, (question.text, *(reply.text for reply in question.replies)))
    return Passage(question_anchor(number), passage_text(said, " — "), facets)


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
        told: list[tuple[str, Inlines]] = []
        if mystery and telling.is_news(mystery.session, known=bool(was and was.mystery)):
            told.append((RAISED, (f"{mystery.by} called it a Mystery.",)))
        if answer and telling.is_news(answer.session, known=bool(was and was.answer)):
            told.append((SOLVED if mystery else ANSWERS, said(answer)))
        for part, reply in told:
            asked = Emphasis(inline_from_markdown(question.text))
            yield Line(part, f"{topic.id} {number}", (link(topic), ": ", asked, " ", *reply))


def said(reply: Reply) -> Inlines:
    return (*inline_from_markdown(reply.text), aside(reply.by))
