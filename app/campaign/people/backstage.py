"""The pages that only the GM sees: drafts, and those that the wiki closes to its ordinary members.

They are never in the record's own world. So nothing that is derived from that world, whether a figure, a
count, an index, an export or a line that we write to the wiki, can hold a trace of them.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, cast

from app.pages.relinking import relinked
from app.rules.gm_world import GMWorld
from app.rules.record import Page
from app.rules.seat import Seat
from app.rules.vault import Hidden
from app.rules.withheld import ClosedPage, ClosedPicture, Draft
from app.rules.world import World
from wiki_sync.backends.base import same_text
from wiki_sync.markup import Dialect, convert, markup_for

if TYPE_CHECKING:
    from app.campaign.record import Record, Update

_QUOTED_ID = re.compile(r'(?<=["(])[^"()]+(?=[")])')
"""An input of its own, or the target of a link in Markdown."""


def in_todays_markup(record: "Record", page_id: str, text: str, dialect: str) -> str:
    if dialect == record.markup.dialect:
        return text
    return convert(text, page_id, markup_for(cast(Dialect, dialect), record.name), record.markup)[0]


class Backstage:
    """Hold the record's lock."""

    def __init__(self, record: "Record") -> None:
        self._record = record
        self._pages: dict[str, Page | None] = {}
        """None for a closed page that has not arrived or is gone."""
        self._world: GMWorld | None = None

    @property
    def world(self) -> World:
        """The GM's."""
        return self._record.world if self._world is None else self._world

    def world_for(self, seat: Seat) -> World:
        return self.world if seat.sees(Draft.owner) else self._record.world

    def ids(self) -> list[str]:
        return [page_id for page_id, page in self._pages.items() if page]

    def has(self, page_id: str) -> bool:
        return page_id in self._pages

    def hides(self, page_id: str, seat: Seat) -> bool:
        return self.has(page_id) and not seat.sees(Draft.owner)

    def hides_picture(self, name: str, seat: Seat) -> bool:
        """Whether the wiki closes it, or no page shows it but those that this seat may not see."""
        record = self._record
        if seat.sees(Draft.owner):
            return False
        if record.vault.get(ClosedPicture, "", name):
            return True
        if not self._pages:
            return False
        rows = record.database.run("SELECT page_id FROM page_pictures WHERE name = ?", name)
        drafts = (each.page for each in record.vault.all(Draft) if name in each.text)
        showing = [*(page_id for (page_id,) in rows), *drafts]
        if not showing or not all(map(self.has, showing)):
            return False
        in_tray = (each for each in record.vault.about("") if each.owner and seat.sees(each.owner))
        if any(getattr(each, "picture", "") == name for each in in_tray):
            return False
        # The sync notes a page's pictures only as it sends the page.
        unsent = (each for each in record.store.unsent() if not self.has(each))
        return not any(name in (record.store.text(each) or "") for each in unsent)

    def draft(self, page_id: str) -> Draft | None:
        return self._record.vault.get(Draft, page_id, "")

    def is_closed(self, page_id: str) -> bool:
        return self._record.vault.get(ClosedPage, page_id, "") is not None

    def text(self, page_id: str) -> str | None:
        """The text of any page, a draft included."""
        if draft := self.draft(page_id):
            return in_todays_markup(self._record, page_id, draft.text, draft.dialect)
        return self._record.store.text(page_id)

    def table_pages(self, pages: Iterable[Page]) -> list[Page]:
        return [page for page in pages if not self.is_closed(page.id)]

    def reload(self) -> None:
        vault = self._record.vault
        self._pages = {}
        self._read([each.page for each in (*vault.all(ClosedPage), *vault.all(Draft))])

    def sift(self, update: "Update") -> "Update":
        """An update as the table may have it: each withheld page that it touches is None."""
        record, pages = self._record, dict(update.pages)
        closing, opening = _pages_of(update.hidden, ClosedPage), _pages_of(update.discarded, ClosedPage)
        for page_id in opening - closing - pages.keys():
            pages[page_id] = record.read(page_id, record.store.text(page_id))
        arriving = {page_id for page_id, page in pages.items() if page} | closing
        for page_id in arriving - _pages_of(update.discarded, Draft):
            if draft := self.draft(page_id):
                update = self._making_way(update, draft)
        # An undo can bring a draft back to an id that has been taken since.
        taken = {each for each in _pages_of(update.hidden, Draft) if pages.get(each, record.world.page(each))}
        hidden = (
            replace(each, page=self._free_id(update, each.page))
            if isinstance(each, Draft) and each.page in taken
            else each
            for each in update.hidden
        )
        update = replace(update, hidden=list(hidden))
        closed = closing | {page_id for page_id in pages.keys() - opening if self.is_closed(page_id)}
        drafts = _pages_of([*update.hidden, *update.discarded], Draft)
        untouched = {page_id: record.world.page(page_id) for page_id in drafts}
        return replace(update, pages=untouched | pages | dict.fromkeys(closed))

    def follow(self, update: "Update") -> None:
        self._read(update.pages)

    def renumbered(self, update: "Update", old_id: str, new_id: str) -> "Update":
        """The update, with a draft's secrets and the other drafts' links following it to a new id."""
        record, moves = self._record, {old_id: new_id}
        pending = {(each.kind, each.page, each.key): each for each in update.hidden}
        gone = {(each.kind, each.page, each.key) for each in update.discarded}
        discarded = list(update.discarded)
        for draft in record.vault.all(Draft):
            if (Draft.kind, draft.page, "") not in gone and self._links(draft.page, old_id):
                pending.setdefault((Draft.kind, draft.page, ""), draft)
        for each in record.vault:
            place, moved = (each.kind, each.page, each.key), each.moved(moves)
            if moved != each and place not in gone and not isinstance(each, ClosedPage):
                discarded.append(each)
                pending[place] = moved
        hidden = [
            self._relinked(each, moves) if isinstance(each, Draft) else each for each in pending.values()
        ]
        return replace(update, hidden=hidden, discarded=discarded)

    def drafts_following(self, moves: Mapping[str, str]) -> list[Draft]:
        """The drafts that name pages which have new ids, with those ids."""
        drafts = self._record.vault.all(Draft)
        naming = (each for each in drafts if any(self._links(each.page, old_id) for old_id in moves))
        return [self._relinked(each, moves) for each in naming]

    def _making_way(self, update: "Update", draft: Draft) -> "Update":
        """A real page gets the id that it would have had with no draft."""
        record = self._record
        if not draft.action:  # It was left behind by a wiki, which may have it still.
            if (there := record.store.text(draft.page)) is None:
                return update
            if same_text(self.text(draft.page), there):
                return replace(update, discarded=[*update.discarded, draft])
        return self.renumbered(update, draft.page, self._free_id(update, draft.page))

    def _free_id(self, update: "Update", page_id: str) -> str:
        record = self._record
        spoken_for = {*update.pages, *(each.page for each in update.hidden)}
        ids = (f"{page_id}-draft{f'-{number}' if number > 1 else ''}" for number in count(1))
        free = (each for each in ids if not (each in spoken_for or self.has(each) or record.world.page(each)))
        return next(free)

    def _links(self, page_id: str, target: str) -> bool:
        page = self._pages.get(page_id)
        return page is not None and target in page.links

    def _relinked(self, draft: Draft, moves: Mapping[str, str]) -> Draft:
        record = self._record
        text, first = (
            relinked(
                record.markup,
                draft.page,
                in_todays_markup(record, draft.page, each, draft.dialect),
                moves,
            )
            for each in (draft.text, draft.first_text)
        )
        inputs = _QUOTED_ID.sub(lambda found: moves.get(found[0], found[0]), draft.inputs)
        return replace(draft, text=text, first_text=first, inputs=inputs, dialect=record.markup.dialect)

    def _read(self, page_ids: Iterable[str]) -> None:
        for page_id in page_ids:
            if self.is_closed(page_id) or self.draft(page_id):
                self._pages[page_id] = self._record.read(page_id, self.text(page_id))
            else:
                self._pages.pop(page_id, None)
        self._world = GMWorld(self._record.world, dict(self._pages)) if self._pages else None


def _pages_of(records: Iterable[Hidden], kind: type[Hidden]) -> set[str]:
    return {each.page for each in records if isinstance(each, kind)}
