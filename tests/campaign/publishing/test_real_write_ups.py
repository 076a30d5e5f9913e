"""Write-ups by other people, pasted in turn into a campaign of Any. Run it with -s to see the figures.

The names are model-labelled: each person, place, group or thing that one write-up names twice or more. The
finder was tuned on the first five sessions, and not on the next five.
"""

import json
import re

import pytest

from app.campaign.people.founding import Founding
from app.campaign.writing_up.naming import names_in
from app.campaign.writing_up.notes import Notes
from app.rules.names import fold
from tests.support.shared import shared
from tests.support.tables import Table

FIRST = """caleb, nott, jester, beau, yasha, fjord, molly, gustav, toya, bo$|bo the, rinaldo, soltryce,
desmond, flynn, crownsguard, watchmaster$, ornna, enon, frumpkin, kylre|kyrle, norda|lawmaster, oglen,
stockade, trostenwald, nestled nook, olde mudhole, vosna, knot sisters, burnished, xhorhas, port damali,
crookedstone, zeenoth, dairon, zadash, bosun, cobalt soul, baumbach, alfield, bryce"""
NEXT = """nott, molly, broad barn, jester, bryce, yeenoghu, frumpkin, fjord, thadeus, kosh, shakaste, beau,
duchess, caleb, alfield, travell?er, nicodranas, nein, zadash, amber road, trevor, baumbauch, ulysses, loo$,
john, crapper, toilet, yasha, empire, claudia, dolan, pillow ?trove, archive, king.* hall, crownsguard,
leaky tap, ruby, thed, tri-?spire, ulog, knights"""


@pytest.mark.parametrize(("first", "labels"), [(0, FIRST), (5, NEXT)], ids=["tuned", "unseen"])
def test_five_write_ups_give_a_linked_wiki(app, library, first, labels):
    sessions = json.loads(shared("real-record/sessions.json").read_text(encoding="utf-8"))[first : first + 5]
    table = Table(app, library.found(Founding(title="Real", game="Any", gm="Gita", players="Ann")))
    world, wanted = table.campaign.world, re.split(r",\s", labels)
    made, wrong, asked = {}, [], []

    def label_of(name):
        return next((each for each in wanted if re.search(rf"\b(?:{each})", fold(name))), None)

    for session in sessions:
        parts = (
            part for each in session["sections"] for part in (f"## {each['heading']}", *each["paragraphs"])
        )
        notes, chosen = "\n\n".join(parts), {}
        with table.campaign.lock:
            offered = names_in(world, Notes(notes), {})
        for name in offered:
            label = label_of(name.name)
            if meant := [page for page in name.like if label and label_of(page.name) == label]:
                chosen[name.name] = meant[0].id
                asked.append(name.name)
            elif label and label not in made:
                chosen[name.name], made[label] = name.guess, name.name
            else:
                wrong.append(name.name)
        table["Gita"].do("write-up", notes=notes, title=session["title"], names=chosen)

    missed = [each for each in wanted if each not in made]
    print(f"\nright {len(made)}, known under another spelling {asked}, wrong {wrong}, missed {missed}")
    assert len(made) >= 0.8 * len(wanted)
    assert len(made) >= 0.8 * (len(made) + len(wrong))
    entities = [page for page in world if page.is_entity]
    assert len(entities) == len(made)
    assert all(page.description and page.id in world.page(page.session.id).links for page in entities)
    returning = [
        page for page in entities if sum("session/" in each for each in world.linking_to(page.id)) > 1
    ]
    assert len(returning) >= len(entities) / 4
