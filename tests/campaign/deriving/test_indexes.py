"""Long indexes and long feet, and the index pages that format 1 stored."""

import pytest

from app.campaign.deriving import feet, index_pages, stored_indexes
from app.pages.codec import MAX_PAGE_BYTES
from app.pages.kinds.character import CHARACTERS
from app.pages.kinds.element import ELEMENTS
from app.rules.element import Element
from app.rules.record import Ref
from app.rules.scene import Link
from app.rules.world import World
from wiki_sync.markup import markup_for

MARKUP = markup_for("dokuwiki", "big")
STORED = """====== Characters ======

[[saltmarch:start|Start page]] · //Publishing a session brings this table up to date. \
What you write here is kept.//

Mind the paint.

^ Picture ^ Character ^ Traits ^ Played by ^
"""


def test_a_long_index_is_split_by_initial(monkeypatch):
    monkeypatch.setattr(index_pages, "MOST_ROWS", 2)
    names = ["Ash", "The Axe", "Awl", "Bog", "龍", "7 bells"]
    world = World(Element(id=f"element/{number}", title=name) for number, name in enumerate(names))

    pages = index_pages.pages_of(world, ELEMENTS)

    parts = sorted(each.removeprefix("index/elements") for each in pages)
    assert parts == ["", "-a", "-a-part-2", "-b", "-l", "-other"]


def test_wordy_entries_never_fill_an_index_page():
    world = World(Element(id=f"element/{n}", title="A", category="龍" * 5000) for n in range(200))

    texts = [MARKUP.block(page.table) for page in index_pages.pages_of(world, ELEMENTS).values()]

    assert max(len(text.encode()) for text in texts) < MAX_PAGE_BYTES / 2
    assert sum(text.count("big:element:") for text in texts) == 200


def test_a_foot_stays_short_and_is_the_same_in_any_order_of_reading():
    hub = Element(id="element/hub", title="Hub")
    pages = [hub, *(Element(id=f"element/{n}", title="Spoke") for n in range(1000))]
    pages += [Link(id=f"link/{n}", between=(hub.ref, Ref(f"element/{n}"))) for n in range(1000)]

    one, other = (MARKUP.render(feet.foot(World(each), hub)) for each in (pages, pages[::-1]))

    assert one == other
    assert len(one.splitlines()) == feet.MOST_ITEMS + 2
    assert one.endswith("and 980 more under [[big:index:links|Links]]\n")


@pytest.mark.parametrize("remark", ["", ", mostly"])
def test_a_stored_table_goes_but_for_what_people_wrote(saltmarch, remark):
    record = saltmarch.campaign.record
    [page] = index_pages.pages_of(record.world, CHARACTERS).values()
    rows = MARKUP.block(page.table).replace("big:", "saltmarch:").split("\n", 1)[1]
    stored = STORED + rows.replace("| Ann |", f"| Ann{remark} |")

    kept = stored_indexes.without_table(record, CHARACTERS.id, stored, CHARACTERS, [page])

    assert ("Mind the paint." in kept, "Old Harl" in kept, "Publishing" in kept) == (True, False, False)
    assert ("Ann, mostly" in kept) == ("^ Picture" in kept) == bool(remark)
