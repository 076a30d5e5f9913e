"""Merging two spellings of one trait, wherever the record uses them."""

from collections.abc import Iterator
from dataclasses import replace

from app.games.panorama.rules import experts, points
from app.games.panorama.rules.conflicts import subject_of
from app.games.panorama.rules.inputs import KnownTrait
from app.games.panorama.rules.record import Conflict, Invocation
from app.rules import inherited
from app.rules.character import BRAGGART, Character
from app.rules.move import Action, Move
from app.rules.moves.inputs import TraitName
from app.rules.names import counted, did_you_mean, fold, same
from app.rules.record import Ruling
from app.rules.refusal import NotFound, Refusal
from app.rules.seat import Right
from app.rules.world import World, index


@index(Conflict)
def _invoked_in(world: World, conflict: Conflict) -> Iterator[tuple[str, str]]:
    for used in filter(None, (conflict.claim, *(each for bid in conflict.bids for each in bid.invokes))):
        yield fold(used.trait), conflict.id


class MergeTraits(Action):
    """Make one trait of two spellings. A character with both keeps the higher, and the other is refunded."""

    action = "merge-traits"
    label = "Merge two traits"
    right = Right.RULE

    trait: KnownTrait
    """The spelling to give up."""
    into: TraitName

    def play(self, move: Move) -> str:
        world = move.world
        if same(self.trait, self.into) or BRAGGART.casefold() in (fold(self.trait), fold(self.into)):
            raise Refusal("merge", "Choose two different traits, and not Braggart.", field="into")
        holders = sorted(world.bucket(experts.holders, fold(self.trait)))
        if not holders:
            hint = did_you_mean(self.trait, (each.name for each in experts.fields(world)))
            raise NotFound(f"No character has “{self.trait}”.{hint}", field="trait")
        into = experts.spelling(world, self.into)
        for page_id in holders:
            move.save(self._character(world, world.need(page_id, Character), into))
        if (start := inherited.respelt(world.start, self.trait, into)) != world.start:
            move.save(start)
        for element in experts.past_rulings(world, self.trait):
            move.save(replace(element, expert=element.expert and replace(element.expert, trait=into)))
        for page_id in sorted(world.bucket(_invoked_in, fold(self.trait))):
            move.save(self._conflict(world.need(page_id, Conflict), into, move.actor.name))
        return f"{self.trait} is now {into}, on {counted(len(holders), 'character')}."

    def _character(self, world: World, character: Character, into: str) -> Character:
        both = [each for each in character.traits if same(each.name, self.trait) or same(each.name, into)]
        kept = max(both, key=lambda trait: trait.rating)
        for dropped in (each for each in both if each is not kept):
            rewarded = points.cap_rewarded(world, character, dropped)
            refund = sum(
                each.points
                for each in inherited.purchases(world, character, dropped)
                if same(each.by, rewarded)
            )
            if rewarded and refund < points.CAP_REWARD:
                message = f"{rewarded} would lose a cap reward on {character.name}. Edit that page instead."
                raise Refusal("merge", message, field="trait")
        traits = (
            replace(each, name=into) if each is kept else each
            for each in character.traits
            if each is kept or each not in both
        )
        history = (
            replace(each, trait=into) if same(each.trait, self.trait) else each for each in character.history
        )
        return replace(character, traits=tuple(traits), history=tuple(history))

    def _conflict(self, conflict: Conflict, into: str, gm: str) -> Conflict:
        def respelt(used: Invocation) -> Invocation:
            return replace(used, trait=into) if same(used.trait, self.trait) else used

        for bid in conflict.bids:
            invokes = tuple(map(respelt, bid.invokes))
            if invokes == bid.invokes:
                continue
            if not any(same(each.trait, into) for each in bid.invokes):
                conflict = conflict.with_bid(bid, replace(bid, invokes=invokes))
            elif conflict.open:
                raise Refusal(
                    "merge", f"{bid.who.label} has invoked both in {conflict.name}. Decide it first."
                )
            else:
                # Its totals stand as they were played, although one of the two traits is gone.
                subject, why = subject_of(bid, self.trait), f"{self.trait} was later merged into {into}."
                ruling = Ruling(rule="invoke", subject=subject, by=gm, reason=why)
                conflict = replace(conflict, rulings=(*conflict.rulings, ruling))
        return replace(conflict, claim=conflict.claim and respelt(conflict.claim))
