"""Asking and answering, and the Mysteries that are left for play to answer."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated

from app.rules.element import Question, Reply, Topic, Verb
from app.rules.game import Prompt
from app.rules.inputs import Carried, Line, OptionalLine, OptionalName, Subject
from app.rules.move import Action, Move
from app.rules.moves.inputs import TopicId
from app.rules.names import listed, same
from app.rules.questions import Asked, keepers, latest_open, meant, with_question, withdrawn
from app.rules.record import Markdown
from app.rules.refusal import Refusal, Stale
from app.rules.seat import Right
from app.rules.world import World

_MOST_PROMPTS = 12


def verdict(move: Move, by: str, answer: Markdown, mystery: bool, field: str = "answer") -> Reply:
    if mystery == bool(answer):
        raise Refusal("answer", "Either give an answer or call it a Mystery.", field=field)
    return Reply(
        by=by, verb=Verb.CALLS_MYSTERY if mystery else Verb.ANSWERS, text=answer, session=move.session
    )


def in_play(move: Move, page: str) -> Topic:
    topic = move.world.need(page, Topic, "page")
    if withdrawn(topic):
        raise Refusal("withdrawn", f"{topic.name} was withdrawn, and is not in play.", field="page")
    return topic


def add_reply(move: Move, asked: Asked, reply: Reply, *next_questions: Question) -> Topic:
    question = replace(asked.question, replies=(*asked.question.replies, reply))
    topic = with_question(asked.page, asked.number, question, *next_questions)
    move.save(topic)
    return topic


def _answerer(move: Move) -> str:
    if not move.actor.may(Right.PLAY):
        move.refuse("who-answers", f"It is for {Right.PLAY} to say what is true.")
    return move.actor.name


class Ask(Action):
    """Ask about somebody or something. Leave it for an answer, give that now, or call it a Mystery."""

    action = "ask"
    label = "Ask a question"
    right = Right.TAKE_PART

    page: TopicId
    question: Line
    answer: OptionalLine = ""
    """If it is already known."""
    mystery: bool = False
    """It is a Mystery, left for play to answer."""

    def play(self, move: Move) -> str:
        topic = in_play(move, self.page)
        number, question = self.turn(move, topic)
        question, told = replace(question, text=self.question), f"{move.actor.name} asked about {topic.name}."
        if self.answer or self.mystery:
            by = self.answered_by(move, topic)
            question = replace(question, replies=(verdict(move, by, self.answer, self.mystery),))
            told += f" {by} {'called it a Mystery' if self.mystery else 'answered'}."
        move.save(with_question(topic, number, question))
        return told

    def turn(self, move: Move, topic: Topic) -> tuple[int, Question]:
        """The question that this is to be, and its place on the page."""
        return len(topic.questions) + 1, Question(asked_by=move.actor.name)

    def answered_by(self, move: Move, topic: Topic) -> str:
        return _answerer(move)


class OnAQuestion(Action):
    right = Right.TAKE_PART

    page: TopicId
    number: Annotated[int | None, Subject] = None
    """Which of the page's questions, from 1. It is only needed when several are waiting."""
    key: Annotated[OptionalName, Carried] = ""
    """In place of `number`: the question's own key, which a prompt gives, and which holds if it moves."""

    def chosen(self, move: Move, fits: Callable[[Question], bool], what: str) -> Asked:
        topic = in_play(move, self.page)
        found = [each for each in meant(topic, self.key, self.number) if fits(each.question)]
        if not found:
            raise Stale(f"{topic.name} has no such {what} now. Look again.")
        if len(found) > 1 and not self.key:
            numbers = listed((str(each.number) for each in found), "or")
            raise Refusal("question", f"Say which {what} you mean: number {numbers}.", field="number")
        return found[0]

    def waiting(self, move: Move) -> Asked:
        return self.chosen(move, lambda question: question.open and bool(question.text), "open question")


def settle(move: Move, asked: Asked, reply: Reply) -> str:
    about = f"{asked.question.asked_by}'s question about {add_reply(move, asked, reply).name}"
    return f"{reply.by} answered {about}." if reply.text else f"{reply.by} called {about} a Mystery."


class Answer(OnAQuestion):
    """Answer a question, or leave a good one unanswered as a Mystery."""

    action = "answer"
    label = "Answer"

    answer: OptionalLine = ""
    mystery: bool = False
    """Call it a Mystery instead."""

    def play(self, move: Move) -> str:
        asked, answer = self.waiting(move), "" if self.mystery else self.answer
        return settle(move, asked, verdict(move, _answerer(move), answer, self.mystery))


class WithdrawQuestion(OnAQuestion):
    """Take back a question that has no answer yet, or decline to ask one."""

    action = "withdraw-question"
    label = "Withdraw a question"

    def play(self, move: Move) -> str:
        def mine(question: Question) -> bool:
            return question.open and any(map(move.actor.is_, (question.asked_by, question.in_place_of)))

        asked = self.chosen(move, mine, "open question of yours")
        if asked.question.text:
            add_reply(move, asked, Reply(by=move.actor.name, verb=Verb.WITHDRAWS))
        else:
            move.save(with_question(asked.page, asked.number))
        return f"{move.actor.name} withdrew a question about {asked.page.name}."


class SolveMystery(OnAQuestion):
    """Give a Mystery its answer at last. The record keeps that it was a Mystery, and when it was solved."""

    action = "solve-mystery"
    label = "Solve a Mystery"

    answer: Line

    def solver(self, move: Move, asked: Asked) -> str:
        return _answerer(move)

    def play(self, move: Move) -> str:
        asked = self.chosen(move, lambda question: question.unsolved, "Mystery")
        reply = Reply(by=self.solver(move, asked), verb=Verb.SOLVES, text=self.answer, session=move.session)
        return f"{move.actor.name} solved a Mystery of {add_reply(move, asked, reply).name}."


def prompts(world: World) -> Iterator[Prompt]:
    """The latest few, since a long campaign leaves many questions lying open."""
    for topic, _, question in islice(latest_open(world), _MOST_PROMPTS):
        text = f"Answer {question.asked_by}'s question about {topic.name}"
        for name in keepers(world, topic):
            if question.text and not same(name, question.asked_by):
                yield Prompt(name, text, topic.id, Answer.action, {"page": topic.id, "key": question.key})
