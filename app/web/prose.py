"""People's words as HTML. Everything that templates mark as safe comes from here."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from app.web import urls
from wiki_sync.markup import Resolver, from_markdown, inline_from_markdown, inline_to_html, to_html
from wiki_sync.markup.blocks import Block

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


def paragraphs(markdown: str) -> Markup:
    return blocks(from_markdown(markdown))


def blocks(content: Iterable[Block]) -> Markup:
    return Markup(to_html(content, _RESOLVER))
