"""Each page's id and title, which follow from the table of places and the wiki's listing alone.

An id is the kind and a slug of the title: `saltmarch:npcs:old_harl` is `character/old-harl`. In the
campaign's own folders it is the path. So every install that reads a wiki gives its pages the same ids.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from wiki_sync.places import style
from wiki_sync.places.table import BY_FOLDER, LEAVE_OUT, NATURAL, By, Place, WikiPage, key, place_of
from wiki_sync.places.titles import Titles, as_id, session_slug, slug

START, NOTE, SESSION = "start", "note", "session"
_LONGEST_CHAIN = 5


class Directory:
    """Only `claim` changes it. Another table or listing makes another directory."""

    def __init__(
        self,
        titles: Titles,
        places: Sequence[Place] = (),
        pages: Iterable[WikiPage] = (),
        *,
        folders: Collection[str] = (),
        pinned: Mapping[str, str] = {},
    ) -> None:
        """`folders` are those of the app's kinds. `pinned` has the ids that must stay, by title."""
        self.titles, self.places, self.folders, self.pinned = titles, tuple(places), folders, pinned
        own = [f"{folder}{titles.separator}" for folder in folders] if places else []
        self._rows = [place for place in places if place.by is not By.PAGE]
        self._rows += [Place(By.PREFIX, titles.prefix + folder, BY_FOLDER) for folder in (*own, "")]
        self._single = {key(place.name): place for place in reversed(places) if place.by is By.PAGE}
        self._start = next(
            (place.name for place in self._single.values() if place.kind == START), titles.in_folder(START)
        )
        self._single[key(self._start)] = Place(By.PAGE, self._start, START)
        self.rows = (*places, self._rows[-1])
        """What there is to list."""

        self.claims = 0
        self.known: dict[str, WikiPage] = {}
        """By title, with redirects and what is left out."""
        self.ids: dict[str, str] = {}
        """By title, as the wiki spells it."""
        self._pages: dict[str, tuple[WikiPage, Place | None]] = {}
        self._spelt: dict[str, WikiPage] = {}
        self._members: defaultdict[Place | None, list[WikiPage]] = defaultdict(list)
        self._wanted: dict[str, str] = {}
        """The titles that links give to pages that are not there yet."""
        pages = sorted(pages, key=self._precedence)
        for page in pages:  # A single page's row follows it through a move.
            if (
                page.redirect
                and (row := self._single.get(key(page.title)))
                and row.kind not in (LEAVE_OUT, START)
            ):
                self._single.setdefault(key(page.redirect), row)
        for page in pages:
            self._add(page)
        self._aliases: defaultdict[str, list[str]] = defaultdict(list)
        for page in (each for each in self.known.values() if each.redirect and each.rev != NATURAL):
            target = self._followed(page).title
            # One in another namespace may be closed to those who can read its target.
            if target in self.ids and page.title.rpartition(":")[0] == target.rpartition(":")[0]:
                self._aliases[self.ids[target]].append(titles.name(titles.split(page.title)[1]))

    def page_id(self, title: str) -> str | None:
        """Where a link to this title leads, however it is spelt. None outside the campaign."""
        if page_id := self.ids.get(title):
            return page_id
        page = self._followed(self._spelt.get(clean := self.titles.clean(title)) or WikiPage(clean))
        if page.title in self.known:
            return self.ids.get(page.title)
        page_id = self.proposed_id(page)
        if page_id and self.folders:  # With none, it only reads texts, and is shared.
            self._wanted.setdefault(page_id, page.title.replace("_", self._space))
        return page_id

    def title(self, page_id: str) -> str:
        return self.page(page_id).title

    def page(self, page_id: str) -> WikiPage:
        """As it is on the wiki, or as it would be made there."""
        if found := self._pages.get(page_id):
            return found[0]
        return WikiPage(self._wanted[page_id]) if page_id in self._wanted else self.new_page(page_id)

    def place(self, page_id: str) -> Place | None:
        """The table's row for it. None in the campaign's own folders."""
        found = self._pages.get(page_id)
        place = found[1] if found else self._place(self.page(page_id))
        return place if place and place.kind not in (BY_FOLDER, START) else None

    def neighbours(self, page_id: str, most: int) -> list[str]:
        """The ids of some other pages in its place."""
        ids = (self.ids.get(page.title) for page in self._members.get(self.place(page_id), [])[-most - 1 :])
        return [each for each in ids if each and each != page_id]

    def name(self, page_id: str) -> str:
        """What its title calls it."""
        name = self._own_name(self.title(page_id), self.place(page_id))
        return self.titles.name(name)

    def aliases(self, page_id: str) -> tuple[str, ...]:
        """What the redirects to it call it."""
        return tuple(sorted(self._aliases.get(page_id, ())))

    def new_page(self, page_id: str, name: str = "", category: str = "") -> WikiPage:
        """In the place where the group keeps its kind, and otherwise in the campaign's own folders."""
        if page_id == START:
            return WikiPage(self._start)
        kind, _, own = page_id.partition("/")
        if place := own and style.best_place([row for row in self._rows if row.kind == kind], category):
            for page in style.new_pages(self.titles, place, self._members[place], own, name):
                taken = self._spelt.get(self.titles.clean(page.title))
                if (not taken or self.ids.get(taken.title) == page_id) and self.proposed_id(page) == page_id:
                    return page
        wanted = self._wanted.get(page_id)
        fits = wanted and self.proposed_id(WikiPage(wanted)) == page_id
        return WikiPage(wanted if wanted and fits else self.titles.in_folder(page_id))

    def claim(self, page_id: str, page: WikiPage) -> None:
        """Settle the title of a new page, before anything links to it."""
        if former := self._pages.pop(page_id, None):  # Its move was refused or undone.
            del self.known[former[0].title], self.ids[former[0].title]
            self._spelt.pop(self.titles.clean(former[0].title), None)
        self._add(page, page_id)
        self.claims += 1

    def proposed_id(self, page: WikiPage) -> str | None:
        """The id that it gets unless another page has it."""
        return self._id(page.title, self._place(page))

    def revised(
        self,
        places: Sequence[Place],
        listed: Iterable[WikiPage] | None,
        in_use: Collection[str],
        *,
        in_flight: Collection[str] = (),
        unsent: Collection[str] = (),
    ) -> "Directory":
        """With this table, and this listing if there is a new one.

        A page in use keeps its title while the wiki lacks it. One in flight keeps its id, and one with unsent
        changes stays in the campaign, until the wiki has them.
        """
        ruled = Directory(self.titles, places, folders=self.folders)
        pages = {page.title: page for page in (list(self.known.values()) if listed is None else listed)}
        spelt = {self.titles.clean(title): title for title in pages}
        arrived = {
            ruled.proposed_id(page): page.title
            for page in pages.values()
            if not page.redirect and page.title not in self.ids
        }
        pinned = {}
        for page_id in in_use:
            page, usual = self.page(page_id), as_id(page_id)
            title = page.title if page.title in pages else spelt.get(self.titles.clean(page.title))
            if title is None or pages[title].redirect:
                title = arrived.get(usual) or title or page.title
            page = pages.setdefault(title, page)
            stays = page_id in unsent and not ruled.proposed_id(page)
            earlier_rule = usual != page_id and ruled.proposed_id(page) == usual
            if page_id in in_flight or stays or earlier_rule:
                pinned[title] = page_id
        directory = Directory(self.titles, places, pages.values(), folders=self.folders, pinned=pinned)
        if directory.places == self.places:
            directory._wanted = self._wanted
        return directory

    def digest(self) -> bytes:
        """Of all that a page's reading depends on, which the titles in the campaign's folders are not."""
        unusual = sorted(
            (title, self.ids.get(title, ""), page.redirect, str(self._place(page)))
            for title, page in self.known.items()
            if title != self.titles.in_folder(self.ids.get(title, ""))
        )
        return hashlib.sha256(repr((self.places, unusual)).encode(errors="replace")).digest()

    @property
    def _space(self) -> str:
        return "_" if self.titles.dialect == "dokuwiki" else " "

    def _precedence(self, page: WikiPage) -> tuple[object, ...]:
        return page.title not in self.pinned, not page.rev, page.number, len(page.title), page.title

    def _add(self, page: WikiPage, page_id: str | None = None) -> None:
        self.known[page.title] = page
        self._spelt.setdefault(self.titles.clean(page.title), page)
        if page.redirect:
            return
        place = self._place(page)
        page_id = page_id or self.pinned.get(page.title) or self._id(page.title, place)
        if page_id in self._pages:
            page_id = f"{page_id}-{page.number or hashlib.sha256(page.title.encode()).hexdigest()[:4]}"
        if page_id:
            self.ids[page.title], self._pages[page_id] = page_id, (page, place)
            self._members[place].append(page)

    def _followed(self, page: WikiPage) -> WikiPage:
        for _ in range(_LONGEST_CHAIN):
            if page.redirect:
                page = self._spelt.get(clean := self.titles.clean(page.redirect)) or WikiPage(clean)
        return page

    def _place(self, page: WikiPage) -> Place | None:
        return self._single.get(key(page.title)) or place_of(self._rows, page)

    def _id(self, title: str, place: Place | None) -> str | None:
        if not (place and place.kind):
            return None
        if place.kind == START:
            return START
        if place.kind == BY_FOLDER:
            path = as_id(title[len(self.titles.prefix) :].replace(self.titles.separator, "/"))
            if path == START and self._start != self.titles.in_folder(START):
                return f"{NOTE}/{START}"
            return path or None
        name = self._own_name(title, place)
        return f"{place.kind}/{(session_slug if place.kind == SESSION else slug)(name) or 'unnamed'}"

    def _own_name(self, title: str, place: Place | None) -> str:
        above, name = self.titles.split(title)
        if place and self.titles.dialect == "mediawiki":
            if (prefix := place.prefix or "").endswith((":", "/")):
                name = title[len(prefix) :] if place.kind == NOTE or not above else name
            elif place.kind == NOTE and not key(title).startswith(key(self.titles.prefix)):
                name = title  # `Old Harl/Notes` is not `Mira Voss/Notes`.
            name = name.replace("_", " ").removesuffix(f" ({place.kind})")
        return name
