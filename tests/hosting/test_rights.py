"""Every route and every action, tried as everybody against the tables in docs/rights.md."""

import re
from pathlib import Path

import pytest
from flask import session
from flask_wtf.csrf import generate_csrf

from app.campaign.actions import registry
from app.web.http.openapi import games_by_action
from tests.hosting.walking import least_input, routes

MANUAL = (Path(__file__).parents[2] / "docs/rights.md").read_text(encoding="utf-8")
WHO = ["Visitor", "Audience", "Player", "Record-keeper", "GM", "Host"]
ANYBODY = "Sign in"
OTHER_INPUT = {
    "edit-source": {"page": "note/y"},
    "delete-page": {"page": "start"},
    "add-participant": {"name": "Newcomer"},
}
"""So that the walk neither takes away note/x or its ruling, nor hands the record to somebody called x."""
TAKING_AN_ACTION = ("POST actions/<name>", "POST do/<name>")


def table_under(heading):
    section = MANUAL.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    header, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in re.findall(r"^\|.*", section, re.M)
    )
    return [dict(zip(header, row, strict=True)) for row in rows]


ALLOWED = {row["Right"]: {who for who in WHO if row[who] == "yes"} for row in table_under("Who may do what")}
ROUTES, ACTIONS = (
    {
        name: row["Right"]
        for row in table_under("What each right covers")
        for name in re.findall("`(.+?)`", row[column])
    }
    for column in ("Routes", "Actions")
)


class Caller:
    """Sends a token to the API, and to the screens a cookie with a good CSRF token."""

    def __init__(self, app, link=None):
        browser = app.test_client()
        if link:
            assert browser.get(link).status_code == 303
        with app.test_request_context():
            signed, raw = generate_csrf(), session["csrf_token"]
        with browser.session_transaction() as kept:
            kept["csrf_token"] = raw
        cookie = browser.get_cookie(app.config["SESSION_COOKIE_NAME"])
        self._cookie = {"Cookie": f"{cookie.key}={cookie.value}", "X-CSRFToken": signed}
        self._token = {"Authorization": f"Bearer {link.rpartition('/')[2]}"} if link else self._cookie
        self._client = app.test_client(use_cookies=False)

    def gets_in(self, method, path, values):
        if path.startswith("/api/"):
            reply = self._client.open(path, method=method, json=values, headers=self._token)
        else:
            headers = self._cookie | {"Accept": "application/json"}
            reply = self._client.open(path, method=method, data=values, headers=headers)
        reply.close()
        assert reply.status_code < 500, path
        return reply.status_code not in (401, 403)


def link_of(table, name):
    return f"/join/{table.name}/{table[name].token}"


@pytest.fixture
def table(table_of_each_game):
    table = table_of_each_game
    for name, role in (("Aud", "Audience"), ("Pia", "Player"), ("Kim", "Player")):
        table["Gita"].do("add-participant", name=name, role=role)
    table["Gita"].do("set-record-keeper", name="Kim")
    table["Gita"].do("write-note", title="x")
    table["Gita"].do("write-note", title="y")
    return table


@pytest.fixture
def callers(app, table):
    links = [
        None,
        *(link_of(table, name) for name in ("Aud", "Pia", "Kim", "Gita")),
        f"/host/{table.host.token}",
    ]
    return {who: Caller(app, link) for who, link in zip(WHO, links, strict=True)}


@pytest.fixture
def strangers(app, import_sample):
    """Somebody with no link, and the GM of another campaign, who has the name of this one's."""
    return [Caller(app), Caller(app, link_of(import_sample("great-city", "elsewhere"), "Gita"))]


def test_the_manual_lists_every_route_and_action_and_no_other(app):
    assert {*ROUTES, *TAKING_AN_ACTION} ^ {route.name for route in routes(app)} == set()
    assert set(ACTIONS) ^ {action.action for action in games_by_action()} == set()
    assert {*ROUTES.values(), *ACTIONS.values()} == set(ALLOWED)


@pytest.mark.slow
def test_every_route_admits_those_whom_the_manual_says(app, table, callers, strangers):
    wrong = {}
    for route in routes(app):
        if route.name in TAKING_AN_ACTION:
            continue
        token = table["Pia"].token if route.rule.startswith("/join") else table.host.token
        request = route.method, route.path(campaign=table.name, page_id="start", width=160, token=token), {}
        table.campaign.seats.set_public(False)
        if ROUTES[route.name] != ANYBODY and route.name not in ("/", "/campaigns"):
            assert [each.gets_in(*request) for each in strangers] == [False, False], route
        table.campaign.seats.set_public(True)
        admitted = {who for who, caller in callers.items() if caller.gets_in(*request)}
        if admitted != ALLOWED[ROUTES[route.name]]:
            wrong[route] = admitted
    assert wrong == {}


@pytest.mark.slow
def test_every_action_admits_those_whom_the_manual_says(table, callers, strangers):
    table.campaign.seats.set_public(True)
    wrong = {}
    for name, action in registry.actions(table.campaign.game).items():
        for path in (f"/api/c/{table.name}/actions/{name}", f"/c/{table.name}/do/{name}"):
            request = (
                "POST",
                path,
                least_input(action) | (OTHER_INPUT.get(name, {})),
            )
            assert [each.gets_in(*request) for each in strangers] == [False, False], path
            admitted = {who for who, caller in callers.items() if caller.gets_in(*request)}
            if admitted != ALLOWED[ACTIONS[name]]:
                wrong[path] = admitted
    assert wrong == {}


def test_a_seat_lists_only_its_own_campaign(saltmarch, great_city):
    ann = saltmarch["Ann"]
    listed = ann.client.get("/api/campaigns", headers=ann.headers).json["campaigns"]
    assert [each["id"] for each in listed] == ["saltmarch"]
