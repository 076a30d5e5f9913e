"""Text that no rule reads: the description, and the body of a free section.

Prose is patched and merged by *passage*: a paragraph, a list item, or a whole table or code block. A passage
whose Markdown has not changed is not touched, so markup that Markdown cannot express survives.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, groupby, pairwise

from app.pages.outline import Outline, is_picture
from app.pages.part import Part
from app.pages.patch import Patch, retouched
from app.pages.values import quoted
from app.pages.wording import shielded
from app.rules.record import Page
from wiki_sync.markup import from_markdown, to_markdown
from wiki_sync.markup.blocks import Block, Gap, Item, Line, Literal, Opaque, Span, Table
from wiki_sync.markup.content import changed_block, is_rule
from wiki_sync.merge import align, merge_sequence, merge_value

RUN = re.compile(r"^(`{3,})\n.*?\n\1$|^[^\S\n]*+\S[^\n]*+(?:\n[^\S\n]*+\S[^\n]*+)*+", re.S | re.M)
_ITEM = re.compile(r" *+(?:-|\d+\.) ")
_PASSAGE = re.compile(rf"{_ITEM.pattern}.*+(?:(?<=  )\n.*+)*+|.++(?:\n(?!{_ITEM.pattern}).*+)*+")
_NUMBER = re.compile(r"^( *+)\d+\. ")


@dataclass(slots=True)
class Passage:
    blocks: list[Block]
    run: int
    """Passages with no empty line between them share it."""
    markdown: str = ""

    @property
    def span(self) -> Span:
        return Span(self.blocks[0].span.start, self.blocks[-1].span.end)


def is_said(block: Block) -> bool:
    """Whether Markdown has a form for it."""
    return not isinstance(block, Opaque) or is_rule(block.source)


def grouped(blocks: Iterable[Block], runs: Iterator[int]) -> list[Passage]:
    passages: list[Passage] = []
    run = next(runs)
    for kind, group in groupby(blocks, lambda b: "quote" if isinstance(b, Line) and b.quote else type(b)):
        if kind is Line:
            passages.append(Passage(list(group), run))
        elif kind is Item:
            passages += [Passage([block], run) for block in group]
        else:
            apart = [list(group)] if kind == "quote" else [[block] for block in group if kind is not Gap]
            passages += [Passage(each, next(runs)) for each in apart]
            run = next(runs)
    return passages


def _passages(blocks: list[Block], runs: Iterator[int]) -> list[Passage]:
    passages = grouped(filter(is_said, blocks), runs)
    for passage in passages:
        passage.markdown = to_markdown(passage.blocks)
    return passages


def _wanted(markdown: str, old: list[Passage]) -> list[Passage]:
    """The passages of new Markdown. An infobox, say, that stands as it was read is still that infobox."""
    known = {each.markdown: each for each in old if not isinstance(each.blocks[0], Item)}
    runs, wanted, done = count(), [], 0
    for found in RUN.finditer(markdown):
        if same := known.get(found[0]):
            wanted += _passages(from_markdown(markdown[done : found.start()]), runs)
            wanted.append(replace(same, run=next(runs)))
            done = found.end()
    return wanted + _passages(from_markdown(markdown[done:]), runs)


class Prose:
    """Writes Markdown over the blocks of a description or a section."""

    def __init__(self, patch: Patch, outline: Outline, name: str) -> None:
        self.patch = patch
        self.name = name
        self.outline = outline
        self._blank = patch.markup.inline((Literal(" "),))

    def fresh(self, markdown: str) -> str:
        return self.source_of(_wanted(markdown, []))

    def source_of(self, passages: list[Passage]) -> str:
        return self._joined([(each, self._source(each)) for each in passages])

    def rewrite(self, blocks: list[Block], markdown: str) -> str:
        """Patch the blocks. If there is no passage to put the new ones beside, return their source."""
        old = _passages(blocks, count())
        return self.exchange(old, _wanted(markdown, old), opens_page=blocks is self.outline.description)

    def exchange(self, old: list[Passage], new: list[Passage], *, opens_page: bool) -> str:
        pairs = align([each.markdown for each in old], [each.markdown for each in new])
        was = {j: old[i] for i, j in pairs if i is not None and j is not None}
        sources = [self._source(each, was.get(j)) for j, each in enumerate(new)]
        opening = new[0].blocks[0] if new and opens_page else None
        if isinstance(opening, Line) and is_picture(opening.content):
            # A description that opens with a picture must not give the page that picture.
            as_it_was = bool(old) and old[0].markdown == new[0].markdown
            if not as_it_was and self._blank not in sources[0]:
                line, *rest = sources[0].split("\n")
                sources[0] = "\n".join([line + self._blank, *rest])
        staying = _staying(was, new)
        for j, passage in staying.items():
            self.patch.replace(passage.span, sources[j])
        kept = set(map(id, staying.values()))
        reused = set(map(id, was.values()))
        for passage in (each for each in old if id(each) not in kept):
            self.patch.remove(passage.span)
            if id(passage) not in reused:
                self._drop(passage)
        if not staying:
            text = self._joined(list(zip(new, sources, strict=True)))
            if not old or not text:
                return text
            self.patch.before(old[0].span.start, text)
        else:
            self._add(new, sources, staying)
        return ""

    def _add(self, new: list[Passage], sources: list[str], staying: dict[int, Passage]) -> None:
        following: dict[int, tuple[int, int]] = {}
        for start, end in pairwise([-1, *staying, len(new)]):
            following |= dict.fromkeys(range(start + 1, end), (start, end))
        for j, (start, end) in following.items():
            if start < 0 or (end < len(new) and new[start].run != new[j].run == new[end].run):
                self.patch.before(staying[end].span.start, sources[j], apart=new[j].run != new[j + 1].run)
            else:
                self.patch.after(staying[start].span.end, sources[j], apart=new[j].run != new[j - 1].run)

    def _joined(self, passages: list[tuple[Passage, str]]) -> str:
        runs = groupby(passages, lambda each: each[0].run)
        return "\n\n".join("\n".join(source for _, source in run) for _, run in runs)

    def _source(self, new: Passage, old: Passage | None = None) -> str:
        if old and old.markdown == new.markdown:
            return self.patch.source(old.span)
        if new.blocks[0].line:
            return self.patch.source(new.span)
        wanted = "\n".join(self.patch.markup.block(self._harmless(block)) for block in new.blocks)
        if old and type(old.blocks[0]) is type(new.blocks[0]) and not self.patch.careful:
            typed = self.patch.source(old.span).replace("\r\n", "\n")
            if styled := retouched(typed, self._clean(old), wanted):
                return styled
        if old:
            self._drop(old)
        return wanted

    def _read(self, markdown: str) -> list[Block]:
        return from_markdown(markdown)

    def _clean(self, passage: Passage) -> str:
        """The source that its Markdown would give."""
        first, blocks = passage.blocks[0], self._read(passage.markdown)
        if isinstance(first, Item):
            blocks = [replace(first, content=b.content) if isinstance(b, Item) else b for b in blocks]
        return "\n".join(self.patch.markup.block(self._harmless(block)) for block in blocks)

    def _is_clean(self, passage: Passage) -> bool:
        return (
            self.patch.source(passage.span).replace(self._blank, "").split() == self._clean(passage).split()
        )

    def _drop(self, passage: Passage) -> None:
        if not self._is_clean(passage):
            self.patch.drop(_called(passage.markdown, self.name), [self.patch.source(passage.span)])

    def _harmless(self, block: Block) -> Block:
        """A line must not pass for a field."""
        if isinstance(block, Table) and self.patch.careful:
            return changed_block(block, lambda node: shielded((node,)))
        if not isinstance(block, Line | Item):
            return block
        suspect = self.patch.careful or self.outline.looks_like_field(block.content)
        return replace(block, content=shielded(block.content)) if suspect else block


def _staying(was: dict[int, Passage], new: list[Passage]) -> dict[int, Passage]:
    """The old passages that stay in place: those that neither join nor leave the run before them."""
    staying: dict[int, Passage] = {}
    last = None
    for j, old in was.items():
        alike = isinstance(old.blocks[0], Item) == isinstance(new[j].blocks[0], Item)
        if alike and (last is None or (was[last].run == old.run) == (new[last].run == new[j].run)):
            staying[last := j] = old
    return staying


def _called(passage: str, place: str) -> str:
    return f"{quoted(' '.join(passage.split()))} in {place}"


def merge_prose(base: str, ours: str, theirs: str, place: str) -> str:
    if ours in (base, theirs) or theirs == base:
        return merge_value(base, ours, theirs, place)
    (was, old_gaps), (our, our_gaps), (their, gaps) = _split(base), _split(ours), _split(theirs)
    gaps |= {pair: gap for pair, gap in our_gaps.items() if old_gaps.get(pair) != gap}
    passages = merge_sequence(was, our, their, lambda passage: _called(passage, place))
    return "".join(passages[:1]) + "".join(
        gaps.get(pair, "\n" if all(map(_ITEM.match, pair)) else "\n\n") + pair[1]
        for pair in pairwise(passages)
    )


def _split(markdown: str) -> tuple[list[str], dict[tuple[str, str], str]]:
    """Its passages, with every item numbered 1, and the line breaks between each two."""
    passages: list[str] = []
    breaks: list[str] = []
    for run in RUN.finditer(markdown):
        found = [run[0]] if run[1] else _PASSAGE.findall(run[0])
        passages += [_NUMBER.sub(r"\g<1>1. ", each) for each in found]
        breaks += ["\n\n", *"\n" * (len(found) - 1)]
    return passages, dict(zip(pairwise(passages), breaks[1:], strict=True))


def add_description(patch: Patch, outline: Outline, source: str) -> None:
    last = next((each for each in reversed(outline.lead) if not isinstance(each, Gap | Opaque)), None)
    outline.add_to_lead(patch, source, last)


class Description(Part):
    attribute = "description"
    name = "the description"

    def read(self, outline: Outline) -> str:
        first = next(
            (block for block in outline.description if is_said(block) and type(block) is not Gap), None
        )
        if not first:
            return ""
        outline.lines[self.attribute] = first.line
        return to_markdown(outline.description)

    def write(self, patch: Patch, outline: Outline, old: Page, new: Page) -> None:
        if text := Prose(patch, outline, self.name).rewrite(outline.description, new.description):
            add_description(patch, outline, text)

    def merge(self, base: str, ours: str, theirs: str) -> str:
        return merge_prose(base, ours, theirs, self.name)

    def describe(self, old: Page, new: Page) -> Iterator[str]:
        verb = "Removed" if not new.description else "Changed" if old.description else "Added"
        yield f"{verb} {self.name}"
