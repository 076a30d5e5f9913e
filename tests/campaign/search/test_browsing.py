import random
from itertools import combinations
from math import dist

import pytest

from app.campaign.links import ties
from app.rules.element import Element
from app.rules.record import Ref
from app.rules.scene import Link
from app.rules.world import World
from app.web.screens.browsing import layout
from tests.support.tables import Table

MIRA, HARL = "character/mira-voss", "character/old-harl"
LIGHT, GUILD, LINK = "element/drowned-light", "element/tide-guild", "link/guild-and-light"


def ids(paged):
    return [card["id"] for card in paged["entries"]]


def test_the_gallery_puts_pictures_first_and_leaves_out_what_is_not_in_play(saltmarch, write):
    write({"element/anchor": "Anchor", "element/gone": "Gone\n  * **Status:** Withdrawn", "index/all": "All"})
    ann = saltmarch["Ann"]
    everything = ann.json("gallery")
    assert ids(everything["cards"]) == [LIGHT, MIRA, HARL, GUILD, "element/anchor"]
    assert everything["kinds"] == {"character": 2, "element": 3, "link": 1, "conflict": 1, "session": 1}
    assert ids(ann.json("gallery", kind="element", category="Faction")["cards"]) == [GUILD]
    assert ann.json("gallery", kind="link")["cards"]["entries"][0]["picture"] == "guild.jpg"
    assert ann.get("gallery", kind="ship").status_code == 404


def test_a_page_shows_its_links_with_reasons_its_backlinks_and_its_sessions(saltmarch, write):
    write(
        {
            "session/2": "Session 2",
            "scene/one": "One\n  * **Session:** @session/2\n  * **Place:** The Tide Guild",
        }
    )
    shown = saltmarch["Ann"].json(GUILD)
    [link] = shown["linked"]["entries"]
    assert (link["card"]["id"], link["reason"], link["source"], link["strength"]) == (
        (LIGHT, "The guild wants the lamp put out", LINK, "contentious")
    )
    assert ids(shown["backlinks"]) == [MIRA, "scene/one", "session/1"]
    assert ids(shown["appeared_in"]) == ["session/2", "session/1"]


def test_a_link_with_no_name_gives_its_answer_as_the_reason(saltmarch):
    saltmarch["Ann"].do("find-link", one=MIRA, other=HARL, asker="Bo")
    saltmarch["Bo"].do("ask", page="link/mira-voss-and-old-harl", question="Why?", answer="He raised her.")
    assert [each["reason"] for each in saltmarch["Ann"].json(HARL)["linked"]["entries"]] == ["He raised her."]


def test_links_follow_a_merge(saltmarch, write):
    write({"element/lamp": "Lamp"})
    saltmarch["Bo"].do("merge-pages", duplicate=LIGHT, into="element/lamp")
    assert [each["key"] for each in saltmarch["Ann"].json(GUILD)["linked"]["entries"]] == ["element/lamp"]


def test_the_whole_web_marks_contentious_links_and_draws_mentions_only_where_needed(saltmarch):
    web = saltmarch["Ann"].json("web")
    assert {node["key"] for node in web["nodes"]} == {MIRA, HARL, LIGHT, GUILD}
    assert [({card["id"], step["key"]}, step["strength"]) for card, step in web["lines"]] == [
        ({GUILD, LIGHT}, "contentious"),
        ({MIRA, GUILD}, "loyalty"),
        ({HARL, LIGHT}, "mention"),
    ]
    assert saltmarch["Ann"].html("web").count('<path class="contentious"') == 3  # two sizes and the legend


def test_a_large_web_shows_a_neighbourhood_and_says_what_lies_beyond(saltmarch, write):
    pages = {f"element/e{n}": f"Isle {n}" for n in range(45)}
    write(pages | {f"link/l{n}": f"L{n}\n  * **Between:** @{GUILD} and @element/e{n}" for n in range(45)})
    whole, around = saltmarch["Ann"].json("web"), saltmarch["Ann"].json("web", around="the tide guild")
    assert (len(whole["nodes"]), whole["left_out"]) == (40, 9)
    assert (around["nodes"][0]["key"], around["nearest"]["total"], around["nearest"]["pages"]) == (
        GUILD,
        47,
        4,
    )
    assert around["nodes"][0]["more"] == 35
    assert len(saltmarch["Ann"].json(GUILD)["linked"]["entries"]) == 6


def test_a_chain_prefers_links_to_mentions(saltmarch, write):
    def chain(one, other):
        found = saltmarch["Ann"].json("chain", **{"from": one, "to": other})
        return [step["key"] for step in found["steps"]], found["by_mention"]

    write({"element/alone": "Alone"})
    assert chain("Mira Voss", LIGHT) == ([GUILD, LIGHT], False)
    assert chain(MIRA, HARL) == ([LIGHT, HARL], True)
    assert "Nothing joins" in saltmarch["Ann"].html("chain", **{"from": MIRA, "to": "Alone"})
    assert "Did you mean Old Harl?" in saltmarch["Ann"].html("chain", **{"from": MIRA, "to": "Old Harp"})


def test_a_connection_with_no_page_is_part_of_byzantines_web(great_city):
    ann = great_city["Ann"]
    steps = ann.json("chain", **{"from": "niko", "to": "Madam Oresk"})["steps"]
    assert [(step["card"]["title"], step["reason"]) for step in steps] == [
        ("Zoe the Lampwright", "Zoe the Lampwright: Family Bonds, net -4"),
        ("Madam Oresk", "Zoe the Lampwright: Superior or Employer, net -3"),
    ]
    assert len(ann.json("web")["nodes"]) == 13
    assert ann.json("denizen/zoe")["linked"]["total"] == 0
    assert "Around Niko" in ann.html("web", around="niko")


@pytest.mark.parametrize("seed", range(3))
def test_every_chain_is_as_short_as_can_be(seed):
    pairs = random.Random(seed).sample(list(combinations(range(20), 2)), 22)
    links = [Link(id=f"link/{a}-{b}", between=(Ref(f"element/{a}"), Ref(f"element/{b}"))) for a, b in pairs]
    world = World([*(Element(id=f"element/{n}") for n in range(20)), *links])
    for start in range(20):
        steps = {start: 0}
        for _ in range(20):
            for a, b in [*pairs, *map(reversed, pairs)]:
                if a in steps:
                    steps[b] = min(steps.get(b, 99), steps[a] + 1)
        lengths = {n: len(ties.shortest_chain(world, f"element/{start}", f"element/{n}")) for n in range(20)}
        assert lengths == {n: steps.get(n, -1) + 1 for n in range(20)}


@pytest.mark.parametrize("count", [1, 2, 13, 22, 40])
@pytest.mark.parametrize("shape", [layout.Shape(4, 94, 122, 28), layout.Shape(8, 136, 140, 38)])
def test_no_picture_covers_another_or_leaves_the_drawing(count, shape):
    pairs = list(combinations(range(count), 2))
    lines = tuple(random.Random(count).sample(pairs, min(len(pairs), 2 * count)))
    drawing = layout.draw(count, lines, shape, centred=True)
    assert all(dist(a, b) >= shape.width for a, b in combinations(drawing.points, 2))
    assert all(0 < x < drawing.width and 0 < y < drawing.height for x, y in drawing.points)
    assert drawing.width <= shape.across * shape.width


def test_every_screen_copes_with_an_empty_campaign_and_with_any_input(app, library, tmp_path):
    (tmp_path / "bare").mkdir()
    (tmp_path / "bare" / "start.txt").write_text(
        "====== Bare ======\n  * **Game:** Panorama\n===== Participants =====\n  * Gita (GM)\n"
    )
    gita = Table(app, library.import_folder(tmp_path / "bare"))["Gita"]
    empty = {
        "gallery": "Nothing is here yet",
        "web": "Nothing is in play yet",
        "chain": "Find the chain",
        "desk": "No Mystery is open",
        "experts": "Nobody has a trait yet",
        "secrets": "No page has a secret yet",
        "search": "Typos are forgiven",
    }
    assert [path for path, words in empty.items() if words not in gita.html(path)] == []
    odd = dict.fromkeys(("q", "page", "from", "to", "kinds", "category", "chosen"), 'who "(*\0 龍:?' * 25)
    assert {gita.get(path, **odd).status_code for path in (*empty, "pick", "suggest")} == {200}
    assert [gita.get("web", around=each).status_code for each in ("nobody", "start")] == [404, 404]


def test_a_connection_that_links_to_a_note_has_its_place_in_the_web(great_city):
    note = great_city["Ann"].do("write-note", title="The long stair")["page"]
    great_city.sync()
    great_city.edit_by_hand("denizen/zoe", "| Tomas |", f"| [[great-city:{note.replace('/', ':')}|Tomas]] |")

    around = great_city["Ann"].json("web", around=note)

    assert [step["key"] for step in around["nearest"]["entries"]] == ["denizen/zoe"]
