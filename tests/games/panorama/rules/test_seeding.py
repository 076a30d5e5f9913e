import pytest

from app.games.panorama.rules import art, seeding
from app.rules.element import plain
from app.rules.questions import mysteries
from app.rules.vault import SeatVault
from tests.games.panorama.rules.table import CODECS, LIGHT, new_table, saltmarch


def seeded(shared=False, **more):
    """Images named `Ann 1` to `Gita 3`. Bo may bring Ann's first as his own first."""
    table = new_table("Setup", **more)
    for name in ("Ann", "Bo", "Gita"):
        for number in (1, 2, 3):
            owner = "Ann" if shared and (name, number) == ("Bo", 1) else name
            table.do(name, "bring-seed", name=f"{name} {number}", picture=f"{owner.lower()}{number}.jpg")
    table.do("Gita", "set-phase", phase="Seeding")
    return table


def ask_aloud(table, asker, image):
    table.do(asker, "ask", typist="Bo", page=image, question="Why?", answer="Because.")


def test_seeding_waits_for_three_images_each_and_takes_no_fourth():
    table = new_table("Setup")
    for number in (1, 2, 3):
        table.do("Ann", "bring-seed", picture=f"{number}.jpg")
    assert table.refused("Ann", "bring-seed", picture="4.jpg") == "Ann has already brought 3 seed images."
    assert "3 from Bo and 3 from Gita" in table.refused("Gita", "set-phase", phase="Seeding")
    assert (table.waiting(), table.balance("Ann")) == ([("Bo", "bring-seed"), ("Gita", "bring-seed")], 100)


def test_turns_rotate_and_an_image_takes_two_questions():
    table = seeded(through_the_wikis=False)
    assert table.refused("Bo", "ask", page="Ann 1", question="?") == "It is Ann's turn to ask."
    assert "Ann answers for Ann 1" in table.refused("Ann", "ask", page="Ann 1", question="?")
    ask_aloud(table, "Ann", "Gita 1")
    table.do("Bo", "ask", page="Gita 1", question="Who?")
    assert "must be answered first" in table.refused("Gita", "ask", page="Ann 1", question="?")
    table.do("Gita", "answer", page="Gita 1", mystery=True)
    ask_aloud(table, "Gita", "Ann 1")
    assert "has had its questions" in table.refused("Ann", "ask", page="Gita 1", question="?")
    assert (seeding.turn(table.world).round, table.balance("Gita")) == (2, 100)


def test_a_question_that_is_turned_down_does_not_count():
    table = seeded(through_the_wikis=False)
    table.do("Ann", "ask", page="Bo 1", question="Is it blue?")
    table.do("Bo", "ask-for-another", page="Bo 1")
    assert (table.waiting(), seeding.questions_left(table["element/bo-1"])) == ([("Ann", "ask")], 2)


def test_suggestions_come_when_asked_for_and_never_from_the_asker():
    table = saltmarch()
    table.do("Ann", "ask", page=LIGHT, question="Who built it?")
    assert "Nobody has asked" in table.refused("Dev", "suggest", page=LIGHT, suggestion="Eels.")
    table.do("Dev", "suggest", page=LIGHT)
    table.do("Bo", "ask-for-suggestions", page=LIGHT)
    assert "makes no suggestions" in table.refused("Ann", "suggest", page=LIGHT, suggestion="Me.")
    table.do("Dev", "suggest", page=LIGHT, suggestion="Eels.")
    replies = [(reply.by, reply.verb) for reply in table[LIGHT].questions[1].replies]
    assert replies == [("Dev", "has an idea"), ("Bo", "asks for suggestions"), ("Dev", "suggests")]


def test_an_image_brought_twice_takes_four_questions_and_both_must_agree():
    table = seeded(shared=True)
    image = table["element/ann-1"]
    assert (image.seed_of, seeding.questions_left(image)) == (("Ann", "Bo"), 4)
    ask_aloud(table, "Ann", "Gita 1")
    ask_aloud(table, "Bo", "Gita 1")
    table.do("Gita", "ask", page="Ann 1", question="Whose?")
    table.do("Ann", "answer", page="Ann 1", answer="Mine.")
    table.do("Bo", "answer", page="Ann 1", answer="Ours.")
    assert table.waiting() == [("Ann", "agree")]
    table.do("Ann", "agree", page="Ann 1", to="Ours.")
    assert (table["element/ann-1"].questions[0].answer.text, table.waiting()) == ("Ours.", [("Ann", "ask")])


def test_with_only_their_own_images_left_the_asker_names_somebody_and_six_rounds_end_it():
    table = seeded(through_the_wikis=False)
    early = table.refused("Ann", "name-stand-in", page="Ann 1", asker="Bo")
    assert early.startswith("Ann can still ask about")
    rounds = ["B1 A1 A1", "B1 A2 A2", "B2 A3 A3", "B2 G1 B3", "G1 G2 B3", "G2 G3"]
    names = {"A": "Ann", "B": "Bo", "G": "Gita"}
    for images in rounds:
        for asker, (owner, number) in zip(names.values(), images.split(), strict=False):
            ask_aloud(table, asker, f"{names[owner]} {number}")
    assert (table.waiting(), seeding.turn(table.world).round) == ([("Gita", "name-stand-in")], 6)
    assert "round 6 of 6" in table.refused("Gita", "set-phase", phase="Situation creation")
    table.do("Gita", "name-stand-in", page="Gita 3", asker="Dev")
    ask_aloud(table, "Dev", "Gita 3")
    assert (table.waiting(), table.found()) == ([("Gita", "set-phase")], [])


def test_a_solved_mystery_keeps_that_it_was_one():
    table = saltmarch()
    table.edit("session/1", "  * **Date:**", "  * **Status:** In play\n  * **Date:**")
    assert "It is for Bo" in table.refused("Ann", "solve-mystery", page=LIGHT, answer="Me.")
    table.do("Gita", "solve-mystery", page=LIGHT, answer="Harl's **wife**.")
    [(_, _, question)] = mysteries(table.world, solved=True)
    assert (question.mystery.by, question.answer.session.id) == ("Bo", "session/1")
    assert mysteries(table.world) == []


def test_a_tray_is_private_and_a_played_picture_leaves_it_with_its_credit():
    table = new_table("Setup")
    table.do("Ann", "add-to-tray", pictures=["a.jpg", "b.jpg"], credit="By Ann")
    seen = [
        len(SeatVault(table.vault, table.seat(name)).all(art.TrayPicture)) for name in ("Ann", "Bo", "Gita")
    ]
    assert seen == [2, 0, 0]
    table.do("Ann", "bring-seed", picture="a.jpg")
    assert table[table.saved].picture_credit == "By Ann"
    assert [each.picture for each in table.vault.all(art.TrayPicture)] == ["b.jpg"]


def test_the_art_set_keeps_each_pictures_artist_and_source():
    table = new_table("Setup")
    table.do("Dev", "add-art", pictures=[{"picture": "a.jpg", "artist": "Dev"}, {"picture": "b.jpg"}])
    table.do("Dev", "add-art", pictures=[{"picture": "a.jpg", "source": "https://example.org/a"}])
    table.do("Bo", "remove-art", picture="b.jpg")
    rows = [(each.picture, each.artist, each.source) for each in art.art_set(table.world).pictures]
    assert rows == [("a.jpg", "Dev", "https://example.org/a")]


@pytest.mark.parametrize(
    ("artwork", "read_aloud"),
    [
        (
            {"title": "Envoy", "artist": "Bo", "source": "https://example.org/a_b?c=1"},
            "Envoy, by Bo (source)",
        ),
        (
            {"artist": "*x_y* [[b]] <i>", "source": "http://a.org/(1)"},
            "From the art set, by *x_y* [[b]] <i> (http://a.org/(1))",
        ),
        ({"title": "Envoy"}, ""),
    ],
)
def test_a_page_made_from_the_art_set_carries_its_credit_to_the_wiki(artwork, read_aloud):
    table = new_table(through_the_wikis=False)
    table.do("Dev", "add-art", pictures=[{"picture": "view.jpg", **artwork}])
    reef = table[table.introduce("Ann", "Reef")]
    assert [plain(codec.read(reef.id, codec.write(reef)).picture_credit) for codec in CODECS] == [
        read_aloud
    ] * 2
