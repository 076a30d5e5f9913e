"""The real app's campaign in a folder or on a real wiki, and what a person can do to it there."""

import time

from app.campaign.wiki.connecting import Connection
from tests.wiki_sync.sync.table import FolderPlace, WikiPlace

MIRA, HARL, GUILD = "character/mira-voss", "character/old-harl", "element/tide-guild"


def call(app, path, body=None):
    headers = {"Authorization": f"Bearer {app.extensions['library'].key.token()}"}
    return app.test_client().open(path, method="GET" if body is None else "POST", json=body, headers=headers)


def follow(app, path, body):
    """Start a job and wait for its end."""
    job = call(app, path, body).json
    while not job["finished"]:
        time.sleep(0.01)
        job = call(app, f"/api/jobs/{job['id']}").json
    return job


def login(wiki):
    return {"url": wiki.url, "user": wiki.user, "password": wiki.password} if wiki else {"url": "folder"}


def connect(library, wiki, name):
    Connection(campaign=name, **login(wiki)).make(library, lambda *progress: None)


def essence(report):
    """Line numbers differ between markups."""
    return {**report, "findings": [{**each, "line": 0} for each in report["findings"]]}


class Home:
    def __init__(self, table, wiki):
        self.table, self.wiki = table, wiki
        self.by_hand = WikiPlace(wiki, table.name) if wiki else FolderPlace(table.campaign.folder / "pages")
        self.kind, self.text = self.by_hand.kind, self.by_hand.text

    def try_to_connect(self, **changes):
        asked = {"campaign": self.table.name, **login(self.wiki), **changes}
        return follow(self.table.app, "/api/connect", asked)

    def connect(self):
        job = self.try_to_connect()
        assert (job["error"], job["result"]) == (
            "",
            {"complete": True, "unconverted": [], "differences": [], "pictures": []},
        )

    def edit(self, page_id, replacements):
        """All in one save."""
        text = self.text(page_id)
        for old, new in replacements.items():
            assert old in text
            text = text.replace(old, new)
        self.by_hand.edit(page_id, text)

    def settled(self):
        synced = self.table.sync()
        assert synced["complete"], synced
        return self.table.report()


def raise_navigation(table, to, was=18):
    return table["Ann"].do("raise-trait", character=MIRA, trait="Navigation", from_=was, to=to)


def needs(person):
    """What the home screen tells those who keep the record."""
    return [each["text"] for each in person.json()["upkeep"]]
