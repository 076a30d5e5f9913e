"""Count the edits that The Ebb's evening makes on a DokuWiki, with a pause after every so many moves.

python -m tests.benchmarks.evening_edits [MOVES_BETWEEN_PAUSES ...]
"""

import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from app import demo
from app.campaign.actions import registry
from app.campaign.library import Library
from app.campaign.people.seats import need_seat
from app.campaign.wiki.connecting import Connection
from tests.support.wikis import DokuWiki


def count(folder, between_pauses):
    moves, wiki = demo.EVENINGS["the-ebb"], DokuWiki(folder / "wiki")
    wiki.start()
    try:
        with closing(Library(folder / "data")) as library:
            with patch.object(demo, "EVENINGS", {"the-ebb": ()}):
                [campaign] = demo.open_samples(library)
            connection = Connection(campaign="the-ebb", url=wiki.url, user=wiki.user, password=wiki.password)
            connection.make(library, lambda *progress: None)
            log = wiki.folder / "data/meta/_dokuwiki.changes"
            before = len(log.read_text(encoding="utf-8").splitlines())
            for number, (who, action, inputs) in enumerate(moves, 1):
                move = registry.parse(registry.find(campaign.game, action), inputs)
                campaign.perform(need_seat(campaign.start, who), move)
                is_pause = number % between_pauses == 0 or number == len(moves)
                (campaign.wiki if is_pause else campaign.wiki.loop).sync_now()
            edits = log.read_text(encoding="utf-8").splitlines()[before:]
    finally:
        wiki.stop()
    return len(moves), Counter("upkeep" if "\tUpkeep: " in edit else "moves" for edit in edits)


if __name__ == "__main__":
    for every in map(int, sys.argv[1:] or ["5", "1000"]):
        with tempfile.TemporaryDirectory() as scratch:
            print(f"A pause every {every} moves:", *count(Path(scratch), every))
