"""Pages that a group wrote in its own way: what is read from them, and what a write changes."""

import datetime
from dataclasses import replace

import pytest

from app.pages import Codec
from app.pages.kinds import kind_of
from app.pages.outline import Outline
from app.pages.theirs import Theirs
from app.rules.character import Trait
from wiki_sync.markup import markup_for

HARL = "character/old-harl"


class TheirCodec(Codec):
    def __init__(self, dialect, title="Old Harl"):
        super().__init__(markup_for(dialect, "saltmarch"))
        self.theirs = Theirs(title, self.markup.naming, dialect == "dokuwiki")

    def _outline(self, page_id, text):
        kind = kind_of(page_id)
        return Outline(kind.name, kind.layout, page_id, self.markup.parse(text, page_id), self.theirs)


DOKU, MEDIA = TheirCodec("dokuwiki"), TheirCodec("mediawiki")
TRAITS = [
    (DOKU, "====== Old Harl ======\nFerries.\n\nTraits: Navigation 40, Sly 15\n\n{{tag>npc}}"),
    (DOKU, "====== Old Harl ======\n===== Stats =====\n  * Navigation: 40\n  * Sly: 15\n{{tag>npc}}"),
    (
        DOKU,
        "====== Old Harl ======\n===== Skills =====\n^ Skill ^ Rank ^\n| Navigation | 40 |\n| Sly | 15 |\n",
    ),
    (DOKU, "====== Old Harl ======\nFerries.\n\n^ Trait ^ Rating ^\n| Navigation | 40 |\n| Sly | 15 |\n"),
    (DOKU, "====== Old Harl ======\n===== Traits =====\n^ Navigation ^ Sly ^\n| 40 | 15 |\n"),
    (
        DOKU,
        "====== Harl ======\n===== Stats =====\nSo far:\n  * Navigation 40\n  * Sly 15\n\nHe is good.\n",
    ),
    (MEDIA, "== Skills ==\n* Navigation 40\n* Sly 15\nRaised after session 3, when he swam home.\n"),
    (MEDIA, "== Stats ==\n=== Body ===\n* Navigation 40\n=== Mind ===\n* Sly 15\n"),
    (DOKU, "====== Old Harl ======\n^ Race | Human |\n^ Skills | Navigation 40, Sly 15 |\n"),
    (
        DOKU,
        "====== Old Harl ======\n===== Traits =====\n  * **Navigation** 40 - every reef\n  * **Sly** 15\n",
    ),
    (DOKU, "====== Old Harl ======\n<WRAP box>\n**Traits:** Navigation 40, Sly 15\n</WRAP>\n"),
    (MEDIA, "{{Infobox person\n| name = Old Harl\n| traits = Navigation 40, Sly 15\n}}\nFerries."),
    (MEDIA, "{{Infobox person\n| traits = Navigation 40<br>Sly 15\n| age = 71\n}}\nFerries."),
    (MEDIA, "{{Infobox person\n| traits =\n* Navigation 40\n* Sly 15\n| age = 71\n}}\nFerries."),
    (MEDIA, "{{NPC|trait1=Navigation 40|trait2=Sly 15|trait3=}}\nFerries."),
    (MEDIA, "Ferries.\n{{Traits\n|Navigation=40\n|Sly=15\n}}\n[[Category:NPCs]]"),
    (MEDIA, "Ferries.\n== Traits ==\n{{Sheet|Navigation=40|Sly=15}}\n[[Category:NPCs]]"),
    (MEDIA, "== Background ==\nFerries.\n== Attributes ==\n* Navigation 40\n== Skills ==\n* Sly 15\n"),
]


def rated(page):
    return [(trait.name, trait.rating) for trait in page.traits]


@pytest.mark.parametrize(("codec", "text"), TRAITS)
def test_traits_are_read_and_a_raise_changes_only_its_figure(codec, text):
    page = codec.read(HARL, text)
    assert (rated(page), page.problems) == ([("Navigation", 40), ("Sly", 15)], ())
    higher = page.with_trait(replace(page.traits[0], rating=45, reputation=45))
    assert codec.write(higher, text) == text.replace("40", "45")


@pytest.mark.parametrize(("codec", "text"), TRAITS)
def test_a_new_trait_only_adds_to_the_page(codec, text):
    page = codec.read(HARL, text).with_trait(Trait(name="Big", rating=7, reputation=7))
    written = codec.write(page, text)
    assert rated(codec.read(HARL, written))[-1] == ("Big", 7)
    letters = iter(written)
    assert all(letter in letters for letter in text)


def test_an_infobox_gives_the_name_the_portrait_and_the_fields():
    text = (
        "{{Quote|name=Mira|text=Hm.}}\n{{Character\n|name=Harl the Old\n|portrait=Old Harl.jpg\n"
        "|affiliation=[[Saltmarch/element/guild]]<br>[[Saltmarch/element/crown]]\n"
        "|aka=The Ferryman\n|age=71\n}}"
    )
    page = MEDIA.read(HARL, text)
    assert (page.title, page.old_names, page.problems) == ("Harl the Old", ("The Ferryman",), ())
    assert MEDIA.markup.naming.media(page.picture) == "Old_Harl.jpg"
    assert [each.id for each in page.factions] == ["element/guild", "element/crown"]
    assert page.other_fields == (("age", "71"),)
    changed = MEDIA.write(replace(page, title="Harl", picture="new.jpg"), text)
    assert changed == text.replace("Harl the Old", "Harl").replace("Old Harl.jpg", "Saltmarch-new.jpg")


@pytest.mark.parametrize(
    ("codec", "text", "title"),
    [
        (MEDIA, "== Background ==\nFerries.", "Old Harl"),
        (MEDIA, "= Youth =\nFerries.\n= Age =\nDrinks.", "Old Harl"),
        (MEDIA, "== Old Harl, the ferryman ==\nFerries.\n== Age ==\nDrinks.", "Old Harl, the ferryman"),
        (MEDIA, "{{Infobox|name={{PAGENAME}}|age=71}}", "Old Harl"),
        (DOKU, "===== Harl =====\nFerries.\n==== Age ====\nDrinks.", "Harl"),
    ],
)
def test_a_first_section_is_not_the_name(codec, text, title):
    assert codec.read(HARL, text).title == title


def test_what_does_not_read_as_ours_stays_their_text():
    text = (
        "====== Old Harl ======\nKing: none\n===== Traits =====\n  * Brave\n===== Reputation =====\nFeared.\n"
    )
    page = DOKU.read(HARL, text)
    assert (page.problems, page.description) == ((), "King: none")
    assert [(each.heading, each.text) for each in page.sections] == [
        ("Traits", "- Brave"),
        ("Reputation", "Feared."),
    ]
    town = MEDIA.read("element/varn", "{{Infobox|name=Varn|status=Burnt down}}")
    assert (town.problems, town.other_fields) == ((), (("status", "Burnt down"),))


def test_one_remark_among_their_skills_does_not_hide_the_rest():
    page = MEDIA.read(HARL, "== Skills ==\n* Navigation 40\n* Sly 15\n* Cooks badly\n")
    assert (len(page.traits), [each.severity for each in page.problems]) == (2, ["warning"])


def test_a_slip_in_a_rating_is_still_reported():
    [problem] = DOKU.read(HARL, "====== Old Harl ======\n===== Traits =====\n  * Sly 1O\n").problems
    assert (problem.severity, problem.line) == ("error", 3)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Session 1", "//2019-03-07//\n\nWe met."),
        ("Session 1", "**Played on:** 7 March 2019\n\nWe met."),
        ("Session 1", "====== Session 1 (March 7th, 2019) ======\nWe met."),
        ("Session 1", "Played 2019/03/07 at Ann's.\n\nWe met."),
        ("Spielabend 07.03.2019", "Wir trafen uns."),
        ("Spielabend 7. März 2019", "Wir trafen uns."),
        ("Séance 1", "Partie du 7 mars 2019.\n\nIl pleut."),
        ("Sesión 1", "//7 de marzo de 2019//\n\nLlueve."),
        ("2019 03 07", "**Date:** 14 Frostfall\n\nWe met."),
    ],
)
def test_a_session_has_its_date(title, text):
    page = TheirCodec("dokuwiki", title).read("session/1", text)
    assert (page.date, page.problems) == (datetime.date(2019, 3, 7), ())


def test_a_date_that_could_be_either_is_not_guessed():
    assert DOKU.read("session/1", "//03/07/2019//\n\nWe met.").date is None


def test_a_picture_beside_the_first_words_is_the_portrait():
    assert (
        DOKU.read(HARL, "====== Old Harl ======\n{{saltmarch:art:harl.jpg }}Ferries.").picture == "harl.jpg"
    )


def test_a_field_that_their_infobox_lacks_goes_where_readers_see_it():
    text = "{{Infobox|name=Old Harl}}\n\nFerries."
    written = MEDIA.write(replace(MEDIA.read(HARL, text), created_by="Gita"), text)
    assert written == text.replace("Ferries", "* '''Created by:''' Gita\n\nFerries")
