"""A scene played by post by three players and the GM, with its record on each real wiki."""

import itertools
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.campaign.library import Library
from app.campaign.wiki.connecting import Connection
from tests.durability.homes import Home
from tests.support.browser import LAPTOP
from tests.support.inbox import serving
from tests.support.tables import picture

pytestmark = pytest.mark.browser
MIRA, SCENE, FOG = "character/mira-voss", "scene/the-quay", {"conflict": "conflict/fog"}
STORY = [
    "Gita: Fog lies on the quay.",
    "A bell rings far out.",
    "Mira Voss (Ann): I light the lamp.",
    "Bo: The gulls fall silent.",
    "(The Bell Ringer enters the story.)",
    "Mira Voss (Cy): Mira shudders.",
    "(A conflict begins: Fog.)",
    "(Fog: Won by Mira Voss",
    "How it ended",
    "Mira rows out alone.",
]


def write(page, words, voice=None):
    page.get_by_label("What happens next?").fill(words)
    if voice:
        page.get_by_text(f"As {voice}").click()


def post(page):
    page.get_by_role("button", name="Add to the story").click()
    expect(page.get_by_label("What happens next?")).to_have_value("")


def test_a_scene_by_post(import_sample, campaign_name, wiki, sit, tmp_path):
    table = import_sample("saltmarch", campaign_name)
    Home(table, wiki).connect()
    table["Gita"].do("add-participant", name="Cy")
    table["Gita"].do("open-scene", name="The quay", cast=[MIRA])
    villain = table["Gita"].do(
        "create-character",
        name="The Bell Ringer",
        traits=[{"trait": "Ringing", "rating": 5}],
        picture=table["Gita"].upload(picture(7)),
        hidden=True,
    )["page"]
    gita = sit(table, "Gita", viewport=LAPTOP)
    ann, bo, cy = (sit(table, name) for name in ("Ann", "Bo", "Cy"))
    hours = itertools.count(1)

    def hours_pass():
        """Who is told what, while nobody looks."""
        for hour in itertools.islice(hours, 3):
            table.campaign.notices.send_due(time.time() + hour * 3600)
        return sorted((box, line) for box, message in inbox.take() for line in message.splitlines())

    def waiting(name, box):
        moves = (each for each in table.campaign.turns.waiting() if each.who == name)
        return [(box, f"{name}, your move: {each.text}") for each in moves]

    with serving() as inbox:
        for name in ("", "Ann", "Gita"):
            table.host.post("notices", {"name": name, "address": inbox.address(name or "group")})
        assert hours_pass() == sorted(each for name in ("Bo", "Cy") for each in waiting(name, "group"))

        write(gita, "Fog lies on the quay.\n\nA bell rings far out.")
        post(gita)
        write(ann, "I lite the lamp.", "Mira Voss")
        write(bo, "The gulls fall silent.")
        post(ann)
        post(bo)
        ann.get_by_role("link", name="Correct this entry").click()
        ann.get_by_label("The entry").fill("I light the lamp.")
        ann.get_by_role("button", name="Correct the entry").click()
        expect(cy.locator("#log")).to_contain_text("I light the lamp.")
        assert "Ringer" not in cy.content()

        gita.goto(f"{table.host.base}{villain}")
        gita.get_by_role("button", name="Reveal to everyone").click()
        expect(cy.locator("#log")).to_contain_text("The Bell Ringer enters the story.")
        gita.get_by_role("link", name="Home").click()

        cy.goto(f"{table.host.base}do/narrate?character={MIRA}")
        cy.locator("textarea[name=text]").fill("Mira shudders.")
        cy.get_by_role("button", name="Add to the story").click()
        cy.get_by_label("To ask the GM to allow it").fill("Ann said I may.")
        cy.get_by_role("button", name="Add to the story").click()
        expect(cy.get_by_text("Waiting for Gita to allow it")).to_be_visible()
        expect(gita).to_have_title(f"(1) Gita · {table.campaign.start.name}")
        assert hours_pass() == [("Gita", "Gita, your move: Cy asks you to allow a move")]
        gita.get_by_role("button", name="Allow it").click()
        expect(cy.locator("#log")).to_contain_text("Mira shudders.")

        ann.goto(f"{table.host.base}gallery")
        table["Gita"].do("open-conflict", characters=[MIRA], obstacle="Fog", rating=5, name="Fog")
        expect(ann.locator("#tabs .count")).to_contain_text("1")
        told = hours_pass()
        assert told == sorted(waiting("Ann", "Ann") + waiting("Gita", "Gita"))
        assert "Ann" in dict(told)
        ann.get_by_role("link", name="Home").click()
        ann.get_by_role("button", name="Invoke Navigation 18").click()
        expect(ann.get_by_role("button", name="Take back Navigation 18")).to_be_visible()
        table["Gita"].do("declare-winner", **FOG)
        assert not set(hours_pass()) & set(told)

    gita.get_by_role("link", name="End the scene").click()
    gita.get_by_label("How did it end?").fill("Mira rows out alone.")
    gita.get_by_role("button", name="End the scene").click()
    expect(gita.locator(".toast")).to_contain_text("The quay ended.")
    assert table.sync()["complete"]

    reader = gita.context.new_page()
    reader.goto(table.campaign.wiki.url(SCENE))
    lines = reader.locator("body").inner_text().splitlines()
    told = [
        next(each for each in STORY if line.startswith(each))
        for line in lines
        if line.startswith(tuple(STORY))
    ]
    assert told[told.index(STORY[0]) :] == STORY
    with closing(Library(tmp_path / "fresh")) as fresh:
        Connection(campaign=campaign_name, url=wiki.url, user=wiki.user, password=wiki.password).make(
            fresh, lambda *progress: None
        )
        assert fresh.find(campaign_name).world.page(SCENE) == table.campaign.world.page(SCENE)
