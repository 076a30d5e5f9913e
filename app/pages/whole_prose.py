"""All of a page's prose as one text of Markdown, for an editor: the description, then the free sections.

Nothing is left out of it. What only the wiki knows stands there as code that is marked as the wiki's, and
goes back as it is: `` `{{Coins|7}}`{=wiki} `` within a line, or a fenced block in the language `wiki`. A
passage that was not changed keeps its bytes.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby, product

from app.pages.codec import MAX_PAGE_BYTES, Codec
from app.pages.kinds import kind_for
from app.pages.outline import Outline, Region
from app.pages.patch import Patch
from app.pages.phrase import label_key
from app.pages.prose import Passage, Prose, add_description, grouped, is_said
from app.pages.values import quoted
from app.rules.record import Page
from app.rules.refusal import Refusal
from wiki_sync.markup import Markup, Resolver, from_markdown, plain, to_html, to_markdown
from wiki_sync.markup.blocks import (
    Block,
    Foreign,
    Heading,
    Image,
    Inline,
    Inlines,
    Item,
    Line,
    Opaque,
    Source,
    Span,
    Table,
)
from wiki_sync.markup.content import changed_block
from wiki_sync.markup.from_markdown import Target
from wiki_sync.markup.to_markdown import SOURCE, fenced
from wiki_sync.merge import align

_PROSE = ("description", "sections")
_ANYWHERE = Resolver(lambda link: f"/{link.page}#{link.anchor}", lambda image: f"/{image.file}")
_TAG = re.compile(r"(</?[A-Za-z]\w*+(?: [^<>\n]*+)?>)")
_STYLED = re.compile(r"""\b(?!class="wikitable"|style="text-align: \w+" )[a-z]+ *= *["'\w]""")


def open_prose(codec: Codec, page_id: str, text: str) -> str:
    outline = codec.outline(page_id, text)
    writer = _Exact(Patch(codec.markup, text, careful=False), outline)
    sections = ([each.heading, *each.blocks] for each in outline.others if each.heading)
    return "\n\n".join(filter(None, map(writer.markdown, [outline.description, *sections])))


def save_prose(codec: Codec, page_id: str, text: str, markdown: str, target: Target | None = None) -> str:
    """`text` with this prose, and every fact on it as it was. `target` says where `[[names]]` lead."""
    return _save(codec, page_id, text, from_markdown(markdown, headings=True, target=target, source=True))


def add_sections(codec: Codec, page_id: str, text: str, blocks: list[Block]) -> str:
    """`text` with these sections after its description, in place of any under the same headings."""
    description, *old = _parts(from_markdown(open_prose(codec, page_id, text), headings=True, source=True))
    headings = {_markdown([block]) for block in blocks if isinstance(block, Heading)}
    kept = (block for section in old if _markdown(section[:1]) not in headings for block in section)
    return _save(codec, page_id, text, [*description, *blocks, *kept])


def _parts(blocks: list[Block]) -> list[list[Block]]:
    """The description, and then each section with its heading."""
    starts = [place for place, block in enumerate(blocks) if isinstance(block, Heading)]
    return [blocks[a:b] for a, b in zip([0, *starts], [*starts, None], strict=True)]


def _save(codec: Codec, page_id: str, text: str, blocks: list[Block]) -> str:
    page, outline = codec.read(page_id, text), codec.outline(page_id, text)
    headings = [plain(block.content) for block in blocks if isinstance(block, Heading)]
    for wanted, careful in product((blocks, _enlarged(blocks, outline)), (False, True)):
        patch = Patch(codec.markup, text, careful=careful)
        _Exact(patch, outline).write(wanted)
        if len((written := patch.result()).encode(errors="replace")) > MAX_PAGE_BYTES:
            raise Refusal("too-long", "That is more than a page can hold. Move some of it to another page.")
        is_all_prose = len(codec.outline(page_id, written).others) == len(headings)
        if is_all_prose and _facts(codec.read(page_id, written), outline) == _facts(page, outline):
            return written
    for words in headings:
        if label_key(words) in outline.layout.headings:
            message = f"What stands under {quoted(words)} counts in the game. Give your heading other words."
            raise Refusal("unwritable", message, field="text")
    message = (
        "Some of that would be read as the page's title or as one of its fields. "
        "Open with a sentence, and look for wiki markup that was opened and never closed."
    )
    raise Refusal("unwritable", message, field="text")


def _enlarged(blocks: list[Block], outline: Outline) -> list[Block]:
    """A small heading that follows Traits, say, would be a part of it. So the first is as large as that."""
    ruled = (each.heading for regions in outline.regions.values() for each in regions)
    level = min((heading.level for heading in ruled if heading), default=6)
    first = next((block.level for block in blocks if isinstance(block, Heading)), level)
    return [
        replace(block, level=max(block.level - (first - level), level))
        if isinstance(block, Heading) and min(first, block.level) > level
        else block
        for block in blocks
    ]


def _facts(page: Page, outline: Outline) -> list[object]:
    parts = kind_for(page).layout.parts
    return [part.get(page) for part in parts if part.attribute not in (*_PROSE, *outline.guessed)]


def _exposed(node: Inline) -> Inlines:
    if isinstance(node, str):  # A tag that is not shielded may be a plugin's.
        return tuple(Source(part) if odd % 2 else part for odd, part in enumerate(_TAG.split(node)))
    if isinstance(node, Foreign | Image) and node.source:
        return (Source(node.source),)
    return (
        replace(node, alt=f"{node.alt}|{node.width}") if isinstance(node, Image) and node.width else node,
    )


def _markdown(blocks: list[Block]) -> str:
    if isinstance(first := blocks[0], Opaque) and not is_said(first):
        return fenced(first.source, SOURCE)
    return to_markdown(changed_block(block, _exposed) for block in blocks)


def _look(markup: Markup, page_id: str, text: str) -> str:
    """Equal for two texts that say the same."""
    blocks = markup.parse(text, page_id)
    opaque = [block.source for block in blocks if not is_said(block) and isinstance(block, Opaque)]
    seen = (changed_block(block, lambda node: map(_as_words, _exposed(node))) for block in blocks)
    return " ".join([*opaque, *to_html(seen, _ANYWHERE).replace(' class="indent"', "").split()])


def _as_words(node: Inline) -> Inline:
    return node.source if isinstance(node, Source) else node


class _Exact(Prose):
    def __init__(self, patch: Patch, outline: Outline) -> None:
        super().__init__(patch, outline, "the prose")
        self._known: dict[str, Passage] = {}
        """The page's passages, so that one that is moved keeps its markup."""

    def markdown(self, blocks: list[Block]) -> str:
        runs = (list(run) for _, run in groupby(self._old(blocks), lambda passage: passage.run))
        return "\n\n".join(
            run[0].markdown if len(run) == 1 else _markdown([block for each in run for block in each.blocks])
            for run in runs
        )

    def write(self, blocks: list[Block]) -> None:
        outline, patch = self.outline, self.patch
        old = [self._old(each) for each in (outline.description, *(each.blocks for each in outline.others))]
        self._known = {each.markdown: each for passages in old for each in passages}
        description, *sections = _parts(blocks)
        if text := self.exchange(old[0], self._new(description), opens_page=True):
            add_description(patch, outline, text)
        self._write_sections(list(zip(outline.others, old[1:], strict=True)), sections)

    def _write_sections(self, old: list[tuple[Region, list[Passage]]], new: list[list[Block]]) -> None:
        patch = self.patch
        headings = [_markdown([region.heading]) if region.heading else "" for region, _ in old]
        pairs = align(headings, [_markdown(section[:1]) for section in new])
        staying = [old[i][0] for i, j in pairs if i is not None and j is not None]
        end = None
        for i, j in pairs:
            if j is None:
                assert i is not None
                for span in (old[i][0].opening.span, *(each.span for each in old[i][1])):
                    patch.remove(span)
                continue
            heading, passages = new[j][0], self._new(new[j][1:])
            if i is None:
                self._add_section(patch.markup.block(heading), passages, end, staying)
                continue
            region, was = old[i]
            if headings[i] != _markdown([heading]):
                patch.replace(region.opening.span, patch.markup.block(heading))
            end = (was[-1] if was else region.opening).span.end
            if text := self.exchange(was, passages, opens_page=False):
                patch.after(end, text, apart=True)

    def _add_section(
        self, heading: str, passages: list[Passage], end: int | None, later: list[Region]
    ) -> None:
        source = "\n\n".join(filter(None, [heading, self.source_of(passages)]))
        if end is not None:
            self.patch.after(end, source, apart=True)
        elif later:
            self.patch.before(later[0].opening.span.start, source, apart=True)
        else:
            part = next(each for each in self.outline.layout.parts if each.attribute == "sections")
            self.outline.add_section(self.patch, part, source)

    def _old(self, blocks: list[Block]) -> list[Passage]:
        """A run that Markdown cannot say in full is one passage of wiki markup."""
        said = (block for block in blocks if is_said(block) or (isinstance(block, Opaque) and block.shown))
        return [
            each
            for _, run in groupby(grouped(said, count()), lambda p: p.run)
            for each in self._run(list(run))
        ]

    def _run(self, run: list[Passage]) -> Iterator[Passage]:
        span, blocks = Span(run[0].span.start, run[-1].span.end), [b for each in run for b in each.blocks]
        source, markdown = self.patch.source(span).replace("\r\n", "\n"), _markdown(blocks)
        again, markup, page_id = self._read(markdown), self.patch.markup, self.outline.page_id
        is_styled = isinstance(blocks[0], Table) and markup.dialect == "mediawiki" and _STYLED.search(source)
        is_whole = again and _markdown(again) == markdown and not is_styled
        if isinstance(blocks[0], Heading) or (
            is_whole and _look(markup, page_id, markup.render(again)) == _look(markup, page_id, source)
        ):
            yield from (replace(each, markdown=_markdown(each.blocks)) for each in run)
        else:
            yield Passage([Opaque(source, span=span)], run[0].run, fenced(source, SOURCE))

    def _new(self, blocks: list[Block]) -> list[Passage]:
        return [replace(each, markdown=_markdown(each.blocks)) for each in grouped(blocks, count())]

    def _read(self, markdown: str) -> list[Block]:
        return from_markdown(markdown, headings=True, source=True)

    def _source(self, new: Passage, old: Passage | None = None) -> str:
        """A line break that is typed here is meant, unless the paragraph was wrapped by hand already."""
        moved = self._known.get(new.markdown)
        if moved and not isinstance(moved.blocks[0], Item) and not (old and old.markdown == new.markdown):
            return self.patch.source(moved.span)
        lines = [block for block in new.blocks if isinstance(block, Line) and not block.quote]
        if len(lines) > 1 and not (old and len(old.blocks) > 1):
            content = tuple(node for line in lines for node in ("\n", *line.content))[1:]
            new = replace(new, blocks=[Line(content)])
        return super()._source(new, old)
