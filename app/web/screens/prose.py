"""People's words as HTML. Everything that templates mark as safe comes from here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from markupsafe import Markup

from app.campaign import showing
from app.pages.typed_prose import by_name
from app.rules.record import START, Page
from app.web.http import urls
from app.web.http.visit import Visit, current_visit
from wiki_sync.markup import Resolver, from_markdown, inline_from_markdown, inline_to_html, to_html
from wiki_sync.markup.blocks import Block, Elsewhere, Image, Inline, Inlines, Link, Unshown
from wiki_sync.markup.content import changed, changed_block
from wiki_sync.markup.from_markdown import Target
from wiki_sync.markup.seen import anchor, as_seen

_PICTURE_WIDTHS = (160, 640)


def _link_url(link: Link) -> str:
    return urls.page_url(link.page, link.anchor and anchor(link.anchor))


def _picture_url(image: Image) -> str:
    return urls.picture_url(image.file, _PICTURE_WIDTHS[(image.width or 640) > 160])


_RESOLVER = Resolver(_link_url, _picture_url)


@dataclass(frozen=True)
class Shown:
    """A page's own words."""

    prose: Markup
    fields: list[tuple[str, Markup]]
    caption: Markup


def line(markdown: str) -> Markup:
    return _line(markdown, urls.campaign_url())


@lru_cache(maxsize=4096)
def _line(markdown: str, campaign_url: str) -> Markup:
    """The campaign's address is part of the key, since links lead there."""
    return Markup(inline_to_html(inline_from_markdown(markdown), _RESOLVER))


def paragraphs(markdown: str) -> Markup:
    """What was typed in the editor, as a page would show it."""
    visit = current_visit()
    content = from_markdown(markdown, headings=True, breaks=True, target=target(visit))
    with visit.campaign.lock:
        return blocks(content)


def target(visit: Visit) -> Target:
    """Where this seat's names lead. It takes the lock for each, so that a long text holds up nobody."""

    def locked(name: str, is_picture: bool) -> str | None:
        with visit.campaign.lock:
            return by_name(visit.world)(name, is_picture)

    return locked


def blocks(content: Iterable[Block]) -> Markup:
    """Of a page that is not saved yet."""
    visit = current_visit()
    return _Writer(visit, START).blocks(as_seen(content, visit.campaign.markup))


def of_page(visit: Visit, page_id: str, text: str) -> Shown:
    """Every seat fetches its screen again after each change, so the page is seldom a new one."""
    campaign = visit.campaign
    campaign.showing.opened(page_id, text)
    key = (text, showing.stamp(campaign.record, page_id, text), campaign.wiki.account, campaign.codec)
    last = _last_shown(page_id, urls.campaign_url(), visit.visitor)
    for was, names, shown in last[:1]:
        if was == key and all(_name(visit, page) == name for page, name in names.items()):
            return shown
    seen, writer = showing.seen_page(campaign.record, page_id, text), _Writer(visit, page_id)
    fields = [(label, writer.line(value)) for label, value in seen.fields]
    shown = Shown(writer.blocks(seen.blocks), fields, writer.line(seen.caption))
    last[:] = [(key, writer.names, shown)]
    return shown


@lru_cache(maxsize=2048)
def _last_shown(
    page_id: str, campaign_url: str, is_visitor: bool
) -> list[tuple[object, dict[str, str], Shown]]:
    """Room for one version, so that a long page's old ones do not pile up."""
    return []


def _name(visit: Visit, page_id: str) -> str:
    page: Page | None = visit.world.page(page_id)
    return page.name if page else ""


class _Writer:
    def __init__(self, visit: Visit, page_id: str) -> None:
        self._visit, self._page_id = visit, page_id
        self.names: dict[str, str] = {}
        """Of the pages that were linked to, on which the HTML depends. A missing page has none."""
        self._resolver = Resolver(_link_url, _picture_url, self._wiki_url, lambda link: not self._named(link))

    def blocks(self, seen: list[Block]) -> Markup:
        return Markup(to_html([changed_block(block, self._finished) for block in seen], self._resolver))

    def line(self, seen: Inlines) -> Markup:
        return Markup(inline_to_html(changed(seen, self._finished), self._resolver))

    def _named(self, link: Link) -> str:
        return self.names.setdefault(link.page, _name(self._visit, link.page))

    def _finished(self, node: Inline) -> Inlines:
        if isinstance(node, Link) and not (node.label or node.typed):
            return (replace(node, label=self._named(node)),)
        return (self._visit.campaign.markup.typeset(node) if isinstance(node, str) else node,)

    def _wiki_url(self, node: Elsewhere | Unshown) -> str | None:
        """A visitor is not told where the wiki is."""
        return None if self._visit.visitor else self._visit.campaign.showing.address(node, self._page_id)
