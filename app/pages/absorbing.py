"""Writing a page that has absorbed a duplicate. The duplicate's prose is carried over as it was typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from app.pages.codec import Codec
from app.pages.fields import Field, Picture
from app.pages.kinds import kind_for
from app.pages.wording import bare
from app.rules.names import fold
from app.rules.record import Page, Section
from wiki_sync.markup import Markup, inline_from_markdown, links
from wiki_sync.markup.blocks import Block, Gap, Image, Inlines, Item, Line, Strong

_LINK = re.compile(r"\[\[[^\[\]\n]+\]\]")
_SETTLED = ("session", "old_names", "merged_into")


def absorbed(codec: Codec, merged: Page, text: str, duplicate_id: str, duplicate_text: str) -> str:
    """The codec writes a marker where each passage belongs, and the source then takes its place."""
    kept, duplicate, markup = (
        codec.read(merged.id, text),
        codec.read(duplicate_id, duplicate_text),
        codec.markup,
    )
    sources: dict[str, str] = {}

    def marker(source: str) -> str:
        word = f"x{abs(hash((text, duplicate_text)))}x{len(sources)}x"
        sources[word] = source
        return word if source else ""

    blocks = codec.prose(duplicate_id, duplicate_text)
    starts = [0, *(each.line for each in duplicate.sections), duplicate_text.count("\n") + 2]
    lead, *bodies = (
        _source(duplicate_text, [block for block in blocks if start < block.line < end])
        for start, end in pairwise(starts)
    )
    sections = [
        replace(section, text=marker(body))
        for section, body in zip(duplicate.sections, bodies, strict=True)
        if section not in kept.sections
    ]
    labels = {fold(label): value for label, value in kept.other_fields}
    added = [each for each in duplicate.other_fields if fold(each[0]) not in labels]
    listed = _field_line(markup, kept, text)
    differing = [each for each in duplicate.other_fields if labels.get(fold(each[0]), each[1]) != each[1]]
    if left := list(_left_over(merged, duplicate, differing if listed else [*added, *differing])):
        source = "\n\n".join(markup.block(Line(content)) for content in left)
        sections.append(Section(heading=f"From {duplicate.name}", text=marker(source)))
    if listed and added:
        lines = text.split("\n")
        lines[listed:listed] = (
            markup.block(Item((Strong((f"{label}:",)), " ", *inline_from_markdown(value))))
            for label, value in added
        )
        text = "\n".join(lines)
    description = f"{kept.description}\n\n{marker('' if lead in text else lead)}".strip()
    text = codec.write(replace(merged, description=description, sections=(*kept.sections, *sections)), text)
    for word, source in sources.items():
        text = text.replace(word, source)
    return _unlinked(markup, merged, text, duplicate)


def _source(text: str, blocks: Sequence[Block]) -> str:
    """Fields may stand between two of the blocks, and are not taken."""
    source, end = "", 0
    for block in (each for each in blocks if not isinstance(each, Gap)):
        between = text[end : block.span.start]
        source += ("\n\n" if between.strip() else between) + text[block.span.start : block.span.end]
        end = block.span.end
    return source.strip("\r\n")


def _field_line(markup: Markup, page: Page, text: str) -> int:
    """The last line of the page's own fields, if they are a list that more can join."""
    parts = (part for part in kind_for(page).layout.parts if isinstance(part, Field))
    last = max((page.lines.get(part.attribute, 0) for part in parts), default=0)
    return next(
        (last for block in markup.parse(text, page.id) if block.line == last and isinstance(block, Item)), 0
    )


def _left_over(merged: Page, duplicate: Page, others: list[tuple[str, str]]) -> Iterator[Inlines]:
    """What the duplicate said otherwise, in sentences that nobody will take for the page's fields."""
    for part in kind_for(merged).layout.parts:
        value = part.get(duplicate)
        if not (isinstance(part, Field) and value) or value == part.get(merged):
            continue
        if isinstance(part, Picture):
            yield (Image(value, duplicate.name, 320),)
        elif part.attribute not in _SETTLED and not isinstance(value, tuple):
            yield (f"“{part.name}” was ", *bare(part.slot.write(duplicate)), ".")
    for label, words in others:
        yield (f"“{label}” was ", *inline_from_markdown(words), ".")


def _unlinked(markup: Markup, merged: Page, text: str, duplicate: Page) -> str:
    """A link from one of the two to the other would now lead nowhere else."""
    names = {merged.id: merged.name, duplicate.id: duplicate.name}
    for found in reversed(list(_LINK.finditer(text))):
        for link in links(markup.parse(found[0], merged.id)):
            if link.page in names and not link.anchor:
                words = markup.block(Line((link.label or names[link.page],)))
                text = text[: found.start()] + words + text[found.end() :]
    return text
