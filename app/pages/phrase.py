"""Slots, and the phrases that hold them.

A *slot* is a labelled place for one value: a field of a page, a column of a table, or a part of a list item.
A *phrase* says how a list item's slots stand among its fixed words.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from app.pages.patch import retouched
from app.pages.values import Value, quoted
from app.pages.wording import Unreadable, Wording, bare, comments, joined, splice
from app.rules.names import fold
from wiki_sync.markup import leaves, plain
from wiki_sync.markup.blocks import Inline, Inlines, Link, Strong

NAME = r"[^\s:][^:]{0,199}?"
"""The pattern of a name. It is bounded, so that a long line takes time in proportion."""

_OPTIONAL = re.compile(r"<([^>]*\{(\w+)\}[^>]*)>")
_PLACE = re.compile(r"\{(\w+)\}")


@lru_cache(maxsize=1024)
def label_key(label: str) -> str:
    """`Record-keeper`, `record keeper` and `RECORD_KEEPER:` are one label."""
    return re.sub(r"[\s_:.-]+", "", fold(label))


@dataclass(frozen=True, eq=False)
class Slot:
    label: str
    attribute: str
    value: Value
    also: tuple[str, ...] = ()
    """Other labels that people give it."""
    required: bool = False
    optional: bool = False
    """A column that a table has only when something stands in it."""
    computed: bool = False
    """It follows from the other slots, so a table or a line that lacks it is left without."""
    derive: Callable[[Any], Any] | None = None
    """Where the value comes from, when it is not simply the attribute."""

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(label_key, (self.label, *self.also)))

    def get(self, entity: Any) -> Any:
        return self.derive(entity) if self.derive else getattr(entity, self.attribute)

    def read(self, wording: Wording) -> Any:
        value = self.value.read(wording)
        if self.required and value == self.value.empty:
            raise Unreadable(f"“{self.label}” is empty. Fill it in.")
        return value

    def says(self, wording: Wording, entity: Any) -> bool:
        try:
            return bool(self.read(wording) == self.get(entity))
        except Unreadable:
            return False

    def write(self, entity: Any) -> Inlines:
        return self.value.write(self.get(entity))

    def words(self, entity: Any) -> str:
        return plain(self.write(entity))

    def rewritings(self, wording: Wording, old: Any, new: Any) -> Iterator[Inlines]:
        """Ways to say the new entity's value where the old one's stands, the closest to its style first."""
        was, content = bare(self.write(old)), bare(self.write(new))
        match was, wording.content, content:
            case [str(clean)], [str(typed)], [str(wanted)] if typed != clean:
                if styled := retouched(typed, clean, wanted):
                    yield (styled,)
        if self.value.amend and self.get(old) and self.says(wording, old):
            yield bare(self.value.amend(wording, self.get(new)))
        # A link that is there already keeps its anchor.
        links = {(each.page, each.label): each for each in leaves(wording.content) if isinstance(each, Link)}
        yield tuple(links.get((n.page, n.label), n) if isinstance(n, Link) else n for n in content)
        yield self.write(new)


class Phrase:
    """`templates` write it and `forms` read it.

    In a template, `{name}` is a slot, `**` is bold, and `<…>` is left out when its slot is empty. The first
    template whose other slots are all filled is used. A form has a group for each slot, and may have a group
    `name_` around all that `<…>` stands for.
    """

    def __init__(self, templates: list[str], forms: list[str], *slots: Slot) -> None:
        self.templates = templates
        self.forms = [re.compile(form, re.I | re.S) for form in forms]
        self.slots = slots

    def read(self, wording: Wording) -> tuple[dict[str, Any], re.Match[str]] | None:
        """The slots' values and where they stand, or None if this is some other phrase."""
        fault = None
        for form in self.forms:
            if found := wording.match(form):
                try:
                    return self._values(wording, found), found
                except Unreadable as unreadable:
                    fault = fault or unreadable
        if fault:
            raise fault
        return None

    def _values(self, wording: Wording, found: re.Match[str]) -> dict[str, Any]:
        groups = found.groupdict()
        return {
            slot.attribute: slot.read(wording.part(*found.span(slot.attribute)))
            if groups.get(slot.attribute)
            else slot.value.empty
            for slot in self.slots
        }

    def write(self, entity: Any) -> Inlines:
        values = {slot.attribute: slot.write(entity) for slot in self.slots}
        template = _OPTIONAL.sub(lambda part: part[1] if values[part[2]] else "", self._template(entity))
        return _fill(template, values)

    def _template(self, entity: Any) -> str:
        filled = {slot.attribute for slot in self.slots if slot.write(entity)}
        fitting = (each for each in self.templates if filled >= {*_PLACE.findall(_OPTIONAL.sub("", each))})
        return next(fitting, self.templates[-1])

    def writings(self, entity: Any, like: tuple[Inlines, Any] | None = None) -> Iterator[Inlines]:
        """Ways to say it, best first. `like` is a line whose style to keep, and its entity."""
        kept: Inlines = ()
        if like:
            kept = comments(like[0])
            for choice in (0, -2, -1):
                if restyled := self._restyled(Wording(like[0]), like[1], entity, choice):
                    yield restyled
        yield (*bare(self.write(entity)), *kept)
        yield (*self.write(entity), *kept)

    def _restyled(self, wording: Wording, old: Any, new: Any, choice: int) -> Inlines | None:
        template = self._template(new)
        if template != self._template(old) or not (reading := self.read(wording)):
            return None
        found = reading[1]
        edits: list[tuple[int, int, int, Inlines]] = []
        groups = found.groupdict()
        around = {name: text for text, name in _OPTIONAL.findall(template)}
        for slot in (slot for slot in self.slots if slot.computed or slot.get(old) != slot.get(new)):
            name = slot.attribute
            place = wording.part(*found.span(name)) if groups.get(name) else Wording(())
            content = list(slot.rewritings(place, old, new))[choice]
            if content and place.text:
                edits.append((place.start, place.end, len(edits), content))
            elif slot.computed and not place.text:
                continue
            elif groups.get(name + "_") is not None and name in around:
                whole = _fill(around[name], {name: content}) if content else ()
                edits.append((*found.span(name + "_"), len(edits), whole))
            elif content or place.text:
                return None
        line = wording.line
        for start, end, _, content in sorted(edits, reverse=True):
            line = splice(line, start, end, content)
        return line

    def value(self, build: Callable[..., Any], example: str) -> Value:
        """This phrase as the value of another's slot."""

        def parse(wording: Wording) -> Any:
            if not (reading := self.read(wording)):
                raise Unreadable(f"{quoted(wording.words)} cannot be read. Write it like “{example}”.")
            return build(**reading[0])

        return Value(parse, self.write)


def _fill(template: str, values: Mapping[str, Inlines]) -> Inlines:
    content: list[Inline] = []
    for index, stretch in enumerate(template.split("**")):
        pieces = enumerate(_PLACE.split(stretch))
        filled = joined(each for n, piece in pieces for each in (values[piece] if n % 2 else (piece,)))
        content += [Strong(filled)] if index % 2 else filled
    return joined(content)
