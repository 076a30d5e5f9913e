"""The parts that hold one value: the title, the picture and the labelled fields."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from app.pages.outline import Outline, Spot
from app.pages.part import Part
from app.pages.patch import Patch
from app.pages.phrase import Slot
from app.pages.theirs import day_in
from app.pages.values import DATE, PICTURE, REFS, Value, quoted
from app.pages.wording import ATOM, Unreadable, Wording, bare, comments, splice, uncommented
from app.rules.record import Page
from wiki_sync.markup import images, leaves
from wiki_sync.markup.blocks import Heading, Image, Infobox, Inlines, Item, Line, Parameter, Row, Strong
from wiki_sync.merge import merge_value

PICTURE_WIDTH = 320
SHORT_LINE = 100
_MEDIA = re.compile(r"(?:\w+:)?([^|:]+\.(?:jpe?g|png|gif|webp|svg))(?:\|.*)?", re.I)


class Title(Part):
    """A page with no title is headed `Unnamed character`, so that no section is taken for its title."""

    attribute = "title"
    name = "the name"
    always = True

    def reads(self, outline: Outline, where: Spot) -> bool:
        return bool(where.value.text) and ATOM not in where.value.text and "\n" not in where.value.text

    def read(self, outline: Outline) -> str:
        for spot in outline.spots.get(self, ()):
            outline.lines[self.attribute] = spot.whole.line
            return spot.value.words
        if not outline.title:
            return ""
        outline.lines[self.attribute] = outline.title.line
        words = Wording(outline.title.content).words
        return "" if words == f"Unnamed {outline.kind}" else words

    def write(self, patch: Patch, outline: Outline, old: Page, new: Page) -> None:
        words = " ".join(new.title.split()) or f"Unnamed {outline.kind}"
        if outline.title:
            patch.reword(outline.title, (words, *comments(outline.title.content)))
        elif spots := outline.spots.get(self):
            patch.reword(spots[0].worded, (words, *comments(spots[0].worded.content)))
        else:
            outline.add_to_lead(patch, patch.markup.block(Heading((words,))), None)

    def merge(self, base: str, ours: str, theirs: str) -> str:
        return merge_value(base, ours, theirs, self.name)

    def describe(self, old: Page, new: Page) -> Iterator[str]:
        yield f"Renamed {old.name} → {new.name}"


class Field(Part):
    """`**Label:** value`."""

    def __init__(self, label: str, attribute: str, value: Value, *also: str) -> None:
        self.slot = Slot(label, attribute, value, also)
        self.name = label
        self.attribute = attribute
        self.labels = self.slot.labels
        self.always = value.says_empty

    def reads(self, outline: Outline, where: Spot) -> bool:
        try:
            value = self.slot.read(where.value)
        except Unreadable:
            return False
        # A second label that says something else, such as `Allegiance` beside `Faction`, is another field.
        earlier = (spot for spot in outline.spots.get(self, ()) if spot.value.text.strip("-"))
        return all(self.slot.read(spot.value) == value for spot in earlier)

    def read(self, outline: Outline) -> Any:
        empty = self.slot.value.empty
        value, given = empty, None
        for spot in outline.spots.get(self, ()):
            outline.lines.setdefault(self.attribute, spot.whole.line)
            try:
                if "\n" in spot.value.text and outline.breaks_into_fields(spot.value):
                    raise Unreadable("Another field follows on the same line. Give each a line of its own.")
                read = self.slot.read(spot.value)
            except Unreadable as fault:
                outline.report(spot.whole, f"{self.name}: {fault}")
                continue
            if not given and spot.value.text.strip("-"):
                value, given = read, spot
            elif given and read not in (value, empty):
                first = f"{quoted(given.value.words)} on line {given.whole.line}"
                outline.report(
                    spot.whole, f"“{self.name}” is given twice, and {first} counts. Keep one of them."
                )
        if value is None and outline.theirs and self.slot.value is DATE:
            outline.guessed.add(self.attribute)
            return _day_on_top(outline, outline.theirs.title)
        return value

    def write(self, patch: Patch, outline: Outline, old: Page, new: Page) -> None:
        spots = outline.spots.get(self, [])
        saying = [spot for spot in spots if self.slot.says(spot.value, old)]
        if not spots:
            self._add(patch, outline, new)
        elif self.slot.write(new):
            for spot in saying or spots[:1]:
                patch.drop(self.called, [spot.value.words])
                patch.reword(spot.worded, self._reworded(patch, spot, old, new))
        else:
            for spot in spots:
                self._remove(patch, spot)

    def _remove(self, patch: Patch, spot: Spot) -> None:
        typed = [each.source for each in comments(spot.worded.content)]
        patch.drop(self.called, [spot.value.words, *typed])
        if spot.holds_others or isinstance(spot.whole, Parameter | Row):
            patch.reword(spot.worded, splice(spot.value.line, spot.value.start, spot.value.end, ()))
        else:
            patch.remove(spot.whole.span)

    def _reworded(self, patch: Patch, spot: Spot, old: Page, new: Page) -> Inlines:
        """The spot's line with the new value, in the first way of writing it that reads back."""
        value = spot.value
        padding = (" ",) if value.start and not value.text and value.shape[-1] != " " else ()
        for content in [self.slot.write(new)] if patch.careful else self.slot.rewritings(value, old, new):
            line = splice(value.line, value.start, value.end, (*padding, *content))
            whole = Wording(line)
            if self.slot.says(whole.part(value.start, whole.end), new):
                return line
        return splice(value.line, value.start, value.end, (*padding, *bare(content)))

    def _fresh(self, patch: Patch, page: Page) -> Inlines:
        shielded = self.slot.write(page)
        needed = not self.slot.says(Wording(bare(shielded)), page) and self.slot.says(Wording(shielded), page)
        return shielded if needed or patch.careful else bare(shielded)

    def _add(self, patch: Patch, outline: Outline, page: Page) -> None:
        value = self._fresh(patch, page)
        # Their template would show no parameter that it does not know.
        earlier, later = (
            [
                s
                for p in side
                for s in outline.spots.get(p, ())
                if not (outline.theirs and isinstance(s.whole, Parameter))
            ]
            for side in outline.layout.around(self)
        )
        like = next(iter(earlier or later), None)
        if not like or patch.careful:
            item = patch.markup.block(Item((Strong((f"{self.name}:",)), " ", *value)))
            infobox = next(
                (each for each in outline.lead if outline.theirs and isinstance(each, Infobox)), None
            )
            outline.add_to_lead(patch, item, infobox or outline.picture or outline.title)
        elif isinstance(like.whole, Parameter):
            patch.add_parameter(like.whole, self._label_like(like.whole.name), value)
        else:
            # Fields that are paragraphs of their own would run together without the empty line.
            lines = {spot.whole.line for spot in (*earlier, *later)}
            apart = isinstance(like.whole, Line) and not {like.whole.line - 1, like.whole.line + 1} & lines
            source = self._copy(patch, like, value)
            if earlier or isinstance(like.whole, Row):
                patch.after(like.whole.span.end, source, apart=apart)
            else:
                patch.before(like.whole.span.start, source, apart=apart)

    def _label_like(self, label: str) -> str:
        name = self.name.replace(" ", "_") if "_" in label else self.name
        return name.lower() if label.islower() else name.upper() if label.isupper() else name

    def _copy(self, patch: Patch, like: Spot, value: Inlines) -> str:
        label = (self._label_like(like.label),)
        if isinstance(like.whole, Row):
            head = like.whole.cells[0]
            start = Wording(head.content).start
            renamed = splice(uncommented(head.content), start, start + len(like.label), label)
            return patch.copy(like.whole, [(head, renamed), (like.worded, value)])
        line = uncommented(like.value.line)
        line = splice(line, like.value.start, like.value.end, value if like.value.text else (" ", *value))
        start = like.value.shape.index(like.label)
        return patch.copy(like.whole, [(like.worded, splice(line, start, start + len(like.label), label))])

    def merge(self, base: Any, ours: Any, theirs: Any) -> Any:
        if self.slot.value is REFS and ours not in (base, theirs) and theirs != base:
            # A cast or a character's factions: each member comes and goes by itself.
            was, our, their = ({ref.id or ref.label: ref for ref in side} for side in (base, ours, theirs))
            kept = {key: ref for key, ref in their.items() if key in our or key not in was}
            return (*kept.values(), *(ref for key, ref in our.items() if key not in was and key not in their))
        return merge_value(base, ours, theirs, self.called)

    def describe(self, old: Page, new: Page) -> Iterator[str]:
        yield f"{self.name}: {change(self.slot.words(old), self.slot.words(new))}"


def _day_on_top(outline: Outline, title: str) -> datetime.date | None:
    """A date in the heading or the title, or in a short line that opens the page."""
    opening = [block for block in outline.lead if isinstance(block, Line | Item)][:2]
    lines = (Wording(each.content).words for each in (outline.title, *opening) if each)
    return next(filter(None, (day_in(words) for words in (*lines, title) if len(words) <= SHORT_LINE)), None)


def change(old: str, new: str) -> str:
    return f"{old} → {new}" if old and new else new or f"no longer {old}"


class Picture(Field):
    """A picture on a line of its own above the description, or an infobox's."""

    width = PICTURE_WIDTH

    def __init__(self) -> None:
        super().__init__("Picture", "picture", PICTURE, "Image")

    def reads(self, outline: Outline, where: Spot) -> bool:
        return not outline.spots.get(self) and bool(_bare_name(where) or super().reads(outline, where))

    def read(self, outline: Outline) -> Any:
        if outline.picture:
            outline.lines[self.attribute] = outline.picture.line
            return _image(outline.picture.content).file
        if not outline.theirs:
            return super().read(outline)
        for spot in outline.spots.get(self, ()):
            if name := _bare_name(spot):
                return outline.theirs.naming.file(name)
        if picture := super().read(outline):
            return picture
        outline.guessed.add(self.attribute)
        return next((image.file for image in images(outline.lead)), "")

    def write(self, patch: Patch, outline: Outline, old: Page, new: Page) -> None:
        line = outline.picture
        if line and new.picture:
            patch.reword(line, (replace(_image(line.content), file=new.picture), *line.content[1:]))
        elif line:
            patch.drop("the picture", [patch.source(line.span)])
            patch.remove(line.span)
        elif outline.theirs and (spots := outline.spots.get(self)) and ATOM not in spots[0].value.text:
            # Their template makes a picture of a bare name.
            name = new.picture and outline.theirs.naming.media(new.picture)
            patch.reword(spots[0].worded, (name,) if name else ())
        elif self in outline.spots:
            super().write(patch, outline, old, new)
        else:
            picture = Line((Image(new.picture, new.title, self.width),))
            outline.add_to_lead(patch, patch.markup.block(picture), outline.title)

    def describe(self, old: Page, new: Page) -> Iterator[str]:
        yield "New picture" if new.picture else "Removed the picture"


def _bare_name(spot: Spot) -> str:
    """`Mira Voss.jpg` or `File:Mira Voss.jpg`, as an infobox takes it."""
    found = (
        isinstance(spot.whole, Parameter)
        and ATOM not in spot.value.text
        and _MEDIA.fullmatch(spot.value.words)
    )
    return found[1] if found else ""


def _image(content: Inlines) -> Image:
    return next(each for each in leaves(content) if isinstance(each, Image))
