"""What we write, and how we read links, checked against the wikis' own renderers."""

import random
from html.parser import HTMLParser
from urllib.parse import parse_qs, unquote, urlsplit

from tests.wiki_sync.markup.strategies import FRAGMENTS, PAGE
from wiki_sync.markup import links, markup_for, plain
from wiki_sync.markup.blocks import (
    Cell,
    Code,
    Emphasis,
    Gap,
    Heading,
    Item,
    Line,
    Link,
    Row,
    Strong,
    Table,
    Url,
)

AWKWARD = [
    *("30//0 and 5//1", "Strong 30*, Big 10**", "~~~~", "{{subst:Main Page}}", "[[A (b)|]]"),
    *("a | b || c ^ d !! e",),
    *("  indented", "* starred", "  - dashed", "# hashed", "; a : b", "> quoted", "= x =", "a == b =="),
    *("{| t", "----"),
    *("see http://example.org/a or www.example.org", "<a@example.org>", "</nowiki>**x**"),
    *("<b>x</b> <!-- y -->",),
    *("&amp; &lt;", "8-) :-( m( ^_^ LOL FIXME :!:", "(a) (c) (r) <= =>", "100%% %%", "((note))", "\\\\ a"),
    *(":::",),
    *("__TOC__ ~~NOTOC~~", "a]] [[b", "{{x.png}}", "''a'' '''b'''", "#REDIRECT [[A]]"),
    *("-{a}-", "8-)8-)", "éwww.a.org __mailto:a", "\\\\host\\share"),
]
# DokuWiki's typography keeps the meaning, so we leave it alone.
TYPOGRAPHY = str.maketrans(
    {
        "“": '"',
        "”": '"',
        "‘": "'",
        "’": "'",
        "–": "--",
        "—": "---",
        "…": "...",
        "→": "->",
        "×": "x",
        "\u2060": "",
    }
)
VOID = {"br", "img", "hr", "input", "meta", "link"}


class Rendered(HTMLParser):
    """Each element of a rendered page as (tag, words, tags within it, attributes), in closing order."""

    def __init__(self, html):
        super().__init__()
        self.elements, self._open = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        for _, _, within, _ in self._open:
            within.append(tag)
        if tag not in VOID:
            self._open.append((tag, [], [], dict(attrs)))

    def handle_data(self, data):
        for _, words, _, _ in self._open:
            words.append(data)

    def handle_endtag(self, tag):
        if tag not in VOID and self._open:
            tag, words, within, attributes = self._open.pop()
            self.elements.append(
                (
                    tag,
                    seen("".join(words)),
                    [t for t in within if t not in ("div", "span", "abbr")],
                    attributes,
                )
            )

    def shown(self, *tags):
        return [(words, within) for tag, words, within, _ in self.elements if tag in tags]


def seen(text):
    return " ".join(text.translate(TYPOGRAPHY).split())


def samples():
    chance = random.Random(1)
    fragments = [fragment for fragment in FRAGMENTS if fragment != "\n"]
    mixed = ("".join(chance.choices(fragments, k=chance.randint(1, 5))) for _ in range(300))
    return [text for text in (*AWKWARD, *mixed) if seen(text)]


def publish(wiki, campaign, text):
    """Saving must not change the text, as MediaWiki does when it expands a signature."""
    text = text.rstrip()
    wiki.edit_by_hand(campaign, PAGE, text)
    assert wiki.text(campaign, PAGE) == text
    return Rendered(wiki.html(campaign, PAGE))


def render(wiki, campaign, blocks):
    return publish(wiki, campaign, markup_for(wiki.kind, campaign).render(blocks))


def test_text_stays_text_in_lines_items_and_cells(wiki, campaign_name):
    texts = samples()
    blocks = [block for text in texts for block in (Line((text,)), Gap())]
    blocks += [*(Item((text,)) for text in texts), Gap()]
    blocks.append(
        Table(tuple(Row((Cell((text,), header=True), Cell((text,)), Cell(("x",)))) for text in texts))
    )
    page = render(wiki, campaign_name, blocks)
    expected = [(seen(text), []) for text in texts]
    assert page.shown("p") == expected
    assert page.shown("li") == expected
    assert page.shown("th") == expected
    assert page.shown("td")[::2] == expected


def test_text_stays_text_in_headings(wiki, campaign_name):
    texts = samples()
    page = render(wiki, campaign_name, [Heading((text,), 4) for text in texts])
    headings = [words.removesuffix("[edit]").strip() for words, _ in page.shown("h4")]
    assert headings == [seen(text) for text in texts]


def test_text_stays_text_in_labels_and_styles(wiki, campaign_name):
    texts = samples()
    kinds = [
        (lambda text: Link("start", text), ["a"]),
        (lambda text: Url("https://example.org/", text), ["a"]),
        (lambda text: Strong((text,)), ["b" if wiki.kind == "mediawiki" else "strong"]),
        (lambda text: Emphasis((text,)), ["i" if wiki.kind == "mediawiki" else "em"]),
        (Code, ["code"]),
    ]
    contents = [((text, make(text), text), tags) for text in map(str.strip, texts) for make, tags in kinds]
    page = render(wiki, campaign_name, [Item(content) for content, _ in contents])
    shown = [(words.replace(" ", ""), tags) for words, tags in page.shown("li")]
    assert shown == [(seen(plain(content)).replace(" ", ""), tags) for content, tags in contents]


TARGETS = {
    "dokuwiki": "old-harl|Old Harl|.old-harl|.:old-harl|..:start|..start|..:..:CAMP:start|~notes"
    "|:CAMP:a_b|CAMP:|CAMP;x"
    "|CAMP:Élan Über (x)#Top|CAMP:a/b|CAMP:straße?do=edit|CAMP:Ζωή"
    "|CAMP::a:.:b|..:..:start|:start|element:tide-guild",
    "mediawiki": "../old-harl|../../start|/notes|/notes/|../|CAMP/House_rules"
    "|:CAMP/House  Rules#Top|CAMP/a%20b"
    "|CAMP/Ζωή|CAMP/Tom &amp; Jo|Main Page|Talk:CAMP/start|old-harl",
}


def test_links_lead_where_the_wiki_leads_them(wiki, campaign_name):
    markup = markup_for(wiki.kind, campaign_name)
    if wiki.kind == "mediawiki":
        wiki.configure("$wgNamespacesWithSubpages[NS_MAIN] = true;")
    lines = [f"[[{target}|x]]" for target in TARGETS[wiki.kind].replace("CAMP", campaign_name).split("|")]
    page = publish(wiki, campaign_name, "\n".join(lines))
    theirs = []
    for tag, _, _, attributes in page.elements:
        if tag == "a":
            address = urlsplit(attributes["href"])
            query = parse_qs(address.query)
            [title] = query.get("id") or query.get("title") or [unquote(address.path.partition(".php/")[2])]
            theirs.append([page_id] if (page_id := markup.naming.page_id(title)) else [])
    assert [] in theirs
    assert ["character/old-harl"] in theirs
    assert [[link.page for link in links(markup.parse(line, PAGE))] for line in lines] == theirs
