"""What a campaign's pages and pictures are called on each wiki.

A *page id* (`character/mira-voss`) and a picture's *file* (`mira.jpg`) are the same everywhere. A *title* and
a *media name* are the wiki's own names for them. `wiki_sync.places` says which page has which title.

A *guest* is a picture that somebody uploaded elsewhere on the wiki and put on a page. Its file spells out its
media name in characters that are safe in a path, a URL and both wikis (`wiki:map.png` is
`dw.wiki-3amap-2epng.png`), so it is downloaded and shown like any other. On the other kind of wiki, that file
is simply one of the campaign's own.
"""

import re
from collections.abc import Callable, Sequence
from typing import ClassVar
from urllib.parse import unquote

from wiki_sync.places.directory import Directory
from wiki_sync.places.table import WikiPage
from wiki_sync.places.titles import Dialect, SiteWords, Titles, clean_id

__all__ = ["OWN_FILE", "PICTURE", "Dialect", "DokuWikiNaming", "MediaWikiNaming", "Naming", "naming_for"]

OWN_FILE = re.compile(r"[a-z0-9](?:_?[a-z0-9.-])*\.[a-z0-9]+")
PICTURE = re.compile(r"\.(jpe?g|png|gif|webp|svg)\Z", re.IGNORECASE)
LONGEST_REDIRECT = 200
"""In bytes. A longer DokuWiki page has words of its own, which are kept."""
_REDIRECT = re.compile(
    r"(?:~~(?:REDIRECT|GOTO)>|^#REDIRECT +(?:\[\[)?) *(?!\w+://)([^\s~#?|\]][^~#?|\]\n]*)", re.I | re.M
)
_TAGS = re.compile(r"\{\{tag>([^{}\n]*)\}\}")
_UNREAD = re.compile(r"<(code|file|nowiki)\b.{0,5000}?</\1>|%%.{0,500}?%%", re.S)


class Naming:
    """A campaign's markup and its backend share one, so that links follow what the wiki lists."""

    dialect: ClassVar[Dialect]
    _guest_mark: ClassVar[str]

    def __init__(self, campaign: str) -> None:
        self.titles = Titles(self.dialect, campaign)
        self.prefix = self.titles.prefix
        self.media_prefix = f"{self.prefix}art:" if self.dialect == "dokuwiki" else f"{self.prefix[:-1]}-"
        """What the media name of each of the campaign's own pictures starts with."""
        self.directory = Directory(self.titles)
        self.site = SiteWords()
        self.follow: Callable[[Sequence[WikiPage], SiteWords], None] = self._follow
        """Told of each listing. Whoever stores pages by id puts in its place one that moves them too."""

    def _follow(self, listed: Sequence[WikiPage], site: SiteWords) -> None:
        directory = self.directory
        held = [page_id for title, page_id in directory.ids.items() if not directory.known[title].rev]
        self.directory = directory.revised(directory.places, listed, {*held, *directory.pinned.values()})
        self.site = site

    def title(self, page_id: str) -> str:
        return self.directory.title(page_id)

    def name(self, page_id: str) -> str:
        """What its title calls the page."""
        return self.directory.name(page_id)

    def page_id(self, title: str) -> str | None:
        """The id of the page with this full title, however it is spelt; None outside the campaign."""
        return self.directory.page_id(title)

    def media(self, file: str) -> str:
        """The picture's media name. MediaWiki's comes without `File:`."""
        if self.is_guest(file):
            return unquote(file.split(".")[1].replace("-", "%"))
        return self.media_prefix + file

    def file(self, media: str) -> str:
        """The file of any picture on the wiki, the campaign's own or a guest."""
        media = self.titles.clean(media)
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
    dialect, _guest_mark = "dokuwiki", "dw."

    def absolute(self, name: str, here: str) -> str:
        """The name from the root of the wiki: one with no colon, or a leading `.` or `~`, is relative."""
        name = re.sub("[;/]" if self.site.useslash else ";", ":", name)
        if name[0] not in ".~" and ":" in name and ".:" not in name:
            return name
        if name[0] == "~":
            name = f"{here}:{name[1:]}"
        elif name[0] == "." or ":" not in name:
            name = here.rpartition(":")[0] + ":" + re.sub(r"^((?:\.+:)*+\.+)(?=[^:.])", r"\1:", name)
        parts: list[str] = []
        for part in name.split(":"):
            if part == "..":
                del parts[-1:]
            elif part not in ("", "."):
                parts.append(part)
        return ":".join(parts)

    def described(self, title: str, rev: str, text: str) -> WikiPage:
        """With what the tag and redirect plugins read in its text."""
        is_short, text = len(text.encode(errors="replace")) <= LONGEST_REDIRECT, _UNREAD.sub("", text)
        if is_short and (found := _REDIRECT.search(text)):
            return WikiPage(title, rev, redirect=clean_id(self.absolute(found[1], title)))
        words = (word for tags in _TAGS.findall(text) for word in re.findall(r'"[^"]+"|[^\s,"]+', tags))
        return WikiPage(title, rev, tags=tuple(dict.fromkeys(word.strip('"') for word in words)))


class MediaWikiNaming(Naming):
    dialect, _guest_mark = "mediawiki", "mw."


def naming_for(dialect: Dialect, campaign: str) -> Naming:
    return DokuWikiNaming(campaign) if dialect == "dokuwiki" else MediaWikiNaming(campaign)
