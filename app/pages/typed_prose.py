"""Writing a page whose description somebody typed in the editor, whichever action brought it.

A page's description holds no heading and no `[[name]]`. So its headings become the page's free sections, its
names become links, and its line breaks forced ones.
"""

from collections.abc import Collection
from dataclasses import replace
from itertools import groupby

from app.pages.codec import Codec
from app.pages.prose import RUN
from app.pages.whole_prose import add_sections
from app.rules.record import Page
from app.rules.world import World
from wiki_sync.markup import from_markdown, to_markdown
from wiki_sync.markup.blocks import Block, Heading, Line
from wiki_sync.markup.from_markdown import Target


def by_name(world: World, linked: Collection[str] = ()) -> Target:
    """Leads a name, old or new, to its page. An id stays as it is, and so does what is `linked` already."""

    def target(name: str, is_picture: bool) -> str | None:
        if is_picture or name in linked:
            return None
        page = world.page(name) or world.find(name, Page)
        return page.id if page else None

    return target


def write_typed(codec: Codec, world: World, page: Page, text: str | None) -> str:
    """As `Codec.write`. `world` is that of whoever typed."""
    was = None if text is None else codec.read(page.id, text)
    old = was.description if was else ""
    if page.description == old:
        return codec.write(page, text)
    description, sections = _parted(page.description, old, by_name(world, was.links if was else ()))
    written = codec.write(replace(page, description=description), text)
    return add_sections(codec, page.id, written, sections) if sections else written


def _parted(markdown: str, old: str, target: Target) -> tuple[str, list[Block]]:
    """The description, in which old passages stand as they did, and the blocks from the first heading on."""
    known = {run[0] for run in RUN.finditer(old)}
    # Where lines were wrapped by hand on the wiki, their ends mean nothing.
    breaks = not any(sum(type(b) is Line and not b.quote for b in from_markdown(run)) > 1 for run in known)
    parts = []
    for is_known, group in groupby(RUN.finditer(markdown), lambda run: run[0] in known):
        runs = list(group)
        stretch = markdown[runs[0].start() : runs[-1].end()]
        if is_known:
            parts.append(stretch)
            continue
        blocks = from_markdown(stretch, headings=True, breaks=breaks, target=target)
        first = next((place for place, block in enumerate(blocks) if isinstance(block, Heading)), None)
        parts.append(to_markdown(blocks[:first]))
        if first is not None:
            rest = from_markdown(markdown[runs[0].start() :], headings=True, target=target)
            start = next(place for place, block in enumerate(rest) if isinstance(block, Heading))
            return "\n\n".join(filter(None, parts)), rest[start:]
    return "\n\n".join(filter(None, parts)), []
