"""The parts that tell what happened in a scene: its log, in signed paragraphs, and its ending.

**Gita:** Fog lies on the quay.

A paragraph with no signature goes on with the entry before it.

**[[Mira Voss]] (Ann):** I light the lamp.

//([[The Tide Guild]] enters the story.)//
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from app.pages.outline import Outline, Region
from app.pages.part import Part
from app.pages.patch import Patch
from app.pages.phrase import label_key
from app.pages.prose import Passage, Prose, grouped, is_said, merge_prose
from app.pages.spots import shows
from app.pages.values import quoted
from app.pages.wording import ATOM, Wording, joined, shielded
from app.rules.element import plain
from app.rules.record import Page, Ref
from app.rules.scene import Told
from wiki_sync.markup import from_markdown, inline_from_markdown, inline_to_markdown, leaves, to_markdown
from wiki_sync.markup.blocks import Block, Emphasis, Gap, Heading, Inlines, Line, Link, Literal, Span, Strong
from wiki_sync.merge import align, merge_sequence

_SIGNED = re.compile(r"(?P<who>[^:()\n]{1,200}+)(?:\((?P<by>[^:()\n]{1,200})\)\s*+)?:(?P<text>.*)", re.S)
_EVENT = re.compile(rf"\((?P<text>(?=.*{ATOM}).*)\)", re.S)
_MOST_WORDS_IN_A_NAME = 3


@dataclass
class _Found:
    """An entry, whose text is not filled in, with where it stands."""

    head: Told
    blocks: list[Block]
    said: list[Block]
    """Its blocks without the signature."""

    @property
    def told(self) -> Told:
        return (
            self.head
            if self.head.is_event
            else replace(self.head, text=to_markdown(_to_last_shown(self.said)))
        )

    @property
    def span(self) -> Span:
        return Span(self.blocks[0].span.start, Region(None, self.blocks).end)


def _to_last_shown(blocks: list[Block]) -> list[Block]:
    """A rule after the last words is no part of them, since what is added later goes above it."""
    return blocks[: max((place for place, block in enumerate(blocks, 1) if shows(block)), default=0)]


def _opening(block: Block) -> _Found | None:
    """The entry that this line opens, if it is signed or is an event."""
    if type(block) is not Line or block.quote or not block.content:
        return None
    wording, first = Wording(block.content), block.content[0]
    if isinstance(first, Emphasis) and (found := wording.match(_EVENT)):
        words = joined(leaves(wording.part(*found.span("text")).content))
        if any(isinstance(each, Link) for each in words):
            return _Found(Told(text=inline_to_markdown(words), is_event=True, line=block.line), [block], [])
    if not (found := wording.match(_SIGNED)):
        return None
    who = wording.part(*found.span("who"))
    link = next((each for each in leaves(who.content) if isinstance(each, Link)), None)
    is_bold = isinstance(first, Strong) and Wording((first,)).end >= who.end
    if not (is_bold or _is_a_name(who, link)) or (link and who.text != ATOM) or not (link or who.words):
        return None
    by = wording.part(*found.span("by")).words if found["by"] else "" if link else who.words
    voice = Ref(link.page, link.label) if link else Ref("", who.words) if found["by"] else None
    rest = wording.part(*found.span("text")).content
    return _Found(Told(by=by, voice=voice, line=block.line), [block], [Line(rest)] if rest else [])


def _is_a_name(who: Wording, link: Link | None) -> bool:
    """People leave out the bold: `Bo: I draw.` is signed, and `She whispers: go.` is not."""
    words = who.text.split()
    capitals = all(word[0].isalpha() and not word[0].islower() for word in words)
    return bool(link) or (capitals and len(words) <= _MOST_WORDS_IN_A_NAME)


def _entries(regions: list[Region]) -> list[_Found]:
    entries: list[_Found] = []
    for region in regions:
        current: _Found | None = None
        for block in region.blocks:
            if opened := _opening(block):
                entries.append(opened)
                current = None if opened.head.is_event else opened
            elif current and not isinstance(block, Heading):
                current.blocks.append(block)
                current.said.append(block)
            elif shows(block):
                entries.append(current := _Found(Told(line=block.line), [block], [block]))
    return entries


def _signature(told: Told) -> Inlines:
    def name(words: str) -> str | Literal:
        return Literal(words) if set(words) & set("():：") else words

    if not told.voice:
        return (Strong(joined((name(told.by), ":"))),) if told.by else ()
    voice = Link(told.voice.id, told.voice.label) if told.voice.id else name(told.voice.label)
    return (Strong(joined((voice, *((" (", name(told.by), ")") if told.by else ()), ":"))),)


class _Writer(Prose):
    """No paragraph of an entry may pass for another's."""

    def passages(self, told: Told) -> list[Passage]:
        careful = self.patch.careful
        if told.is_event:
            words = inline_from_markdown(told.text)
            return _passages(
                [Line((Emphasis(joined(("(", *(shielded(words) if careful else words), ")"))),))]
            )
        signature = _signature(told)
        blocks = from_markdown(told.text, headings=not signature)
        opens = bool(signature and blocks) and type(blocks[0]) is Line and not blocks[0].quote
        for place, block in enumerate(blocks):
            if isinstance(block, Line):
                signed = opens and not place
                content = shielded(block.content) if careful or (not signed and _opening(block)) else None
                blocks[place] = replace(
                    block,
                    content=joined((*((*signature, " ") if signed else ()), *(content or block.content))),
                )
        return _passages([Line(signature), Gap(), *blocks] if signature and not opens else blocks)

    def _harmless(self, block: Block) -> Block:
        return block


def _passages(blocks: list[Block]) -> list[Passage]:
    passages = grouped(filter(is_said, blocks), count())
    return [replace(each, markdown=to_markdown(each.blocks)) for each in passages]


class _Section(Part):
    def __init__(self, heading: str, attribute: str) -> None:
        self.name, self.attribute, self.headings = heading, attribute, (label_key(heading),)

    def add(self, patch: Patch, outline: Outline, source: str) -> None:
        if regions := outline.regions.get(self):
            patch.after(regions[-1].end, source, apart=True)
        else:
            outline.add_section(patch, self, f"{outline.heading(patch, self.name)}\n\n{source}")

    def remove(self, patch: Patch, outline: Outline) -> None:
        for region in outline.regions.get(self, []):
            patch.remove(Span(region.opening.span.start, region.end))


class Log(_Section):
    """Entries are told apart by their place, so those that are added at once never clash."""

    has_subsections = True

    def read(self, outline: Outline) -> tuple[Told, ...]:
        return tuple(each.told for each in _entries(outline.regions.get(self, [])))

    def write(self, patch: Patch, outline: Outline, old: Page, new: Page) -> None:
        found, was, wanted = _entries(outline.regions.get(self, [])), self.get(old), self.get(new)
        writer = _Writer(patch, outline, self.called)
        last: _Found | None = None
        for i, j in align(_keys(was), _keys(wanted)):
            if i is None:
                assert j is not None
                source = writer.source_of(writer.passages(wanted[j]))
                if last:
                    patch.after(last.span.end, source, apart=True)
                elif found:
                    patch.before(found[0].span.start, source, apart=True)
                else:
                    self.add(
                        patch, outline, "\n\n".join(writer.source_of(writer.passages(t)) for t in wanted)
                    )
                    return
            elif j is None:
                patch.drop(_called(was[i]), [patch.source(found[i].span)])
                if wanted:
                    patch.remove(found[i].span)
            else:
                last = found[i]
                if was[i] != wanted[j]:
                    writer.exchange(
                        _passages(_to_last_shown(last.blocks)), writer.passages(wanted[j]), opens_page=False
                    )
        if not wanted:
            self.remove(patch, outline)

    def merge(
        self, base: tuple[Told, ...], ours: tuple[Told, ...], theirs: tuple[Told, ...]
    ) -> tuple[Told, ...]:
        keys = [_keys(each) for each in (base, ours, theirs)]
        known = dict(zip((key for side in keys for key in side), (*base, *ours, *theirs), strict=True))
        merged = merge_sequence(keys[0], keys[1], keys[2], lambda key: _called(known[key]))
        return tuple(known[key] for key in merged)

    def describe(self, old: Page, new: Page) -> Iterator[str]:
        was, now = self.get(old), self.get(new)
        for i, j in align(_keys(was), _keys(now)):
            if i is None or j is None:
                yield f"New {_called(now[j])}" if i is None else f"Removed {_called(was[i])}"
            elif was[i] != now[j]:
                yield f"Changed {_called(now[j])}"


def _keys(log: tuple[Told, ...]) -> list[str]:
    return [f"{each.by}\0{each.voice or ''}\0{each.is_event:d}\0{each.text}" for each in log]


def _called(told: Told) -> str:
    words = quoted(" ".join(plain(told.text).split()))
    return f"entry {words} by {told.by}" if told.by else f"entry {words}"


class Paragraphs(_Section):
    """A section of prose that has a meaning of its own."""

    def _blocks(self, outline: Outline) -> list[Block]:
        return _to_last_shown([block for region in outline.regions.get(self, []) for block in region.blocks])

    def read(self, outline: Outline) -> str:
        return to_markdown(self._blocks(outline))

    def write(self, patch: Patch, outline: Outline, old: Page, new: Page) -> None:
        if not self.get(new):
            self.remove(patch, outline)
        elif source := Prose(patch, outline, self.called).rewrite(self._blocks(outline), self.get(new)):
            self.add(patch, outline, source)

    def merge(self, base: str, ours: str, theirs: str) -> str:
        return merge_prose(base, ours, theirs, self.called)

    def describe(self, old: Page, new: Page) -> Iterator[str]:
        yield f"{'Removed' if not self.get(new) else 'Changed' if self.get(old) else 'Added'} {self.called}"
