"""A table to play Panorama at. Every page that an action saves must survive both wikis' markup."""

import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from app.games.panorama.rules import GAME, points
from app.games.panorama.rules.conflicts import totals
from app.pages import Codec
from app.rules import common
from app.rules.move import Move
from app.rules.record import Participant, Role, Start
from app.rules.referee import decide, findings
from app.rules.refusal import Refusal
from app.rules.seat import Seat
from app.rules.vault import Vault
from app.rules.world import World
from wiki_sync.markup import markup_for

ACTIONS = {action.action: action for action in (*GAME.actions, *common.ACTIONS)}
CODECS = [Codec(markup_for(dialect, "saltmarch")) for dialect in ("dokuwiki", "mediawiki")]
SALTMARCH = Path(__file__).parents[3] / "samples" / "saltmarch"
ROLES = {"Ann": Role.PLAYER, "Bo": Role.PLAYER, "Gita": Role.GM, "Dev": Role.AUDIENCE}
MIRA, HARL = "character/mira-voss", "character/old-harl"
GUILD, LIGHT = "element/tide-guild", "element/drowned-light"


@cache
def _saltmarch():
    texts = {
        path.relative_to(SALTMARCH).with_suffix("").as_posix(): path.read_text(encoding="utf-8")
        for path in SALTMARCH.rglob("*.txt")
    }
    return [CODECS[0].read(page_id, text) for page_id, text in texts.items()]


def saltmarch():
    """The sample campaign: Ann plays Mira and has 45 points, and Bo keeps the record and has 54."""
    return Table(*_saltmarch())


def new_table(phase="Scene play", roles=ROLES, **more):
    seated = tuple(Participant(name=name, role=role) for name, role in roles.items())
    start = Start(id="start", title="Saltmarch", game="Panorama", record_keeper="Bo", participants=seated)
    return Table(replace(start, phase=phase), **more)


class Table:
    def __init__(self, *pages, through_the_wikis=True):
        self.world, self.vault, self.dice = World(pages), Vault(), random.Random(7)
        self.codecs = CODECS if through_the_wikis else []
        self.texts = {}

    def __getitem__(self, page_id):
        return self.world.page(page_id)

    def seat(self, name):
        start = self.world.start
        return Seat(name, start.participant(name).role, keeper=name == start.record_keeper)

    def do(self, actor, action, /, typist=None, override="", **given):
        """Play an action and return what the table is told."""
        move = Move(self.world, self.vault, self.seat(actor), self.seat(typist or actor), override)
        move.dice = self.dice
        summary = decide(GAME, ACTIONS[action].model_validate(given), move)
        for page in move.pages.values():
            self.check_survives(page)
            self.world.put(page.id, page)
        for record in move.discarded:
            self.vault.remove(record)
        for record in move.hidden:
            self.vault.put(record)
        self.saved = next(iter(move.pages), None)
        return summary

    def check_survives(self, page, codecs=None):
        for codec in codecs or self.codecs:
            text = self.texts[codec, page.id] = codec.write(page, self.texts.get((codec, page.id)))
            read = codec.read(page.id, text)
            assert (read, read.problems) == (page, ()), text

    def refused(self, actor, action, /, **given):
        with pytest.raises(Refusal) as refusal:
            self.do(actor, action, **given)
        return refusal.value.message

    def edit(self, page_id, old, new):
        """Change a page by hand."""
        text = CODECS[0].write(self[page_id])
        assert old in text, text
        self.world.put(page_id, CODECS[0].read(page_id, text.replace(old, new)))

    def create(self, actor, name, kind="", **ratings):
        traits = [{"trait": trait, "rating": rating} for trait, rating in ratings.items()]
        self.do(actor, "create-character", name=name, picture="face.jpg", traits=traits, kind=kind)
        return self.saved

    def introduce(self, actor, name, asker="Dev", **more):
        given = {"question": "Why?", "answer": "Because."} | more
        self.do(actor, "introduce-element", name=name, picture="view.jpg", asker=asker, **given)
        return self.saved

    def adopt(self, player, character):
        self.do(player, "propose-adoption", typist="Gita", character=character, yes=["Gita"])

    def balance(self, name):
        return points.balance(self.world, name)

    def totals(self, conflict):
        return totals(self[conflict])

    def line(self, character, trait):
        """A trait as the wiki shows it."""
        lines = CODECS[0].write(self[character]).splitlines()
        return next(line[4:] for line in lines if line.startswith(f"  * {trait} "))

    def findings(self):
        return [each for page in list(self.world) for each in findings(GAME, self.world, page)]

    def found(self):
        return [(each.severity, each.rule) for each in self.findings()]

    def waiting(self, *actions):
        prompts = GAME.prompts(self.world)
        return [(each.who, each.action) for each in prompts if not actions or each.action in actions]
