from collections import Counter

import pytest

from app.campaign.adopting.folders import BroughtFolder
from app.rules.games import report
from tests.benchmarks.campaigns import SHAPES, Lopsided, Panorama


@pytest.mark.parametrize("shape", SHAPES)
def test_a_generated_campaign_breaks_no_rule_and_has_no_dead_link(shape, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.benchmarks.campaigns._MOST_PICTURES", 1)
    world = BroughtFolder.read(SHAPES[shape]("made", 100).write(tmp_path)).world()
    assert len(world) == 100
    assert report(world)["findings"] == []
    assert {link for page in world for link in page.links} <= {page.id for page in world}


def test_a_campaign_has_every_kind_of_page_in_proportion():
    kinds = Counter(page_id.partition("/")[0] for page_id in Panorama("made", 100).texts)
    assert kinds == Counter(
        element=35, link=25, character=17, scene=10, conflict=5, note=4, session=3, start=1
    )


def test_the_seed_decides_the_campaign():
    assert Panorama("made", 100, 5).texts == Panorama("made", 100, 5).texts != Panorama("made", 100, 6).texts


def test_the_lopsided_campaign_has_a_hub_and_a_long_session():
    campaign = Lopsided("made", 100)
    hub = campaign.link_to(campaign.ids["element"][0])
    assert sum(f"Between:** {hub}" in text for text in campaign.texts.values()) == 25
    assert 200_000 <= len(campaign.texts["session/1"]) < 210_000
