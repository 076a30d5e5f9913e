"""How each wiki spells a title, and the one rule that makes an id of it."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from anyascii import anyascii

from wiki_sync.months import MONTH_NAME

Dialect = Literal["dokuwiki", "mediawiki"]

_ALREADY_CLEAN = re.compile(r"[a-z0-9]+(?:[-:._][a-z0-9]+)*")
_ALREADY_AN_ID = re.compile(r"[a-z0-9]+(?:[-/][a-z0-9]+)*")
_SPELT_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "æ": "ae", "þ": "th", "ð": "dh"}
    | {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ŧ": "t", ";": ":"}
)
_FIRST_EMOJI = "\U0001f000"
_DATE = re.compile(r"(?<!\d)\d{4}[-_./ ]\d\d[-_./ ]\d\d(?!\d)")
_NUMBERED = re.compile(
    rf"(?:.*?\b(?:session|episode)[\W_]*|(?!(?:the|an?)\b|{MONTH_NAME})[^\W\d_]*[\W_]*)"
    rf"(?P<number>\d{{1,3}})(?!\d|[-./ ]\d|(?:st|nd|rd|th|er)?\W+(?:de )?{MONTH_NAME})",
    re.I,
)
_SMALL_WORDS = {"a", "an", "and", "at", "in", "of", "on", "the", "to"}


@dataclass(frozen=True)
class SiteWords:
    """What one wiki's language and settings change in its markup."""

    file: tuple[str, ...] = ("File", "Image")
    category: tuple[str, ...] = ("Category",)
    """The names of MediaWiki's two namespaces, the wiki's own first."""
    picture_options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By English name: `thumbnail` is also `mini`, and `alt` is `alternativtext=$1`."""
    useslash: bool = False
    """DokuWiki takes a slash for a colon."""


@dataclass(frozen=True, slots=True)
class Titles:
    """The titles of one campaign on one kind of wiki."""

    dialect: Dialect
    campaign: str

    @property
    def separator(self) -> str:
        return ":" if self.dialect == "dokuwiki" else "/"

    @property
    def prefix(self) -> str:
        """What the titles in the campaign's own folders start with."""
        return (self.campaign if self.dialect == "dokuwiki" else self.campaign.capitalize()) + self.separator

    @property
    def shown_name(self) -> str:
        """The campaign's, in categories and titles. Unlike its start page's heading, it never changes."""
        return " ".join(part.capitalize() for part in re.split("[-_]+", self.campaign) if part)

    def in_folder(self, page_id: str) -> str:
        return self.prefix + page_id.replace("/", self.separator)

    def clean(self, title: str) -> str:
        """The same for every spelling that leads to the same page."""
        return clean_id(title) if self.dialect == "dokuwiki" else clean_title(title)

    def split(self, title: str) -> tuple[str, str]:
        """What stands before the page's own name, and that name. `npcs:harl:start` is Harl's page."""
        if self.dialect == "dokuwiki":
            title = title.removesuffix(":start")
        above, separator, name = title.rpartition(self.separator)
        return (above + separator, name) if name else ("", title)

    def name(self, words: str) -> str:
        """As people would write it: `old_harl` is Old Harl."""
        words = " ".join(words.replace("_", " ").split())
        if words != words.lower():
            return words
        parts = (words if _DATE.search(words) else words.replace("-", " ")).split()
        return " ".join(
            part if at and part in _SMALL_WORDS else part.capitalize() for at, part in enumerate(parts)
        )


def slug(words: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", anyascii(words).lower().replace("'", "")))


def as_id(path: str) -> str:
    """`Notes/House_rules` is `notes/house-rules`: lowercase ASCII, which both wikis keep as it is."""
    if _ALREADY_AN_ID.fullmatch(path):
        return path
    return "/".join(slug(part) or "unnamed" for part in path.split("/") if part)


def numbered(name: str) -> re.Match[str] | None:
    """Finds the `number` in `session_02`, `Recap 7: The Feast` or `12`, and none in a date."""
    return _NUMBERED.match(name.replace("_", " "))


def session_slug(name: str) -> str:
    if found := numbered(name):
        return str(int(found["number"]))
    return slug(name[date.start() :] if (date := _DATE.search(name)) else name)


def clean_id(name: str) -> str:
    """The id that DokuWiki, with its default settings, makes of a name."""
    if _ALREADY_CLEAN.fullmatch(name):
        return name
    name = "".join(map(_clean_character, unicodedata.normalize("NFC", name).lower().translate(_SPELT_OUT)))
    parts = (part.strip("._-") for part in re.sub("_+", "_", name).split(":"))
    return ":".join(filter(None, parts))


@lru_cache(maxsize=1024)
def _clean_character(character: str) -> str:
    if "\xe0" <= character <= "\u017f":
        character = unicodedata.normalize("NFD", character)[0]
    kept = character in ":.-" or character >= _FIRST_EMOJI or unicodedata.category(character)[0] in "LMN"
    return character if kept else "_"


def clean_title(title: str) -> str:
    """As MediaWiki stores it."""
    title = "_".join(unicodedata.normalize("NFC", title).replace("_", " ").split())
    return title[:1].upper() + title[1:]
