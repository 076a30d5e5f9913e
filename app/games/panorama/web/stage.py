"""The table screen. It follows the latest public move, and between moves rests on the scene or the seeds."""

from dataclasses import dataclass

from app.campaign.storage.history import Change
from app.games.panorama.rules import adoption, seeding
from app.games.panorama.rules.table import Phase, phase
from app.games.panorama.web import ballots, contests, phases, scenes
from app.rules.character import Character, Trait
from app.rules.element import Element, Question, Topic
from app.rules.links import ends
from app.rules.questions import authors, withdrawn
from app.rules.scene import Link
from app.rules.world import World
from app.web.http.visit import Data, Visit
from app.web.screens.cards import Card, card
from app.web.screens.world.scenes import in_play

_MOST_SEEDS = 24


@dataclass(frozen=True, slots=True)
class Exhibit:
    """The picture in play, or for a link its two."""

    card: Card
    pictures: list[Card]
    credit: str
    brought_by: tuple[str, ...]
    seed: bool
    question: Question | None
    traits: tuple[Trait, ...]
    ballot: ballots.Ballot | None


def _exhibit(world: World, topic: Topic) -> Exhibit:
    shown = ends(world, topic) if isinstance(topic, Link) and not topic.picture else [topic]
    standing = [each for each in topic.questions if not each.withdrawn]
    character = topic if isinstance(topic, Character) else None
    return Exhibit(
        card=card(topic),
        pictures=[card(each) for each in shown],
        credit=topic.picture_credit,
        brought_by=tuple(filter(None, authors(topic))),
        seed=isinstance(topic, Element) and bool(topic.seed_of),
        question=next((each for each in standing if each.open), standing[-1] if standing else None),
        traits=character.traits if character else (),
        ballot=ballots.ballot_on(world, character) if character else None,
    )


def _is_waiting(topic: Topic) -> bool:
    proposed = isinstance(topic, Character) and adoption.open_proposal(topic)
    return bool(proposed) or any(question.open for question in topic.questions)


def _in_focus(world: World, latest: list[Change], turn: seeding.Turn | None, busy: bool) -> Topic | None:
    """While a conflict is on, only a question or a vote takes the screen from it."""
    topic = world.find(latest[0].page, Topic) if latest else None
    if topic and withdrawn(topic):
        topic = None
    if topic and _is_waiting(topic):
        return topic
    if turn and turn.waiting_on:
        return turn.waiting_on
    return None if busy or phase(world) is Phase.SETUP else topic


def table(visit: Visit) -> Data:
    world, turn = visit.world, seeding.turn_now(visit.world)
    latest = visit.campaign.history.latest(visit.seat, 1)
    live = scenes.live_conflicts(world, latest)
    topic = _in_focus(world, latest, turn, busy=bool(live))
    seeds = (turn.images or turn.own_images) if turn else seeding.seeds(world)
    return {
        "progress": phases.progress(world),
        "exhibit": topic and _exhibit(world, topic),
        "contest": contests.contest(visit, live[0]) if live and not topic else None,
        "scene": in_play(world),
        "seeds": [card(each, " and ".join(each.seed_of)) for each in seeds[:_MOST_SEEDS]],
    }
