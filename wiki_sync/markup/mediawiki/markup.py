"""Writing MediaWiki text.

Nowiki works everywhere, in headings and labels too, and also stops what the wiki would expand on saving:
signatures and `{{subst:…}}`.
"""

import html
import re
from itertools import groupby
from typing import ClassVar

from wiki_sync.markup.blocks import (
    Block,
    Cell,
    Code,
    Emphasis,
    Image,
    Infobox,
    Item,
    Link,
    Row,
    Strong,
    Table,
    Url,
)
from wiki_sync.markup.content import printable
from wiki_sync.markup.mediawiki.inlines import ENTITY
from wiki_sync.markup.mediawiki.pictures import picture_option
from wiki_sync.markup.mediawiki.reader import MediaWikiReader
from wiki_sync.markup.naming import MediaWikiNaming
from wiki_sync.markup.writing import Markup, hazard_patterns

_SCHEMES = r"(?i:[a-z]{2,9}://|(?:bitcoin|geo|magnet|mailto|matrix|news|sips?|sms|tel|urn|xmpp):(?=\S))"
_ANYWHERE = (
    r"'{2,}|\[{2,}|\]{2,}|\{{2,}|\}{2,}|~{3,}|_{2,}|\[(?=//)|(?<=-)\{|<(?=[A-Za-z/!])"
    rf"|(?={ENTITY})&|(?<![A-Za-z0-9])(?:{_SCHEMES}|(?:ISBN|RFC|PMID)(?=\s\d))|://"
)
_IN_LABEL = re.compile(rf"[\[\]|]+|!{{2,}}|{_ANYWHERE}")


class MediaWikiMarkup(Markup):
    dialect = "mediawiki"
    _styles: ClassVar = {Strong: ("'''", "'''"), Emphasis: ("''", "''"), Code: ("<code>", "</code>")}
    _beyond_us = re.compile(
        r"\{\{|<(?!(?:nowiki|br|code|pre|ref|references|gallery|[biusq]|del|su[bp]|em|strong)\b)[a-zA-Z]"
        r"(?!lockquote>.*</blockquote>$)|^ .*(?:\[\[|'')|\[\[(?!File:|Category:)[^\[\]|:/\n]++:|\[\w*:?//(?<!http://)(?<!https://)",
        re.MULTILINE,
    )
    _line_break = "<br>"
    _hazards = hazard_patterns(
        _ANYWHERE,
        line=r"(?<=\n)(?:[*#:;=|!]|-{4,}|\{\|)",
        # An infobox's parameter is written as a cell is.
        cell=r"\|+|!{2,}|\}(?=\n)",
    )

    def __init__(self, campaign: str) -> None:
        self.naming = MediaWikiNaming(campaign)

    def parse(self, text: str, page_id: str) -> list[Block]:
        return MediaWikiReader(text, page_id, self.naming).blocks()

    def row(self, row: Row) -> str:
        lines = ["|-"]
        for header, cells in groupby(row.cells, key=lambda cell: cell.header):
            bar = "!" if header else "|"
            texts = map(self._cell, cells)
            lines.append(bar + f" {bar}{bar}".join(f" {text}" if text else "" for text in texts))
        return "\n".join(lines)

    def _cell(self, cell: Cell) -> str:
        text = self.inline(cell.content, "cell")
        return f'style="text-align: {cell.align}" | {text}' if cell.align and text else text

    def _quotation(self, source: str, depth: int) -> str:
        return "<blockquote>" * depth + source + "</blockquote>" * depth

    def _bullet(self, item: Item) -> str:
        lists = (*item.above, *[item.ordered] * item.depth)[: item.depth - 1]
        return "".join("#" if ordered else "*" for ordered in (*lists, item.ordered))

    def _heading_marks(self, level: int) -> str:
        return "=" * level

    def _table(self, table: Table) -> str:
        return "\n".join(['{| class="wikitable"', *map(self.row, table.rows), "|}"])

    def _infobox(self, infobox: Infobox) -> str:
        lines = (f"| {part.name} = {self.inline(part.content, 'cell')}" for part in infobox.parameters)
        return "\n".join(["{{" + infobox.name, *lines, "}}"])

    def _verbatim(self, text: str) -> str:
        return f"<pre>\n{html.escape(printable(text), quote=False)}\n</pre>"

    def _reference(self, node: Link | Url | Image) -> str:
        if isinstance(node, Url):
            href = re.sub(f"(?={ENTITY})&", "&amp;", node.href)
            return f"[{href} {self._label(node.label or node.href)}]"
        if isinstance(node, Image):
            is_option = picture_option(node.alt, self.naming.site)
            caption = self._shield(node.alt) if is_option else self._label(node.alt)
            parts = [f"File:{self.naming.media(node.file)}", f"{node.width}px" if node.width else "", caption]
        else:
            anchor = f"#{node.anchor}" if node.anchor else ""
            parts = [self.naming.title(node.page) + anchor, self._label(node.label)]
        return "[[" + "|".join(filter(None, parts)) + "]]"

    def _label(self, text: str) -> str:
        return self._shielded(text, _IN_LABEL, "", "")

    def _shield(self, text: str) -> str:
        return f"<nowiki>{html.escape(text, quote=False)}</nowiki>"

    def _between_styles(self) -> str:
        return "<nowiki/>"
