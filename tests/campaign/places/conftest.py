"""A group's own wiki, made of the hand-made samples, and installs that take it up."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest

from app.campaign.library import Library
from app.campaign.wiki.connecting import Connection
from app.campaign.wiki.taking_up import Visit
from app.rules.record import START, Participant, Role, Start
from wiki_sync.places.table import LEAVE_OUT, By, Place

SAMPLES = Path(__file__).parents[2] / "samples" / "hand-made"


def quietly(stage, done, total):
    pass


class Group:
    """Tests share a wiki, so an `@` in a title or a text stands for the name of this group."""

    def __init__(self, wiki, name, tmp_path):
        self.wiki, self.name, self._tmp_path, self._libraries = wiki, name, tmp_path, []
        self.is_dokuwiki = wiki.kind == "dokuwiki"

    def either(self, dokuwiki, mediawiki):
        return (dokuwiki if self.is_dokuwiki else mediawiki).replace("@", self.name)

    def put(self, title, text):
        title, text = title.replace("@", self.name), text.replace("@", self.name)
        if not self.is_dokuwiki:
            self.wiki.api("edit", title=title, text=text)
        elif text:
            self._file(title).parent.mkdir(parents=True, exist_ok=True)
            self._file(title).write_text(text, encoding="utf-8")
        else:
            self._file(title).unlink()

    def text(self, title):
        title = title.replace("@", self.name)
        if self.is_dokuwiki:
            return self._file(title).read_text(encoding="utf-8") if self._file(title).exists() else None
        [page] = self.wiki.api("query", titles=title, prop="revisions", rvprop="content", rvslots="main")[
            "query"
        ]["pages"]
        return None if page.get("missing") else page["revisions"][0]["slots"]["main"]["content"]

    def _file(self, title):
        return self.wiki.folder / "data/pages" / f"{quote(title.replace(':', '/'))}.txt"

    def install(self):
        self._libraries.append(Library(self._tmp_path / f"install-{len(self._libraries)}"))
        return self._libraries[-1]

    def visit(self, library=None, name=None):
        wiki = self.wiki
        return Visit(library or self.install(), name or self.name, wiki.url, wiki.user, wiki.password)

    def adopt(self, places, within, library=None, name=None):
        visit = self.visit(library, name)
        table = (Participant(name="Gita", role=Role.GM), Participant(name="Ann"))
        start = Start(id=START, title="Ours", game="Any", participants=table)
        return visit.take_up(visit.survey(within, quietly), places, start, quietly)

    def connect_afresh(self):
        library, wiki = self.install(), self.wiki
        Connection(campaign=self.name, url=wiki.url, user=wiki.user, password=wiki.password).make(
            library, quietly
        )
        return library.find(self.name)

    def close(self):
        for library in self._libraries:
            library.close()


@pytest.fixture
def group(wiki, campaign_name, tmp_path):
    group = Group(wiki, campaign_name, tmp_path)
    yield group
    group.close()


@pytest.fixture
def hand_made(group):
    """The sample's pages, and the table that they call for."""
    pages = json.loads((SAMPLES / f"{group.wiki.kind}.json").read_text(encoding="utf-8"))
    for title, text in pages.items():
        title, text = (
            each.replace("saltmarch", "@").replace("Category:", "Category:@ ") for each in (title, text)
        )
        group.put(title, text)
    name = group.name
    if group.is_dokuwiki:
        by, prefix, within = By.NAMESPACE, f"{name}:", name
        rest = [
            Place(By.PAGE, f"{name}:sidebar", LEAVE_OUT),
            Place(By.PAGE, f"{name}:npcs:start", "note"),
            Place(by, name, "note"),
        ]
    else:
        by, prefix, within = By.CATEGORY, f"{name} ", name
        rest = [Place(By.PAGE, "Greywater", "note")]
        for category in ("PCs", "NPCs", "Places", "Factions", "Sessions"):
            group.put(f"Category:@ {category}", f"[[Category:{name}]]")
        group.put("Greywater", pages["Greywater"] + f"[[Category:{name}]]")
    kinds = {
        "PCs": ("character", "PC"),
        "NPCs": ("character", "NPC"),
        "Places": ("element", "Place"),
        "Factions": ("element", "Faction"),
        "Sessions": ("session", ""),
    }
    places = [
        Place(by, prefix + (each.lower() if group.is_dokuwiki else each), *kind)
        for each, kind in kinds.items()
    ]
    group.places, group.within = [*places, *rest], within
    return group
