"""Pages as people type them."""

import pytest

from tests.wiki_sync.markup.strategies import DOKUWIKI, MEDIAWIKI, PAGE
from wiki_sync.markup import images, links, plain
from wiki_sync.markup.blocks import (
    Code,
    Emphasis,
    Foreign,
    Gap,
    Heading,
    Image,
    Infobox,
    Item,
    Line,
    Link,
    Literal,
    Marked,
    Opaque,
    Parameter,
    Strong,
    Url,
    Verbatim,
)

BIG = ("Big 10",)
LINK = "[[Saltmarch/start|a]]"


def cells(table):
    return [[plain(cell.content) for cell in row.cells] for row in table.rows]


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("===== Traits ==", [Heading(("Traits",), 2)]),
        ("  ====Traits====  \r\n", [Heading(("Traits",), 3)]),
        ("===== Traits", [Heading(("Traits",), 2)]),
        ("== 50%% **a** ==\nb %%", [Heading(("50%% **a**",), 5), Line(("b %%",))]),
        *(
            (f"{bullet}Big 10", [Item(BIG)])
            for bullet in ("  * ", "  *", " * ", "* ", "- ", "\t* ", "\xa0\xa0*\xa0")
        ),
        ("\ufeff  - Big 10\r\n\t\t* Big 10\r\n", [Item(BIG, ordered=True), Item(BIG, 2)]),
        (" * Big 10\n  * Big 10\n * Big 10", [Item(BIG), Item(BIG, 2), Item(BIG)]),
        ("  **By:** Ann", [Line((Strong(("By:",)), " Ann"))]),
        ("  ***By:** Ann", [Item((Strong(("By:",)), " Ann"))]),
        ("-5 points", [Line(("-5 points",))]),
        ("> Big 10", [Line(BIG, 1)]),
        ("a\n \t\n\nb", [Line(("a",)), Gap(), Line(("b",))]),
        ("<code text>\r\n  * Big 10\r\n</code>\r\na", [Verbatim("  * Big 10"), Line(("a",))]),
        ("  one\n  two\n  * Big 10", [Verbatim("one\ntwo"), Item(BIG)]),
        ("<nowiki>\n  * Big 10\n</nowiki>", [Line((Literal("\n  * Big 10\n"),))]),
        ("<!--\n  * Big 10\n-->", [Opaque("<!--\n  * Big 10\n-->")]),
        ("<code>\n  * Big 10", [Line(("<code>",)), Item(BIG)]),
        ("~~NOTOC~~\n----\n{{tag>a}}", [Opaque("~~NOTOC~~"), Opaque("----"), Opaque("{{tag>a}}")]),
    ],
)
def test_dokuwiki_blocks(text, blocks):
    assert DOKUWIKI.parse(text, PAGE) == blocks


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("== Traits ===", [Heading(("Traits",), 2)]),
        ("==Traits== <!-- a = b -->\r\n", [Heading(("Traits",), 2)]),
        ("== '''Traits'''", [Heading((Strong(("Traits",)),), 2)]),
        ("= 5 points", [Line(("= 5 points",))]),
        *((f"{bullet}Big 10", [Item(BIG)]) for bullet in ("*", "*\t", "*\xa0", "\t* ", "<!-- a -->* ")),
        ("\ufeff# Big 10\r\n#* Big 10\r\n*: Big 10", [Item(BIG, ordered=True), Item(BIG, 2), Item(BIG, 2)]),
        (": Big 10", [Line(BIG, 1)]),
        (" * Big 10\n two\na", [Verbatim("* Big 10\ntwo"), Line(("a",))]),
        ("<PRE>\n* a &lt; b\n</PRE>", [Verbatim("* a < b")]),
        ('<syntaxhighlight lang="c">\n* a\n</syntaxhighlight>', [Verbatim("* a")]),
        ("<nowiki>\n* Big 10\n</nowiki>", [Line((Literal("\n* Big 10\n"),))]),
        ("* Big 10<!-- was\n* Big 5 -->", [Item(("Big 10", Foreign("<!-- was\n* Big 5 -->")))]),
        ("<!-- never closed\n* Big 10", [Opaque("<!-- never closed\n* Big 10")]),
        ("[[Category:A]] __TOC__\n{{stub}}", [Opaque("[[Category:A]] __TOC__"), Opaque("{{stub}}")]),
        ("{{Box|By=Ann}}", [Infobox("Box", (Parameter(("Ann",), "By"),))]),
        ("{{Box\n* Big 10", [Line(("{{Box",)), Item(BIG)]),
    ],
)
def test_mediawiki_blocks(text, blocks):
    assert MEDIAWIKI.parse(text, PAGE) == blocks


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("**a //b//** ''c %%**%%''", (Strong(("a ", Emphasis(("b",)))), " ", Code("c **"))),
        ("Strong 30**, 30//0", ("Strong 30**, 30//0",)),
        ("a\\\\ b", ("a\nb",)),
        ("(see https://a.org/b//c).", ("(see ", Url("https://a.org/b//c"), ").")),
        ("[[Old-Harl#traits]]", (Link("character/old-harl", "", "traits"),)),
        ("[[..:element:Tide-Guild | the guild]]", (Link("element/tide-guild", "the guild"),)),
        ("[[saltmarch:Höuse Rules]]", (Link("hoeuse-rules"),)),
        ("[[#top|a]]", (Link(PAGE, "a", "top"),)),
        (
            "[[wp>Tide|tides]] [[other:start]]",
            (Foreign("[[wp>Tide|tides]]", "tides"), " ", Foreign("[[other:start]]", "other:start")),
        ),
        ("{{ :saltmarch:art:Mira.JPG?nolink&200x100 |Mira}}", (Image("mira.jpg", "Mira", 200),)),
        ("{{map.png}}", (Image("dw.saltmarch-3acharacter-3amap-2epng.png"),)),
        ("{{wiki:rules.pdf|Rules}}", (Foreign("{{wiki:rules.pdf|Rules}}", "Rules"),)),
        ("<del>Big 10</del>((old))", (Marked("del", ("Big 10",)), Foreign("((old))", " (old)"))),
    ],
)
def test_dokuwiki_content(text, content):
    assert DOKUWIKI.parse(text, PAGE) == [Line(content)]


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("'''''a''' b''", (Emphasis((Strong(("a",)), " b")),)),
        ("'''a ''b''' c''", (Strong(("a ", Emphasis(("b",)))), Emphasis((" c",)))),
        ("<b>By:</b> '''Ann", (Strong(("By:",)), " ", Strong(("Ann",)))),
        ("a<br />b&nbsp;&minus;5 &copy", ("a\nb\xa0−5 &copy",)),
        (
            "[https://a.org/?a&copy=1 a ''b''] https://a.org.",
            (Url("https://a.org/?a&copy=1", "a b"), " ", Url("https://a.org"), "."),
        ),
        ("[[../old-harl#Traits]]", (Link("character/old-harl", "", "Traits"),)),
        ("[[saltmarch/Element/Tide_Guild|the '''guild''']]", (Link("element/tide-guild", "the guild"),)),
        ("[[Main Page]]", (Foreign("[[Main Page]]", "Main Page"),)),
        (f"[[image:saltmarch-mira.jpg|thumb|200px|left|See {LINK}]]", (Image("mira.jpg", "See a", 200),)),
        ("[[File:Old map.png|alt=Coast]]", (Image("mw.-4fld-5fmap-2epng.png", "Coast"),)),
        (
            "a{{x|{{y}}}}<ref name=n>b</ref>",
            ("a", Foreign("{{x|{{y}}}}"), Foreign("<ref name=n>b</ref>", " (b)")),
        ),
    ],
)
def test_mediawiki_content(text, content):
    assert MEDIAWIKI.parse(text, PAGE) == [Line(content)]


def test_dokuwiki_cells_end_at_bars_outside_links_and_nowiki():
    [table] = DOKUWIKI.parse("^A^ B ^\r\n| [[start|a]] | %%|%% |  \r\n| | open", PAGE)
    assert cells(table) == [["A", "B"], ["a", "|"], ["", "open"]]
    assert [(row.line, row.cells[0].header) for row in table.rows] == [(1, True), (2, False), (3, False)]


def test_mediawiki_cells_in_both_styles_with_attributes():
    text = (
        '{| class="wikitable"\n|+ Caption\n! scope="col" | A !! B\n|- style="x"\n'
        f'| align="left" | {LINK} || {{{{t|x}}}}b\n|-\n|-\n|one\ntwo\n\n<!-- | no -->\n |\n|}}\nafter'
    )
    table, after = MEDIAWIKI.parse(text, PAGE)
    assert cells(table) == [["A", "B"], ["a", "b"], ["one\ntwo", ""]]
    assert [cell.line for row in table.rows for cell in row.cells] == [3, 3, 5, 5, 8, 12]
    assert text[slice(*table.rows[2].span)] == "|-\n|one\ntwo\n\n<!-- | no -->\n |"
    assert after == Line(("after",))


def test_a_table_within_a_cell_adds_no_rows():
    [table] = MEDIAWIKI.parse("{|\n| a\n{|\n|-\n| x\n|}\n| b\n|}", PAGE)
    assert cells(table) == [["a\n{|\n|-\n| x\n|}", "b"]]


def test_an_unclosed_table_ends_at_the_next_heading():
    table, *rest = MEDIAWIKI.parse("{|\n| a\n\n== Traits ==\n* Big 10\n{|\n| b\n|}", PAGE)
    assert cells(table) == [["a"]]
    assert rest[:3] == [Gap(), Heading(("Traits",), 2), Item(BIG)]


def test_an_infobox_over_many_lines_has_each_value_in_its_place():
    text = (
        "{{Infobox character\r\n | Created by = Ann\r\n"
        f" | Faction = {LINK} <!-- | x = y -->\r\n | Age =\r\n}}}}"
    )
    [box] = MEDIAWIKI.parse(text, PAGE)
    assert box.name == "Infobox character"
    assert [(part.name, part.line, text[slice(*part.inner)]) for part in box.parameters] == [
        ("Created by", 2, "Ann"),
        ("Faction", 3, f"{LINK} <!-- | x = y -->"),
        ("Age", 4, ""),
    ]


def test_links_and_pictures_are_found_within_styles_and_tables():
    blocks = DOKUWIKI.parse("**[[old-harl]]**\n| //{{saltmarch:art:a.png}}// | [[..:start]] |", PAGE)
    assert links(blocks) == [Link("character/old-harl"), Link("start")]
    assert images(blocks) == [Image("a.png")]


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        ("[[File:a.png|", "]]"),
        ("{{a|b=", "}}"),
        ("((", "))"),
        ("<s>", "</s>"),
        ("[http://a ", "]"),
        ("**//", "//**"),
    ],
)
def test_deep_nesting_does_not_overflow_the_stack(markup, opener, closer):
    text = opener * 1500 + "x" + closer * 1500
    [block] = markup.parse(text, PAGE)
    assert block.span == (0, len(text))
