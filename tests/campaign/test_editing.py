"""Editing, renaming and merging pages in the app."""

import pytest

from tests.support.tables import picture

MIRA, GUILD = "character/mira-voss", "element/tide-guild"
SAID = "An envoy who has **never** lost a ship, or so she says."
TYPED = "For [[Mira Voss]],\nby night.\n\n## Load\n\n> ~~Salt~~\n\n### Weights\n\n| What |\n|---|\n| Eels |"
WRITTEN = (
    "For [[saltmarch:character:mira-voss|Mira Voss]],\\\\ by night.\n\n===== Load =====\n\n"
    "> <del>Salt</del>\n\n==== Weights ====\n\n^ What ^\n| Eels |\n"
)


def test_two_people_who_edit_different_paragraphs_at_once_both_keep_theirs(saltmarch):
    ann, bo = saltmarch["Ann"], saltmarch["Bo"]
    was = ann.json("source", page=MIRA)["fingerprint"]
    bo.do("describe", page=MIRA, was=was, text=f"Born at sea.\n\n{SAID}")
    ann.do("describe", page=MIRA, was=was, text=f"{SAID}\n\nShe lies.")
    assert ann.json(MIRA)["page"]["description"] == f"Born at sea.\n\n{SAID}\n\nShe lies."


def test_the_second_of_two_edits_to_one_paragraph_is_refused(saltmarch):
    ann, bo = saltmarch["Ann"], saltmarch["Bo"]
    was = ann.json("source", page=MIRA)["fingerprint"]
    bo.do("describe", page=MIRA, was=was, text="A spy.")
    assert ann.refused("describe", page=MIRA, was=was, text="A pilot.")["rule"] == "stale"
    assert ann.json(MIRA)["page"]["description"] == "A spy."


def test_an_edit_of_the_markup_keeps_a_move_made_meanwhile(saltmarch):
    source = saltmarch["Bo"].json("source", page=MIRA)
    saltmarch["Ann"].do("raise-trait", character=MIRA, trait="Navigation", to=25)
    text = source["text"].replace("so she says", "so they say").replace("\n", "\r\n")
    saltmarch["Bo"].do("edit-source", page=MIRA, was=source["fingerprint"], text=text)
    assert saltmarch.text(MIRA) == source["text"].replace("so she says", "so they say").replace(
        "on 18", "on 25"
    )


def test_a_form_empties_the_description_only_if_it_sends_an_empty_one(saltmarch):
    ann = saltmarch["Ann"]
    for typed, left in (({}, SAID), ({"text": ""}, "")):
        ann.client.post(f"{ann.base}do/describe", data={"page": MIRA, **typed}, headers=ann.headers)
        assert ann.json(MIRA)["page"]["description"] == left


def test_markup_that_only_the_wiki_knows_survives_an_edit_around_it(saltmarch):
    saltmarch.edit_by_hand(MIRA, "she says.", "she says.((Nobody asked the crew.))")
    before, prose = saltmarch.text(MIRA), saltmarch["Ann"].json("edit", page=MIRA)["prose"]
    saltmarch["Ann"].do("edit-page", page=MIRA, text=prose.replace("An envoy", "A spy"))
    assert saltmarch.text(MIRA) == before.replace("An envoy", "A spy")


def test_one_save_takes_the_name_the_picture_and_the_prose_as_one_change(saltmarch):
    ann, before = saltmarch["Ann"], saltmarch.text(MIRA)
    given = {"title": "Mira Vane", "picture": ann.upload(picture(7)), "credit": "By Ann"}
    done = ann.do("edit-page", page=MIRA, text="A spy.\n\n## Past\n\nOf [[the tide guild]].", **given)
    page = ann.json(MIRA)["page"]
    assert [page["title"], page["picture"], page["picture_credit"]] == list(given.values())
    assert (page["old_names"], page["description"]) == (["Mira Voss"], "A spy.")
    assert page["sections"][0]["text"] == f"Of [the tide guild]({GUILD})."
    ann.do("undo", change=done["change"])
    assert saltmarch.text(MIRA) == before


def test_one_save_keeps_a_new_name_that_somebody_gave_meanwhile(saltmarch):
    was = saltmarch["Ann"].json("edit", page=MIRA)["fingerprint"]
    saltmarch["Bo"].do("rename", page=MIRA, title="Mira Vane")
    saltmarch["Ann"].do("edit-page", page=MIRA, was=was, title="Mira Voss", text="A spy.")
    page = saltmarch["Ann"].json(MIRA)["page"]
    assert (page["title"], page["description"]) == ("Mira Vane", "A spy.")


@pytest.mark.parametrize(
    ("who", "given", "words"),
    [
        ("Dev", {"text": "Mine."}, "Only"),
        ("Ann", {"title": " "}, "Name"),
        ("Ann", {"picture": "nothing.jpg"}, "has been uploaded"),
        ("Ann", {"text": "## Traits\n\n- Strong 99"}, "counts in the game"),
    ],
)
def test_a_refused_save_changes_nothing(saltmarch, who, given, words):
    before = saltmarch.text(MIRA)
    assert words in saltmarch[who].refused("edit-page", page=MIRA, **{"credit": "Mine"} | given)["message"]
    assert saltmarch.text(MIRA) == before


@pytest.mark.parametrize("hidden", [False, True])
def test_a_new_pages_prose_arrives_as_the_wikis_own_markup(saltmarch, hidden):
    gita = saltmarch["Gita"]
    page = gita.do("write-note", title="Cargo", text=TYPED, hidden=hidden)["page"]
    if hidden:
        gita.do("reveal-draft", page=page)
    assert saltmarch.text(page) == f"====== Cargo ======\n\n{WRITTEN}"


@pytest.mark.parametrize("opening", ["#", "##", "###"])
def test_describing_twice_with_headings_writes_each_section_once(saltmarch, opening):
    ann = saltmarch["Ann"]
    before = ann.json(MIRA)["page"]
    for words in ("Born at sea.", "Born ashore."):
        ann.do("describe", page=MIRA, text=f"A spy.\n\n{opening} Birth\n\n{words}")
    page = ann.json(MIRA)["page"]
    sections = [(each["heading"], each["text"]) for each in page["sections"]]
    assert sections == [("Birth", "Born ashore."), *((s["heading"], s["text"]) for s in before["sections"])]
    assert (page["description"], len(page["traits"])) == ("A spy.", len(before["traits"]))


def test_a_name_leads_to_a_draft_for_nobody_but_the_gm(saltmarch):
    gita, ann = saltmarch["Gita"], saltmarch["Ann"]
    draft = gita.do("write-note", title="The Plot", hidden=True)["page"]
    assert gita.refused("write-note", title="Hint", text="See [[The Plot]].")["rule"] == "draft"
    for person in (gita, ann):
        reply = person.client.post(
            f"{ann.base}preview", data={"text": "[[The Plot]]"}, headers=person.headers
        )
        assert (draft in reply.json["html"]) is (person is gita)


def test_what_people_type_stays_text_on_the_screen(saltmarch):
    ann = saltmarch["Ann"]
    ann.do("rename", page=MIRA, title="<img src=x onerror=alert(1)>")
    ann.do(
        "describe", page=MIRA, text="<script>alert(1)</script> [x](javascript:alert(1)) Strong 30*, Big 10*"
    )
    html = ann.html(MIRA) + ann.html("changes") + ann.html()
    assert not any(bad in html for bad in ("<script>alert", "<img src=x", 'href="javascript'))
    assert "Strong 30*, Big 10*" in html


def test_a_renamed_page_keeps_its_links_and_is_found_by_its_old_name(saltmarch):
    ann = saltmarch["Ann"]
    ann.do("rename", page=GUILD, title="The Moon Company")
    assert MIRA in [card["id"] for card in ann.json(GUILD)["backlinks"]["entries"]]
    assert ann.json("search", q="Tide Guild", wait=1)["results"][0]["title"] == "The Moon Company"


def test_merging_a_duplicate_joins_the_two_and_charges_nobody_anew(saltmarch):
    bo = saltmarch["Bo"]
    bo.do(
        "create-character",
        name="Mira V.",
        picture=bo.upload(picture()),
        traits=[{"trait": "Sly", "rating": 5}],
    )
    bo.do("write-note", title="Rumours", text="Ask [her](character/mira-v).")
    bo.do("merge-pages", duplicate="character/mira-v", into=MIRA)
    kept = bo.json(MIRA)
    assert "Sly" in [trait["name"] for trait in kept["page"]["traits"]]
    assert kept["page"]["old_names"] == ["Mira V."]
    assert "note/rumours" in [card["id"] for card in kept["backlinks"]["entries"]]
    assert saltmarch.report()["balances"] == {"Ann": 45, "Bo": 49, "Gita": None}


def test_a_note_named_like_a_screen_can_still_be_opened(saltmarch):
    saltmarch.file("search").write_text("====== The search party ======\n")
    saltmarch.edit_by_hand(MIRA, "she says.", "she says. [[saltmarch:search|Party]]")
    assert 'href="/c/saltmarch/page/search"' in saltmarch["Ann"].html(MIRA)
    assert "<h1>The search party</h1>" in saltmarch["Ann"].html("page/search")


def test_a_revealed_secret_joins_the_record(saltmarch):
    gita = saltmarch["Gita"]
    gita.do("keep-secret", page=GUILD, text="They sank the light.")
    [secret] = gita.json(GUILD)["secrets"]
    gita.do("reveal-secret", page=GUILD, key=secret["key"])
    assert "They sank the light." in saltmarch.text(GUILD)
    assert gita.json(GUILD)["secrets"] == []


def test_a_duplicates_secrets_follow_it_into_the_merged_page(saltmarch):
    saltmarch["Gita"].do("keep-secret", page="element/drowned-light", text="It is a lure.")
    saltmarch["Bo"].do("write-note", title="One")
    saltmarch["Bo"].do("write-note", title="Two")
    saltmarch["Gita"].do("keep-secret", page="note/two", text="Forged.")
    saltmarch["Bo"].do("merge-pages", duplicate="note/two", into="note/one")
    assert [secret["text"] for secret in saltmarch["Gita"].json("note/one")["secrets"]] == ["Forged."]
