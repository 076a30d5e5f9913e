"""Random games: whatever the actions allow must leave a sound record and a move to make."""

import random
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from app.games.panorama.rules import GAME, conflicts, points, seeding
from app.games.panorama.rules.table import Phase, order_of_play, phase
from app.rules.record import Role
from app.rules.refusal import Refusal
from app.rules.world import World
from tests.games.panorama.rules.table import ACTIONS, CODECS, new_table

TRAITS = ["Strong", "Sly", "Tide lore"]
SEEDS = st.integers(0, 2**32)
FUMBLED = ["ask-for-another", "withdraw-question", "withdraw", "call-off-conflict", "withdraw-proposal"]


class Guesser:
    """Fills in any action's form with plausible values."""

    def __init__(self, world, rng):
        self.world, self.rng = world, rng

    def page(self, *kinds):
        return self.rng.choice([page.id for page in self.world if page.kind in kinds] or ["nothing"])

    def value(self, action, name):
        rng, world = self.rng, self.world
        going_on = [each.id for each in conflicts.open_conflicts(world)]
        person, character = rng.choice(world.start.named()), self.page("character")
        if name in ("rating", "to", "level", "points", "penalty", "revealed"):
            return rng.randint(-30 if action == "adjust-points" else 1, rng.choice([4, 25, 55]))
        return {
            **dict.fromkeys(["character", "listener", "who"], character),
            **dict.fromkeys(["characters", "cast", "enter"], (character,)),
            **dict.fromkeys(["element", "faction", "place"], self.page("element")),
            **dict.fromkeys(["page", "one", "other"], self.page("element", "character")),
            **dict.fromkeys(["asker", "name"], person),
            **dict.fromkeys(["trait", "into"], rng.choice(TRAITS)),
            **dict.fromkeys(["yes", "cap"], rng.random() < 0.6),
            "conflict": rng.choice(going_on) if going_on and rng.random() < 0.7 else self.page("conflict"),
            "bonus": rng.randint(0, 3),
            "link": self.page("link"),
            "picture": f"{rng.randrange(14)}.jpg",
            "traits": [
                {"trait": rng.choice(TRAITS), "rating": rng.randint(1, 30), "cap": rng.random() < 0.2}
            ],
            "witnesses": [{"who": rng.choice([character, "the crowd"])}],
        }.get(name, "Some words")

    def form(self, action, given):
        fields = ACTIONS[action].model_fields
        also = {"picture", "cap", "obstacle", "rating", "cast", "place"} | (
            {"answer"} if action == "answer" else set()
        )
        also |= {"character", "trait"} if action == "rule-expert" else set()
        wanted = [
            name for name, field in fields.items() if field.is_required() and name not in ("against", "about")
        ]
        names = sorted({*wanted, *(also & set(fields))})
        return {name: self.value(action, name) for name in names} | dict(given)


class RandomGame(RuleBasedStateMachine):
    @initialize(players=st.integers(1, 3), opening=st.sampled_from(["Setup", "Scene play"]))
    def sit_down(self, players, opening):
        roles = dict.fromkeys(["Bo", "Ann", "Cy"][:players], Role.PLAYER) | {
            "Gita": Role.GM,
            "Dev": Role.AUDIENCE,
        }
        self.table = new_table(opening, roles, through_the_wikis=False)
        self.world = self.table.world

    def attempt(self, rng, actor, action, given=()):
        with suppress(Refusal):
            self.table.do(actor, action, **Guesser(self.world, rng).form(action, given))

    @rule(seed=SEEDS)
    def interrupt(self, seed):
        rng = random.Random(seed)
        unguessable = ("set-phase", "set-house-rule", "add-art", "add-to-tray", *FUMBLED)
        actions = [each.action for each in GAME.actions if each.action not in unguessable]
        likely = ["create-character", "open-conflict", "call-fate", "propose-adoption", "rule-expert"] * 3
        for action in [*rng.choices(actions + likely, k=12), rng.choice(FUMBLED)]:
            self.attempt(rng, rng.choice([*order_of_play(self.world), "Gita"]), action)

    @rule(seed=SEEDS)
    def make_the_awaited_moves(self, seed):
        rng = random.Random(seed)
        for _ in range(8):
            if prompts := list(GAME.prompts(self.world)):
                prompt = rng.choice(prompts)
                self.attempt(rng, prompt.who, prompt.action, prompt.given)

    @invariant()
    def the_record_is_sound(self):
        assert [each for each in self.table.findings() if each.severity == "error"] == []
        for name, balance in points.balances(self.world).items():
            assert points.fate_pool(self.world, name) >= 0
            assert balance is None or 0 <= balance == sum(i.points for i in points.ledger(self.world, name))

    def finish_seeding(self):
        """Every move here is one that the rules ask for, so a refusal fails the test."""
        table, world, rng = self.table, self.world, random.Random(len(self.world))
        for name, missing in seeding.seeds_missing(world).items():
            for number in range(missing):
                table.do(name, "bring-seed", picture=f"{name.lower()}{number}.jpg")
        if phase(world) is Phase.SETUP:
            table.do("Gita", "set-phase", phase="Seeding")
        while turn := seeding.turn(world):
            if turn.waiting_on:
                prompt = next(each for each in GAME.prompts(world) if each.page == turn.waiting_on.id)
                table.do(prompt.who, prompt.action, **Guesser(world, rng).form(prompt.action, prompt.given))
            elif turn.images:
                table.do(turn.asker, "ask", page=rng.choice(turn.images).id, question="Why?")
            else:
                table.do(turn.asker, "name-stand-in", page=turn.own_images[0].id, asker="Dev")
        asked = [q for seed in seeding.seeds(world) for q in seed.questions if q.settled]
        turns = [question.in_place_of or question.asked_by for question in asked]
        assert {name: turns.count(name) for name in order_of_play(world)} == dict.fromkeys(
            order_of_play(world), 6
        )

    def teardown(self):
        if not hasattr(self, "world"):
            return
        if phase(self.world) in (Phase.SETUP, Phase.SEEDING):
            self.finish_seeding()
            self.the_record_is_sound()
        assert GAME.report(World(self.world)) == GAME.report(self.world)
        for page in self.world:
            self.table.check_survives(page, CODECS)


TestRandomGame = RandomGame.TestCase
TestRandomGame.settings = settings(max_examples=14, stateful_step_count=25)
