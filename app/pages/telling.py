"""What a recap is made of, and the phrases that it shares with the index pages."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from app.rules.record import Page, Ref, Session
from app.rules.world import World
from wiki_sync.markup import inline_from_markdown, inline_to_markdown, leaves, plain
from wiki_sync.markup.blocks import Image, Inline, Inlines, Link, Strong

_THUMBNAIL_WIDTH = 80
POINTS = "Closing points"


@dataclass(frozen=True, slots=True)
class Line:
    """One thing that happened."""

    part: str
    """Its heading."""
    about: str
    """Tells it from the others of its part, and stays the same when its wording changes."""
    words: Inlines
    picture: str = ""
    replaces: Inlines = ()
    """What an earlier publishing of this session said in its place."""

    @property
    def key(self) -> str:
        return f"{zlib.crc32(f'{self.part} {self.about}'.encode()):08x}"

    @property
    def markdown(self) -> str:
        return inline_to_markdown(self.words)

    @property
    def text(self) -> str:
        """What somebody rewords."""
        return plain(self.words)

    def saying(self, markdown: str) -> "Line":
        """The line in somebody's own words, if they gave any. The names that they kept are links still."""
        if markdown in ("", self.text):
            return self
        words = inline_from_markdown(markdown)
        for node in self.words:
            named = next((each for each in leaves((node,)) if isinstance(each, Link)), None)
            if named and named.page not in (each.page for each in leaves(words) if isinstance(each, Link)):
                words = _with_link(words, named, node if plain((node,)) == named.label else named)
        return replace(self, words=words)


def _with_link(words: Inlines, link: Link, shown: Inline) -> Inlines:
    name = re.compile(rf"(?<!\w){re.escape(link.label)}(?!\w)")
    for at, node in enumerate(words):
        if isinstance(node, str) and link.label and (found := name.search(node)):
            parts = filter(None, (node[: found.start()], shown, node[found.end() :]))
            return (*words[:at], *parts, *words[at + 1 :])
    return words


@dataclass(frozen=True)
class Telling:
    """Decides what belongs in one session's recap."""

    world: World
    session: Session
    first: bool
    """The session's page has no recap yet."""

    def is_new(self, before: Page | None, page: Page) -> bool:
        return self.is_news(page.session, known=before is not None)

    def is_news(self, stamp: Ref | None, *, known: bool) -> bool:
        """`known` is whether the last publishing saw it. A stamp tells even an install with no history."""
        stamped = self.world.find(stamp, Session)
        if stamped and stamped.id != self.session.id:
            return False
        return not known or (self.first and stamped is not None)


def thumbnail(picture: str) -> Inlines:
    return (Image(picture, width=_THUMBNAIL_WIDTH),) if picture else ()


def link(page: Page) -> Link:
    return Link(page.id, page.name)


def mention(world: World, ref: Ref) -> Inline:
    page = world.find(ref, Page)
    return link(page) if page else ref.label or ref.id


def mentions(world: World, refs: Iterable[Ref]) -> Inlines:
    return joined([mention(world, ref) for ref in refs])


def joined(names: Sequence[Inline]) -> Inlines:
    """`A, B and C`."""
    words = list(names[:1])
    for number, name in enumerate(names[1:], 2):
        words += [" and " if number == len(names) else ", ", name]
    return tuple(words)


def picture_of(world: World, *refs: Ref | None) -> str:
    """The first picture that any of these pages has."""
    return next((page.picture for ref in refs if (page := world.find(ref, Page)) and page.picture), "")


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def aside(*facts: str) -> str:
    """` (Faction, Roof)`, or nothing."""
    return f" ({', '.join(filter(None, facts))})" if any(facts) else ""


def title(page: Page) -> Strong:
    return Strong((link(page),))


def made_by(verb: str, name: str) -> str:
    return f", {verb} by {name}." if name else "."


def maybe(world: World, ref: Ref | None) -> Inlines:
    return (mention(world, ref),) if ref else ()
