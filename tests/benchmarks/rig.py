"""One campaign on all three servers. Each is started when a row first needs it."""

import json
import random
import re
import sys
import time
import uuid
from contextlib import ExitStack, closing
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.benchmarks.campaigns import PLAYERS, City
from tests.benchmarks.client import Client
from tests.benchmarks.loading import serving
from tests.hosting.servers import Servers
from tests.support.wikis import DokuWiki, MediaWiki


class Result(NamedTuple):
    work: str
    ours: str
    beside: str = ""
    target: str = ""
    met: bool | None = None


class Tablekeep:
    """A real `tablekeep serve` on a data folder of its own."""

    def __init__(self, folder):
        folder.mkdir()
        self.commands, self._clients = Servers(folder), []

    def start(self, **settings):
        self.server = self.commands.start(**{"requests_per_minute": 10_000_000, "meaning": False} | settings)
        self.host = self.client(headers=self.server.as_host)

    def client(self, **options):
        self._clients.append(Client(self.server.url, **options))
        return self._clients[-1]

    def close(self):
        for client in self._clients:
            client.close()
        self.commands.stop_all()
        for log in self.commands.folder.glob("*.log"):
            if "Traceback" in (logged := log.read_text(encoding="utf-8")):
                print(logged, file=sys.stderr)

    def call(self, path, body=None, **query):
        data = None if body is None else json.dumps(body).encode()
        self.host.time("{", f"/api{path}", data, {"Content-Type": "application/json"}, **query)
        return json.loads(self.host.body)

    def connect(self, name, wiki):
        """The job, which has only begun."""
        account = {"user": wiki.user, "password": wiki.password}
        return self.call("/connect", {"campaign": name, "url": wiki.url, **account})

    def finish(self, job):
        while not job["finished"]:
            time.sleep(0.05)
            job = self.call(f"/jobs/{job['id']}")
        assert not job["error"], job["error"]

    def await_index(self, name):
        self.call(f"/c/{name}/search", q="anything", wait=1)


class Seat:
    """Somebody's browser: signed in by invite link, and taking actions by form."""

    def __init__(self, tablekeep, campaign, name):
        self.campaign, self.name, self.base = campaign, name, f"/c/{campaign.name}/"
        self.client, self._rng = tablekeep.client(), random.Random(name)
        self.client.send(urlsplit(tablekeep.call(f"{self.base}invite", {"name": name})["url"]).path)
        self.client.time("", f"{self.base}do/keep-secret")
        self._token = re.search(rb'name="csrf_token" value="([^"]+)', self.client.body)[1].decode()
        self.version = ""

    def view(self, page_id):
        return self.client.time(self.campaign.titles[page_id], self.base + page_id)

    def home(self):
        return self.client.time("<main", self.base)

    def poll(self, wait=0):
        seconds = self.client.time("", f"/api{self.base}poll", version=self.version, wait=wait)
        self.version = json.loads(self.client.body)["version"] if self.client.body else self.version
        return seconds

    def act(self, page_id):
        """In Panorama a question and its answer, and in Byzantine a new description."""
        said = self.campaign.phrase(12)
        if isinstance(self.campaign, City):
            action, inputs = "describe", {"text": f"{said}, {self._rng.random()}."}
        else:
            action, inputs = "ask", {"question": f"{said}, {self._rng.random()}?"}
        form = {"page": page_id, **inputs, "csrf_token": self._token, "request_id": uuid.uuid4().hex}
        return self.client.time('"url"', f"{self.base}do/{action}", form, {"Accept": "application/json"})

    def others_elements(self):
        """Nobody may ask about their own."""
        texts, own = self.campaign.texts, f"Introduced by:** {self.name}"
        return [each for each in self.campaign.ids["element"] if own not in texts[each]]


class Rig(ExitStack):
    def __init__(self, campaign, folder, earlier):
        super().__init__()
        self.campaign, self.folder, self._earlier = campaign, folder, earlier
        self.name, self.size, self.rng = campaign.name, len(campaign.texts), random.Random(0)

    def first_of(self, work, value):
        """The smallest size at which this work was measured, and its figure there."""
        return self._earlier.setdefault(work, (self.size, value))

    def sample(self, items, count):
        return self.rng.sample(items, min(count, len(items)))

    def entities(self, count):
        kinds = ("character", "element", "link", "denizen")
        return self.sample([each for kind in kinds for each in self.campaign.ids.get(kind, ())], count)

    @cached_property
    def dokuwiki(self):
        return self.enter_context(serving(DokuWiki, self.campaign, self.folder))

    @cached_property
    def mediawiki(self):
        return self.enter_context(serving(MediaWiki, self.campaign, self.folder))

    def on(self, wiki):
        """A player's browser there."""
        if isinstance(wiki, MediaWiki):
            return self.enter_context(closing(Client(wiki.url, wiki.browser().cookies.get_dict())))
        # With another browser's cookies, DokuWiki would check the slow password hash again and again.
        client = self.enter_context(closing(Client(wiki.url)))
        client.send("/doku.php", {"do": "login", "u": wiki.editor, "p": wiki.editor_password})
        return client

    def new_tablekeep(self):
        return self.enter_context(closing(Tablekeep(self.folder / uuid.uuid4().hex)))

    @cached_property
    def tablekeep(self):
        """Connected to the DokuWiki, with its search index built."""
        tablekeep = self.new_tablekeep()
        tablekeep.start()
        tablekeep.finish(tablekeep.connect(self.name, self.dokuwiki))
        tablekeep.await_index(self.name)
        return tablekeep

    def seat(self, name=PLAYERS[0]):
        return Seat(self.tablekeep, self.campaign, name)
