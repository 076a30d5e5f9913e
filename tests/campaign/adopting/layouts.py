"""Small records laid out in different ways. A line is a page: its right sort, title, marks and text."""

import re

from wiki_sync.places.survey import Survey
from wiki_sync.places.table import WikiPage

NESTED = """
note | ash:start | | ====== Ashes ======\\nOur game. [[dramatis_personae:start]]
left_out | ash:sidebar | | * [[start]]
left_out | wiki:syntax | | Formatting
left_out | playground:playground | | Play
note | ash:dramatis_personae:start | | * [[oda]]\\n* [[renn]]
character | ash:dramatis_personae:oda | | Sells eels.
character | ash:dramatis_personae:court:renn | | Wants the seal.
character | ash:dramatis_personae:court:the_tower | | Nobody knows why she is called that.
faction | ash:dramatis_personae:guild_of_pilots | | Dues are five crowns.
character | ash:dramatis_personae:lady_court | | She collects them.
note | ash:who_brings_dinner | | Ann, then Bo. Cy cooked last week and hosted.
pc | ash:the_party:ilse:start | | Owes everybody.
note | ash:the_party:ilse:shopping | | Rope.
place | ash:gazetteer:north:varn:start | | Cold.
character | ash:gazetteer:north:varn:people:tull | | Quiet.
character | ash:gazetteer:north:varn:mother_ebba | | She is a priestess of the deep. Her flock fears her.
place | ash:gazetteer:north:varn:the_docks | | Wet.
faction | ash:noble_houses:morrow | | Rich.
thing | ash:magic_items:tide_glass | | Shows the past.
session | ash:2021:2021-03-04 | | It rained.
session | ash:2021:2021-03-11 | | It cleared.
session | ash:writeups:the_long_night | | Dark.
note | ash:house_rules | | No dice on the floor.
note | ash:lore:the_sundering | | Long ago the sea fell.
note | ash:session_4_prep | | Maybe pirates.
"""
TAGGED = """
character | oda | #npc #varn | Sells eels.
character | renn | #npc/villain #guild | Wants the seal.
pc | ilse | #pc #guild | Owes everybody.
place | varn | #location | Cold.
place | the_eel | #taverns #varn | Loud.
faction | pilots | #organisations | Proud.
session | first_blood | #recap #varn | It rained.
note | calendar | #lore | Thirteen months.
note | snacks | | Bring some.
"""
CATEGORIES = """
character | Oda | Eel-wives, Varn | Sells eels.
character | Renn | People of Varn, Tide Guild, Articles needing pictures | Wants the seal.
character | Tull | Guild members | Quiet.
character | Ebba | {Infobox person} | Prays.
pc | Ilse | Player characters, Characters | Owes everybody.
character | Grib | Non-player characters | Bites.
note | Ilse/Shopping | | Rope.
place | Varn | Varn, Cities and towns | Cold.
place | The Eel | {Location infobox} | Loud.
faction | Tide Guild | Tide Guild, Organizations | Proud.
thing | Raven (ship) | | Fast.
session | Episode 3: Rain | | Wet.
session | Episode 4: Sun | | Dry.
note | List of characters | Characters | * [[Oda]]
note | Main Page | | Welcome.
note | Character creation | Rules | Spend 100 points.
"""
PARENTS = {"Eel-wives": ("Fisherfolk",), "Fisherfolk": ("Cast", "Eel-wives")}
GERMAN = """
character | Oda | NSCs | Verkauft Aale.
pc | Ilse | Spielercharaktere | Hat Schulden.
place | Varn | Hafenstädte | Kalt.
place | Der Aal | Schauplätze | Laut.
faction | Die Lotsen | Fraktionen | Stolz.
session | Regen | Sitzungsprotokolle | Nass.
session | Spielabend 2 | | Trocken.
note | Hausregeln | | Keine.
"""
FLAT = """
note | Front | | == People ==\\n* [[Tull]]\\n* [[Grib]]\\n== Places ==\\n* [[Skerry]]
character | Tull | | Quiet.
character | Grib | | Bites.
place | Skerry | | Cold.
character | Oda | | '''Oda''' is a fish merchant in [[Varn]].
character | Captain Renn | | Wants the seal.
character | Ebba | | She prays, and her flock fears her.
character | Wick | | '''Race:''' Gnome\\n'''Age:''' 80
place | Varn | | A harbour town on stilts.
place | Blackthorn Forest | | Dark.
faction | Order of the Eel | | Secretive.
faction | The Ninth | | Leader: [[Oda]]\\nHeadquarters: [[Varn]]
session | Session 1 | | We met [[Oda]] in [[Varn]].
session | Session 2 | | We left.
note | Scheduling | | Thursdays.
note | Things to remember | | Bring snacks.
"""
CHRONICLES = """
character | ash_chronicles:npcs:house_morrow:oda | | Sells eels.
place | ash_chronicles:places:varn | | Cold.
note | ash_chronicles:snacks | | Bring some.
"""
NAMELESS = """
character | x:zz:oda | | She sells eels, and her prices are high.
character | x:zz:renn | | Renn is a disgraced knight.
character | x:zz:captain_tull | | Quiet.
character | x:zz:grib | | Bites.
note | x:qq:one | | Bring snacks.
note | x:qq:two | | Bring dice.
note | x:qq:three | | Bring chairs.
"""


def survey_of(layout, dialect, parents=None, within=None):
    """The survey, and each title's right sort."""
    pages, texts, right = [], {}, {}
    for line in layout.strip().splitlines():
        sort, title, marks, text = (part.strip() for part in line.split("|", 3))
        tags, templates = re.findall(r"#(\S+)", marks), re.findall(r"\{(.*?)\}", marks)
        categories = () if tags or templates else tuple(filter(None, marks.split(", ")))
        above = {parent for each in categories for parent in (parents or {}).get(each, ())}
        above |= {parent for each in above for parent in parents.get(each, ())}
        pages.append(WikiPage(title, "1", categories, tuple(sorted(above)), tuple(tags), tuple(templates)))
        texts[title], right[title] = text.replace("\\n", "\n"), sort
    return Survey(dialect, tuple(pages), texts, parents or {}, within), right
