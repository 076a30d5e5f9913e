"""The GM says who watched a conflict, and decides on the changes to reputations that are proposed."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from app.games.panorama.rules import reputation
from app.games.panorama.rules.bidding import OnAConflict
from app.games.panorama.rules.conflicts import Stage
from app.games.panorama.rules.inputs import KnownTrait
from app.games.panorama.rules.record import Conflict, Witness
from app.games.panorama.rules.reputation import alike
from app.games.panorama.rules.witnesses import Proposed, proposals
from app.rules.character import BRAGGART, Character
from app.rules.inputs import Input, Name, Points
from app.rules.move import Move
from app.rules.moves.inputs import CharacterId
from app.rules.names import listed, same
from app.rules.record import Ref
from app.rules.refusal import Stale
from app.rules.seat import Right


def _apply(move: Move, conflict: Conflict, proposed: Proposed) -> str:
    saved = move.pages.get(proposed.character.id)
    character = saved if isinstance(saved, Character) else proposed.character
    change = replace(proposed.change, conflict=conflict.ref, session=move.session)
    if proposed.ends_belief:
        move.save(reputation.disbelieved(move.world, character, change))
        return f"{change.why}."
    character = reputation.changed(move.world, character, change)
    trait = character.trait(change.trait)
    if trait and (proposed.holding_back or change.now >= trait.rating) and not same(trait.name, BRAGGART):
        character = character.with_trait(replace(trait, holding_back=proposed.holding_back))
    move.save(character)
    return f"{character.name}'s {change.trait}: {change.was} → {change.now}."


class NewWitness(Input):
    who: Name
    """A character, or just a name such as “the dockers”."""
    reliable: bool = True
    """An unreliable witness changes nothing."""
    skill: Points | None = None
    """Their level in a related trait. Leave it empty to use their own rating in the trait that was bid."""


class NameWitnesses(OnAConflict):
    """Name the witnesses. The changes to reputations are then proposed, each with its reason."""

    action = "name-witnesses"
    label = "Say who watched"
    right = Right.RULE

    witnesses: Annotated[list[NewWitness], Field(min_length=1, max_length=50)]

    def play(self, move: Move) -> str:
        conflict, named = self.at(move, Stage.DECIDED), {}
        for each in self.witnesses:
            character = move.world.find(each.who, Character)
            who = character.ref if character else Ref("", each.who)
            named[who] = Witness(who=who, reliable=each.reliable, skill=each.skill)
        conflict = replace(conflict, witnesses=tuple(named.values()), reputations_settled=False)
        # Left unsettled, it would be judged afresh against whatever the reputations later become.
        move.save(replace(conflict, reputations_settled=not proposals(move.world, conflict)))
        return f"{listed(who.label for who in named)} watched {conflict.name}."


class ApplyReputation(OnAConflict):
    """Make one of the proposed changes to a reputation."""

    action = "apply-reputation"
    label = "Apply this change"
    right = Right.RULE

    character: CharacterId
    trait: KnownTrait
    listener: CharacterId = ""
    """Only for a change in what one character believes."""
    level: Points | None = None
    """In place of the proposed level: when the witness was talked round, or the defeat was a disgrace."""

    def play(self, move: Move) -> str:
        conflict = self.at(move, Stage.DECIDED)
        character = move.world.need(self.character, Character, "character")
        listener = move.world.need(self.listener, Character, "listener").ref if self.listener else None
        waiting = proposals(move.world, conflict)
        for proposed in waiting:
            change = proposed.change
            if (
                proposed.character is character
                and same(change.trait, self.trait)
                and alike(move.world, change.listener, listener)
            ):
                if self.level is not None and self.level != change.now:
                    change = replace(
                        change, now=self.level, why=f"{change.why}; ruled {self.level}, not {change.now}"
                    )
                    proposed = replace(proposed, ends_belief=False)
                move.save(replace(conflict, reputations_settled=len(waiting) == 1))
                return _apply(move, conflict, replace(proposed, change=change))
        raise Stale(f"No such change to {character.name}'s {self.trait} is proposed now. Look again.")


class SettleReputations(OnAConflict):
    """Finish with a conflict's reputations: make all the changes still proposed, or none of them."""

    action = "settle-reputations"
    label = "Settle the reputations"
    right = Right.RULE

    apply: bool = True
    """Turn it off to leave them as they are."""

    def play(self, move: Move) -> str:
        conflict = self.at(move, Stage.DECIDED)
        move.save(replace(conflict, reputations_settled=True))
        made = [_apply(move, conflict, each) for each in proposals(move.world, conflict) if self.apply]
        return " ".join([f"The reputations from {conflict.name} are settled.", *made])
