"""The addresses that screens link to."""

from collections.abc import Mapping
from functools import cache
from urllib.parse import quote, urlencode

from flask import Flask, current_app, g, request, url_for

from app.web.http.visit import IN_CAMPAIGN, current_visit


def campaign_url(path: str = "", /, **query: object) -> str:
    """The address of one of this campaign's screens: `campaign_url("search", q="ships")`."""
    if "campaign_url" not in g:
        g.campaign_url = url_for("home.home", campaign=current_visit().campaign.name)
    return f"{g.campaign_url}{path}{_query(query) if query else ''}"


def _query(values: Mapping[str, object]) -> str:
    query = urlencode({name: value for name, value in values.items() if value is not None})
    return query and f"?{query}"


def api_url(path: str, /, **query: object) -> str:
    return f"{request.script_root}/api{campaign_url(path, **query).removeprefix(request.script_root)}"


def page_url(page_id: str, anchor: str = "") -> str:
    """A note that somebody named like one of our screens is reached under `page/`."""
    shadowed = page_id.partition("/")[0] in _screen_names(current_app._get_current_object())  # type: ignore[attr-defined]
    url = campaign_url(f"page/{quote(page_id)}" if shadowed else quote(page_id))
    return f"{url}#{quote(anchor)}" if anchor else url


def picture_url(name: str, width: int) -> str:
    return campaign_url(f"pictures/{width}/{quote(name)}")


def do_url(action: str, /, **given: object) -> str:
    """An action's form, with some of its inputs settled."""
    return campaign_url(f"do/{action}", **given)


def here(**changes: object) -> str:
    """This screen's address, with some of its query changed. None removes a value."""
    return request.script_root + quote(request.path) + _query({**request.args.to_dict(), **changes})


def for_phones(path: str) -> str:
    """A whole address, under the name by which other devices reach this server."""
    return f"{current_app.config.get('PUBLIC_ORIGIN') or request.host_url.rstrip('/')}{path}"


def local(url: str) -> str:
    """The address if it lies inside this campaign, or else nothing."""
    return url if url.startswith(campaign_url()) and url.isprintable() else ""


@cache
def _screen_names(app: Flask) -> frozenset[str]:
    rules = (rule.rule for rule in app.url_map.iter_rules() if rule.rule.startswith(IN_CAMPAIGN))
    return frozenset(rule.split("/")[3] for rule in rules) - {""}
