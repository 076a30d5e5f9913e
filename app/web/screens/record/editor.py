"""What the editor asks of the server. Both are posted, so that no address holds a draft."""

import re
from urllib.parse import unquote

from flask import Blueprint, Response, request

from app.campaign.actions import registry
from app.pages.typed_prose import by_name
from app.pages.whole_prose import save_prose
from app.rules.inputs import Input, Prose
from app.rules.seat import Right
from app.web.http import urls
from app.web.http.visit import Visit, json_reply, route
from app.web.screens import prose
from wiki_sync.markup import to_markdown
from wiki_sync.markup.from_clipboard import from_clipboard

blueprint = Blueprint("editor", __name__)


class _Draft(Input):
    text: Prose


@route(blueprint, "/preview", right=Right.READ, method="POST")
def preview(visit: Visit) -> Response:
    """A draft's `text` as HTML. With `page`, it is the whole of that page's prose."""
    text = registry.parse(_Draft, {"text": request.form.get("text", "")}).text
    codec = visit.campaign.codec
    with visit.campaign.lock:
        if page := visit.world.page(request.form.get("page", "")):
            written = save_prose(codec, page.id, visit.text(page.id), text, by_name(visit.world, page.links))
            return json_reply({"html": prose.blocks(codec.prose(page.id, written))})
    return json_reply({"html": prose.paragraphs(text)})


@route(blueprint, "/pasted", right=Right.READ, method="POST")
def pasted(visit: Visit) -> Response:
    """The `html` that was on the clipboard, as Markdown."""
    named, here = prose.target(visit), re.compile(rf"^https?://[^/]+{re.escape(urls.campaign_url())}")

    def target(href: str, is_picture: bool) -> str | None:
        """What is copied from one of the campaign's own screens links to its pages, not to this server."""
        return named(unquote(here.sub("", href)), is_picture)

    blocks = from_clipboard(request.form.get("html", ""), target)
    return json_reply({"markdown": to_markdown(blocks)})
