"""Pages that were typed on the real wikis, as the app's screen, search and export have them."""

import re

import pytest

from tests.campaign.publishing.test_export import exported
from tests.campaign.showing.expected import RIGHT, dialect_of, shows, text_of
from tests.durability.homes import Home

only_mediawiki = pytest.mark.parametrize("wiki", ["mediawiki"], indirect=True)
only_dokuwiki = pytest.mark.parametrize("wiki", ["dokuwiki"], indirect=True)


def settle(home):
    home.table.sync()
    home.table.campaign.showing.catch_up()
    return home.table["Ann"]


def found(person, words):
    return [hit["page"] for hit in person.json("search", q=words, wait=1)["results"]]


def template(wiki, name, text):
    wiki.api("edit", title=f"Template:{name}", text=text)


def test_every_case_is_shown_found_and_exported(home):
    names = {name.partition(".")[0]: name for name in RIGHT if dialect_of(name) == home.kind}
    if home.kind == "mediawiki":
        template(home.wiki, "Coins", "{{{1}}} silver coins")
    for page_id, name in names.items():
        home.by_hand.edit(page_id, text_of(name, home.table.name).replace("Sample", page_id))
    ann = settle(home)
    files = exported(ann)
    for page_id, name in names.items():
        html, right = ann.html(f"page/{page_id}"), RIGHT[name]
        assert shows(html, name), (name, html.partition('"prose">')[2][:600])
        assert "unshown" not in html, name
        assert not right.found_by or page_id in found(ann, right.found_by), name
        assert not right.exported or right.exported in files[f"Notes/{page_id}.md"].decode(), name


@only_mediawiki
def test_a_template_is_marked_until_the_wiki_has_shown_it_and_then_outlasts_the_wiki(home):
    template(home.wiki, "Fare", "{{{1}}} [[Main Page|guilders]]<script>x</script>")
    fields = {"''' Ann": "''' Ann\n* '''Wage:''' {{Fare|3}}"}
    home.edit("character/mira-voss", fields | {"== Traits ==": "She owes {{Fare|7}}.\n\n== Traits =="})
    home.table.campaign.wiki.sync_now()
    ann = home.table["Ann"]
    assert f'<a href="{home.table.campaign.wiki.url("character/mira-voss")}" class="unshown"' in ann.html(
        "character/mira-voss"
    )

    settle(home)
    home.wiki.stop()

    html = ann.html("character/mira-voss")
    assert "She owes 7 <a" in html
    assert "<dt>Wage</dt><dd>3 <a" in html
    assert "<script>x" not in html
    assert found(ann, "guilders") == ["character/mira-voss"]
    markdown = exported(ann)["Characters/Mira Voss.md"].decode()
    assert all(
        part in markdown for part in ("# Mira Voss", "**Wage:** 3 [guilders]", "owes 7 [", "Navigation")
    )


@only_mediawiki
def test_a_page_reads_while_the_wiki_is_down_and_is_rendered_when_it_is_back(home):
    template(home.wiki, "Weather", "Sleet")
    home.by_hand.edit("log", "= Log =\n\nToday: {{Weather}} again.")
    home.table.campaign.wiki.sync_now()
    home.wiki.stop()
    home.table.campaign.showing.catch_up()
    assert ">Weather</a> again." in home.table["Ann"].html("log")
    home.wiki.start()
    assert "Sleet again." in settle(home).html("log")


@only_mediawiki
def test_a_changed_template_is_asked_for_again(home, monkeypatch):
    template(home.wiki, "Tide", "Low")
    home.by_hand.edit("log", "= Log =\n\nIt is {{Tide}}.")
    assert "It is Low." in settle(home).html("log")
    template(home.wiki, "Tide", "High")
    monkeypatch.setattr("app.campaign.showing.asking.FRESH_SECONDS", 0)
    assert "It is Low." in home.table["Ann"].html("log")
    # The wiki may go on using a template's old text for a moment after it is saved.
    assert any("It is High." in settle(home).html("log") for _ in range(20))


@only_mediawiki
def test_pictures_keep_their_captions_in_the_wikis_rendering(home):
    template(home.wiki, "Sky", "Grey.")
    texts = [text_of(name, home.table.name) for name in ("gallery.wiki", "thumbnail-caption.wiki")]
    home.by_hand.edit("log", "\n".join([*texts, "{{Sky}}"]))
    html = settle(home).html("log")
    assert "Grey." in html
    assert shows(html, "gallery.wiki")
    assert shows(html, "thumbnail-caption.wiki")


def test_a_german_wiki_has_its_own_words(import_sample, campaign_name, mediawiki):
    mediawiki.configure("$wgLanguageCode = 'de';")
    home = Home(import_sample("saltmarch", campaign_name), mediawiki)
    home.try_to_connect()
    text = f"= Log =\n\nDa. [[Datei:{campaign_name}-mira.jpg|mini|Mira]]\n\n[[Kategorie:Leute]]"
    mediawiki.api("edit", title=mediawiki.title(campaign_name, "log"), text=text)
    home.table.campaign.wiki.sync_now()
    unasked = home.table["Ann"].json("log")["prose"]
    for prose in (unasked, settle(home).json("log")["prose"]):
        assert re.search('<img src="[^"]*/mira.jpg"[^>]*><span class="caption">Mira</span>', prose)
        assert not re.search("mini|Kategorie", prose)


@only_dokuwiki
def test_a_plugin_is_shown_without_repeating_the_facts(home):
    home.edit("character/mira-voss", {"===== Traits": "~~INFO:syntaxmodes~~\n\n===== Traits"})
    prose = settle(home).json("character/mira-voss")["prose"]
    assert "<td>listblock</td>" in prose
    assert not any(fact in prose for fact in ("Mira Voss", "Created", "Navigation", "Traits", "<img"))


@only_dokuwiki
def test_a_plugin_that_pulls_in_pages_shows_only_what_a_visitor_may_see(home):
    home.by_hand.edit("log", "====== Log ======\n\nA {{page>gm:plans}} B ~~INFO:syntaxmodes~~")
    assert "listblock" in settle(home).html("log")
    acl = home.wiki.folder / "conf/acl.auth.php"
    usual = acl.read_text()
    try:
        acl.write_text(f"{usual}\n{home.table.name}:*\t@ALL\t0\n{home.table.name}:*\t@user\t8\n")
        home.edit("log", {" B ": " C "})
        settle(home)
        html = home.table["Gita"].html("log")
    finally:
        acl.write_text(usual)
    assert "listblock" not in html
    assert ">page: gm:plans</a> C " in html
