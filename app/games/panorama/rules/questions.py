"""Questions: who answers them, which are waiting, and the Mysteries that they leave."""

from collections.abc import Iterator

from app.games.panorama.rules import table
from app.games.panorama.rules.experts import expert_on, needs_new_ruling
from app.games.panorama.rules.points import stood_questioning
from app.rules import inherited
from app.rules.character import Character
from app.rules.element import Element, Question, Reply, Topic, Verb, last, plain
from app.rules.game import Prompt
from app.rules.names import fold, same
from app.rules.questions import Asked, authors, keepers, numbered, present, withdrawn
from app.rules.record import Finding
from app.rules.scene import Link
from app.rules.world import World, index

_WORDS_QUOTED = 12
_MOST_PROMPTS = 3
_ANSWERING = (Verb.ANSWERS, Verb.CALLS_MYSTERY, Verb.SUGGESTS, Verb.PROPOSES, Verb.PROPOSES_MYSTERY)


def on_trial(topic: Topic) -> bool:
    """An element or link that enters play, and earns its point, once a question about it is answered."""
    earns = isinstance(topic, Link) or (isinstance(topic, Element) and not topic.seed_of)
    author = authors(topic)[0]
    return earns and bool(author) and not withdrawn(topic) and not stood_questioning(topic, author)


def controllers(world: World, topic: Topic) -> list[str]:
    """Who answers questions about it: its Expert's creator, or else whoever brought it, or else the GM."""
    character = expert_on(world, topic) if isinstance(topic, Element) else topic
    if not isinstance(character, Character):
        return keepers(world, topic)
    return present(world, (inherited.creator(world, character),)) or present(world, (world.start.gm,))


def answerers(world: World, topic: Topic, asker: str) -> list[str]:
    """Its controllers, the asker aside. If control has passed to the asker, its authors answer."""
    others = [name for name in controllers(world, topic) if not same(name, asker)]
    return others or [name for name in present(world, authors(topic)) if not same(name, asker)]


def proposal(question: Question) -> Reply | None:
    """The answer on the table, where several must agree."""
    return last(question.replies, Verb.PROPOSES, Verb.PROPOSES_MYSTERY)


def yet_to_agree(world: World, topic: Topic, question: Question) -> list[str]:
    agreed: list[str] = []
    for reply in question.replies:
        if reply.verb in (Verb.PROPOSES, Verb.PROPOSES_MYSTERY):
            agreed = [reply.by]
        elif reply.verb is Verb.AGREES:
            agreed.append(reply.by)
    return [name for name in answerers(world, topic, question.asked_by) if not table.among(name, agreed)]


def _prompts_for(world: World, topic: Topic, question: Question) -> Iterator[Prompt]:
    def prompt(who: str, text: str, action: str, **more: str) -> Prompt:
        return Prompt(who, text, topic.id, action, {"page": topic.id, "key": question.key, **more})

    asker = question.asked_by
    if not question.text:
        yield Prompt(asker, f"Ask a question about {topic.name}", topic.id, "ask", {"page": topic.id})
        return
    if not (answering := answerers(world, topic, asker)):
        yield prompt(asker, f"You now control {topic.name}, so withdraw your question", "withdraw-question")
    elif (offer := proposal(question)) and (waited_for := yet_to_agree(world, topic, question)):
        for name in waited_for:
            yield prompt(
                name,
                f"Agree to {offer.by}'s answer about {topic.name}, or give another",
                "agree",
                to=offer.text,
            )
    else:
        for name in answering:
            yield prompt(name, f"Answer {asker}'s question about {topic.name}", "answer")
    if isinstance(topic, Element) and needs_new_ruling(world, topic):
        text = f"The Expert on {topic.name} has been overtaken: choose the new one"
        yield Prompt(world.start.gm, text, topic.id, "rule-expert", {"element": topic.id})


@index(Topic)
def _waiting_for(world: World, topic: Topic) -> Iterator[tuple[str, Prompt]]:
    for each in [] if withdrawn(topic) else numbered(topic):
        if each.question.open:
            yield from ((fold(prompt.who), prompt) for prompt in _prompts_for(world, topic, each.question))


def prompts(world: World) -> Iterator[Prompt]:
    """Each participant's latest few, since a long campaign leaves many questions lying open."""
    for name in world.start.named():
        waiting = world.bucket(_waiting_for, fold(name))
        latest = [prompt for page_id in list(waiting)[-_MOST_PROMPTS:] for prompt in waiting[page_id]]
        yield from latest[-_MOST_PROMPTS:]


def subject_of(asked: Asked) -> str:
    """A ruling quotes its opening words, since its place can change. Older rulings give the place."""
    by_place = f"question {asked.number}"
    if any(same(ruling.subject, by_place) for ruling in asked.page.rulings):
        return by_place
    return f"question “{' '.join(plain(asked.question.text).split()[:_WORDS_QUOTED])}”"


def audit(world: World, topic: Topic) -> Iterator[Finding]:
    for asked in numbered(topic):
        question, asker, subject = asked.question, asked.question.asked_by, subject_of(asked)
        yield from table.strangers(world, topic, question, asker, question.in_place_of)
        for reply in question.replies:
            yield from table.strangers(world, topic, reply, reply.by)
            if reply.verb in _ANSWERING and same(reply.by, asker):
                message = f"{asker} asked this question, and so takes no part in answering it."
                yield topic.error("asker", reply, message, subject)
            elif (
                isinstance(topic, Character)
                and reply.verb is Verb.ANSWERS
                and not same(reply.by, creator := inherited.creator(world, topic))
            ):
                message = f"{creator} created {topic.name}, and so answers questions about them."
                yield topic.warning("who-answers", reply, message, subject)
