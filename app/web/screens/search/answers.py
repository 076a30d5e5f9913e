"""A Mystery as the desk and a search show it."""

from dataclasses import dataclass

from app.campaign.links import appearances, ties
from app.pages.kinds.topic import question_anchor
from app.rules.games import game_of
from app.rules.questions import Asked
from app.rules.record import Markdown, Page
from app.rules.scene import Link
from app.rules.seat import Right, Seat
from app.rules.ties import ends
from app.rules.world import World
from app.web.screens.browsing.browse import pictured
from app.web.screens.cards import Card, card, card_for

_MOST_SHOWN = 6


@dataclass(frozen=True, slots=True)
class Mystery:
    page: Card
    number: int
    key: str
    anchor: str
    question: Markdown
    asked_by: str
    called_by: str
    called_in: Card | None
    touched_in: Card | None
    """The last session in which its page appeared."""
    linked_to: list[Card]
    answer: Markdown
    solved_by: str
    solved_in: Card | None
    solvable: bool
    """By the seat that is looking."""


def _ends(world: World, link: Link) -> list[Page]:
    return [world.need(end, Page) for end in ends(world, link)]


def mystery(world: World, seat: Seat, asked: Asked) -> Mystery:
    page, number, question = asked
    called, answer = question.mystery, question.answer
    assert called
    if isinstance(page, Link):
        linked = [card(end) for end in _ends(world, page)]
    else:
        linked = [card_for(world, tie.key) for tie in ties.links_of(world, page.id)[:_MOST_SHOWN]]
    controls = any(map(seat.is_, game_of(world).controllers(world, page)))
    return Mystery(
        page=pictured(world, page),
        number=number,
        key=question.key,
        anchor=question_anchor(number),
        question=question.text,
        asked_by=question.asked_by,
        called_by=called.by,
        called_in=card_for(world, called.session) if called.session else None,
        touched_in=next((card_for(world, each) for each in appearances.sessions_of(world, page.id)), None),
        linked_to=linked,
        answer=answer.text if answer else "",
        solved_by=answer.by if answer else "",
        solved_in=card_for(world, answer.session) if answer and answer.session else None,
        solvable=not answer and (controls or seat.may(Right.KEEP)),
    )
