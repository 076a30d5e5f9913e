"""An adopted wiki gets no derived text until somebody has seen an example and said yes."""

import pytest

from app.settings import Settings
from app.web import create_app
from tests.support.tables import Table
from wiki_sync.places.table import By, Place


@pytest.mark.parametrize("wiki", ["mediawiki"], indirect=True)
def test_no_page_is_made_for_a_category_of_the_groups(group):
    category = f"Category:{group.name.capitalize()}"
    group.put("Hob", f"A net-mender. [[{category}]]")

    campaign = group.adopt([Place(By.PREFIX, "Hob", "character")], "Hob")
    assert all(campaign.wiki.sync_now().complete for _ in range(2))

    assert group.text(category) is None


@pytest.mark.parametrize("wiki", ["mediawiki"], indirect=True)
def test_a_duplicate_of_theirs_is_a_redirect_and_stays_in_the_campaign(hand_made):
    library, kit = hand_made.install(), "character/kit-sparrow"
    campaign = hand_made.adopt(hand_made.places, hand_made.within, library)
    table = Table(create_app(library, Settings(data=library.data)), campaign)
    table.host.do("set-derived-sections", on=True)
    table["Gita"].do("merge-pages", duplicate=kit, into="character/old-harl")

    assert all(table.sync()["complete"] for _ in range(2))

    assert hand_made.text("Kit Sparrow").startswith("#REDIRECT [[Old Harl#")
    assert hand_made.connect_afresh().store.texts() == campaign.store.texts()
    table.host.do("set-derived-sections", on=False)
    assert table.sync()["complete"]
    assert hand_made.text("Kit Sparrow") == campaign.store.text(kit).rstrip()


def test_the_groups_pages_are_added_to_only_on_request_and_restored_byte_for_byte(hand_made):
    library = hand_made.install()
    campaign = hand_made.adopt(hand_made.places, hand_made.within, library)
    table = Table(create_app(library, Settings(data=library.data)), campaign)
    titles = list(campaign.markup.naming.directory.ids.items())
    theirs = {title: hand_made.text(title) for title, page_id in titles if page_id != "start"}
    report = table.report()

    table.sync()
    assert {title: hand_made.text(title) for title in theirs} == theirs
    assert "See an example" in table.host.html()
    assert "would end like this" in table.host.html("wiki")

    table.host.do("set-derived-sections", on=True)
    table.sync()
    assert all(hand_made.text(title).startswith(text.rstrip() + "\n\n") for title, text in theirs.items())
    assert (table.report(), campaign.history.count_unreviewed()) == (report, 0)
    assert "See an example" not in table.host.html()

    table.host.do("set-derived-sections", on=False)
    assert table.sync()["complete"]
    assert {title: hand_made.text(title) for title in theirs} == theirs
