"""A data folder with the app on it, and people who use it over HTTP without a browser."""

import io
import random
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from PIL import Image
from werkzeug.routing import Map

from app.campaign.library import Library
from app.campaign.people.seats import need_seat
from app.settings import Settings
from app.web import create_app

SAMPLES = Path(__file__).parent.parent / "samples"


def picture(seed=0, size=(96, 64)):
    """A JPEG that looks like no other seed's."""
    patches = Image.frombytes("RGB", (6, 4), random.Random(seed).randbytes(72))
    file = io.BytesIO()
    patches.resize(size, Image.Resampling.BICUBIC).save(file, "JPEG")
    return file.getvalue()


def sample_folder(sample, parent, name=None):
    """A copy of a sample campaign, with a picture for each that its pages show."""
    folder = Path(shutil.copytree(SAMPLES / sample, parent / (name or sample)))
    texts = "".join(path.read_text(encoding="utf-8") for path in folder.rglob("*.txt"))
    for file in set(re.findall(r":art:([\w.]+)", texts)):
        (folder / "art").mkdir(exist_ok=True)
        (folder / "art" / file).write_bytes(picture(file))
    return folder


class Person:
    """Somebody with a token, using the API and reading screens. Paths are relative to the campaign."""

    def __init__(self, app, campaign, token):
        self.client = app.test_client(use_cookies=False)
        self.token, self.base = token, f"/c/{campaign}/"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, path="", **query):
        return self.client.get(self.base + path, query_string=query or None, headers=self.headers)

    def html(self, path="", **query):
        reply = self.get(path, **query)
        assert reply.status_code == 200, reply.text
        return reply.text

    def json(self, path="", **query):
        reply = self.client.get(f"/api{self.base}{path}", query_string=query or None, headers=self.headers)
        assert reply.status_code == 200, reply.text
        return reply.json

    def post(self, path, body=None):
        return self.client.post(f"/api{self.base}{path}", json=body or {}, headers=self.headers)

    def attempt(self, action, /, **inputs):
        """A trailing underscore is dropped, for `from_` and `as_`."""
        return self.post(f"actions/{action}", {key.rstrip("_"): value for key, value in inputs.items()})

    def do(self, action, /, **inputs):
        reply = self.attempt(action, **inputs)
        assert reply.status_code == 200, reply.text
        return reply.json

    def refused(self, action, /, **inputs):
        reply = self.attempt(action, **inputs)
        assert 400 <= reply.status_code < 500, reply.text
        return reply.json["error"]

    def upload(self, data):
        url = f"/api{self.base}pictures"
        reply = self.client.post(url, data=data, content_type="image/jpeg", headers=self.headers)
        assert reply.status_code == 200, reply.text
        return reply.json["picture"]


class Table:
    """One campaign. `table["Ann"]` is Ann with her own link."""

    def __init__(self, app, campaign):
        self.app, self.campaign, self.name = app, campaign, campaign.name
        self.host = Person(app, self.name, app.extensions["library"].key.token())
        self.visitor = Person(app, self.name, None)
        self._people = {}

    def __getitem__(self, name):
        if name not in self._people:
            token = self.campaign.seats.invite(need_seat(self.campaign.start, name))
            self._people[name] = Person(self.app, self.name, token)
        return self._people[name]

    def report(self):
        return self.host.json("status")

    def text(self, page_id):
        return self.campaign.store.text(page_id)

    def sync(self):
        return self.host.post("sync").json

    def file(self, page_id):
        """The page's file, while the record is a folder."""
        return self.campaign.folder / "pages" / f"{page_id}.txt"

    def edit_by_hand(self, page_id, old, new, sync=True):
        """Replace some text in the page's file. It must be in the folder already."""
        text = self.file(page_id).read_text(encoding="utf-8")
        assert old in text
        self.file(page_id).write_text(text.replace(old, new), encoding="utf-8")
        if sync:
            self.sync()


class _SharedRoutes(Map):
    def __init__(self):
        super().__init__()
        self._added = set()

    def add(self, rule):
        if (key := (rule.rule, rule.endpoint, frozenset(rule.methods))) not in self._added:
            self._added.add(key)
            super().add(rule)


@pytest.fixture(scope="session", autouse=True)
def _compile_templates_and_routes_once(tmp_path_factory):
    """Hundreds of tests make an app of their own, and compiling would take most of their time."""
    cache, routes = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates"))), _SharedRoutes()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "url_map_class", lambda _, host_matching: routes)
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": cache})
        yield


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "data")) as opened:
        yield opened


@pytest.fixture
def app(library):
    made = create_app(library, Settings(data=library.data))
    made.testing = True
    return made


@pytest.fixture
def import_sample(app, library, tmp_path):
    def bring(sample, name=None):
        table = Table(app, library.import_folder(sample_folder(sample, tmp_path, name)))
        table.sync()
        return table

    return bring


@pytest.fixture
def saltmarch(import_sample):
    """Panorama, in scene play. Ann plays Mira, Bo keeps the record, Gita is the GM and Dev is audience."""
    return import_sample("saltmarch")


@pytest.fixture
def great_city(import_sample):
    """Byzantine. Ann plays Zoe and keeps the record, and Gita is the GM."""
    return import_sample("great-city")
