"""MediaWiki. A revision starts with the page's number, so a page is recognised after a move.

A plain account cannot delete, so a deletion blanks the page. That is a revision like any other: it cannot
destroy somebody's simultaneous edit, and anybody can undo it.
"""

import hashlib
import re
import time
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any
from urllib.parse import quote, urljoin

from wiki_sync.backends.base import LARGEST_PICTURE, Arrival, Edit, Page, Rights, Wiki
from wiki_sync.backends.mediawiki_api import MediaWikiApi
from wiki_sync.backends.mediawiki_journal import RVPROP, MediaWikiJournal, revision
from wiki_sync.backends.mediawiki_links import Links, lots
from wiki_sync.backends.mediawiki_listing import MediaWikiListing, listed_revision
from wiki_sync.backends.mediawiki_readers import MediaWikiReaders
from wiki_sync.backends.mediawiki_titles import NaturalTitles
from wiki_sync.errors import (
    Broken,
    PageTrouble,
    PictureClosed,
    PictureElsewhere,
    PictureTaken,
    PictureTooBig,
    ReadOnly,
    Refused,
    Stale,
    Unreadable,
)
from wiki_sync.markup.naming import Naming
from wiki_sync.places.table import Place, WikiPage
from wiki_sync.places.titles import SiteWords

_CONTENT = {"prop": "revisions", "rvprop": f"{RVPROP}|content|comment|user", "rvslots": "main"}
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REDIRECTS = 5
_CAPTCHA = (
    "The wiki asks for a CAPTCHA. Ask whoever runs it to give Tablekeep's account the skipcaptcha right."
)

Json = dict[str, Any]


def _split(rev: str) -> tuple[int, int]:
    page_number, revision_number, *_ = rev.split(":")
    return int(page_number), int(revision_number)


def _page_of(page: Json, saved: Json) -> Page | None:
    text = saved["slots"]["main"].get("content")
    if text is None:
        raise Unreadable("The wiki hides this page's text. Ask whoever runs it to show the revision.")
    # MediaWiki drops the line end that closes a text. Putting it back lets most saves read back unchanged.
    return Page(f"{text}\n", revision(page, saved)) if text else None


class MediaWiki(Wiki):
    dialect = "mediawiki"

    def __init__(self, api_url: str, naming: Naming, user: str, password: str) -> None:
        super().__init__(naming)
        self.address = f"{api_url}#{naming.titles.campaign}"
        self._api_url = api_url
        self._api = MediaWikiApi(api_url, user, password)
        self._listing = MediaWikiListing(self._api, naming)
        self._links = Links(self._api)
        self._clean = naming.titles.clean
        self.titles = self._natural = NaturalTitles(self._api, naming, self._listing)
        self.readers = MediaWikiReaders(self._api, api_url, self._title)
        self.journal = MediaWikiJournal(self._api, self._title)

    def _title(self, page_id: str) -> str:
        return self._natural.title(self.naming.title(page_id))

    def log_in(self) -> None:
        self._api.log_in()

    def rights(self) -> Rights:
        start = self.naming.title("start")
        answer = next(self._api.query(meta="siteinfo", prop="info", titles=start, intestactions="edit"))
        if answer["general"].get("readonly"):
            raise ReadOnly(detail=answer["general"].get("readonlyreason", ""))
        rights = self._api.site.rights
        return Rights(
            edit=bool(answer["pages"][0].get("actions", {}).get("edit")) and "createpage" in rights,
            upload=bool(answer["general"].get("uploadsenabled")) and "upload" in rights,
        )

    def _pages(self, **parameters: Any) -> Iterator[Json]:
        for part in self._api.query(**parameters):
            yield from part.get("pages", ())

    def pages(self, places: Sequence[Place], known: Collection[str] = ()) -> list[WikiPage]:
        try:
            return self._natural.at_their_addresses(self._listing.pages(places, known))
        except PageTrouble as trouble:
            raise Broken(detail=str(trouble)) from trouble

    def describe(self, pages: list[WikiPage], *, fully: bool) -> list[WikiPage]:
        return self._listing.describe(pages) if fully else pages

    def parents(self, categories: Collection[str]) -> dict[str, tuple[str, ...]]:
        return self._listing.parents(categories)

    def site_words(self, pages: Sequence[WikiPage]) -> SiteWords:
        return self._listing.site_words

    def fetch(self, revisions: Mapping[str, str]) -> dict[str, Page | PageTrouble]:
        titles = {_split(rev)[1]: title for title, rev in revisions.items()}
        pages: dict[str, Page | PageTrouble] = {}
        for numbers in lots(self._api, map(str, titles)):
            for page in self._pages(revids=numbers, **_CONTENT):
                for saved in page.get("revisions", ()):
                    title = titles[saved["revid"]]
                    try:
                        if (found := _page_of(page, saved)) and found.rev == revisions[title]:
                            pages[title] = found
                    except Unreadable as trouble:
                        pages[title] = trouble
        return pages

    def _which(self, edit: Edit) -> Json:
        if edit.expected:
            return {"pageids": _split(edit.expected)[0]}
        title = self._title(edit.page_id)
        if "|" in title:  # The API would take it for two titles.
            raise _no_such_title(title)
        return {"titles": title}

    def write(self, edit: Edit) -> Arrival:
        page = self._expected_page(edit)
        # The wiki cleans a text like this before it checks the hash.
        text = unicodedata.normalize("NFC", _NOT_TEXT.sub("\ufffd", edit.text or ""))
        if page.get("missing"):
            place = {"title": page["title"], "createonly": 1}
        else:  # Not `basetimestamp`, which lets through the same user and the same second.
            place = {"pageid": page["pageid"], "baserevid": page["lastrevid"], "nocreate": 1}
        digest = hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()
        flags: Json = {"minor": 1, "bot": 1} if edit.minor else {}
        reply = self._api.call(
            "edit", text=text, md5=digest, summary=edit.comment, watchlist="nochange", **place, **flags
        )
        result = reply.get("edit", {})
        if result.get("result") != "Success":
            raise Refused(_CAPTCHA if "captcha" in result else "")
        if page.get("missing"):
            self._links.created(page["title"])
        if result.get("nochange") and edit.expected:
            self._expected_page(edit)
            unchanged = self.fetch({page["title"]: edit.expected}).get(page["title"])
            if isinstance(unchanged, Page):
                return Arrival(unchanged)
        arrival = self.arrival(edit)
        if arrival is None:
            raise Stale
        return arrival

    def rate(self) -> tuple[float, float]:
        account = next(self._api.query(meta="userinfo", uiprop="ratelimits"))["userinfo"]
        limits = (account.get("ratelimits") or {}).get("edit", {}).values()
        rates = ((each["hits"], each["seconds"]) for each in limits)
        return min(rates, key=lambda rate: rate[0] / rate[1], default=super().rate())

    def tidy_up(self) -> None:
        self._natural.tidy_up()
        self._links.refresh()

    def _expected_page(self, edit: Edit) -> Json:
        """Checking first keeps MediaWiki from merging by lines, which can list a trait twice.

        It also waits out the second of the last revision. The wiki's edit form goes by whole seconds, so a
        form opened on that revision would overwrite ours without a word.
        """
        which = self._which(edit)
        reply = self._api.call("query", prop="info|revisions", rvprop=RVPROP, curtimestamp=1, **which)
        page: Json = next(iter(reply.get("query", {}).get("pages", ())), {})
        if "titles" in which and (
            page.get("invalid")
            or not self._listing.holds_pages(page.get("ns", -1))
            or self._clean(page["title"]) != self._clean(which["titles"])
        ):
            raise _no_such_title(which["titles"])
        self._listing.unmask([page])
        if listed_revision(page) != edit.expected:
            raise Stale
        if any(saved["timestamp"] == reply["curtimestamp"] for saved in page.get("revisions", ())):
            time.sleep(0.2)
            return self._expected_page(edit)
        return page

    def arrival(self, edit: Edit) -> Arrival | None:
        since = _split(edit.expected)[1] if edit.expected else 0
        history = (
            (page, saved)
            for page in self._pages(**self._which(edit), **_CONTENT, rvlimit=2)
            for saved in page.get("revisions", ())
        )
        for entry, earlier in pairwise(chain(history, [None])):
            if entry is None or entry[1]["revid"] <= since:
                break
            if edit.signature in entry[1].get("comment", ""):
                crossed = _page_of(*earlier) if earlier and since and earlier[1]["revid"] > since else None
                if crossed and earlier:
                    return Arrival(_page_of(*entry), crossed.text, earlier[1].get("user"))
                return Arrival(_page_of(*entry))
        return None

    def upload(self, name: str, data: bytes) -> None:
        media = self.naming.media(name)
        if present := self._file_info(media):
            if present["sha1"] != hashlib.sha1(data, usedforsecurity=False).hexdigest():
                raise PictureTaken
            return
        if self.naming.is_guest(name):
            raise PictureElsewhere(f"File:{media}")
        # The same picture under another name draws a warning, and nothing is stored unless it is ignored.
        reply = self._api.call(
            "upload", data, filename=media, comment="Add a picture (Tablekeep)", ignorewarnings=1
        )
        if reply.get("upload", {}).get("result") != "Success":
            raise Refused

    def download(self, name: str) -> bytes | None:
        info = self._file_info(self.naming.media(name))
        if info is None:
            return None
        if info["size"] > LARGEST_PICTURE:
            raise PictureTooBig
        url = urljoin(self._api_url, info["url"])
        for _ in range(_REDIRECTS):
            response = self._api.web.fetch_file(url, home=self._api_url)
            if not response.is_redirect:
                break
            url = urljoin(url, response.headers["Location"])
        digest = hashlib.sha1(response.content, usedforsecurity=False).hexdigest()
        is_page = "html" in response.headers.get("Content-Type", "") and digest != info["sha1"]
        if response.status_code in (401, 403) or (response.status_code == 200 and is_page):
            raise PictureClosed
        return response.content if response.status_code == 200 else None

    def picture_sizes(self, names: Collection[str] = ()) -> dict[str, int]:
        naming = self.naming
        parts = self._api.query(list="allimages", aiprefix=naming.media_prefix, aiprop="size", ailimit="max")
        sizes = {naming.file(each["name"]): each["size"] for part in parts for each in part["allimages"]}
        for titles in lots(
            self._api, (f"File:{naming.media(name)}" for name in names if naming.is_guest(name))
        ):
            for page in self._pages(titles=titles, prop="imageinfo", iiprop="size"):
                for info in page.get("imageinfo", ()):
                    sizes[naming.file(page["title"].partition(":")[2])] = info.get("size", 0)
        return sizes

    def _file_info(self, media: str) -> Json | None:
        page = next(self._pages(titles=f"File:{media}", prop="imageinfo", iiprop="url|size|sha1"), {})
        return next((info for info in page.get("imageinfo", ()) if "sha1" in info and "url" in info), None)

    def url_of(self, title: str) -> str:
        title = self._natural.title(title)
        return urljoin(self._api_url, f"index.php?title={quote(title.replace(' ', '_'))}")

    def close(self) -> None:
        self._api.web.close()


def _no_such_title(title: str) -> Refused:
    return Refused(f"MediaWiki cannot have a page called {title}. Use letters, digits and hyphens.")
