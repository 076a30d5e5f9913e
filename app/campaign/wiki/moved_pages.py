"""When a page is moved on the wiki, the links to it and its hidden records follow."""

import re
from dataclasses import replace

from app.campaign.record import Record, Update
from app.rules.vault import Vault
from wiki_sync.markup import Markup, links

_TARGET = re.compile(r"(?<=\[\[)[^\[\]|#\n]+")


def relinked_texts(record: Record, old_id: str, new_id: str) -> dict[str, str]:
    """Links are rewritten, rather than remembered here, so that the wiki alone still tells the same story."""
    # Backlinks would leave out index pages and merged duplicates.
    return {
        page.id: _relinked(record.markup, page.id, record.store.text(page.id) or "", old_id, new_id)
        for page in record.world
        if old_id in page.links
    }


def moved_secrets(vault: Vault, old_id: str, new_id: str) -> Update:
    moving = [each for each in vault.about(old_id) if not vault.get(type(each), new_id, each.key)]
    return Update(hidden=[replace(each, page=new_id) for each in moving], discarded=moving)


def _relinked(markup: Markup, page_id: str, text: str, old_id: str, new_id: str) -> str:
    def old_links(source: str) -> int:
        return sum(link.page == old_id for link in links(markup.parse(source, page_id)))

    for target in reversed(list(_TARGET.finditer(text))):
        if old_links(f"[[{target[0]}]]"):
            changed = text[: target.start()] + markup.naming.title(new_id) + text[target.end() :]
            if old_links(changed) < old_links(text):  # In code or a comment it only looked like a link.
                text = changed
    return text
