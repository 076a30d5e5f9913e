"""Undo is refused only for a real dependency, names only that, takes it along if asked, and can be redone."""

import pytest

from app.campaign.actions import dependants
from tests.support.first_evening import in_setup
from tests.support.tables import picture

MIRA, HARL, GUILD = "character/mira-voss", "character/old-harl", "element/tide-guild"
FOG = {"conflict": "conflict/fog"}


def do(table, who, action, **inputs):
    if inputs.get("picture") is True:
        inputs["picture"] = table[who].upload(picture(inputs.get("name")))
    return table[who].do(action, **inputs)["change"]


def along(table, change, who="Gita"):
    shown = table[who].json(f"changes/{change}")
    assert shown["offer"] == "undo", shown["why_not"]
    return [each["id"] for each in shown["along"]]


def errors(table):
    return [each for each in table.report()["findings"] if each["severity"] == "error"]


def trait(name, rating=10, who="Ann", character=MIRA):
    return who, "add-trait", {"character": character, "trait": name, "rating": rating}


def step(who, action, **inputs):
    return who, action, inputs


RENAME = step("Ann", "rename", page=MIRA, title="The Envoy")
NOTE = step("Dev", "write-note", title="Tides", text="High.")
FIGHT = step("Gita", "open-conflict", characters=[MIRA], obstacle="Fog", rating=5, name="Fog")
INVOKE = step("Ann", "invoke", character=MIRA, trait="Navigation", **FOG)
ASK = step("Bo", "ask", page=MIRA, question="Is she afraid?")
ASK_TOO = step("Gita", "ask", page=MIRA, question="Who taught her?")
SCENE = step("Gita", "open-scene", name="Quay", cast=[MIRA])
REEF = step("Ann", "introduce-element", name="Reef", picture=True, asker="Bo", question="Why?")


def play(table, steps):
    return [do(table, who, action, **inputs) for who, action, inputs in steps]


@pytest.mark.parametrize(
    ("earlier", "undone", "later"),
    [
        ([], trait("Archery"), [trait("Stealth")]),
        ([trait("Sly")], trait("Archery"), [trait("Stealth"), trait("Charm", 5)]),
        ([], trait("Archery"), [RENAME, ASK]),
        ([], RENAME, [trait("Archery"), SCENE, ASK]),
        ([], ASK, [ASK_TOO]),
        ([SCENE], step("Gita", "change-cast", enter=[HARL]), [step("Gita", "end-scene")]),
        ([], step("Gita", "adjust-points", name="Ann", points=5, reason="Map"), [trait("Sly", 45)]),
        (
            [FIGHT],
            step("Gita", "add-stake", what="Wet", **FOG),
            [step("Gita", "add-stake", what="Lost", **FOG), INVOKE],
        ),
        ([], NOTE, [NOTE]),
        (
            [SCENE],
            step("Gita", "change-cast", enter=[HARL]),
            [step("Gita", "change-cast", leave=[MIRA])],
        ),
    ],
)
def test_what_merely_came_later_does_not_stand_in_the_way(import_sample, earlier, undone, later):
    table, never = import_sample("saltmarch"), import_sample("saltmarch", "other")
    change = play(table, [*earlier, undone, *later])[len(earlier)]
    play(never, [*earlier, *later])
    table["Gita"].do("undo", change=change)
    assert table.report() == never.report()
    assert table.campaign.world.page(MIRA) == never.campaign.world.page(MIRA)


@pytest.mark.parametrize(
    ("earlier", "undone", "later"),
    [
        pytest.param(
            [step("Ann", "propose-adoption", character=HARL), step("Bo", "vote", character=HARL, yes=True)],
            step("Bo", "close-vote", character=HARL),
            [trait("Sly", 5, character=HARL)],
            id="a deciding vote",
        ),
        pytest.param(
            [REEF],
            step("Ann", "answer", page="element/reef", answer="So."),
            [step("Bo", "find-link", one="element/reef", other=GUILD, asker="Ann", question="How?")],
            id="an answer",
        ),
        pytest.param(
            [step("Gita", "set-phase", phase="Situation creation", override="Back")],
            step("Gita", "set-phase", phase="Scene play"),
            [SCENE, step("Gita", "end-scene")],
            id="a phase",
        ),
        pytest.param(
            [FIGHT, INVOKE],
            step("Gita", "declare-winner", **FOG),
            [step("Gita", "settle-reputations", **FOG)],
            id="a win",
        ),
        pytest.param([FIGHT], INVOKE, [step("Gita", "call-fate", **FOG)], id="an invoked trait"),
        pytest.param(
            [step("Bo", "open-session")],
            step("Bo", "publish-session"),
            [step("Bo", "open-session")],
            id="a publishing",
        ),
        pytest.param([SCENE], step("Gita", "end-scene"), [SCENE], id="a scene's end"),
        pytest.param(
            [],
            step("Gita", "adjust-points", name="Ann", points=5, reason="Map"),
            [trait("Sly", 50), step("Ann", "cap-trait", character=MIRA, trait="Sly")],
            id="points",
        ),
    ],
)
def test_what_depends_on_a_move_is_named_and_goes_with_it(saltmarch, earlier, undone, later):
    gita, store = saltmarch["Gita"], saltmarch.campaign.store
    play(saltmarch, [*earlier, NOTE])
    before = store.texts()
    change, aside, *depending = play(saltmarch, [undone, step("Bo", "describe", page="note/tides"), *later])
    after = store.texts()
    message = gita.refused("undo", change=change)["message"]
    assert gita.json(f"changes/{depending[0]}")["change"]["summary"] in message
    assert gita.json(f"changes/{aside}")["change"]["summary"] not in message
    assert (along(saltmarch, change), store.texts()) == (depending, after)

    gita.do("undo", change=change, along=depending)
    assert store.texts() == before | {"note/tides": after["note/tides"]}
    gita.do("redo", change=change)
    assert (store.texts(), errors(saltmarch)) == (after, [])
    assert along(saltmarch, change) == depending


def test_a_seed_is_asked_for_again_once_it_is_undone(app, library):
    table = in_setup(app, library)
    seeds = [do(table, who, "bring-seed", picture=table[who].upload(picture(f"{who}{n}"))) for who in
        ("Ann", "Bo", "Gita") for n in range(3)]  # fmt: skip
    phase = do(table, "Gita", "set-phase", phase="Seeding")
    assert along(table, seeds[0]) == [phase]
    table["Gita"].do("undo", change=seeds[0], along=[phase])
    assert "Bring 1 seed image" in table["Ann"].html()


def test_a_player_cannot_take_along_what_others_did(saltmarch):
    made, asked = play(saltmarch, [REEF, step("Gita", "rename", page="element/reef", title="Shoal")])
    assert "record-keeper" in saltmarch["Ann"].refused("undo", change=made, along=[asked])["message"]
    assert not any(row["may_undo"] for row in saltmarch["Ann"].json("changes")["changes"]["entries"])


def test_undo_is_not_offered_under_what_is_final(saltmarch):
    win = step("Gita", "declare-winner", **FOG)
    *_, won, _ = play(saltmarch, [FIGHT, INVOKE, win, step("Ann", "roll-dice", **FOG)])
    assert "final" in saltmarch["Gita"].json(f"changes/{won}")["why_not"]
    assert not any(row["may_undo"] for row in saltmarch["Gita"].json("changes")["changes"]["entries"])


def test_undo_is_not_offered_beyond_its_reach(saltmarch, monkeypatch):
    monkeypatch.setattr(dependants, "REACH", 1)
    first, second, _ = play(saltmarch, [trait("A"), trait("B"), trait("C")])
    assert "changes ago" in saltmarch["Ann"].refused("undo", change=first)["message"]
    saltmarch["Ann"].do("undo", change=second)


def test_a_hand_edit_is_a_dependant_like_any_other(saltmarch):
    [change] = play(saltmarch, [trait("Sly")])
    saltmarch.sync()
    saltmarch.edit_by_hand(MIRA, "never", "once")
    assert along(saltmarch, change) == []
    saltmarch.edit_by_hand(MIRA, "Sly 10", "Sly 12")
    saltmarch["Gita"].do("undo", change=change, along=along(saltmarch, change))
    assert "Sly" not in saltmarch.text(MIRA)
    assert "once" in saltmarch.text(MIRA)


def test_a_redo_obeys_the_rules_as_they_now_stand(saltmarch):
    ann = saltmarch["Ann"]
    [change] = play(saltmarch, [trait("Sly", 40)])
    undo = ann.do("undo", change=change)["change"]
    [other] = play(saltmarch, [trait("Bold", 40)])
    assert "Bold" in ann.refused("redo", change=change)["message"]
    ann.do("undo", change=other)
    assert ann.do("undo", change=undo)["summary"] == "Ann redid: Ann gave Mira Voss Sly 40."
    assert ann.refused("redo", change=change)["message"] == "That is not undone."


def test_a_move_is_not_redone_without_what_it_stood_on(saltmarch):
    back = step("Gita", "set-phase", phase="Situation creation", override="Back")
    _, phase, scene = play(saltmarch, [back, step("Gita", "set-phase", phase="Scene play"), SCENE])
    for change in (scene, phase):
        saltmarch["Gita"].do("undo", change=change)
    assert "cannot be redone" in saltmarch["Gita"].refused("redo", change=scene)["message"]


def test_a_secret_never_stands_in_a_players_way_and_is_not_lost(saltmarch):
    ann, gita = saltmarch["Ann"], saltmarch["Gita"]
    [made] = play(saltmarch, [REEF])
    gita.do("keep-secret", page="element/reef", text="It moves.")
    undo = ann.do("undo", change=made)
    assert "It moves." not in ann.html(f"changes/{undo['change']}")
    assert "It moves." in gita.html(f"changes/{undo['change']}")
    ann.do("redo", change=made)
    assert [each["text"] for each in gita.json("element/reef")["secrets"]] == ["It moves."]
    ann.do("undo", change=made)
    play(saltmarch, [REEF])
    assert gita.json("element/reef")["secrets"] == []


def test_undoing_a_merge_takes_a_changed_secret_home_and_tells_nobody(saltmarch):
    bo, gita = saltmarch["Bo"], saltmarch["Gita"]
    gita.do("keep-secret", page=HARL, text="A spy.")
    merged = do(saltmarch, "Bo", "merge-pages", duplicate=HARL, into=MIRA)
    gita.do("keep-secret", page=MIRA, key=gita.json(MIRA)["secrets"][0]["key"], text="A double spy.")
    assert bo.json("changes")["changes"]["entries"][0]["at_once"]
    bo.do("undo", change=merged)
    assert gita.json(MIRA)["secrets"] == []
    assert [each["text"] for each in gita.json(HARL)["secrets"]] == ["A double spy."]


def test_a_pages_past_follows_it_to_a_new_id(saltmarch):
    history = saltmarch.campaign.history
    bought, kept = play(saltmarch, [trait("Sly"), step("Gita", "keep-secret", page=HARL, text="A spy.")])
    history.follow_moves({MIRA: HARL, HARL: MIRA})
    assert [each.page for each in history.revisions(history.get(bought))] == [HARL]
    assert [each.after.page for each in history.hidden_revisions(history.get(kept))] == [MIRA]


def test_an_answer_of_the_interview_is_undone_without_the_later_ones(great_city):
    nan = great_city["Gita"].do("create-denizen", name="Nan", concept="A cook", stratum="Roof")["page"]
    steps = {"Family Bonds": "Hob", "Other Family or Servant Bonds": "Tib", "Home Street": "Pie Lane"}
    first, *_ = [do(great_city, "Gita", "answer-step", denizen=nan, step=s, name=n) for s, n in steps.items()]
    great_city["Gita"].do("undo", change=first)
    sheet = great_city.campaign.world.page(nan)
    assert [row.name for row in sheet.connections] == ["Tib", "Pie Lane"]
    assert sheet.next_step == "Important Streets and Places"


def test_one_who_entered_the_scene_stays_when_anothers_entry_is_undone(saltmarch):
    scene = saltmarch["Gita"].do("open-scene", name="Quay")["page"]
    first, _ = [do(saltmarch, "Gita", "change-cast", enter=[each]) for each in (MIRA, HARL)]
    saltmarch["Gita"].do("undo", change=first)
    assert [each.id for each in saltmarch.campaign.world.page(scene).cast] == [HARL]
