"""The whole app, real merge included, dies at each step of a sync and is opened again from the disk."""

import itertools
import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.campaign.actions import registry
from app.campaign.campaign import Campaign
from app.campaign.people.seats import need_seat
from app.rules.games import report
from tests.durability.homes import HARL, MIRA
from tests.support.tables import SAMPLES
from tests.wiki_sync.sync.table import Crash
from tests.wiki_sync.sync.test_crashes import Fuse
from wiki_sync import durable
from wiki_sync.backends import folder
from wiki_sync.store import PageStore

OWNERS = {MIRA: "Ann", HARL: "Bo"}
moves = st.lists(
    st.tuples(st.sampled_from(["app", "hand"]), st.sampled_from([MIRA, HARL])), min_size=1, max_size=3
)


def play(campaign, moves, names):
    """Each move buys a new trait for one point."""
    for (who, page_id), name in zip(moves, names, strict=False):
        if who == "app":
            inputs = {"character": page_id, "trait": name, "rating": 1}
            action = registry.parse(registry.find(campaign.game, "add-trait"), inputs)
            campaign.perform(need_seat(campaign.start, OWNERS[page_id]), action)
        else:
            file = campaign.folder / "pages" / f"{page_id}.txt"
            file.write_text(file.read_text().replace("  * Navigation", f"  * {name} 1\n  * Navigation"))


def survives_crash(step, before, after, path, fuse):
    """False once the sync has fewer steps than this."""
    with closing(Campaign(path)) as campaign:
        play(campaign, before, ["Archery", "Boating", "Cooking"])
        fuse.left, finished = step, False
        with suppress(Crash):
            finished = campaign.wiki.sync_now().complete
        fuse.left = None
    with closing(Campaign(path)) as campaign:
        play(campaign, after, ["Dancing", "Etching", "Fishing"])
        assert campaign.wiki.sync_now().complete
        assert campaign.store.texts() == folder.Folder(path / "pages").texts()[0]
        bought = [page_id for _, page_id in before + after]
        found = report(campaign.world)
        balances = {"Ann": 45 - bought.count(MIRA), "Bo": 54 - bought.count(HARL), "Gita": None}
        assert (found["balances"], found["findings"]) == (balances, [])
    return not finished


@pytest.mark.slow
@settings(max_examples=3)
@given(before=moves, after=moves)
@example(before=[("app", MIRA), ("hand", MIRA)], after=[("hand", MIRA), ("app", MIRA)])
def test_a_crash_at_any_step_charges_every_purchase_once(before, after):
    fuse = Fuse()
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as root:
        start = Path(root, "start", "saltmarch")
        shutil.copytree(SAMPLES / "saltmarch", start / "pages")
        with closing(Campaign(start)) as campaign:
            campaign.wiki.sync_now()
        for owner, name in ((durable, "write_draft"), (durable, "flush_folder"), (PageStore, "put")):
            patch.setattr(owner, name, fuse.around(getattr(owner, name)))
        for step in itertools.count():
            path = shutil.copytree(start, Path(root, str(step), "saltmarch"))
            if not survives_crash(step, before, after, path, fuse):
                break
