"""The traps of a real MediaWiki."""

import pytest

from tests.wiki_sync.sync.table import MIRA, Crash, Table, WikiPlace, fail, once, picture, record_calls, sheet
from wiki_sync.backends.base import Edit
from wiki_sync.errors import LoginRefused, RateLimited, ReadOnly, Refused
from wiki_sync.markup.naming import MediaWikiNaming
from wiki_sync.rows import Status

pytestmark = pytest.mark.parametrize("place", ["mediawiki"], indirect=True)

LONG = {"Strong": 10, "A": 1, "B": 2, "C": 3, "D": 4, "Big": 10}


def before_edit(table, action):
    once(table.backend._api, "call", before=action, when=lambda action, *_: action == "edit")


def history(place):
    return place.wiki.history(place.campaign, MIRA)


def test_an_edit_by_the_same_account_in_the_same_moment_is_not_overwritten(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    table.save(MIRA, sheet(Strong=25))
    title = place.wiki.title(place.campaign, MIRA)
    before_edit(table, lambda: place.wiki.api("edit", place.wiki.user, title=title, text="Strong 30"))
    assert table.sync().waiting == {Status.CONFLICT: 1}
    assert place.text(MIRA) == "Strong 30\n"


def test_a_form_opened_between_two_quick_saves_cannot_overwrite_the_second(place, table):
    table.sync()
    place.wiki.browser()
    place.wiki.await_next_second()
    table.start_with({MIRA: sheet(Strong=10)})
    form = place.wiki.open_editor(place.campaign, MIRA)
    table.start_with({MIRA: sheet(Strong=25)})
    assert not place.wiki.save_editor(form, sheet(Strong=10, Big=1))
    assert place.text(MIRA) == "Strong 25\n"


def test_the_wikis_own_line_merge_cannot_list_a_trait_twice(place, table):
    table.start_with({MIRA: sheet(**LONG)})
    table.save(MIRA, sheet(**LONG, Brave=5))
    before_edit(table, lambda: place.edit(MIRA, sheet(Brave=5, **LONG)))
    assert table.sync().complete
    assert place.text(MIRA) == table.world[MIRA] == sheet(Brave=5, **LONG)


def test_what_the_wiki_expands_on_saving_is_kept_and_sent_once_even_after_a_crash(place, table):
    table.save(MIRA, "Name Zoe\u0308\r\nBy ~~~\nSee [[A (b)|]]\nBell \x07  \n\n")
    once(table.backend, "write", after=fail(Crash()))
    with pytest.raises(Crash):
        table.sync()
    table.restart(place.backend())
    assert table.sync().complete
    assert table.world[MIRA] == place.text(MIRA)
    assert table.world[MIRA].startswith("Name Zoë\nBy [[User:Tablekeep|Tablekeep]]")
    assert table.world[MIRA].endswith("See [[A (b)|A]]\nBell \ufffd\n")
    assert [change.tidied for change in table.changes] == [True]
    assert len(history(place)) == 1


def test_a_change_that_the_wiki_tidies_away_does_not_stay_pending(place, table):
    table.start_with({MIRA: "See [[A (b)|A]]\n"})
    table.start_with({MIRA: "See [[A (b)|]]\n"})
    assert table.world[MIRA] == "See [[A (b)|A]]\n"


def test_an_edit_after_the_login_ran_out_is_not_anonymous(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    table.save(MIRA, sheet(Strong=25), "Ann raises [[Strong]]\n")
    before_edit(table, table.backend._api.web.cookies.clear)
    assert table.sync().complete
    assert history(place)[0]["user"] == "Tablekeep"
    assert history(place)[0]["comment"].startswith("Ann raises [ [Strong]]  (Tablekeep ")


def test_a_wrong_password_is_reported_without_showing_it(place):
    trouble = Table(place.backend("not-the-password")).sync().trouble
    assert isinstance(trouble, LoginRefused)
    assert "not-the-password" not in str(trouble)
    place.backend().log_in()  # Ends the wiki's count of failed logins.


def test_a_read_only_wiki_is_still_read(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    place.edit("start", "Game Panorama\n")
    place.wiki.configure("$wgReadOnly = 'Moving house';")
    table.save(MIRA, sheet(Strong=25))
    assert isinstance(table.sync().trouble, ReadOnly)
    assert (table.status(), table.world["start"]) == (Status.SAVED, "Game Panorama\n")
    place.wiki.configure()
    assert table.sync().complete
    assert place.text(MIRA) == "Strong 25\n"


def test_the_rate_limit_postpones_the_rest(place, table):
    place.wiki.configure("$wgMainCacheType = CACHE_DB; $wgRateLimits = ['edit' => ['user' => [2, 60]]];")
    for number in range(4):
        table.save(f"note/{number}", "Text\n")
    report = table.sync()
    assert (type(report.trouble), list(report.waiting)) == (RateLimited, [Status.SAVED])
    place.wiki.configure()
    assert table.sync().complete


def test_spam_size_and_protection_hold_up_only_their_pages(place, table):
    table.start_with({"guarded": "Text\n"})
    title = place.wiki.title(place.campaign, "guarded")
    place.wiki.api("protect", place.wiki.admin, title=title, protections="edit=sysop")
    place.wiki.configure("$wgSpamRegex = ['/wow gold/']; $wgMaxArticleSize = 1;")
    for page_id, text in {"guarded": "New", "spam": "wow gold", "huge": "x" * 2000, "z": "Fine"}.items():
        table.save(page_id, f"{text}\n")
    assert table.sync().waiting == {Status.STUCK: 3}
    assert "no right" in table.reason("guarded")
    assert "spam filter" in table.reason("spam")
    assert "size limit" in table.reason("huge")
    assert place.text("z") == "Fine\n"


def test_a_reply_that_comes_in_parts_is_read_to_its_end(place, table):
    pages = {f"note/{number}": f"{number}" * 3000 + "\n" for number in range(4)}
    table.start_with(pages)
    place.wiki.configure("$wgAPIMaxResultSize = 5000;")
    fresh = Table(place.backend())
    calls = record_calls(fresh.backend, "read")
    assert fresh.sync().complete
    assert (fresh.world, calls) == (pages, ["read"])


def test_a_page_moved_and_edited_is_recognised(place, table):
    table.start_with({MIRA: sheet(Strong=10)})
    place.move(MIRA, "character/Mira Voss")
    place.edit("character/Mira Voss", sheet(Strong=30))
    assert table.sync().complete
    assert table.changes[0].moved_to == "character/mira-voss"
    table.start_with({"character/mira-voss": sheet(Strong=35)})
    assert place.text("character/Mira Voss") == "Strong 35\n"
    assert table.backend.url("character/mira-voss").endswith("/character/Mira_Voss")


def test_titles_that_differ_only_in_case_stay_two_pages(place, table):
    place.edit("Notes", "One\n")
    place.edit("notes", "Two\n")
    table.sync()
    assert (table.world["notes"], sorted(table.world.values())) == ("One\n", ["One\n", "Two\n"])


def test_a_title_that_the_wiki_would_change_writes_no_other_page(place, table):
    for backend, page_id in (
        (table.backend, "a#b"),
        (table.backend, "a|b"),
        (WikiPlace(place.wiki, "talk:x").backend(), "start"),
    ):
        with pytest.raises(Refused, match="cannot have a page called"):
            backend.write(Edit(page_id, "Text\n", None, "", "abcd"))
    assert table.backend.listing() == {}


def test_a_picture_from_elsewhere_on_the_wiki_comes_down(place, table):
    WikiPlace(place.wiki, "elsewhere").backend().upload("map.png", picture("green"))
    name = MediaWikiNaming(place.campaign).file("Elsewhere-map.png")
    place.edit(MIRA, f"Picture {name}\n")
    table.sync()
    assert table.album == {name: picture("green")}


def test_a_private_wiki_works(place, table):
    place.wiki.configure("$wgGroupPermissions['*']['read'] = false;")
    table.album["mira.png"] = picture()
    table.start_with({MIRA: "Picture mira.png\n"})
    table.backend._api.web.cookies.clear()
    assert table.backend.download("mira.png") == picture()
