"""The editor, deleting and bringing back, on a group's own pages in both real wikis."""

import pytest

from app.pages.whole_prose import open_prose
from app.rules.record import START
from tests.campaign.places.test_taking_up import HARL, do, summary, sync


@pytest.fixture
def campaign(hand_made):
    return hand_made.adopt(hand_made.places, hand_made.within)


def test_a_sentence_is_added_to_each_page_and_every_other_line_stays(hand_made, campaign):
    before = campaign.store.texts()
    del before[START]
    for page_id, text in before.items():
        prose = open_prose(campaign.codec, page_id, text)
        do(campaign, "edit-page", page=page_id, text=f"{prose}\n\nAsk ~~nobody~~ [[Old Harl]].")
    sync(campaign)
    for page_id, text in before.items():
        lines = hand_made.text(campaign.markup.naming.title(page_id)).splitlines()
        assert set(text.splitlines()) <= set(lines)
        assert HARL in campaign.world.page(page_id).links


def test_deleted_pages_come_back_under_their_own_titles(hand_made, campaign):
    before = summary(campaign)
    titles = {each: before[each][0] for each in before if each.startswith(("character/", "note/"))}
    *earlier, last = [do(campaign, "delete-page", page=page_id) for page_id in titles]
    sync(campaign)
    assert not any(map(hand_made.text, titles.values()))
    sync(campaign)
    campaign.reload()
    do(campaign, "undo", change=last.id)
    for change in earlier:
        do(campaign, "bring-back", page=change.page)
    sync(campaign)
    assert all(map(hand_made.text, titles.values()))
    sync(campaign)  # MediaWiki lists a page's redirects only once the page is there again.
    assert summary(campaign) == before


@pytest.mark.parametrize("wiki", ["mediawiki"], indirect=True)
def test_a_page_can_take_the_name_of_a_redirect_to_it(campaign):
    do(campaign, "rename", page=HARL, title="The Ferryman")
    sync(campaign)
    page = campaign.world.page(HARL)
    assert (page.name, page.old_names) == ("The Ferryman", ("Old Harl",))
