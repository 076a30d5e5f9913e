"""Whatever ails a real wiki, play goes on, the remedy is named, and everything arrives afterwards."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from click.testing import CliRunner

from app.campaign.wiki.connection import Wiki
from app.cli import main
from tests.durability.homes import HARL, MIRA, call, login, needs, raise_navigation

on_both_wikis = pytest.mark.parametrize("place", ["dokuwiki", "mediawiki"], indirect=True)


def badge(table, page_id):
    return (
        "On the wiki"
        if "On the wiki" in table["Ann"].html(page_id)
        else table["Ann"].json(page_id)["sync"]["status"]
    )


@on_both_wikis
def test_play_goes_on_while_the_wiki_is_down(table, place):
    place.wiki.stop()
    raise_navigation(table, 25)
    assert "Check that it is running" in table.sync()["trouble"]
    assert "Check that it is running" in needs(table["Bo"])[0]
    assert (badge(table, MIRA), badge(table, HARL)) == ("saved here", "On the wiki")
    place.wiki.start()
    place.settled()
    assert ("Navigation 25" in place.text(MIRA), badge(table, MIRA)) == (True, "On the wiki")


@pytest.mark.parametrize(
    ("place", "setting", "remedy"),
    [
        ("mediawiki", "$wgReadOnly = 'Moving house';", "allows edits again"),
        ("mediawiki", "$wgRateLimits['edit']['user'] = [0, 60]; $wgMainCacheType = CACHE_DB;", "noratelimit"),
        ("mediawiki", "$wgSpamRegex = ['/Navigation 25/'];", "Reword it"),
        (
            "mediawiki",
            "$wgGroupPermissions['*']['edit'] = $wgGroupPermissions['user']['edit'] = false;",
            "allow it",
        ),
        ("dokuwiki", "$conf['remote'] = 0;", "remote"),
        ("dokuwiki", "$conf['remoteuser'] = '@admin';", "remoteuser"),
    ],
    indirect=["place"],
)
def test_the_wiki_screen_names_the_remedy_and_the_move_arrives_afterwards(table, place, setting, remedy):
    place.wiki.configure(setting)
    raise_navigation(table, 25)
    assert not table.sync()["complete"]
    assert remedy in table["Bo"].html("wiki")
    assert len(needs(table["Bo"])) == 1
    place.wiki.configure()
    place.settled()
    assert ("Navigation 25" in place.text(MIRA), needs(table["Bo"])) == (True, [])


@pytest.mark.parametrize("place", ["dokuwiki"], indirect=True)
def test_a_slow_wiki_is_given_up_on_and_tried_again(table, place, monkeypatch):
    raise_navigation(table, 25)
    place.wiki.configure("sleep(1);")
    with monkeypatch.context() as patch:
        patch.setattr("wiki_sync.backends.web.TIMEOUT", (5, 0.2))
        assert "took too long to answer" in table.sync()["trouble"]
    place.wiki.configure()
    place.settled()
    assert "Navigation 25" in place.text(MIRA)


@pytest.mark.parametrize("place", ["dokuwiki"], indirect=True)
def test_a_locked_page_and_one_taken_for_spam_hold_up_no_other(table, place):
    form = place.wiki.open_editor(table.name, MIRA)
    raise_navigation(table, 25)
    table["Ann"].do("write-note", title="Loot", text="Oh wow gold everywhere")
    table["Bo"].do("add-trait", character=HARL, trait="Deaf", rating=1)
    reasons = {each["page"]: each["reason"] for each in table.sync()["waiting"]}
    assert sorted(reasons) == [MIRA, "note/loot"]
    assert ("open in the wiki's editor" in reasons[MIRA], "Reword it" in reasons["note/loot"]) == (True, True)
    assert "Deaf 1" in place.text(HARL)
    assert place.wiki.save_editor(form, place.text(MIRA).replace("An envoy", "A spy"))
    table["Ann"].do("describe", page="note/loot", text="Gold everywhere")
    place.settled()
    assert [each in place.text(MIRA) for each in ("Navigation 25", "A spy")] == [True, True]


@on_both_wikis
def test_a_refused_login_is_mended_by_connecting_again(table, place):
    passwords = table.campaign.folder / "wiki-password.json"
    passwords.write_text(passwords.read_text().replace("pass-123", "changed"))
    table.campaign.wiki.close()
    table.campaign.wiki = Wiki(table.campaign.record, table.campaign.pictures)
    assert "does not accept" in place.try_to_connect(password="wrong")["error"]
    raise_navigation(table, 25)
    assert "Connect again with the right ones" in table.sync()["trouble"]
    checks = table["Bo"].post("doctor").json["checks"]
    assert [(each["name"], each["ok"]) for each in checks] == [
        ("address", True),
        ("api", True),
        ("login", False),
    ]
    place.connect()
    assert "Navigation 25" in place.text(MIRA)
    keeper = table["Bo"]
    assert "Everything works" in keeper.client.post(f"{keeper.base}doctor", headers=keeper.headers).text


def test_the_doctor_names_the_setting_before_connecting(app, table, mediawiki):
    mediawiki.configure("$wgEnableUploads = false;")
    asked = {"campaign": table.name, **login(mediawiki)}
    checks = call(app, "/api/doctor", asked).json["checks"]
    assert [each["ok"] for each in checks] == [True, True, True, True, False]
    screen = table.host.client.post(
        "/connect", data={**asked, "test": "yes"}, headers=table.host.headers
    ).text
    assert ("$wgEnableUploads = true" in screen, mediawiki.password in screen) == (True, False)
    assert table.campaign.wiki.account is None


def test_the_doctor_command_says_when_an_address_needs_its_http(dokuwiki, tmp_path):
    def doctor(url):
        words = ["doctor", "camp", url, "--user", dokuwiki.user, "--data", str(tmp_path)]
        return CliRunner().invoke(main, words, env={"TABLEKEEP_WIKI_PASSWORD": dokuwiki.password})

    bare, whole = doctor(dokuwiki.url.removeprefix("http://")), doctor(dokuwiki.url)
    assert (bare.exit_code, "starts with http://, type that too" in bare.output) == (1, True)
    assert (whole.exit_code, whole.output.splitlines()[-1]) == (
        0,
        "ok      upload   tablekeep may upload pictures.",
    )


def test_only_the_host_is_told_that_there_is_no_wiki_yet(table):
    assert (needs(table.host), needs(table["Bo"])) == (["No wiki yet. Connect one whenever you like"], [])


def test_tests_of_a_hanging_wiki_cannot_take_every_thread(app, monkeypatch):
    answer = threading.Event()
    monkeypatch.setattr("app.campaign.wiki.doctor.diagnose", lambda *_: [] if answer.wait(60) else None)
    asked = {"campaign": "camp", "url": "https://wiki.test", "user": "ann", "password": "secret"}
    with ThreadPoolExecutor(8) as threads:
        replies = as_completed([threads.submit(call, app, "/api/doctor", asked) for _ in range(8)], 30)
        try:
            assert all("still waiting" in next(replies).result().text for _ in range(6))
        finally:
            answer.set()
    assert call(app, "/api/doctor", asked).json["checks"] == []
