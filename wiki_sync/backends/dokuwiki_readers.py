"""Who may read a DokuWiki's pages.

An administrator can list the access rules and ask about anybody, so one question settles all the pages under
a rule. Another account asks page by page and, since 2026, only about itself.
"""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from typing import Any
from urllib.parse import unquote

from wiki_sync.backends.dokuwiki_api import DokuWikiApi
from wiki_sync.backends.readers import Readers
from wiki_sync.backends.web import Web
from wiki_sync.errors import Broken, PageTrouble

_STRANGER = "tablekeep-asks-for-any-member"
_MEMBERS, _NOBODY = "user", "tablekeep-asks-for-no-group"
_ADMIN = 255
_ASKERS = 4
_BULK = 40
_NO_GROUP = (
    "The wiki closes even the campaign's start page to its ordinary members, and Tablekeep cannot see which "
    "group the players are in."
)
_ONLY_ITSELF = (
    "The wiki tells only an administrator what others may read, and Tablekeep's account has a rule "
    "of its own."
)


class DokuWikiReaders(Readers):
    def __init__(self, api: DokuWikiApi, user: str, title: Callable[[str], str]) -> None:
        self._api, self._user, self._title = api, user, title
        self._method = "core.aclCheck"
        self.public_texts: dict[str, bytes] = {}
        """Of the pages that were last asked about in bulk. One call proves a page open and brings it."""

    def closed(self, page_ids: Collection[str]) -> dict[str, str]:
        return self._closed({page_id: self._title(page_id) for page_id in page_ids})

    def closed_picture(self, media: str) -> str | None:
        """A picture has the rights of its namespace, as a page of its name would."""
        return self._closed({media: media}).get(media)

    def _closed(self, titles: dict[str, str]) -> dict[str, str]:
        start = self._title("start")
        rules = self._rules(start)
        if rules is not None:
            verdict = self._by_rules(rules, start)
            found = [verdict(title) for title in titles.values()]
        else:
            public = self._public(titles.values()) if len(titles) > _BULK and not self.is_private() else {}
            ask, self.public_texts = self._by_asking(start), public
            with ThreadPoolExecutor(_ASKERS) as askers:
                found = list(askers.map(lambda t: None if t in public else ask(t), titles.values()))
        return {page_id: doubt for page_id, doubt in zip(titles, found, strict=True) if doubt is not None}

    def is_private(self) -> bool:
        return not self._public([self._title("start")])

    def _rules(self, start: str) -> dict[str, Any] | None:
        """Who is named in each scope's rules, if we may know."""
        level = None
        with suppress(Broken):
            level = self._api.call("core.aclCheck", start)
        # Since 2024 the old name still answers, but drops the groups that it is given.
        self._method = "wiki.aclCheck" if level is None else "core.aclCheck"
        if (level or self._level(start)) == _ADMIN:
            with suppress(PageTrouble, Broken):  # The plugin that lists them can be switched off.
                return dict(self._api.call("plugin.acl.listAcls") or {})
        return None

    def _by_rules(self, rules: dict[str, Any], start: str) -> Callable[[str], str | None]:
        members = [(_STRANGER, _MEMBERS)]
        if not self._reads(start, *members[0]):  # Then the table is whoever may read the start page.
            named = sorted({unquote(who) for scope in rules.values() for who in scope} - {self._user})
            others = [
                (_STRANGER, who[1:]) if who[:1] == "@" else (who, "") for who in named if "%" not in who
            ]
            members = [each for each in others if self._reads(start, *each)]

        @cache
        def under(title: str) -> str | None:
            if not members:
                return _NO_GROUP
            return None if all(self._reads(title, *each) for each in members) else ""

        # Rules with %USER% or %GROUP% stand for scopes that are not listed.
        patterned = tuple(scope.partition("%")[0] for scope in rules if "%" in scope)
        first_under: dict[str, str] = {}

        def verdict(title: str) -> str | None:
            scope = title if title in rules or title.startswith(patterned) else _scope(title, rules)
            return under(first_under.setdefault(scope, title))

        return verdict

    def _by_asking(self, start: str) -> Callable[[str], str | None]:
        try:
            start_is_open = self._reads(start, _STRANGER, _MEMBERS)
        except PageTrouble:
            return self._as_ourselves
        return partial(self._as_a_member, "" if start_is_open else _NO_GROUP)

    def _as_a_member(self, doubt: str, title: str) -> str | None:
        return None if self._level(title, _STRANGER, [_MEMBERS]) else doubt

    def _as_ourselves(self, title: str) -> str | None:
        if self._public([title]):
            return None
        if not self._level(title, self._user, [_MEMBERS]):
            return "" if self._level(self._title("start"), self._user, [_MEMBERS]) else _NO_GROUP
        # If we may read it even in no group, the right may be our account's alone.
        ours_alone = self._level(title, self._user, [_NOBODY]) and not self._missing_from_a_public_place(
            title
        )
        return _ONLY_ITSELF if ours_alone else None

    def _public(self, titles: Collection[str]) -> dict[str, bytes]:
        """The texts of those that a visitor may read."""
        visitor = DokuWikiApi(self._api.url)
        with visitor.web, ThreadPoolExecutor(_ASKERS) as askers:
            texts = zip(titles, askers.map(visitor.export, titles), strict=True)
            return {title: text for title, text in texts if text is not None}

    def _missing_from_a_public_place(self, title: str) -> bool:
        """Only for a picture does a visitor's refusal have a status of its own."""
        with Web() as web:
            reply = web.fetch("HEAD", f"{self._api.root}lib/exe/fetch.php", params={"media": title})
        return reply.status_code in (200, 404) and not self._api.call("wiki.getPageInfo", title)

    def _reads(self, title: str, user: str, group: str) -> bool:
        groups = [[group]] if group else []
        return bool(self._api.call(self._method, title, user, *groups))

    def _level(self, title: str, *whose: object) -> int:
        """No answer is no right."""
        try:
            return int(self._api.call(self._method, title, *whose) or 0)
        except PageTrouble:
            return 0


def _scope(title: str, rules: Collection[str]) -> str:
    while ":" in title:
        title = title.rpartition(":")[0]
        if f"{title}:*" in rules:
            return f"{title}:*"
    return "*"
