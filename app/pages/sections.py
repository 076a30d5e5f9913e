"""The part that holds the free sections."""

from collections.abc import Iterator
from dataclasses import replace

from app.pages.outline import Outline, Region
from app.pages.part import Part
from app.pages.patch import Patch
from app.pages.prose import Prose, merge_prose
from app.pages.values import quoted
from app.pages.wording import Wording, comments
from app.rules.names import fold
from app.rules.record import Page, Section
from wiki_sync.markup import to_markdown
from wiki_sync.markup.blocks import Span
from wiki_sync.merge import match_items, merge_keyed, merge_value, unmoved


class Sections(Part):
    """Every section under a heading that the page's kind does not know."""

    attribute = "sections"
    name = "the sections"

    def read(self, outline: Outline) -> tuple[Section, ...]:
        return tuple(
            Section(
                heading=Wording(each.heading.content).words,
                text=to_markdown(each.blocks),
                line=each.heading.line,
            )
            for each in outline.others
            if each.heading
        )

    def write(self, patch: Patch, outline: Outline, old: Page, new: Page) -> None:
        regions = outline.others
        matches = match_items(old.sections, new.sections, _heading)
        for i, (was, now) in enumerate(zip(old.sections, new.sections, strict=False)):
            if i not in matches and i not in matches.values() and was.text == now.text:
                matches[i] = i
        staying = {j: i for i, j in unmoved(matches).items()}
        origins = {j: i for i, j in matches.items()}
        last: Region | None = None
        for j, section in enumerate(new.sections):
            if j in staying:
                self._rewrite(patch, outline, last := regions[staying[j]], old.sections[staying[j]], section)
                continue
            if j in origins and old.sections[origins[j]] == section:
                source = patch.source(_span(regions[origins[j]]))
            else:
                body = Prose(patch, outline, _name(section)).fresh(section.text)
                source = "\n\n".join(filter(None, [outline.heading(patch, section.heading), body]))
            if last:
                patch.after(last.end, source, apart=True)
            elif regions:
                patch.before(regions[0].opening.span.start, source, apart=True)
            else:
                outline.add_section(patch, self, source)
        for i in set(range(len(regions))) - set(staying.values()):
            patch.remove(_span(regions[i]))
            if i not in matches or old.sections[i] != new.sections[matches[i]]:
                patch.drop(_name(old.sections[i]), [patch.source(_span(regions[i]))])

    def _rewrite(self, patch: Patch, outline: Outline, region: Region, old: Section, new: Section) -> None:
        if region.heading and old.heading != new.heading:
            patch.reword(region.heading, (" ".join(new.heading.split()), *comments(region.heading.content)))
        if old.text != new.text and (
            text := Prose(patch, outline, _name(old)).rewrite(region.blocks, new.text)
        ):
            patch.after(region.end, text, apart=True)

    def merge(
        self, base: tuple[Section, ...], ours: tuple[Section, ...], theirs: tuple[Section, ...]
    ) -> tuple[Section, ...]:
        return tuple(merge_keyed(base, ours, theirs, key=_heading, name=_name, both=_merge_section))

    def describe(self, old: Page, new: Page) -> Iterator[str]:
        matches = match_items(old.sections, new.sections, _heading)
        for i, section in enumerate(old.sections):
            if i not in matches or section != new.sections[matches[i]]:
                yield f"{'Changed' if i in matches else 'Removed'} {_name(section)}"
        kept = set(matches.values())
        yield from (f"New {_name(each)}" for j, each in enumerate(new.sections) if j not in kept)


def _span(region: Region) -> Span:
    return Span(region.opening.span.start, region.end)


def _heading(section: Section) -> str:
    return fold(section.heading)


def _name(section: Section) -> str:
    return f"section {quoted(section.heading)}"


def _merge_section(base: Section | None, ours: Section, theirs: Section) -> Section:
    base = base or replace(ours, text="")
    return Section(
        heading=merge_value(base.heading, ours.heading, theirs.heading, _name(base)),
        text=merge_prose(base.text, ours.text, theirs.text, _name(base)),
    )
