"""A page of the record: showing it, and editing its words."""

from flask import Blueprint, abort, redirect, request

from app.campaign.actions.editing import fingerprint
from app.campaign.actions.restoring import DeletePage
from app.pages.whole_prose import open_prose
from app.rules import referee
from app.rules.character import Character, player_of
from app.rules.common.secrets import Secret
from app.rules.record import Page
from app.rules.refusal import NotFound, Refusal
from app.web.http import urls
from app.web.http.errors import wants_json
from app.web.http.visit import Data, Visit, current_visit, screen
from app.web.screens import prose
from app.web.screens.browsing import browse
from app.web.screens.cards import PER_PAGE, card_for, paged
from app.web.screens.game_screens import screens_of
from app.web.screens.record import editor, history

blueprint = Blueprint("pages", __name__)
blueprint.register_blueprint(editor.blueprint)
blueprint.register_blueprint(history.blueprint)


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
    """What the form that edits `page` starts from, and what would stand in the way of deleting it."""
    data, world = source(visit), visit.world
    shown, linking = data["page"], sorted(world.linking_to(data["page"].id))
    return {
        **data,
        "prose": open_prose(visit.campaign.codec, shown.id, data["text"]),
        "played": not isinstance(shown, Character) or bool(player_of(world, shown)),
        "linked_from": paged(linking).showing([card_for(world, each) for each in linking[:PER_PAGE]]),
        "why_it_stays": _why_it_stays(visit, shown),
    }


def _why_it_stays(visit: Visit, shown: Page) -> str:
    """A rule that the GM may override comes up when they try."""
    try:
        visit.campaign.rehearse(visit.seat, DeletePage(page=shown.id))
    except Refusal as refusal:
        return "" if refusal.overridable and visit.seat.gm else refusal.message
    return ""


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
    if page_id and not visit.visitor and visit.campaign.history.deletions(visit.seat, 1, page_id=page_id):
        if not wants_json():
            abort(redirect(urls.campaign_url("history", page=page_id)))
        raise NotFound(f"The page “{page_id}” was deleted. It can be brought back.")
    raise NotFound(f"There is no page “{page_id}”. It may have been undone, or not written yet.")
