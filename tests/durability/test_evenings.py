"""Several seats, stale forms, repeats, undo, redo, merges, renames, leavers, hand edits, moves and restores.

`EVENINGS=50` plays more of them, and `TABLEKEEP_COMMAND=path/to/tablekeep` tries another release.
"""

import os

import pytest

from tests.durability.evening import Evening
from tests.hosting.servers import TABLEKEEP, Servers

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    servers = Servers(tmp_path_factory.mktemp("evenings"), os.environ.get("TABLEKEEP_COMMAND", TABLEKEEP))
    yield servers.start(requests_per_minute=1_000_000), servers.data
    servers.stop_all()


@pytest.mark.parametrize("game", ["Panorama", "Byzantine", "Any"])
@pytest.mark.parametrize("round_", range(int(os.environ.get("EVENINGS", "1"))))
def test_no_words_are_lost_no_error_is_left_no_ended_link_works_and_no_secret_leaks(
    host, tmp_path, game, round_
):
    evening = Evening(*host, tmp_path, round_ * 10 + len(game), game)
    evening.play(60)
    assert evening.done["undo"]
