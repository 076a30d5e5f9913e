"""Characters and their traits. Each field's docstring shows how it reads on the wiki."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from app.rules.element import Reply, Topic, Verb, last
from app.rules.names import same
from app.rules.record import Entry, Markdown, Page, Ref, Role, Start
from app.rules.world import World, index

BRAGGART = "Braggart"


@dataclass(frozen=True, slots=True, kw_only=True)
class Payment:
    by: str
    points: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """A reputation in one place, or with one listener."""

    among: Ref
    level: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Trait(Entry):
    """An item under `Traits`: `Name rating[*][/reputation[/local]]`, then each note in its own brackets."""

    name: str
    rating: int
    capped: bool = False
    """The `*`."""
    reputation: int
    """The global one. With no slash it equals the rating; if equal, it is written only before a local."""
    local: tuple[Standing, ...] = ()
    """The first is the third number, its place the note `(in Eastport)`; the others read `(8 in Westport)`.

    A third number with no note has the place `Ref("")`.
    """
    towards: tuple[Standing, ...] = ()
    """`(60 to Old Harl)`: a brag that this listener believes."""
    payments: tuple[Payment, ...] = ()
    """`(10 paid by Bo)`, in the order paid, so a name may recur. The creator paid whatever is not noted."""
    granted: int = 0
    """Points that nobody paid: `(granted)` when that is the whole rating, or else `(10 granted)`."""
    capped_at: int | None = None
    """`(capped at 15)`, once training has raised it past the cap."""
    capped_by: str = ""
    """`(capped by Bo)`, when that is not its first buyer."""
    training: tuple[str, ...] = ()
    """`(trained: a winter with the pilots)`."""
    abdicated: bool = False
    """`(left to the GM)`: bought past the GM's limit while every player character had capped below it."""
    holding_back: bool = False
    """`(holding back)`."""
    notes: tuple[str, ...] = ()
    """Any other brackets."""

    @property
    def notation(self) -> str:
        """`30*/45`."""
        figures = [f"{self.rating}{'*' * self.capped}"]
        if self.local or self.reputation != self.rating:
            figures += [str(self.reputation), *(str(each.level) for each in self.local[:1])]
        return "/".join(figures)

    def purchases(self, creator: str) -> tuple[Payment, ...]:
        """Who paid for its points, from the first to the last."""
        unnoted = self.rating - self.granted - sum(payment.points for payment in self.payments)
        return (Payment(by=creator, points=unnoted), *self.payments) if unnoted > 0 else self.payments


@dataclass(frozen=True, slots=True, kw_only=True)
class ReputationChange(Entry):
    """A row under `Reputation`, oldest first: `Trait | Was | Now | Why`, and the optional columns."""

    trait: str
    was: int
    now: int
    why: str = ""
    place: Ref | None = None
    """`Place`, optional: the change was local."""
    listener: Ref | None = None
    """`Listener`, optional: the change was towards them alone."""
    conflict: Ref | None = None
    """`Conflict`, optional."""
    session: Ref | None = None
    """`Session`, optional."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposal(Entry):
    """An item under `Adoption`: `**Ann asks to play:** pitch`, or with no pitch `**Ann asks to play.**`."""

    by: str
    pitch: Markdown = ""
    replies: tuple[Reply, ...] = ()
    """The votes and the outcome, nested as under a question: `**Bo votes yes.**`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Character(Topic):
    """Its sections stand in the order Traits, Questions, Adoption, Reputation."""

    kind: ClassVar[str] = "character"
    is_entity: ClassVar[bool] = True

    created_by: str = ""
    """`Created by: Ann`."""
    category: str = ""
    """`Kind: Monster`."""
    factions: tuple[Ref, ...] = ()
    """`Faction:`, those it is loyal to."""
    stranger_in: tuple[Ref, ...] = ()
    """`Stranger in:`, the places that its global reputations have not reached."""
    traits: tuple[Trait, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    history: tuple[ReputationChange, ...] = ()

    def trait(self, name: str) -> Trait | None:
        return next((trait for trait in self.traits if same(trait.name, name)), None)

    def rating(self, name: str) -> int:
        trait = self.trait(name)
        return trait.rating if trait else 0

    @property
    def adopters(self) -> list[str]:
        """Everybody who has been voted its player, now or before."""
        return [each.by for each in self.proposals if last(each.replies, Verb.ADOPTS)]

    def with_trait(self, trait: Trait) -> Self:
        """With this trait in place of the one of its name, or else added."""
        old = self.trait(trait.name)
        traits = tuple(trait if each is old else each for each in self.traits)
        return replace(self, traits=traits if old else (*traits, trait))

    def absorbing(self, duplicate: Self) -> Self:
        """A trait that moves to another creator's character stays charged to those who bought it."""
        if duplicate.created_by and not same(self.created_by, duplicate.created_by):
            moved = (
                each
                if same(each.name, BRAGGART)
                else replace(each, payments=each.purchases(duplicate.created_by))
                for each in duplicate.traits
            )
            duplicate = replace(duplicate, traits=tuple(moved))
        return Page.absorbing(self, duplicate)


@index(Start)
def _players(world: World, start: Start) -> Iterator[tuple[str, str]]:
    for participant in start.participants:
        if participant.role is Role.PLAYER and (character := world.find(participant.plays, Character)):
            yield character.id, participant.name


def player_of(world: World, character: Character) -> str:
    """Whose player character it is, if anybody's."""
    return next(iter(world.values(_players, character.id)), "")


def player_characters(world: World) -> list[Character]:
    played = (each.plays for each in world.start.participants if each.role is Role.PLAYER)
    return [character for ref in played if (character := world.find(ref, Character))]
