"""The table screen shows what just happened."""

from tests.games.panorama.web.screens import words

MIRA, HARL = "character/mira-voss", "character/old-harl"
FOG = {"conflict": "conflict/fog"}


def on_tv(table):
    return words(table["Dev"].html("table").partition("<footer")[0])


def test_it_shows_the_mystery_that_was_solved(saltmarch):
    bo, gita = saltmarch["Bo"], saltmarch["Gita"]
    bo.do("ask", page=MIRA, question="Whose ring is it?")
    saltmarch["Ann"].do("answer", page=MIRA, answer="Half a thought", mystery=True)
    bo.do("ask", page=MIRA, question="Where was she born?")
    gita.do("solve-mystery", page=MIRA, answer="The drowned king's")
    assert "Whose ring is it? Gita solves the Mystery The drowned king's" in on_tv(saltmarch)


def test_an_undecided_conflict_gives_way_and_comes_back(saltmarch):
    ann, gita = saltmarch["Ann"], saltmarch["Gita"]
    gita.do("open-conflict", characters=[MIRA], obstacle="Fog", rating=20, name="Fog")
    ann.do("raise-trait", character=MIRA, trait="Navigation", to=19)
    assert "Difficulty 20" in on_tv(saltmarch)
    saltmarch["Bo"].do("ask", page=MIRA, question="Why?")
    ann.do("answer", page=MIRA, answer="For the tide")
    assert "For the tide" in on_tv(saltmarch)
    gita.do("open-scene", name="The quay")
    assert "The quay" in on_tv(saltmarch)
    assert "Difficulty" not in on_tv(saltmarch)
    ann.do("invoke", character=MIRA, trait="Big", **FOG)
    assert "Difficulty 20" in on_tv(saltmarch)


def test_a_hidden_danger_is_listed_under_secrets(saltmarch):
    gita = saltmarch["Gita"]
    gita.do("open-scene", name="The quay")
    gita.do("open-conflict", characters=[MIRA], obstacle="Fog", rating=20, name="Fog")
    gita.do("hide-danger", what="A reef", **FOG)
    assert "Until Ann rolls A reef" in words(gita.html("secrets"))


def test_a_later_suggestion_has_its_button_too(saltmarch):
    saltmarch["Bo"].do("ask", page=MIRA, question="Why?")
    saltmarch["Ann"].do("ask-for-suggestions", page=MIRA)
    for name in ("Gita", "Dev"):
        saltmarch[name].do("suggest", page=MIRA, suggestion=f"For {name}")
    assert "Take Gita's suggestion Take Dev's suggestion" in words(saltmarch["Ann"].html())


def test_one_invocation_does_not_depend_on_another(saltmarch):
    ann, gita = saltmarch["Ann"], saltmarch["Gita"]
    gita.do("open-conflict", characters=[MIRA], against=[HARL], name="Fog")
    first = ann.do("invoke", character=MIRA, trait="Big", **FOG)
    gita.do("invoke", character=HARL, trait="Tide lore", **FOG)
    ann.do("undo", change=first["change"])
    assert saltmarch.report()["conflicts"]["conflict/fog"] == {"Mira Voss": 0, "Old Harl": 24}


def test_the_form_that_ends_a_scene_names_its_undecided_conflict(saltmarch):
    gita = saltmarch["Gita"]
    gita.do("open-scene", name="The quay")
    gita.do("open-conflict", characters=[MIRA], obstacle="Fog", rating=20, name="Fog")
    assert "Fog is still undecided." in words(gita.html("do/end-scene"))


def test_it_shows_what_was_last_told_in_the_scene(saltmarch):
    saltmarch["Gita"].do("open-scene", name="The quay")
    saltmarch["Ann"].do("narrate", text="Mira cuts the rope.")
    assert "Mira cuts the rope." in on_tv(saltmarch)
