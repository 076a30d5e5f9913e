"""Reputation: global, in one place and with one listener; and Braggart, which counts against them all."""

from dataclasses import replace

from app.games.panorama.rules.inputs import Expected
from app.games.panorama.rules.record import Bid, Conflict
from app.games.panorama.rules.traits import need_trait
from app.rules.character import BRAGGART, Character, ReputationChange, Standing, Trait
from app.rules.element import Topic
from app.rules.inputs import Points, Text
from app.rules.move import Action, Move
from app.rules.moves.inputs import CharacterId, ElementId, TraitName
from app.rules.names import same
from app.rules.record import Ref
from app.rules.refusal import Refusal, Stale
from app.rules.seat import Right
from app.rules.world import World


def alike(world: World, one: Ref | None, other: Ref | None) -> bool:
    """Two mentions mean the same page, or where there is none, the same name."""
    if one is None or other is None:
        return one is other
    first, second = world.find(one, Topic), world.find(other, Topic)
    return first is second if first or second else same(one.id or one.label, other.id or other.label)


def _standing(world: World, standings: tuple[Standing, ...], among: Ref | None) -> Standing | None:
    return next((each for each in standings if alike(world, each.among, among)), None)


def locality(world: World, character: Character, trait: str, place: Ref | None) -> Ref | None:
    """The place whose local reputation counts there, or None where the global one does."""
    known = character.trait(trait)
    local = known.local if known else ()
    if _standing(world, local, place) or any(alike(world, each, place) for each in character.stranger_in):
        return place
    # A third number that names no place is the reputation wherever the character now is.
    return next((each.among for each in local if each.among == Ref("")), None)


def believed_by(world: World, character: Character, trait: str, listener: Ref | None) -> int | None:
    known = character.trait(trait)
    standing = _standing(world, known.towards if known else (), listener)
    return standing.level if standing else None


def level(
    world: World, character: Character, trait: str, place: Ref | None = None, listener: Ref | None = None
) -> int:
    """What is said of a trait: by a listener who believed a brag, else in this place, else anywhere."""
    known, believed = character.trait(trait), believed_by(world, character, trait, listener)
    if not known or believed is not None:
        return believed or 0
    if where := locality(world, character, trait, place):
        standing = _standing(world, known.local, where)
        return standing.level if standing else 0
    return known.reputation


def in_conflict(world: World, conflict: Conflict, bid: Bid, trait: str) -> int:
    """The reputation of whoever they are known as, less that identity's Braggart."""
    character = world.find(bid.known_as, Character)
    if not character:
        return 0
    opponents = (each.who for each in conflict.bids if not same(each.side, bid.side))
    said = max((level(world, character, trait, conflict.place, who) for who in opponents), default=0)
    return max(0, said - character.rating(BRAGGART))


def highest_ever(character: Character, trait: str) -> int:
    """No reputation for this trait has stood higher, anywhere, as far as the page remembers."""
    known = character.trait(trait)
    if not known:
        return 0
    past = (level for change in history(character, trait) for level in (change.was, change.now))
    return max(known.rating, known.reputation, *(each.level for each in known.local + known.towards), *past)


def braggart_after(character: Character, said: int, revealed: int) -> int:
    return max(character.rating(BRAGGART), said - revealed)


def history(character: Character, trait: str) -> list[ReputationChange]:
    """How a reputation came to be, oldest first."""
    return [change for change in character.history if same(change.trait, trait)]


def came_of(world: World, change: ReputationChange, conflict: Conflict) -> bool:
    cause = world.find(change.conflict, Conflict)
    return cause is not None and cause.id == conflict.id


def _standing_at(world: World, standings: tuple[Standing, ...], among: Ref, now: int) -> tuple[Standing, ...]:
    old, new = _standing(world, standings, among), Standing(among=among, level=now)
    return tuple(new if each is old else each for each in standings) if old else (*standings, new)


def changed(world: World, character: Character, change: ReputationChange) -> Character:
    """The character with a reputation changed, and the reason on record."""
    trait = character.trait(change.trait) or Trait(name=change.trait, rating=0, reputation=0)
    noted = replace(change, trait=trait.name, place=None if change.place == Ref("") else change.place)
    character = replace(character, history=(*character.history, noted))
    if same(trait.name, BRAGGART):
        if not change.now:
            return replace(character, traits=tuple(each for each in character.traits if each is not trait))
        trait = replace(trait, rating=change.now, reputation=change.now)
    elif change.listener:
        trait = replace(trait, towards=_standing_at(world, trait.towards, change.listener, change.now))
    elif change.place:
        trait = replace(trait, local=_standing_at(world, trait.local, change.place, change.now))
    else:
        trait = replace(trait, reputation=change.now)
    return character.with_trait(trait)


def disbelieved(world: World, character: Character, change: ReputationChange) -> Character:
    """The character once a listener thinks of a trait only what everybody does."""
    character = changed(world, character, change)
    trait = need_trait(character, change.trait)
    others = tuple(each for each in trait.towards if not alike(world, each.among, change.listener))
    return character.with_trait(replace(trait, towards=others))


class OnAReputation(Action):
    right = Right.RULE

    character: CharacterId
    place: ElementId = ""
    """Only if it is a local reputation."""
    listener: CharacterId = ""
    """Only if it is what one character believes."""

    def scope(self, move: Move) -> tuple[Character, Ref | None, Ref | None]:
        world = move.world
        place = world.need(self.place, Topic, "place").ref if self.place else None
        listener = world.need(self.listener, Character, "listener").ref if self.listener else None
        return world.need(self.character, Character, "character"), place, listener


class SetReputation(OnAReputation):
    """Rule on a reputation: a rumour that spread after all, or a witness talked round."""

    action = "set-reputation"
    label = "Set a reputation"

    trait: TraitName
    level: Points
    why: Text

    def play(self, move: Move) -> str:
        character, place, listener = self.scope(move)
        if same(self.trait, BRAGGART):
            raise Refusal(
                "braggart", "Braggart has its own actions: a challenge, and reducing it.", field="trait"
            )
        if place and listener:
            raise Refusal("reputation", "Choose a place or a listener, not both.", field="listener")
        trait = need_trait(character, self.trait)
        was = (
            level(move.world, character, trait.name, place, listener)
            if place or listener
            else trait.reputation
        )
        change = ReputationChange(
            trait=trait.name,
            was=was,
            now=self.level,
            why=self.why,
            place=place,
            listener=listener,
            session=move.session,
        )
        move.save(changed(move.world, character, change))
        return f"{character.name}'s reputation for {trait.name} went from {was} to {self.level}."


def with_braggart(move: Move, character: Character, now: int, why: str) -> Character:
    was = character.rating(BRAGGART)
    change = ReputationChange(trait=BRAGGART, was=was, now=now, why=why, session=move.session)
    return changed(move.world, character, change)


class ReduceBraggart(Action):
    """Lower a character's Braggart, as when they show that the tall tale was never theirs."""

    action = "reduce-braggart"
    label = "Reduce Braggart"
    right = Right.RULE

    character: CharacterId
    to: Points
    why: Text
    was: Expected = None

    def play(self, move: Move) -> str:
        character = move.world.need(self.character, Character, "character")
        was = character.rating(BRAGGART)
        move.expect(f"{character.name}'s Braggart", self.was, was)
        if self.to >= was:
            raise Refusal(
                "braggart", f"{character.name}'s Braggart is {was}. Choose less than that.", field="to"
            )
        move.save(with_braggart(move, character, self.to, self.why))
        return f"{character.name}'s Braggart fell from {was} to {self.to}."


class EnterArea(Action):
    """A character comes somewhere that has not heard of them. Their reputations there start at 0."""

    action = "enter-area"
    label = "Arrive as a stranger"
    right = Right.RULE

    character: CharacterId
    place: ElementId
    stranger: bool = True
    """Turn it off once their fame has caught up with them."""

    def play(self, move: Move) -> str:
        world = move.world
        character, place = (
            world.need(self.character, Character, "character"),
            world.need(self.place, Topic, "place"),
        )
        elsewhere = tuple(ref for ref in character.stranger_in if not alike(world, ref, place.ref))
        if self.stranger:
            if elsewhere != character.stranger_in:
                raise Stale(f"{character.name} is already a stranger in {place.name}.")
            move.save(replace(character, stranger_in=(*elsewhere, place.ref)))
            return f"Nobody in {place.name} has heard of {character.name}."
        traits = tuple(
            replace(
                trait, local=tuple(each for each in trait.local if not alike(world, each.among, place.ref))
            )
            for trait in character.traits
        )
        move.save(replace(character, stranger_in=elsewhere, traits=traits))
        return f"{character.name}'s fame has reached {place.name}."
