"""The world as the GM sees it: the table's pages, and those that are withheld from the table."""

from collections.abc import Callable, Hashable, Iterator, KeysView, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from app.rules.record import Page
from app.rules.world import Index, World

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
T = TypeVar("T")


class GMWorld(World):
    """A withheld page can be opened, found by name and linked. Every figure is still the table's own.

    It does not notice changes to the table's world, so make a new one after each.
    """

    def __init__(self, table: World, withheld: Mapping[str, Page | None]) -> None:
        super().__init__(filter(None, withheld.values()))
        self._table, self._withheld = table, withheld

    def __len__(self) -> int:
        return len(self._table) + super().__len__()

    def __iter__(self) -> Iterator[Page]:
        return chain(self._table, super().__iter__())

    def withheld(self, page_id: str) -> bool:
        return page_id in self._withheld

    def put(self, page_id: str, page: Page | None) -> None:
        if self.withheld(page_id):
            super().put(page_id, page)
        else:
            self._table.put(page_id, page)

    def page(self, page_id: str) -> Page | None:
        return super().page(page_id) or self._table.page(page_id)

    def bucket(self, index: Index[K, V], key: K) -> Mapping[str, Sequence[V]]:
        shared, own = self._table.bucket(index, key), self._own(index, key)
        return {**shared, **own} if own else shared

    def summary(self, index: Index[K, V], key: K, summarise: Callable[[list[V]], T]) -> T:
        if self._own(index, key):
            return summarise(self.values(index, key))
        return self._table.summary(index, key, summarise)

    def keys(self, index: Index[K, V]) -> KeysView[K]:
        shared = self._table.keys(index)
        return dict.fromkeys(chain(shared, super().keys(index))).keys() if index.drafts else shared

    def _own(self, index: Index[K, V], key: K) -> Mapping[str, Sequence[V]]:
        return super().bucket(index, key) if index.drafts else {}
