"""Asking and answering: suggestions, shared answers, Mysteries, and asking for another question."""

from typing import Annotated

from app.games.panorama.rules import questions, seeding, table
from app.games.panorama.rules.questions import answerers
from app.rules.element import Element, Question, Reply, Topic, Verb, last
from app.rules.inputs import Carried, OptionalLine
from app.rules.move import Move
from app.rules.moves import asking
from app.rules.moves.asking import add_reply, verdict
from app.rules.names import listed
from app.rules.questions import Asked, numbered
from app.rules.refusal import NotAllowed, Refusal, Stale
from app.rules.seat import Right


class Ask(asking.Ask):
    """Ask about a picture. Whoever controls it must answer, or call it a Mystery."""

    answer: OptionalLine = ""
    """For the record-keeper: the answer, if it has already been given aloud."""
    mystery: bool = False
    """For the record-keeper: it was called a Mystery."""

    def turn(self, move: Move, topic: Topic) -> tuple[int, Question]:
        """The question that the actor was chosen to ask, or else a new one."""
        name = move.actor.name
        chosen = (each for each in numbered(topic) if each.question.open and not each.question.text)
        mine = next((each for each in chosen if move.actor.is_(each.question.asked_by)), None)
        if not mine and isinstance(topic, Element) and topic.seed_of:
            seeding.check_question(move, topic)
        if not answerers(move.world, topic, name):
            raise Refusal(
                "own-image", f"{name} answers for {topic.name}, so somebody else must ask.", field="page"
            )
        return (mine.number, mine.question) if mine else super().turn(move, topic)

    def answered_by(self, move: Move, topic: Topic) -> str:
        answering = answerers(move.world, topic, move.actor.name)
        if not move.typist.may(Right.KEEP):
            raise NotAllowed(f"Leave the answer to {listed(answering)}, or to the record-keeper.")
        return answering[0]


class _OnAQuestion(asking.OnAQuestion):
    def mine_to_answer(self, move: Move) -> Asked:
        asked = self.waiting(move)
        _check_among(move, asked, answerers(move.world, asked.page, asked.question.asked_by))
        return asked


def _check_among(move: Move, asked: Asked, names: list[str]) -> None:
    if not table.among(move.actor.name, names):
        message = f"It is for {listed(names) or 'somebody else'} to answer about {asked.page.name}."
        move.refuse("who-answers", message, subject=questions.subject_of(asked))


def _settle(move: Move, asked: Asked, reply: Reply) -> str:
    told, after = asking.settle(move, asked, reply), move.pages[asked.page.id]
    entered = questions.on_trial(asked.page) and isinstance(after, Topic) and not questions.on_trial(after)
    return f"{told} It is now in play." if entered else told


class Answer(_OnAQuestion, asking.Answer):
    """Answer a question, or leave a good one unanswered as a Mystery. On a shared image, all must agree."""

    agreed: bool = False
    """For the record-keeper: everyone who shares the image has agreed aloud."""

    def play(self, move: Move) -> str:
        asked = self.mine_to_answer(move)
        reply = verdict(move, move.actor.name, "" if self.mystery else self.answer, self.mystery)
        answering = answerers(move.world, asked.page, asked.question.asked_by)
        others = [name for name in answering if not move.actor.is_(name)]
        if others and not move.override and not (self.agreed and move.typist.may(Right.KEEP)):
            verb = Verb.PROPOSES_MYSTERY if self.mystery else Verb.PROPOSES
            add_reply(move, asked, Reply(by=reply.by, verb=verb, text=reply.text))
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
            add_reply(move, asked, Reply(by=move.actor.name, verb=Verb.AGREES))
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
        add_reply(move, asked, Reply(by=move.actor.name, verb=Verb.ASKS_FOR_SUGGESTIONS))
        return f"{move.actor.name} would like suggestions about {asked.page.name}."


class Suggest(_OnAQuestion):
    """Suggest an answer, once suggestions are asked for. Until then, only signal that you have one."""

    action = "suggest"
    label = "Suggest an answer"

    suggestion: OptionalLine = ""
    """Leave it empty to signal that you have an idea."""

    def play(self, move: Move) -> str:
        asked, name = self.waiting(move), move.actor.name
        subject = questions.subject_of(asked)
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
        add_reply(move, asked, reply)
        return f"{name} has {'a suggestion' if self.suggestion else 'an idea'} about {asked.page.name}."


class AskForAnother(_OnAQuestion):
    """Turn down a question that leads nowhere. It does not count, and the asker tries again."""

    action = "ask-for-another"
    label = "Ask for another question"

    def play(self, move: Move) -> str:
        asked = self.mine_to_answer(move)
        add_reply(move, asked, Reply(by=move.actor.name, verb=Verb.ASKS_FOR_ANOTHER), *_asking_again(asked))
        return (
            f"{move.actor.name} asked {asked.question.asked_by} for another question about {asked.page.name}."
        )


def _asking_again(asked: Asked) -> list[Question]:
    """An element or link still needs its question. In seeding, the turn simply comes back."""
    return [Question(asked_by=asked.question.asked_by)] if questions.on_trial(asked.page) else []


class SolveMystery(asking.SolveMystery):
    """Give a Mystery its answer at last. That is for whoever controls its picture, or for the GM."""

    def solver(self, move: Move, asked: Asked) -> str:
        if not move.actor.gm:
            _check_among(move, asked, questions.controllers(move.world, asked.page))
        return move.actor.name
