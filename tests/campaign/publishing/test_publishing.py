"""Publishing, and publishing again."""

from contextlib import closing

import pytest

from app.campaign.library import Library
from app.campaign.wiki.connecting import Connection
from app.rules.record import Session
from app.rules.sessions import timeline
from app.rules.world import World
from app.settings import Settings
from app.web import create_app
from tests.support.tables import Table, picture

MIRA, GUILD = "character/mira-voss", "element/tide-guild"


def introduce(table, name):
    bo = table["Bo"]
    inputs = {"picture": bo.upload(picture(name)), "asker": "Ann", "question": "Whose?", "answer": "Mine."}
    return bo.do("introduce-element", name=name, **inputs)


@pytest.fixture
def in_play(saltmarch):
    saltmarch["Bo"].do("open-session")
    introduce(saltmarch, "The Ferry")
    return saltmarch


def test_only_one_session_is_open_and_only_keepers_publish(in_play):
    assert (
        in_play["Gita"].refused("open-session")["message"] == "Session 2 is still in play. Publish it first."
    )
    assert in_play["Ann"].attempt("publish-session").status_code == 403
    assert "Leave out" not in in_play["Ann"].html("recap")
    assert in_play["Bo"].refused("publish-session", session="session/1")["message"] == (
        "Session 2 is in play: publish that. To change Session 1: Over the bar, edit its page."
    )


def test_the_keeper_names_it_tells_the_story_and_leaves_lines_out(in_play, told):
    [answer] = in_play["Bo"].json("recap")["parts"]["Answers"]

    in_play["Bo"].do("publish-session", title="Wet feet", story="We **sank**.", leave_out=[answer["key"]])

    page = in_play.campaign.world.page("session/2")
    assert (page.title, page.description) == ("Wet feet", "We **sank**.")
    assert page.picture == in_play.campaign.world.page("element/the-ferry").picture
    assert list(told(in_play, "session/2")) == ["New elements", "Closing points"]
    assert [each["card"]["title"] for each in in_play["Dev"].json("sessions")["sessions"]["entries"]] == [
        "Wet feet",
        "Session 1: Over the bar",
    ]


def test_the_keeper_rewords_a_line_before_publishing(in_play, told):
    parts = in_play["Bo"].json("recap")["parts"]
    [ferry], [answer] = parts["New elements"], parts["Answers"]

    in_play["Bo"].do("publish-session", reword={ferry["key"]: "A **leaky** ferry | [[x]]", answer["key"]: ""})

    assert told(in_play, "session/2")["New elements"] == ["A leaky ferry | [[x]]"]
    assert told(in_play, "session/2")["Answers"] == ["The Ferry: Whose? Mine. (Bo)"]


def test_a_preview_shows_the_page_and_saves_nothing(in_play):
    bo, before = in_play["Bo"], in_play.campaign.store.texts()
    typed = {"session": "session/2", "title": "Wet feet", "story": "We **sank**."}

    html = bo.client.post(f"{bo.base}recap", data=typed, headers=bo.headers).text
    too_long = bo.client.post(f"{bo.base}recap", data=typed | {"title": "x" * 2001}, headers=bo.headers)

    assert "<h1>Wet feet</h1>" in html
    assert "We <strong>sank</strong>." in html
    assert "the most it takes is 2,000 characters" in too_long.text
    assert "We **sank**." in too_long.text
    assert in_play.campaign.store.texts() == before


def test_a_story_written_on_the_wiki_meanwhile_is_not_overwritten(in_play):
    in_play["Ann"].do("describe", page="session/2", text="Ann's version.")
    in_play["Ann"].do("rename", page="session/2", title="Ann's title")
    form = {"was_story": "", "was_title": "Session 2", "title": "Session 2"}

    in_play["Bo"].do("publish-session", story="", **form)

    page = in_play.campaign.world.page("session/2")
    assert (page.title, page.description) == ("Ann's title", "Ann's version.")
    clash = in_play["Bo"].refused("publish-session", was_story="Old.", story="Bo's version.")
    assert clash["rule"] == "stale"


def test_publishing_twice_changes_no_byte(in_play):
    in_play["Bo"].do("publish-session")
    in_play.sync()
    in_play.edit_by_hand("session/2", ", introduced by Bo.", ", which **leaks**. /* ask Bo */")
    before = in_play.campaign.store.texts()

    assert in_play["Bo"].do("publish-session")["summary"] == "Bo published Session 2 again."

    assert in_play.campaign.store.texts() == before


def test_publishing_again_adds_late_entries_around_hand_edits(in_play, told):
    ann, bo = in_play["Ann"], in_play["Bo"]
    ann.do("open-conflict", name="The rip", characters=[MIRA], obstacle="Rip", rating=9)
    bo.do("publish-session")
    in_play.sync()
    in_play.edit_by_hand("session/2", ", introduced by Bo.", ", which leaks.")
    in_play.edit_by_hand("session/2", "Ann: 45 points", "Ann: plenty")
    introduce(in_play, "The Buoy")
    ann.do("raise-trait", character=MIRA, trait="Navigation", to=19)
    in_play["Gita"].do("call-off-conflict", conflict="conflict/the-rip")

    bo.do("publish-session", session="session/2")

    assert told(in_play, "session/2") == {
        "New elements": ["The Ferry, which leaks.", "The Buoy, introduced by Bo."],
        "Answers": ["The Ferry: Whose? Mine. (Bo)", "The Buoy: Whose? Mine. (Bo)"],
        "Conflicts": ["The rip: Called off."],
        "Closing points": ["Ann: plenty", "Bo: 56 points"],
        "Characters and traits": ["Mira Voss raised Navigation from 18 to 19."],
    }


def test_publishing_can_be_undone_and_done_again(in_play):
    before = in_play.campaign.store.texts()
    published = in_play["Bo"].do("publish-session")
    after = in_play.campaign.store.texts()

    in_play["Bo"].do("undo", change=published["change"])
    assert in_play.campaign.store.texts() == before
    in_play["Bo"].do("publish-session")
    assert in_play.campaign.store.texts() == after


def test_the_timeline_counts_past_nine():
    world = World(Session(id=f"session/{number}") for number in (10, 2, 9))

    assert [each.id for each in timeline(world)] == ["session/2", "session/9", "session/10"]


def test_on_a_real_wiki_from_one_install_to_the_next(
    import_sample, library, wiki, campaign_name, told, tmp_path
):
    def connect(to):
        Connection(campaign=campaign_name, url=wiki.url, user=wiki.user, password=wiki.password).make(
            to, lambda *progress: None
        )

    table = import_sample("saltmarch", campaign_name)
    table["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=20)
    connect(library)
    introduce(table, "The Ferry")
    table["Bo"].do("publish-session")
    table["Bo"].do("open-session")
    introduce(table, "The Buoy")
    assert table.sync()["complete"]
    assert told(table, "session/2")["Characters and traits"] == ["Mira Voss raised Navigation from 18 to 20."]
    assert "The Ferry" in wiki.html(campaign_name, "index/elements")
    wiki.edit_by_hand(
        campaign_name, "session/2", lambda text: text.replace("introduced by Bo", "which leaks")
    )

    with closing(Library(tmp_path / "fresh")) as fresh:
        connect(fresh)
        table = Table(create_app(fresh, Settings(data=fresh.data)), fresh.find(campaign_name))
        table["Bo"].do("publish-session")
        assert table.sync()["complete"]
        assert told(table, "session/3") == {
            "New elements": ["The Buoy, introduced by Bo."],
            "Answers": ["The Buoy: Whose? Mine. (Bo)"],
            "Closing points": ["Ann: 43 points", "Bo: 56 points"],
        }
        before = table.campaign.store.texts()
        table["Bo"].do("publish-session", session="session/2")
        table["Bo"].do("publish-session")
        assert table.campaign.store.texts() == before
    assert wiki.text(campaign_name, "session/2").count("The Ferry]]") == 2
    assert "which leaks" in wiki.html(campaign_name, "session/2")
    assert wiki.source(campaign_name, "index/elements").count("The Buoy]]") == 1
