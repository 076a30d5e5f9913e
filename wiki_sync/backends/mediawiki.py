"""MediaWiki. A revision is `page number:revision number`, so a page is recognised after a move.

A plain account cannot delete, so a deletion blanks the page. That is a revision like any other: it cannot
destroy somebody's simultaneous edit, and anybody can undo it.
"""

import hashlib
import re
import time
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise
from typing import Any
from urllib.parse import quote, urljoin

from wiki_sync.backends.base import LARGEST_PICTURE, Arrival, Edit, Page, Rights, Wiki
from wiki_sync.backends.mediawiki_api import MediaWikiApi
from wiki_sync.backends.mediawiki_links import Links
from wiki_sync.errors import (
    Broken,
    Forbidden,
    PageTrouble,
    PictureElsewhere,
    PictureTaken,
    PictureTooBig,
    ReadOnly,
    Refused,
    Stale,
    Unreadable,
)
from wiki_sync.markup.naming import MediaWikiNaming

_CONTENT = {"prop": "revisions", "rvprop": "ids|content|comment|user", "rvslots": "main"}
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REDIRECTS = 5
_CAPTCHA = (
    "The wiki asks for a CAPTCHA. Ask whoever runs it to give Tablekeep's account the skipcaptcha right."
)

Json = dict[str, Any]


def _split(rev: str) -> tuple[int, int]:
    page_number, _, revision_number = rev.partition(":")
    return int(page_number), int(revision_number)


def _listed_revision(page: Json) -> str | None:
    """None for a missing page, a blank one, and the redirect that a move leaves behind."""
    return (
        f"{page['pageid']}:{page['lastrevid']}" if page.get("length") and not page.get("redirect") else None
    )


def _page_of(page: Json, revision: Json) -> Page | None:
    text = revision["slots"]["main"].get("content")
    if text is None:
        raise Unreadable("The wiki hides this page's text. Ask whoever runs it to show the revision.")
    # MediaWiki drops the line end that closes a text. Putting it back lets most saves read back unchanged.
    return Page(f"{text}\n", f"{page['pageid']}:{revision['revid']}") if text else None


class MediaWiki(Wiki):
    dialect = "mediawiki"

    def __init__(self, api_url: str, campaign: str, user: str, password: str) -> None:
        self.address = f"{api_url}#{campaign}"
        self._api_url = api_url
        self._api = MediaWikiApi(api_url, user, password)
        self._naming = MediaWikiNaming(campaign)
        self._titles: dict[str, str] = {}
        """From the last listing, since a free note's id does not give its title back."""
        self._page_ids: dict[str, str | None] = {}
        self._links = Links(self._api, self._naming)

    def log_in(self) -> None:
        self._api.log_in()

    def rights(self) -> Rights:
        start = self._naming.title("start")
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

    def listing(self) -> dict[str, str]:
        try:
            pages = list(
                self._pages(generator="allpages", gapprefix=self._naming.prefix, gaplimit="max", prop="info")
            )
        except PageTrouble as trouble:
            raise Broken(detail=str(trouble)) from trouble
        listing, titles = {}, {}
        for page in sorted(pages, key=lambda page: page["pageid"]):
            title = page["title"]
            if title not in self._page_ids:
                self._page_ids[title] = self._naming.page_id(title)
            if (page_id := self._page_ids[title]) and (rev := _listed_revision(page)):
                if page_id in listing:  # `Notes` and `notes` are two pages here. The older one keeps the id.
                    page_id = f"{page_id}-{page['pageid']}"
                listing[page_id], titles[page_id] = rev, title
        self._titles = titles
        return listing

    def read(self, revisions: Mapping[str, str]) -> dict[str, Page | PageTrouble]:
        page_ids = {_split(rev)[1]: page_id for page_id, rev in revisions.items()}
        numbers = [str(number) for number in page_ids]
        at_once = 500 if "apihighlimits" in self._api.site.rights else 50
        pages: dict[str, Page | PageTrouble] = {}
        for at in range(0, len(numbers), at_once):
            for page in self._pages(revids="|".join(numbers[at : at + at_once]), **_CONTENT):
                for revision in page.get("revisions", ()):
                    try:
                        if found := _page_of(page, revision):
                            pages[page_ids[revision["revid"]]] = found
                    except Unreadable as trouble:
                        pages[page_ids[revision["revid"]]] = trouble
        return pages

    def _which(self, edit: Edit) -> Json:
        if edit.expected:
            return {"pageids": _split(edit.expected)[0]}
        title = self._naming.title(edit.page_id)
        if "|" in title:  # The API would take it for two titles.
            raise _no_such_title(title)
        return {"titles": title}

    def write(self, edit: Edit) -> Arrival:
        self._links.redirect(edit.text or "", self._titles)
        page = self._expected_page(edit)
        # The wiki cleans a text like this before it checks the hash.
        text = unicodedata.normalize("NFC", _NOT_TEXT.sub("\ufffd", edit.text or ""))
        if page.get("missing"):
            place = {"title": page["title"], "createonly": 1}
        else:  # Not `basetimestamp`, which lets through the same user and the same second.
            place = {"pageid": page["pageid"], "baserevid": page["lastrevid"], "nocreate": 1}
        digest = hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()
        reply = self._api.call(
            "edit", text=text, md5=digest, summary=edit.comment, watchlist="nochange", **place
        )
        result = reply.get("edit", {})
        if result.get("result") != "Success":
            raise Refused(_CAPTCHA if "captcha" in result else "")
        if page.get("missing"):
            self._links.created.add(page["title"])
        if result.get("nochange") and edit.expected:
            self._expected_page(edit)
            unchanged = self.read({edit.page_id: edit.expected}).get(edit.page_id)
            if isinstance(unchanged, Page):
                return Arrival(unchanged)
        arrival = self.arrival(edit)
        if arrival is None:
            raise Stale
        return arrival

    def tidy_up(self) -> None:
        self._links.refresh()

    def _expected_page(self, edit: Edit) -> Json:
        """Checking first keeps MediaWiki from merging by lines, which can list a trait twice.

        It also waits out the second of the last revision. The wiki's edit form goes by whole seconds, so a
        form opened on that revision would overwrite ours without a word.
        """
        which = self._which(edit)
        reply = self._api.call("query", prop="info|revisions", rvprop="timestamp", curtimestamp=1, **which)
        page: Json = next(iter(reply.get("query", {}).get("pages", ())), {})
        if "titles" in which and (
            page.get("invalid") or page.get("ns") != 0 or page["title"] != which["titles"]
        ):
            raise _no_such_title(which["titles"])
        if _listed_revision(page) != edit.expected:
            raise Stale
        if any(revision["timestamp"] == reply["curtimestamp"] for revision in page.get("revisions", ())):
            time.sleep(0.2)
            return self._expected_page(edit)
        return page

    def arrival(self, edit: Edit) -> Arrival | None:
        since = _split(edit.expected)[1] if edit.expected else 0
        history = (
            (page, revision)
            for page in self._pages(**self._which(edit), **_CONTENT, rvlimit=2)
            for revision in page.get("revisions", ())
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
        media = self._naming.media(name)
        if present := self._file_info(media):
            if present["sha1"] != hashlib.sha1(data, usedforsecurity=False).hexdigest():
                raise PictureTaken
            return
        if self._naming.is_guest(name):
            raise PictureElsewhere(f"File:{media}")
        # The same picture under another name draws a warning, and nothing is stored unless it is ignored.
        reply = self._api.call(
            "upload", data, filename=media, comment="Add a picture (Tablekeep)", ignorewarnings=1
        )
        if reply.get("upload", {}).get("result") != "Success":
            raise Refused

    def download(self, name: str) -> bytes | None:
        info = self._file_info(self._naming.media(name))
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
        if response.status_code in (401, 403):
            raise Forbidden
        return response.content if response.status_code == 200 else None

    def picture_sizes(self) -> dict[str, int]:
        prefix = self._naming.media_prefix
        parts = self._api.query(list="allimages", aiprefix=prefix, aiprop="size", ailimit="max")
        return {self._naming.file(each["name"]): each["size"] for part in parts for each in part["allimages"]}

    def _file_info(self, media: str) -> Json | None:
        page = next(self._pages(titles=f"File:{media}", prop="imageinfo", iiprop="url|size|sha1"), {})
        return next((info for info in page.get("imageinfo", ()) if "sha1" in info and "url" in info), None)

    def url(self, page_id: str) -> str:
        title = self._titles.get(page_id) or self._naming.title(page_id)
        return urljoin(self._api_url, f"index.php?title={quote(title.replace(' ', '_'))}")

    def author(self, page_id: str, rev: str) -> str | None:
        page = next(self._pages(revids=_split(rev)[1], prop="revisions", rvprop="user"), {})
        return next((revision.get("user") for revision in page.get("revisions", ())), None)

    def identity(self, rev: str) -> str:
        return rev.partition(":")[0]

    def close(self) -> None:
        self._api.web.close()


def _no_such_title(title: str) -> Refused:
    return Refused(f"MediaWiki cannot have a page called {title}. Use letters, digits and hyphens.")
