"""A campaign's pages in memory, and everything derived from them.

Derived data is an `Index`: a function that files what one page contributes under keys. The world remembers
which pages and keys each run of that function read, and after a change runs it again only where it must.
So a rule can be written plainly, and an action still costs the same at 10,000 pages as at 100.

Nothing here is thread-safe, reads included: the campaign's lock guards it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, KeysView, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import is_not
from typing import Any, Generic, TypeVar, cast

from app.rules.names import did_you_mean, fold
from app.rules.record import START, Page, Ref, Session, Start, in_order
from app.rules.refusal import NotFound

P = TypeVar("P", bound=Page)
K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
T = TypeVar("T")
_NO_START = Start(id=START)
_INDEXES: list["Index[Any, Any]"] = []
"""Every index, each after those that it is defined upon."""


@dataclass(frozen=True, eq=False)
class Index(Generic[K, V]):
    over: type[Page]
    file: Callable[["World", Any], Iterable[tuple[K, V]]]
    merged: bool = False
    """Whether it covers the pages that were merged into others, in place of the rest."""
    drafts: bool = False
    """Whether, for the GM, it also covers the pages that only the GM sees. No figure's index does."""

    def __post_init__(self) -> None:
        _INDEXES.append(self)


def index(
    over: type[P], *, drafts: bool = False
) -> Callable[[Callable[["World", P], Iterable[tuple[K, V]]]], Index[K, V]]:
    """Index the (key, value) pairs that a function gives for each page of this class, merged ones aside."""
    return lambda file: Index(over, file, drafts=drafts)


@dataclass
class _Filed:
    """One index's state in one world."""

    stale: dict[str, None]
    buckets: dict[Any, dict[str, tuple[Any, ...]]] = field(default_factory=dict)
    keys: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    summaries: dict[Any, dict[Callable[..., Any], Any]] = field(default_factory=dict)
    readers: defaultdict[Hashable, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    """The pages to file again when a page (by id) or another index's bucket (by index and key) changes."""
    sources: set[Index[Any, Any]] = field(default_factory=set)
    is_source: bool = False


class World:
    def __init__(self, pages: Iterable[Page] = ()) -> None:
        self._pages = {page.id: page for page in pages}
        self._filed: dict[Index[Any, Any], _Filed] = {}
        self._filing: tuple[_Filed, str] | None = None

    def __len__(self) -> int:
        return len(self._pages)

    def __iter__(self) -> Iterator[Page]:
        return iter(self._pages.values())

    def put(self, page_id: str, page: Page | None) -> None:
        """Add, replace or (with None) remove a page."""
        if page is None:
            self._pages.pop(page_id, None)
        else:
            self._pages[page_id] = page
        for index, filed in self._filed.items():
            if isinstance(page, index.over) or page_id in filed.keys:
                filed.stale[page_id] = None
        self._changed(page_id)

    def page(self, page_id: str) -> Page | None:
        """The page with exactly this id."""
        self._reading(page_id)
        return self._pages.get(page_id)

    def withheld(self, page_id: str) -> bool:
        """Whether it is one that only the GM sees. The table's own world has none."""
        return False

    @property
    def start(self) -> Start:
        page = self.page(START)
        return page if isinstance(page, Start) else _NO_START

    @property
    def session(self) -> Session | None:
        """The session in play."""
        return next(reversed(self.summary(_sessions_in_play, None, in_order)), None)

    def find(self, ref: Ref | str | None, cls: type[P]) -> P | None:
        """The page meant by an id, or by a name that only one page of this class has, after any merge."""
        if ref is None:
            return None
        wanted = ref if isinstance(ref, str) else ref.id or ref.label
        page = self.page(wanted)
        if page is None:
            named = [each for each in self.values(_by_name, fold(wanted)) if isinstance(each, cls)]
            page = named[0] if len(named) == 1 else None
        seen = set()
        while page and page.merged_into and page.id not in seen:
            seen.add(page.id)
            page = self.page(page.merged_into.id)
        return page if isinstance(page, cls) else None

    def need(self, ref: Ref | str, cls: type[P], field: str = "") -> P:
        if page := self.find(ref, cls):
            return page
        wanted, kind = ref if isinstance(ref, str) else ref.id or ref.label, getattr(cls, "kind", "page")
        if named := [each.id for each in self.values(_by_name, fold(wanted)) if isinstance(each, cls)]:
            raise NotFound(f"Several pages are called “{wanted}”. Pick one: {', '.join(named)}.", field=field)
        hint = did_you_mean(wanted, (page.name for page in self if isinstance(page, cls)))
        raise NotFound(f"There is no {kind} “{wanted}”.{hint}", field=field)

    def all(self, cls: type[P]) -> list[P]:
        """Every page of one kind. It takes time in proportion: what runs on each request needs an index."""
        return cast(list[P], self.values(by_kind, cls.kind))

    def duplicates_of(self, page_id: str) -> list[str]:
        """The ids of the pages that were merged into this one."""
        return self.values(_duplicates, page_id)

    def linking_to(self, page_id: str) -> list[str]:
        """The ids of the pages that link to this one, or to a duplicate that was merged into it."""
        targets = [page_id, *self.duplicates_of(page_id)]
        return list({source: None for target in targets for source in self.bucket(backlinks, target)})

    def bucket(self, index: Index[K, V], key: K) -> Mapping[str, Sequence[V]]:
        """What each page filed under this key, in no particular order."""
        self._reading((index, key), index)
        return self._current(index).buckets.get(key, {})

    def values(self, index: Index[K, V], key: K) -> list[V]:
        return [value for values in self.bucket(index, key).values() for value in values]

    def summary(self, index: Index[K, V], key: K, summarise: Callable[[list[V]], T]) -> T:
        """`summarise(values)`, kept until the bucket changes. Pass a named function; share the result."""
        if not self.bucket(index, key):
            return summarise([])
        kept = self._filed[index].summaries.setdefault(key, {})
        if summarise not in kept:
            kept[summarise] = summarise(self.values(index, key))
        return cast(T, kept[summarise])

    def keys(self, index: Index[K, V]) -> KeysView[K]:
        """Every key in use. Not for use inside another index, which would not notice a new key."""
        return self._current(index).buckets.keys()

    def work_ahead(self, pages: int) -> bool:
        """File a few pages that no request has yet had to wait for. False when there are none."""
        behind = next((index for index in _INDEXES if self._state(index).stale), None)
        if behind:
            self._current(behind, pages)
        return behind is not None

    def _reading(self, what: Hashable, source: Index[Any, Any] | None = None) -> None:
        if self._filing:
            filed, page_id = self._filing
            filed.readers[what][page_id] = None
            if source:
                filed.sources.add(source)
                self._state(source).is_source = True

    def _changed(self, what: Hashable) -> None:
        for filed in self._filed.values():
            if readers := filed.readers.pop(what, None):
                filed.stale.update(readers)

    def _state(self, index: Index[Any, Any]) -> _Filed:
        if index not in self._filed:
            pages = (page for page in self._pages.values() if isinstance(page, index.over))
            self._filed[index] = _Filed({page.id: None for page in pages})
        return self._filed[index]

    def _current(self, index: Index[Any, Any], at_most: int | None = None) -> _Filed:
        filed = self._filed.get(index) or self._state(index)
        for source in filed.sources:
            self._current(source)
        if filed.stale:
            for page_id in list(islice(filed.stale, at_most)):
                for key in self._refile(index, filed, page_id):
                    filed.summaries.pop(key, None)
                    if filed.is_source:
                        self._changed((index, key))
                del filed.stale[page_id]
            filed.stale = filed.stale or {}  # An emptied dict stays as slow to walk as it once was long.
        return filed

    def _refile(self, index: Index[Any, Any], filed: _Filed, page_id: str) -> list[Any]:
        """File one page afresh, and return the keys under which something is now different."""
        fresh: dict[Any, list[Any]] = {}
        page = self._pages.get(page_id)
        if isinstance(page, index.over) and bool(page.merged_into) == index.merged:
            outer, self._filing = self._filing, (filed, page_id)
            try:
                for key, value in index.file(self, page):
                    fresh.setdefault(key, []).append(value)
            finally:
                self._filing = outer
        changed = [key for key in filed.keys.pop(page_id, ()) if key not in fresh]
        for key in changed:
            del filed.buckets[key][page_id]
            if not filed.buckets[key]:
                del filed.buckets[key]
        values: tuple[Any, ...] = ()
        for key, listed in fresh.items():
            # A page mostly files the same under each of its keys, and one tuple does for them all.
            if len(listed) != len(values) or any(map(is_not, listed, values)):
                values = tuple(listed)
            bucket = filed.buckets.setdefault(key, {})
            # Equal records may still differ in their line numbers, so only plain values count as unchanged.
            if bucket.get(page_id) != values or not isinstance(values[0], str | int | tuple):
                changed.append(key)
            bucket[page_id] = values
        if fresh:
            filed.keys[page_id] = tuple(fresh)
        return changed


@index(Page)
def by_kind(world: World, page: Page) -> Iterator[tuple[str, Page]]:
    yield page.kind, page


@index(Page, drafts=True)
def backlinks(world: World, page: Page) -> Iterator[tuple[str, str]]:
    """The ids of the pages that link to each page."""
    for target in () if page.is_index else page.links:
        if target != page.id:
            yield target, page.id


@index(Page, drafts=True)
def _by_name(world: World, page: Page) -> Iterator[tuple[str, Page]]:
    for name in {fold(name) for name in (page.title, *page.old_names) if name}:
        yield name, page


@index(Session)
def _sessions_in_play(world: World, session: Session) -> Iterator[tuple[None, Session]]:
    if session.in_play:
        yield None, session


def _kept_page(world: World, duplicate: Page) -> Iterator[tuple[str, str]]:
    if kept := world.find(duplicate.id, Page):
        yield kept.id, duplicate.id


_duplicates = Index(Page, _kept_page, merged=True)
