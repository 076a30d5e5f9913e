"""A page that the wiki closes to its ordinary members is the GM's alone."""

import io
import zipfile

import pytest

from app.campaign.adopting.proposal import Choices
from app.campaign.adopting.requests import WikiToAdopt
from app.campaign.wiki.connecting import Connection
from tests.hosting.test_leaks import addresses, everything, holding
from tests.support.tables import Table, picture
from tests.support.wikis import password_of

pytestmark = pytest.mark.slow
MIRA, PLANS = "character/mira-voss", "gm/plans"
USUAL = "*\t@ALL\t1\n*\t@user\t16\n"
LOCK = """$wgHooks['getUserPermissionsErrors'][] = function ($title, $user, $action, &$result) {
    if (stripos($title->getText(), '/gm/') === false || $user->isAllowed('delete')) return true;
    $result = ['badaccess-group0']; return false; };"""


@pytest.fixture
def acl(dokuwiki):
    file = dokuwiki.folder / "conf/acl.auth.php"
    yield file.write_text
    file.write_text(USUAL)


@pytest.fixture
def table(import_sample, campaign_name):
    return import_sample("saltmarch", campaign_name)


def connect(table, wiki, user):
    address = {"url": wiki.url, "user": user, "password": password_of(user)} if wiki else {"url": "folder"}
    Connection(campaign=table.name, **address).make(table.app.extensions["library"], lambda *progress: None)


def write_plans(table, wiki):
    title = "====== Xylophone ======" if wiki.kind == "dokuwiki" else "= Xylophone ="
    text = f"{title}\n\nSink Zanzibar with [[{wiki.title(table.name, MIRA)}]].\n"
    wiki.edit_by_hand(table.name, PLANS, text, wiki.admin)


def closing(table, who="@user"):
    return f"{table.name}:gm:*\t@ALL\t0\n{table.name}:gm:*\t{who}\t0\n"


def readers(table, page=PLANS):
    return [name for name in ("Ann", "Bo", "Gita") if table[name].get(page).status_code == 200]


@pytest.mark.parametrize("visitors", [0, 1])
def test_one_among_many_new_pages_is_found_by_a_plain_account(table, dokuwiki, acl, visitors):
    ours = f"{table.name}:gm:*\t{dokuwiki.user}\t16\n"
    acl(USUAL.replace("@ALL\t1", f"@ALL\t{visitors}") + closing(table) + ours)
    connect(table, dokuwiki, dokuwiki.user)
    write_plans(table, dokuwiki)
    for number in range(50):
        dokuwiki.file(table.name, f"rumour-{number}").write_text(f"Rumour {number}.\n")
    assert table.sync()["complete"]
    assert (readers(table), readers(table, "rumour-7")) == (["Gita"], ["Ann", "Bo", "Gita"])
    assert table.text("rumour-7") == "Rumour 7.\n"


def test_it_leaves_no_trace_for_any_other_seat_nor_in_what_we_write(table, dokuwiki, acl):
    acl(USUAL + closing(table))
    connect(table, dokuwiki, dokuwiki.admin)
    write_plans(table, dokuwiki)
    table.sync()
    dokuwiki.await_next_second()
    dokuwiki.edit_by_hand(table.name, PLANS, lambda text: f"{text}\nZanzibar burns.\n", dokuwiki.admin)
    table.sync()
    table["Gita"].do("describe", page=PLANS, text="Spare Zanzibar.")
    table["Gita"].do("open-session")
    table["Gita"].do("publish-session")
    table.campaign.search.flush()
    assert "Spare Zanzibar" in table["Gita"].html(PLANS)
    assert "Xylophone" in table["Gita"].html("review")

    walked = [*addresses(table), f"/api/c/{table.name}/search?q=zanzi", f"/c/{table.name}/search?q=plans"]
    for person in (table["Ann"], table["Bo"], table.host):
        replies = everything(person, walked)
        assert [holding(each, replies) for each in ("zanzibar", "xylophone")] == [[], []]
        assert [each for each, data in replies.items() if b"gm/plans" in data and "plans" not in each] == []
    assert table["Bo"].attempt("edit-source", page=PLANS, text="x").status_code == 404
    assert table.sync()["complete"]
    assert "Spare Zanzibar" in dokuwiki.file(table.name, PLANS).read_text()
    for page_id in table.campaign.store.texts().keys() - {PLANS}:
        assert not any(word in table.text(page_id) for word in ("ylophone", "gm:plans"))


def test_naming_a_closed_picture_on_an_open_page_does_not_show_it(table, dokuwiki, acl):
    acl(USUAL + closing(table))
    connect(table, dokuwiki, dokuwiki.admin)
    media = next(dokuwiki.folder.rglob(f"media/{table.name}")) / "gm/map.jpg"
    media.parent.mkdir()
    media.write_bytes(picture("map"))
    text = table.text(MIRA).replace("she says.", f"she says. {{{{{table.name}:gm:map.jpg}}}}")
    table["Ann"].do("edit-source", page=MIRA, text=text)
    table.sync()
    [name] = set(table.campaign.codec.pictures(MIRA, text)) - {table["Ann"].json(MIRA)["page"]["picture"]}
    assert [table[who].get(f"pictures/160/{name}").status_code for who in ("Ann", "Gita")] == [404, 200]
    with zipfile.ZipFile(io.BytesIO(table["Ann"].get("export.zip").data)) as export:
        assert not [each for each in export.namelist() if "map" in each.lower()]
    acl(USUAL)
    table.sync()
    assert table["Ann"].get(f"pictures/160/{name}").status_code == 200


def test_adopting_a_wiki_writes_no_closed_pages_name_on_the_campaigns_own(
    app, library, dokuwiki, acl, campaign_name
):
    name, pages = campaign_name, dokuwiki.folder / "data/pages" / campaign_name
    acl(f"{USUAL}{name}:npcs:xylophone\t@ALL\t0\n{name}:zanzibar\t@ALL\t0\n")
    (pages / "npcs").mkdir(parents=True)
    for path in ("npcs/harl", "npcs/xylophone", "zanzibar"):
        text = f"====== {path.rpartition('/')[2].title()} ======\n\n===== Traits =====\n\n  * Sly 10\n"
        (pages / f"{path}.txt").write_text(text)
    request = WikiToAdopt(
        url=dokuwiki.url, campaign=name, user="keeper", password=password_of("keeper"), within=name
    )
    choices = Choices(game="Panorama", gm="Gita", players="Ann, Bo", pages={f"{name}:zanzibar": "character"})
    table = Table(app, request.survey(library, lambda *progress: None).adopt(choices, lambda *progress: None))
    own = table.text("start").lower()
    assert [word in own for word in ("harl", "xylophone", "zanzibar")] == [True, False, False]
    assert (readers(table, "character/harl"), readers(table, "character/xylophone")) == (
        ["Ann", "Bo", "Gita"],
        ["Gita"],
    )


def test_undoing_shows_nobody_that_it_is_there(table, dokuwiki, acl):
    acl(USUAL + closing(table))
    connect(table, dokuwiki, dokuwiki.admin)
    note = table["Ann"].do("write-note", title="Mine")
    text = f"====== Xylophone ======\n\n[[{table.name}:note:mine]]\n"
    dokuwiki.edit_by_hand(table.name, PLANS, text, dokuwiki.admin)
    table.sync()
    table["Ann"].do("undo", change=note["change"])
    [edit] = table["Gita"].json("review")["edits"]["entries"]
    table["Gita"].do("undo", change=edit["change"]["id"])
    assert "Xylophone" not in table["Bo"].html("changes")


@pytest.mark.parametrize("user", ["keeper", "tablekeep"])
def test_closing_and_opening_a_page_that_we_have_are_both_followed(table, dokuwiki, acl, user):
    connect(table, dokuwiki, user)
    write_plans(table, dokuwiki)
    table.sync()
    assert readers(table) == ["Ann", "Bo", "Gita"]
    acl(USUAL + closing(table))
    table.sync()
    assert readers(table) == ["Gita"]
    assert "Xylophone" not in table["Bo"].html("changes") + table["Bo"].html("review")
    assert "gm/plans" not in table["Bo"].html("wiki") + str(table["Bo"].post("sync").json)
    acl(USUAL)
    table.sync()
    assert readers(table) == ["Ann", "Bo", "Gita"]


def test_a_right_that_is_our_accounts_alone_is_not_a_members(table, dokuwiki, acl):
    acl(f"{USUAL}{closing(table)}{table.name}:gm:*\ttablekeep\t16\n")
    connect(table, dokuwiki, dokuwiki.user)
    write_plans(table, dokuwiki)
    table.sync()
    assert (readers(table), readers(table, MIRA)) == (["Gita"], ["Ann", "Bo", "Gita"])


def test_where_the_players_have_a_group_of_their_own_that_is_the_table(table, dokuwiki, acl):
    acl(f"*\t@ALL\t0\n{table.name}:*\t@players\t16\n{closing(table, '@players')}")
    connect(table, dokuwiki, dokuwiki.admin)
    write_plans(table, dokuwiki)
    table.sync()
    assert (readers(table), readers(table, MIRA)) == (["Gita"], ["Ann", "Bo", "Gita"])


def test_where_we_cannot_tell_it_is_closed_until_the_gm_says_otherwise(table, dokuwiki, acl):
    acl("*\t@ALL\t0\n*\ttablekeep\t16\n")
    connect(table, dokuwiki, dokuwiki.user)
    table.sync()
    assert readers(table, MIRA) == ["Gita"]
    assert "Tablekeep cannot tell" in table["Gita"].html("seats")
    assert table["Bo"].refused("trust-wiki", trust=True)["rule"] == "not-allowed"
    table["Gita"].do("trust-wiki", trust=True)
    table.sync()
    assert readers(table, MIRA) == ["Ann", "Bo", "Gita"]


def test_it_does_not_follow_the_record_to_a_home_that_would_show_it(table, dokuwiki, acl):
    acl(USUAL + closing(table))
    connect(table, dokuwiki, dokuwiki.admin)
    write_plans(table, dokuwiki)
    connect(table, None, "")
    assert (readers(table), table.file(PLANS).exists()) == (["Gita"], False)
    assert "Xylophone" not in table["Bo"].html("changes")
    connect(table, dokuwiki, dokuwiki.admin)
    assert (readers(table), dokuwiki.file(table.name, PLANS).exists()) == (["Gita"], True)
    assert table["Gita"].json("drafts")["drafts"]["entries"] == []


def test_an_extension_that_closes_a_mediawiki_page_is_obeyed(table, mediawiki):
    mediawiki.configure(LOCK)
    connect(table, mediawiki, mediawiki.admin)
    write_plans(table, mediawiki)
    table.sync()
    assert (readers(table), readers(table, MIRA)) == (["Gita"], ["Ann", "Bo", "Gita"])


def test_opening_a_private_wikis_campaign_to_visitors_says_so_first(table, wiki, acl):
    connect(table, wiki, wiki.admin)
    assert "Your wiki is private" not in table.host.html("seats")
    acl("*\t@ALL\t0\n*\t@user\t16\n")
    if wiki.kind == "mediawiki":
        wiki.configure("$wgGroupPermissions['*']['read'] = false;")
    table.sync()
    assert readers(table, MIRA) == ["Ann", "Bo", "Gita"]
    assert "Your wiki is private" in table.host.html("seats")
    assert table.host.post("public", {"public": True}).json["error"]["rule"] == "private-wiki"
    assert table.visitor.get(MIRA).status_code == 401
    table.host.post("public", {"public": True, "anyway": True})
    assert table.visitor.get(MIRA).status_code == 200
