import os

from tests.durability.soak import Soak


def test_nothing_is_lost_or_doubled_through_hand_edits_outages_and_kills(wiki, campaign_name, tmp_path):
    actions, seed = int(os.environ.get("SOAK_ACTIONS", "30")), int(os.environ.get("SOAK_SEED", "1"))
    figures = Soak(wiki, campaign_name, tmp_path, seed).run(actions)
    print(f"\n{wiki.kind}: {figures}")
    assert figures["actions"] == actions
    assert min(figures["hand edits"], figures["kills"], figures["wiki restarts"]) >= 1
