"""Pages as people type them read as the clean form, and keep their style when they are patched."""

import datetime
from dataclasses import replace

import pytest

from app.games.byzantine.rules.record import Ability, Connection, Kind, Obligation, Stratum
from app.pages import Codec
from app.rules.character import Character, Payment, Standing, Trait
from app.rules.element import Question, Reply, Verb
from app.rules.record import Adjustment, Participant, Ref, Role
from wiki_sync.markup import markup_for

MIRA = "character/mira"
HEAD = "====== Mira ======\n\n  * **Created by:** Ann\n\n"
TRAITS = "===== Traits =====\n\n"
CLEAN = HEAD + TRAITS + "  * Strong 10\n  * Big 5\n"


def trait(name, rating, **more):
    return Trait(name=name, rating=rating, **{"reputation": rating} | more)


ENTITY = Character(id=MIRA, title="Mira", created_by="Ann", traits=(trait("Strong", 10), trait("Big", 5)))


@pytest.mark.parametrize(
    ("typed", "patched"),
    [
        ("  * Strong 10\n  * Big 5\n", "  * Strong 12\n  * Big 5\n  * Sly 3\n"),
        ("  - Strong 10\n  - Big 5\n", "  - Strong 12\n  - Big 5\n  - Sly 3\n"),
        ("  *Strong: 10\n  *Big: 5\n", "  *Strong: 12\n  *Big: 5\n  *Sly: 3\n"),
        ("  * 10 Strong\n  * 5 Big\n", "  * 12 Strong\n  * 5 Big\n  * 3 Sly\n"),
        ("  * **Strong** 10\n  * **Big** 5\n", "  * **Strong** 12\n  * **Big** 5\n  * **Sly** 3\n"),
        ("  * **Strong:** 10\n  * **Big**: 5\n", "  * **Strong:** 12\n  * **Big**: 5\n  * **Sly**: 3\n"),
        ("  * Strong – 10\n  * Big — 5\n", "  * Strong – 12\n  * Big — 5\n  * Sly — 3\n"),
        ("  * Strong (10)\n  * Big = 5\n", "  * Strong (12)\n  * Big = 5\n  * Sly = 3\n"),
        ("  * Strong\t10\n  * Big\xa05\n", "  * Strong\t12\n  * Big\xa05\n  * Sly\xa03\n"),
        ("• Strong 10\n• Big 5\n", "• Strong 12\n• Big 5\n• Sly 3\n"),
        ("Strong 10\\\\\nBig 5\\\\\n", "Strong 12\\\\\nBig 5\\\\\nSly 3\\\\\n"),
        ("Strong 10, Big 5\n", "Strong 12, Big 5, Sly 3\n"),
        ("Strong 10 and Big 5.\n", "Strong 12 and Big 5, Sly 3.\n"),
        ("  * 10 Strong; 5 Big\n", "  * 12 Strong; 5 Big; 3 Sly\n"),
        ("| Strong | 10 |\n| Big | 5 |\n", "| Strong | 12 |\n| Big | 5 |\n| Sly | 3 |\n"),
        (
            "^ LEVEL ^ Hue ^ trait ^\n| 10 | red | Strong |\n| | | |\n| 5 | blue | Big |\n| -- | -- | -- |\n",
            "^ LEVEL ^ Hue ^ trait ^\n| 12 | red | Strong |\n| | | |\n| 5 | blue | Big |\n"
            "| 3 | | Sly |\n| -- | -- | -- |\n",
        ),
        (
            "==== Body ====\n  * Strong 10\n==== Size ====\n  * Big 5\n",
            "==== Body ====\n  * Strong 12\n==== Size ====\n  * Big 5\n  * Sly 3\n",
        ),
        (
            "  * Strong 10\n  * Big 5\n    * for a sailor\n",
            "  * Strong 12\n  * Big 5\n    * for a sailor\n  * Sly 3\n",
        ),
    ],
)
def test_traits_in_any_style(wiki, typed, patched):
    page = wiki.read(MIRA, HEAD + TRAITS + typed)
    assert (page, page.problems) == (ENTITY, ())
    traits = trait("Strong", 12), trait("Big", 5), trait("Sly", 3)
    assert wiki.change(MIRA, HEAD + TRAITS + typed, traits=traits) == wiki.typed(HEAD + TRAITS + patched)


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        ("  * **Created by**: Ann", "  * **Kind**: Monster"),
        ("  * Created by: Ann", "  * Kind: Monster"),
        ("  * **created by:** Ann", "  * **kind:** Monster"),
        ("  * CREATED BY : Ann", "  * KIND : Monster"),
        ("  * **Created by: Ann**", "  * **Kind: Monster**"),
        ("  * //Created by:// Ann", "  * //Kind:// Monster"),
        ("  * **Created\xa0by:**\tAnn", "  * **Kind:**\tMonster"),
        ("  * **Created by:** [[user:ann|Ann]]", "  * **Kind:** Monster"),
        ("**Created by:** Ann", "\n**Kind:** Monster"),
        ("| Created by | Ann |", "| Kind | Monster |"),
    ],
)
def test_labels_in_any_style(wiki, typed, added):
    text = CLEAN.replace("  * **Created by:** Ann", typed)
    page = wiki.read(MIRA, text)
    assert (page, page.problems) == (ENTITY, ())
    assert wiki.change(MIRA, text, category="Monster") == wiki.typed(text.replace(typed, f"{typed}\n{added}"))
    renamed = text.replace("[[user:ann|Ann]]", "Ann").replace("Ann", "Bo")
    assert wiki.change(MIRA, text, created_by="Bo") == wiki.typed(renamed)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("===== Traits =====", "=== TRAITS ==="),
        CLEAN.replace("===== Traits =====", "====== traits: ======"),
        CLEAN.replace("===== Traits =====", "=====Traits===="),
        CLEAN.replace("======", "====="),
        CLEAN.replace("===== Traits =====\n\n", "**Traits:**\n"),
        CLEAN.replace("===== Traits =====", "**Traits**"),
        HEAD + "Traits: Strong 10, Big 5\n",
        "Draft, do not read yet.\n\n" + CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n\n", "\n").rstrip(),
        CLEAN.replace("\n", "  \n").replace("=  \n", "=\n").replace("\n  \n", "\n\n"),
        CLEAN.replace("Ann\n", "Ann\n  * **Faction:** --\n  * **Age:** 30\n"),
    ],
)
def test_layouts(wiki, text):
    page = wiki.read(MIRA, text)
    assert (page, page.problems) == (ENTITY, ())
    raised = wiki.change(MIRA, text, traits=(trait("Strong", 12), trait("Big", 5)))
    assert raised == wiki.typed(text.replace("10", "12"))


def test_carriage_returns_alone_end_lines(wiki):
    text = wiki.typed(CLEAN).replace("\n", "\r")
    assert wiki.codec.read(MIRA, text) == ENTITY
    assert wiki.codec.write(ENTITY, text) == text


def test_new_lines_end_as_the_others_do(wiki):
    text = wiki.change(
        MIRA, CLEAN.replace("\n", "\r\n"), description="One.\n\nTwo.", traits=lambda old: old[:1]
    )
    expected = HEAD + "One.\n\nTwo.\n\n" + TRAITS + "  * Strong 10\n"
    assert text == wiki.typed(expected.replace("\n", "\r\n"))


def test_sections_in_another_order(wiki):
    text = (
        HEAD + "===== Questions =====\n\n  * bo ASKS: Why?\n  * Ann answered: Tides.\n\n" + CLEAN[len(HEAD) :]
    )
    answer = Reply(by="Ann", verb=Verb.ANSWERS, text="Tides.")
    questions = (Question(asked_by="bo", text="Why?", replies=(answer,)),)
    assert wiki.read(MIRA, text) == replace(ENTITY, questions=questions)
    asked = wiki.change(MIRA, text, questions=(*questions, Question(asked_by="Cy", text="When?")))
    assert asked == wiki.typed(text.replace("Tides.\n", "Tides.\n  * Cy ASKS: When?\n"))


def test_a_spaced_reputation_stays_spaced(wiki):
    text = HEAD + TRAITS + "  * Strong 30 / 60\n"
    assert wiki.read(MIRA, text).traits == (trait("Strong", 30, reputation=60),)
    patched = wiki.change(MIRA, text, traits=(trait("Strong", 35, reputation=60, capped=True),))
    assert patched == wiki.typed(HEAD + TRAITS + "  * Strong 35* / 60\n")


@pytest.mark.parametrize(
    ("notes", "values"),
    [
        ("(10 PAID BY Bo)", {"payments": (Payment(by="Bo", points=10),)}),
        ("(paid by Bo)", {"payments": (Payment(by="Bo", points=30),)}),
        ("(10 paid by Bo, capped at 15)", {"payments": (Payment(by="Bo", points=10),), "capped_at": 15}),
        ("(capped)", {"capped": True}),
        ("(granted) (from her mother, mostly)", {"granted": 30, "notes": ("from her mother, mostly",)}),
        ("/ 30 / 4 (in Eastport)", {"local": (Standing(among=Ref("", "Eastport"), level=4),)}),
    ],
)
def test_trait_notes(wiki, notes, values):
    assert wiki.read(MIRA, f"{HEAD}{TRAITS}  * Strong 30 {notes}\n").traits == (
        trait("Strong", 30, **values),
    )


def test_a_table_gains_the_column_that_a_note_needs(wiki):
    text = HEAD + TRAITS + "^ Trait ^ Rating ^\n| Strong | 10 |\n| Big | 5 |\n"
    traits = trait("Strong", 10, granted=10), trait("Big", 5)
    table = "^ Trait ^ Rating ^ Notes ^\n| Strong | 10 | (granted) |\n| Big | 5 | |\n"
    assert wiki.change(MIRA, text, traits=traits) == wiki.typed(HEAD + TRAITS + table)


@pytest.mark.parametrize(
    ("dialect", "link", "label"),
    [
        ("dokuwiki", "[[..:element:tide-guild|Guild]]", "Guild"),
        ("dokuwiki", "[[:Saltmarch:Element:Tide-Guild#history|Guild]]", "Guild"),
        ("dokuwiki", "[[saltmarch:element:tide-guild]]", ""),
        ("mediawiki", "[[../../element/tide-guild|Guild]]", "Guild"),
        ("mediawiki", "[[saltmarch/element/tide-guild#History|Guild]]", "Guild"),
        ("mediawiki", "[[Saltmarch/element/tide-guild_]]", ""),
    ],
)
def test_links_in_any_form(dialect, link, label):
    codec = Codec(markup_for(dialect, "saltmarch"))
    page = codec.read(MIRA, f"Faction: {link}\n")
    assert page.factions == (Ref("element/tide-guild", label),)
    assert page.links == ("element/tide-guild",)
    joined = replace(page, factions=(*page.factions, Ref("", "Pilots")))
    assert codec.write(joined, f"Faction: {link}\n") == f"Faction: {link} and Pilots\n"


@pytest.mark.parametrize(
    "typed",
    [
        "2026-11-14",
        "2026/11/14",
        "14/11/2026",
        "11/14/2026",
        "14.11.26",
        "Sat 14th Nov 2026",
        "November 14, 2026",
        "2026–11–14",
    ],
)
def test_dates(wiki, typed):
    page = wiki.read("session/1", f"  * **Date:** {typed}\n")
    assert (page.date, page.problems) == (datetime.date(2026, 11, 14), ())
    assert wiki.change("session/1", f"  * Date: {typed}\n", in_play=True) == wiki.typed(
        f"  * Date: {typed}\n  * Status: In play\n"
    )


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        (
            "^ ROLE ^ Snack ^ name ^\n| player | figs | [[user:ann|Ann]] |\n| gm | -- | Gita |\n",
            "| Audience | | Dev |\n",
        ),
        ("  * [[User:Ann]] (Player)\n  * [[User:Gita]] (GM)\n", "  * Dev (Audience)\n"),
        ("  * Ann (player)\n  * Gita (Game Master)\n", "  * Dev (Audience)\n"),
        ("  * Ann\n  * **Gita:** GM\n", "  * **Dev:** Audience\n"),
    ],
)
def test_participants(wiki, typed, added):
    text = "===== Participants =====\n" + typed
    people = Participant(name="Ann"), Participant(name="Gita", role=Role.GM)
    assert wiki.read("start", text).participants == people
    joined = wiki.change("start", text, participants=(*people, Participant(name="Dev", role=Role.AUDIENCE)))
    assert joined == wiki.typed(text + added)


def test_a_unicode_minus_is_read_and_kept(wiki):
    text = "===== Point adjustments =====\n  * Bo −2 (late)\n"
    assert wiki.read("start", text).adjustments == (Adjustment(name="Bo", points=-2, reason="late"),)
    patched = wiki.change("start", text, adjustments=(Adjustment(name="Bo", points=-3, reason="late"),))
    assert patched == wiki.typed(text.replace("2", "3"))


@pytest.mark.parametrize(
    ("typed", "patched"),
    [
        (
            "{{Character\n | created_by = Ann\n | age = 30\n}}\n",
            "{{Character\n | created_by = Bo\n | kind = Monster\n | age = 30\n}}\n",
        ),
        ("{{Infobox|Created by=Ann|Age=30}}\n", "{{Infobox|Created by=Bo|Kind=Monster|Age=30}}\n"),
        ("{{Box\n|Created by = Ann\n|Kind =\n}}\n", "{{Box\n|Created by = Bo\n|Kind = Monster\n}}\n"),
    ],
)
def test_an_infobox(typed, patched):
    codec, rest = (
        Codec(markup_for("mediawiki", "saltmarch")),
        "= Mira =\n== Traits ==\n* Strong 10\n* Big 5\n",
    )
    assert codec.read(MIRA, typed + rest) == ENTITY
    assert codec.write(replace(ENTITY, created_by="Bo", category="Monster"), typed + rest) == patched + rest


@pytest.mark.parametrize(
    "hidden",
    ["<code>\nCreated by: Bo\n</code>", "<nowiki>Created by: Bo</nowiki>", "<!-- Created by: Bo -->"],
)
def test_code_nowiki_and_comments_are_never_fields(wiki, hidden):
    page = wiki.read(MIRA, CLEAN.replace("  * **Created", f"{hidden}\n\n  * **Created"))
    assert (page.created_by, page.problems) == ("Ann", ())


def test_a_comment_on_a_line_stays_there_alone():
    codec = Codec(markup_for("mediawiki", "saltmarch"))
    text = (
        "= Mira =\n* Created by: Ann <!-- ? -->\n== Traits ==\n<!--\n* Old 9\n-->\n* Strong 10 <!-- 8 -->\n"
    )
    page = replace(ENTITY, created_by="Bo", traits=(trait("Strong", 12), trait("Big", 5)))
    assert codec.write(page, text) == text.replace("Ann", "Bo").replace("10", "12") + "* Big 5\n"


NIKO = Connection(to=Ref("", "Niko"), input=-3, output=4)


@pytest.mark.parametrize(
    ("typed", "patched"),
    [
        ("  * Niko: -3, +4 Net +1\n", "  * Niko: -5, +4 Net -1\n"),
        ("  * **Niko:** −3/+4 (net 1)\n", "  * **Niko:** −5/+4 (net -1)\n"),
        ("  * Niko: 3, 4\n", "  * Niko: 5, 4\n"),
        ("^ Name ^ Out ^ In ^\n| Niko | 4 | 3 |\n", "^ Name ^ Out ^ In ^\n| Niko | 4 | 5 |\n"),
    ],
)
def test_connections(wiki, typed, patched):
    head = "===== Connections =====\n"
    assert wiki.read("denizen/zoe", head + typed).connections == (NIKO,)
    assert wiki.change("denizen/zoe", head + typed, connections=(replace(NIKO, input=-5),)) == wiki.typed(
        head + patched
    )


def test_a_bullet_holds_all_of_a_connection(wiki):
    text = "===== Connections =====\n  * Niko: -3, +4 Net +1\n"
    full = replace(NIKO, kind=Kind.PERSON, role="Friend", passion="Family")
    assert wiki.change("denizen/zoe", text, connections=(full, Connection(to=Ref("", "Kit")))) == wiki.typed(
        "===== Connections =====\n  * Niko (Person) (Friend): -3, +4 Net +1 (Passion: Family)\n  * Kit:\n"
    )


def test_byzantines_other_words(wiki):
    page = wiki.read(
        "denizen/zoe",
        "Stratum: the rooftops\n===== Abilities =====\nRooftops 4, The Roof 6\n===== Connections =====\n"
        "^ Name ^ Input ^ Output ^ Net ^ Explained by ^\n| Oresk | 5 | 2 | -2 | Subservience 3: a debt |\n",
    )
    assert page.stratum == Stratum.ROOFTOP
    assert page.abilities == (Ability(name=Stratum.ROOFTOP, rating=4), Ability(name=Stratum.ROOF, rating=6))
    (oresk,) = page.connections
    assert (oresk.net, oresk.typed_net, oresk.obligation) == (-3, -2, Obligation(rating=-3, note="a debt"))


def test_words_beside_a_link_stay_as_long_as_it_does(wiki):
    ilse, harl = "[[saltmarch:character:ilse|Ilse]] (asleep)", "[[saltmarch:character:harl|Harl]] (drunk)"
    text = f"====== Dawn ======\n\n  * **Cast:** {ilse}, {harl}\n"
    changed = wiki.change("scene/1", text, cast=lambda cast: (cast[0], Ref(MIRA, "Mira")))
    assert changed == wiki.typed(text.replace(f", {harl}", " and [[saltmarch:character:mira|Mira]]"))


def test_a_footnote_counts_for_nothing_and_stays_on_its_line(wiki):
    text = CLEAN.replace("Ann", "Ann((with help))").replace("Big 5", "Big 5((was 3))")
    assert wiki.read(MIRA, text) == ENTITY
    traits = (trait("Strong", 10), trait("Big", 7), trait("Sly", 3))
    changed = wiki.change(MIRA, text, created_by="Bo", traits=traits)
    assert changed == wiki.typed(text.replace("Ann", "Bo").replace("Big 5", "Big 7") + "  * Sly 3\n")


def test_a_new_row_does_not_repeat_a_remark_above_its_neighbour():
    codec = Codec(markup_for("mediawiki", "saltmarch"))
    text = "= Mira =\n* Created by: Ann\n== Traits ==\n{|\n|-\n<!-- ? -->\n| Strong || 10\n|}\n"
    assert codec.write(ENTITY, text) == text.replace("|}", "|-\n| Big || 5\n|}")
