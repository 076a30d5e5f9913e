"""What a campaign's pages and pictures are called on each wiki.

A *page id* (`character/mira-voss`) and a picture's *file* (`mira.jpg`) are the same everywhere. A *title* and
a *media name* are the wiki's own names for them.

A *guest* is a picture that somebody uploaded elsewhere on the wiki and put on a page. Its file spells out its
media name in characters that are safe in a path, a URL and both wikis (`wiki:map.png` is
`dw.wiki-3amap-2epng.png`), so it is downloaded and shown like any other. On the other kind of wiki, that file
is simply one of the campaign's own.
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from functools import lru_cache
from typing import ClassVar, Literal
from urllib.parse import unquote

Dialect = Literal["dokuwiki", "mediawiki"]

OWN_FILE = re.compile(r"[a-z0-9](?:_?[a-z0-9.-])*\.[a-z0-9]+")
PICTURE = re.compile(r"\.(jpe?g|png|gif|webp|svg)\Z", re.IGNORECASE)


class Naming(ABC):
    prefix: str
    """What the title of every page of the campaign starts with."""
    media_prefix: str
    """What the media name of each of the campaign's own pictures starts with."""
    _guest_mark: ClassVar[str]

    @abstractmethod
    def title(self, page_id: str) -> str: ...

    @abstractmethod
    def page_id(self, title: str) -> str | None:
        """The id of the page with this full title, however it is spelt; None outside the campaign."""

    @abstractmethod
    def _clean_media(self, media: str) -> str: ...

    def media(self, file: str) -> str:
        """The picture's media name. MediaWiki's comes without `File:`."""
        if self.is_guest(file):
            return unquote(file.split(".")[1].replace("-", "%"))
        return self.media_prefix + file

    def file(self, media: str) -> str:
        """The file of any picture on the wiki, the campaign's own or a guest."""
        media = self._clean_media(media)
        own = media.removeprefix(self.media_prefix)
        if own != media and OWN_FILE.fullmatch(own) and not self.is_guest(own):
            return own
        spelt = re.sub(rb"[^a-z0-9]", lambda byte: b"-%02x" % byte[0][0], media.encode(errors="replace"))
        extension = found[1].lower() if (found := PICTURE.search(media)) else "bin"
        return f"{self._guest_mark}{spelt.decode()}.{extension}"

    def is_guest(self, file: str) -> bool:
        """Whether the picture lives outside the campaign on this wiki: download it, never upload it."""
        return file.startswith(self._guest_mark) and file.count(".") == 2


class DokuWikiNaming(Naming):
    _guest_mark = "dw."

    def __init__(self, campaign: str) -> None:
        self.prefix = f"{campaign}:"
        self.media_prefix = f"{campaign}:art:"

    def title(self, page_id: str) -> str:
        return self.prefix + page_id.replace("/", ":")

    def page_id(self, title: str) -> str | None:
        title = clean_id(title)
        return title[len(self.prefix) :].replace(":", "/") if title.startswith(self.prefix) else None

    def _clean_media(self, media: str) -> str:
        return clean_id(media)


class MediaWikiNaming(Naming):
    """`Saltmarch/House rules` is `house-rules`, so a free note's id does not give its title back."""

    _guest_mark = "mw."

    def __init__(self, campaign: str) -> None:
        self.prefix = f"{campaign.capitalize()}/"
        self.media_prefix = f"{campaign.capitalize()}-"

    def title(self, page_id: str) -> str:
        return self.prefix + page_id

    def page_id(self, title: str) -> str | None:
        title = _clean_title(title)
        if not title.startswith(self.prefix):
            return None
        return title[len(self.prefix) :].lower().replace("_", "-") or None

    def _clean_media(self, media: str) -> str:
        return _clean_title(media)


def naming_for(dialect: Dialect, campaign: str) -> Naming:
    return DokuWikiNaming(campaign) if dialect == "dokuwiki" else MediaWikiNaming(campaign)


_ALREADY_CLEAN = re.compile(r"[a-z0-9]+(?:[-:._][a-z0-9]+)*")
_SPELT_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "æ": "ae", "þ": "th", "ð": "dh"}
    | {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ŧ": "t", ";": ":"}
)


def clean_id(name: str) -> str:
    """The id that DokuWiki, with its default settings, makes of a name."""
    if _ALREADY_CLEAN.fullmatch(name):
        return name
    name = "".join(map(_clean_character, name.lower().translate(_SPELT_OUT)))
    parts = (part.strip("._-") for part in re.sub("_+", "_", name).split(":"))
    return ":".join(filter(None, parts))


@lru_cache(maxsize=1024)
def _clean_character(character: str) -> str:
    if "\xe0" <= character <= "\u017f":
        character = unicodedata.normalize("NFD", character)[0]
    return character if character in ":.-" or unicodedata.category(character)[0] in "LMN" else "_"


def _clean_title(title: str) -> str:
    title = "_".join(unicodedata.normalize("NFC", title).replace("_", " ").split())
    return title[:1].upper() + title[1:]
