"""What becomes of a campaign's titles and texts when it gets another home.

A table of places speaks of one kind of wiki. On the other kind, the pages go to the campaign's own folders.
"""

from contextlib import suppress
from dataclasses import replace

from app.campaign.record import Record
from app.campaign.wiki.own_page import find_own_page
from app.campaign.wiki.placing import Placing, placed_codec
from app.rules.record import Start
from app.rules.refusal import Refusal
from wiki_sync.backends import Backend
from wiki_sync.errors import CannotConnect
from wiki_sync.markup import Dialect, Unconverted, convert
from wiki_sync.places import keeping

_SAID = ("title", "old_names", "category", "picture", "date", "traits")
"""What a page's place, its title or its wiki's own markup may have said, and must now stand on it."""
_PLACED_THERE = (
    "The wiki keeps this campaign in the group's own places, and the copy here has been converted since. "
    "Sending it would overwrite their pages. Connect to the wiki from an install that does not have it."
)


class Rehoming:
    def __init__(self, record: Record, dialect: Dialect) -> None:
        self._record, self._source = record, record.codec
        same = dialect == record.markup.dialect
        self.codec = record.codec if same else placed_codec(dialect, record.name)
        self.codec.adopted = record.codec.adopted
        self._unconverted: dict[str, list[Unconverted]] = {}

    def prepare(self, backend: Backend, placing: Placing) -> None:
        """A campaign with no pages yet takes the table of places that it finds there."""
        record, naming = self._record, self.codec.markup.naming
        is_new = not len(record.world)
        if self.codec is self._source and not is_new:
            return
        own = find_own_page(backend)
        if is_new and own:
            self.codec.adopted = own.start.adopted is not None
        elif own and own.places:
            raise CannotConnect(_PLACED_THERE)
        places = own.places if own else ()
        if self.codec is self._source:
            placing.set_table(places)
        else:
            naming.directory = naming.directory.revised(places, None, keeping.stored_ids(record.store))

    def convert(self, page_id: str, text: str) -> str:
        source, target = self._source, self.codec
        if source is target:
            return text
        page = source.read(page_id, text)
        if isinstance(page, Start) and page.places:
            text = source.write(replace(page, places=()), text)
        directory = source.markup.naming.directory
        name_of = directory.name if directory.places else None  # Their titles were names, and ours are not.
        text, self._unconverted[page_id] = convert(text, page_id, source.markup, target.markup, name_of)
        for name in _SAID if directory.place(page_id) else ():
            if said := getattr(page, name, None):
                with suppress(Refusal):
                    text = target.write(replace(target.read(page_id, text), **{name: said}), text)
        return text

    def unconverted(self) -> list[tuple[str, int, str]]:
        return [(page_id, *each) for page_id, found in sorted(self._unconverted.items()) for each in found]
