"""When a page is moved on the wiki, the links to it and its hidden records follow."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from app.campaign.storage import hidden
from wiki_sync.markup import Markup, links
from wiki_sync.rows import Incoming

if TYPE_CHECKING:
    from app.campaign.campaign import Campaign

_TARGET = re.compile(r"(?<=\[\[)[^\[\]|#\n]+")


def follow_move(campaign: Campaign, old_id: str, new_id: str) -> None:
    """Links are rewritten, rather than remembered here, so that the wiki alone still tells the same story."""
    # Backlinks would leave out index pages and merged duplicates.
    for source in [page.id for page in campaign.world if old_id in page.links]:
        before = campaign.store.text(source) or ""
        after = _relinked(campaign.markup, source, before, old_id, new_id)
        campaign.store.save(source, after, f"Follow the move of {old_id}")
        campaign.receive([Incoming(source, before, after, tidied=True)])
    for record in campaign.vault.about(old_id):
        if not campaign.vault.get(type(record), new_id, record.key):
            moved = replace(record, page=new_id)
            hidden.delete(campaign.database, record)
            hidden.save(campaign.database, moved)
            campaign.vault.remove(record)
            campaign.vault.put(moved)
            campaign.search.secrets_changed([record, moved])


def _relinked(markup: Markup, page_id: str, text: str, old_id: str, new_id: str) -> str:
    def old_links(source: str) -> int:
        return sum(link.page == old_id for link in links(markup.parse(source, page_id)))

    for target in reversed(list(_TARGET.finditer(text))):
        if old_links(f"[[{target[0]}]]"):
            changed = text[: target.start()] + markup.naming.title(new_id) + text[target.end() :]
            if old_links(changed) < old_links(text):  # In code or a comment it only looked like a link.
                text = changed
    return text
