"""DokuWiki's XML-RPC, with one login and the same failures from every version."""

import xmlrpc.client
from collections.abc import Callable
from typing import Any
from xml.parsers.expat import ExpatError

import requests

from wiki_sync.backends.web import Web
from wiki_sync.errors import (
    Broken,
    Forbidden,
    Locked,
    LoginRefused,
    NoAccess,
    NoPassword,
    PageTrouble,
    Refused,
    Spam,
    SyncError,
)

API_PATH = "lib/exe/xmlrpc.php"
API_OFF = (
    "DokuWiki's remote API is switched off. "
    "Ask whoever runs the wiki to tick 'remote' under Admin, Configuration Settings, Authentication."
)
NOT_A_REMOTE_USER = (
    "This account may not use DokuWiki's remote API. Ask whoever runs the wiki to add it "
    "to 'remoteuser' under Admin, Configuration Settings, Authentication."
)
API_CLOSED = (
    "DokuWiki's remote API lets nobody in. Ask whoever runs the wiki to tick 'remote' and to put "
    "Tablekeep's account in 'remoteuser', both under Admin, Configuration Settings, Authentication."
)
_SILENT_IN_2022 = (121, 221, 236, 321)  # No such page, no such picture, upload refused, no recent changes.
_FAULTS: dict[int, type[SyncError]] = {133: Locked, 134: Spam, -32604: Forbidden}


class Garbled(Broken):
    """The reply is not XML, which one control character in a page is enough for."""


class DokuWikiApi:
    def __init__(self, url: str, user: str = "", password: str = "") -> None:
        self.url, self.root = url, url.removesuffix(API_PATH)
        self.web = Web()
        self.user, self._password = user, password
        self._logged_in = False

    def log_in(self) -> None:
        self._logged_in = False
        self.web.cookies.clear()
        if not (self.user and self._password):
            raise NoPassword
        try:
            if not self.call_in_public("dokuwiki.login", self.user, self._password):
                raise LoginRefused
            self.call_as_visitor("dokuwiki.getTime")
        except Forbidden:
            raise NoAccess(NOT_A_REMOTE_USER) from None
        except PageTrouble as trouble:
            raise Broken from trouble
        self._logged_in = True

    def call_in_public(self, method: str, *arguments: Any) -> Any:
        """Anybody may call these. Since 2024 they are refused too while 'remoteuser' is at its default."""
        try:
            return self.call_as_visitor(method, *arguments)
        except (LoginRefused, Forbidden):
            raise NoAccess(API_CLOSED) from None

    def call_as_visitor(self, method: str, *arguments: Any) -> Any:
        return parse(self._post(method, arguments))

    def call(self, method: str, *arguments: Any) -> Any:
        """None where the thing is missing, and on DokuWiki 2022 for most refusals too."""
        return parse(self._as_user(lambda: self._post(method, arguments)))

    def export(self, title: str, version: int | None = None) -> bytes | None:
        """A page's very bytes. A refusal comes as HTML with status 200, as a missing page does."""
        query = {"do": "export_raw", "id": title, "rev": version}
        response = self.web.fetch("GET", f"{self.root}doku.php", params=query)
        is_text = response.headers.get("Content-Type", "").startswith("text/plain")
        return response.content if response.status_code == 200 and is_text else None

    def _as_user(self, send: Callable[[], requests.Response]) -> requests.Response:
        if self._logged_in and (response := send()).status_code != 401:
            return response
        self.log_in()
        return send()

    def _post(self, method: str, arguments: tuple[Any, ...]) -> requests.Response:
        body = xmlrpc.client.dumps(arguments, method).encode()
        return self.web.request("POST", self.url, data=body, headers={"Content-Type": "text/xml"})


def parse(response: requests.Response) -> Any:
    if response.status_code == 401:
        raise LoginRefused
    if response.status_code == 403:
        raise Forbidden
    try:
        (value,), _ = xmlrpc.client.loads(response.content)
    except xmlrpc.client.Fault as fault:
        if fault.faultCode in _SILENT_IN_2022:
            return None
        if fault.faultCode == -32605:
            raise NoAccess(API_OFF) from None
        if fault.faultCode in _FAULTS:
            raise _FAULTS[fault.faultCode] from None
        raise (Refused if fault.faultCode > 0 else Broken)(detail=fault.faultString) from None
    except (ExpatError, xmlrpc.client.ResponseError, ValueError) as error:
        raise Garbled from error
    return None if value == {} else value
