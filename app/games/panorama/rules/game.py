"""Panorama put together: its actions, its audit, its report and whose move it is."""

from collections.abc import Iterator
from dataclasses import replace

from app.games.panorama.rules import (
    adoption,
    art,
    asking,
    bidding,
    brags,
    characters,
    conflicts,
    dice,
    elements,
    experts,
    fate,
    links,
    points,
    purse,
    questions,
    refereeing,
    reputation,
    scenes,
    seeding,
    setup,
    spellings,
    stakes,
    traits,
    verdicts,
    witnesses,
)
from app.games.panorama.rules.record import Conflict
from app.games.panorama.rules.table import Phase
from app.rules import moves
from app.rules.character import Character
from app.rules.element import Element, Topic, plain
from app.rules.game import Game, Prompt
from app.rules.moves.asking import WithdrawQuestion
from app.rules.moves.characters import SetLoyalty
from app.rules.moves.elements import SetContentious
from app.rules.moves.scenes import ChangeCast
from app.rules.questions import mysteries
from app.rules.record import Finding, Page, Start, by_id
from app.rules.scene import Link
from app.rules.world import World

ACTIONS = (
    *(setup.SetPhase, setup.SetHouseRule, setup.AdjustPoints),
    *(art.AddArt, art.RemoveArt, art.AddToTray, art.RemoveFromTray),
    *(seeding.BringSeed, seeding.NameStandIn),
    *(asking.Ask, asking.Answer, asking.Agree, asking.AskForSuggestions, asking.Suggest),
    *(asking.AskForAnother, WithdrawQuestion, asking.SolveMystery),
    *(characters.CreateCharacter, characters.AddTrait, characters.RaiseTrait, characters.CapTrait),
    *(characters.TrainTrait, SetLoyalty, experts.RuleExpert, spellings.MergeTraits),
    *(elements.IntroduceElement, elements.FindLink, elements.ChooseAsker, elements.Withdraw),
    SetContentious,
    *(adoption.ProposeAdoption, adoption.Vote, adoption.CloseVote, adoption.BreakTie),
    adoption.WithdrawProposal,
    *(scenes.OpenScene, ChangeCast, scenes.EndScene),
    *(bidding.OpenConflict, bidding.Brag, bidding.JoinConflict, bidding.Invoke),
    *(refereeing.Veto, refereeing.SetPenalty, refereeing.CorrectObstacle, refereeing.EstablishIdentity),
    *(fate.CallFate, fate.BidFate, fate.RevealFate, fate.DeclareWinner, fate.CallOffConflict),
    *(stakes.AddStake, stakes.HideDanger, stakes.DropHiddenDanger, stakes.GrantDice),
    *(dice.RollDice, dice.SpendDice),
    *(verdicts.NameWitnesses, verdicts.ApplyReputation, verdicts.SettleReputations),
    *(reputation.SetReputation, brags.Challenge, reputation.ReduceBraggart, reputation.EnterArea),
)


def audit(world: World, page: Page) -> Iterator[Finding]:
    match page:
        case Start():
            yield from setup.audit(world, page)
            yield from adoption.audit_players(world, page)
        case Character():
            yield from traits.audit(world, page)
            yield from adoption.audit_votes(world, page)
        case Element():
            yield from elements.audit(world, page)
            yield from seeding.audit(world, page)
            yield from experts.audit(world, page)
        case Link():
            yield from links.audit(world, page)
        case Conflict():
            yield from conflicts.audit(world, page)
            yield from dice.audit(world, page)
    yield from moves.audit(world, page)
    if isinstance(page, Topic):
        yield from questions.audit(world, page)
    yield from points.audit(world, page)


def report(world: World) -> dict[str, object]:
    return {
        "balances": points.balances(world),
        "experts": {
            field.name: [each.character.id for each in field.experts] for field in experts.fields(world)
        },
        "mysteries": [
            {"page": page.id, "asked_by": question.asked_by, "question": plain(question.text)}
            for page, _, question in mysteries(world)
        ],
        "conflicts": {conflict.id: conflicts.totals(conflict) for conflict in by_id(world.all(Conflict))},
    }


def prompts(world: World) -> Iterator[Prompt]:
    """The most pressing first, each addressed as the roster spells the name."""
    for part in (fate, questions, adoption, witnesses, seeding, elements, scenes):
        for prompt in part.prompts(world):
            if participant := world.start.participant(prompt.who):
                yield prompt if prompt.who == participant.name else replace(prompt, who=participant.name)


GAME = Game(
    name="Panorama",
    actions=ACTIONS,
    hidden=(art.TrayPicture, purse.SealedBid, dice.HiddenDanger),
    audit=audit,
    report=report,
    prompts=prompts,
    balances=points.balances,
    controllers=questions.controllers,
    first_phase=Phase.SETUP.value,
    phase_in_play=Phase.SCENES.value,
)
