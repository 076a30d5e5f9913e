"""Editing, renaming and merging pages in the app."""

from tests.support.tables import picture

MIRA, GUILD = "character/mira-voss", "element/tide-guild"
SAID = "An envoy who has **never** lost a ship, or so she says."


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


def test_prose_with_markup_that_markdown_lacks_is_edited_as_markup(saltmarch):
    assert saltmarch["Ann"].json("edit", page=MIRA)["as_markdown"] is True
    saltmarch.edit_by_hand(MIRA, "she says.", "she says.((Nobody asked the crew.))")
    assert saltmarch["Ann"].json("edit", page=MIRA)["as_markdown"] is False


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
