import pytest

from app.games.byzantine.rules import GAME
from app.games.byzantine.rules.interview import DAY, steps
from app.games.byzantine.rules.record import Change, Kind, Status
from app.rules.record import Finding, Ref
from app.rules.refusal import NotAllowed, NotFound, Refusal, Stale
from tests.games.byzantine.rules.table import TODAY, ZOE, Table, draft, found, ruk, tie, zoe


def test_a_denizen_is_made_from_nothing():
    table = Table()
    table.do("Ann", "create-denizen", name="Zoe", stratum="the roof")
    table.do("Ann", "set-concept", concept="Moves more than lamps")
    for number in range(25):
        table.do("Ann", "answer-step", step=table.zoe.next_step, name=f"Answer {number}")
    assert table.zoe.next_step == ""
    rows = [{"was": f"Answer {number}", "input": 1, "output": 1} for number in range(2, 25)]
    rows += [{"was": "Answer 0", "input": "−4", "output": 0}, {"was": "Answer 1", "input": 0, "output": "+5"}]
    assert table.do("Ann", "save-connections", connections=rows) == (
        "Ann saved Zoe's connections. Net energy goes from 0 to +1."
    )
    rows = [{"name": "Family", "rating": 4}, {"name": "Glass", "rating": 4}, {"name": "Dice", "rating": 2}]
    table.do("Ann", "save-passions", passions=rows)
    table.do("Ann", "save-connections", connections=[{"was": "Answer 0", "passion": "family"}])
    table.do("Ann", "set-profession", profession="Smuggler", cover="Lampwright")
    rows = [{"name": name, "rating": 6} for name in ("Rooftops", "Roof", "Depths", "Deeps")]
    assert table.do("Ann", "save-abilities", abilities=rows) == "Ann saved Zoe's abilities: 1 point left."
    table.do("Ann", "save-abilities", abilities=[{"name": "Heights", "rating": 2}])
    table.do("Ann", "set-specialties", specialties="Glass, Bribes,")
    table.do("Ann", "finish-denizen")

    sheet = table.zoe
    assert (sheet.status, sheet.stratum, sheet.specialties) == ("Finished", "Roof", ("Glass", "Bribes"))
    assert sheet.connections[0] == tie("Answer 0", -4, 0, role="Family Bonds", passion="Family")
    assert sheet.history == (Change(number=1, date=TODAY, net=1, reason="Finished"),)
    assert found(sheet) == []
    assert table.world.start.participant("Ann").plays == Ref(ZOE, "Zoe")


def test_the_day_has_25_steps_with_a_role_each_and_mostly_people():
    assert len({step.role for step in DAY}) == len(DAY) == 25
    assert (DAY[0].role, DAY[-1].role) == ("Family Bonds", "Missing")
    assert [step.kind for step in DAY].count(Kind.PERSON) == 14


def test_a_step_can_be_answered_twice_or_skipped():
    table = Table(draft())
    told = table.do("Ann", "answer-step", step="home street", name="Wick Lane", another=True)
    assert (told, table.zoe.next_step) == (
        "Zoe has Wick Lane as Home Street: 1 of 20 connections.",
        "Home Street",
    )
    table.do("Ann", "answer-step", step="Home Street", name="The pump", kind="Thing")
    table.do("Ann", "skip-step", step=table.zoe.next_step)
    assert [(each.name, each.kind, each.rated) for each in table.zoe.connections] == [
        ("Wick Lane", "Place", False),
        ("The pump", "Thing", False),
    ]
    assert table.zoe.next_step == "Work Street"


def test_one_person_in_two_roles_is_one_connection():
    table = Table(draft(tie("Niko", role="Family Bonds")))
    table.do("Ann", "answer-step", step="Visitor", name="niko")
    table.do("Ann", "answer-step", step="Visitor", name="Niko")
    assert table.zoe.connections == (tie("Niko", role="Family Bonds, Visitor"),)


def test_an_unknown_step_is_refused_with_the_nearest():
    with pytest.raises(NotFound, match="Did you mean Home Street"):
        Table(draft()).do("Ann", "skip-step", step="Home Streat")


def test_the_tables_own_question_joins_every_interview_and_keeps_the_place():
    table = Table(draft(next_step="Friend"), ruk())
    table.do("Bo", "add-question", question="Who comes to collect?", role="Creditor")
    table.do("Ann", "answer-step", step="Creditor", name="Oresk")
    table.do("Bo", "skip-step", denizen="Ruk", step="Missing")
    assert [(step.role, step.question) for step in steps(table.world)[25:]] == [
        ("Creditor", "Who comes to collect?")
    ]
    assert (table.zoe.next_step, table.world.page("denizen/ruk").next_step) == ("Friend", "Creditor")
    with pytest.raises(Refusal, match="already asks for Creditor"):
        table.do("Ann", "add-question", question="Who else?", role="creditor")


def test_a_fourth_specialty_is_refused():
    with pytest.raises(Refusal, match="drop 1") as refused:
        Table(draft()).do("Ann", "set-specialties", specialties="A, B, C, D")
    assert refused.value.field == "specialties"


def test_finishing_is_refused_with_all_that_is_left():
    table = Table(draft(tie("Tomas", 0, 5), tie("Kit", 0, 2), profession=""))
    with pytest.raises(Refusal) as refused:
        table.do("Ann", "finish-denizen")
    assert refused.value.message == (
        "Zoe is not ready. Net is +7: lower outputs or raise inputs by 2. "
        "Name the profession that the denizen really knows."
    )
    table.do("Gita", "finish-denizen", override="Born lucky")
    assert [ruling.rule for ruling in table.zoe.rulings] == ["net-energy", "profession"]
    assert found(table.zoe) == [("warning", "connection-count")]


def test_a_sheet_with_an_unreadable_line_cannot_be_finished():
    problem = Finding("error", "unreadable", ZOE, 31, "“lots” is not a figure.")
    with pytest.raises(Refusal, match="First correct line 31"):
        Table(zoe(status=Status.DRAFT, problems=(problem,))).do("Ann", "finish-denizen")


def test_a_draft_is_its_players_and_a_finished_sheet_the_gms():
    table = Table(zoe(status=Status.DRAFT))
    rows = [{"was": "Kit", "role": "Friend"}]
    with pytest.raises(NotAllowed, match="player or the GM"):
        table.do("Bo", "save-connections", connections=rows)
    table.do("Ann", "finish-denizen")
    with pytest.raises(Stale):
        table.do("Ann", "finish-denizen")
    with pytest.raises(NotAllowed, match="in the GM's hands"):
        table.do("Ann", "save-connections", connections=rows)
    with pytest.raises(NotAllowed):
        table.do("Ann", "reopen-denizen")
    table.do("Gita", "reopen-denizen")
    table.do("Ann", "save-connections", connections=rows)
    assert table.zoe.connection("Kit").role == "Friend"


def test_players_are_prompted_to_start_and_to_finish():
    prompts = GAME.prompts(Table(draft()).world)
    assert [(each.who, each.text, each.action) for each in prompts] == [
        ("Ann", "Finish making Zoe", ""),
        ("Bo", "Make your denizen", "create-denizen"),
    ]


@pytest.mark.parametrize("action", GAME.actions)
def test_every_action_describes_itself_to_users(action):
    assert action.model_json_schema()["description"].endswith(".")
