"""What Panorama's screens show each seat, up to scene play."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.games.panorama.web.screens import follow, offered, send, words
from tests.support.first_evening import SEEDS, in_seeding, in_setup
from tests.support.tables import picture

MIRA, HARL = "character/mira-voss", "character/old-harl"
GUILD, LIGHT, LINK = "element/tide-guild", "element/drowned-light", "link/guild-and-light"
_WORLD = re.compile("add|more|setup|art|tray|picture|(character|element|link)/.*")


def test_the_ledger_tells_where_every_point_came_from(saltmarch):
    shown = saltmarch["Dev"].json("points", of="ann")
    assert [(each["points"], each["why"]) for each in shown["ledger"]["entries"]] == [
        (100, "At the start of play"),
        (1, "The Tide Guild"),
        (5, "Mira Voss: Swordsmanship 30, capped"),
        (-30, "Mira Voss: Swordsmanship 30"),
        (-18, "Mira Voss: Navigation 18"),
        (-10, "Mira Voss: Big 10"),
        (-3, "Crossing the bar at night"),
    ]
    assert "Ann has 45 points" in words(saltmarch["Dev"].html("points", of="Ann"))
    assert "holds 100" in words(saltmarch["Gita"].html("points"))
    assert saltmarch["Dev"].get("points", of="Dev").status_code == 404


def test_a_long_ledger_is_paged_and_can_be_narrowed(saltmarch):
    traits = [{"trait": f"Knack {number}", "rating": 1} for number in range(30)]
    saltmarch["Ann"].do("create-character", picture="mira.jpg", name="Zed", traits=traits)
    ledger = saltmarch["Ann"].json("points", source="Traits", page=2)["ledger"]
    assert (ledger["total"], ledger["pages"], len(ledger["entries"])) == (33, 2, 3)


def test_a_sheet_writes_traits_as_the_wiki_does_and_offers_them_to_their_buyers(saltmarch):
    page = saltmarch["Ann"].html(MIRA)
    assert (
        "Swordsmanship Expert 30*/45 Train Navigation 18 Raise Cap Big Expert 10* Train Braggart 15 Add"
        in words(page)
    )
    assert 'id="trait-swordsmanship"' in page
    assert 'id="question-1"' in page
    assert not offered(saltmarch["Ann"].html(HARL)) & {"raise-trait", "cap-trait", "add-trait"}


def test_a_figure_opens_to_how_it_came_to_be(saltmarch):
    change = {"character": HARL, "trait": "Tide lore", "level": 40, "why": "He called the great flood"}
    saltmarch["Gita"].do("set-reputation", place=GUILD, **change)
    told = words(saltmarch["Dev"].html("trait", character=HARL, trait="tide LORE"))
    assert "Tide lore 24*/24/40" in told
    assert "Bo paid 24 points. Capped at 15" in told
    assert "He called the great flood In The Tide Guild 24 → 40" in told


@pytest.mark.parametrize(
    ("trait", "rating", "character", "said"),
    [
        ("navigation", 24, MIRA, "The Expert in Navigation is Old Harl, at 25."),
        ("Navigation", 25, MIRA, "25 ties with Old Harl as the Expert in Navigation."),
        ("Navigation", 26, "", "26 overtakes Old Harl (25) as the Expert in Navigation."),
        ("Navigation", 26, HARL, "Already the Expert in Navigation."),
        ("<b>", "x", "", "Nobody has &lt;b&gt; yet, so any rating makes an Expert."),
        ("", 3, "", ""),
    ],
)
def test_trait_entry_says_who_the_expert_would_be(saltmarch, trait, rating, character, said):
    assert saltmarch["Ann"].html("trait-standing", trait=trait, rating=rating, character=character) == said


def test_each_seat_is_offered_only_its_own_part_in_a_question(saltmarch):
    saltmarch["Dev"].do("ask", page=GUILD, question="Who leads it?")
    parts = {
        "answer",
        "ask-for-suggestions",
        "ask-for-another",
        "suggest",
        "withdraw-question",
        "rule-expert",
    }
    assert {name: offered(saltmarch[name].html()) & parts for name in ("Ann", "Dev", "Bo", "Gita")} == {
        "Ann": {"answer", "ask-for-suggestions", "ask-for-another"},
        "Dev": {"withdraw-question"},
        "Bo": {"suggest", "answer"},
        "Gita": {"suggest", "answer", "rule-expert"},
    }


def test_those_who_share_an_image_see_each_others_answer(app, library):
    table = in_setup(app, library)
    for name in ("Bo", "Gita"):
        table[name].do("bring-seed", name="Bell", picture=table[name].upload(picture()))
    table["Gita"].do("set-phase", phase="Seeding", override="A short game")
    table["Ann"].do("ask", page="Bell", question="Who rings it?")
    table["Gita"].do("answer", page="Bell", answer="The wind.")
    assert "Gita proposes: The wind." in words(table["Bo"].html())
    assert "Agree with Gita" in words(table["Bo"].html())
    assert "Waiting for Bo" in words(table["Gita"].html())
    send(table["Bo"], "", "agree")
    assert "Bo answers: The wind." in words(table["Ann"].html("element/bell"))


def test_the_home_leads_through_six_rounds_of_seeding(app, library):
    table, named = in_seeding(app, library), 0
    for turn in range(18):
        name = list(SEEDS)[turn % 3]
        assert f"Round {turn // 3 + 1} of 6: {name}'s turn." in words(table[name].html())
        [(prompt, _, about)] = table[name].json()["mine"]
        image = about["images"][0]["id"]
        if prompt["action"] == "name-stand-in":
            send(table[name], "", "name-stand-in", page=image)
            name, named = "Ann", named + 1
        table["Ann"].do("ask", page=image, question="Why?", answer="Because.", as_=name)
    assert named == 2
    assert "Begin Situation creation" in words(table["Gita"].html())


def test_an_element_that_finds_no_question_gets_another_asker_or_is_withdrawn(saltmarch):
    ann, dev, reef = saltmarch["Ann"], saltmarch["Dev"], "element/reef"
    ann.do("introduce-element", name="Reef", picture="light.jpg", asker="Dev", question="Why?")
    send(dev, "", "withdraw-question")
    send(ann, "", "choose-asker")
    assert "Dev withdraws it. Bo is to ask." in words(dev.html(reef)).replace("Dev asks: Why? ", "")
    send(ann, follow(ann, reef, "withdraw"), "withdraw")
    assert "This was withdrawn" in words(dev.html(reef))
    assert saltmarch.report()["balances"]["Ann"] == 45


def test_a_player_withdraws_a_proposal_from_its_ballot(saltmarch):
    ann = saltmarch["Ann"]
    ann.do("propose-adoption", character=HARL)
    send(ann, follow(ann, "", "withdraw-proposal"), "withdraw-proposal")
    assert "Ann asks to play. Ann withdraws it." in words(ann.html(HARL))


def test_the_record_keeper_takes_a_picture_out_of_the_art_set(saltmarch):
    saltmarch["Dev"].do("add-art", pictures=[{"picture": "mira.jpg"}, {"picture": "harl.jpg"}])
    send(saltmarch["Bo"], "picture?name=mira.jpg", "remove-art")
    assert [each["picture"] for each in saltmarch["Dev"].json("art")["pictures"]["entries"]] == ["harl.jpg"]


def test_a_tray_is_its_owners_alone_until_a_picture_is_played_or_taken_out(saltmarch):
    ann = saltmarch["Ann"]
    kept = ann.upload(picture(1))
    ann.do("add-to-tray", pictures=[kept])
    screens = ("", "tray", "do/create-character", "do/introduce-element?as=Ann")
    assert [kept in ann.html(path) for path in screens] == [True] * 4
    for other in (saltmarch["Bo"], saltmarch["Gita"]):
        assert [kept in other.html(path) for path in screens] == [False] * 4
        assert other.get("picture", name=kept).status_code == 404
    ann.do("remove-from-tray", picture=kept)
    assert kept not in ann.html("tray")


def test_a_page_credits_the_art_set_and_links_only_to_a_web_address(saltmarch):
    artworks = [
        {"picture": "mira.jpg", "title": "Envoy", "artist": "Bo", "source": "https://example.org/envoy"},
        {"picture": "harl.jpg", "source": "javascript:alert(1)"},
    ]
    saltmarch["Dev"].do("add-art", pictures=artworks)
    assert 'Envoy, by Bo (<a href="https://example.org/envoy"' in saltmarch["Ann"].html(MIRA)
    assert "From the art set (javascript:alert(1))" in saltmarch["Ann"].html(HARL)


def test_factions_show_who_is_loyal_and_what_they_are_at_odds_with(saltmarch):
    assert "The Tide Guild At odds with The Drowned Light Mira Voss" in words(
        saltmarch["Dev"].html("factions")
    )
    saltmarch["Bo"].do("set-contentious", link=LINK, contentious=False)
    assert "At odds" not in words(saltmarch["Dev"].html("factions"))


def test_the_record_keeper_raises_a_trait_with_its_buyers_points(saltmarch):
    form = saltmarch["Bo"].html("do/raise-trait", character=MIRA, trait="Navigation")
    assert '<option value="Ann" selected>' in form
    assert 'name="from" value="18"' in form


def test_a_refusal_without_scripts_keeps_every_row_that_was_typed(saltmarch):
    ann = saltmarch["Ann"]
    typed = {"picture": "mira.jpg", "name": "Zed", "description": "Tall."}
    rows = {"traits.0.trait": "Big", "traits.0.rating": "40", "traits.1.trait": "Sly", "traits.1.rating": "9"}
    reply = ann.client.post(f"{ann.base}do/create-character", data=typed | rows, headers=ann.headers)
    assert "Zed costs 49 points, and Ann has 45." in reply.text
    assert [name for name, value in rows.items() if f'name="{name}" value="{value}"' not in reply.text] == []
    assert "Tall.</textarea>" in reply.text


def test_every_action_before_scene_play_is_offered_somewhere(saltmarch):
    saltmarch["Dev"].do("add-art", pictures=[{"picture": "mira.jpg"}, {"picture": "harl.jpg"}])
    saltmarch["Gita"].do("add-to-tray", pictures=["harl.jpg"])
    saltmarch["Gita"].do("introduce-element", name="Fog", picture="light.jpg", asker="Bo", question="Why?")
    saltmarch["Gita"].do("ask", page=MIRA, question="Who taught her?")
    saltmarch["Dev"].do("ask", page=HARL, question="How old is he?")
    saltmarch["Bo"].do("propose-adoption", character=HARL)
    found, seen, waiting = set(), set(), [""]
    while waiting:
        page = saltmarch["Gita"].html(waiting.pop())
        found |= offered(page)
        for link in map(html.unescape, re.findall('href="/c/saltmarch/([^"#]*)', page)):
            path, query = urlsplit(link)[2:4]
            kind = (path, dict(parse_qsl(query)).get("name"))
            if kind not in seen and _WORLD.fullmatch(path):
                seen.add(kind)
                waiting.append(link)
    parts = (
        "setup",
        "art",
        "asking",
        "characters",
        "factions",
        "experts",
        "spellings",
        "elements",
        "adoption",
    )
    actions = saltmarch.campaign.game.actions
    expected = {
        each.action for each in actions if each.__module__.removeprefix("app.games.panorama.rules.") in parts
    }
    # These wait for a shared image and a tied vote, which have tests of their own.
    assert expected - found == {"agree", "break-tie"}


def test_the_latest_question_reaches_the_home_however_many_lie_open(saltmarch):
    for name in ("Zinc", "Yew", "Wax", "Vine", "Ash"):
        saltmarch["Ann"].do(
            "introduce-element", name=name, picture="mira.jpg", asker="Bo", question=f"Why {name}?"
        )
    assert [prompt["page"] for prompt, *_ in saltmarch["Ann"].json()["mine"]] == [
        "element/wax",
        "element/vine",
        "element/ash",
    ]
    assert "Why Ash?" in words(saltmarch["Dev"].html())
    saltmarch["Ann"].do("answer", page="Ash", mystery=True)
    assert saltmarch["Ann"].json()["mine"][0][0]["page"] == "element/yew"


def test_only_the_latest_of_many_open_questions_have_forms_in_place(saltmarch):
    asked = "".join(f"  * **Bo asks:** Why {number}?\n" for number in range(40))
    heading = "===== Questions =====\n\n"
    saltmarch.edit_by_hand("element/drowned-light", heading, heading + asked)
    assert 10 <= saltmarch["Gita"].html("element/drowned-light").count("Answer it</a>") < 15
