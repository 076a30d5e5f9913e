"""Pointing a page's links at another page."""

import re
from collections.abc import Mapping

from wiki_sync.markup import Markup, links

_TARGET = re.compile(r"(?<=\[\[)[^\[\]|#\n]+")


def relinked(markup: Markup, page_id: str, text: str, moves: Mapping[str, str]) -> str:
    """All at once, since pages can change places."""

    def linked(source: str) -> list[str | None]:
        return [link.page for link in links(markup.parse(source, page_id))]

    for target in reversed(list(_TARGET.finditer(text))):
        for old_id in (each for each in linked(f"[[{target[0]}]]") if each and each in moves):
            changed = text[: target.start()] + markup.naming.title(moves[old_id]) + text[target.end() :]
            # In code or a comment it only looked like a link.
            if linked(changed).count(old_id) < linked(text).count(old_id):
                text = changed
    return text
