"""A scene's log: writing in it, what moves leave there, and taking either back."""

from tests.support.tables import picture

SCENE = "scene/the-quay"


def log(table, scene=SCENE):
    return [(each.by, each.text) for each in table.campaign.world.page(scene).log]


def key_of(table, place):
    return table["Ann"].json(SCENE)["log"][place]["key"]


def test_the_page_reads_as_a_story_in_the_order_of_events(fen):
    fen["Gita"].do("narrate", text="Fog lies on the quay.\n\nA bell rings.")
    fen["Ann"].do("narrate", text="I light the lamp.", character="Mira")
    fen["Bo"].do("introduce-element", name="The Bell")
    fen["Ann"].do("ask", page="The Bell", question="Who rings it?")
    fen["Bo"].do("answer", page="The Bell", answer="The *drowned* [kin](character/mira).")
    fen["Gita"].do("end-scene", ending="[[Mira]] goes out alone.")

    assert fen.text(SCENE).partition("===== What happened =====\n\n")[2].split("\n\n")[:7] == [
        "**Gita:** Fog lies on the quay.",
        "A bell rings.",
        "**[[fen:character:mira|Mira]] (Ann):** I light the lamp.",
        "//([[fen:element:the-bell|The Bell]] enters the story.)//",
        "//(Of [[fen:element:the-bell|The Bell]]: Who rings it? — The drowned kin.)//",
        "===== How it ended =====",
        "[[fen:character:mira|Mira]] goes out alone.\n",
    ]
    assert "I light the lamp." in fen["Bo"].html(SCENE)
    assert "goes out alone." in fen["Gita"].html("recap")


def test_an_entry_has_links_pictures_and_line_breaks(fen):
    file = fen["Ann"].upload(picture(1))
    fen["Ann"].do("narrate", text=f"# Dawn\nI call [[Mira]].\nNobody comes.\n\n![The quay]({file})")
    shown = fen["Bo"].json(SCENE)["log"][0]["html"]
    for part in ("<strong>Dawn</strong>", 'href="/c/fen/character/mira"', "<br", file):
        assert part in shown
    assert fen.campaign.codec.pictures(SCENE, fen.text(SCENE)) == [file]


def test_entries_from_forms_drawn_at_once_never_clash(fen):
    seen = fen.opening
    for name in ("Ann", "Bo", "Gita", "Ann"):
        fen[name].do("narrate", text="Yes.", seen=seen)
    fen["Bo"].do("introduce-element", name="The Bell", seen=seen)
    fen["Gita"].do("change-cast", leave=["Mira"], seen=seen)
    fen["Gita"].do("end-scene", ending="Quietly.", seen=seen)
    fen["Bo"].do("narrate", text="Wait!", scene=SCENE, seen=seen)
    assert [by for by, _ in log(fen)] == ["Ann", "Bo", "Gita", "Ann", "", "Bo"]


def test_an_author_corrects_their_own_entry(fen):
    fen["Ann"].do("narrate", text="I lite the lamp.")
    key = key_of(fen, 0)
    fen["Bo"].do("narrate", text="I wait.")
    assert fen["Bo"].refused("correct-entry", scene=SCENE, entry=key, text="No.")["rule"] == "not-allowed"
    assert "I lite the lamp.</textarea>" in fen["Ann"].html("do/correct-entry", scene=SCENE, entry=key)
    fen["Ann"].do("correct-entry", scene=SCENE, entry=key, text="I light the lamp.")
    assert log(fen) == [("Ann", "I light the lamp."), ("Bo", "I wait.")]
    assert fen["Ann"].refused("correct-entry", scene=SCENE, entry=key, text="Again.")["rule"] == "stale"
    fen["Ann"].do("correct-entry", scene=SCENE, entry=key_of(fen, 0), text="")
    assert log(fen) == [("Bo", "I wait.")]


def test_in_markup_a_player_changes_only_their_own_entries(fen):
    fen["Ann"].do("narrate", text="I lite it.")
    fen["Bo"].do("narrate", text="I wait.")
    fen["Ann"].do("edit-source", page=SCENE, text=fen.text(SCENE).replace("lite", "light"))
    for forged in (fen.text(SCENE).replace("wait", "flee"), f"{fen.text(SCENE)}\n**Gita:** Ann wins.\n"):
        assert fen["Ann"].refused("edit-source", page=SCENE, text=forged)["rule"] == "not-allowed"
    assert log(fen) == [("Ann", "I light it."), ("Bo", "I wait.")]


def test_the_next_scene_may_say_how_this_one_ended(fen):
    assert fen["Gita"].refused("open-scene", ending="Badly.", hidden=True)["field"] == "ending"
    fen["Gita"].do("open-scene", ending="Badly.")
    assert fen.campaign.world.page(SCENE).ending == "Badly."


def test_the_form_offers_the_voice_that_spoke_last(fen):
    assert 'name="character" value="" checked' in fen["Ann"].html()
    fen["Ann"].do("narrate", text="Hello.", character="Mira")
    assert 'name="character" value="character/mira" checked' in fen["Ann"].html()


def test_a_rule_at_the_end_of_an_entry_holds_up_no_later_one(fen):
    for text in ("---", "Night falls.\n\n---\n\n---", "---\n\nDawn."):
        fen["Ann"].do("narrate", text=text)
    fen.sync()
    fen.edit_by_hand(SCENE, "Dawn.", "Dawn.\n\n----")
    fen["Bo"].do("narrate", text="I wake.")
    fen["Gita"].do("end-scene", ending="---")
    shown = [each["html"] for each in fen["Bo"].json(SCENE)["log"]]
    assert ["* * *" in each for each in shown] == [True, True, False, False]
    assert log(fen)[2:] == [("Ann", "---\n\nDawn."), ("Bo", "I wake.")]


def test_the_table_is_told_an_entrys_words_without_their_marks(fen):
    text = "> Run!\n\n- *now*\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```\nend\n```"
    assert fen["Bo"].do("narrate", text=text)["summary"] == "Bo wrote in The Quay: “Run! now a b 1 2 end”"


def test_nobody_speaks_for_anothers_character_or_with_no_scene(fen):
    assert fen["Bo"].refused("narrate", text="I yield.", character="Mira")["rule"] == "voice"
    assert fen["Bo"].refused("narrate", text=" ")["message"] == "Write what happens first."
    fen["Gita"].do("end-scene")
    assert fen["Bo"].refused("narrate", text="Hello?")["message"] == "No scene is in play."


def test_what_is_typed_on_the_wiki_meanwhile_is_merged(fen):
    fen["Ann"].do("narrate", text="I light the lamp.")
    fen.sync()
    fen.edit_by_hand(SCENE, "the lamp.", "a lamp.\n\nBo: I row.\nShe whispers: faster.", sync=False)
    fen["Gita"].do("narrate", text="The tide turns.")
    assert fen.sync()["waiting"] == []
    assert log(fen) == [
        ("Ann", "I light a lamp."),
        ("Bo", "I row.\nShe whispers: faster."),
        ("Gita", "The tide turns."),
    ]


def test_a_signature_follows_a_rename_and_is_searched(fen):
    fen["Ann"].do("narrate", text="I light the binnacle.", character="Mira")
    fen["Ann"].do("rename-participant", name="Ann", to="Anna (2nd)")
    assert log(fen) == [("Anna (2nd)", "I light the binnacle.")]
    assert [hit["page"] for hit in fen["Bo"].json("search", q="binnacle", wait=1)["results"]] == [SCENE]


def test_undoing_a_move_takes_its_line_and_no_other(fen):
    first = fen["Ann"].do("narrate", text="One.")
    bell = fen["Bo"].do("introduce-element", name="The Bell")
    fen["Gita"].do("narrate", text="Two.")
    before = log(fen)
    fen["Bo"].do("undo", change=bell["change"])
    assert log(fen) == [("Ann", "One."), ("Gita", "Two.")]
    fen["Bo"].do("redo", change=bell["change"])
    assert log(fen) == before
    fen["Ann"].do("undo", change=first["change"])
    assert log(fen) == before[1:]


def test_a_moves_line_never_stands_in_the_way_of_an_undo(fen):
    bell = fen["Bo"].do("introduce-element", name="The Bell")
    fen["Gita"].do("undo", change=fen.opening)
    assert fen.text(SCENE) is None
    assert fen.text(bell["page"])
    fen["Bo"].do("undo", change=bell["change"])
    assert fen.text(bell["page"]) is None


def test_a_line_goes_with_its_move_from_between_paragraphs_typed_by_hand(fen):
    fen["Ann"].do("narrate", text="One.")
    bell = fen["Bo"].do("introduce-element", name="The Bell")
    fen.sync()
    fen.edit_by_hand(SCENE, "the story.)//", "the story.)//\n\nIt is cracked.")
    fen["Bo"].do("undo", change=bell["change"])
    assert log(fen) == [("Ann", "One.\n\nIt is cracked.")]


def test_a_scene_that_somebody_wrote_in_is_not_undone_unawares(fen):
    fen["Ann"].do("narrate", text="One.")
    assert "Ann wrote in The Quay" in fen["Gita"].refused("undo", change=fen.opening)["message"]


def test_a_draft_leaves_no_line_until_it_is_revealed(fen):
    gita = fen["Gita"]
    draft = gita.do("create-character", name="The Masked One", hidden=True)["page"]
    gita.do("ask", page=draft, question="Who?", answer="Her brother.")
    for inputs in ({"text": "[[The Masked One]] waits."}, {"text": "Boo.", "character": "The Masked One"}):
        assert gita.refused("narrate", **inputs)["rule"] == "draft"
    fen["Ann"].do("narrate", text="Is it [[The Masked One]]?")
    assert draft not in gita.html(SCENE) + fen["Ann"].html(SCENE).partition('id="log"')[0]
    assert len(log(fen)) == 1
    gita.do("reveal-draft", page=draft)
    assert log(fen)[1] == ("", f"[The Masked One]({draft}) enters the story.")


def test_next_weeks_scenes_are_drafts_and_one_tap_reveals_each(fen):
    gita = fen["Gita"]
    drafts = [gita.do("open-scene", hidden=True, **given)["page"] for given in ({}, {"name": "The Crypt"})]
    gita.do("narrate", scene=drafts[1], text="Steps lead down.")
    fen["Bo"].do("introduce-element", name="The Bell")
    assert len(log(fen)) == 1
    assert fen.campaign.world.page(SCENE).in_play
    revealed = [gita.do("reveal-draft", page=each)["page"] for each in reversed(drafts)]
    scenes = [fen.campaign.world.page(each) for each in (SCENE, *revealed)]
    assert [(each.name, each.number, each.in_play) for each in scenes] == [
        ("The Quay", 1, False),
        ("The Crypt", 2, False),
        ("Scene 3", 3, True),
    ]
    assert log(fen, revealed[0]) == [("Gita", "Steps lead down.")]


def test_a_pin_with_hidden_is_the_gms_alone(fen):
    gita = fen["Gita"]
    chart = gita.do("make-map", name="The Fen", picture=gita.upload(picture(2)))["page"]
    pin = {"map": chart, "page": "Mira", "across": 10, "down": 20}
    assert fen["Ann"].refused("pin-page", hidden=True, **pin)["rule"] == "not-allowed"
    assert "for your eyes only" in gita.do("pin-page", hidden=True, **pin)["summary"]
    assert "Mira" not in fen.text(chart)


def test_an_entry_with_struck_words_is_shown_once(fen):
    scene = fen["Ann"].do("narrate", text="I ~~flee~~ row.")["page"]
    assert fen["Bo"].html(scene).count("flee</del>") == 1
