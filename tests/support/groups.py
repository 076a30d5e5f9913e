"""Real wikis that hold nothing but one group's own pages."""

import json
import os
import subprocess
from contextlib import contextmanager
from html import escape
from pathlib import Path

from tests.support.tables import SAMPLES, picture
from tests.support.wikis import DokuWiki, MediaWiki

_INDEXER = Path(__file__).parents[1] / "benchmarks/index-dokuwiki.php"
_DUMP = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10">{}</mediawiki>'
_PAGE = (
    "<page><title>{}</title><revision><timestamp>2024-01-06T20:00:00Z</timestamp>"
    "<contributor><username>Player</username></contributor><text>{}</text></revision></page>"
)


def hand_made(kind):
    return json.loads((SAMPLES / f"hand-made/{kind}.json").read_text(encoding="utf-8"))


@contextmanager
def wiki_with(kind, folder, pages, pictures=()):
    """`pictures` are the wiki's own names for them."""
    wiki = {"dokuwiki": DokuWiki, "mediawiki": MediaWiki}[kind](folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        wiki.start()
        wiki.configure()
        put(wiki, pages, pictures)
        yield wiki
    finally:
        wiki.stop()


def put(wiki, pages, pictures=()):
    if wiki.kind == "dokuwiki":
        files = {f"pages/{title}.txt": text.encode() for title, text in pages.items()}
        for name, data in (files | {f"media/{name}": picture(name) for name in pictures}).items():
            file = wiki.folder / "data" / name.replace(":", "/")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        index(wiki)
        return
    art, dump = wiki.folder / "art", wiki.folder / "dump.xml"
    art.mkdir(exist_ok=True)
    for name in pictures:
        (art / name).write_bytes(picture(name))
    if pictures:
        wiki.maintain("importImages.php", art)
    dump.write_text(dump_of(pages), encoding="utf-8")
    wiki.maintain("importDump.php", "--username-prefix=group", dump)


def index(dokuwiki):
    settings = os.environ | {"WIKI_DIR": str(dokuwiki.folder)}
    subprocess.run(["php", "-d", "memory_limit=-1", _INDEXER], env=settings, check=True, capture_output=True)


def dump_of(pages):
    return _DUMP.format("".join(_PAGE.format(*map(escape, each)) for each in pages.items()))


def everything_on(wiki):
    """Every page's text, by title."""
    if wiki.kind == "dokuwiki":
        root = wiki.folder / "data/pages"
        files = root.rglob("*.txt")
        return {
            ":".join(each.relative_to(root).with_suffix("").parts): each.read_text("utf-8") for each in files
        }
    query = {"generator": "allpages", "gaplimit": 50, "prop": "revisions", "rvprop": "content"}
    replies = (wiki.api("query", gapnamespace=space, **query) for space in (0, 10, 14))
    return {
        p["title"]: p["revisions"][0]["content"] for r in replies for p in r.get("query", {}).get("pages", ())
    }
