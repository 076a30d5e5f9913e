"""Pages that a group wrote in its own way, before Tablekeep or beside it.

Such a page is read more widely and more forgivingly than one of ours. More labels count, and what does not
read as a field or a list is not a slip to report: it is the group's own text, and is shown as that.
"""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass

from app.pages.phrase import label_key
from app.pages.values import DATE
from app.pages.wording import Unreadable, Wording
from app.rules.names import fold
from wiki_sync.markup.naming import Naming
from wiki_sync.months import MONTH_NAME, MONTHS

LABELS: Mapping[str, str] = {
    "title": "name, full name, character name, title1, nom, nombre, nome, naam, namn, imię, имя",
    "picture": "img, image1, image name, image file, portrait, photo, pic, avatar, logo, bild, imagen, "
    "immagine, imagem, afbeelding, retrato, ritratto",
    "factions": "affiliation, affiliations, allegiance, allegiances, organisation, organization, member of, "
    "loyalty, fraktion, zugehörigkeit, facción, fazione, facção, factie",
    "old_names": "alias, aliases, aka, also known as, other names, nickname, nicknames, surnom, spitzname",
    "date": "played, played on, date played, play date, session date, real date, real world date, irl date, "
    "datum, gespielt am, fecha, data",
    "traits": "trait, stats, skills, attributes, abilities, eigenschaften, fertigkeiten, rasgos, tratti",
}
"""By attribute, what else a field is labelled."""
HEADINGS: Mapping[str, str] = {
    "traits": "stats, statistics, game stats, skills, attributes, abilities, ratings, known traits, "
    "skills and traits, traits and skills, stats and skills, skills and abilities, "
    "character traits, character sheet, sheet, eigenschaften, fertigkeiten, attribute, werte, talente, "
    "compétences, caractéristiques, rasgos, habilidades, atributos, tratti, abilità, "
    "eigenschappen, vaardigheden",
}

_ARTICLE = re.compile(r"^(?:the|an?|der|die|das|l[ae]s?|el|il|de|het) ")
_PADDING = re.compile(r"(?<!\d)0+(?=\d)")
_DAY = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d([-_ ./])\d\d?\1\d\d?|\d\d?/\d\d?/(?:19|20)\d\d"
    r"|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? (?:19|20)\d\d)(?!\d)",
    re.I,
)
_DAY_FIRST = re.compile(
    # Only with slashes does anybody put the month first.
    rf"(?<![\d.])(\d\d?)(?:\.(\d\d?)\.|(?:st|nd|rd|th|er|\.)? (?:of |de )?({MONTH_NAME})[.,]? (?:de )?)"
    r"((?:19|20)\d\d)(?!\d)",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Theirs:
    """What the wiki says of such a page, outside its text."""

    title: str
    """The last part of its title there."""
    naming: Naming
    headed: bool
    """It is the wiki's custom to open a page with its name, as DokuWiki's is and MediaWiki's is not."""

    def is_named(self, heading: str) -> bool:
        """Whether these words are the page's title, with or without more after it: `Session 7: The Feast`."""
        return bool(self.title) and f"{_name(heading)} ".startswith(f"{_name(self.title)} ")


def keys(spellings: Mapping[str, str], attribute: str) -> list[str]:
    return [label_key(each) for each in spellings.get(attribute, "").split(", ") if each]


def day_in(words: str) -> datetime.date | None:
    """The first date among other words. One that could be read in two ways is none."""
    found, plain = _DAY.search(words), _DAY_FIRST.search(words)
    if plain and not (found and found.start() < plain.start()):
        try:
            month = int(plain[2]) if plain[2] else MONTHS[plain[3].lower()]
            return datetime.date(int(plain[4]), month, int(plain[1]))
        except (ValueError, KeyError):
            return None
    if not found:
        return None
    text = found[0].replace(found[1], "-") if found[1] else found[0]
    try:
        day: datetime.date = DATE.parse(Wording((text,)))
    except Unreadable:
        return None
    return day


def _name(words: str) -> str:
    return _ARTICLE.sub("", _PADDING.sub("", " ".join(re.findall(r"[^\W_]+", fold(words)))))
