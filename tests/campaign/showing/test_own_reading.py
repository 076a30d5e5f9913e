"""Ordinary markup is shown rightly with no wiki to ask: on the folder record, and while the wiki is down."""

import io
import re

import pytest
from PIL import Image

from app.campaign.backups.export_markdown import MarkdownFile
from tests.campaign.showing.expected import FOLDER, RIGHT, dialect_of, shows, text_of
from wiki_sync.markup import Resolver, images, markup_for, to_html
from wiki_sync.markup.addresses import WikiAddresses
from wiki_sync.markup.content import changed_block
from wiki_sync.markup.from_html import from_html
from wiki_sync.markup.seen import anchor, as_seen, passages
from wiki_sync.places.titles import SiteWords

RESOLVER = Resolver(
    link=lambda link: f"/{link.page}#{anchor(link.anchor)}",
    picture=lambda image: f"/{image.file}",
    wiki=lambda node: f"https://wiki.test/{getattr(node, 'title', '').replace(' ', '_')}",
    is_missing=lambda link: link.page == "nowhere",
)
SVG = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><script>alert(1)</script></svg>"""


def seen(dialect, text, site=None):
    markup = markup_for(dialect, "saltmarch")
    markup.naming.site = site or SiteWords()
    return markup, as_seen(markup.parse(text, "sample"), markup)


def test_every_case_has_its_right_result():
    assert {path.stem for path in FOLDER.glob("*.txt")} == RIGHT.keys()


@pytest.mark.parametrize("name", RIGHT)
def test_a_case_is_shown_and_exported_rightly(name):
    markup, blocks = seen(dialect_of(name), text_of(name))

    def typeset(node):
        return (markup.typeset(node) if isinstance(node, str) else node,)

    assert shows(to_html([changed_block(block, typeset) for block in blocks], RESOLVER), name)
    assert RIGHT[name].exported in MarkdownFile("a.md", str, str, RESOLVER.wiki).text(blocks)


def test_a_wiki_has_its_own_words_for_pictures_and_categories():
    german = SiteWords(("Datei", "Bild"), ("Kategorie",), {"thumbnail": ("mini",), "right": ("rechts",)})
    _, blocks = seen("mediawiki", "Da. [[Datei:X.jpg|mini|rechts|Mira]]\n[[Kategorie:Leute]]", german)
    [image] = images(blocks)
    assert (image.caption, image.align) == (("Mira",), "right")
    assert list(passages(blocks)) == [("", "Da. Mira")]


def test_each_passage_has_the_id_of_its_heading():
    _, blocks = seen("dokuwiki", "a\n== Über ==\n\nb\n\nc\n== Über ==\n  * d\n== 2. Day ==\ne")
    found = list(passages(blocks))
    assert found == [
        ("", "a"),
        ("ueber", "Über b"),
        ("ueber", "c"),
        ("ueber_2", "Über d"),
        ("day", "2. Day e"),
    ]
    assert all(f'id="{each}"' in to_html(blocks, RESOLVER) for each, _ in found[1:])


def test_what_stands_beside_a_fact_is_shown_too(saltmarch):
    saltmarch.edit_by_hand("character/mira-voss", "Navigation 18", "Navigation 18((learnt from gannets))")
    assert "learnt from gannets" in saltmarch["Ann"].html("character/mira-voss")


@pytest.mark.parametrize("line", ["She never trains in winter.", "  * Afraid of geese"])
def test_a_line_among_the_facts_that_is_none_is_shown_as_prose(saltmarch, line):
    saltmarch.edit_by_hand("character/mira-voss", "Navigation 18\n", f"Navigation 18\n{line}\n")
    prose = saltmarch["Ann"].json("character/mira-voss")["prose"]
    assert line.strip(" *") in prose
    assert "Navigation" not in prose


def test_a_plugin_under_a_list_of_facts_leaves_its_mark(saltmarch):
    saltmarch.edit_by_hand("character/mira-voss", "Navigation 18\n", "Navigation 18\n{{gallery>boats}}\n")
    assert '"Only the wiki can show this">gallery: boats<' in saltmarch["Ann"].html("character/mira-voss")


def test_nothing_of_a_wikis_html_gets_through_but_what_it_says():
    html = (
        '<p onclick="x()">a <script>x()</script><a class="external" href="javascript:x()">b</a> '
        '<span style="display: none">c</span><iframe title="A map" src="https://a.org"></iframe></p>'
        + "<div>" * 3000
        + "d"
    )
    blocks = from_html(html, WikiAddresses(markup_for("mediawiki", "saltmarch").naming, "sample", ()))
    assert re.sub(r" (title|rel)=\"[^\"]*\"", "", to_html(blocks, RESOLVER)) == (
        '<p>a b <a href="https://wiki.test/" class="unshown">A map</a></p><p>d</p>'
    )


def test_a_link_stops_being_missing_when_its_page_is_written(saltmarch):
    ann = saltmarch["Ann"]
    page = ann.do("write-note", title="Plans", text="See [](note/tides).")["page"]
    assert 'class="missing"' in ann.html(page)
    ann.do("write-note", title="Tides", text="High.")
    assert 'class="missing"' not in ann.html(page)
    assert ">Tides</a>" in ann.html(page)


def test_a_picture_that_moves_still_moves(saltmarch):
    saltmarch.campaign.pictures.keep("moving.gif", (FOLDER / "moving.gif").read_bytes())
    for width in (160, 1920):
        assert Image.open(io.BytesIO(saltmarch["Ann"].get(f"pictures/{width}/moving.gif").data)).n_frames > 1


def test_an_svg_is_served_where_it_can_run_nothing(saltmarch):
    saltmarch.campaign.pictures.keep("map.svg", SVG)
    reply = saltmarch["Ann"].get("pictures/640/map.svg")
    assert (reply.data, reply.mimetype) == (SVG, "image/svg+xml")
    assert {"sandbox", "default-src 'none'"} <= set(reply.headers["Content-Security-Policy"].split("; "))
