"""The questions that Panorama's rules answer: who the Expert is, who won, and what points somebody has."""

from app.campaign.search.answer import (
    Cited,
    Latitude,
    Line,
    Named,
    Reply,
    Sources,
    asked,
    line,
    lists,
    or_topic,
    says,
    series,
)
from app.campaign.search.answers.traits import WHO_IS_BEST, nearest_trait
from app.games.panorama.pages import outcome
from app.games.panorama.rules import experts, points
from app.games.panorama.rules.record import Conflict
from app.rules.element import Element
from app.rules.names import counted, listed, slug
from app.rules.record import START


@asked(or_topic(WHO_IS_BEST, "trait"))
def expert(sources: Sources, trait: Named | None = None, topic: Named | None = None) -> Reply | None:
    world = sources.world
    name = trait.key if trait else nearest_trait(sources, topic, world.keys(experts.holders)) if topic else ""
    if not (field := experts.field(world, name)):
        return None
    who = [
        Cited(each.character.label, each.character.id, f"trait-{slug(each.trait)}") for each in field.experts
    ]
    title = " tie as Experts" if who[1:] else " is the Expert"
    return Reply(
        [line(series(who), f"{title} in {field.name}, at {field.rating}.", _answerers(field))], field.name
    )


def _answerers(field: experts.Field) -> str:
    names = list(dict.fromkeys(each.answerer for each in field.experts if each.answerer))
    return f" {listed(names, 'or')} answers." if names else ""


@asked(WHO_IS_BEST.replace("{trait}", "{page}"))
def expert_on_image(sources: Sources, page: Named) -> Reply | None:
    element = sources.world.find(page.key, Element)
    if not (element and element.expert and (character := experts.expert_on(sources.world, element))):
        return None
    field = element.expert.trait
    return Reply([line(character, " is the Expert on ", element, f", by {field}." if field else ".")], field)


def _balance(name: str, balance: int | None) -> Line:
    return line(
        Cited(name, START),
        " has ",
        "unlimited points." if balance is None else f"{counted(balance, 'point')}.",
    )


@asked("""
    how many points does {person} have | {person}'s points | what is {person}'s balance | points for {person}
    how many points has {person} got left | what's {person}'s current point total
    how much can {person} spend | what is {person}'s score right now | how many points is {person} on
    how is {person} doing for points | how many points does {person} have left to spend
    {person} points remaining or available | is {person} out of points
    what's {person} sitting on pointswise at the moment | how much has {person} got in the bank
    {person}'s point count | where does {person} stand on points | what can {person} afford
    what's {person}'s running total | how big is {person}'s point pool or budget | what is {person}'s tally
    how many points has {person} got to play with
""")
def balance(sources: Sources, person: Named) -> Reply | None:
    balances = points.balances(sources.world)
    return says(_balance(person.label, balances[person.label])) if person.label in balances else None


@asked("""
    how many points does everyone have | what are the points | show all the point totals
    everybody's balances | what's the score | points standings right now
    how many points does each player have left
""")
def balances(sources: Sources) -> Reply | None:
    found = points.balances(sources.world)
    return lists([_balance(*each) for each in found.items()]) if found else None


def _extreme(sources: Sources, sign: int) -> Reply | None:
    limited = {name: left for name, left in points.balances(sources.world).items() if left is not None}
    furthest = max((sign * left for left in limited.values()), default=0)
    return (
        lists([_balance(*each) for each in limited.items() if sign * each[1] == furthest])
        if limited
        else None
    )


@asked(
    "who has the most points | which player has the highest balance | who is ahead on points | who is richest"
)
def richest(sources: Sources) -> Reply | None:
    return _extreme(sources, 1)


@asked("who has the fewest points | which player has the lowest balance | who has the least points left")
def poorest(sources: Sources) -> Reply | None:
    return _extreme(sources, -1)


@asked(
    "who won {page} | who lost {page} | how did {page} end | what was the outcome or result of {page}",
    Latitude.SYNONYMS,
)
def winner(sources: Sources, page: Named) -> Reply | None:
    conflict = sources.world.find(page.key, Conflict)
    return says(conflict, ": ", outcome(conflict)) if conflict else None


ANSWERS = (expert, expert_on_image, winner, balance, balances, richest, poorest)
NAMES = ()
