"""Seeding: three images each and two questions an image, which makes six rounds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.games.panorama.rules import table
from app.games.panorama.rules.art import Pictured
from app.games.panorama.rules.inputs import Somebody
from app.games.panorama.rules.questions import answerers, controllers
from app.games.panorama.rules.table import Phase
from app.rules.element import Element, Question, literal
from app.rules.game import Prompt
from app.rules.inputs import OptionalName
from app.rules.move import Action, Move
from app.rules.moves.inputs import ElementId
from app.rules.names import counted, fold, listed, same
from app.rules.record import START, Finding, by_id
from app.rules.refusal import Refusal
from app.rules.world import World, index

SEEDS_EACH = 3
QUESTIONS_EACH = 2
ROUNDS = SEEDS_EACH * QUESTIONS_EACH


@index(Element)
def _seeds(world: World, element: Element) -> Iterator[tuple[str | None, Element]]:
    if element.seed_of and not element.withdrawn:
        for key in (None, *set(map(fold, element.seed_of))):
            yield key, element


def seeds(world: World, of: str | None = None) -> list[Element]:
    return world.summary(_seeds, of and fold(of), by_id)


def questions_left(seed: Element) -> int:
    """An image that two brought takes the questions of both."""
    return QUESTIONS_EACH * len(seed.seed_of) - sum(not question.withdrawn for question in seed.questions)


def seeds_missing(world: World) -> dict[str, int]:
    missing = {name: SEEDS_EACH - len(seeds(world, name)) for name in table.order_of_play(world)}
    return {name: number for name, number in missing.items() if number > 0}


@dataclass(frozen=True, slots=True)
class Turn:
    asker: str
    round: int
    images: list[Element]
    """Those that can take another question and that somebody else controls."""
    own_images: list[Element]
    waiting_on: Element | None
    """The image whose question must be answered before play rotates."""

    @property
    def rounds(self) -> int:
        """More than six if somebody left the order of play, and their images stayed."""
        return max(ROUNDS, self.round)


def turn(world: World) -> Turn | None:
    """Whose turn it is: the first in the order of play who has had the fewest. None when seeding is done."""
    images, order = seeds(world), table.order_of_play(world)
    asked = [(seed, question) for seed in images for question in seed.questions]
    taken = Counter(fold(each.in_place_of or each.asked_by) for _, each in asked if each.settled)
    for seed, question in asked:
        if question.open:
            asker = question.in_place_of or question.asked_by
            return Turn(asker, taken[fold(asker)] + 1, [], [], seed)
    unfinished = [seed for seed in images if questions_left(seed) > 0]
    if not unfinished or not order:
        return None
    asker = min(order, key=lambda name: taken[fold(name)])
    own = [seed for seed in unfinished if asker in controllers(world, seed)]
    return Turn(asker, taken[fold(asker)] + 1, [seed for seed in unfinished if seed not in own], own, None)


def turn_now(world: World) -> Turn | None:
    """Whose turn it is, if this is Seeding."""
    return turn(world) if table.phase(world) is Phase.SEEDING else None


def _check_turn(move: Move, seed: Element) -> Turn | None:
    now = turn(move.world)
    if questions_left(seed) <= 0:
        move.refuse(
            "seed-questions", f"{seed.name} has had its questions. Choose another image.", field="page"
        )
    elif now and now.waiting_on:
        move.refuse("turn", f"The question about {now.waiting_on.name} must be answered first.")
    elif now and not move.actor.is_(now.asker):
        move.refuse("turn", f"It is {now.asker}'s turn to ask.")
    return now


def check_question(move: Move, seed: Element) -> None:
    """Seed images are asked about in turn during Seeding, and freely after it."""
    if table.seeded(move.world):
        return
    table.require_phase(move, "Questions about seed images begin", Phase.SEEDING)
    now = _check_turn(move, seed)
    if now and seed in now.own_images:
        others = listed((each.name for each in now.images), "or")
        advice = f"Ask about {others}." if others else "Name somebody to ask in your place."
        move.refuse("own-image", f"{now.asker} answers for {seed.name}. {advice}", field="page")


class BringSeed(Pictured):
    """Bring one of your three seed images. If somebody else brought the same picture, you share it."""

    action = "bring-seed"
    label = "Bring a seed image"

    name: OptionalName = ""
    same_as: ElementId = ""
    """Somebody else's seed image, if yours is another copy of it."""

    def play(self, move: Move) -> str:
        table.require_phase(move, "Seed images are brought", Phase.SETUP, Phase.SEEDING)
        name = move.actor.name
        brought = len(seeds(move.world, name))
        if brought >= SEEDS_EACH:
            move.refuse("seeds", f"{name} has already brought {SEEDS_EACH} seed images.", subject=name)
        twin = self._twin(move.world)
        if twin and table.among(name, twin.seed_of):
            raise Refusal("seeds", f"{name} already brought that picture. Choose another.", field="picture")
        if twin:
            self.taken_from_tray(move)
            shared = self._with_their_words(twin, name)
            move.save(replace(shared, seed_of=(*twin.seed_of, name)))
            told = f"{name} brought {twin.name} too, and shares it with {listed(twin.seed_of)}."
            return told if shared == twin else f"{told} What {name} wrote is added to its page."
        title = self.name or f"{name}'s seed image {brought + 1}"
        move.save(
            self.presented(move, Element(id=move.new_id("element", title), title=title, seed_of=(name,)))
        )
        return f"{name} brought a seed image: {title}."

    def _with_their_words(self, twin: Element, name: str) -> Element:
        """The first bringer's name and credit stand, and the second's go into the description."""
        credit = twin.picture_credit or self.credit
        paragraphs = [twin.description]
        if self.name and not same(self.name, twin.name):
            paragraphs.append(f"{literal(name)} calls it {literal(self.name)}.")
        if self.description not in twin.description:
            paragraphs.append(self.description)
        if self.credit not in ("", credit):
            paragraphs.append(f"{literal(name)}'s credit for the picture: {self.credit}")
        return replace(twin, picture_credit=credit, description="\n\n".join(filter(None, paragraphs)))

    def _twin(self, world: World) -> Element | None:
        if not self.same_as:
            return next(
                (seed for seed in seeds(world) if self.picture and seed.picture == self.picture), None
            )
        twin = world.need(self.same_as, Element, "same_as")
        if not twin.seed_of:
            raise Refusal("seeds", f"{twin.name} is not a seed image.", field="same_as")
        return twin


class NameStandIn(Action):
    """When only your own images are left, choose one and name somebody to ask about it on your turn."""

    action = "name-stand-in"
    label = "Name somebody to ask"

    page: ElementId
    asker: Somebody

    def play(self, move: Move) -> str:
        table.require_phase(move, "Somebody asks in your place only", Phase.SEEDING)
        seed, asker = move.world.need(self.page, Element, "page"), move.participant(self.asker, "asker").name
        if not seed.seed_of:
            raise Refusal("seeds", f"{seed.name} is not a seed image.", field="page")
        now = _check_turn(move, seed)
        if now and now.images:
            move.refuse(
                "stand-in", f"{now.asker} can still ask about {listed(each.name for each in now.images)}."
            )
        if move.actor.is_(asker) or not answerers(move.world, seed, asker):
            raise Refusal(
                "own-image", f"{asker} cannot ask about {seed.name}. Name somebody else.", field="asker"
            )
        question = Question(asked_by=asker, in_place_of=move.actor.name)
        move.save(replace(seed, questions=(*seed.questions, question)))
        return f"{move.actor.name} named {asker} to ask about {seed.name}."


def prompts(world: World) -> Iterator[Prompt]:
    phase, gm = table.phase(world), world.start.gm
    if phase is Phase.SETUP:
        missing = seeds_missing(world)
        for name, number in missing.items():
            yield Prompt(name, f"Bring {counted(number, 'seed image')}", START, "bring-seed")
        if not missing:
            yield Prompt(
                gm, "The seed images are in: begin Seeding", START, "set-phase", {"phase": Phase.SEEDING}
            )
    elif phase is Phase.SEEDING:
        now = turn(world)
        if now is None:
            text = "Seeding is complete: begin Situation creation"
            yield Prompt(gm, text, START, "set-phase", {"phase": Phase.SITUATION})
        elif now.images:
            yield Prompt(
                now.asker, f"Round {now.round} of {now.rounds}: ask about a seed image", START, "ask"
            )
        elif now.own_images:
            text = f"Round {now.round} of {now.rounds}: only your images are left, so name somebody to ask"
            yield Prompt(now.asker, text, START, "name-stand-in")


def audit(world: World, seed: Element) -> Iterator[Finding]:
    yield from table.strangers(world, seed, "seed_of", *seed.seed_of)
    for name in seed.seed_of:
        counting = [each for each in seeds(world, name) if not any(r.rule == "seeds" for r in each.rulings)]
        if seed in counting[SEEDS_EACH:]:
            yield seed.error(
                "seeds", "seed_of", f"{name} has {len(counting)} seed images, not {SEEDS_EACH}.", name
            )
    if seed.seed_of and questions_left(seed) < 0 and table.phase(world) is Phase.SEEDING:
        message = (
            f"During Seeding this image takes {QUESTIONS_EACH * len(seed.seed_of)} questions, and no more."
        )
        yield seed.error("seed-questions", seed.questions[-1], message)
