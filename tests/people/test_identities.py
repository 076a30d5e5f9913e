"""A participant is not their name: renames, leavers, ended links and a start page that cannot be read."""

import io
import re

import pytest

from app.campaign.backups import restoring
from app.campaign.people.founding import Founding
from tests.support.tables import picture
from tests.web.test_seats import SECRET, csrf, signed_in_host

MIRA = "character/mira-voss"
ANNS_ROW = "| Ann | Player | [[saltmarch:character:mira-voss|Mira Voss]] |\n"


def errors(table):
    return [each["message"] for each in table.report()["findings"] if each["severity"] == "error"]


def in_the_app(table):
    table["Ann"].do("rename-participant", name="Ann", to="Hanne")


def on_the_wiki(table):
    table.edit_by_hand("start", "| Ann |", "| Hanne |")


@pytest.mark.parametrize("rename", [in_the_app, on_the_wiki])
def test_a_renamed_player_keeps_her_link_her_points_her_tray_and_her_moves(saltmarch, rename):
    ann = saltmarch["Ann"]
    kept = ann.upload(picture("tray"))
    ann.do("add-to-tray", pictures=[kept])
    note = ann.do("write-note", title="Mine")
    points = saltmarch.report()["balances"]["Ann"]
    rename(saltmarch)
    assert "<h1>Hanne</h1>" in ann.html()
    assert (saltmarch.report()["balances"]["Hanne"], errors(saltmarch)) == (points, [])
    ann.do("remove-from-tray", picture=kept)
    ann.do("undo", change=note["change"])
    assert saltmarch.sync()["complete"]
    assert "**Hanne answers:**" in saltmarch.file(MIRA).read_text()


def test_the_gm_and_the_keeper_keep_their_rights_under_new_names(saltmarch):
    gita, bo = saltmarch["Gita"], saltmarch["Bo"]
    gita.do("keep-secret", **SECRET)
    saltmarch.edit_by_hand("start", "| Gita |", "| Margit |", sync=False)
    saltmarch.edit_by_hand("start", "| Bo |", "| Robert |")
    assert len(gita.json(SECRET["page"])["secrets"]) == 1
    assert (bo.get("review").status_code, errors(saltmarch)) == (200, [])
    assert "Robert +2" in saltmarch.text("start")


def test_nobody_renames_or_removes_another_unless_they_keep_the_record(saltmarch):
    for who, name in (("Ann", "Bo"), ("Bo", "Gita")):
        assert saltmarch[who].refused("rename-participant", name=name, to="X")["rule"] == "not-allowed"
        assert saltmarch[who].refused("remove-participant", name=name)["rule"] == "not-allowed"
    assert "already here" in saltmarch["Ann"].refused("rename-participant", name="Ann", to="bo")["message"]


def removed_in_the_app(table):
    table["Bo"].do("remove-participant", name="Ann")


def removed_on_the_wiki(table):
    table.edit_by_hand("start", ANNS_ROW, "")


@pytest.mark.parametrize("remove", [removed_in_the_app, removed_on_the_wiki])
def test_a_leavers_work_stays_credited_and_her_namesake_gets_nothing_of_hers(saltmarch, remove):
    ann, bo = saltmarch["Ann"], saltmarch["Bo"]
    kept = ann.upload(picture("tray"))
    ann.do("add-to-tray", pictures=[kept], credit="Marzipan")
    balance = saltmarch.report()["balances"]["Bo"]
    remove(saltmarch)
    assert (errors(saltmarch), saltmarch.report()["balances"]["Bo"]) == ([], balance)
    assert bo.json(MIRA)["page"]["created_by"] == "Ann"
    assert "still credited: Ann" in bo.html("seats")
    for screen in ("", MIRA, "points", "table", "mysteries", "experts", "recap"):
        saltmarch["Gita"].html(screen)
    bo.do("add-participant", name="Ann")
    assert ann.get().status_code == 401
    namesake = type(ann)(
        saltmarch.app, "saltmarch", saltmarch.host.post("invite", {"name": "Ann"}).json["token"]
    )
    assert kept not in namesake.html("tray") + namesake.html("changes")
    assert "Former" not in saltmarch.text("start")


def test_taking_a_deleted_rows_name_on_the_wiki_opens_nothing_of_theirs(saltmarch):
    dev, bo = saltmarch["Dev"], saltmarch["Bo"]
    bo.do("add-participant", name="Cy")
    kept = saltmarch["Cy"].upload(picture("tray"))
    saltmarch["Cy"].do("add-to-tray", pictures=[kept])
    bo.do("change-role", name="Dev", role="Player")
    saltmarch.sync()
    saltmarch.edit_by_hand("start", re.search(r"\| Cy .*\n", saltmarch.text("start"))[0], "")
    saltmarch.edit_by_hand("start", "| Dev |", "| Cy |")
    assert "<h1>Cy</h1>" in dev.html()
    assert kept not in dev.html("tray")
    assert "tray" not in str(dev.json("changes"))


def test_a_host_who_is_renamed_keeps_the_seat(app, library, saltmarch):
    host = signed_in_host(app, library)
    host.post(
        "/c/saltmarch/sit", data={"csrf_token": csrf(host.get("/c/saltmarch/more").text), "name": "Ann"}
    )
    in_the_app(saltmarch)
    assert "<h1>Hanne</h1>" in host.get("/c/saltmarch/").text


def test_a_link_that_the_wiki_ended_stays_ended_when_the_row_comes_back(saltmarch):
    dev = saltmarch["Dev"]
    saltmarch.edit_by_hand("start", "| Dev | Audience | |\n", "")
    saltmarch.edit_by_hand("start", "| Gita | GM | |\n", "| Gita | GM | |\n| Dev | Player | |\n")
    assert dev.get().status_code == 401


def test_a_byzantine_player_can_be_renamed_and_can_leave(great_city):
    before = great_city.report()["findings"]
    great_city["Gita"].do("rename-participant", name="Ann", to="Anne")
    assert great_city["Gita"].json("denizen/zoe")["page"]["player"] == "Anne"
    great_city["Gita"].do("remove-participant", name="Anne")
    assert len(great_city.report()["findings"]) == len(before)


def test_removing_asks_first(saltmarch):
    assert 'data-action="remove-participant"' not in saltmarch["Bo"].html("seats")
    assert "Remove Ann from the table?" in saltmarch["Bo"].html("do/remove-participant", name="Ann")


@pytest.mark.parametrize(
    "typed", ["Anne, Bo and Cy", "Anne, Bo, and Cy", "Anne; Bo & Cy,", "Anne and Bo AND Cy"]
)
def test_a_list_of_players_is_read_as_it_is_said(typed):
    assert Founding(title="T", gm="Sandy", players=typed).start_page().named() == [
        "Anne",
        "Bo",
        "Cy",
        "Sandy",
    ]


@pytest.mark.parametrize("damaged", [False, True])
def test_a_restore_neither_revives_a_link_nor_ends_one_nor_reopens_the_campaign(saltmarch, library, damaged):
    lost, host = saltmarch["Ann"], saltmarch.host
    host.post("public", {"public": True})
    token = host.headers
    file = host.client.post("/backups/download", headers=token).data
    new = type(lost)(
        saltmarch.app, "saltmarch", host.post("invite", {"name": "Ann", "replace": True}).json["token"]
    )
    host.post("public", {"public": False})
    if damaged:
        saltmarch.campaign.database.run("DROP TABLE tokens")
    restoring.restore(library, io.BytesIO(file), replace=True)
    assert [each.get().status_code for each in (lost, new, saltmarch.visitor)] == [401, 200, 401]


def test_sending_the_replace_form_again_spares_the_link_that_it_gave(app, library, saltmarch):
    lost, host = saltmarch["Ann"], signed_in_host(app, library)
    html = host.get("/c/saltmarch/seats").text
    ending = re.search('name="ending" value="(.*?)"', html)[1]
    form = {"csrf_token": csrf(html), "name": "Ann", "replace": "true", "ending": ending}
    link = re.search(r"/join/[\w/-]+", host.post("/c/saltmarch/invite", data=form).text)[0]
    host.post("/c/saltmarch/invite", data=form)
    assert (lost.get().status_code, app.test_client().get(link).status_code) == (401, 303)


@pytest.mark.parametrize("who", ["Ann", "the host"])
def test_a_copied_cookie_is_signed_out_with_its_original(app, saltmarch, who):
    link = f"/join/saltmarch/{saltmarch['Ann'].token}" if who == "Ann" else f"/host/{saltmarch.host.token}"
    phone, laptop, copy = (app.test_client() for _ in range(3))
    phone.get(link)
    laptop.get(link)
    cookie = phone.get_cookie(app.config["SESSION_COOKIE_NAME"])
    copy.set_cookie(cookie.key, cookie.value)
    assert copy.get("/c/saltmarch/").status_code == 200
    phone.post("/sign-out", data={"csrf_token": csrf(phone.get("/c/saltmarch/more").text)})
    assert [each.get("/c/saltmarch/").status_code for each in (copy, laptop)] == [401, 200]
    assert phone.get(link, follow_redirects=True).status_code == 200


def test_a_host_who_opens_a_players_link_is_asked(app, library, saltmarch):
    host = signed_in_host(app, library)
    asked = host.get(f"/join/saltmarch/{saltmarch['Ann'].token}", follow_redirects=True)
    assert "That link is Ann" in asked.text
    assert "<h1>Ann</h1>" not in host.get("/c/saltmarch/").text


def test_a_private_toast_reaches_neither_the_table_screen_nor_the_next_seat(app, library, saltmarch):
    host = signed_in_host(app, library)
    form = {"csrf_token": csrf(host.get("/c/saltmarch/more").text)}
    host.post("/c/saltmarch/sit", data=form | {"name": "Gita"})
    host.post("/c/saltmarch/do/keep-secret", data=form | SECRET)
    assert "secret about" not in host.get("/c/saltmarch/table").text
    host.post("/c/saltmarch/sit", data=form | {"name": "Ann"})
    assert "secret about" not in host.get("/c/saltmarch/").text


def test_a_second_gm_row_and_a_roster_move_open_no_secret(saltmarch):
    bo = saltmarch["Bo"]
    saltmarch["Gita"].do("keep-secret", **SECRET)
    saltmarch.edit_by_hand("start", "| Gita | GM | |\n", "| Gita | GM | |\n| Bo | GM | |\n")
    for action, inputs in (
        ("set-order", {"names": ["Gita"]}),
        ("change-role", {"name": "Bo", "role": "Audience"}),
        ("remove-participant", {"name": "Dev"}),
        ("set-record-keeper", {"name": "Bo"}),
    ):
        bo.attempt(action, **inputs)
        saltmarch.sync()
        assert bo.json(SECRET["page"])["secrets"] == []
    saltmarch.edit_by_hand("start", re.search(r"\| Bo .*\n", saltmarch.text("start"))[0], "")
    saltmarch["Gita"].attempt("set-order", names=["Bo"])
    assert bo.json(SECRET["page"])["secrets"] == []
    assert len(saltmarch["Gita"].json(SECRET["page"])["secrets"]) == 1


def deleted(table):
    table.file("start").unlink()
    table.sync()
    table["Bo"].do("let-go", page="start")


def moved(table):
    table.file("start").rename(table.file("home"))


GARBLING = {
    "deleted": deleted,
    "moved": moved,
    "overwritten": lambda table: table.file("start").write_text("lol\n"),
    "heading": lambda table: table.edit_by_hand("start", "= Participants =", "= Our heroes ="),
    "header": lambda table: table.edit_by_hand("start", "^ Name ^ Role ^ Plays ^", "^ a ^ b ^ c ^"),
    "row": lambda table: table.edit_by_hand("start", "| Gita | GM |", "| Gita | Boss |"),
}


@pytest.mark.parametrize("how", GARBLING)
def test_an_edit_that_would_lock_people_out_is_held_until_the_roster_is_put_back(saltmarch, how):
    people = [saltmarch[name] for name in ("Ann", "Bo", "Gita", "Dev")]
    balances = saltmarch.report()["balances"]
    GARBLING[how](saltmarch)
    saltmarch.sync()
    saltmarch.campaign.reload()
    assert [each.get().status_code for each in people] == [200] * 4
    assert (saltmarch.report()["balances"], saltmarch["Gita"].get("secrets").status_code) == (balances, 200)
    assert "lost its roster" in saltmarch["Bo"].html()
    saltmarch["Bo"].do("restore-roster")
    assert (saltmarch.sync()["complete"], errors(saltmarch)) == (True, [])
    saltmarch.campaign.reload()
    assert saltmarch.campaign.start.named() == ["Ann", "Bo", "Gita", "Dev"]
    assert "lost its roster" not in saltmarch["Bo"].html()


def test_mending_the_start_page_on_the_wiki_ends_the_hold(saltmarch):
    GARBLING["heading"](saltmarch)
    saltmarch.edit_by_hand("start", "= Our heroes =", "= Participants =")
    assert errors(saltmarch) == []
