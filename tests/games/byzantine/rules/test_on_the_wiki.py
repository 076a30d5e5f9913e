"""The rules on real page text, in both markups."""

from pathlib import Path

import pytest

from app.games.byzantine.rules import GAME
from app.pages import Codec
from app.rules.referee import findings
from app.rules.world import World
from tests.games.byzantine.rules.table import ZOE, Table, found
from wiki_sync.markup import DokuWikiMarkup, MediaWikiMarkup

SAMPLE = Path(__file__).parents[3] / "samples" / "great-city"
DOKUWIKI = Codec(DokuWikiMarkup("great-city"))
MEDIAWIKI = Codec(MediaWikiMarkup("great-city"))
RUK = {"denizen": "denizen/ruk"}
AN_EVENING = [
    ("Bo", "create-denizen", {"name": "Ruk", "concept": "Digs | delves", "stratum": "Warrens"}),
    ("Bo", "answer-step", {**RUK, "step": "Home Street", "name": "Wick Lane", "namesake": "same"}),
    ("Bo", "answer-step", {**RUK, "step": "Friend", "name": ZOE}),
    ("Gita", "add-question", {**RUK, "question": "Who comes to collect?", "role": "Creditor"}),
    ("Bo", "answer-step", {**RUK, "step": "Creditor", "name": "Ὀρέστης ^the **Grey**"}),
    ("Bo", "answer-step", {**RUK, "step": "Visitor", "name": "Zoe the Lampwright"}),
    ("Bo", "save-passions", {**RUK, "passions": [{"name": "Old coins", "rating": 5}]}),
    (
        "Bo",
        "save-connections",
        {
            **RUK,
            "connections": [
                {"was": "Wick Lane", "input": 2, "output": 0, "passion": "Old coins", "obligation": 3},
                {"was": "Zoe the Lampwright", "input": 1, "obligation_note": "she knows; he pays"},
            ],
        },
    ),
    ("Bo", "set-profession", {**RUK, "profession": "Digger"}),
    ("Bo", "set-specialties", {**RUK, "specialties": "Locks, Old maps"}),
    ("Bo", "apply-fix", {**RUK, "rule": "ability-total"}),
    ("Gita", "finish-denizen", {**RUK, "override": "He joins late"}),
    ("Ann", "describe-connection", {"connection": "Kit", "description": "Runs *fast*.", "stratum": "Chasms"}),
    ("Gita", "ask-to-refine", {"connection": "Niko", "question": "How old is he?"}),
    ("Ann", "refine", {"answer": "Nine this winter."}),
    ("Gita", "add-connection", {"name": "denizen/ruk", "input": 1, "output": 2, "reason": "they met"}),
    ("Gita", "change-connection", {"connection": "Tomas", "output": 1}),
    ("Gita", "end-connection", {"connection": "Niko", "reason": "taken by fever"}),
    ("Gita", "end-connection", {"connection": "Wick Lane", "for_everyone": True}),
]


def sample(page_id):
    return (SAMPLE / f"{page_id}.txt").read_text(encoding="utf-8")


def test_the_sample_city_has_net_energy_five_and_no_finding():
    world = World(DOKUWIKI.read(page_id, sample(page_id)) for page_id in ("start", ZOE))
    assert GAME.report(world) == {"denizens": {"denizen/zoe": {"net_energy": 5}}}
    assert findings(GAME, world, world.page(ZOE)) == []


def test_the_rulebooks_bullet_counts_like_a_row():
    sheet = DOKUWIKI.read(ZOE, f"{sample(ZOE).rstrip()}\n\n  * Anka: -3, +4 Net +1\n")
    assert (sheet.net_energy, found(sheet)) == (6, [("error", "net-energy")])


@pytest.mark.parametrize("codec", [DOKUWIKI, MEDIAWIKI], ids=["dokuwiki", "mediawiki"])
def test_every_page_that_an_action_saves_reads_back_as_it_was_saved(codec):
    table = Table(DOKUWIKI.read(ZOE, sample(ZOE)))
    texts = {ZOE: codec.write(table.zoe)}
    for who, action, given in AN_EVENING:
        table.do(who, action, **given)
        for page in table.move.pages.values():
            texts[page.id] = codec.write(page, texts.get(page.id))
            read = codec.read(page.id, texts[page.id])
            assert (action, read, read.problems) == (action, page, ())
            table.world.put(page.id, read)
    assert [change.net for change in table.zoe.history] == [5, 6, 4, 8, 8]
    assert (found(table.zoe), found(table.world.page("denizen/ruk"))) == ([], [])
