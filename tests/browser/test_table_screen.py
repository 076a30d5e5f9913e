"""The largest conflict that six players would bring is whole and readable on a small TV."""

import pytest
from playwright.sync_api import expect

from app.campaign.people.founding import Founding
from tests.support.tables import Table, picture

pytestmark = pytest.mark.browser
SMALL_TV = {"width": 1280, "height": 720}
HEROES = {
    "Ann": "Mira Voss",
    "Bo": "Brother Anselm",
    "Cy": "Tamsin of the Reeds",
    "Dev": "Old Harl",
    "Eli": "Captain Oresk",
    "Fay": "Little Wren",
}
FOES = ("The Harbour Master", "Ser Caldus", "The Drowned Choir")
TRAITS = ("Swordsmanship", "Navigation", "Tide lore", "Nerves of iron", "Knows the docks")
STAKES = {
    "The lantern goes overboard": "danger",
    "A deep cut to the sword arm": "danger",
    "Takes the harbour keys": "augment",
    "The dockers cheer": "augment",
}
FIGHT = {"conflict": "conflict/the-battle-for-the-sea-gate"}
# The smallest type in pixels, and the words that lie outside the stage or a box that clips them.
MEASURE = """() => {
    const texts = document.createTreeWalker(document.querySelector(".stage"), NodeFilter.SHOW_TEXT);
    const [sizes, cut, range] = [[], [], new Range()];
    while (texts.nextNode()) {
        const text = texts.currentNode, parent = text.parentElement;
        if (!text.data.trim() || !parent.checkVisibility()) continue;
        range.selectNode(text);
        const at = range.getBoundingClientRect();
        sizes.push(parseFloat(getComputedStyle(parent).fontSize) * parent.currentCSSZoom);
        for (let box = parent; box; box = box.parentElement) {
            if (getComputedStyle(box).overflow === "visible" && !box.matches(".stage")) continue;
            const room = box.getBoundingClientRect();
            if (at.top < room.top - 2 || at.bottom > room.bottom + 2 || at.right > room.right + 2)
                cut.push(text.data);
        }
    }
    return [Math.min(...sizes), cut];
}"""


def fighter(person, name, rating):
    traits = [{"trait": trait, "rating": rating + number} for number, trait in enumerate(TRAITS)]
    face = person.upload(picture(name, (300, 400)))
    return person.do("create-character", name=name, picture=face, traits=traits)["page"]


@pytest.fixture
def battle(app, library):
    table = Table(
        app, library.found(Founding(title="Gate", game="Panorama", gm="Gita", players=", ".join(HEROES)))
    )
    gita = table["Gita"]
    gita.do("set-phase", phase="Scene play", override="They know this world")
    sides = {fighter(table[name], hero, 12): name for name, hero in HEROES.items()}
    for hero, name in sides.items():
        gita.do("propose-adoption", as_=name, character=hero, yes=["Gita"])
    foes = [fighter(gita, name, 20) for name in FOES]
    gita.do("open-scene", name="Night at the sea gate")
    against = {"against": foes, "obstacle": "The rising tide", "rating": 40}
    gita.do("open-conflict", name="The battle for the sea gate", characters=[*sides], **against)
    for character in (*sides, *foes):
        for trait in TRAITS:
            table[sides.get(character, "Gita")].do("invoke", character=character, trait=trait, **FIGHT)
    gita.do("set-penalty", who="Old Harl", penalty=5, **FIGHT)
    for name in HEROES:
        for what, kind in STAKES.items():
            gita.do("add-stake", player=name, what=what, kind=kind, **FIGHT)
    return table


def test_six_players_fit_on_a_small_tv(battle, sit, tmp_path):
    gita, tv = battle["Gita"], sit(battle, "Ann", viewport=SMALL_TV, reduced_motion="reduce")
    tv.goto(f"{gita.base}table")

    def whole(name, showing):
        expect(tv.locator(".stage")).to_contain_text(showing)
        tv.wait_for_function("() => document.querySelector('[data-fit]').style.zoom")
        tv.screenshot(path=tmp_path / f"{name}.png")
        smallest, cut = tv.evaluate(MEASURE)
        assert cut == []
        assert smallest >= 12

    whole("bidding", "The dockers cheer")
    gita.do("call-fate", **FIGHT)
    for name in (*HEROES, "Gita"):
        battle[name].do("bid-fate", points=3, **FIGHT)
    gita.do("reveal-fate", **FIGHT)
    for name in HEROES:
        battle[name].do("roll-dice", faces=["plus", "minus", "blank"], **FIGHT)
        open_ = [
            number
            for number, each in enumerate(battle.campaign.world.page(FIGHT["conflict"]).stakes, 1)
            if each.player == name
        ]
        battle[name].do("spend-dice", stakes=open_[1:3], **FIGHT)
    expect(tv.get_by_text("Bought", exact=True)).to_have_count(6)
    whole("rolled", "Fay: 3 Fate")
    gita.do("name-witnesses", witnesses=[{"who": "the dockers"}], **FIGHT)
    gita.do("settle-reputations", **FIGHT)
    whole("judged", "→")
    question = "What did she promise the drowned king on the night that the sea gate first failed? " * 2
    battle["Bo"].do("ask", page="Mira Voss", question=question)
    battle["Ann"].do("answer", page="Mira Voss", answer="She promised him the first ship home. " * 18)
    whole("answered", "first ship home")


def test_a_campaign_of_any_game_shows_what_happens_in_its_scene(app, library, sit, tmp_path):
    table = Table(app, library.found(Founding(title="Fen", game="Any", gm="Gita", players="Ann")))
    gita, cast = table["Gita"], [fighter(table["Gita"], name, 20) for name in FOES]
    gita.do("open-scene", name="Night at the sea gate", cast=cast)
    tv = sit(table, "Ann", viewport=SMALL_TV, reduced_motion="reduce")
    tv.goto(f"{gita.base}table")
    for words in ("Fog lies on the quay.", "The bell rings, and nobody is near it. " * 5, "A boat comes in."):
        gita.do("narrate", text=words)
    expect(tv.locator(".stage")).to_contain_text("A boat comes in.")
    tv.screenshot(path=tmp_path / "any.png")
    smallest, cut = tv.evaluate(MEASURE)
    assert (cut, smallest >= 12) == ([], True)
