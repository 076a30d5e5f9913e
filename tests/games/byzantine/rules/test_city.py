from dataclasses import replace

import pytest

from app.games.byzantine.rules.city import Thread, census, city, holders, offers
from app.games.byzantine.rules.record import Change, Kind
from app.rules.element import Element
from app.rules.record import Ref
from app.rules.refusal import Refusal
from tests.games.byzantine.rules.table import ZOE, Table, draft, ruk, tie, zoe

LANE = Ref("element/wick-lane", "Wick Lane")


def place(name, *figures, **more):
    return tie(name, *figures, kind=Kind.PLACE, **more)


def shared_lane():
    table = Table(draft(), ruk(place("Wick Lane", -1, 3)))
    told = table.do("Ann", "answer-step", step="Friend", name="wick lane", namesake="same")
    return table, told


def test_a_connection_that_two_share_becomes_an_element_linked_from_each():
    table, told = shared_lane()
    assert told.endswith("Wick Lane is shared with Ruk.")
    assert list(table.move.pages) == [ZOE, LANE.id, "denizen/ruk"]
    assert table.world.page(LANE.id) == Element(
        id=LANE.id, title="Wick Lane", introduced_by="Bo", category="Place"
    )
    assert [(each.to, each.kind, each.input) for each in table.zoe.connections] == [(LANE, "Place", None)]
    assert table.world.page("denizen/ruk").connections == (replace(place("Wick Lane", -1, 3), to=LANE),)


def test_renaming_a_shared_connection_parts_it_from_its_namesake():
    table, _ = shared_lane()
    table.do("Ann", "save-connections", connections=[{"was": "Wick Lane", "name": "Upper Wick Lane"}])
    assert table.zoe.connections[0].to == Ref("", "Upper Wick Lane")


def test_a_described_connection_gets_a_page_and_keeps_it_through_a_rename():
    table = Table(draft(place("Wick Lane")))
    table.do("Ann", "describe-connection", connection="Wick Lane", description="Narrow.", stratum="Chasms")
    table.do("Gita", "describe-connection", connection="Wick Lane", description="Dark.", picture="1a.jpg")
    table.do("Ann", "save-connections", connections=[{"was": "Wick Lane", "name": "Home"}])
    page = table.world.page(LANE.id)
    assert (page.description, page.picture, page.stratum) == ("Narrow.\n\nDark.", "1a.jpg", "Chasms")
    assert table.zoe.connections[0].to == Ref(LANE.id, "Home")


def test_denizens_are_each_others_connections_with_their_own_figures():
    table = Table(draft(), ruk())
    row = {"name": "Ruk", "input": -3, "output": 4, "namesake": "same"}
    table.do("Ann", "save-connections", connections=[row])
    table.do("Bo", "save-connections", denizen="Ruk", connections=[{"name": ZOE, "input": -2, "output": 0}])
    assert whole_city(table).threads == [Thread("denizen/ruk", ZOE, -2), Thread(ZOE, "denizen/ruk", 1)]
    assert table.world.page("denizen/ruk").connections[0].to == Ref(ZOE, "Zoe")
    with pytest.raises(Refusal, match="already has a page"):
        table.do("Ann", "describe-connection", connection="Ruk", description="Tall.")


def whole_city(table):
    return city(table.world, [table.world.page(page_id) for page_id in census(table.world)])


def suffering(table, to):
    losses = [each.loss for each in holders(table.world, to)]
    return [(each.before.name, each.change, [passion.name for passion in each.cut_off]) for each in losses]


def test_who_suffers_if_a_connection_is_lost_and_by_how_much():
    table = Table(zoe(), ruk(tie("niko", -1, 3)))
    assert suffering(table, Ref("", "Niko")) == [("Ruk", -2, []), ("Zoe", 4, ["Family"])]
    table.do("Gita", "end-connection", connection="Niko")
    assert suffering(table, Ref("", "Niko")) == [("Ruk", -2, [])]


def test_merged_duplicates_are_one_connection():
    duplicate = Element(id="element/wick-ln", title="Wick Ln", merged_into=LANE)
    table = Table(
        Element(id=LANE.id, title="Wick Lane"),
        duplicate,
        draft(replace(place("", 0, 1), to=duplicate.ref), place("Wick Lane", 0, 2)),
    )
    assert suffering(table, LANE) == [("Zoe", -3, [])]


def test_a_merged_denizen_keeps_one_history():
    mine, theirs = (Change(number=1, net=5),), (Change(number=1, net=2),)
    merged = draft(tie("Kit"), history=mine).absorbing(ruk(tie("Pip"), history=theirs))
    assert ([each.name for each in merged.connections], merged.history) == (["Kit", "Pip"], mine)


def test_the_interview_offers_what_others_made_with_the_same_role_first():
    theirs = (
        place("The Eel Pot"),
        place("Wick Lane", role="Home Street"),
        place("The Stair"),
        tie("Wicked Pip"),
    )
    table = Table(draft(place("The Stair")), ruk(*theirs))

    def offered(kind, typed=""):
        return [node.name for node in offers(table.world, table.zoe, "Home Street", kind, typed)]

    assert offered(Kind.PLACE) == ["Wick Lane", "The Eel Pot"]
    assert offered(Kind.PLACE, "WICK") == ["Wick Lane", "Wicked Pip"]
    assert offered(Kind.PLACE, "p ee") == ["The Eel Pot"]
    assert offered(Kind.PLACE, "r") == ["Ruk"]


def test_offers_stop_at_a_dozen():
    table = Table(draft(), ruk(*(tie(f"Cousin {number}") for number in range(40))))
    assert len(offers(table.world, table.zoe, "Friend", Kind.PERSON)) == 12


def test_the_city_is_arranged_by_the_nine_strata():
    lane = Element(id=LANE.id, title="Wick Lane", stratum="the chasms")
    table = Table(draft(tie("Kit"), place("Wick Lane")), ruk(tie("Pip"), tie("Kit"), stratum=None), lane)
    picture = whole_city(table)
    assert list(picture.strata)[::3] == ["Pinnacles", "Roof", "Underneath", None]
    assert {stratum: [node.name for node in nodes] for stratum, nodes in picture.strata.items() if nodes} == {
        "Roof": ["Zoe", "Kit"],
        "Chasms": ["Wick Lane"],
        None: ["Ruk", "Pip"],
    }
    table.do("Ann", "describe-connection", connection="Wick Lane", stratum="Deeps")
    assert [node.name for node in whole_city(table).strata["Deeps"]] == ["Wick Lane"]
