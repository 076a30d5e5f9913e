"""What must never be on a wiki that players read: secrets, sealed bids, trays, hidden dangers."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypeVar

from app.rules.seat import Seat


@dataclass(frozen=True, kw_only=True)
class Hidden:
    """One hidden record. A subclass is stored as JSON under its `kind`, so its fields are a stored format."""

    kind: ClassVar[str]

    page: str = ""
    """The page it is about, if any."""
    key: str
    """Tells it from others of its kind on that page."""
    owner: str = ""
    """The one participant who may see it. With no owner it is the GM's."""

    def moved(self, moves: Mapping[str, str]) -> Self:
        """Once some pages have new ids. A kind that names other pages too has those follow."""
        return replace(self, page=moves[self.page]) if self.page in moves else self


H = TypeVar("H", bound=Hidden)


class Vault:
    def __init__(self, records: Iterable[Hidden] = ()) -> None:
        self._records: dict[str, dict[str, dict[str, Hidden]]] = {}
        for record in records:
            self.put(record)

    def __iter__(self) -> Iterator[Hidden]:
        return (each for pages in self._records.values() for keys in pages.values() for each in keys.values())

    def put(self, record: Hidden) -> None:
        self._records.setdefault(record.kind, {}).setdefault(record.page, {})[record.key] = record

    def remove(self, record: Hidden) -> None:
        pages = self._records.get(record.kind, {})
        if pages.get(record.page, {}).pop(record.key, None) and not pages[record.page]:
            del pages[record.page]

    def all(self, cls: type[H], page: str | None = None) -> list[H]:
        """The records of one kind, about one page or about any."""
        pages = self._records.get(cls.kind, {})
        chosen = pages.values() if page is None else [pages.get(page, {})]
        return [record for records in chosen for record in records.values() if isinstance(record, cls)]

    def about(self, page: str) -> list[Hidden]:
        return [record for pages in self._records.values() for record in pages.get(page, {}).values()]

    def get(self, cls: type[H], page: str, key: str) -> H | None:
        record = self._records.get(cls.kind, {}).get(page, {}).get(key)
        return record if isinstance(record, cls) else None


class SeatVault:
    """The vault as one seat sees it. Screens and the API are given this, never the vault."""

    def __init__(self, vault: Vault, seat: Seat) -> None:
        self._vault, self._seat = vault, seat

    def all(self, cls: type[H], page: str | None = None) -> list[H]:
        return [record for record in self._vault.all(cls, page) if self._seat.sees(record.owner)]
