"""A conflict as one seat sees it: a `Contest`, which its page, the home and the table screen all draw.

A side has contenders, one for each row of bids. A contender's offers are what they could invoke, and a
hand is one player's part in the Schema roll.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from app.games.panorama.rules import conflicts, dice, fate, points, purse, reputation, witnesses
from app.games.panorama.rules.bidding import invoked
from app.games.panorama.rules.conflicts import Stage
from app.games.panorama.rules.dice import HiddenDanger
from app.games.panorama.rules.record import Bid, Conflict, Seal, Stake
from app.rules.character import BRAGGART, Character, ReputationChange
from app.rules.game import Prompt
from app.rules.names import same
from app.rules.scene import Scene, current_scene
from app.rules.world import World
from app.web.http.visit import Data, Visit
from app.web.screens.cards import Card, card, card_for, paged

_USUAL_BIDS = (0, 1, 2, 3, 5, 10)


@dataclass(frozen=True, slots=True)
class Offer:
    trait: str
    reputation: bool
    most: int
    invoked: int
    vetoed: bool
    capped: bool


@dataclass(frozen=True, slots=True)
class Contender:
    card: Card
    director: str
    bid: Bid
    known_as: Card | None
    braggart: int
    """That of whoever they are known as."""
    fate: int
    """What a revealed bid adds."""
    offers: list[Offer]


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    total: int
    ahead: bool
    won: bool
    contenders: list[Contender]


@dataclass(frozen=True, slots=True)
class Bidder:
    name: str
    side: str
    sealed: bool
    pool: int
    total: int
    to_lead: int
    amounts: dict[int, str]
    """Some bids to choose from, each with its arithmetic."""
    own_bid: str
    """The sealed bid's arithmetic, for its bidder alone."""
    multiplier: int = conflicts.FATE_MULTIPLIER


@dataclass(frozen=True, slots=True)
class Hand:
    player: str
    won: bool
    dice: int
    bonus: int
    """How many of a winner's dice the GM granted."""
    owes_a_roll: bool
    faces: tuple[int, ...] | None
    stakes: dict[int, Stake]
    """By their row's number."""
    hidden: list[HiddenDanger]


@dataclass(frozen=True, slots=True)
class Verdict:
    """A change to a reputation, proposed or made."""

    card: Card
    change: ReputationChange


@dataclass(frozen=True, slots=True)
class Contest:
    card: Card
    conflict: Conflict
    stage: Stage
    backdrop: str
    """The picture of the place, which stands in for an obstacle's."""
    sides: list[Side]
    waiting: list[Prompt]
    bidders: list[Bidder]
    hands: list[Hand]
    proposed: list[Verdict]
    applied: list[Verdict]

    @property
    def characters(self) -> list[Contender]:
        """The contenders that are not obstacles."""
        return [each for side in self.sides for each in side.contenders if each.card.id]


def _offers(world: World, conflict: Conflict, bid: Bid, owner: Character, said: bool) -> Iterator[Offer]:
    for trait in owner.traits:
        most = reputation.in_conflict(world, conflict, bid, trait.name) if said else trait.rating
        used = invoked(bid, trait.name, said)
        if (most or used) and not same(trait.name, BRAGGART):
            amount, vetoed = (used.amount, used.vetoed) if used else (0, False)
            yield Offer(trait.name, said, most, amount, vetoed, trait.capped)


def _contender(world: World, conflict: Conflict, bid: Bid) -> Contender:
    character = conflicts.character_of(world, bid)
    known_as, offers = world.find(bid.known_as, Character), []
    if character and conflicts.stage(conflict) is Stage.BIDDING:
        offers = list(_offers(world, conflict, bid, character, said=False))
        offers += _offers(world, conflict, bid, known_as, said=True) if known_as else ()
    return Contender(
        card(character) if character else Card("", bid.who.label or bid.who.id),
        conflicts.director_of(world, bid),
        bid,
        card(known_as) if known_as else None,
        known_as.rating(BRAGGART) if known_as else 0,
        conflicts.fate_gain(bid),
        offers,
    )


def _sides(world: World, conflict: Conflict) -> Iterator[Side]:
    ahead = conflicts.leaders(conflict)
    for name, total in conflicts.totals(conflict).items():
        contenders = [_contender(world, conflict, bid) for bid in conflict.bids if same(bid.side, name)]
        yield Side(name, total, ahead == [name], same(name, conflict.winner), contenders)


def _bidders(visit: Visit, conflict: Conflict, sides: list[Side]) -> Iterator[Bidder]:
    for side in sides:
        for bid in (each.bid for each in side.contenders if each.bid.fate in (Seal.AWAITED, Seal.SEALED)):
            pool = max(0, points.fate_pool(visit.world, bid.fate_by))
            to_lead = conflicts.fate_to_lead(conflict, side.name)
            amounts = {each: fate.arithmetic(each) for each in _USUAL_BIDS if each <= pool}
            own = purse.sealed(visit.vault, conflict, bid)
            own_bid = fate.arithmetic(own.points) if own else ""
            sealed = bid.fate is Seal.SEALED
            yield Bidder(bid.fate_by, side.name, sealed, pool, side.total, to_lead, amounts, own_bid)


def _hands(visit: Visit, conflict: Conflict) -> Iterator[Hand]:
    hidden = visit.vault.all(HiddenDanger, conflict.id)
    for player, won in dice.players_in(visit.world, conflict).items():
        roll, rows = dice.roll_of(conflict, player), enumerate(conflict.stakes, 1)
        bonus = dice.granted(visit.world, conflict, player)
        yield Hand(
            player,
            won,
            dice.dice_for(visit.world, won, bonus),
            bonus,
            dice.owes_a_roll(conflict, player),
            roll.faces if roll else None,
            {number: stake for number, stake in rows if same(stake.player, player)},
            [each for each in hidden if same(each.player, player)],
        )


def _waiting(world: World, conflict: Conflict) -> list[Prompt]:
    if conflict.called_off:
        return []
    if conflict.open:
        return list(fate.prompts_in(world, conflict))
    scene = current_scene(world)
    on_stage = scene is not None and world.find(conflict.scene, Scene) is scene
    return list(witnesses.prompts_after(world, conflict, on_stage))


def contest(visit: Visit, conflict: Conflict) -> Contest:
    world = visit.world
    sides = list(_sides(world, conflict))
    return Contest(
        card=card(conflict),
        conflict=conflict,
        stage=conflicts.stage(conflict),
        backdrop=conflict.picture or (card_for(world, conflict.place).picture if conflict.place else ""),
        sides=sides,
        waiting=_waiting(world, conflict),
        bidders=list(_bidders(visit, conflict, sides)) if conflict.open else [],
        hands=list(_hands(visit, conflict)),
        proposed=[
            Verdict(card(each.character), each.change) for each in witnesses.proposals(world, conflict)
        ],
        applied=[Verdict(card(each.character), each.change) for each in witnesses.applied(world, conflict)],
    )


def details(visit: Visit, conflict: Conflict) -> Data:
    return {
        "contest": contest(visit, conflict),
        "scene": conflict.scene and card_for(visit.world, conflict.scene),
        "place": conflict.place and card_for(visit.world, conflict.place),
    }


def about(visit: Visit, given: Mapping[str, str]) -> Data:
    """For the form of a move in a conflict."""
    conflict = visit.world.find(given.get("conflict"), Conflict)
    if not conflict:
        return {}
    return {
        "contest": contest(visit, conflict),
        "has_a_side": fate.has_a_side(visit.world, conflict, visit.seat),
    }


def hidden_dangers(visit: Visit) -> Data:
    """For the GM's list of secrets."""
    shown = paged(visit.vault.all(HiddenDanger), parameter="dangers")
    return {"dangers": shown.showing([(each, card_for(visit.world, each.page)) for each in shown.entries])}
