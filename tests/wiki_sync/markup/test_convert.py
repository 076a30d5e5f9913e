from tests.wiki_sync.markup.strategies import DOKUWIKI, MEDIAWIKI, PAGE
from wiki_sync.markup import convert


def test_markup_with_no_counterpart_is_listed_and_kept_as_text():
    assert convert("~~NOTOC~~\n----\nA **b((c))** [[wp>Tide]]", PAGE, DOKUWIKI, MEDIAWIKI) == (
        "<pre>\n~~NOTOC~~\n</pre>\n----\nA '''b (c)''' wp>Tide\n<pre>\n((c))\n[[wp&gt;Tide]]\n</pre>\n",
        [(1, "~~NOTOC~~"), (3, "((c))"), (3, "[[wp>Tide]]")],
    )


def test_an_infobox_becomes_fields():
    text = "{{Infobox\n| Created by = Ann\n| Age =\n| unnamed\n}}"
    assert convert(text, PAGE, MEDIAWIKI, DOKUWIKI) == (
        "  * **Created by:** Ann\n<code>\n| unnamed\n</code>\n",
        [(4, "| unnamed")],
    )


def test_a_caption_and_a_link_in_a_heading_are_not_dropped():
    text = '== [[Saltmarch/start|Home]] ==\n{| class="wikitable"\n|+ Bids\n| a\n|}'
    assert convert(text, PAGE, MEDIAWIKI, DOKUWIKI) == (
        "===== Home =====\n<code>\n== [[Saltmarch/start|Home]] ==\n</code>\n"
        "| a |\n<code>\n|+ Bids\n</code>\n",
        [(1, "== [[Saltmarch/start|Home]] =="), (3, "|+ Bids")],
    )


def test_a_comment_beside_a_value_does_not_become_part_of_it():
    assert convert("* Big 10 <!-- was 5 -->\n* Tall 5\n\nA", PAGE, MEDIAWIKI, DOKUWIKI) == (
        "  * Big 10\n  * Tall 5\n<code>\n<!-- was 5 -->\n</code>\n\nA\n",
        [(1, "<!-- was 5 -->")],
    )


def test_a_page_that_stays_in_its_markup_is_untouched(markup):
    assert convert("a((b)) {{c}}\r\n", PAGE, markup, markup) == ("a((b)) {{c}}\r\n", [])
