"""Introducing an element and finding a link. Each earns a point once somebody else's question is answered."""

from collections.abc import Iterator
from dataclasses import replace

from app.games.panorama.rules import links, questions, table
from app.games.panorama.rules.art import Pictured
from app.games.panorama.rules.inputs import Somebody
from app.rules.element import Element, Question, Topic
from app.rules.game import Prompt
from app.rules.inputs import OptionalLine
from app.rules.links import by_end
from app.rules.move import Action, Move
from app.rules.moves import elements
from app.rules.moves.asking import in_play, verdict
from app.rules.moves.inputs import TopicId
from app.rules.names import fold
from app.rules.questions import authors
from app.rules.record import Finding, Page
from app.rules.refusal import Refusal
from app.rules.scene import Link
from app.rules.ties import between
from app.rules.world import World, index


def _asker(move: Move, name: str) -> str:
    asker = move.participant(name, "asker").name
    if move.actor.is_(asker):
        raise Refusal("asker", "Choose somebody else to ask the question.", field="asker")
    return asker


class _Questioned(Action):
    asker: Somebody
    """Who asks you a question about it."""
    question: OptionalLine = ""
    """If they have already asked it aloud. Otherwise they are prompted."""
    answer: OptionalLine = ""
    mystery: bool = False
    """You call it a Mystery instead of answering."""

    def first_question(self, move: Move) -> Question:
        question = Question(asked_by=_asker(move, self.asker), text=self.question)
        if not (self.answer or self.mystery):
            return question
        if not self.question:
            raise Refusal("answer", "Write the question that this answers.", field="question")
        return replace(question, replies=(verdict(move, move.actor.name, self.answer, self.mystery),))


def _outcome(question: Question) -> str:
    if question.settled:
        return "."
    return f". {question.asked_by} " + ("has asked about it." if question.text else "is to ask about it.")


class IntroduceElement(elements.IntroduceElement, _Questioned, Pictured):
    """Present a picture of something in the world. Answer one question about it, and you earn a point."""

    def play(self, move: Move) -> str:
        question = self.first_question(move)
        move.save(replace(self.element(move), questions=(question,)))
        return f"{move.actor.name} introduced {self.name}{_outcome(question)}"


class FindLink(elements.FindLink, _Questioned):
    """Say how two things in play are connected. Answer one question about it, and you earn a point."""

    def end(self, move: Move, page: str, field: str) -> Page:
        end = super().end(move, page, field)
        if isinstance(end, Topic) and end.questions and questions.on_trial(end):
            move.refuse("not-in-play", f"{end.name} enters play once its question is answered.", field=field)
        return end

    def play(self, move: Move) -> str:
        link = self.link(move)
        pair = frozenset(end.id for end in link.between)
        if first := move.world.find(links.link_between(move.world, pair), Link):
            message = f"These two are already linked: {first.name}. Ask a question about that link instead."
            move.refuse(links.PAIR, message, field="other")
        question = self.first_question(move)
        move.save(replace(link, questions=(question,)))
        return f"{move.actor.name} linked {between(link)}{_outcome(question)}"


class _OnTrial(Action):
    page: TopicId

    def mine_on_trial(self, move: Move) -> Element | Link:
        topic = in_play(move, self.page)
        if not (isinstance(topic, Element | Link) and questions.on_trial(topic)):
            raise Refusal("in-play", f"{topic.name} is already in play.", field="page")
        if not move.actor.is_(author := authors(topic)[0]):
            move.refuse("author", f"{author} brought {topic.name}, so this is their choice.")
        return topic


class ChooseAsker(_OnTrial):
    """Choose who asks the question that brings your element or link into play."""

    action = "choose-asker"
    label = "Choose who asks"

    asker: Somebody

    def play(self, move: Move) -> str:
        topic, asker = self.mine_on_trial(move), _asker(move, self.asker)
        asked = tuple(question for question in topic.questions if question.text)
        move.save(replace(topic, questions=(*asked, Question(asked_by=asker))))
        return f"{move.actor.name} chose {asker} to ask about {topic.name}."


class Withdraw(_OnTrial):
    """Give up an element or link whose question you cannot answer. It never enters play."""

    action = "withdraw"
    label = "Withdraw it"

    def play(self, move: Move) -> str:
        topic = self.mine_on_trial(move)
        if linked := move.world.values(by_end, topic.id):
            message = f"The link {linked[0].name} rests on {topic.name}. Have somebody ask about it."
            move.refuse("linked", message)
        move.save(replace(topic, withdrawn=True))
        return f"{move.actor.name} withdrew {topic.name}."


@index(Topic)
def _unasked(world: World, topic: Topic) -> Iterator[tuple[str, str]]:
    if questions.on_trial(topic) and not any(question.open for question in topic.questions):
        yield fold(authors(topic)[0]), topic.id


def prompts(world: World) -> Iterator[Prompt]:
    """One each at a time, since a campaign typed on the wiki may have a great many."""
    for name in table.order_of_play(world):
        if page_id := world.summary(_unasked, fold(name), _first):
            text = f"Choose who asks about {world.need(page_id, Topic).name}, to earn its point"
            yield Prompt(name, text, page_id, "choose-asker", {"page": page_id})


def _first(page_ids: list[str]) -> str:
    return min(page_ids, default="")


def audit(world: World, element: Element) -> Iterator[Finding]:
    yield from table.strangers(world, element, "introduced_by", element.introduced_by)
    if element.seed_of and element.introduced_by:
        message = "A seed image earns no point. Keep “Seed of” or “Introduced by”, not both."
        yield element.warning("seeds", "introduced_by", message)
