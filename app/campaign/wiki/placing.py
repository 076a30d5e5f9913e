"""Keeping ids, links and names in step with the table of places and with what the wiki lists."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from app.campaign.record import Record, Update
from app.pages import Codec
from app.pages.kinds import kind_for
from app.pages.placed import PLAYED, UNPLAYED
from app.pages.places import folders, is_misread, table_of
from app.rules.character import Character
from app.rules.names import counted, listed
from app.rules.record import START, Page, Role, Start
from wiki_sync.markup import Dialect, markup_for
from wiki_sync.places import keeping
from wiki_sync.places.directory import Directory
from wiki_sync.places.table import By, Place, WikiPage, key
from wiki_sync.places.titles import SiteWords, as_id

_MOST_SOUGHT = 200  # With more new titles than this, reading every page is as quick as seeking them.
_MOST_NAMED = 5
_LEFT = (
    "No longer in the campaign: {}. An edit on the wiki took away the category, tag or infobox that placed "
    "it here. Put that back, and the page returns with its secrets."
)


def placed_codec(
    dialect: Dialect, campaign: str, places: Sequence[Place] = (), pages: Iterable[WikiPage] = ()
) -> Codec:
    """One that is not shared, since its links follow a wiki."""
    codec = Codec(markup_for(dialect, campaign))
    naming = codec.markup.naming
    naming.directory = Directory(naming.titles, places, pages, folders=folders())
    return codec


class Placing:
    def __init__(self, record: Record, dialect: Dialect) -> None:
        self._record = record
        self._claimed: dict[str, str | None] = {}
        """The titles of new pages, with where links to them led before."""
        self.moved: dict[str, str] = {}
        """The new id for each that has changed since the server started, for screens that are still open."""
        self.codec = placed_codec(dialect, record.name)
        self._naming = naming = self.codec.markup.naming
        naming.directory, naming.site = keeping.load(record.database, naming.titles, folders())
        naming.follow, self.codec.text_of = self._follow, record.store.text

    def move_to(self, codec: Codec) -> None:
        """Inside the transaction that gives the campaign another home."""
        naming = codec.markup.naming
        keeping.save(self._record.database, None, naming.directory, naming.site)
        self.codec, self._naming, naming.follow = codec, naming, self._follow
        codec.text_of = self._record.store.text

    def load(self) -> None:
        """Read every page afresh, those too that were put straight into the store."""
        record, naming = self._record, self._naming
        with record.lock:
            former, stored = naming.directory, keeping.stored_ids(record.store)
            if not set(former.ids.values()).issuperset(stored):
                naming.directory = self._revised(former.places, None)
                keeping.save(record.database, former, naming.directory, naming.site)
            text = record.store.text(START)
            self.codec.adopted = _is_adopted(self.codec.read(START, text)) if text else self.codec.adopted
            self.codec.forget()
            record.read_with(self.codec)
            self.follow_table()

    def set_table(self, places: Sequence[Place]) -> None:
        with self._record.lock:
            self._settle(self._revised(places, None), self._naming.site)

    def follow_table(self) -> bool:
        """Apply the table on the campaign's page, and say whether it had changed."""
        with self._record.lock:
            places = self.table()
            changed = places != self._naming.directory.places
            if changed:
                self.set_table(places)
            if (start := self._record.world.page(START)) and _is_adopted(start) != self.codec.adopted:
                self.load()
            return changed

    def has_every_page(self) -> bool:
        """Whether all that the wiki has listed has arrived."""
        with self._record.lock:
            here = {*keeping.stored_ids(self._record.store), *self._record.history.deleted_pages()}
            return here.issuperset(self._naming.directory.ids.values())

    def table(self) -> tuple[Place, ...]:
        """Where the campaign's own page stands is not for that page to say."""
        start, places = self._record.world.page(START), self._naming.directory.places
        if not isinstance(start, Start) or is_misread(start):
            return places
        return (*(place for place in places if place.kind == START), *table_of(start))

    def claim(self, pages: Mapping[str, Page]) -> None:
        """Give the new pages of a move their titles, before any of its pages is written."""
        record, directory = self._record, self._naming.directory
        start = pages.get(START, record.world.start)
        for page in pages.values():
            if record.world.page(page.id) or record.store.row(page.id).base_text is not None:
                continue
            category = _category(page, start, directory.places)
            former, claimed = directory.title(page.id), directory.new_page(page.id, page.title, category)
            if (led_to := directory.page_id(claimed.title)) != page.id:
                self._claimed[claimed.title] = led_to
            directory.claim(page.id, claimed)
            keeping.replace_page(record.database, former, claimed)
            self.codec.forget()

    def catch_up(self) -> None:
        """Links that were waiting for a new page now lead to it."""
        with self._record.database.transaction():
            claimed, self._claimed = self._claimed, {}
            if claimed:
                self._record.commit(Update(self._read(self._linking(claimed))))

    def _follow(self, listing: Sequence[WikiPage], site: SiteWords) -> None:
        record, naming = self._record, self._naming
        former = naming.directory
        if site == naming.site and self._says_nothing_new(former, listing):
            return
        claims = former.claims
        directory = self._revised(former.places, listing)  # Not under the lock: it goes through every page.
        with record.lock:
            if naming.directory is not former or former.claims != claims:
                directory = self._revised(naming.directory.places, listing)
            self._settle(directory, site)

    def _says_nothing_new(self, directory: Directory, listing: Sequence[WikiPage]) -> bool:
        with self._record.lock:
            known, ids = dict(directory.known), dict(directory.ids)
        deleted = self._record.history.deleted_pages()
        unlisted = {
            each for each in known.keys() - {page.title for page in listing} if ids.get(each) not in deleted
        }
        return (
            all((was := known.get(page.title)) == page and was and was.rev for page in listing)
            and all(self._record.store.text(ids.get(title, "")) for title in unlisted)
            and all(as_id(page_id) != page_id for page_id in directory.pinned.values())
        )

    def _revised(self, places: Sequence[Place], listing: Sequence[WikiPage] | None) -> Directory:
        """A deleted page keeps its title, so that it can be brought back where it was."""
        store, directory = self._record.store, self._naming.directory
        deleted = self._record.history.deleted_pages().intersection(list(directory.ids.values()))
        in_use = [*keeping.stored_ids(store), *sorted(deleted)]
        return directory.revised(
            places, listing, in_use, in_flight=store.in_doubt(), unsent=set(store.unsent())
        )

    def _settle(self, directory: Directory, site: SiteWords) -> None:
        record, naming = self._record, self._naming
        former, former_site = naming.directory, naming.site
        stored = keeping.stored_ids(record.store)
        changes = keeping.changed_ids(stored, former, directory)
        moves = {old: new for old, new in changes.items() if new}
        affected = self._affected(former, directory) if stored and site == former_site else set(stored)
        try:
            with record.database.transaction():
                naming.directory, naming.site = directory, site
                self.codec.forget()
                keeping.save(record.database, former, directory, site)
                if directory.places == former.places:
                    self._tell_of_leavers([old for old, new in changes.items() if not new])
                keeping.rekey(record.store, changes)
                if moves:
                    record.history.follow_moves(moves)
                pages = dict.fromkeys(changes) | self._read((affected - changes.keys()) | {*moves.values()})
                hidden = [each for old in moves for each in record.vault.about(old)]
                if pages:
                    record.commit(
                        Update(pages, [replace(each, page=moves[each.page]) for each in hidden], hidden)
                    )
        except BaseException:
            naming.directory, naming.site = former, former_site
            self.codec.forget()
            raise
        self.moved = {old: moves.get(new, new) for old, new in self.moved.items()} | moves

    def _tell_of_leavers(self, page_ids: list[str]) -> None:
        """Nobody chose this, and a category is easily lost in an edit."""
        names = [page.name for page in map(self._record.world.page, page_ids) if page]
        if names:
            more = [counted(len(names) - _MOST_NAMED, "more page")] if len(names) > _MOST_NAMED else []
            self._record.store.notify(START, _LEFT.format(listed([*names[:_MOST_NAMED], *more])))

    def _read(self, page_ids: Iterable[str]) -> dict[str, Page | None]:
        store, pages = self._record.store, dict[str, Page | None]()
        for page_id in page_ids:
            if (text := store.text(page_id)) is not None:
                pages[page_id] = self._record.read(page_id, text)
                store.pictures.note(page_id, set(self.codec.pictures(page_id, text)))
        return pages

    def _affected(self, former: Directory, directory: Directory) -> set[str]:
        """The pages that may now read otherwise, by their former ids."""
        rows = [[place for place in each.places if place.by is not By.PAGE] for each in (former, directory)]
        if rows[0] != rows[1]:
            return set(former.ids.values())
        titles = {place.name for place in {*former.places} ^ {*directory.places}}
        for title in former.known.keys() | directory.known.keys():
            was, now = former.known.get(title), directory.known.get(title)
            if was != now or former.ids.get(title) != directory.ids.get(title) or (now and now.redirect):
                titles.add(title)
        leads = {title: (former.page_id(title), directory.page_id(title)) for title in titles}
        own = {
            page_id
            for pair in leads.values()
            for page_id in pair
            if page_id and _says(former, page_id) != _says(directory, page_id)
        }
        return own | self._linking({title: was for title, (was, now) in leads.items() if was != now})

    def _linking(self, titles: Mapping[str, str | None]) -> set[str]:
        """The pages that may link to these titles, given where each led."""
        led_to = set(titles.values())
        found = (
            {page.id for page in self._record.backstage.world if not led_to.isdisjoint(page.links)}
            if titles
            else set()
        )
        if outside := [title for title, page_id in titles.items() if page_id is None]:
            texts = self._record.store.texts()
            names = {key(self._naming.titles.split(title)[1]) for title in outside}
            if len(names) > _MOST_SOUGHT or not all(map(str.isascii, names)):
                return set(texts)
            named = re.compile("|".join(re.escape(name).replace(r"\ ", r"[\W_]+") for name in names), re.I)
            found |= {page_id for page_id, text in texts.items() if named.search(text)}
        return found


def _category(page: Page, start: Page, places: Sequence[Place]) -> str:
    """The one that chooses its place. A player who has no character yet is making their own."""
    own = kind_for(page).category(page)
    if not (isinstance(page, Character) and isinstance(start, Start)):
        return own
    if own and any(key(own) == key(place.category) for place in places):
        return own
    maker = start.participant(page.created_by)
    is_first = maker and maker.role is Role.PLAYER and not maker.plays
    played = any(each.plays and each.plays.id == page.id for each in start.participants)
    return PLAYED if is_first or played else UNPLAYED


def _is_adopted(start: Page) -> bool:
    return isinstance(start, Start) and start.adopted is not None


def _says(directory: Directory, page_id: str) -> tuple[object, ...]:
    return directory.title(page_id), directory.place(page_id), directory.aliases(page_id)
