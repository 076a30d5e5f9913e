"""A campaign's directory in its database, and the store's rows when ids change."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, astuple, replace
from typing import Any

from wiki_sync.database import Database
from wiki_sync.places.directory import Directory
from wiki_sync.places.table import By, Place, WikiPage
from wiki_sync.places.titles import SiteWords, Titles
from wiki_sync.rows import Row
from wiki_sync.store import PageStore

_BY_PAGE = ("page_pictures", "page_notices", "page_past", "page_holds", "page_clashes")


def load(database: Database, titles: Titles, folders: Collection[str]) -> tuple[Directory, SiteWords]:
    pages = [
        WikiPage(title, rev, *(_tuples(json.loads(facts)) if facts else ()))
        for title, rev, facts in database.run("SELECT title, rev, facts FROM wiki_pages")
    ]
    found = database.run("SELECT places, pinned, site FROM wiki_layout")
    rows, pinned, site = map(json.loads, found[0]) if found else ([], {}, {})
    places = [Place(By(by), *rest) for by, *rest in rows]
    options = {name: tuple(words) for name, words in site.pop("picture_options", {}).items()}
    words = SiteWords(**dict(zip(site, _tuples(site.values()), strict=True)), picture_options=options)
    return Directory(titles, places, pages, folders=folders, pinned=pinned), words


def save(database: Database, former: Directory | None, directory: Directory, site: SiteWords) -> None:
    """Only what differs from the former, which is what the database has."""
    before = former.known if former else {}
    with database.transaction():
        database.run("DELETE FROM wiki_layout")
        layout = [astuple(place) for place in directory.places], dict(directory.pinned), asdict(site)
        database.run("INSERT INTO wiki_layout VALUES (?, ?, ?)", *map(json.dumps, layout))
        if former is None:
            database.run("DELETE FROM wiki_pages")
        for title in before.keys() - directory.known.keys():
            database.run("DELETE FROM wiki_pages WHERE title = ?", title)
        for title, page in directory.known.items():
            if (was := before.get(title)) is None or (was, was.rev) != (page, page.rev):
                _save_page(database, page)


def replace_page(database: Database, former_title: str, page: WikiPage) -> None:
    with database.transaction():
        database.run("DELETE FROM wiki_pages WHERE title = ?", former_title)
        _save_page(database, page)


def _save_page(database: Database, page: WikiPage) -> None:
    facts = [page.categories, page.ancestors, page.tags, page.templates, page.redirect, page.number]
    stored = json.dumps(facts) if any(facts) else ""
    database.run("REPLACE INTO wiki_pages VALUES (?, ?, ?)", page.title, page.rev, stored)


def stored_ids(store: PageStore) -> list[str]:
    return [page_id for (page_id,) in store.database.run("SELECT id FROM pages")]


def changed_ids(ids: Iterable[str], former: Directory, directory: Directory) -> dict[str, str | None]:
    """The pages that keep their title and get another id, or with None leave the campaign."""
    changes = {}
    for page_id in ids:
        page = directory.known.get(former.title(page_id))
        if page and not page.redirect and (new_id := directory.ids.get(page.title)) != page_id:
            changes[page_id] = new_id
    return changes


def rekey(store: PageStore, changes: Mapping[str, str | None]) -> None:
    """The wiki is told nothing, since each page stays where it is."""
    rows = [(store.row(page_id), new_id) for page_id, new_id in changes.items()]
    ids = json.dumps(changes)
    for table in _BY_PAGE:
        store.database.run(
            f"UPDATE OR REPLACE {table} SET page_id = (SELECT value FROM json_each(?1) WHERE key = page_id)"
            " WHERE page_id IN (SELECT key FROM json_each(?1) WHERE value IS NOT NULL)",
            ids,
        )
    for row, _ in rows:
        store.put(Row(row.id))
    for row, new_id in rows:
        if new_id:
            store.put(replace(row, id=new_id))


def _tuples(values: Iterable[object]) -> list[Any]:
    return [tuple(value) if isinstance(value, list) else value for value in values]
