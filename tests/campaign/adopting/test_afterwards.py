"""What an adoption writes, what it leaves behind, and putting a guess right."""

import os

import pytest

from app.campaign.adopting import proposal
from app.campaign.adopting.proposal import Choices
from app.campaign.adopting.requests import WikiToAdopt
from app.campaign.wiki.taking_up import forget_old_surveys
from tests.support.tables import Table

pytestmark = pytest.mark.slow
SLY = "\n\n===== Traits =====\n  * Sly {}\n"


def unwatched(*progress):
    pass


@pytest.fixture
def survey(library, dokuwiki, campaign_name):
    def of(pages):
        for path, text in pages.items():
            dokuwiki.file(campaign_name, path).parent.mkdir(parents=True, exist_ok=True)
            dokuwiki.file(campaign_name, path).write_text(text, encoding="utf-8")
        account = {"url": dokuwiki.url, "user": dokuwiki.user, "password": dokuwiki.password}
        return WikiToAdopt(campaign=campaign_name, within=campaign_name, **account).survey(library, unwatched)

    return of


@pytest.fixture
def adopt(app, survey):
    table = {"game": "Panorama", "gm": "Gita", "players": "Ann"}
    return lambda texts, **more: Table(app, survey(texts).adopt(Choices(**table | more), unwatched))


def test_a_closed_namespace_is_named_only_if_that_tells_nothing(adopt, dokuwiki, campaign_name):
    rules = dokuwiki.folder / "conf/acl.auth.php"
    usual, closed = rules.read_text(), f"{campaign_name}:gm:*"
    ajar = f"{campaign_name}:harbour_folk:ada"
    added = (f"{each}\t@user\t0\n{each}\t@ALL\t0\n{each}\t{dokuwiki.user}\t16\n" for each in (closed, ajar))
    rules.write_text(usual + "".join(added))
    try:
        paths = ("gm/npcs/oda", "gm/dukes_cultists/renn", "harbour_folk/ada", "harbour_folk/bo", "snacks")
        table = adopt(dict.fromkeys(paths, "Quiet."))
    finally:
        rules.write_text(usual)
    assert [word in table.text("start") for word in ("gm:npcs", "harbour", "duke")] == [True, True, False]


def test_the_traits_of_a_note_that_is_made_a_character_cost_nothing(adopt, campaign_name):
    table = adopt({"ilse": f"  * **Player:** Ann{SLY.format(30)}"}, pages={f"{campaign_name}:ilse": "note"})
    table["Gita"].do("change-kind", page="note/ilse", kind="character")
    assert table.campaign.world.page("character/ilse").trait("Sly").rating == 30
    assert (table.report()["balances"]["Ann"], table.report()["findings"]) == (100, [])


def test_a_great_cast_does_not_fill_the_campaigns_page(adopt, monkeypatch):
    monkeypatch.setattr(proposal, "MOST_TRAITS_NOTED", 5)
    cast = {f"npcs/{name}": f"Quiet.{SLY.format(sly)}" for name, sly in (("oda", 9), ("tull", 95))}
    table = adopt({**cast, "npcs/ilse": f"  * **Player:** Ann{SLY.format(3)}"})
    assert [row.character.id for row in table.campaign.start.inherited] == [
        "character/ilse",
        "character/tull",
    ]
    assert (table.report()["balances"]["Ann"], table.report()["findings"]) == (100, [])


def test_a_survey_that_is_given_up_leaves_no_texts(survey, library):
    survey({"snacks": "Some."}).discard()
    assert list(library.data.glob("surveys/*")) == []
    survey({})
    forget_old_surveys(library)
    [kept] = library.data.glob("surveys/*")
    os.utime(kept, (0, 0))
    forget_old_surveys(library)
    assert not kept.exists()


def test_the_start_page_shows_the_table_and_where_the_pages_are(adopt, campaign_name):
    table = adopt({"npcs/oda": "Sells eels.\n===== Stats =====\n  * Sly 5\n\nShe cheats."}, game="Any")

    start = table["Ann"].html("start")

    assert "<dt>Game</dt><dd>Any" in start
    assert "<dt>Gita</dt><dd>GM" in start
    assert f"Namespace {campaign_name}:npcs" in start
    assert table.campaign.world.page("character/oda").traits[0].rating == 5
    assert "She cheats." in table["Ann"].html("character/oda")
