"""Our words, links and cells beside each real wiki's own, over generated markup and DokuWiki's manual."""

import random
import re
from collections import Counter
from html import unescape
from pathlib import Path

import pytest

from tests.campaign.showing.test_own_reading import RESOLVER
from tests.wiki_sync.markup.test_real_wikis import Rendered
from wiki_sync.markup import markup_for, to_html
from wiki_sync.markup.addresses import WikiAddresses
from wiki_sync.markup.from_html import from_html
from wiki_sync.markup.seen import as_seen

WORDS = ["salt", "Harl's boat", "Ünder 龍", "nine coins", "3 to 4", "tar, rope"]
SHARED = ["{}", "{}", "<del>{}</del>", "<sup>{}</sup>", "<sub>{}</sub>", "<nowiki>''{}''</nowiki>"]
SPANS = {
    "dokuwiki": [
        *("**{}**", "//{}//", "__{}__", "''{}''", "**//{}//**", "a\\\\ {}", "[[nowhere|{}]]", "[[{}]]"),
        *("[[wiki:syntax|{}]]", "[[https://a.org/b|{}]]", "[[wp>{}]]", "[[a@b.org|{}]]", "www.a.org {}"),
        *("[[#{}]]", "{{{{wiki:rules.pdf|{}}}}}", "<del>[[start|{}]]</del>"),
    ],
    "mediawiki": [
        *("'''{}'''", "''{}''", "<u>{}</u>", "<s>{}</s>", "<code>{}</code>", "'''''{}'''''", "a<br>{}"),
        *("[[Nowhere|{}]]", "[[{}]]", "[[#{}]]", "[https://a.org/b {}]", "[mailto:a@b.org {}]", "&amp; {}"),
        *("<small>{}</small>", "{}<!-- no -->", "[[:Category:Boats|{}]]"),
    ],
}
BLOCKS = {
    "dokuwiki": [
        *("@\n@", "  * @\n    - @\n  * @", "> @\n>> @\n> @", "==== Heading ====\n@", "@\n\n----\n\n@"),
        *("^ @ ^ @ ^\n| @ | @ |", "^ @ ^^ @ ^\n| @ | @ ||\n| ::: | @ | @ |", "<code>\n**a** b\n</code>"),
    ],
    "mediawiki": [
        *("@\n@", "* @\n*# @\n* @", "@\n: @\n:: @", "=== @ ===\n@", "# @\n#: @\n# @", "; term\n: @"),
        *("<blockquote>@</blockquote>", "{|\n|+ @\n! @ !! @\n|-\n| @ || @\n|}", "The ''Petrel'''s mast"),
        *('{|\n| colspan="2" | @ || rowspan=2 | @\n|-\n| @\n|\n* @\n* @\n|}', "<pre>\n''a'' b\n</pre>"),
    ],
}


def generated(kind, count):
    chance = random.Random(12)

    def line(_):
        spans = chance.choices(SHARED + SPANS[kind], k=chance.randint(1, 3))
        return " ".join(span.format(chance.choice(WORDS)) for span in spans)

    return "\n\nAnd.\n\n".join(
        re.sub("@(?!b.org)", line, each) for each in chance.choices(BLOCKS[kind], k=count)
    )


def reading(html):
    page = Rendered(f"<main>{html}</main>")
    squeezed = [(tag, words.replace(" ", ""), attributes) for tag, words, _, attributes in page.elements]
    return {
        "words": re.findall(r".{1,60}", squeezed[-1][1]),
        "links": [words for tag, words, _ in squeezed if tag == "a"],
        "struck": [words for tag, words, _ in squeezed if tag in ("del", "s")],
        "cells": [
            (tag, words, attributes.get("colspan", "1"), attributes.get("rowspan", "1"))
            for tag, words, attributes in squeezed
            if tag in ("td", "th")
        ],
    }


def our_two_ways(wiki, campaign, text):
    """The wiki's HTML, then ours from the markup, and ours from the wiki's HTML."""
    wiki.edit_by_hand(campaign, "sample", text)
    theirs, markup = wiki.html(campaign, "sample"), markup_for(wiki.kind, campaign)
    read = (markup.parse(text, "sample"), from_html(theirs, WikiAddresses(markup.naming, "sample", ())))
    return theirs, *(to_html(as_seen(blocks, markup), RESOLVER) for blocks in read)


def test_generated_markup_says_what_the_wiki_says(wiki, campaign_name):
    bare = "~~NOTOC~~" if wiki.kind == "dokuwiki" else "__NOTOC__ __NOEDITSECTION__"
    theirs, parsed, rendered = our_two_ways(wiki, campaign_name, f"{bare}\n\n{generated(wiki.kind, 200)}")
    for aspect, right in reading(theirs).items():
        assert len(right) > 30
        assert reading(parsed)[aspect] == right
        assert reading(rendered)[aspect] == right


def test_no_word_of_dokuwikis_syntax_page_is_lost(dokuwiki, campaign_name):
    manual = Path("/var/lib/dokuwiki/data/pages/wiki/syntax.txt")
    if not manual.exists():
        pytest.skip("needs the manual that Debian's dokuwiki comes with")
    # The feed would have the wiki call another site.
    text = "~~NOTOC~~\n" + re.sub(r"(?m)^\{\{rss>.*", "", manual.read_text(encoding="utf-8"))
    theirs, parsed, rendered = our_two_ways(dokuwiki, campaign_name, text)

    def words(html):
        text = unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?span[^>]*>", "", html)))
        return Counter(re.findall(r"[a-z]{3,}", text))

    assert words(theirs).total() > 2000
    assert words(theirs) - words(rendered) == {}
    without_plugin = re.sub(r"(?s)<h2[^>]*id=\"syntax_plugins.*", "", theirs)
    assert words(without_plugin) - words(parsed) == {}
    assert reading(rendered)["cells"] == reading(parsed)["cells"] == reading(theirs)["cells"]
