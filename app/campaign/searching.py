"""A campaign's pages as search documents, and its two indexes: everyone's, and the GM's secrets."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

from app.rules.vault import Hidden
from search_index import Document, Passage, SearchIndex
from wiki_sync.markup import plain, worded

if TYPE_CHECKING:
    from app.campaign.campaign import Campaign

FACETS = ("kind", "by", "session", "is", "trait")


class _Pages:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def ids(self) -> list[str]:
        with self._campaign.lock:
            return [page.id for page in self._campaign.world]

    def fingerprint(self, page_id: str) -> str | None:
        text = self._campaign.store.text(page_id)
        return None if text is None else str(zlib.crc32(text.encode()))

    def document(self, page_id: str) -> Document | None:
        campaign = self._campaign
        with campaign.lock:
            page, text, markup = campaign.world.page(page_id), campaign.store.text(page_id), campaign.markup
        if page is None or text is None:
            return None
        passages = [Passage("", plain(part.content)) for part in worded(markup.parse(text, page_id))]
        return Document(page.id, page.name, page.old_names, passages, {"kind": [page.kind]})


class Search:
    def __init__(self, campaign: Campaign) -> None:
        self.pages = SearchIndex(campaign.folder / "index", _Pages(campaign), FACETS)

    def changed(self, page_ids: Iterable[str]) -> None:
        self.pages.changed(page_ids)

    def secrets_changed(self, records: Iterable[Hidden]) -> None:
        pass

    def close(self) -> None:
        self.pages.close()
