"""Taking a campaign up from a group's own wiki, given a table of places."""

from dataclasses import replace

import pytest

from app.campaign.actions import registry
from app.campaign.people.seats import need_seat
from app.campaign.wiki.connecting import Connection
from app.pages.places import rows_of
from app.rules.character import Character
from app.rules.record import START
from app.rules.refusal import Refusal
from tests.campaign.places.conftest import quietly
from tests.support.tables import picture
from wiki_sync.backends.dokuwiki import DokuWiki
from wiki_sync.backends.mediawiki import MediaWiki
from wiki_sync.errors import Down
from wiki_sync.places.table import LEAVE_OUT, By, Place

HARL, MIRA, EASTPORT = "character/old-harl", "character/mira-voss", "element/eastport"


@pytest.fixture
def campaign(hand_made):
    return hand_made.adopt(hand_made.places, hand_made.within)


def do(campaign, action, **inputs):
    model = registry.find(campaign.game, action)
    return campaign.perform(need_seat(campaign.start, "Gita"), registry.parse(model, inputs))


def sync(campaign):
    report = campaign.wiki.sync_now()
    assert report.complete, (report, campaign.store.waiting())


def summary(campaign):
    title = campaign.markup.naming.title
    return {page.id: (title(page.id), page, page.links) for page in campaign.world}


def test_pages_get_their_kinds_names_and_links_and_none_is_changed(hand_made, campaign):
    world, naming = campaign.world, campaign.markup.naming
    assert {page.id for page in world if page.kind != "note"} == {
        *(START, MIRA, HARL, "character/kit-sparrow", "character/duchess-orla", "session/1", "session/2"),
        *(
            EASTPORT,
            "element/drowned-light",
            "element/tide-guild",
            hand_made.either("element/crown", "element/the-crown"),
        ),
    }
    assert not [page.id for page in world if "sidebar" in page.id or "ferryman" in page.id]
    assert world.find("The Ferryman", Character).id == HARL
    assert world.page("character/duchess-orla").name == "Duchess Orla"
    assert (world.page(EASTPORT).category, world.page("element/tide-guild").category) == ("Place", "Faction")
    assert HARL in world.page(EASTPORT).links
    assert {EASTPORT, MIRA} <= set(world.page(HARL).links)
    assert naming.title(START) == hand_made.either("@:tablekeep", "@/start").replace(
        "camp", hand_made.either("camp", "Camp")
    )
    for page in world:
        assert hand_made.text(naming.title(page.id)).strip() == campaign.store.text(page.id).strip()
    assert campaign.history.count_unreviewed() == 0
    assert summary(hand_made.connect_afresh()) == summary(campaign)


def test_new_pages_go_where_the_group_keeps_them(hand_made, campaign):
    name = hand_made.name
    hob = do(campaign, "create-character", name=f"Hob of {name}").page
    row = do(campaign, "introduce-element", name=f"{name} Row", kind="Place").page
    sync(campaign)
    text = hand_made.text(hand_made.either("@:npcs:hob_of_@", "Hob of @"))
    assert hand_made.either("{{tag>npc}}", f"[[Category:{name.capitalize()} NPCs]]").lower() in text.lower()
    assert hand_made.text(hand_made.either("@:places:@_row", "@ Row"))
    assert campaign.markup.naming.title("session/3") == hand_made.either("@:sessions:session_03", "Session 3")
    afresh = summary(hand_made.connect_afresh())
    assert {hob, row} <= afresh.keys()
    assert afresh == summary(campaign)


def test_the_wiki_goes_on_changing(hand_made, campaign):
    name, either = hand_made.name, hand_made.either
    hand_made.put(
        either("@:places:westport", "Westport @"),
        either("See [[..:npcs:Jory @]].", "See [[jory_@]].[[Category:@ Places]]"),
    )
    sync(campaign)
    westport = either("element/westport", "element/westport-@")
    hand_made.put(
        either("@:npcs:jory_@", "Jory @"), either("A net-mender.", "A net-mender.[[Category:@ NPCs]]")
    )
    sync(campaign)
    assert campaign.world.page(westport).links == (f"character/jory-{name}",)
    assert campaign.world.page(f"character/jory-{name}").name.lower() == f"jory {name}"

    hand_made.put(either("@lore:tides", "Tides @"), "Twice a day.[[Category:@ Lore]]")
    places = [Place(By(either("Namespace", "Category")), either("@lore", "@ Lore"), "note")]
    places += [replace(each, kind=LEAVE_OUT) if each.kind == "session" else each for each in hand_made.places]
    edited = campaign.codec.write(replace(campaign.start, places=rows_of(places)), campaign.store.text(START))
    hand_made.put(campaign.markup.naming.title(START), edited)
    sync(campaign)
    assert campaign.world.page(either("note/tides", "note/tides-@"))
    assert not campaign.world.page("session/1")
    assert summary(hand_made.connect_afresh()) == summary(campaign)

    hand_made.put(campaign.markup.naming.title(START), edited.replace("Faction", "Fraction of a"))
    sync(campaign)
    assert campaign.world.page("element/tide-guild")
    assert "Fraction" in campaign.start.problems[0].message


def test_a_page_changes_kind_and_back(hand_made, campaign):
    before, title = summary(campaign), campaign.markup.naming.title(EASTPORT)
    text = hand_made.text(title)
    do(campaign, "keep-secret", page=EASTPORT, text="It is sinking.")
    change = do(campaign, "change-kind", page=EASTPORT, kind="character")
    assert (change.page, campaign.world.page(EASTPORT)) == ("character/eastport", None)
    assert "character/eastport" in campaign.world.page(HARL).links
    assert [each.text for each in campaign.vault.about("character/eastport")] == ["It is sinking."]
    sync(campaign)
    assert hand_made.text(title) == text
    assert summary(hand_made.connect_afresh()) == summary(campaign)
    do(campaign, "undo", change=change.id)
    assert summary(campaign) == before
    assert len(list(campaign.vault.about(EASTPORT))) == 1


def test_a_moved_page_is_the_same_page(hand_made, campaign):
    name, title = hand_made.name, campaign.markup.naming.title("element/tide-guild")
    do(campaign, "keep-secret", page="element/tide-guild", text="They are broke.")
    if hand_made.is_dokuwiki:
        hand_made.put("@:factions:pilots_@", hand_made.text(title))
        hand_made.put(title, "")
    else:
        hand_made.wiki.api("move", **{"from": title, "to": f"Pilots {name}"})
    sync(campaign)
    assert not campaign.world.page("element/tide-guild")
    assert len(list(campaign.vault.about(f"element/pilots-{name}"))) == 1
    assert f"element/pilots-{name}" in campaign.world.page(MIRA).links


def test_another_campaigns_pages_and_an_empty_place_are_refused(hand_made, campaign):
    with pytest.raises(Refusal, match=f"“{hand_made.name}” already has"):
        hand_made.adopt(hand_made.places, hand_made.within, name=f"{hand_made.name}b")
    with pytest.raises(Refusal, match="Connect to it"):
        hand_made.adopt(hand_made.places, hand_made.within)
    with pytest.raises(Refusal, match="sees no page in “nowhere”"):
        hand_made.adopt(hand_made.places, "nowhere", name="other")
    assert hand_made.text(hand_made.either("@b:start", "@b/start")) is None


def test_each_text_is_fetched_once_though_the_adoption_is_interrupted(hand_made, monkeypatch):
    kind = DokuWiki if hand_made.is_dokuwiki else MediaWiki
    fetched, fetch, library = [], kind.fetch, hand_made.install()
    monkeypatch.setattr(kind, "fetch", lambda self, titles: fetched.extend(titles) or fetch(self, titles))

    def down(*arguments, **keywords):
        raise Down

    with monkeypatch.context() as patch:
        patch.setattr("app.campaign.wiki.connection.connect", down)
        with pytest.raises(Down):
            hand_made.adopt(hand_made.places, hand_made.within, library)
    campaign = hand_made.adopt(hand_made.places, hand_made.within, library)
    assert fetched.count(campaign.markup.naming.title(HARL)) == 1


def test_an_adopted_campaign_can_leave_for_the_folder(hand_made, campaign):
    library = hand_made._libraries[0]

    def said():
        return {
            page.id: (page.name, page.picture, set(page.links), getattr(page, "traits", ()))
            for page in campaign.world
        }

    before = said()
    connected = Connection(campaign=campaign.name, url="folder").make(library, quietly)
    assert set(connected.differences) <= {"findings"}  # MediaWiki's categories are set aside as code.
    assert said() == before


def test_a_page_whose_mark_is_lost_leaves_with_a_notice_and_returns(group):
    hob, mark = group.either("@:hob", "Hob"), group.either("{{tag>folk}}", "[[Category:Folk]]")
    group.put(hob, f"A net-mender.\n{mark}")
    places = [Place(By(group.either("Tag", "Category")), "Folk", "character")]
    campaign = group.adopt(
        [*places, Place(By.NAMESPACE, group.name, "note")], group.either("@", "Category:Folk")
    )
    do(campaign, "keep-secret", page="character/hob", text="He spies.")
    group.put(hob, "A net-mender, and more.")
    sync(campaign)
    assert not campaign.world.page("character/hob")
    assert campaign.world.page("note/hob") if group.is_dokuwiki else "Hob" in campaign.store.notices()[START]
    group.put(hob, f"A net-mender, and more.\n{mark}")
    sync(campaign)
    assert campaign.world.page("character/hob").description.startswith("A net-mender, and more.")
    assert len(list(campaign.vault.about("character/hob"))) == 1


def test_a_move_that_keeps_the_id_and_a_published_session(hand_made, campaign):
    title, moved = campaign.markup.naming.title(HARL), hand_made.either("@:pcs:old_harl", "Old harl")
    if hand_made.is_dokuwiki:
        hand_made.put(moved, hand_made.text(title))
        hand_made.put(title, "")
    else:
        hand_made.wiki.api("move", **{"from": title, "to": moved})
    sync(campaign)
    assert campaign.markup.naming.title(HARL) == moved
    do(campaign, "open-session")
    do(campaign, "set-trait", character=HARL, trait="Navigation", rating=45)
    do(campaign, "publish-session")
    sync(campaign)
    assert "Navigation 45" in hand_made.text(moved)
    assert "Harl" in hand_made.text(hand_made.either("@:sessions:session_03", "Session 3"))
    assert summary(hand_made.connect_afresh()) == summary(campaign)


def test_a_second_campaign_is_kept_out_of_one_that_has_the_whole_wiki(group):
    group.put(group.either("@:hob", "Hob"), "A net-mender.")
    library, wiki = group.install(), group.wiki
    campaign = group.adopt(
        [Place(By.NAMESPACE, group.name, "note"), Place(By.PREFIX, "Hob", "note")],
        group.either("@", "Hob"),
        library,
    )
    campaign.wiki.placing.set_table([Place(By.NAMESPACE, "", "note")])
    with pytest.raises(Refusal, match="takes in every page"):
        Connection(campaign="second", url=wiki.url, user=wiki.user, password=wiki.password).make(
            library, quietly
        )


@pytest.mark.parametrize("wiki", ["mediawiki"], indirect=True)
def test_a_new_page_gets_the_infobox_that_places_its_kind(group):
    group.put("Template:Person", "{{{name}}} of {{{faction|nobody}}}")
    group.put("Hob", "{{Person|name=Hob|faction=Netters|age=60}}\nA net-mender.")
    campaign = group.adopt([Place(By.INFOBOX, "Person", "character")], "Hob")
    do(campaign, "create-character", name="Bjørn the Red", description="A raider.")
    sync(campaign)
    text = group.text("Bjørn the Red")
    assert text.startswith("{{Person\n| name = Bjørn the Red\n")
    assert "\n| faction =" in text
    assert summary(group.connect_afresh()) == summary(campaign)


@pytest.mark.parametrize("wiki", ["mediawiki"], indirect=True)
def test_a_page_with_a_row_of_its_own_keeps_its_kind_when_it_is_moved(group):
    group.put("Hob", "A net-mender.")
    campaign = group.adopt([Place(By.PAGE, "Hob", "character")], "Hob")
    group.wiki.api("move", **{"from": "Hob", "to": "Old Hob"})
    sync(campaign)
    assert campaign.world.find("Hob", Character).id == "character/old-hob"
    assert summary(group.connect_afresh()) == summary(campaign)


def test_their_pictures_are_found(hand_made):
    wiki, name = hand_made.wiki, hand_made.name
    if hand_made.is_dokuwiki:
        (wiki.folder / "data/media" / name).mkdir(parents=True)
        (wiki.folder / "data/media" / name / "harl.jpg").write_bytes(picture())
    else:
        token = wiki.api("query", meta="tokens")["query"]["tokens"]["csrftoken"]
        fields = {"action": "upload", "filename": "Harl.jpg", "ignorewarnings": 1, "token": token}
        wiki.browser().post(f"{wiki.url}/api.php?format=json", data=fields, files={"file": picture()})
    campaign = hand_made.adopt(hand_made.places, hand_made.within)
    assert campaign.pictures.has(campaign.world.page(HARL).picture)
