"""A name means one thing: when it is given again, shared, changed, lost or taken back."""

import pytest

from app.games.byzantine.rules.city import city, holders, offers
from app.games.byzantine.rules.gm_notes import OtherSide
from app.games.byzantine.rules.record import Kind, Obligation
from app.games.byzantine.rules.review import part_to_resume
from app.rules.refusal import Refusal
from tests.games.byzantine.rules.table import ZOE, Table, draft, ruk, tie, zoe

RUK = "denizen/ruk"


def names(sheet):
    return [each.name for each in sheet.connections]


def in_the_city(table):
    sheets = [each for each in table.world if each.kind == "denizen"]
    return sorted(node.name for nodes in city(table.world, sheets).strata.values() for node in nodes)


def test_an_earlier_answer_is_replaced_and_the_place_is_kept():
    table = Table(draft(tie("Eel Row", -1, 2, role="Home Street"), tie("Kit"), next_step="Side Street"))
    table.do("Ann", "answer-step", step="Home Street", name="Glass Row", instead_of="Eel Row")
    table.do("Ann", "skip-step", step="Family Bonds")
    assert (names(table.zoe), table.zoe.net_energy, table.zoe.next_step) == (
        ["Glass Row", "Kit"],
        1,
        "Side Street",
    )
    assert part_to_resume(table.zoe) == "interview"
    table.do("Ann", "skip-step", step="Side Street", rest=True)
    assert part_to_resume(table.zoe) is None


def test_a_replaced_answer_keeps_its_other_roles():
    table = Table(draft(tie("Kit", role="Friend, Vice"), tie("Niko", role="Visitor")))
    table.do("Ann", "answer-step", step="Vice", name="Niko", instead_of="Kit")
    assert [each.role for each in table.zoe.connections] == ["Friend", "Visitor, Vice"]


WAYS_TO_NAME = {
    "answer-step": lambda **said: {"step": "Family Bonds", "name": "mother", **said},
    "add-connection": lambda **said: {"name": "mother", **said},
    "save-connections": lambda **said: {"connections": [{"name": "mother", **said}]},
}


@pytest.mark.parametrize("action", WAYS_TO_NAME)
@pytest.mark.parametrize(
    ("namesake", "sharing", "name"), [("same", 2, "Mother"), ("different", 1, "Ruk's mother")]
)
def test_a_name_on_another_sheet_is_asked_about(action, namesake, sharing, name):
    table = Table(draft(tie("Mother", role="Family Bonds")), ruk())
    with pytest.raises(Refusal, match="as Zoe's Family Bonds") as asked:
        table.do("Gita", action, denizen=RUK, **WAYS_TO_NAME[action]())
    assert asked.value.field.endswith("namesake")
    table.do("Gita", action, denizen=RUK, **WAYS_TO_NAME[action](namesake=namesake))
    assert len(holders(table.world, table.zoe.connections[0].to)) == sharing
    assert names(table.world.page(RUK)) == [name]


@pytest.mark.parametrize(("namesake", "page"), [("same", "denizen/tomas"), ("different", "element/tomas")])
def test_a_new_denizen_is_somebodys_workmate_only_if_their_player_says_so(namesake, page):
    table = Table(draft(tie("Tomas", role="Works With")))
    with pytest.raises(Refusal, match="Zoe's Works With"):
        table.do("Bo", "create-denizen", name="Tomas")
    table.do("Bo", "create-denizen", name="Tomas", namesake=namesake)
    assert table.zoe.connections[0].to.id == page


def test_nor_does_a_renamed_denizen_become_one():
    table = Table(draft(tie("Tomas")), ruk())
    table.do("Bo", "rename", page=RUK, title="Tomas")
    assert table.zoe.connections[0].to.id == "element/tomas"


def test_a_renamed_page_has_one_name_on_every_sheet():
    table = Table(draft(tie("Kit"), tie("Ruk")), ruk())
    table.do("Bo", "answer-step", denizen=RUK, step="Friend", name="Kit", namesake="same")
    table.do("Gita", "set-other-side", connection="Kit", input=1, output=1)
    table.do("Ann", "rename", page="element/kit", title="Kitty")
    table.do("Bo", "rename", page=RUK, title="Rook")
    assert (names(table.zoe), names(table.world.page(RUK))) == (["Kitty", "Rook"], ["Kitty"])
    assert in_the_city(table) == ["Kitty", "Rook", "Zoe"]
    assert [each.key for each in table.vault.all(OtherSide)] == ["kitty"]


def test_a_renamed_row_renames_the_page_that_is_its_alone():
    table = Table(draft(tie("Kit")))
    table.do("Ann", "describe-connection", connection="Kit", description="Tall.")
    table.do("Ann", "save-connections", connections=[{"was": "Kit", "name": "Kitty"}])
    assert (names(table.zoe), in_the_city(table)) == (["Kitty"], ["Kitty", "Zoe"])


@pytest.mark.parametrize("name", ["Ruk", "Rook"])
def test_sending_the_form_again_makes_no_second_denizen(name):
    table = Table()
    table.do("Bo", "create-denizen", name="Ruk")
    with pytest.raises(Refusal, match="Go on with that"):
        table.do("Bo", "create-denizen", name=name)
    table.do("Bo", "create-denizen", name="Rook", another=True)


def test_an_empty_passion_or_obligation_is_removed_only_on_request():
    table = Table(zoe(tie("Niko", -3, 1, passion="Family", obligation=Obligation(rating=-3, note="A debt"))))
    emptied = {"connection": "Niko", "passion": "", "obligation": None, "obligation_note": ""}
    table.do("Gita", "change-connection", output=2, **emptied)
    assert table.zoe.connection("Niko").passion == "Family"
    assert "with no passion, no obligation" in table.do("Gita", "change-connection", clear=True, **emptied)
    assert table.zoe.connection("Niko") == tie("Niko", -3, 2)


@pytest.mark.parametrize("action", WAYS_TO_NAME)
def test_a_name_that_comes_back_is_not_lost_and_has_no_old_figures(action):
    table = Table(zoe(tie("Mother")))
    table.do("Gita", "set-other-side", connection="Mother", input=5, output=1)
    table.do("Gita", "end-connection", connection="Mother")
    assert len(table.vault.all(OtherSide)) == 1
    table.do("Gita", action, **WAYS_TO_NAME[action]())
    assert (table.zoe.lost, table.vault.all(OtherSide)) == ((), [])


@pytest.mark.parametrize("typed", ["", "mill"])
def test_a_place_that_is_gone_is_not_offered(typed):
    table = Table(zoe(tie("The Mill", kind=Kind.PLACE)), ruk())
    table.do("Ann", "describe-connection", connection="The Mill", description="Dusty.")

    def offered():
        return [
            each.name for each in offers(table.world, table.world.page(RUK), "Work Area", Kind.PLACE, typed)
        ]

    assert offered() == ["The Mill"]
    table.do("Gita", "end-connection", denizen=ZOE, connection="The Mill", reason="It burned down")
    assert offered() == []
