"""What is hidden shows in nothing that another seat, a visitor, the log or the wiki can get.

Words are planted as markers and looked for. A figure makes a poor marker, so what is hidden is also changed,
and what the others get must stay the same to the byte.
"""

import gzip
import html
import io
import logging
import re
import time
import zipfile
from dataclasses import replace
from itertools import zip_longest
from urllib.parse import urlencode

import pytest

from app.campaign.actions import registry
from app.campaign.deriving.setting import FOLDERS, choose_titles
from app.campaign.storage import hidden
from app.campaign.wiki.connecting import Connection
from app.games.panorama.rules.purse import SealedBid
from app.rules.common.secrets import Secret
from app.rules.scene import current_scene
from app.rules.withheld import ClosedPage, ClosedPicture, LastGoodStart
from app.settings import Settings
from app.web import create_app
from tests.hosting.walking import routes
from tests.support.inbox import serving
from tests.support.tables import Person, picture
from tests.web.test_seats import csrf

pytestmark = pytest.mark.slow
CONFLICT, MIRA, ZOE = "conflict/the-storm", "character/mira-voss", "denizen/zoe"
QUERIES = ["zanzi", "zanzibra", "quokk", "marzip", "xylop", "nightj", "is:secret", "kind:character"]
"""Prefixes and typos, since a search's screen repeats its query."""
_CHANGING = re.compile(
    rb'(?:csrf_token|request_id)" value="[^"]*|csrf="[^"]*|version(?:=|":")\w+|just now|\d+ min ago'
    rb'|"(?:draft|screen)(?:" value=|":)"[0-9a-f]{16}|"at":"[^"]*|datetime="[^"]*'
)


@pytest.fixture
def app(library):
    return create_app(library, Settings(data=library.data, requests_per_minute=10**9))


def keep_secrets(table, text):
    for page_id in table.campaign.store.texts():
        table["Gita"].do("keep-secret", page=page_id, text=f"{text}, and [a link](start).")


def prepare(table, word):
    """Drafts with a picture, links both ways, a hidden pin and a log. Returns the picture's name."""
    gita = table["Gita"]
    if not current_scene(table.campaign.world):
        gita.do("open-scene", name="On stage")
    villain = gita.do(
        "create-character", name=f"{word} the Grim", traits=[{"trait": word, "rating": 5}], hidden=True
    )["page"]
    scene = gita.do("open-scene", name=f"{word} strikes", cast=[villain], hidden=True)["page"]
    gita.do("narrate", scene=scene, character=villain, text=f"I am {word}.")
    art, about = gita.upload(picture(word)), next(each for each in (MIRA, ZOE) if table.text(each))
    draft = gita.do("write-note", title=word, picture=art, text=f"[{word}]({about})", hidden=True)["page"]
    chart = (
        "map/coast"
        if table.text("map/coast")
        else gita.do("make-map", name="Coast", picture=gita.upload(picture()))["page"]
    )
    gita.do("hide-pin", map=chart, page=draft, across=len(word), down=7, note=word)
    return art


def hide_in_panorama(table, bid=7319, danger="A quokka stows away"):
    """Returns each marker with its owner, and a way to hide other things."""
    ann, gita = table["Ann"], table["Gita"]
    gita.do("adjust-points", name="Ann", points=9000, reason="A legacy")
    ann.do("raise-trait", character=MIRA, trait="Navigation", to=9999, plea="I have read every chart.")
    gita.do("open-conflict", name="The storm", characters=[MIRA], obstacle="The storm", rating=18)
    ann.do("invoke", conflict=CONFLICT, character=MIRA, trait="Navigation")
    gita.do("hide-danger", conflict=CONFLICT, player="Ann", what=danger)
    gita.do("call-fate", conflict=CONFLICT)
    ann.do("bid-fate", conflict=CONFLICT, points=bid)
    in_tray = ann.upload(picture("tray"))
    ann.do("add-to-tray", pictures=[in_tray], credit="Marzipan")
    keep_secrets(table, "Zanzibar")
    drafted = prepare(table, "Nightjar")

    def change():
        prepare(table, "Heron")
        [bid] = table.campaign.vault.all(SealedBid)
        table.campaign.vault.put(replace(bid, points=2))  # Bidding again would show as a second seal.
        ann.do("remove-from-tray", picture=in_tray)
        gita.do("hide-danger", conflict=CONFLICT, player="Ann", what="A leak")

    the_gms = dict.fromkeys(["zanzibar", "quokka", "nightjar", drafted], "Gita")
    return the_gms | dict.fromkeys(["7319", "marzipan", in_tray], "Ann"), change


def hide_in_byzantine(table, figures=(-5, 0)):
    gita = table["Gita"]
    gita.do("add-participant", name="Dev", role="Audience")
    gita.do(
        "set-other-side",
        denizen=ZOE,
        connection="Niko",
        input=figures[0],
        output=figures[1],
        explained_by="Xylophones",
    )
    gita.do("add-connection", denizen=ZOE, name="Xylophones man", input=3, hidden=True)
    keep_secrets(table, "Zanzibar")
    drafted = prepare(table, "Nightjar")

    def change():
        gita.do("change-connection", denizen=ZOE, connection="Kit", obligation=5, hidden=True)
        gita.do("create-denizen", name="The Eye", hidden=True)
        gita.do("set-other-side", denizen=ZOE, connection="Niko", input=-1, output=4)
        gita.do("set-other-side", denizen=ZOE, connection="Tomas", input=-3, output=1)

    return dict.fromkeys(["zanzibar", "xylophones", "nightjar", drafted], "Gita"), change


HIDING = {"saltmarch": hide_in_panorama, "great-city": hide_in_byzantine}
OTHERWISE = {"saltmarch": {"bid": 0, "danger": "A leak"}, "great-city": {"figures": (-2, 4)}}


def addresses(table):
    """Every GET route with its blanks filled in, and whatever the owners' screens link to, with its twin."""
    pages, found = list(table.campaign.store.texts()), set()
    queries = [{"q": q, "page": page} for q, page in zip_longest(QUERIES, pages, fillvalue="")]
    for route in (each for each in routes(table.app) if each.method == "GET"):
        for page_id in pages:
            found.add(route.path(campaign=table.name, page_id=page_id, width=160))
        if route.in_campaign and route.rule.count("<") == 1:
            found |= {f"{route.path(campaign=table.name)}?{urlencode(each)}" for each in queries}
    found |= {f"/c/{table.name}/do/{name}" for name in registry.actions(table.campaign.game)}
    screens = [each for each in found if each.startswith("/c/") and "?" not in each]
    for owner in (table["Gita"], table["Ann"]):
        text = b"".join(everything(owner, screens).values()).decode(errors="replace")
        links = {html.unescape(each) for each in re.findall(r'href="(/c/[^"#]*)', text)}
        found |= {prefix + each for each in links for prefix in ("", "/api")}
    return sorted(found)


def everything(person, addresses):
    replies = {}
    for address in addresses:
        with person.client.get(address, headers=person.headers) as reply:
            assert reply.status_code < 500, address
            replies[address] = unzipped(reply.data) if reply.mimetype == "application/zip" else reply.data
    return {address: _CHANGING.sub(b"", data) for address, data in replies.items()}


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return b"".join(name.encode() + archive.read(name) for name in archive.namelist())


def holding(marker, replies):
    """A form repeats what its address gave it, which tells nobody anything."""
    word = re.compile(rb"\b%b\b" % re.escape(marker.encode()), re.I)
    return [each for each, data in replies.items() if word.search(data) and marker not in each.lower()]


def gm_as_a_player(table):
    person = Person(table.app, table.name, None)
    person.client = table.app.test_client()
    person.client.get(f"/join/{table.name}/{table['Gita'].token}")
    form = {"csrf_token": csrf(person.html("more")), "player": "yes"}
    assert person.client.post(f"{person.base}view-as", data=form).status_code == 303
    return person


def settle(table):
    table.sync()
    table.campaign.search.flush()


def test_something_of_every_hidden_kind_is_planted(saltmarch, great_city):
    hide_in_panorama(saltmarch)
    hide_in_byzantine(great_city)
    kinds = set(hidden.kinds().values()) - {
        ClosedPage,
        ClosedPicture,
        LastGoodStart,
    }  # These come from a wiki.
    planted = {kind for kind in kinds for each in (saltmarch, great_city) if each.campaign.vault.all(kind)}
    assert planted == kinds


def test_only_its_owner_finds_a_marker_and_nobody_else_can_tell_that_it_changed(table_of_each_game, caplog):
    table = table_of_each_game
    caplog.set_level(logging.DEBUG)
    table.host.post("public", {"public": True})
    markers, change = HIDING[table.name](table)
    with serving() as inbox:
        for name in ("", "Ann"):
            reply = table.host.post("notices", {"name": name, "address": inbox.address("ptarmigan")})
            assert reply.status_code == 200
    settle(table)
    people = {name: table[name] for name in table.campaign.start.named()}
    people |= {"the host": table.host, "a visitor": table.visitor, "as a player": gm_as_a_player(table)}
    walked = addresses(table)
    before = {name: everything(person, walked) for name, person in people.items()}

    assert [name for name, replies in before.items() if holding("ptarmigan", replies)] == []
    assert "ptarmigan" not in caplog.text
    for marker, owner in markers.items():
        assert holding(marker, before[owner]), f"{owner} cannot find {marker}"
        leaks = {name: holding(marker, replies) for name, replies in before.items() if name != owner}
        assert {name: found for name, found in leaks.items() if found} == {}, marker
        assert marker not in caplog.text.lower()

    change()
    for secret in table.campaign.vault.all(Secret):
        table["Gita"].do("drop-secret", page=secret.page, key=secret.key)
    settle(table)
    for name in people.keys() - markers.values():
        after = everything(people[name], walked)
        assert [each for each in walked if after[each] != before[name][each]] == [], name


@pytest.mark.parametrize("sample", HIDING)
def test_notices_hold_no_marker_and_no_sign_in_link(import_sample, sample):
    table = import_sample(sample)
    names = table.campaign.start.named()
    with serving() as inbox:
        for name in ("", "Gita"):
            table.host.post("notices", {"name": name, "address": inbox.address(name or "group")})
        markers, _ = HIDING[sample](table)
        table["Gita"].do("add-participant", name="Newcomer")
        table["Gita"].do("open-session")
        table["Gita"].do("publish-session")
        for minutes in (2, 13):
            table.campaign.notices.send_due(time.time() + minutes * 60)
        sent = repr(inbox.letters).lower()
    assert "your move" in sent
    assert "published" in sent
    tokens = [table.host.token, *(table[name].token for name in names)]
    assert [each for each in (*markers, *tokens) if each.lower() in sent] == []


@pytest.mark.parametrize("sample", HIDING)
def test_the_wiki_holds_no_marker_in_any_revision_summary_or_file(import_sample, sample, wiki, campaign_name):
    table = import_sample(sample, campaign_name)
    connection = Connection(campaign=campaign_name, url=wiki.url, user=wiki.user, password=wiki.password)
    connection.make(table.app.extensions["library"], lambda *progress: None)
    markers, _ = HIDING[sample](table)
    table["Gita"].do("write-note", title="Told", text="Rutabaga")
    table["Gita"].do("open-session")
    table["Gita"].do("publish-session")
    assert table.sync()["complete"]

    stored = {}
    for path in (each for each in wiki.folder.rglob("*") if each.is_file()):
        data = path.read_bytes()
        stored[str(path)] = (
            path.name.encode() + b" " + (gzip.decompress(data) if path.suffix == ".gz" else data)
        )
    assert holding("rutabaga", stored)
    for marker in markers:
        # A wiki's own files are full of figures, so a figure is looked for on the pages alone.
        if not marker.isdigit():
            assert holding(marker, stored) == []
        for page_id in table.campaign.store.texts():
            assert marker not in wiki.text(campaign_name, page_id).lower()


@pytest.mark.parametrize("sample", HIDING)
def test_the_wiki_is_sent_the_very_same_whatever_the_hidden_figures_are(
    import_sample, sample, wiki, campaign_name, monkeypatch
):
    """Two tables make the same open moves and different hidden ones."""
    records = []
    for name, hiding in ((f"{campaign_name}a", {}), (f"{campaign_name}b", OTHERWISE[sample])):
        table, sent = import_sample(sample, name), []
        choose_titles(table.campaign.record, FOLDERS)  # Natural titles would tell the second from the first.
        connection = Connection(campaign=name, url=wiki.url, user=wiki.user, password=wiki.password)
        connection.make(table.app.extensions["library"], lambda *progress: None)
        backend = table.campaign.wiki.loop.syncer.backend

        def write(edit, send=backend.write, sent=sent):
            sent.append((edit.page_id, edit.summary, edit.text))
            return send(edit)

        monkeypatch.setattr(backend, "write", write)
        HIDING[sample](table, **hiding)
        table["Gita"].do("open-session")
        table["Gita"].do("publish-session")
        assert table.sync()["complete"]
        there = {page_id: wiki.text(name, page_id) for page_id in sorted(table.campaign.store.texts())}
        assert len(sent) > 3
        # A derived section ends in a checksum of its own lines, which hold the campaign's name.
        records.append(re.sub(rf"{name}|tablekeep-\d+-\w+", "", repr([sorted(sent), there]), flags=re.I))
    assert records[0] == records[1]
