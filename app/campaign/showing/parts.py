"""The parts of a page that a screen shows in the page's own words, and how to get the wiki's version of them.

The rest, such as the title and the traits, is shown by the kind's own template from what the rules read.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from app.pages import Codec
from app.pages.outline import Outline
from app.pages.spots import Spot
from app.pages.story import Log
from app.pages.wording import cut, trimmed
from app.rules.record import Page
from wiki_sync.markup import Markup, images, plain, worded
from wiki_sync.markup.addresses import WikiAddresses
from wiki_sync.markup.blocks import (
    Block,
    Foreign,
    Gap,
    Heading,
    Infobox,
    Inlines,
    Item,
    Line,
    Marked,
    Opaque,
    Parameter,
    Worded,
)
from wiki_sync.markup.content import as_field, leaves
from wiki_sync.markup.from_html import from_html
from wiki_sync.markup.seen import as_seen, flattened, words

_DIVIDER = "tablekeep-divider"
_WORD = re.compile(r"\w+")
Fields = list[tuple[str, Inlines]]


class Parts:
    def __init__(self, codec: Codec, page_id: str, text: str) -> None:
        self._markup: Markup = codec.markup
        self._page_id, self._text = page_id, text
        self._outline = outline = codec.outline(page_id, text)
        self._lead = [*outline.preamble, *outline.description, *_unread(outline, codec.read(page_id, text))]
        self._sections = [b for each in outline.others if each.heading for b in (each.heading, *each.blocks)]
        self._prose = [*self._lead, *self._sections]
        self._spots = [spot for spot in outline.unknown if _value(spot)]
        self.fields: Fields = [(spot.label, _value(spot)) for spot in self._spots]
        """Those that no rule knows."""
        shown = {id(each) for each in (*worded(self._prose), *(spot.worded for spot in self._spots))}
        logs = (
            each for part, regions in outline.regions.items() if isinstance(part, Log) for each in regions
        )
        told = {id(each) for region in logs for each in worded(region.blocks)}  # It shows its own styles.
        self._remarks = [
            each
            for each in worded(outline.blocks)
            if id(each) not in shown and _remarked(each, struck=id(each) not in told)
        ]

    @property
    def blocks(self) -> list[Block]:
        """The prose, and in it each fact that has a footnote, a template or struck-out words."""
        remarks = (Item((_label(each), *each.content)) for each in self._remarks)
        return [*self._lead, Gap(), *remarks, Gap(), *self._sections]

    @property
    def caption(self) -> Inlines:
        """Of the page's own picture."""
        lines = [self._outline.picture] if self._outline.picture else []
        return tuple(node for image in images(lines) for node in image.caption)

    def to_render(self, missing: Collection[str] = ()) -> str:
        """What to give the wiki. A template that it is `missing` would show none of its fields."""
        if self._markup.dialect == "dokuwiki":
            return self._text
        divider = f"\n====== {_DIVIDER} ======\n"
        values = (f"<nowiki/>{self._markup.inline(value, 'item')}" for _, value in self.fields)
        lead, sections = (
            [line for block in blocks for line in self._lines(block, missing)]
            for blocks in (self._lead, self._sections)
        )
        return divider.join(
            [*values, "\n".join([*lead, "", *map(self._bulleted, self._remarks), "", *sections])]
        )

    def as_rendered(self, html: str) -> tuple[list[Block], Fields]:
        blocks = self._read(html)
        if self._markup.dialect == "dokuwiki":
            return self._without_facts(blocks), self.fields
        parts: list[list[Block]] = [[]]
        for block in blocks:
            if isinstance(block, Heading) and plain(block.content) == _DIVIDER:
                parts.append([])
            else:
                parts[-1].append(block)
        *values, prose = parts
        if len(values) != len(self._spots):  # A tag that was never closed has swallowed a divider.
            return self.blocks, self.fields
        return prose, [
            (label, flattened(value)) for (label, _), value in zip(self.fields, values, strict=True)
        ]

    def whole(self, html: str | None) -> list[Block]:
        """All of the page. MediaWiki rendered only the prose, so that follows the lead's facts."""
        outline = self._outline
        if html and self._markup.dialect == "dokuwiki":
            return self._read(html)
        prose, fields = self.as_rendered(html) if html else ([], self.fields)
        in_prose = {id(block) for block in self._prose}
        values = {
            id(spot.worded): (label, value) for spot, (label, value) in zip(self._spots, fields, strict=True)
        }
        lead: list[Block] = []
        lists: list[Block] = []
        for place, block in enumerate(outline.blocks):
            if id(block) not in in_prose:
                (lead if place < len(outline.lead) else lists).extend(_filled(block, values))
            elif not html or isinstance(block, Gap):
                (lead if place < len(outline.lead) else lists).append(block)
        first_section = next((at for at, block in enumerate(prose) if isinstance(block, Heading)), len(prose))
        return [*lead, Gap(), *prose[:first_section], Gap(), *lists, Gap(), *prose[first_section:]]

    def _read(self, html: str) -> list[Block]:
        files = {image.file for image in images(self._outline.blocks)}
        return from_html(html, WikiAddresses(self._markup.naming, self._page_id, files))

    def _source(self, part: Worded) -> str:
        return self._text[slice(*part.inner)]

    def _bulleted(self, part: Worded) -> str:
        return f"* {self._markup.inline((_label(part).strip(),), 'item')} {self._source(part)}"

    def _lines(self, block: Block, missing: Collection[str]) -> Iterator[str]:
        name = block.name.replace("_", " ") if isinstance(block, Infobox) else ""
        if isinstance(block, Infobox) and name[:1].upper() + name[1:] in missing:
            yield from (self._bulleted(each) for each in block.parameters if each.content)
        else:
            yield self._text[slice(*block.span)]

    def _without_facts(self, rendered: list[Block]) -> list[Block]:
        """A whole page, less the blocks that stand where ours are no prose."""
        kept = {id(block) for block in self._prose}
        remarks = {id(each) for each in self._remarks}
        ours = [block for block in self._outline.blocks if not isinstance(block, Gap)]
        is_fact = [id(block) not in kept and remarks.isdisjoint(map(id, worded([block]))) for block in ours]
        places = [place for place, block in enumerate(rendered) if not isinstance(block, Gap)]
        keys = [_key(as_seen([block], self._markup)) for block in ours]
        matcher = SequenceMatcher(None, keys, [_key([rendered[place]]) for place in places])
        dropped: set[int] = set()
        for _, start, end, first, last in matcher.get_opcodes():
            if end - start == last - first:
                dropped.update(
                    p for p, fact in zip(places[first:last], is_fact[start:end], strict=True) if fact
                )
        return [block for place, block in enumerate(rendered) if place not in dropped]


def _unread(outline: Outline, page: Page) -> Iterator[Block]:
    """What stands among a list's entries and is none: a remark, a line that cannot be read, a gallery."""
    reported = {problem.line for problem in page.problems}
    for part, regions in outline.regions.items():
        read = set(_WORD.findall(repr(getattr(page, part.attribute)).lower()))
        for block in (block for region in regions for block in region.blocks):
            said = _WORD.findall(words(block.content).lower()) if isinstance(block, Line) else []
            is_remark = sum(word not in read for word in said) * 2 > len(said)
            is_slip = isinstance(block, Line | Item) and block.line in reported
            if is_remark or is_slip or (isinstance(block, Opaque) and block.shown):
                yield from (Gap(), block)


def _value(spot: Spot) -> Inlines:
    """With the templates and footnotes at its ends, which no rule counts as part of it."""
    line = spot.value
    if not isinstance(spot.worded, Line | Item):
        return spot.worded.content
    return trimmed(cut(line.line, line.shape.find(":") + 1, len(line.shape)))


def _filled(block: Block, values: Mapping[int, tuple[str, Inlines]]) -> Sequence[Block]:
    """A block of fields, with the wiki's rendering of those that no rule knows."""
    if isinstance(block, Infobox):
        fields = (values.get(id(each), (each.name, each.content)) for each in block.parameters)
        return [as_field(*each) for each in fields if each[1]]
    is_rendered = id(block) in values and isinstance(block, Worded) and _remarked(block)
    return [as_field(*values[id(block)]) if is_rendered else block]


def _remarked(part: Worded, *, struck: bool = True) -> bool:
    return any(
        (struck and isinstance(node, Marked) and node.tag == "del")
        or (isinstance(node, Foreign) and node.aside and node.shown)
        for node in leaves(part.content)
    )


def _label(part: Worded) -> str:
    return f"{part.name}: " if isinstance(part, Parameter) else ""


def _key(blocks: list[Block]) -> str:
    """Without what the wiki's typography changes."""
    return re.sub(r"\W", "", words(flattened(blocks)))
