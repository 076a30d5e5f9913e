"""What the links and pictures in a wiki's own HTML stand for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import parse_qs, unquote, urlsplit

from wiki_sync.markup.blocks import Elsewhere, Image, Inline, Link, Literal, Url
from wiki_sync.markup.content import WEB_ADDRESS
from wiki_sync.markup.mediawiki.pictures import namespace_of
from wiki_sync.markup.naming import Naming

_OUTSIDE = {"external", "extiw", "urlextern", "interwiki", "mail"}
_FOOTNOTE = re.compile(r"cite_|fnt?__")
_THUMBNAIL = re.compile(r"/thumb/.*?([^/]+)/[^/]+\Z")


@dataclass(frozen=True)
class WikiAddresses:
    naming: Naming
    page_id: str
    pictures: Collection[str]
    """Those that the page names itself, which the sync brings. Any other stays on the wiki."""

    def link(self, attributes: dict[str, str], label: str) -> Link | Url | Elsewhere | None:
        href, kinds = attributes.get("href", ""), set(attributes.get("class", "").split())
        try:
            address = urlsplit(href)
        except ValueError:
            return None
        anchor = unquote(address.fragment)
        if href.startswith("#"):
            return None if _FOOTNOTE.match(anchor) else Link(self.page_id, label, anchor)
        if kinds & _OUTSIDE:
            return Url(href, label) if WEB_ADDRESS.match(href) else None
        # An address may be rewritten to any form, but both wikis give a link the title of its page.
        query = {name: values[0] for name, values in parse_qs(address.query).items()}
        if file := query.get("media") or query.get("wpDestFile"):
            return Elsewhere(file, label, is_file=True)
        title = query.get("id") or query.get("title") or attributes.get("title", "")
        if kinds & {"media", "image", "mw-file-description", "internal"}:
            return self._file(title if "media" in kinds else unquote(address.path.rpartition("/")[2]), label)
        if not title:
            return Url(href, label) if WEB_ADDRESS.match(href) else None
        page = self.naming.page_id(title)
        return Link(page, label, anchor) if page else Elsewhere(title, label, anchor)

    def _file(self, name: str, label: str) -> Url | Elsewhere:
        if WEB_ADDRESS.match(name):
            return Url(name, label)
        is_prefixed = self.naming.dialect == "mediawiki" and namespace_of(name, self.naming.site)
        return Elsewhere(
            name.partition(":")[2] if is_prefixed else name.partition(" (")[0], label, is_file=True
        )

    def picture(self, attributes: dict[str, str]) -> Inline:
        source, alt = attributes.get("src", ""), attributes.get("alt", "")
        if "icon" in attributes.get("class", "").split():  # A smiley.
            return Literal(alt)
        name = _media_name(source)
        if WEB_ADDRESS.match(name):
            return Url(name, alt or name.rpartition("/")[2])
        if (file := self.naming.file(name)) not in self.pictures:
            return Elsewhere(name, alt or name.rpartition(":")[2], is_file=True)
        width = attributes.get("width", "")
        return Image(file, alt, int(width) if re.fullmatch("[0-9]{1,5}", width) else None)


def _media_name(source: str) -> str:
    path, _, query = source.partition("?")
    if named := parse_qs(query).get("media"):
        return named[0]
    if below := re.search(r"/(?:_media|fetch\.php)/(.+)", path):
        return unquote(below[1]).replace("/", ":")
    return unquote(thumbnail[1] if (thumbnail := _THUMBNAIL.search(path)) else path.rpartition("/")[2])
