"""Being told that it is your move: on every screen, on coming back, and by a notice."""

import io
import logging
import threading
import time
import zipfile

import pytest

from app.campaign.notices import addresses
from app.campaign.notices.notices import Notices
from app.rules.refusal import Refusal

MINUTE = 60
ASKED = "Ann, your move: Answer Bo's question about Mira"


def later(table, *minutes):
    for each in minutes:
        table.campaign.notices.send_due(time.time() + each * MINUTE)


def give(table, address, name=""):
    reply = table.host.post("notices", {"name": name, "address": address})
    assert reply.status_code == 200, reply.text


def ask(table, question="Why the lamp?", page="Mira"):
    return table["Bo"].do("ask", page=page, question=question)


def test_every_screen_counts_the_moves_that_wait(fen):
    ask(fen)
    for screen in ("", "gallery", "character/mira"):
        assert "<title>(1) " in fen["Ann"].html(screen)
        assert 'class="count">1<' in fen["Ann"].html(screen)
    assert "<title>(" not in fen["Bo"].html() + fen["Ann"].html("table")
    fen["Ann"].do("answer", page="Mira", answer="For the drowned.")
    assert "<title>(" not in fen["Ann"].html()


def test_home_says_what_happened_during_an_absence(fen):
    assert fen["Ann"].json()["since"] is None
    fen.campaign.database.run("UPDATE changes SET at = '2001-01-01T00:00:00+00:00'")
    fen.campaign.notices.person("Ann").looked -= 3 * 24 * 60 * MINUTE
    fen["Gita"].do("create-character", name="The Masked One", hidden=True)
    fen["Bo"].do("narrate", text="I row.")
    fen["Bo"].do("undo", change=fen["Bo"].do("introduce-element", name="A Slip")["change"])
    fen["Gita"].do("narrate", text="The tide turns.")
    fen["Ann"].html("gallery")
    [(card, latest, earlier)] = fen["Ann"].json()["since"]["pages"]
    assert (card["title"], latest, earlier) == ("The Quay", "Gita wrote in The Quay: “The tide turns.”", 1)
    assert "Since you were here" in fen["Ann"].html()
    assert "Since you were here" not in fen["Bo"].html()


def test_a_move_is_told_once_after_a_while_and_in_one_batch(fen, inbox):
    give(fen, inbox.address("group"))
    ask(fen)
    later(fen, 0, 5)
    assert inbox.take() == []
    ask(fen, "And the oar?")
    later(fen, 11, 30, 60)
    assert inbox.take() == [("group", f"{ASKED}\n{ASKED}")]
    campaign = fen.campaign
    restarted = Notices(campaign.record, campaign.seats, campaign.turns)
    for minutes in (70, 90):
        restarted.send_due(time.time() + minutes * MINUTE)
    assert inbox.take() == []


def test_a_server_sends_them_by_itself(fen, inbox, monkeypatch):
    monkeypatch.setattr("app.campaign.notices.notices._TICK_SECONDS", 0.02)
    monkeypatch.setattr("app.campaign.notices.notices.LOOKING_SECONDS", 0)
    fen.host.post("notices", {"address": inbox.address("group"), "minutes": 0})
    ask(fen)
    fen.campaign.go_live()
    give_up = time.monotonic() + 30
    while not inbox.letters and time.monotonic() < give_up:
        time.sleep(0.02)
    assert inbox.take() == [("group", ASKED)]


def test_nobody_is_told_who_is_looking_or_has_moved(fen, inbox):
    give(fen, inbox.address("group"))
    fen.host.post("notices", {"minutes": 0})
    ask(fen)
    fen["Ann"].html()
    later(fen, 1)
    assert inbox.take() == []
    fen["Ann"].do("answer", page="Mira", answer="For the drowned.")
    later(fen, 20)
    assert inbox.take() == []


def test_a_tab_in_the_background_is_not_looking(fen, inbox):
    give(fen, inbox.address("group"))
    fen.host.post("notices", {"minutes": 0})
    ask(fen)
    fen.campaign.notices.look("Ann", time.time() - 2 * MINUTE)
    fen["Ann"].headers["Tablekeep-Unwatched"] = "hidden"
    fen["Ann"].html()
    later(fen, 0)
    assert inbox.take() == [("group", ASKED)]


def test_ones_own_address_follows_a_rename_and_passes_to_no_namesake(fen, inbox):
    give(fen, inbox.address("group"))
    give(fen, inbox.address("ann"), "Ann")
    fen["Ann"].do("rename-participant", name="Ann", to="Anna")
    ask(fen)
    later(fen, 2, 13)
    assert inbox.take() == [("ann", ASKED.replace("Ann", "Anna"))]
    fen["Gita"].do("remove-participant", name="Anna")
    fen["Gita"].do("add-participant", name="Anna")
    assert fen.host.json("notices")["people"]["Anna"] is None


def test_an_address_ends_with_the_link_that_set_it(fen):
    assert fen["Bo"].post("notices", {"name": "Bo", "address": "https://ntfy.sh/a-topic"}).json["people"] == {
        "Bo": {"service": "ntfy", "failing": False}
    }
    fen.campaign.seats.revoke("Bo")
    assert fen.host.json("notices")["people"]["Bo"] is None


def test_a_published_session_is_told_once_unless_it_is_undone(fen, inbox):
    give(fen, inbox.address("group"))
    give(fen, inbox.address("bo"), "Bo")
    fen["Gita"].do("undo", change=fen["Gita"].do("publish-session")["change"])
    later(fen, 2)
    assert inbox.take() == []
    session = fen["Gita"].do("publish-session")["page"]
    later(fen, 0, 2, 30)
    told = f"Published: {fen.campaign.world.page(session).name}"
    assert inbox.take() == [("group", told), ("bo", told)]


def test_correcting_an_old_session_is_no_news(fen, inbox):
    session = fen["Gita"].do("write-up", notes="We rowed.")["page"]
    fen.campaign.database.run("UPDATE changes SET at = '2001-01-01T00:00:00+00:00'")
    give(fen, inbox.address("group"))
    assert fen["Gita"].do("write-up", session=session, notes="We sailed.")["page"] == session
    later(fen, 2)
    assert inbox.take() == []
    fen["Gita"].do("write-up", notes="We landed.")
    later(fen, 2)
    assert [message[:10] for _, message in inbox.take()] == ["Published:"]


def test_a_players_words_ping_nobody_and_carry_no_link(fen, inbox):
    give(fen, inbox.address("group"))
    name = f"@everyone <!channel> <@&1> [x](y) http://a.example/join/fen/{fen['Ann'].token}"
    fen["Ann"].do("rename", page="Mira", title=name)
    ask(fen, page="character/mira")
    later(fen, 2, 13)
    [(_, message)] = inbox.take()
    assert message.endswith("about ＠everyone ‹!channel› ‹＠&1› ［x］(y) (a link)")


def test_a_service_that_is_down_is_tried_thrice_and_named_without_its_address(fen, inbox, caplog):
    caplog.set_level(logging.INFO)
    give(fen, inbox.address("s3cret"))
    ask(fen)
    inbox.status = 500
    later(fen, 2, 13, 14, 24, 35, 46, 57)
    assert len(inbox.take()) == 3
    assert fen.host.json("notices")["group"] == {"service": "JSON", "failing": True}
    assert "did not take" in caplog.text
    assert "s3cret" not in caplog.text


def test_what_arrived_and_got_no_answer_is_not_sent_again(fen, inbox):
    give(fen, f"{inbox.address('group')}?rto=0.3")
    ask(fen)
    inbox.open.clear()
    later(fen, 2, 13)
    inbox.open.set()
    later(fen, 24, 35)
    assert (len(inbox.take()), fen.host.json("notices")["group"]["failing"]) == (1, True)


def test_play_goes_on_while_a_service_keeps_us_waiting(fen, inbox):
    give(fen, inbox.address("group"))
    ask(fen)
    inbox.open.clear()
    sending = threading.Thread(target=later, args=(fen, 2, 13))
    sending.start()
    while not inbox.letters and sending.is_alive():
        time.sleep(0.01)
    fen["Bo"].do("narrate", text="I row.")
    assert sending.is_alive()
    inbox.open.set()
    sending.join()


def test_an_address_is_on_no_screen_and_in_no_backup(fen, inbox):
    give(fen, inbox.address("s3cret"))
    give(fen, inbox.address("s3cret"), "Ann")
    assert fen.host.post("notices", {"test": True}).status_code == 200
    assert inbox.take() == [("s3cret", "Notices from Tablekeep will arrive here.")]
    for person in (fen.host, fen["Ann"], fen["Bo"]):
        assert "s3cret" not in person.html("notices") + str(person.json("notices"))
    assert list(fen["Bo"].json("notices")["people"]) == ["Bo"]
    with fen.host.client.post("/backups/download", headers=fen.host.headers) as reply:
        backup = zipfile.ZipFile(io.BytesIO(reply.data))
    assert not any(b"s3cret" in backup.read(name) for name in backup.namelist())


def test_only_the_host_sets_anothers_address_or_the_groups(fen):
    for name, body in (("Bo", {"name": "Ann"}), ("Gita", {}), ("Bo", {"name": "Bo", "minutes": 1})):
        assert fen[name].post("notices", body | {"address": "https://ntfy.sh/a-topic"}).status_code == 403


@pytest.mark.parametrize(
    "address",
    [
        "json://localhost/x",
        "http://192.168.1.1/",
        "ntfy://intranet/topic",
        "ntfy://intranet",
        "https://ntfy.sh@intranet/topic",
        "https://ntfy.sh.intranet/topic",
        "https://ntfy.sh:8080/topic",
        "https://ntfy.sh/topic?mode=private",
        "https://ntfy.sh/topic json://intranet",
        "https://ntfy.sh/topic\njson://intranet",
        "discord://1/abc?template=/etc/hosts",
        "mailto://ann:word@intranet",
        "syslog://",
    ],
)
def test_a_player_cannot_choose_where_the_server_connects(address):
    with pytest.raises(Refusal, match="ask the host"):
        addresses.checked(address, trusted=False)


@pytest.mark.parametrize(
    ("address", "service"),
    [
        (" https://ntfy.sh/localhost/ ", "ntfy"),
        (f"https://discord.com/api/webhooks/123456789012345678/{'a_-B' * 17}", "Discord"),
        ("https://hooks.slack.com/services/T0123/B0123/abcDEF123", "Slack"),
        ("tgram://123456789:abc_def-ghi/-100123", "Telegram"),
        (f"pover://{'u' * 30}@{'t' * 30}", "Pushover"),
    ],
)
def test_a_player_may_give_the_public_services(address, service):
    assert addresses.service_name(addresses.checked(address, trusted=False)) == service
