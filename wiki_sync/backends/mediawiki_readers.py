"""Who may read a MediaWiki's pages. Only an extension can close one, and it answers only for the asker."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from wiki_sync.backends.mediawiki_api import MediaWikiApi
from wiki_sync.backends.readers import Readers
from wiki_sync.backends.web import Web
from wiki_sync.errors import Broken

_HOOKS = {"getUserPermissionsErrors", "userCan", "TitleReadWhitelist", "TitleQuickPermissions"}
_EVERY_MEMBER = {"*", "user", "autoconfirmed", "emailconfirmed"}
_AT_ONCE = 50
_PRIVILEGED = (
    "An extension of the wiki can close pages, and Tablekeep's account has more rights than a member's. "
    "Connect with an ordinary account to find out."
)


class MediaWikiReaders(Readers):
    def __init__(self, api: MediaWikiApi, url: str, title: Callable[[str], str]) -> None:
        self._api, self._url, self._title = api, url, title

    def closed(self, page_ids: Collection[str]) -> dict[str, str]:
        about = self._api.call("query", meta="siteinfo|userinfo", siprop="showhooks", uiprop="groups")[
            "query"
        ]
        if not _is_hooked(about):
            return {}
        titles = {self._title(page_id): page_id for page_id in page_ids}
        unpublic = titles.keys() - set(_readable(titles, self._as_visitor))
        if set(about["userinfo"]["groups"]) <= _EVERY_MEMBER:
            return {titles[each]: "" for each in unpublic - set(_readable(unpublic, self._as_ourselves))}
        return {titles[each]: _PRIVILEGED for each in unpublic}

    def may_go_by_title(self) -> bool:
        return _is_hooked(self._api.call("query", meta="siteinfo", siprop="showhooks")["query"])

    def is_private(self) -> bool:
        return not any(_readable([self._title("start")], self._as_visitor))

    def _as_ourselves(self, query: dict[str, Any]) -> Any:
        return self._api.call("query", **query)

    def _as_visitor(self, query: dict[str, Any]) -> Any:
        with Web() as web:
            reply = web.fetch(
                "POST", self._url, data=query | {"action": "query", "format": "json", "formatversion": 2}
            )
        try:
            return reply.json()
        except ValueError as error:
            raise Broken from error


def _is_hooked(site: dict[str, Any]) -> bool:
    return any(hook["name"] in _HOOKS and hook["subscribers"] for hook in site["showhooks"])


def _readable(titles: Collection[str], ask: Callable[[dict[str, Any]], Any]) -> Iterator[str]:
    listed = list(titles)
    for at in range(0, len(listed), _AT_ONCE):
        query = {"prop": "info", "intestactions": "read", "titles": "|".join(listed[at : at + _AT_ONCE])}
        found = ask(query).get("query", {})
        as_asked = {each["to"]: each["from"] for each in found.get("normalized", ())}
        for page in found.get("pages", ()):
            if page.get("actions", {}).get("read"):
                yield as_asked.get(page["title"], page["title"])
