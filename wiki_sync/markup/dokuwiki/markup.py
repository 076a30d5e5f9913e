"""Writing DokuWiki text.

Nowiki works neither in headings nor in labels. A heading needs none, since the wiki reads no markup there
(and so cannot show any). In a label only doubled brackets matter, and an invisible word joiner goes between
them; reading takes it out again. Curly quotes, dashes, arrows and ellipses are left to the wiki's typography,
which keeps their meaning. Smileys and the likes of `(c)` and `<=`, which would not, are shielded.
"""

import re
from typing import ClassVar

from wiki_sync.markup.blocks import (
    Block,
    Cell,
    Code,
    Emphasis,
    Image,
    Infobox,
    Inlines,
    Item,
    Link,
    Row,
    Strong,
    Table,
    Url,
)
from wiki_sync.markup.content import as_fields, one_line, plain, printable
from wiki_sync.markup.dokuwiki import finish
from wiki_sync.markup.dokuwiki.inlines import JOINER
from wiki_sync.markup.dokuwiki.reader import DokuWikiReader
from wiki_sync.markup.naming import DokuWikiNaming
from wiki_sync.markup.writing import Markup, Within, hazard_patterns

_DOUBLED = r"\*{2,}|/{2,}|_{2,}|'{2,}|%{2,}|\[{2,}|\]{2,}|\{{2,}|\}{2,}|\({2,}|\\{2,}|~{2,}|={2,}|>{2,}"
_ADDRESSES = r"(?<![A-Za-z0-9])(?i:(?:https?|ftp|telnet|gopher|wais|ed2k|irc|ldap|file):(?=/)|(?:www?|ftp)\.)"
# A smiley is broken by shielding its first character, which leaves the rest to be judged on its own.
_SMILEYS = (
    r"(?:[:;]|(?<![A-Za-z0-9])8)(?=-(?:[()/\\?|]|[DPOoXx](?![A-Za-z0-9])))|=(?=\))|\^(?=_\^)|:(?=[?!]:)"
    r"|(?<![A-Za-z0-9])(?:m(?=\()|(?:LOL|FIXME|DELETEME)(?![A-Za-z0-9]))"
)
_SYMBOLS = r"<(?! \S)|=(?=>)|\((?:c|r|tm)\)"


class DokuWikiMarkup(Markup):
    dialect = "dokuwiki"
    _styles: ClassVar = {Strong: ("**", "**"), Emphasis: ("//", "//"), Code: ("''", "''")}
    _beyond_us = re.compile(
        r"\{\{(?!tag>)\w+>|\[\[(?!wp>|doku>)[\w.]+>|~~(?!NOTOC|NOCACHE)[A-Z]+[:~]|^-{3,} *\w"
        r"|<(?!(?:nowiki|code|file|del|su[bp])\b)[a-zA-Z]\w*[\s>]",
        re.MULTILINE,
    )
    _line_break = "\\\\ "
    _hazards = hazard_patterns(
        f"{_DOUBLED}|{_ADDRESSES}|{_SMILEYS}|{_SYMBOLS}",
        line=r"(?<=\n)(?:[|^]|>+|[*-](?=\s)|-{4,})",
        cell=r"[|^]|:{3,}",
    )

    def __init__(self, campaign: str) -> None:
        self.naming = DokuWikiNaming(campaign)

    def parse(self, text: str, page_id: str) -> list[Block]:
        return DokuWikiReader(text, page_id, self.naming).blocks()

    def inline(self, content: Inlines, within: Within = "line") -> str:
        return one_line(plain(content)) if within == "heading" else super().inline(content, within)

    def row(self, row: Row) -> str:
        bars = ["^" if cell.header else "|" for cell in row.cells] or ["|"]
        return "".join(bar + self._cell(cell) for bar, cell in zip(bars, row.cells, strict=False)) + bars[-1]

    def embellished(self, text: str) -> Inlines:
        return finish.with_links(text)

    def typeset(self, text: str) -> str:
        return finish.typeset(text)

    def _cell(self, cell: Cell) -> str:
        text = self.inline(cell.content, "cell")
        return {"right": "  {} ", "center": "  {}  "}.get(cell.align, " {} ").format(text) if text else " "

    def _quotation(self, source: str, depth: int) -> str:
        return f"{'>' * depth} {source}"

    def _marks(self, tag: str) -> tuple[str, str]:
        return ("__", "__") if tag == "u" else super()._marks(tag)

    def _bullet(self, item: Item) -> str:
        return "  " * item.depth + ("-" if item.ordered else "*")

    def _heading_marks(self, level: int) -> str:
        return "=" * max(7 - level, 2)

    def _table(self, table: Table) -> str:
        return "\n".join(map(self.row, table.rows))

    def _infobox(self, infobox: Infobox) -> str:
        return "\n".join(map(self.block, as_fields(infobox)))

    def _verbatim(self, text: str) -> str:
        text = printable(text).replace("</code>", f"<{JOINER}/code>")
        return f"<code>\n{text}\n</code>"

    def _reference(self, node: Link | Url | Image) -> str:
        if isinstance(node, Image):
            target = _from_root(self.naming.media(node.file)) + (f"?{node.width}" if node.width else "")
            return "{{" + target + _label(node.alt) + "}}"
        if isinstance(node, Url):
            return f"[[{node.href.removeprefix('mailto:')}{_label(node.label)}]]"
        anchor = f"#{node.anchor}" if node.anchor else ""
        return f"[[{_from_root(self.naming.title(node.page))}{anchor}{_label(node.label)}]]"

    def _shield(self, text: str) -> str:
        return "<nowiki>" + text.replace("</nowiki>", "</</nowiki><nowiki>nowiki>") + "</nowiki>"


def _from_root(name: str) -> str:
    """A name with no colon would be looked for in the namespace of the page that holds it."""
    return name if ":" in name else f":{name}"


def _label(text: str) -> str:
    return (
        "|" + re.sub(rf"\](?=\])|\{{(?=\{{)|\}}(?=\}}|\Z)|[\]{{}}](?={JOINER})", rf"\g<0>{JOINER}", text)
        if text
        else ""
    )
