"""Pointing a page's links at another page."""

import re

from wiki_sync.markup import Markup, links

_TARGET = re.compile(r"(?<=\[\[)[^\[\]|#\n]+")


def relinked(markup: Markup, page_id: str, text: str, old_id: str, new_id: str) -> str:
    def old_links(source: str) -> int:
        return sum(link.page == old_id for link in links(markup.parse(source, page_id)))

    for target in reversed(list(_TARGET.finditer(text))):
        if old_links(f"[[{target[0]}]]"):
            changed = text[: target.start()] + markup.naming.title(new_id) + text[target.end() :]
            if old_links(changed) < old_links(text):  # In code or a comment it only looked like a link.
                text = changed
    return text
