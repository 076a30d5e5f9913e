"""People's words as HTML. Everything that templates mark as safe comes from here."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from app.pages import Codec
from app.web.http import urls
from wiki_sync.markup import Resolver, from_markdown, inline_from_markdown, inline_to_html, to_html
from wiki_sync.markup.blocks import Block
from wiki_sync.markup.seen import as_seen

_PICTURE_WIDTHS = (160, 640)
_RESOLVER = Resolver(
    link=lambda link: urls.page_url(link.page, link.anchor),
    picture=lambda image: urls.picture_url(image.file, _PICTURE_WIDTHS[(image.width or 640) > 160]),
)


def line(markdown: str) -> Markup:
    return _line(markdown, urls.campaign_url())


@lru_cache(maxsize=4096)
def _line(markdown: str, campaign_url: str) -> Markup:
    """The campaign's address is part of the key, since links lead there."""
    return Markup(inline_to_html(inline_from_markdown(markdown), _RESOLVER))


def of_page(codec: Codec, page_id: str, text: str) -> Markup:
    """Every seat fetches its screen again after each change, so the page is seldom a new one."""
    last = _last_shown(codec, page_id, urls.campaign_url())
    if (html := last.get(text)) is None:
        last.clear()
        html = last[text] = blocks(as_seen(codec.prose(page_id, text), codec.markup))
    return html


@lru_cache(maxsize=2048)
def _last_shown(codec: Codec, page_id: str, campaign_url: str) -> dict[str, Markup]:
    """Room for one text and its HTML, so that a long page's old versions do not pile up."""
    return {}


def paragraphs(markdown: str) -> Markup:
    return blocks(from_markdown(markdown))


def blocks(content: Iterable[Block]) -> Markup:
    return Markup(to_html(content, _RESOLVER))
