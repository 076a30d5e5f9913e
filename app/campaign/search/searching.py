"""A campaign's two search indexes: its pages, for everyone, and the GM's secrets, which stay in memory."""

import zlib

from app.campaign.record import Record, Update
from app.campaign.search.documents import EDITION, FACETS, document
from app.rules.common.secrets import Secret
from app.rules.element import plain
from app.rules.record import Page
from app.rules.vault import Hidden
from search_index import Document, Passage, SearchIndex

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
    def __init__(self, record: Record) -> None:
        self._record = record

    def ids(self) -> list[str]:
        with self._record.lock:
            return [page.id for page in self._record.world if _findable(page)]

    def fingerprint(self, page_id: str) -> str | None:
        text = self._record.store.text(page_id)
        return None if text is None else f"{EDITION} {zlib.crc32(text.encode())}"

    def document(self, page_id: str) -> Document | None:
        record = self._record
        with record.lock:
            page, text, codec = record.world.page(page_id), record.store.text(page_id), record.codec
        if page is None or text is None or not _findable(page):
            return None
        return document(page, codec.prose(page_id, text), text)


def _findable(page: Page) -> bool:
    return not (page.merged_into or page.is_index)


class _Secrets:
    """A secret goes by the name of its page."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def ids(self) -> list[str]:
        with self._record.lock:
            return list(map(secret_id, self._record.vault.all(Secret)))

    def fingerprint(self, document_id: str) -> str:
        return ""  # Only an index that is saved compares them.

    def document(self, document_id: str) -> Document | None:
        page_id, key = secret_address(document_id)
        with self._record.lock:
            secret = self._record.vault.get(Secret, page_id, key)
            page = self._record.world.find(page_id, Page)
        if secret is None:
            return None
        passages = [Passage("", f"{secret.about} {plain(secret.text)}".strip())]
        facets = {"kind": [page.kind] if page else [], "is": ["secret"]}
        return Document(document_id, page.name if page else page_id, (), passages, facets)


class Search:
    """Call `follow` under the campaign's lock, and `flush` outside it."""

    def __init__(self, record: Record) -> None:
        self._vault = record.vault
        self.pages = SearchIndex(record.folder / "index", _Pages(record), FACETS, _CUES)
        self.secrets = SearchIndex(None, _Secrets(record), FACETS, _CUES)

    def follow(self, update: Update) -> None:
        self.pages.changed(list(update.pages), in_bulk=update.in_bulk)
        renamed = (secret for page_id in update.pages for secret in self._vault.all(Secret, page_id))
        touched = (*update.discarded, *update.hidden, *renamed)
        if ids := [secret_id(each) for each in touched if isinstance(each, Secret)]:
            self.secrets.changed(ids)

    def flush(self) -> None:
        self.pages.flush()
        self.secrets.flush()

    def close(self) -> None:
        self.pages.close()
        self.secrets.close()
