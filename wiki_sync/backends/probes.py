"""Settings under which a wiki lets Tablekeep in, and still does not work. Each probe gives what is wrong."""

import re
from urllib.parse import urljoin

from wiki_sync.backends.dokuwiki_api import DokuWikiApi
from wiki_sync.backends.mediawiki_api import MediaWikiApi
from wiki_sync.backends.web import Web
from wiki_sync.errors import PictureClosed

_WORD = "tablekeep-probe"
_SAMPLE = f"^ {_WORD} ^\n| //{_WORD}// |\n"
_MARKDOWN = (
    "This wiki reads its pages as Markdown, so it would show Tablekeep's as raw markup. Ask whoever runs it "
    "to set 'syntax' to one that includes DokuWiki's own, such as dw+md, under Admin, Configuration Settings."
)
_TOKEN = re.compile(r'name="sectok" value="(\w+)"')
_BOT_PASSWORD = re.compile(r".*@[0-9a-w]{32,}")


def dokuwiki_markup(api_url: str, user: str, password: str, campaign: str) -> str | None:
    """No call tells the setting, so a sample is previewed in the editor, which is then cancelled."""
    api = DokuWikiApi(api_url, user, password)
    with api.web:
        api.log_in()
        editor, page = f"{api.root}doku.php", {"id": f"{campaign}:{_WORD}"}
        html = api.web.fetch("POST", editor, data={**page, "do": "preview", "wikitext": _SAMPLE}).text
        if token := _TOKEN.search(html):  # Without it, the preview stays as the account's draft.
            api.web.fetch("POST", editor, data={**page, "do": "cancel", "sectok": token[1]})
    preview = html.rpartition("</textarea>")[2]
    return _MARKDOWN if f"//{_WORD}//" in preview else None


def mediawiki_pictures(api_url: str, user: str, password: str, campaign: str) -> str | None:
    """A picture is fetched. If there is none yet, the way in which they are served must tell."""
    api = MediaWikiApi(api_url, user, password)
    with api.web:
        query = api.call("query", list="allimages", aisort="timestamp", ailimit=1, meta="filerepoinfo")[
            "query"
        ]
        if query["allimages"]:
            url = urljoin(api_url, query["allimages"][0]["url"])
            closed = api.web.fetch_file(url, home=api_url).status_code in (401, 403)
        else:
            guarded = any("img_auth" in repo.get("url", "") for repo in query["repos"])
            is_bot = "@" in user or bool(_BOT_PASSWORD.fullmatch(password))
            closed = guarded and is_bot and _is_private(api_url)
    return PictureClosed.words if closed else None


def _is_private(api_url: str) -> bool:
    with Web() as visitor:
        query = {"action": "query", "meta": "siteinfo", "format": "json"}
        return b"readapidenied" in visitor.fetch("GET", api_url, params=query).content
