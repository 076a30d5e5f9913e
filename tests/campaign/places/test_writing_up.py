"""A write-up on a wiki that the group kept by hand."""

from app.campaign.publishing.story import story_of
from tests.campaign.places.test_taking_up import EASTPORT, HARL, do, summary, sync


def test_its_pages_go_where_the_group_keeps_them_and_its_links_reach_them(hand_made):
    campaign, name = hand_made.adopt(hand_made.places, hand_made.within), hand_made.name
    notes = f"In Eastport the Ferryman's friend [[Hob McTavish of {name}]] said no.\n\n## Later\n\nIt rained."

    session = do(campaign, "write-up", notes=notes).page
    sync(campaign)

    hob = f"character/hob-mctavish-of-{name}"
    assert set(campaign.world.page(session).links) == {EASTPORT, HARL, hob}
    assert campaign.world.page(hob).session.id == session == "session/3"
    text = hand_made.text(hand_made.either("@:sessions:session_03", "Session 3"))
    assert f"[[{campaign.markup.naming.title(hob)}" in text
    assert "Category:" not in text.partition("created by Gita")[0]
    assert summary(hand_made.connect_afresh()) == summary(campaign)


def test_correcting_the_date_of_their_own_session_leaves_its_words_alone(hand_made):
    campaign = hand_made.adopt(hand_made.places, hand_made.within)
    before = campaign.store.text("session/1")
    story = story_of(campaign.codec, "session/1", before)

    do(campaign, "write-up", session="session/1", notes=story, was_notes=story, date="2020-02-01")

    assert str(campaign.world.page("session/1").date) == "2020-02-01"
    changed = set(before.splitlines()) ^ set(campaign.store.text("session/1").splitlines())
    assert all("date" in line.lower() for line in changed if line), changed
