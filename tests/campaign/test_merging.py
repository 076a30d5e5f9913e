"""Merging a duplicate loses nothing, and can be seen first."""

import pytest

from tests.support.tables import picture

MIRA, GUILD, LIGHT, TWIN = (
    "character/mira-voss",
    "element/tide-guild",
    "element/drowned-light",
    "character/twin",
)
TABLE = "^ Ship ^ Year ^\n| Gull | 1203 |\n| Tern ||"
PLUGIN = "<WRAP box>She fears ((only)) fog.</WRAP>"


@pytest.fixture
def twins(saltmarch):
    saltmarch.file(TWIN).write_text(
        "====== The Envoy ======\n\n{{saltmarch:art:harl.jpg?320}}\n\n"
        "  * **Created by:** Bo\n  * **Born:** Eastport\n\n"
        f"Some say she is [[saltmarch:character:mira-voss|Mira herself]].\n\n{TABLE}\n\n"
        "===== Traits =====\n\n  * Navigation 20\n  * Sly 3\n\n"
        f"===== Rumours =====\n\n{PLUGIN}\n"
    )
    saltmarch.sync()
    return saltmarch


def merge(table, duplicate=TWIN, into=MIRA):
    return table["Bo"].do("merge-pages", duplicate=duplicate, into=into)


def test_everything_on_the_duplicate_is_carried_over_as_it_was_typed(twins):
    before = twins.campaign.store.texts()
    merged = merge(twins)
    text, page = twins.text(MIRA), twins.campaign.world.page(MIRA)
    for kept in (TABLE, PLUGIN, "Some say she is Mira herself.", "harl.jpg", "“Created by” was Bo.", "never"):
        assert kept in text
    assert (page.other_fields, page.picture, page.created_by) == ((("Born", "Eastport"),), "mira.jpg", "Ann")
    assert (page.rating("Navigation"), page.rating("Sly"), page.problems) == (20, 3, ())
    assert "Both had Navigation: 20 counts, and 18 is dropped." in merged["summary"]
    twins["Bo"].do("undo", change=merged["change"])
    assert twins.campaign.store.texts() == before


def test_a_link_between_the_two_is_withdrawn(twins):
    link = twins["Ann"].do("find-link", one=MIRA, other=TWIN, asker="Gita", question="Kin?", answer="Yes.")
    assert "is withdrawn" in merge(twins)["summary"]
    assert twins.campaign.world.page(link["page"]).withdrawn
    assert [each for each in twins.report()["findings"] if each["severity"] == "error"] == []


@pytest.mark.parametrize("old_one_is_kept", [True, False])
def test_an_old_seed_does_not_become_new(saltmarch, old_one_is_kept):
    ann = saltmarch["Ann"]
    saltmarch["Bo"].do("open-session")
    new = ann.do("introduce-element", name="Lamp", picture=ann.upload(picture()), asker="Bo", question="Why?")
    pair = (new["page"], LIGHT) if old_one_is_kept else (LIGHT, new["page"])
    assert saltmarch.campaign.world.page(merge(saltmarch, *pair)["page"]).session is None


def test_a_line_that_cannot_be_read_is_not_left_behind(twins):
    twins.edit_by_hand(TWIN, "Sly 3", "Sly thirty?")
    assert "Correct it first" in twins["Bo"].refused("merge-pages", duplicate=TWIN, into=MIRA)["message"]
