"""Whatever becomes of the derived text, the record says the same."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.campaign.deriving.deriving import Deriving
from tests.durability.homes import essence, raise_navigation
from wiki_sync.derived.marks import intact
from wiki_sync.derived.taking_off import own_text

QUERIES = ("Mira", "guild", "played", "glance", "Tablekeep", "Navigation", "mentioned", "members", "points")


def seen(table):
    found = [table["Ann"].json("search", q=query, wait=1)["results"] for query in QUERIES]
    links = {page.id: page.links for page in table.campaign.world}
    return essence(table.report()), [[hit["page"] for hit in hits] for hits in found], links


def dressed(table):
    deriver = Deriving(table.campaign.record, table.campaign.codec)
    return {page_id: deriver.dressed(page_id, text) for page_id, text in table.campaign.store.texts().items()}


@st.composite
def tampered(draw, text):
    """With any of the section's lines deleted, and perhaps two of them swapped."""
    lines = text.split("\n")
    section = list(intact(lines)[-1])
    one, other = draw(st.sampled_from(section)), draw(st.sampled_from(section))
    lines[one], lines[other] = lines[other], lines[one]
    deleted = draw(st.sets(st.sampled_from(section)) | st.sampled_from([section, [section[0], section[-1]]]))
    return "\n".join(line for number, line in enumerate(lines) if number not in deleted)


@pytest.mark.slow
def test_the_report_and_search_ignore_sections_present_stale_edited_or_deleted(saltmarch):
    stale = dressed(saltmarch)
    raise_navigation(saltmarch, 26)
    saltmarch.sync()
    present, expected = dressed(saltmarch), seen(saltmarch)
    stale["character/mira-voss"] = present["character/mira-voss"]

    @settings(max_examples=25)
    @given(st.data())
    def holds(data):
        random.seed()  # Hypothesis resets it, and Whoosh would give two segments one name.
        for page_id in sorted(present):
            saved = data.draw(st.sampled_from([present[page_id], stale[page_id]]))
            text = data.draw(st.just(saved) | tampered(saved))
            own = own_text(text, "dokuwiki", [saved].copy, had_foot=True)
            saltmarch.file(page_id).write_text(own, encoding="utf-8")
        assert saltmarch.sync()["complete"]
        assert seen(saltmarch) == expected

    holds()
