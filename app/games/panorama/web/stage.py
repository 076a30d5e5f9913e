"""The table screen. It follows the latest public move, and between moves rests on the scene or the seeds."""

from dataclasses import dataclass
from itertools import takewhile

from app.campaign.storage.history import Change
from app.games.panorama.rules import conflicts, seeding
from app.games.panorama.rules.record import Conflict
from app.games.panorama.rules.table import Phase, phase
from app.games.panorama.web import ballots, contests, phases
from app.rules.character import Character, Trait
from app.rules.element import Element, Question, Topic
from app.rules.links import ends
from app.rules.questions import authors, withdrawn
from app.rules.scene import Link, Scene
from app.rules.world import World
from app.web.http.visit import Data, Visit
from app.web.screens.cards import Card, card
from app.web.screens.world.scenes import in_play

_MOST_SEEDS = 24
_LOOK_BACK = 8
"""How many moves that show nothing themselves, such as a change to the roster, leave the screen as it is."""
_BUYING = ("add-trait", "raise-trait", "cap-trait")
_JUDGING = ("apply-reputation", "settle-reputations")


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


def _exhibit(world: World, topic: Topic, touched: Question | None) -> Exhibit:
    shown = ends(world, topic) if isinstance(topic, Link) and not topic.picture else [topic]
    standing = [each for each in topic.questions if not each.withdrawn]
    character = topic if isinstance(topic, Character) else None
    return Exhibit(
        card=card(topic),
        pictures=[card(each) for each in shown],
        credit=topic.picture_credit,
        brought_by=tuple(filter(None, authors(topic))),
        seed=isinstance(topic, Element) and bool(topic.seed_of),
        question=touched
        or next((each for each in standing if each.open), standing[-1] if standing else None),
        traits=character.traits if character else (),
        ballot=ballots.ballot_on(world, character) if character else None,
    )


def _touched(visit: Visit, change: Change, topic: Topic) -> Question | None:
    """The question that a move asked or replied to."""
    record = visit.campaign.record
    text = next((each.before for each in record.history.revisions(change) if each.page == topic.id), None)
    before = record.read(topic.id, text)
    known = before.questions if isinstance(before, Topic) else ()
    return next((each for each in topic.questions if each not in known and not each.withdrawn), None)


def _subject(world: World, change: Change) -> Topic | Conflict | Scene | None:
    """What a move puts on the screen. A trait that is revealed during a conflict belongs to that."""
    page = world.page(change.page)
    if isinstance(page, Character) and change.action in _BUYING:
        return next(iter(conflicts.conflicts_of(world, page)), page)
    if isinstance(page, Topic):
        return None if withdrawn(page) or phase(world) is Phase.SETUP else page
    return page if isinstance(page, Conflict | Scene) else None


def table(visit: Visit) -> Data:
    world, turn = visit.world, seeding.turn_now(visit.world)
    latest = visit.campaign.history.latest(visit.seat, _LOOK_BACK)
    in_this_phase = takewhile(lambda each: each.action != "set-phase", latest)
    shown = ((each, subject) for each in in_this_phase if (subject := _subject(world, each)))
    change, subject = next(shown, (None, next(iter(conflicts.open_conflicts(world)), None)))
    touched = _touched(visit, change, subject) if change and isinstance(subject, Topic) else None
    if turn and turn.waiting_on and not touched:
        subject = turn.waiting_on
    seeds = (turn.images or turn.own_images) if turn else seeding.seeds(world)
    fought = subject if isinstance(subject, Conflict) and not subject.called_off else None
    return {
        "progress": phases.progress(world),
        "exhibit": _exhibit(world, subject, touched) if isinstance(subject, Topic) else None,
        "contest": fought and contests.contest(visit, fought),
        "judging": bool(change and change.action in _JUDGING),
        "scene": in_play(world),
        "seeds": [card(each, " and ".join(each.seed_of)) for each in seeds[:_MOST_SEEDS]],
    }
