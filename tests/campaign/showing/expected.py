"""For each page in `cases/`: a pattern for its HTML, words that find it, and parts of its export."""

import re
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("cases")


class Right(NamedTuple):
    html: str
    found_by: str = ""
    exported: str = ""


def cells(*words):
    return "<tr>" + "".join(f"<td[^>]*>{each}</td>" for each in words) + "</tr>"


def link(href, label):
    return f'<a href="[^"]*{href}[^"]*"[^>]*>{label}</a>'


SUPER_AND_SUB = Right("H<sub>2</sub>O and 10<sup>3</sup>", exported="H<sub>2</sub>O and 10<sup>3</sup>")
SECTIONS = Right(
    f'{link("#far-shore", "below")}.*{link("mira-voss#traits", "her traits")}.*<h2 id="far-shore">'
)
UNDERLINED = Right("A <u>marked</u> rope")
RIGHT = {
    "animated-gif.doku": Right('<img src="[^"]*moving.gif"'),
    "blockquote.wiki": Right(
        "Before</p><blockquote><p>Quoted words</p></blockquote><p>After", "", "> Quoted"
    ),
    "cell-alignment.doku": Right('<td class="align-right">right</td><td class="align-center">mid'),
    "combined-styles.doku": Right("<strong><u><em><code>mixed</code></em></u></strong>"),
    "definition-list-one-line.wiki": Right(
        "<strong>Neap</strong></p><blockquote[^>]*><p>a weak tide", "dunlin"
    ),
    "definition-list.wiki": Right("<strong>Ebb</strong></p><blockquote[^>]*><p>water going out"),
    "email-link.doku": Right(f"to {link('mailto:pilot@example.org', 'pilot@example.org')} now"),
    "emoji-title.doku": Right("Body", "🐙🌊"),
    "external-picture.doku": Right(link("http://example.org/gull.gif", "gull.gif")),
    "file-block-name.doku": Right("song.txt</p><pre><code>la la", "song", "`song.txt`"),
    "gallery.wiki": Right(
        'mira.jpg.*"caption">Envoy cormorant<.*harl.jpg.*"caption">Pilot<', "cormorant", "*Envoy cormorant*"
    ),
    "heading-in-indented-code.doku": Right("<pre><code>===== Harbour =====</code></pre><p>Done"),
    "html-block.doku": Right("&lt;b&gt;hiwords&lt;/b&gt;.*&lt;p&gt;blockwords", "hiwords", "hiwords"),
    "indented-replies.wiki": Right("Said</p><blockquote[^>]*><p>reply</p><blockquote[^>]*><p>again"),
    "info-macro.doku": Right('class="unshown"[^>]*>INFO:syntaxmodes|<td>listblock</td>'),
    "inline-template.wiki": Right(
        "The fee is (7 silver coins|<[^>]*unshown[^>]*>Coins: 7</.*>) a head", "", "7"
    ),
    "interwiki-link.doku": Right(
        f"{link('en.wikipedia.org/wiki/Tide', 'Tide')} and {link('dokuwiki.org/syntax', 'the manual')}"
    ),
    "italic-then-apostrophe-in-infobox.wiki": Right("Petrel</a>(</em><em>)?'</em>s deck", "razorbill"),
    "italic-then-apostrophe.wiki": Right("The <em>Petrel'</em>s mast broke.*<strong>all</strong>"),
    "link-outside-campaign.doku": Right(link("wiki:outside", "the outside page"), "", "wiki:outside)"),
    "link-outside-campaign.wiki": Right(link("Main.Page", "the front"), "", "Main_Page)"),
    "link-to-missing-page.doku": Right('class="missing"[^>]*>nowhere'),
    "link-unlabelled.doku": Right(r">Harl's boat \(old\) &amp; café<", "café"),
    "list-in-table-cell.wiki": Right("<td><ul><li>salt</li><li>rope</li></ul></td>", "", "• salt<br>• rope"),
    "list-item-continued.wiki": Right("<ol><li>a<br>more on a</li><li>b</li></ol>"),
    "mailto-link.wiki": Right(f"to {link('mailto:pilot@example.org', 'the pilot')}"),
    "media-link.wiki": Right(f"{link('mira.jpg', 'the portrait')} or {link('File.*mira.jpg', 'its page')}"),
    "nested-quotes.doku": Right("<blockquote><p>No</p><blockquote><p>Yes", "", "> No\n>\n> > Yes"),
    "pdf-and-video.doku": Right(f"{link('rules.pdf', 'The rulebook')} and {link('clip.mp4', 'A clip')}"),
    "php-block.doku": Right("echo 'phpwords';", "phpwords", "phpwords"),
    "picture-alignment.doku": Right('class="figure align-right"><img'),
    "picture-as-link.doku": Right(link("http://example.org", "<img[^>]*mira.jpg[^>]*>")),
    "picture-linkonly.doku": Right(link("mira.jpg", "mira.jpg")),
    "picture-with-link.wiki": Right(link("http://example.org/", "<img[^>]*mira.jpg[^>]*>")),
    "rule-in-export.doku": Right("<hr>", "", "Above\n\n---\n\nBelow"),
    "search-vowelled-arabic.doku": Right("السَّفِينَةُ", "السفينة"),
    "section-link-unlabelled.doku": Right(link("#far-shore", "Far shore")),
    "section-link-unlabelled.wiki": Right(link("#far-shore", "#Far shore")),
    "section-link.doku": SECTIONS,
    "section-link.wiki": SECTIONS,
    "struck-out-text.doku": Right("is <del>five</del> nine", "", "is ~~five~~ nine"),
    "struck-out-text.wiki": Right("is <del>five</del> <del>six</del> nine", "", "is ~~five~~ ~~six~~ nine"),
    "superscript-subscript.doku": SUPER_AND_SUB,
    "superscript-subscript.wiki": SUPER_AND_SUB,
    "table-caption.wiki": Right("<caption>Ferry fares</caption>", "fares", "**Ferry fares**"),
    "table-colspan-header.wiki": Right('<th colspan="3">Tolls', "", "| Tolls |  |  |"),
    "table-colspan.wiki": Right('<td colspan="2">wide</td><td>last', "", "| wide |  | last |"),
    "table-row-trailing-break.doku": Right(cells("Toll", "three puffins")),
    "table-rowspan.wiki": Right('<td rowspan="2">tall', "", "| tall | 1 |\n|  | 2 |"),
    "template-in-infobox.wiki": Right("costs (7 silver coins|<[^>]*>Coins: 7</.*>) a day", "guillemot", "7"),
    "thumbnail-caption.wiki": Right('"caption">Envoy fulmar<', "fulmar", "*Envoy fulmar*"),
    "typography.doku": Right("a → b – c 640×480 © “said”"),
    "underline.doku": UNDERLINED,
    "underline.wiki": UNDERLINED,
    "www-link.doku": Right(f"See {link('http://www.example.org', 'www.example.org')} now"),
}


def dialect_of(name):
    return "dokuwiki" if name.endswith(".doku") else "mediawiki"


def text_of(name, campaign="saltmarch"):
    text = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    return text.replace("saltmarch", campaign).replace("Saltmarch", campaign.capitalize())


def shows(html, name):
    return re.search(RIGHT[name].html, html, re.DOTALL)
