"""The record's answers on words alone, and what search does with unusual pages."""

import pytest

from tests.campaign.search import everyday
from tests.support.shared import shared

MIRA = "character/mira-voss"


def ask(person, query):
    return person.json("search", q=query, wait=1)


@pytest.mark.slow
def test_without_the_model_most_everyday_questions_are_answered_and_none_wrongly(tmp_path):
    judged = everyday.judge(tmp_path, meaning=False)
    assert [each for each in judged if each[0] == "wrong"] == []
    assert sum(verdict == "right" for verdict, *_ in judged) >= 0.8 * len(judged)


def test_an_answer_links_to_where_it_stands_and_follows_the_record(saltmarch):
    ann = saltmarch["Ann"]
    assert ask(ann, "how good is Mira at navigation?")["answer"] == "Mira Voss has Navigation 18."
    assert f'{MIRA}#trait-navigation">Navigation 18</a>' in ann.html(
        "search", q="how good is Mira at navigation?"
    )
    ann.do("raise-trait", character=MIRA, trait="Navigation", to=19)
    assert ask(ann, "what's my navigation")["answer"] == "Mira Voss has Navigation 19."


def test_a_name_that_two_pages_share_gets_no_answer(saltmarch, write):
    assert ask(saltmarch["Ann"], "who plays Voss?")["answer"] == "Ann plays Mira Voss."
    write({"character/jon": "Jon Voss\nHer brother."})
    assert ask(saltmarch["Ann"], "who plays Voss?")["answer"] is None


def test_a_field_that_the_group_added_is_an_answer(saltmarch, write):
    write({"character/hob": "Hob\n  * **Created by:** Ann\n  * **Age:** 61\n  * **Mother:** Nan"})
    assert ask(saltmarch["Ann"], "what is Hob's age?")["answer"] == "Hob. Age: 61"
    assert ask(saltmarch["Ann"], "who is Hob's father?")["answer"] is None


def test_an_answer_stays_text(saltmarch, write):
    write({"character/odd": "Odd\nA <script>kraken</script>."})
    assert "A &lt;script&gt;kraken" in saltmarch["Ann"].html("search", q="who is Odd?", wait=1)


def test_any_game_says_who_is_best_and_when_a_name_without_a_page_was_met(saltmarch, write):
    saltmarch.edit_by_hand("start", "Panorama", "Any")
    write({"session/2": "Session 2\nWe met Kiri.", "session/3": "Session 3\nKiri left."})
    expected = {
        "who is best at navigation": "Old Harl has the highest rating: Navigation 25.",
        "when did we first meet Kiri?": "“kiri” is first written in Session 2.",
        "when did we last see Kiri?": "“kiri” is last written in Session 3.",
        "when did we first meet my Kiri?": None,
        "how many points does Ann have": None,
    }
    assert {query: ask(saltmarch["Ann"], query)["answer"] for query in expected} == expected


def test_a_draft_is_found_and_answered_about_for_the_gm_alone(saltmarch):
    gita, ann = saltmarch["Gita"], saltmarch["Ann"]
    queries = ("zebra", "Zed Navigator", "who is Zed?", "kind:element", "lamp zebra")

    def seen(person):
        return [(ask(person, each), person.html("suggest", q=each)) for each in queries]

    before = seen(ann)
    draft = gita.do(
        "introduce-element", name="Zed", description="A zebra with a lamp.", asker="Ann", hidden=True
    )["page"]
    assert [hit["page"] for hit in ask(gita, "zebra")["results"]] == [draft]
    assert ask(gita, "who is Zed?")["answer"] == "Zed: A zebra with a lamp."
    for screen in ("search", "suggest", "pick"):
        assert "Draft</span>" in gita.html(screen, q="zed")
        assert "Draft</span>" not in gita.html(screen, q="Mira")
    assert seen(ann) == before


def test_a_hit_in_prose_links_to_its_heading_and_its_words(saltmarch, write):
    write({"log": "Log\nCalm.\n\n===== Far shore =====\n\nAt dusk a kraken rose, half-asleep."})
    [hit] = ask(saltmarch["Ann"], "kraken")["results"]
    assert hit["anchor"]
    assert f"log#{hit['anchor']}:~:text=kraken%20rose%2C%20half%2Dasleep." in saltmarch["Ann"].html(
        "search", q="kraken"
    )


@pytest.mark.parametrize(
    ("case", "query"),
    [("search-vowelled-arabic", "السفينة"), ("emoji-title", "🐙🌊"), ("html-block", "hiwords")],
)
def test_markup_that_people_type_is_found(saltmarch, case, query):
    saltmarch.file("case").write_bytes((shared("markup-cases") / f"{case}.doku.txt").read_bytes())
    saltmarch.sync()
    assert [hit["page"] for hit in ask(saltmarch["Ann"], query)["results"]] == ["case"]


def test_the_filters_count_the_gms_drafts(saltmarch, write):
    gita = saltmarch["Gita"]

    def elements():
        return next(chip["count"] for chip in ask(gita, "lamp")["filters"] if chip["value"] == "element")

    write({"character/zoe": "Zoe\nShe has a lamp."})
    before = elements()
    gita.do("introduce-element", name="Zed", description="A lamp.", asker="Ann", hidden=True)
    assert elements() == before + 1


def test_a_name_with_qu_is_found_by_ear(saltmarch, write):
    write({"character/quill": "Isaura Quill\nA captain."})
    assert [hit["page"] for hit in ask(saltmarch["Ann"], "Izora Kwil")["results"]] == ["character/quill"]
