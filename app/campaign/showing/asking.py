"""Getting the wiki's rendering of each page that needs one. No request ever waits for it."""

import logging
import threading
import time
from urllib.parse import quote, urljoin

from app.campaign.record import Record, Update
from app.campaign.showing.parts import Parts
from app.campaign.showing.renderings import Renderings
from app.campaign.wiki.connection import Wiki
from app.campaign.working_ahead import WorkAhead
from wiki_sync.backends.rendering import Renderer, renderer_for
from wiki_sync.errors import PageTrouble, WikiTrouble
from wiki_sync.markup.blocks import Elsewhere, Unshown
from wiki_sync.rows import Status

FRESH_SECONDS = 600
"""A template can change while its pages do not, so a page that is opened after this is asked for again."""
_PAUSE_SECONDS = 30
_log = logging.getLogger(__name__)


class Showing:
    def __init__(self, record: Record, wiki: Wiki) -> None:
        self._record, self._wiki, self._renderings = record, wiki, Renderings(record.folder)
        self._due = dict.fromkeys((page.id for page in record.world), False)
        """Under the record's lock. The last is next, and True asks again even for a text that is rendered."""
        self._later: dict[str, bool] = {}
        self._turn = threading.Lock()
        self._renderer: tuple[object, Renderer] | None = None
        self._paused_until = 0.0
        self._live = self._closed = False
        self._work = WorkAhead(self._in_background)
        record.listeners.append(self._follow)

    def start(self) -> None:
        self._live = True
        self._work.start()

    def close(self) -> None:
        self._work.stop()
        with self._record.lock:
            self._closed = True
        if self._renderer:
            self._renderer[1].close()

    def opened(self, page_id: str, text: str) -> None:
        """Somebody is looking at the page, so it goes first."""
        if self._wiki.account and self._record.markup.needs_wiki(text):
            is_old = time.time() - self._renderings.asked_at(page_id) > FRESH_SECONDS
            with self._record.lock:
                if is_old or page_id in self._due:
                    self._due[page_id] = self._due.pop(page_id, False) or is_old

    def catch_up(self) -> None:
        """What a server does in the background, for a single command. Call it outside the lock."""
        while not self._live and self._step():
            pass

    def address(self, link: Elsewhere | Unshown, page_id: str) -> str | None:
        """Where a browser finds what a page links to on the wiki, or what only the wiki can show of it."""
        if not (account := self._wiki.account):
            return None
        if isinstance(link, Unshown):
            return self._wiki.url(page_id)
        backend, anchor = self._wiki.loop.syncer.backend, quote(link.anchor.replace(" ", "_"))
        if not link.is_file:
            return f"{backend.url_of(link.title)}#{anchor}".removesuffix("#")
        if account.site.kind == "dokuwiki":
            return urljoin(account.site.api_url, f"fetch.php?media={quote(link.title, safe=':')}")
        return backend.url_of(f"Special:FilePath/{link.title}")

    def _follow(self, update: Update) -> None:
        self._due |= {page_id: False for page_id in update.pages if page_id not in self._due}

    def _in_background(self) -> bool:
        try:
            return time.monotonic() >= self._paused_until and self._step()
        except Exception:  # Such as a full disk. That page keeps its marks, and the others are still served.
            _log.exception("A page's rendering could not be kept")
            return False

    def _step(self) -> bool:
        """Deal with one page. False when there is nothing to do for now."""
        with self._turn:
            with self._record.lock:
                if self._closed or not self._wiki.account:
                    return False
                if not self._due:
                    self._due, self._later = self._later, {}
                    return False
                page_id, again = self._due.popitem()
                state = self._record.store.state(page_id)
            text = state.ours
            if text is None or not self._record.markup.needs_wiki(text):
                self._renderings.drop(page_id)
            elif self._wiki.dialect == "dokuwiki" and state.status is not Status.SYNCED:
                self._later[page_id] = again
            elif again or self._renderings.html(page_id, text) is None:
                return self._render(page_id, text)
            return True

    def _render(self, page_id: str, text: str) -> bool:
        before = self._renderings.html(page_id, text)
        try:
            html = self._ask(page_id, text)
        except PageTrouble:
            html = before or ""
        except WikiTrouble as trouble:
            _log.debug("The wiki did not render %s: %s", page_id, trouble)
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
            self._later[page_id] = True
            return False
        record = self._record
        with record.lock:
            if self._closed or record.store.text(page_id) != text or not (page := record.world.page(page_id)):
                return not self._closed
            self._renderings.keep(page_id, text, html)
            if html != (before or ""):
                with record.database.transaction():
                    record.commit(Update({page_id: page}))
        return True

    def _ask(self, page_id: str, text: str) -> str:
        """Empty if the parts that are shown need no wiki after all."""
        codec = self._record.codec
        parts, title = Parts(codec, page_id, text), codec.markup.naming.title(page_id)
        if not codec.markup.needs_wiki(source := parts.to_render()) or not (renderer := self._connected()):
            return ""
        html, missing = renderer.render(title, source)
        return html if (fuller := parts.to_render(missing)) == source else renderer.render(title, fuller).html

    def _connected(self) -> Renderer | None:
        account, password = self._wiki.account, self._wiki.password()
        if account and (not self._renderer or self._renderer[0] != (account, password)):
            renderer = renderer_for(account.site.kind, account.site.api_url, account.user, password)
            self._renderer = (account, password), renderer
        return self._renderer[1] if account and self._renderer else None
