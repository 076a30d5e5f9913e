"""Wiki text to neutral blocks and back, and those blocks to Markdown and HTML.

blocks          what a page says, and where in its source
naming          page ids and picture files, as each wiki names them
content         looking into blocks, and the normal form in which they are compared
reading, writing, dokuwiki/, mediawiki/     the two markups, behind `Markup`
edits           changing one span of a page and no other byte
to_markdown, from_markdown      the prose that people type in the app
seen, to_html   showing any page
from_html, addresses    a wiki's own rendering as blocks
convert         moving a page to the other wiki
"""

from wiki_sync.markup.content import images, leaves, links, normal, plain, worded
from wiki_sync.markup.convert import Unconverted, convert
from wiki_sync.markup.dokuwiki.markup import DokuWikiMarkup
from wiki_sync.markup.edits import Edit, apply
from wiki_sync.markup.from_markdown import from_markdown, inline_from_markdown
from wiki_sync.markup.mediawiki.markup import MediaWikiMarkup
from wiki_sync.markup.naming import Dialect
from wiki_sync.markup.to_html import Resolver, inline_to_html, to_html
from wiki_sync.markup.to_markdown import escape_markdown, inline_to_markdown, to_markdown
from wiki_sync.markup.writing import Markup, Within

__all__ = [
    "Dialect",
    "DokuWikiMarkup",
    "Edit",
    "Markup",
    "MediaWikiMarkup",
    "Resolver",
    "Unconverted",
    "Within",
    "apply",
    "convert",
    "escape_markdown",
    "from_markdown",
    "images",
    "inline_from_markdown",
    "inline_to_html",
    "inline_to_markdown",
    "leaves",
    "links",
    "markup_for",
    "normal",
    "plain",
    "to_html",
    "to_markdown",
    "worded",
]


def markup_for(dialect: Dialect, campaign: str) -> Markup:
    return DokuWikiMarkup(campaign) if dialect == "dokuwiki" else MediaWikiMarkup(campaign)
