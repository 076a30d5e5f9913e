"""What goes along when a page gets a new id, or the record a new home."""

from contextlib import closing

import pytest
from PIL import Image

from app.campaign.library import Library
from app.campaign.pictures.store import WHOLE
from app.campaign.wiki.connecting import Connection
from app.rules.withheld import ClosedPicture
from tests.durability.homes import HARL, MIRA, Home, login
from tests.people.test_closed_pages import USUAL, acl, connect  # noqa: F401
from tests.support.tables import picture

MAP = "map/coast"


def test_a_hidden_pin_and_a_draft_follow_a_page_that_is_moved(saltmarch):
    gita = saltmarch["Gita"]
    gita.do("make-map", name="Coast", picture=gita.upload(picture("coast")))
    gita.do("hide-pin", map=MAP, page=HARL, across=1, down=2)
    scene = gita.do("open-scene", name="Ambush", cast=[HARL], hidden=True)["page"]
    saltmarch.sync()
    saltmarch.file(HARL).rename(saltmarch.file("character/elder"))
    saltmarch.sync()
    assert [each["key"] for each in gita.json(MAP)["markers"]] == ["character/elder"]
    assert [each.pin.to.id for each in saltmarch.campaign.vault.about(MAP)] == ["character/elder"]
    gita.do("reveal-draft", page=scene)
    assert [each.id for each in saltmarch.campaign.world.page(scene).cast] == ["character/elder"]


@pytest.mark.slow
def test_a_fresh_install_gets_a_map_at_its_full_size(wiki, import_sample, campaign_name, tmp_path):
    table = import_sample("saltmarch", campaign_name)
    ann = table["Ann"]
    name = ann.upload(picture("coast", (4100, 900)))
    ann.do("make-map", name="Coast", picture=name)
    Home(table, wiki).connect()
    with closing(Library(tmp_path / "fresh")) as fresh:
        Connection(campaign=table.name, **login(wiki)).make(fresh, lambda *progress: None)
        assert Image.open(fresh.find(table.name).pictures.sized(name, WHOLE)).size == (4100, 900)


def test_a_map_whose_full_size_is_lost_is_no_trouble(saltmarch):
    ann, pictures = saltmarch["Ann"], saltmarch.campaign.pictures
    name = ann.upload(picture("coast", (4100, 900)))
    pictures.sized(name, WHOLE).unlink()
    ann.do("make-map", name="Coast", picture=name)
    assert saltmarch.sync()["complete"]
    assert saltmarch.campaign.store.pictures.problems() == []


@pytest.mark.slow
def test_a_closed_picture_stays_behind_and_closed(import_sample, campaign_name, dokuwiki, acl):  # noqa: F811
    table = import_sample("saltmarch", campaign_name)
    acl(f"{USUAL}{table.name}:gm:*\t@ALL\t0\n{table.name}:gm:*\t@user\t0\n")
    connect(table, dokuwiki, dokuwiki.admin)
    media = next(dokuwiki.folder.rglob(f"media/{table.name}")) / "gm/map.jpg"
    media.parent.mkdir()
    media.write_bytes(picture("map"))
    text = table.text(MIRA).replace("she says.", f"she says. {{{{{table.name}:gm:map.jpg}}}}")
    table["Ann"].do("edit-source", page=MIRA, text=text)
    table.sync()
    [mark] = table.campaign.vault.all(ClosedPicture)
    connect(table, None, "")
    table.sync()
    sent = [each.read_bytes() for each in (table.campaign.folder / "pages").rglob("*.jpg")]
    assert sent
    assert picture("map") not in sent
    assert [table[who].get(f"pictures/160/{mark.key}").status_code for who in ("Ann", "Gita")] == [404, 200]
