import pytest
from pydantic import ValidationError

from app.games.byzantine.rules import GAME
from app.games.byzantine.rules.gm_notes import other_sides
from app.games.byzantine.rules.history import net_over_time
from app.games.byzantine.rules.passions import cut_off
from app.games.byzantine.rules.record import Change, Request, Status
from app.rules.common.secrets import Secret
from app.rules.refusal import NotAllowed, NotFound, Refusal, Stale
from app.rules.vault import SeatVault
from tests.games.byzantine.rules.table import SEATS, ZOE, Table, draft, found, ruk, tie, zoe


def chart(sheet):
    return [(change.number, change.net, change.reason) for change in net_over_time(sheet)]


def test_net_energy_is_tracked_with_the_reason_for_each_change():
    table = Table(zoe())
    table.do("Gita", "add-connection", name="A patron", output=3, reason="saved his son")
    table.do("Gita", "change-connection", connection="kit", output=1, net=4)
    table.do("Gita", "end-connection", connection="Tomas", reason="hanged")
    assert chart(table.zoe) == [
        (1, 5, "Finished"),
        (2, 8, "Gained A patron: saved his son"),
        (3, 4, "Kit +4 → 0"),
        (4, -1, "Lost Tomas: hanged"),
    ]
    assert (table.zoe.status, found(table.zoe)) == (Status.IN_PLAY, [])
    assert table.zoe.lost == (tie("Tomas", 0, 5, ended="hanged"),)


def test_a_change_by_hand_shows_in_the_history_and_is_not_blamed_on_the_next_action():
    table = Table(zoe(history=(Change(number=1, net=3, reason="Finished"),)))
    assert chart(table.zoe) == [(1, 3, "Finished"), (2, 5, "Changed on the wiki, or by an undo")]
    table.do("Gita", "save-connections", connections=[{"was": "Kit", "remove": True}], reason="Kit sails")
    assert chart(table.zoe) == [
        (1, 3, "Finished"),
        (2, 5, "Changed on the wiki, or by an undo"),
        (3, 1, "Kit sails"),
    ]
    assert [each.name for each in table.zoe.lost] == ["Kit"]


def test_a_draft_has_no_history():
    assert chart(draft(tie("Kit", 0, 1))) == []


def test_a_passion_is_cut_off_with_its_last_connection_and_regained_with_a_new_one():
    table = Table(zoe(tie("Niko", -4, 0, passion="Family"), tie("Pela", 0, 4, passion="Family")))
    assert (
        table.do("Gita", "end-connection", connection="Pela")
        == "Zoe lost Pela. Net energy goes from 0 to -4."
    )
    assert table.do("Gita", "end-connection", connection="Niko") == (
        "Zoe lost Niko and is cut off from Family. Net energy goes from -4 to 0."
    )
    assert [each.name for each in cut_off(table.zoe)] == ["Family"]
    table.do("Gita", "add-connection", name="A cousin", passion="Family")
    assert cut_off(table.zoe) == []


@pytest.mark.parametrize(("for_everyone", "left"), [(False, 1), (True, 0)])
def test_a_shared_connection_ends_for_one_or_for_everyone(for_everyone, left):
    table = Table(zoe(), ruk(tie("Kit", 0, 2)))
    table.do("Gita", "end-connection", connection="Kit", for_everyone=for_everyone)
    assert next(iter(table.move.pages)) == ZOE
    assert (table.zoe.net_energy, len(table.world.page("denizen/ruk").connections)) == (1, left)


@pytest.mark.parametrize(
    ("action", "given", "refusal", "message"),
    [
        ("change-connection", {"connection": "Kit", "output": 1, "net": 3}, Stale, "is now 4, not 3"),
        ("change-connection", {"connection": "Kit", "output": 6}, Refusal, "runs from 0 to"),
        ("change-connection", {"connection": "Kit"}, Refusal, "stands already"),
        ("end-connection", {"connection": "Kitt"}, NotFound, "Did you mean Kit"),
        ("add-connection", {"name": "kit"}, Refusal, "already has Kit"),
    ],
)
def test_the_gms_slips_are_refused(action, given, refusal, message):
    with pytest.raises(refusal, match=message):
        Table(zoe()).do("Gita", action, **given)


def test_the_gm_may_override_a_range_with_a_ruling():
    table = Table(zoe())
    table.do("Gita", "change-connection", connection="Kit", output=7, override="A miracle")
    assert [(each.rule, each.subject) for each in table.zoe.rulings] == [("output-range", "Kit")]
    assert (table.zoe.net_energy, found(table.zoe)) == (7, [])


@pytest.mark.parametrize(
    ("action", "given"),
    [
        ("add-connection", {"name": "Pip"}),
        ("change-connection", {"connection": "Kit", "output": 1}),
        ("end-connection", {"connection": "Kit"}),
        ("ask-to-refine", {"question": "Why?"}),
        ("set-other-side", {"connection": "Kit", "input": 0, "output": 0}),
        ("drop-other-side", {"connection": "Kit"}),
    ],
)
def test_only_the_gm_runs_connections(action, given):
    with pytest.raises(NotAllowed, match="Only the GM"):
        Table(zoe()).do("Ann", action, **given)


def test_a_request_to_refine_waits_for_its_player():
    table = Table(zoe(), ruk(status=Status.IN_PLAY))
    table.do("Gita", "ask-to-refine", connection="niko", question="How *old* is he?")
    [prompt] = GAME.prompts(table.world)
    assert (prompt.who, prompt.text) == ("Ann", "Gita asks about Niko: How old is he?")
    table.do("Ann", prompt.action, **prompt.given, answer="Nine.")
    assert table.zoe.requests == (
        Request(by="Gita", connection="Niko", text="How *old* is he?", answer="Nine."),
    )
    assert (list(GAME.prompts(table.world)), table.zoe.status) == ([], Status.FINISHED)
    with pytest.raises(Stale):
        table.do("Ann", "refine", answer="Ten.")


def sides(table, who):
    return {
        name: side.net for name, side in other_sides(SeatVault(table.vault, SEATS[who]), table.zoe).items()
    }


def test_the_other_side_is_the_gms_alone_and_touches_no_page():
    table = Table(zoe())
    table.do("Gita", "set-other-side", connection="Niko", input=2, output=3)
    assert (table.move.pages, sides(table, "Gita"), sides(table, "Ann")) == ({}, {"Niko": 1}, {})
    with pytest.raises(ValidationError):
        table.do("Gita", "set-other-side", connection="Niko", input=0, output=6, override="Why not")
    table.do("Gita", "drop-other-side", connection="Niko")
    assert sides(table, "Gita") == {}


def test_the_gms_notes_and_requests_follow_a_renamed_connection():
    table = Table(draft(tie("Niko")))
    table.do("Gita", "set-other-side", connection="Niko", input=-2, output=3)
    table.do("Gita", "ask-to-refine", connection="Niko", question="How old?")
    table.vault.put(Secret(page=ZOE, key="1", about="Niko", text="A spy"))
    table.do("Ann", "save-connections", connections=[{"was": "Niko", "name": "Nikos"}])
    assert sides(table, "Gita") == {"Nikos": 1}
    assert (table.vault.get(Secret, ZOE, "1").about, table.zoe.requests[0].connection) == ("Nikos", "Nikos")
