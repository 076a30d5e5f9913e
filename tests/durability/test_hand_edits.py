"""The whole app, with the real merge, beside people who edit the folder and both real wikis."""

import pytest

from tests.durability.homes import GUILD, HARL, MIRA, needs, raise_navigation
from tests.support.tables import picture

MOVED = "character/mira"


def last_edit(table):
    return table["Bo"].json("review")["edits"]["entries"][0]


def test_edits_to_different_parts_of_a_page_merge_unasked(table, place):
    raise_navigation(table, 25)
    table["Ann"].do("add-trait", character=MIRA, trait="Sly", rating=2)
    table["Bo"].do("ask", page=MIRA, question="Who taught her?", answer="Her aunt.")
    place.edit(MIRA, {"Braggart 15": "Braggart 16", "An envoy": "A proud envoy", "her neck": "her wrist"})
    assert place.settled()["balances"]["Ann"] == 36
    text = place.text(MIRA)
    wanted = ("Navigation 25", "Sly 2", "Her aunt.", "Braggart 16", "A proud envoy", "her wrist")
    assert [text.count(each) for each in wanted] == [1] * 6
    assert text == table.text(MIRA)


@pytest.mark.parametrize(("keep", "rating", "points"), [("ours", 25, 36), ("theirs", 30, 31)])
def test_choosing_a_side_keeps_both_sides_other_changes(table, place, keep, rating, points):
    raise_navigation(table, 25)
    table["Ann"].do("add-trait", character=MIRA, trait="Sly", rating=2)
    table["Bo"].do("add-trait", character=HARL, trait="Deaf", rating=1)
    place.edit(MIRA, {"Navigation 18": "Navigation 30", "Braggart 15": "Braggart 16", "An envoy": "A spy"})
    assert [(each["page"], each["status"]) for each in table.sync()["waiting"]] == [(MIRA, "conflict")]
    assert "Deaf 1" in place.text(HARL)
    assert needs(table["Bo"])[0] == "1 page changed both here and on the wiki: choose a version"
    shown = table["Bo"].json("versions", page=MIRA)
    differing = [
        (line["left"].strip(" *"), line["right"].strip(" *")) for line in shown["lines"] if not line["same"]
    ]
    assert differing == [("Navigation 25", "Navigation 30")]
    assert "Navigation 30" in table["Bo"].html("versions", page=MIRA)
    table["Bo"].do("settle-conflict", page=MIRA, keep=keep, was=shown["stamp"])
    assert place.settled()["balances"]["Ann"] == points
    wanted = ("Navigation", f"Navigation {rating}", "Sly 2", "Braggart 16", "A spy")
    assert [place.text(MIRA).count(each) for each in wanted] == [1] * 5


def test_a_choice_made_on_an_old_view_is_refused_and_a_third_version_can_be_written(table):
    raise_navigation(table, 25)
    table.edit_by_hand(MIRA, "Navigation 18", "Navigation 30")
    old = table["Bo"].json("versions", page=MIRA)
    table.edit_by_hand(MIRA, "Navigation 30", "Navigation 31")
    refusal = table["Bo"].refused("settle-conflict", page=MIRA, keep="ours", was=old["stamp"])
    assert "has changed again" in refusal["message"]
    table["Bo"].do("settle-conflict", page=MIRA, keep="text", text=old["ours"].replace("n 25", "n 28"))
    assert (table.sync()["complete"], table.report()["balances"]["Ann"]) == (True, 35)


def test_review_tells_who_did_what_and_reverts_only_that(table, place):
    place.edit(MIRA, {"Navigation 18": "Navigation 30"})
    place.settled()
    table["Ann"].do("add-trait", character=MIRA, trait="Sly", rating=2)
    assert needs(table["Bo"]) == ["1 edit made by hand, to look over"]
    change = last_edit(table)["change"]
    assert change["summary"] == "Mira Voss: Navigation 18 → 30, 12 points from Ann."
    assert change["actor"].lower() == (place.by_hand.editor or "")
    table["Bo"].do("undo", change=change["id"])
    assert place.settled()["balances"]["Ann"] == 43
    assert ("Navigation 18" in place.text(MIRA), needs(table["Bo"])) == (True, [])


def test_an_edit_against_the_rules_can_be_ruled_on_and_accepted(table, place):
    place.edit(MIRA, {"Navigation 18": "Navigation 70"})
    place.settled()
    assert needs(table["Gita"]) == ["1 edit made by hand, to look over", "1 error on the pages"]
    assert needs(table["Ann"]) == []
    edit = last_edit(table)
    [finding] = edit["findings"]
    assert "Let it stand" in table["Gita"].html("review")
    ruled = {name: finding[name] for name in ("page", "rule", "subject")}
    table["Gita"].do("rule-on-finding", **ruled, reason="A gift of the sea")
    table["Bo"].do("accept-edits", change=edit["change"]["id"])
    assert (place.settled()["findings"], needs(table["Gita"])) == ([], [])
    assert "A gift of the sea" in place.text(finding["page"])


def test_a_page_made_by_hand_is_charged_and_a_revert_refunds(table, place):
    before = place.text(MIRA)
    place.by_hand.edit("character/young-harl", place.text(HARL).replace("Old Harl", "Young Harl"))
    raise_navigation(table, 25)
    assert place.settled()["balances"] == {"Ann": 38, "Bo": 5, "Gita": None}
    place.by_hand.edit(MIRA, before)
    assert place.settled()["balances"]["Ann"] == 45


def test_links_secrets_and_unsent_work_follow_a_moved_page_and_nobody_pays_twice(table, place):
    table["Gita"].do("keep-secret", page=MIRA, text="She sank one.")
    report = table.report()
    place.by_hand.move(MIRA, MOVED)
    raise_navigation(table, 25)
    moved = place.settled()
    assert (moved["balances"]["Ann"], moved["conflicts"], moved["findings"]) == (38, report["conflicts"], [])
    assert "Navigation 25" in place.text(MOVED)
    assert [page.id for page in table.campaign.world if MIRA in page.links] == []
    assert "mira-voss" not in place.text("start")
    assert table.campaign.start.participant("Ann").plays.id == MOVED
    assert [each["text"] for each in table["Gita"].json(MOVED)["secrets"]] == ["She sank one."]
    *renamed, edit = table["Bo"].json("review")["edits"]["entries"]
    assert edit["change"]["summary"] == "Mira Voss: moved from character/mira-voss to character/mira."
    assert len(renamed) == (place.kind == "mediawiki")  # There her title was her name.


def test_what_only_looks_like_a_link_stays_when_its_page_moves(table):
    link = f"[[{table.name}:character:mira-voss"
    table.file("rules").write_text(f"{link}#traits|her]] and <nowiki>{link}]]</nowiki>\n")
    table.sync()
    table.file(MIRA).rename(table.file(MOVED))
    table.sync()
    moved = f"[[{table.name}:character:mira#traits|her]]"
    assert table.file("rules").read_text() == f"{moved} and <nowiki>{link}]]</nowiki>\n"


def test_a_merged_duplicate_follows_the_page_it_was_merged_into(table):
    table.file("character/twin").write_text(table.text(MIRA).replace("Mira Voss", "Twin"))
    table.sync()
    table["Bo"].do("merge-pages", duplicate="character/twin", into=MIRA)
    table.sync()
    table.file(MIRA).rename(table.file(MOVED))
    table.sync()
    assert table["Ann"].json("character/twin")["merged_into"]["id"] == MOVED


def test_a_deleted_page_stays_in_play_until_it_is_put_back_or_let_go(table, place):
    text = place.text(HARL)
    place.by_hand.delete(HARL)
    table.sync()
    assert needs(table["Bo"]) == ["1 page gone from the wiki: put back or let go"]
    assert table.report()["balances"]["Bo"] == 54
    table["Bo"].do("put-back", page=HARL)
    place.settled()
    assert place.text(HARL) == text
    place.by_hand.delete(HARL)
    table.sync()
    table["Bo"].do("let-go", page=HARL)
    assert place.settled()["balances"]["Bo"] == 103


def test_many_missing_pages_change_nothing_until_that_is_accepted(table, place):
    report, everything = table.report(), sorted(table.campaign.store.texts())
    pages = everything[: len(everything) // 2 + 1]
    for page_id in pages:
        place.by_hand.delete(page_id)
    assert table.sync()["trouble"].startswith(f"{len(pages)} pages are missing from the wiki all at once")
    assert "They really were deleted" in table["Bo"].html("wiki")
    keeper = table["Bo"]
    keeper.client.post(f"{keeper.base}sync", data={"accept_vanishing": "yes"}, headers=keeper.headers)
    assert f"Put all {len(pages)} back" in keeper.html("wiki")
    keeper.do("put-all-back")
    assert place.settled() == report
    assert [place.text(page_id) for page_id in pages] == [table.text(page_id) for page_id in pages]


def test_a_renamed_page_keeps_its_address_and_a_merged_one_costs_nothing(table, place):
    table["Ann"].do("rename", page=GUILD, title="The Moon Guild")
    place.by_hand.edit("character/harl", place.text(HARL).replace("Old Harl", "Harl"))
    place.settled()
    table["Bo"].do("merge-pages", duplicate="character/harl", into=HARL)
    report = place.settled()
    assert (report["balances"]["Bo"], report["findings"]) == (54, [])
    assert "The Moon Guild" in place.text(GUILD)
    assert table["Ann"].json("search", q="Tide Guild", wait=1)["results"][0]["page"] == GUILD


def test_a_picture_replaced_by_hand_is_fetched_again(table, place):
    new = picture(7, (200, 120))
    place.by_hand.replace_picture("mira.jpg", new)
    place.settled()
    assert table.campaign.pictures.read("mira.jpg") == new


@pytest.mark.parametrize("place", ["mediawiki"], indirect=True)
def test_a_link_to_a_note_with_a_title_of_its_own_is_not_red(table, place):
    place.by_hand.edit("House rules", "No dice.")
    place.settled()
    table["Ann"].do("write-note", title="Index", text="See [the rules](house-rules).")
    place.settled()
    html = place.wiki.html(table.name, "note/index")
    assert ("the rules</a>" in html, "redlink" in html) == (True, False)
    assert table.text("house-rules") == "No dice.\n"
