"""A GM and three players play Panorama on their phones, from setup to a Braggart, with a real wiki behind."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.campaign.library import Library
from app.campaign.wiki.connecting import Connection
from app.settings import Settings
from app.web import create_app
from tests.support.browser import LAPTOP
from tests.support.tables import Table
from tests.support.taps import Thumb

pytestmark = pytest.mark.browser
ORDER = ("Ann", "Bo", "Cy", "Gita")


class Phone(Thumb):
    def __init__(self, page):
        super().__init__(page)
        page.add_init_script("addEventListener('submit', ({ target }) => (target.dataset.sent = ''), true)")
        page.reload()

    def move(self, button):
        """Make a move, and wait for the screen that follows it."""
        with self.page.expect_response(
            lambda reply: "/do/" in reply.url and reply.request.method == "POST"
        ) as sent:
            self.tap(button)
        assert sent.value.ok, sent.value.text()
        expect(self.page.locator("[data-sent]")).to_have_count(0)
        return self

    def home(self):
        self.page.get_by_role("navigation", name="Main").get_by_role("link", name="Home").click()
        return self

    def choose(self, legend, name):
        return self.tap(self.page.get_by_role("group", name=legend).get_by_label(name))


def found_and_connect(host, wiki, name):
    host.goto("/new")
    thumb = Thumb(host).type("The campaign's name", name).type("The GM", "Gita")
    thumb.type("The players", "Ann, Bo, Cy").type("Your own name, as above", "Bo").tap("Start the campaign")
    links = {}
    for each in ORDER:
        thumb.tap(f"Invite {each}")
        links[each] = host.get_by_label("Or send the link").input_value()
        thumb.follow("Done")
    host.goto(f"/c/{name}/wiki")
    host.get_by_role("link", name="Connect").click()
    thumb.type("The wiki's address", wiki.url).type("Tablekeep's account there", wiki.user)
    thumb.type("Its password", wiki.password).tap("Connect")
    expect(host.get_by_role("heading", level=1)).to_have_text("Connected")
    return links


def seed_the_world(phones):
    for name in ORDER:
        for number in (1, 2, 3):
            title = f"{name}'s view {number}"
            phones[name].type("What do you call it?", title).upload(title).move("Bring this image")
    phones["Gita"].move("Begin Seeding")
    for turn in range(24):
        asker, answerer = ORDER[turn % 4], ORDER[(turn + 1) % 4]
        title = f"{answerer}'s view {turn // 8 + 1}"
        expect(phones[asker].page.get_by_role("heading", name=f"Round {turn // 4 + 1} of 6")).to_be_visible()
        phones[asker].choose("Which image?", title).type("Your question", f"Question {turn}?")
        phones[asker].move("Ask")
        if turn == 5:
            phones[answerer].move("Call it a Mystery")
        else:
            phones[answerer].type("Your answer", f"Answer {turn}.").move("Answer")
    phones["Gita"].move("Begin Situation creation")


def create(phone, name, rating):
    phone.home().follow("Create a character").upload(name)
    phone.type(phone.page.get_by_role("textbox", name="Name"), name)
    phone.type(phone.page.get_by_label("Trait", exact=True), "Swordplay").type("Rating", rating)
    phone.move("Create the character")


def adopt(phones):
    create(phones["Gita"], "Orrin", 28)
    phones["Gita"].home()
    create(phones["Ann"], "Mira", 30)
    phones["Ann"].follow("Ask to play them").move("Put it to the vote").home()
    for name in ("Ann", "Bo", "Cy"):
        phones[name].move("Vote yes")
    phones["Gita"].move("Vote no")


def brag_and_be_believed(ann, gita):
    gita.move("Begin Scene play").follow("Open a scene")
    gita.choose("Where", "Cy's view 1").choose("Who is there", "Mira").choose("Who is there", "Orrin")
    gita.move("Open a scene")
    ann.tap(ann.page.locator("#scene").get_by_role("link", name="Mira")).follow("Brag")
    ann.type("The level claimed", 60).choose("To whom", "Orrin").move("Brag")
    ann.home().move("Invoke Swordplay 30")
    gita.move("Mira wins").move("Apply Swordplay 60 to Mira")


def duel_and_be_found_out(ann, gita):
    gita.follow("Open a conflict for Orrin").choose("Or against characters", "Mira")
    gita.type("What is at stake", "The duel").move("Open a conflict").home()
    gita.move("Invoke Swordplay 28")
    ann.move("Invoke Swordplay 30")
    gita.move("Call for Fate")
    ann.tap("1 point = +4", "radio").move("Seal my bid")
    gita.tap("2 points = +8", "radio").move("Seal my bid").move("Reveal Fate")
    gita.tap(
        gita.page.locator('[id="contest-conflict/the-duel"]').get_by_role("link", name="Say who watched")
    )
    gita.tap("Orrin", "checkbox").type("Related skill: Orrin", 0).move("Say who watched")
    expect(gita.page.get_by_text("Said to have Swordplay 60, and showed 30")).to_be_visible()
    gita.move("Apply them all")


def test_the_wiki_alone_gives_the_report_of_a_whole_game(app, library, device, wiki, campaign_name, tmp_path):
    links = found_and_connect(device(f"/host/{library.key.token()}", LAPTOP), wiki, campaign_name)
    phones = {name: Phone(device(link)) for name, link in links.items()}
    seed_the_world(phones)
    adopt(phones)
    brag_and_be_believed(phones["Ann"], phones["Gita"])
    duel_and_be_found_out(phones["Ann"], phones["Gita"])

    table = Table(app, library.find(campaign_name))
    assert table.sync()["complete"]
    played = table.report()
    assert played == {
        "balances": {"Ann": 70, "Bo": 100, "Cy": 100, "Gita": None},
        "experts": {"Swordplay": ["character/mira"]},
        "mysteries": [{"page": "element/cys-view-1", "asked_by": "Bo", "question": "Question 5?"}],
        "conflicts": {
            "conflict/mira-brags-to-orrin": {"Mira": 30, "Orrin": 0},
            "conflict/the-duel": {"Orrin": 36, "Mira": 34},
        },
        "findings": [],
    }
    assert "Braggart 30" in wiki.text(campaign_name, "character/mira")
    with closing(Library(tmp_path / "fresh")) as fresh:
        account = {"url": wiki.url, "user": wiki.user, "password": wiki.password}
        assert Connection(campaign=campaign_name, **account).make(fresh, lambda *progress: None).complete
        assert (
            Table(create_app(fresh, Settings(data=fresh.data)), fresh.find(campaign_name)).report() == played
        )
