"""The API's description, held against real requests and replies."""

import re
import time
from collections import defaultdict

import pytest
from jsonschema import Draft202012Validator

from app.campaign.actions import registry
from tests.hosting.walking import routes
from tests.support.tables import picture, sample_folder


class Described:
    """Calls the API as the host in the GM's seat, and checks both directions against the document."""

    def __init__(self, table):
        self.table, self.client = table, table.host.client
        self.document = self.client.get("/api/openapi.json").json

    def errors(self, content, value):
        schema = content["application/json"]["schema"] | {"components": self.document["components"]}
        return [error.message for error in Draft202012Validator(schema).iter_errors(value)]

    def call(self, method, path, body=None, *, query=None, data=None, **values):
        operation = self.document["paths"][path][method]
        reply = self.client.open(
            path.format_map(defaultdict(lambda: "x", campaign=self.table.name, **values)),
            method=method,
            query_string=query,
            headers=self.table.host.headers | {"Tablekeep-Seat": "Gita"},
            **({"data": data, "content_type": "image/jpeg"} if data else {"json": body}),
        )
        if body and reply.status_code < 400:
            assert self.errors(operation["requestBody"]["content"], body) == []
        described = operation["responses"][str(reply.status_code) if reply.status_code < 400 else "default"]
        if reply.is_json:
            assert self.errors(described["content"], reply.json) == [], path
        elif reply.data:
            assert reply.mimetype in described["content"], path
        return reply


@pytest.fixture
def api(table_of_each_game):
    return Described(table_of_each_game)


def test_it_describes_every_route_of_the_api_and_every_action(app, saltmarch):
    document = Described(saltmarch).document
    operations = {
        (method, path): each for path, item in document["paths"].items() for method, each in item.items()
    }
    for route in routes(app):
        if route.rule.startswith("/api/") and "/actions/" not in route.rule:
            path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route.rule)
            assert operations[route.method.lower(), path]["description"].partition(" For ")[0], route
    for name in registry.actions(saltmarch.campaign.game):
        assert operations["post", f"/api/c/{{campaign}}/actions/{name}"]["operationId"] == name
    assert len({each["operationId"] for each in operations.values()}) == len(operations)


def test_every_reading_is_as_described(api):
    page = "character/mira-voss" if api.table.name == "saltmarch" else "denizen/zoe"
    statuses = [
        api.call("get", path, query={"q": "a", "wait": 1}, page_id=page).status_code
        for path, item in api.document["paths"].items()
        if "get" in item
    ]
    assert statuses.count(200) > 15
    assert 404 in statuses
    version = api.call("get", "/api/c/{campaign}/poll").json
    assert api.call("get", "/api/c/{campaign}/poll", query=version).status_code == 204


def test_changes_and_refusals_are_as_described(saltmarch, tmp_path):
    api, action = Described(saltmarch), "/api/c/{campaign}/actions/raise-trait"
    raised = {"character": "character/mira-voss", "trait": "Navigation", "from": 18, "to": 25, "as": "Ann"}
    replies = [
        api.call("post", action, raised),
        api.call("post", action, raised),
        api.call("post", action, {"too": 3}),
        api.call("post", "/api/c/{campaign}/invite", {"name": "Ann", "replace": True}),
        api.call("post", "/api/c/{campaign}/public", {"public": True}),
        api.call("post", "/api/c/{campaign}/pictures", data=picture()),
        api.call("post", "/api/c/{campaign}/sync"),
        api.call("post", "/api/c/{campaign}/doctor"),
        api.call("post", "/api/signin"),
        api.call("post", "/api/campaigns", {"title": "Dusk", "gm": "Gita"}),
        api.call("post", "/api/import", {"folder": str(sample_folder("great-city", tmp_path))}),
        api.call("post", "/api/connect", {"campaign": "dusk", "url": "folder"}),
    ]
    assert [each.status_code for each in replies] == [200, 409, 422, *[200] * 6, 201, 201, 202]
    while not api.call("get", "/api/jobs/{job_id}", job_id=replies[-1].json["id"]).json["finished"]:
        time.sleep(0.01)
    body = api.document["paths"][action]["post"]["requestBody"]["content"]
    assert api.errors(body, raised | {"too": 3}) == [
        "Additional properties are not allowed ('too' was unexpected)"
    ]
