"""A campaign's two search indexes: its pages, for everyone, and the GM's secrets, which stay in memory."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

from app.campaign.search.documents import EDITION, FACETS, document
from app.rules.common.secrets import Secret
from app.rules.element import plain
from app.rules.record import Page
from app.rules.vault import Hidden
from search_index import Document, Passage, SearchIndex

if TYPE_CHECKING:
    from app.campaign.campaign import Campaign

ASKS_FOR_EXPERTS = frozenset({"know", "knows", "expert", "experts", "best"})
ASKS_FOR_MYSTERIES = frozenset({"open", "unsolved", "unanswered", "mystery", "mysteries"})
_CUES = ASKS_FOR_EXPERTS | ASKS_FOR_MYSTERIES | {"who", "leave", "left"}


def secret_id(secret: Hidden) -> str:
    return f"{secret.page} {secret.key}"


def secret_address(document_id: str) -> tuple[str, str]:
    """The page and the key of a secret."""
    page_id, _, key = document_id.rpartition(" ")
    return page_id, key


class _Pages:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def ids(self) -> list[str]:
        with self._campaign.lock:
            return [page.id for page in self._campaign.world if _findable(page)]

    def fingerprint(self, page_id: str) -> str | None:
        text = self._campaign.store.text(page_id)
        return None if text is None else f"{EDITION} {zlib.crc32(text.encode())}"

    def document(self, page_id: str) -> Document | None:
        campaign = self._campaign
        with campaign.lock:
            page, text, codec = campaign.world.page(page_id), campaign.store.text(page_id), campaign.codec
        if page is None or text is None or not _findable(page):
            return None
        return document(page, codec.prose(page_id, text), text)


def _findable(page: Page) -> bool:
    return not (page.merged_into or page.is_index)


class _Secrets:
    """A secret goes by the name of its page."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def ids(self) -> list[str]:
        with self._campaign.lock:
            return list(map(secret_id, self._campaign.vault.all(Secret)))

    def fingerprint(self, document_id: str) -> str:
        return ""  # Only an index that is saved compares them.

    def document(self, document_id: str) -> Document | None:
        page_id, key = secret_address(document_id)
        with self._campaign.lock:
            secret = self._campaign.vault.get(Secret, page_id, key)
            page = self._campaign.world.find(page_id, Page)
        if secret is None:
            return None
        passages = [Passage("", f"{secret.about} {plain(secret.text)}".strip())]
        facets = {"kind": [page.kind] if page else [], "is": ["secret"]}
        return Document(document_id, page.name if page else page_id, (), passages, facets)


class Search:
    """Call `changed` and `secrets_changed` under the campaign's lock, and `flush` outside it."""

    def __init__(self, campaign: Campaign) -> None:
        self._vault = campaign.vault
        self.pages = SearchIndex(campaign.folder / "index", _Pages(campaign), FACETS, _CUES)
        self.secrets = SearchIndex(None, _Secrets(campaign), FACETS, _CUES)

    def changed(self, page_ids: Iterable[str], *, in_bulk: bool = False) -> None:
        page_ids = list(page_ids)
        self.pages.changed(page_ids, in_bulk=in_bulk)
        self.secrets_changed(secret for page_id in page_ids for secret in self._vault.all(Secret, page_id))

    def secrets_changed(self, records: Iterable[Hidden]) -> None:
        if ids := [secret_id(record) for record in records if isinstance(record, Secret)]:
            self.secrets.changed(ids)

    def flush(self) -> None:
        self.pages.flush()
        self.secrets.flush()

    def close(self) -> None:
        self.pages.close()
        self.secrets.close()
