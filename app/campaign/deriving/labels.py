"""After a rename or a merge, links that are labelled with the former name get the new one."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import fields

from app.campaign.record import Record, Update
from app.campaign.storage import schema
from app.rules.record import Page, Session
from wiki_sync.markup import Markup, links
from wiki_sync.markup.blocks import Link

_SETTING = "former-labels"
_LABEL = re.compile(r"(\[\[[^\[\]|\n]+\|)([^\n]*?)(?=\]\](?!\]))")

Former = set[tuple[str, str]]
"""Page ids, each with a name that it no longer goes by."""


def former_labels(record: Record) -> Former:
    return set(map(tuple, json.loads(schema.setting(record.database, _SETTING) or "[]")))


def keep(record: Record, former: Former) -> None:
    schema.set_setting(record.database, _SETTING, json.dumps(sorted(former)))


def note_renames(record: Record, update: Update) -> Update:
    """A filter, so it sees those made by hand and by undo too. A session's stamps go by its number."""
    renamed = set()
    for page_id, page in update.pages.items():
        before, shown = record.world.page(page_id), record.world.find(page_id, Page)
        if not (page and before and shown) or isinstance(page, Session):
            continue
        if (before.title, before.merged_into) != (page.title, page.merged_into):
            renamed.add((page_id, shown.name))
    if renamed:
        keep(record, former_labels(record) | renamed)
    return update


def relabelled(record: Record, page: Page, text: str, former: Former) -> str:
    """A label that names an entry stays, such as a connection's: requests and secrets go by that name."""
    markup, names = record.markup, list(_entry_names(page))
    targets = {each: kept for each in page.links if (kept := record.world.find(each, Page))}
    if not {page_id for page_id, _ in former} & {*targets, *(each.id for each in targets.values())}:
        return text
    for found in reversed(list(_LABEL.finditer(text))):
        for old in _links(markup, page.id, f"{found[0]}]]"):
            kept = targets.get(old.page)
            if kept and former & {(old.page, old.label), (kept.id, old.label)} and old.label != kept.name:
                label = markup.inline((Link(old.page, kept.name),)).partition("|")[2].removesuffix("]]")
                changed = text[: found.end(1)] + label + text[found.end() :]
                # In code or a comment it only looked like a link.
                is_link = _links(markup, page.id, changed) != _links(markup, page.id, text)
                if is_link and list(_entry_names(record.codec.read(page.id, changed))) == names:
                    text = changed
    return text


def differ_only_in_labels(before: str, after: str) -> bool:
    return _LABEL.sub(r"\1", before) == _LABEL.sub(r"\1", after)


def _links(markup: Markup, page_id: str, text: str) -> Collection[Link]:
    return list(links(markup.parse(text, page_id)))


def _entry_names(page: Page) -> Iterator[object]:
    for entries in (getattr(page, each.name) for each in fields(page)):
        yield from (getattr(each, "name", None) for each in (entries if isinstance(entries, tuple) else ()))
