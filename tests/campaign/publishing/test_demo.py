"""The sample campaigns."""

import re
from pathlib import Path

import pytest

from app import demo
from app.campaign.adopting.folders import BroughtFolder
from app.campaign.people.founding import Founding
from app.rules.games import report
from tests.support.tables import Table


@pytest.mark.parametrize("sample", ["the-ebb", "nine-storeys"])
def test_its_pages_have_no_finding_and_no_loose_link(sample):
    folder = Path(demo.__file__).parent
    brought = BroughtFolder.read(folder / sample)
    world = brought.world()

    assert report(world)["findings"] == []
    assert {target for page in world for target in page.links} <= brought.texts.keys()
    shown = set(re.findall(r":art:([\w.-]+)", "".join(brought.texts.values())))
    assert shown <= {path.name for path in (folder / "art").iterdir()}


def test_it_is_added_once_and_beside_a_real_campaign_of_its_name(app, library):
    real = library.found(Founding(title="The Ebb", gm="Gita", players="Ann"))
    ours = real.store.texts()
    sample, city = (Table(app, each) for each in demo.open_samples(library))
    sample["Dev"].do("vote", character="character/the-warden-of-the-door", yes=True)
    played = sample.campaign.store.texts()

    assert demo.open_samples(library) == [sample.campaign, city.campaign]

    assert library.names() == ["nine-storeys", "the-ebb", "the-ebb-2"]
    assert (real.store.texts(), sample.campaign.store.texts()) == (ours, played)
    assert sample.report()["findings"] == []
    assert sample.campaign.world.start.links == ("character/isaura-quill", "character/sixpence")
    assert "Sit as" in sample.host.html()
    assert "Sit as" not in sample["Ann"].html()
    assert "Sit as" not in Table(app, real).host.html()


def test_only_the_host_adds_it(saltmarch, library):
    ann = saltmarch["Ann"]

    assert ann.client.post("/demo", headers=ann.headers).status_code == 401
    assert library.names() == ["saltmarch"]
