"""Asking and answering: suggestions, shared answers, Mysteries, and asking for another question."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from app.games.panorama.rules import questions, seeding, table
from app.games.panorama.rules.inputs import TopicId
from app.games.panorama.rules.questions import answerers
from app.rules.element import Element, Question, Reply, Topic, Verb, last
from app.rules.inputs import Carried, Line, OptionalLine
from app.rules.move import Action, Move
from app.rules.names import listed
from app.rules.questions import Asked, numbered, with_question, withdrawn
from app.rules.record import Markdown
from app.rules.refusal import NotAllowed, Refusal, Stale
from app.rules.seat import Right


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


class Ask(Action):
    """Ask about a picture. Whoever controls it must answer, or call it a Mystery."""

    action = "ask"
    label = "Ask a question"
    right = Right.TAKE_PART

    page: TopicId
    question: Line
    answer: OptionalLine = ""
    """For the record-keeper: the answer, if it has already been given aloud."""
    mystery: bool = False
    """For the record-keeper: it was called a Mystery."""

    def play(self, move: Move) -> str:
        topic, name = in_play(move, self.page), move.actor.name
        number, question = self._turn(move, topic)
        answering = answerers(move.world, topic, name)
        if not answering:
            raise Refusal(
                "own-image", f"{name} answers for {topic.name}, so somebody else must ask.", field="page"
            )
        question, told = replace(question, text=self.question), f"{name} asked about {topic.name}."
        if self.answer or self.mystery:
            if not move.typist.may(Right.KEEP):
                raise NotAllowed(f"Leave the answer to {listed(answering)}, or to the record-keeper.")
            question = replace(question, replies=(verdict(move, answering[0], self.answer, self.mystery),))
            told += f" {answering[0]} {'called it a Mystery' if self.mystery else 'answered'}."
        move.save(with_question(topic, number, question))
        return told

    def _turn(self, move: Move, topic: Topic) -> tuple[int, Question]:
        """The question that the actor was chosen to ask, or else a new one."""
        for _, number, question in numbered(topic):
            if question.open and not question.text and move.actor.is_(question.asked_by):
                return number, question
        if isinstance(topic, Element) and topic.seed_of:
            seeding.check_question(move, topic)
        return len(topic.questions) + 1, Question(asked_by=move.actor.name)


class _OnAQuestion(Action):
    right = Right.TAKE_PART

    page: TopicId
    number: Annotated[int | None, Carried] = None
    """Which of the page's questions, from 1. It is only needed when several are waiting."""

    def chosen(self, move: Move, fits: Callable[[Question], bool], what: str) -> Asked:
        topic = in_play(move, self.page)
        found = [
            each for each in numbered(topic) if fits(each.question) and self.number in (None, each.number)
        ]
        if not found:
            raise Stale(f"{topic.name} has no such {what} now. Look again.")
        if len(found) > 1:
            numbers = listed((str(each.number) for each in found), "or")
            raise Refusal("question", f"Say which {what} you mean: number {numbers}.", field="number")
        return found[0]

    def waiting(self, move: Move) -> Asked:
        return self.chosen(move, lambda question: question.open and bool(question.text), "open question")

    def mine_to_answer(self, move: Move) -> Asked:
        asked = self.waiting(move)
        _check_among(move, asked, answerers(move.world, asked.page, asked.question.asked_by))
        return asked


def _check_among(move: Move, asked: Asked, names: list[str]) -> None:
    if not table.among(move.actor.name, names):
        message = f"It is for {listed(names) or 'somebody else'} to answer about {asked.page.name}."
        move.refuse("who-answers", message, subject=f"question {asked.number}")


def _reply(move: Move, asked: Asked, reply: Reply, *next_questions: Question) -> Topic:
    question = replace(asked.question, replies=(*asked.question.replies, reply))
    topic = with_question(asked.page, asked.number, question, *next_questions)
    move.save(topic)
    return topic


def _settle(move: Move, asked: Asked, reply: Reply) -> str:
    after = _reply(move, asked, reply)
    about = f"{asked.question.asked_by}'s question about {after.name}"
    told = f"{reply.by} answered {about}." if reply.text else f"{reply.by} called {about} a Mystery."
    entered = questions.on_trial(asked.page) and not questions.on_trial(after)
    return f"{told} It is now in play." if entered else told


class Answer(_OnAQuestion):
    """Answer a question, or leave a good one unanswered as a Mystery. On a shared image, all must agree."""

    action = "answer"
    label = "Answer"

    answer: OptionalLine = ""
    mystery: bool = False
    """Call it a Mystery instead."""
    agreed: bool = False
    """For the record-keeper: everyone who shares the image has agreed aloud."""

    def play(self, move: Move) -> str:
        asked = self.mine_to_answer(move)
        reply = verdict(move, move.actor.name, self.answer, self.mystery)
        answering = answerers(move.world, asked.page, asked.question.asked_by)
        others = [name for name in answering if not move.actor.is_(name)]
        if others and not move.override and not (self.agreed and move.typist.may(Right.KEEP)):
            verb = Verb.PROPOSES_MYSTERY if self.mystery else Verb.PROPOSES
            _reply(move, asked, Reply(by=reply.by, verb=verb, text=reply.text))
            return f"{reply.by} proposed an answer about {asked.page.name}. {listed(others)} must agree."
        return _settle(move, asked, reply)


class Agree(_OnAQuestion):
    """Accept the answer proposed by somebody who shares the image with you."""

    action = "agree"
    label = "Agree"

    to: Annotated[str | None, Carried] = None
    """The proposed answer as you read it."""

    def play(self, move: Move) -> str:
        asked = self.mine_to_answer(move)
        offer = questions.proposal(asked.question)
        if not offer or self.to not in (None, offer.text):
            raise Stale("That answer is not the one on the table. Look again.")
        if any(
            not move.actor.is_(name)
            for name in questions.yet_to_agree(move.world, asked.page, asked.question)
        ):
            _reply(move, asked, Reply(by=move.actor.name, verb=Verb.AGREES))
            return f"{move.actor.name} agreed to {offer.by}'s answer about {asked.page.name}."
        return _settle(move, asked, verdict(move, move.actor.name, offer.text, not offer.text))


class AskForSuggestions(_OnAQuestion):
    """Invite ideas from everyone but the asker. The answer is still yours to choose."""

    action = "ask-for-suggestions"
    label = "Ask for suggestions"

    def play(self, move: Move) -> str:
        asked = self.mine_to_answer(move)
        if last(asked.question.replies, Verb.ASKS_FOR_SUGGESTIONS):
            raise Stale("Suggestions have already been asked for.")
        _reply(move, asked, Reply(by=move.actor.name, verb=Verb.ASKS_FOR_SUGGESTIONS))
        return f"{move.actor.name} would like suggestions about {asked.page.name}."


class Suggest(_OnAQuestion):
    """Suggest an answer, once suggestions are asked for. Until then, only signal that you have one."""

    action = "suggest"
    label = "Suggest an answer"

    suggestion: OptionalLine = ""
    """Leave it empty to signal that you have an idea."""

    def play(self, move: Move) -> str:
        asked, name = self.waiting(move), move.actor.name
        subject = f"question {asked.number}"
        if move.actor.is_(asked.question.asked_by):
            move.refuse("asker", f"{name} asked this question, and so makes no suggestions.", subject=subject)
        if self.suggestion and not last(asked.question.replies, Verb.ASKS_FOR_SUGGESTIONS):
            message = "Nobody has asked for suggestions. Leave it empty to signal that you have an idea."
            move.refuse("suggestions", message, subject=subject, field="suggestion")
        reply = Reply(
            by=name, verb=Verb.SUGGESTS if self.suggestion else Verb.HAS_AN_IDEA, text=self.suggestion
        )
        if reply in asked.question.replies:
            raise Stale("You have already said so.")
        _reply(move, asked, reply)
        return f"{name} has {'a suggestion' if self.suggestion else 'an idea'} about {asked.page.name}."


class AskForAnother(_OnAQuestion):
    """Turn down a question that leads nowhere. It does not count, and the asker tries again."""

    action = "ask-for-another"
    label = "Ask for another question"

    def play(self, move: Move) -> str:
        asked = self.mine_to_answer(move)
        _reply(move, asked, Reply(by=move.actor.name, verb=Verb.ASKS_FOR_ANOTHER), *_asking_again(asked))
        return (
            f"{move.actor.name} asked {asked.question.asked_by} for another question about {asked.page.name}."
        )


def _asking_again(asked: Asked) -> list[Question]:
    """An element or link still needs its question. In seeding, the turn simply comes back."""
    return [Question(asked_by=asked.question.asked_by)] if questions.on_trial(asked.page) else []


class WithdrawQuestion(_OnAQuestion):
    """Take back a question that has no answer yet, or decline to ask one."""

    action = "withdraw-question"
    label = "Withdraw a question"

    def play(self, move: Move) -> str:
        def mine(question: Question) -> bool:
            return question.open and table.among(move.actor.name, (question.asked_by, question.in_place_of))

        asked = self.chosen(move, mine, "open question of yours")
        if asked.question.text:
            _reply(move, asked, Reply(by=move.actor.name, verb=Verb.WITHDRAWS))
        else:
            move.save(with_question(asked.page, asked.number))
        return f"{move.actor.name} withdrew a question about {asked.page.name}."


class SolveMystery(_OnAQuestion):
    """Give a Mystery its answer at last. The record keeps that it was a Mystery, and when it was solved."""

    action = "solve-mystery"
    label = "Solve a Mystery"

    answer: Line

    def play(self, move: Move) -> str:
        asked = self.chosen(move, lambda question: question.unsolved, "Mystery")
        if not move.actor.gm:
            _check_among(move, asked, questions.controllers(move.world, asked.page))
        _reply(
            move, asked, Reply(by=move.actor.name, verb=Verb.SOLVES, text=self.answer, session=move.session)
        )
        return f"{move.actor.name} solved a Mystery of {asked.page.name}."
