import re

import pytest

MIRA, HARL = "character/mira-voss", "character/old-harl"
LIGHT, GUILD, LINK = "element/drowned-light", "element/tide-guild", "link/guild-and-light"
BAR = "conflict/the-bar-at-night"


def ask(person, query):
    return person.json("search", q=query, wait=1)


def hits(person, query):
    return [f"{hit['page']}#{hit['anchor']}".rstrip("#") for hit in ask(person, query)["results"]]


def options(person, **query):
    return re.findall(r'data-id="([^"]+)"', person.html("pick", **query))


def test_every_part_of_a_panorama_page_is_found_at_its_anchor(saltmarch, write):
    write({"rumours": "Rumours\n^ Who ^ Says ^\n| A cooper | kraken |\n\n<code>selkie</code>"})
    expected = {
        "Old Hral": [HARL, LIGHT],
        "lamp burning": [f"{LIGHT}#question-1"],
        "highest bids": [f"{GUILD}#question-1"],
        "swordsmanship": [f"{MIRA}#trait-swordsmanship"],
        "shifting sands": [BAR],
        "painted map": ["start"],
        "cooper kraken": ["rumours"],
        "selkie": ["rumours"],
        "is:mystery": [f"{LIGHT}#question-1"],
        "is:open by:Ann": [f"{LIGHT}#question-1"],
        "is:open by:Gita": [],
        "is:solved": [],
        "is:contentious": [LINK],
        "kind:faction": [GUILD],
        "kind:character trait:navigation": [f"{MIRA}#trait-navigation", f"{HARL}#trait-navigation"],
        "session:1": [BAR, "session/1", GUILD],
    }
    assert {query: hits(saltmarch["Ann"], query) for query in expected} == expected


def test_a_denizen_is_found_by_anything_on_their_sheet(great_city):
    expected = {
        "oresk": ["denizen/zoe#connections"],
        "father's debt": ["denizen/zoe#connections"],
        "trait:dice": ["denizen/zoe#passions"],
        "smugglers": ["denizen/zoe"],
        "bribes by:Ann": ["denizen/zoe"],
    }
    assert {query: hits(great_city["Ann"], query) for query in expected} == expected
    assert "Expert" not in great_city["Ann"].html("search", q="who knows about glass?")


def test_a_line_that_cannot_be_read_is_still_found(saltmarch, write):
    write({"character/odd": "Odd\n===== Traits =====\n\n  * Juggling lots/of/it/really"})
    assert hits(saltmarch["Ann"], "juggling") == ["character/odd"]


def test_a_duplicate_lends_its_name_to_the_kept_page_and_an_index_is_left_out(saltmarch, write):
    write({"element/guild-2": "Tidal Company", "index/elements": "Elements\n@element/tide-guild zebra"})
    saltmarch["Bo"].do("merge-pages", duplicate="element/guild-2", into=GUILD)
    assert hits(saltmarch["Ann"], "tidal company") == [GUILD]
    assert hits(saltmarch["Ann"], "zebra") == []


def test_a_trait_or_something_close_brings_up_its_expert(saltmarch):
    def fields(query):
        return [field["trait"] for field in ask(saltmarch["Gita"], query)["experts"]]

    [field] = ask(saltmarch["Gita"], "navigaton")["experts"]
    assert [(each["character"]["id"], each["rating"], each["answerer"]) for each in field["experts"]] == [
        (HARL, 25, "Bo")
    ]
    assert (field["runner_up"]["character"]["id"], field["margin"]) == (MIRA, 7)
    expected = {
        "who is the best navigator?": ["Navigation"],
        "who knows about swords?": ["Swordsmanship"],
        'trait:"tide lore"': ["Tide lore"],
        "who knows about the lighthouse?": ["Tide lore"],
        "who can navigate?": ["Navigation"],
        "tide guild": [],
        "braggart": [],
    }
    assert {query: fields(query) for query in expected} == expected
    assert "Expert in Navigation" in saltmarch["Gita"].html("suggest", q="navig")


def test_a_question_that_no_trait_fits_still_finds_pages_and_says_how(saltmarch):
    assert hits(saltmarch["Gita"], "who knows about ships?") == [MIRA]
    assert "Searched by words alone" in saltmarch["Gita"].html("search", q="who knows about ships?")


def test_a_page_that_only_mentions_the_subject_offers_no_expert(saltmarch):
    saltmarch["Ann"].do("describe", page="element/drowned-light", text="Gulls nest in it.")

    assert hits(saltmarch["Gita"], "who knows about gulls?") == ["element/drowned-light"]
    assert ask(saltmarch["Gita"], "who knows about gulls?")["experts"] == []


def test_asking_what_was_left_open_gives_the_mysteries_around_it(saltmarch):
    def left_open(query):
        return [each["question"] for each in ask(saltmarch["Gita"], query)["mysteries"] or ()]

    lamp = ["Who keeps the lamp burning under the water?"]
    assert f"{LINK}#question-1" in hits(saltmarch["Gita"], "what did we leave open about the lighthouse?")
    assert left_open("what did we leave open about the lighthouse?") == lamp
    assert left_open("what is still unsolved?") == lamp
    assert left_open("what did we leave open about envoys?") == []


def test_chips_count_what_they_would_leave_and_can_be_taken_off(saltmarch):
    chips = {
        each["query"]: (each["count"], each["chosen"]) for each in ask(saltmarch["Ann"], "lamp")["filters"]
    }
    assert chips["lamp is:mystery"] == (1, False)
    assert ask(saltmarch["Ann"], "lamp is:mystery")["filters"][0]["query"] == "lamp"


def test_a_query_and_a_snippet_stay_text(saltmarch, write):
    write({"odd": "<i>Odd</i>\nA <script>kraken</script> rose."})
    for path in ("search", "suggest", "experts"):
        assert "<script>k" not in saltmarch["Ann"].html(path, q='"><script>kraken')
    assert "&lt;script&gt;<mark>kraken</mark>" in saltmarch["Ann"].html("search", q="kraken")


def test_only_the_gm_finds_a_secret_until_it_is_revealed(saltmarch):
    gita, ann = saltmarch["Gita"], saltmarch["Ann"]
    before = ask(ann, "zebra")
    gita.do("keep-secret", page=HARL, text="He rides a zebra.")
    [hit] = ask(gita, "zebra")["secrets"]["results"]
    [(secret, _)] = gita.json("secrets", q="harl zebar")["secrets"]["entries"]
    assert (hit["page"], hit["anchor"]) == (HARL, f"secret-{secret['key']}")
    assert "He rides a zebra." in gita.html("secrets")
    assert (ask(ann, "zebra"), ask(saltmarch.host, "zebra")) == (before, before)
    assert (ann.get("secrets").status_code, HARL in ann.html("suggest", q="zebra")) == (403, False)

    gita.do("reveal-secret", page=HARL, key=secret["key"])
    assert (hits(ann, "zebra"), ask(gita, "zebra")["secrets"]["total"]) == ([HARL], 0)


def test_a_picker_offers_the_latest_of_its_kinds_and_never_what_a_secret_touched(saltmarch):
    ann = saltmarch["Ann"]
    ann.do("ask", page=HARL, question="Why the limp?")
    saltmarch["Gita"].do("keep-secret", page=MIRA, text="A spy.")
    saltmarch.campaign.search.flush()
    assert options(saltmarch["Gita"], kinds="character") == [HARL, MIRA]
    assert options(ann, kinds="element,character", q="guild") == [GUILD]
    assert options(ann, kinds="character", chosen=MIRA) == [MIRA, HARL]
    assert options(ann, kinds="link", q="guild") == [LINK]


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("🦊 Mira's debt to the tide guild", [(MIRA, "Mira", 2), (GUILD, "the tide guild", 17)]),
        ("[Mira Voss](character/mira-voss) met Mira and `Harl`, in old voss tide\nguild", []),
    ],
)
def test_names_typed_without_a_link_are_offered(saltmarch, draft, expected):
    ann = saltmarch["Ann"]
    offers = ann.client.post(f"{ann.base}unlinked", data={"text": draft}, headers=ann.headers).json
    assert [(each["page"], each["text"], each["start"]) for each in offers] == expected


def test_filters_may_be_said_in_plain_words(saltmarch, write):
    expected = {
        "mysteries": [f"{LIGHT}#question-1"],
        "open mysteries": [f"{LIGHT}#question-1"],
        "Unanswered questions": [f"{LIGHT}#question-1"],
        "lamp mysteries": [f"{LIGHT}#question-1"],
        "solved mysteries": [],
        "contentious links": [LINK],
        "Ann's characters": [MIRA],
    }
    assert {query: hits(saltmarch["Ann"], query) for query in expected} == expected
    write({"element/mysteries": "The Mysteries\nA cult."})
    assert hits(saltmarch["Ann"], "mysteries") == ["element/mysteries"]


def test_a_short_trait_is_found_by_its_plural(saltmarch):
    saltmarch["Ann"].do("add-trait", character=MIRA, trait="Axe", rating=2)
    assert [each["trait"] for each in ask(saltmarch["Ann"], "who is the expert on axes")["experts"]] == [
        "Axe"
    ]


def test_a_secret_is_never_in_the_saved_index(saltmarch):
    saltmarch["Gita"].do("keep-secret", page=HARL, text="He rides a zebra.")
    assert ask(saltmarch["Gita"], "zebra")["secrets"]["total"] == 1
    saltmarch.campaign.search.close()
    saved = b"".join(file.read_bytes() for file in (saltmarch.campaign.folder / "index").iterdir())
    assert (b"lamp" in saved, b"zebra" in saved) == (True, False)
