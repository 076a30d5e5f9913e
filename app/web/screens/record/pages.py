"""A page of the record: showing it, and editing its words."""

from flask import Blueprint, request

from app.campaign.actions.editing import fingerprint
from app.rules import referee
from app.rules.common.secrets import Secret
from app.rules.record import Page
from app.rules.refusal import NotFound
from app.web.http.visit import Data, Visit, current_visit, screen
from app.web.screens import prose
from app.web.screens.browsing import browse
from app.web.screens.cards import card_for
from app.web.screens.game_screens import screens_of
from app.web.screens.record import editor

blueprint = Blueprint("pages", __name__)
blueprint.register_blueprint(editor.blueprint)


def _templates(data: Data) -> list[str]:
    return [
        f"{current_visit().game.folder}/{data['kind']}.html",
        f"kinds/{data['kind']}.html",
        "page.html",
    ]


@screen(blueprint, "/<path:page_id>", _templates)
def page(visit: Visit, page_id: str) -> Data:
    """A page, with what the rules make of it and what links to it."""
    campaign, world = visit.campaign, visit.world
    shown = need_page(visit, page_id)
    page_id = shown.id
    state = campaign.store.state(page_id)
    sync = {"status": state.status, "reason": state.reason, "wiki_url": campaign.wiki.url(page_id)}
    words = prose.of_page(visit, page_id, visit.text(page_id))
    details = screens_of(visit).details.get(shown.kind)
    return {
        "page": shown,
        "kind": shown.kind,
        "title": shown.name,
        "prose": words.prose,
        "fields": words.fields,
        "caption": words.caption,
        "merged_into": shown.merged_into and card_for(world, shown.merged_into),
        "findings": referee.findings(visit.game, world, shown),
        **browse.connections(visit, shown),
        "secrets": visit.vault.all(Secret, page_id),
        "sync": None if visit.visitor or campaign.record.backstage.draft(page_id) else sync,
        **(details(visit, shown) if details else {}),
    }


@screen(blueprint, "/page/<path:page_id>", _templates)
def shadowed_page(visit: Visit, page_id: str) -> Data:
    """Any page, even a note that is named like one of the screens."""
    return page(visit, page_id)


@screen(blueprint, "/edit", "edit.html")
def edit(visit: Visit) -> Data:
    """What the forms that edit `page` start from."""
    data = source(visit)
    codec = visit.campaign.codec
    return {**data, "as_markdown": codec.describes_in_markdown(data["page"].id, data["text"])}


@screen(blueprint, "/source", "source.html")
def source(visit: Visit) -> Data:
    """The text of `page`, in its wiki's markup."""
    shown = need_page(visit, request.args.get("page", ""))
    text = visit.text(shown.id)
    return {
        "page": shown,
        "text": text,
        "fingerprint": fingerprint(text),
        "markup": visit.campaign.markup.dialect,
        "findings": referee.findings(visit.game, visit.world, shown),
    }


def need_page(visit: Visit, page_id: str) -> Page:
    moved = visit.campaign.wiki.placing.moved
    if found := visit.world.page(page_id) or visit.world.page(moved.get(page_id, "")):
        return found
    raise NotFound(f"There is no page “{page_id}”. It may have been undone, or not written yet.")
