"""A proposal to adopt a character, and how its vote stands."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.games.panorama.rules import adoption
from app.rules.character import Character, Proposal
from app.rules.names import fold
from app.rules.world import World
from app.web.http.visit import Data, Visit
from app.web.screens.cards import Card, card


@dataclass(frozen=True, slots=True)
class Ballot:
    character: Card
    proposal: Proposal
    yes: list[str]
    no: list[str]
    awaited: list[str]
    tied: bool


def _ballot(world: World, character: Character, proposal: Proposal) -> Ballot:
    cast, names = adoption.votes(proposal), world.start.named()
    return Ballot(
        card(character),
        proposal,
        yes=[name for name in names if cast.get(fold(name)) is True],
        no=[name for name in names if cast.get(fold(name)) is False],
        awaited=adoption.yet_to_vote(world, proposal),
        tied=adoption.tied(proposal),
    )


def ballot_on(world: World, character: Character) -> Ballot | None:
    proposal = adoption.open_proposal(character)
    return _ballot(world, character, proposal) if proposal else None


def watched(visit: Visit) -> list[Ballot]:
    """The open votes that do not wait for this seat."""
    ballots = (_ballot(visit.world, *each) for each in adoption.open_proposals(visit.world))
    seat = visit.seat
    return [
        each
        for each in ballots
        if not (seat.gm if each.tied or not each.awaited else seat.name in each.awaited)
    ]


def about_vote(visit: Visit, given: Mapping[str, str]) -> Data:
    character = visit.world.find(given.get("character"), Character)
    ballot = character and ballot_on(visit.world, character)
    return {"ballot": ballot} if ballot else {}
