"""MediaWiki's API through mwclient, without its retries, and never as an anonymous visitor."""

import json
import logging
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import mwclient
import requests
from mwclient import errors as mwerrors

from wiki_sync.backends.web import Web
from wiki_sync.errors import (
    Broken,
    Forbidden,
    LoginRefused,
    NoAccess,
    NoPassword,
    PageTrouble,
    RateLimited,
    ReadOnly,
    Refused,
    Slow,
    Spam,
    Stale,
    SyncError,
    WikiTrouble,
)

# mwclient repeats the wiki's advice to programmers at every login.
logging.getLogger("mwclient").setLevel(logging.ERROR)

_SESSION_ENDED = {"assertuserfailed", "badtoken", "readapidenied", "notloggedin"}
_CODES: dict[type[SyncError], str] = {
    Stale: "editconflict articleexists missingtitle pagedeleted nosuchpageid nosuchrevid",
    RateLimited: "ratelimited actionthrottledtext",
    ReadOnly: "readonly",
    Slow: "maxlag",
    Spam: "spamdetected spamprotectionmatch spamblacklist abusefilter-disallowed abusefilter-warning",
    Forbidden: "protectedpage protectedtitle protectednamespace cascadeprotected permissiondenied cantcreate "
    "noedit uploaddisabled",
    NoAccess: "blocked autoblocked confirmemail writeapidenied readapidenied",
    LoginRefused: "assertuserfailed badtoken notloggedin",
    Broken: "badmd5",
}
_ERRORS = {code: error for error, codes in _CODES.items() for code in codes.split()}
_NO_ACCESS = "The wiki does not let Tablekeep's account in. Ask whoever runs it to allow the account."


class MediaWikiApi:
    def __init__(self, url: str, user: str, password: str) -> None:
        parts = urlsplit(url)
        self.web = Web()
        self.site = mwclient.Site(
            parts.netloc,
            path=parts.path.removesuffix("api.php"),
            scheme=parts.scheme,
            pool=self.web,
            max_retries=0,  # Its own retries sleep for hours, and send writes again.
            do_init=False,
        )
        self._credentials = (user, password)
        self._logged_in = False

    def log_in(self) -> None:
        self._logged_in = False
        self.web.cookies.clear()
        self.site.tokens = {}
        if not all(self._credentials):
            raise NoPassword
        try:
            self.site.login(*self._credentials)
        except mwerrors.LoginError as error:
            raise LoginRefused(detail=str(error.info)) from None
        except (mwerrors.MwClientError, requests.HTTPError, KeyError, PageTrouble) as error:
            trouble = _translate(error)
            raise (trouble if isinstance(trouble, WikiTrouble) else Broken()) from None
        self.site.tokens = {}
        self._logged_in = True

    def query(self, **parameters: Any) -> Iterator[dict[str, Any]]:
        """Every part of the answer. A long one comes in parts, some with pages but without their texts."""
        position: dict[str, Any] = {}
        while True:
            reply = self.call("query", **parameters, **position)
            if "continue" not in reply and "batchcomplete" not in reply:
                raise Broken
            yield reply.get("query", {})
            if "continue" not in reply:
                return
            position = reply["continue"]

    def call(self, action: str, file: bytes | None = None, **parameters: Any) -> dict[str, Any]:
        if self._logged_in:
            try:
                return self._post(action, file, parameters)
            except (mwerrors.MwClientError, requests.HTTPError) as error:
                if getattr(error, "code", None) not in _SESSION_ENDED:
                    raise _translate(error) from None
        self.log_in()
        try:
            return self._post(action, file, parameters)
        except (mwerrors.MwClientError, requests.HTTPError) as error:
            raise _translate(error) from None

    def _post(self, action: str, file: bytes | None, parameters: dict[str, Any]) -> dict[str, Any]:
        # Without the assertion, an edit after the login has run out is saved anonymously.
        parameters = {**parameters, "assert": "user", "formatversion": 2}
        if action != "query":
            parameters["token"] = self.site.get_token("csrf")
        if file is None:
            return dict(self.site.post(action, **parameters))
        # `Site.upload` cannot assert the user.
        fields = {**parameters, "action": action, "format": "json"}
        try:
            reply: dict[str, Any] = json.loads(self.site.raw_call("api", fields, {"file": ("picture", file)}))
        except ValueError as error:
            raise Broken from error
        self.site.handle_api_result(reply)
        return reply


def _translate(error: Exception) -> SyncError:
    if isinstance(error, mwerrors.MaximumRetriesExceeded):
        return Slow()
    if isinstance(error, requests.HTTPError):
        return Broken(detail=f"HTTP {error.response.status_code}" if error.response is not None else "")
    if not isinstance(error, mwerrors.APIError) or str(error.code).startswith("internal_api_error"):
        return Broken()
    kind = _ERRORS.get(error.code, Refused)
    return kind(_NO_ACCESS if kind is NoAccess else "", detail=str(error.info))
