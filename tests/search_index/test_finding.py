import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search_index import Document, Filter, Passage, resembling, toggle_filter
from tests.search_index.generated import Library, campaign, mistype

LIGHT = [
    Passage("about", "A lighthouse that sank in one night."),
    Passage("q1", "Who built the lamp?", {"is": ["solved"], "by": ["Mary Ann"]}),
    Passage("q2", "Who keeps the <b>lamp</b> burning?", {"is": ["mystery", "open"], "by": ["Ann"]}),
]
DOCUMENTS = [
    Document("light", "The Drowned Light", (), LIGHT, {"kind": ["element"], "session": ["3"]}),
    Document(
        "mira",
        "Mira Voss",
        ["The Stranger"],
        [Passage("about", "Mira Voss sails ships for Harl's guild.")],
        {"kind": ["character"], "by": ["Ann"], "trait": ["Navigation", "Tide lore"]},
    ),
    Document(
        "harl", "Old Harl", (), [Passage("about", "He will teach Mira. Mira, Mira!")], {"kind": ["character"]}
    ),
    Document("tale", "Tale", (), [Passage("about", "昔、青龍王が海にいた。")]),
    Document("arabic", "Felucca", (), [Passage("", "وَصَلَتِ السَّفِينَةُ")]),
    Document("hebrew", "Boat", (), [Passage("", "סְפִינָה גְּדוֹלָה")]),
    Document("log", "Log", (), [Passage("day", "calm " * 40 + "a kraken rose " + "calm " * 40)]),
    *(
        Document(name, name)
        for name in ("Will", "Θεοδώρα", "Ærin", "龍", "Zoë", "Zoe", "Camp", "Session 4", "गीता", "🐙🌊")
    ),
]


@pytest.fixture(scope="module")
def index(open_index):
    return open_index(Library(*DOCUMENTS))


def ids(hits):
    return [hit.id for hit in hits]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("MIRA", ["mira", "harl"]),
        ("will", ["Will", "harl"]),
        ("ΘΕΟΔΩΡΑ", ["Θεοδώρα"]),
        ("Θεοδω\u0301ρα", ["Θεοδώρα"]),
        ("Theodora", ["Θεοδώρα"]),
        ("ærin", ["Ærin"]),
        ("aerin", ["Ærin"]),
        ("गीता", ["गीता"]),
        ("Zoe\u0308", ["Zoë", "Zoe"]),
        ("zoe", ["Zoe", "Zoë"]),
        ("龍", ["龍", "tale"]),
        ("龍王", ["tale"]),
        ("王龍", []),
        ("sailing ship", ["mira"]),
        ("harl’s", ["harl", "mira"]),
        ("drow", ["light"]),
        ("lighth", ["light"]),
        ("krakken", ["log"]),
        ("Mria Voss", ["mira"]),
        ("MiraV oss", ["mira"]),
        ("stranger", ["mira"]),
        ("lamp", ["light"]),
        ("Session 5", ["Session 4"]),
        ("lamp unicorn", ["light"]),
        ("the lamp that was stil burning", ["light"]),
        ("krakun rose", ["log"]),
        ("Theeadorra", ["Θεοδώρα"]),
        ("meera", ["mira", "harl"]),
        ("السفينة", ["arabic"]),
        ("السَّفِينَةُ", ["arabic"]),
        ("ספינה", ["hebrew"]),
        ("海にいた青龍", ["tale"]),
        ("🐙🌊", ["🐙🌊"]),
        ("🌊", ["🐙🌊"]),
        ("xqzvk plomf", []),
        ('"drowned light"', ["light"]),
        ('"built the lamp"', ["light"]),
        ("“lamp the built”", []),
        ('"night who"', []),
        ('(lamp* "[', ["light"]),
        ("kind:character", ["mira", "harl"]),
        ("Kind:CHARACTER teach", ["harl"]),
        ("by:ann", ["mira", "light"]),
        ('by:"Mary Ann"', ["light"]),
        ('is:open by:"Mary Ann"', []),
        ("session:3 is:open by:Ann", ["light"]),
        ('trait:navigation trait:"tide lore"', ["mira"]),
        ("kind:scene", []),
        ("drowned:light", ["light"]),
        ("who has the ships?", ["mira"]),
        ("what about the kraken", ["log"]),
        ("who is Will?", ["Will", "harl"]),
        ("which guild sails ships past the kraken?", ["mira"]),
        ("who is it?", []),
        ("", []),
    ],
)
def test_a_query_finds_these_documents_in_this_order(index, query, expected):
    assert ids(index.search(query).hits) == expected


@pytest.mark.parametrize(
    ("query", "anchor"),
    [
        ("lamp burns", "q2"),
        ("built", "q1"),
        ("Who keeps the lamp?", "q2"),
        ("is:mystery", "q2"),
        ("is:mystery built", "q2"),
        ("is:mystery the drowned light", "q2"),
        ("The Drowned Light", ""),
        ("kind:element", ""),
    ],
)
def test_a_hit_leads_to_the_passage_that_matched(index, query, anchor):
    assert [hit.anchor for hit in index.search(query).hits] == [anchor]


def test_a_snippet_is_plain_text_with_the_words_as_they_were_written(index):
    assert index.search("keep burn").hits[0].snippet == (
        ("Who ", False),
        ("keeps", True),
        (" the <b>lamp</b> ", False),
        ("burning", True),
        ("?", False),
    )


def test_a_snippet_of_a_long_passage_is_cut_around_the_match(index):
    snippet = index.search("kraken").hits[0].snippet
    before, marked, after = snippet[1:]
    assert (snippet[0].text, marked) == ("… ", ("kraken", True))
    assert (before.text[:5], after.text[-7:]) == ("calm ", " calm …")
    assert len(before.text + after.text) < 220


def test_a_long_passage_is_found_where_it_matches_and_says_how_to_get_there(open_index):
    long = "The sea was calm. " * 90 + "Then a kraken rose from the deep. " + "The sea was calm. " * 90
    index = open_index(Library(Document("log", "Log", (), [Passage("day", long, verbatim=True)])))
    [hit] = index.search('"calm then a kraken"').hits
    assert ("kraken", True) in hit.snippet
    assert [(hit.anchor, hit.spot) for hit in index.search("kraken").hits] == [
        ("day", "kraken rose from the deep.")
    ]


def test_counts_say_what_one_more_filter_would_leave(index):
    results = index.search("is:open")
    assert results.filters == (Filter("is", "open"),)
    assert results.counts == {
        "kind": {"element": 1},
        "by": {"Ann": 1},
        "session": {"3": 1},
        "is": {"mystery": 1, "open": 1},
        "trait": {},
    }


def test_hits_come_in_pages_and_counts_cover_them_all(open_index):
    index = open_index(
        Library(*(Document(str(n), f"Gull {n}", facets={"kind": ["bird"]}) for n in range(10, 33)))
    )
    results = index.search("gull", page=99)
    assert (ids(results.hits), results.total, results.page, results.pages) == (["30", "31", "32"], 23, 3, 3)
    assert results.counts["kind"] == {"bird": 23}


@pytest.mark.parametrize(
    ("text", "filters", "expected"),
    [
        ("m", [], ["mira"]),
        ("mira v", [], ["mira"]),
        ("the", [Filter("kind", "element")], ["light"]),
        ("mira", [Filter("kind", "element")], []),
        ("the", [Filter("kind", "element"), Filter("kind", "character")], ["light", "mira"]),
        ("drwoned l", [], ["light"]),
        ("kr", [], ["log"]),
    ],
)
def test_suggestions_take_the_last_word_as_a_prefix(index, text, filters, expected):
    assert ids(index.suggest(text, filters)) == expected


@pytest.mark.parametrize(
    ("query", "value", "expected"),
    [
        ("lamp", "Ann", "lamp by:Ann"),
        ("lamp", "Mary Ann", 'lamp by:"Mary Ann"'),
        ('BY:"mary ann" lamp is:open', "Mary Ann", "lamp is:open"),
        ('"lamp', "Mary Ann", 'lamp by:"Mary Ann"'),
        ('"made by:Ann"', "Ann", '"made by:Ann" by:Ann'),
    ],
)
def test_a_chip_adds_or_removes_its_filter(query, value, expected):
    assert toggle_filter(query, "by", value) == expected


def test_results_say_when_no_hit_has_all_of_the_words(index):
    whole, partial = index.search("who sails the ships?"), index.search("who paints the ships?")
    assert (ids(whole.hits), whole.partial, ids(partial.hits), partial.partial) == (
        ["mira"],
        False,
        ["mira"],
        True,
    )


def test_few_are_shown_of_the_documents_that_lack_a_word(open_index):
    index = open_index(Library(*(Document(str(n), "Log", (), [Passage("", "a gull")]) for n in range(30))))
    assert (index.search("gull").total, index.search("gull unicorn").total) == (30, 10)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("navigator", {"navigation"}),
        ("navigaton", {"navigation"}),
        ("ships", {"shipwright"}),
        ("sailor", {"sailing"}),
        ("big", {"big"}),
        ("bog", set()),
        ("lord", set()),
    ],
)
def test_words_resemble_each_other_by_their_root_or_one_typo(word, expected):
    assert resembling(word, ["navigation", "shipwright", "sailing", "big", "lore"]) == expected


def test_only_the_start_of_a_long_query_is_read(index):
    results = index.search("lamp".ljust(200) + "kraken " * 100_000)
    assert (ids(results.hits), results.shortened) == (["light"], True)


SCRAPS = st.sampled_from([*'"“:*?()[]\\\0\ud800\u0301 龍ßİ½', "by:", "is:open", "lamp", "mira", "'s", " "])
TEXTS = st.lists(SCRAPS | st.text(max_size=4), max_size=12).map("".join)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(TEXTS)
def test_any_text_can_be_indexed_and_asked_for(open_index, text):
    index = open_index(
        Library(Document("odd", text, [text], [Passage("p", f"marker {text}")], {"by": [text]}))
    )
    assert ids(index.search("marker").hits) == ["odd"]
    assert {*ids(index.search(text).hits), *ids(index.suggest(text))} <= {"odd"}
    index.close()


def test_names_are_found_in_a_generated_campaign(open_index):
    library, rng = campaign(400, seed=7, length=15), random.Random(7)
    index, sample = open_index(library), rng.sample(list(library.values()), 200)
    assert sum(index.search(each.title).hits[0].id == each.id for each in sample) >= 198
    assert sum(each.id in ids(index.search(mistype(rng, each.title)).hits[:3]) for each in sample) >= 190
