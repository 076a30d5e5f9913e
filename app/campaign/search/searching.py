"""A campaign's search indexes. What only the GM may see has its own, whose words stay in memory."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from app.campaign.record import Record, Update
from app.campaign.search import answering
from app.campaign.search.answer import Reply, Sources
from app.campaign.search.documents import EDITION, FACETS, document
from app.campaign.showing import passages, stamp
from app.rules.common.secrets import Secret
from app.rules.element import plain
from app.rules.record import Page
from app.rules.seat import Seat
from app.rules.vault import Hidden
from search_index import SUGGESTIONS, Document, Filter, Hit, Model, Passage, Results, SearchIndex

MODEL = Model()
"""One serves every campaign."""


def start_model() -> None:
    """For a server, which has time before the first question. A search starts it too, if need be."""
    MODEL.start(then=lambda: answering.warm(MODEL))


def secret_id(secret: Hidden) -> str:
    return f"{secret.page} {secret.key}"


def secret_address(document_id: str) -> tuple[str, str]:
    """The page and the key of a secret."""
    page_id, _, key = document_id.rpartition(" ")
    return page_id, key


class _Pages:
    """Those that everybody may read."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def ids(self) -> list[str]:
        with self._record.lock:
            return [page.id for page in self._record.world]

    def fingerprint(self, page_id: str) -> str | None:
        if not (found := self._findable(page_id)):
            return None
        page, text = found
        shown = stamp(self._record, page_id, text)
        return f"{EDITION} {page.kind} {shown} {zlib.crc32(f'{page.name} {text}'.encode())}"

    def document(self, page_id: str) -> Document | None:
        if not (found := self._findable(page_id)):
            return None
        page, text = found
        return document(page, passages(self._record, page_id, text), text)

    def _findable(self, page_id: str) -> tuple[Page, str] | None:
        with self._record.lock:
            page, text = self._read(page_id)
        return None if page is None or text is None or page.merged_into or page.is_index else (page, text)

    def _read(self, page_id: str) -> tuple[Page | None, str | None]:
        return self._record.world.page(page_id), self._record.store.text(page_id)


class _BackstagePages(_Pages):
    def ids(self) -> list[str]:
        with self._record.lock:
            return self._record.backstage.ids()

    def _read(self, page_id: str) -> tuple[Page | None, str | None]:
        backstage = self._record.backstage
        return (
            (backstage.world.page(page_id), backstage.text(page_id))
            if backstage.has(page_id)
            else (None, None)
        )


class _Secrets:
    """A secret goes by the name of its page."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def ids(self) -> list[str]:
        with self._record.lock:
            return list(map(secret_id, self._record.vault.all(Secret)))

    def fingerprint(self, document_id: str) -> str | None:
        return repr(found) if (found := self.document(document_id)) else None

    def document(self, document_id: str) -> Document | None:
        page_id, key = secret_address(document_id)
        with self._record.lock:
            secret = self._record.vault.get(Secret, page_id, key)
            page = self._record.backstage.world.find(page_id, Page)
        if secret is None:
            return None
        passages = [Passage("", f"{secret.about} {plain(secret.text)}".strip())]
        facets = {"kind": [page.kind] if page else [], "is": ["secret"]}
        return Document(document_id, page.name if page else page_id, (), passages, facets)


class Search:
    """Call `follow` and `answer` under the campaign's lock, and `flush` outside it."""

    def __init__(self, record: Record) -> None:
        self._record, self.model = record, MODEL
        folder = record.folder / "index"
        self.pages = SearchIndex(folder, _Pages(record), FACETS, MODEL)
        self.secrets = SearchIndex(folder, _Secrets(record), FACETS, MODEL, private="secrets")
        self._backstage = SearchIndex(folder, _BackstagePages(record), FACETS, MODEL, private="backstage")
        self._were_backstage = set(record.backstage.ids())
        self._all = (self.pages, self._backstage, self.secrets)

    def follow(self, update: Update) -> None:
        self.pages.changed(list(update.pages), in_bulk=update.in_bulk)
        self._were_backstage.update(filter(self._record.backstage.has, update.pages))
        if backstage := self._were_backstage.intersection(update.pages):
            self._backstage.changed(backstage, in_bulk=update.in_bulk)
        renamed = (secret for page_id in update.pages for secret in self._record.vault.all(Secret, page_id))
        touched = (*update.discarded, *update.hidden, *renamed)
        if ids := [secret_id(each) for each in touched if isinstance(each, Secret)]:
            self.secrets.changed(ids)

    def search(self, seat: Seat, query: str, page: int) -> Results:
        """The pages that a seat may see. The GM's own are ranked among the others on each page of hits."""
        found = self.pages.search(query, page)
        if not seat.sees(Secret.owner) or not (own := self._backstage.search(query, page)).total:
            return found
        both = [each for each in (found, own) if each.total]
        page = max(each.page for each in both)
        return replace(
            own if not found.total else found,
            hits=_best_first([hit for each in both if each.page == page for hit in each.hits]),
            total=found.total + own.total,
            page=page,
            pages=max(found.pages, own.pages),
            counts={facet: _summed(each.counts.get(facet, {}) for each in both) for facet in FACETS},
            named=found.named or own.named,
            partial=all(each.partial for each in both),
        )

    def suggest(self, seat: Seat, text: str, among: Sequence[Filter] = ()) -> tuple[Hit, ...]:
        own = self._backstage.suggest(text, among) if seat.sees(Secret.owner) else ()
        return _best_first([*self.pages.suggest(text, among), *own])[:SUGGESTIONS]

    def answer(self, seat: Seat, query: str, hits: Sequence[Hit]) -> Reply | None:
        sources = Sources(self._record.backstage.world_for(seat), self.pages)
        return answering.answer(sources, self.model, query, hits, seat.name)

    def flush(self) -> None:
        for index in self._all:
            index.flush()

    def close(self) -> None:
        for index in self._all:
            index.close()


def _summed(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    return dict(sum(map(Counter, counts), Counter[str]()).most_common())


def _best_first(hits: list[Hit]) -> tuple[Hit, ...]:
    return tuple(sorted(hits, key=lambda hit: -hit.score))
