"""Traits: who may buy them, the GM's limit, and what a character's page must hold."""

from collections.abc import Iterator
from dataclasses import replace

from app.games.panorama.rules import table
from app.rules import inherited
from app.rules.character import BRAGGART, Character, Payment, Trait, player_characters, player_of
from app.rules.names import did_you_mean, fold, listed, same
from app.rules.record import Finding, Role
from app.rules.refusal import NotFound
from app.rules.world import World

GM_LIMIT = 50
BEYOND_HUMAN = ("monster", "obstacle")


def need_trait(character: Character, name: str, field: str = "trait") -> Trait:
    if trait := character.trait(name):
        return trait
    known = [trait.name for trait in character.traits]
    hint = did_you_mean(name, known) or (f" Choose {listed(known, 'or')}." if known else "")
    raise NotFound(f"{character.name} has no trait “{name}”.{hint}", field=field)


def buyers(world: World, character: Character) -> list[str]:
    """Who may buy and cap this character's traits."""
    if table.house_rule(world, table.WHO_BUYS) == table.ANYONE:
        return table.order_of_play(world)
    return list(
        dict.fromkeys(filter(None, (inherited.creator(world, character), player_of(world, character))))
    )


def raised(trait: Trait, to: int, buyer: str, creator: str) -> Trait:
    """The trait at a higher rating, with a note of who paid unless the creator has paid for it all."""
    payments, cost = trait.payments, to - trait.rating
    if payments and same(payments[-1].by, buyer):
        payments = (*payments[:-1], Payment(by=buyer, points=payments[-1].points + cost))
    elif payments or not same(buyer, creator):
        payments = (*payments, Payment(by=buyer, points=cost))
    reputation = to if trait.reputation == trait.rating else trait.reputation
    return replace(trait, rating=to, reputation=reputation, payments=payments)


def abdicated(world: World, name: str) -> bool:
    """There is a player character, and every one has capped this trait below the GM's limit."""
    theirs = [character.trait(name) for character in player_characters(world)]
    return bool(theirs) and all(trait and trait.capped and trait.rating < GM_LIMIT for trait in theirs)


def limited(character: Character) -> bool:
    return fold(character.category) not in BEYOND_HUMAN


def limit_message(trait: Trait) -> str:
    return (
        f"The GM may take a trait to {GM_LIMIT}, not {trait.rating}, unless the character is a Monster or an "
        f"Obstacle, or every player character has capped {trait.name} below {GM_LIMIT}."
    )


def _gm_went_past_the_limit(world: World, character: Character, trait: Trait) -> bool:
    before = inherited.held(world, character, trait)
    level = max(trait.granted, before.rating if before else 0)
    for payment in inherited.purchases(world, character, trait):
        level += payment.points
        if level > GM_LIMIT and table.role(world, payment.by) is Role.GM:
            return limited(character) and not trait.abdicated and not abdicated(world, trait.name)
    return False


def _audit_payments(world: World, character: Character, trait: Trait) -> Iterator[Finding]:
    payers = [payment.by for payment in trait.payments]
    yield from table.strangers(world, character, trait, *payers, trait.capped_by)
    noted = trait.granted + sum(payment.points for payment in trait.payments)
    if noted > trait.rating:
        message = f"The notes account for {noted} points, and {trait.name} is only {trait.rating}."
        yield character.error("payments", trait, message, trait.name)
    for name in payers:
        if table.role(world, name) and not table.among(
            name, [*character.adopters, *buyers(world, character)]
        ):
            message = f"{name} paid for {trait.name}, but neither created nor plays {character.name}."
            yield character.warning("who-buys", trait, message, trait.name)


def _audit_trait(world: World, character: Character, trait: Trait) -> Iterator[Finding]:
    name = trait.name
    if character.trait(name) is not trait:
        yield character.error("trait-twice", trait, f"{name} is listed twice. Keep one line.", name)
    if trait.rating < 0:
        yield character.error("rating", trait, f"{name} cannot be rated below 0.", name)
    if trait.capped_at is not None and not (trait.capped and trait.capped_at <= trait.rating):
        message = f"{name} was capped at {trait.capped_at}, so it needs a * and a rating at least that high."
        yield character.error("cap", trait, message, name)
    yield from _audit_payments(world, character, trait)
    if not same(name, BRAGGART) and _gm_went_past_the_limit(world, character, trait):
        yield character.error("gm-limit", trait, limit_message(trait), name)


def audit(world: World, character: Character) -> Iterator[Finding]:
    adopted = inherited.brought(world, character)
    if not character.created_by and not adopted:
        yield character.error("creator", "created_by", "Add “Created by”: it says who pays for the traits.")
    yield from table.strangers(world, character, "created_by", character.created_by)
    rated = any(trait.rating > 0 and not same(trait.name, BRAGGART) for trait in character.traits)
    if not rated and not adopted:
        # One whom a session's write-up brought in was met in play, and their trait can be entered later.
        lack = character.warning if character.session else character.error
        yield lack("no-trait", "traits", "A character needs at least one trait, such as “Strong 10”.")
    for trait in character.traits:
        yield from _audit_trait(world, character, trait)
