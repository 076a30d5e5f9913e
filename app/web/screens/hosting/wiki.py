"""Looking after the wiki: connecting it, what is waiting and why, and pages in conflict."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.campaign.actions import registry
from app.campaign.deriving.setting import is_unasked
from app.campaign.jobs import Job
from app.campaign.wiki.choice import closed_to
from app.campaign.wiki.connecting import Connection
from app.campaign.wiki.doctor import examine_address
from app.campaign.wiki.sync_requests import SyncRequests
from app.demo import sample_of
from app.rules.games import all_findings
from app.rules.names import counted
from app.rules.refusal import NotFound, Refusal
from app.rules.seat import Right
from app.web.http import auth, urls
from app.web.http.errors import status_of
from app.web.http.jobs import find_job, start_job
from app.web.http.visit import Data, Visit, json_reply, route, screen
from app.web.screens.cards import card_for, paged
from app.web.screens.hosting import versions, wiki_readers
from app.web.screens.record.comparing import side_by_side
from wiki_sync.backends.diagnose import Check
from wiki_sync.errors import WikiTrouble
from wiki_sync.picture_queue import PictureProblem
from wiki_sync.rows import Status
from wiki_sync.sync import PICTURES_STAGE, Report

blueprint = Blueprint("wiki", __name__)
blueprint.register_blueprint(versions.blueprint)
_UNDER_WAY = "A sync is under way, and the wiki is slow to answer. It goes on by itself."
_MOST_LINES = 40
_NEEDING_A_PERSON = {
    Status.CONFLICT: "changed both here and on the wiki: choose a version",
    Status.VANISHED: "gone from the wiki: put back or let go",
    Status.STUCK: "that the wiki has not taken: see why",
}


def home(visit: Visit) -> Data:
    """What needs those who keep the record. It reads only counts that are indexed or kept."""
    needs = [*_set_aside(visit), *(_needs(visit) if visit.seat.may(Right.KEEP) else ())]
    return {"upkeep": [{"screen": path, "symbol": symbol, "text": text} for path, symbol, text in needs]}


def _set_aside(visit: Visit) -> Iterator[tuple[str, str, str]]:
    for clash in visit.campaign.store.clashes.untold():
        if any(map(visit.seat.is_, clash.untold)) and visit.sees(clash.page_id):
            text = f"Your change to {card_for(visit.world, clash.page_id).title} was set aside. Read it"
            yield f"set-aside?change={clash.change}", "alert", text


def _needs(visit: Visit) -> Iterator[tuple[str, str, str]]:
    campaign, closed = visit.campaign, _closed(visit)
    counts = campaign.store.counts(closed)
    if trouble := campaign.wiki.loop.trouble:
        yield "wiki", "clock", f"Play goes on, saved here. {trouble}"
    for status, words in _NEEDING_A_PERSON.items():
        if status in counts:
            yield "wiki", "alert", f"{counted(counts[status], 'page')} {words}"
    if campaign.store.has_warnings(closed):
        yield "wiki", "alert", "A warning about a picture or an edit"
    if edits := campaign.history.count_unreviewed(visit.seat):
        yield "review", "eye", f"{counted(edits, 'edit')} made by hand, to look over"
    if errors := bisect_right(all_findings(visit.world), "error", key=lambda finding: finding.severity):
        yield "findings", "alert", f"{counted(errors, 'error')} on the pages"
    if visit.seat.host and campaign.wiki.account and is_unasked(visit.world.start):
        yield "wiki#readers", "eye", "May Tablekeep list each page's links at its foot? See an example"
    if visit.seat.host and not campaign.wiki.account and not sample_of(campaign):
        yield "wiki", "sync", "No wiki yet. Connect one whenever you like"


@screen(blueprint, "/wiki", "wiki/status.html", right=Right.KEEP)
def wiki(visit: Visit) -> Data:
    """Where the record is kept, and what has not reached it."""
    campaign, world = visit.campaign, visit.world
    store, account = campaign.store, campaign.wiki.account
    closed = _closed(visit)
    counts = store.counts(closed)
    count = sum(counts.values())
    shown = paged(range(count))
    states = store.waiting(len(shown.entries), shown.entries[0], closed) if count else []
    held = paged(range(store.holds.count(closed)), 12, "held")
    aside = paged(range(store.clashes.count(closed)), 12, "aside")
    return {
        "wiki": account
        and {"kind": account.site.kind, "user": account.user, "url": campaign.wiki.url("start")},
        "folder": str(campaign.folder / "pages") if visit.seat.host and not account else None,
        "readers": wiki_readers.choices(visit) if account else None,
        "trouble": campaign.wiki.loop.trouble,
        "many_missing": campaign.wiki.loop.vanishing,
        "syncing": _requests().under_way(campaign.wiki),
        "held": held.showing(
            [
                {
                    "card": card_for(world, hold.page_id),
                    "harm": hold.harm,
                    "lines": hold.text and side_by_side(store.text(hold.page_id), hold.text, _MOST_LINES),
                }
                for hold in store.holds.waiting(len(held.entries), next(iter(held.entries), 0), closed)
            ]
        ),
        "set_aside": aside.showing(
            [
                {"card": card_for(world, clash.page_id), "page": clash.page_id, "change": clash.change}
                for clash in store.clashes.latest(len(aside.entries), next(iter(aside.entries), 0), closed)
            ]
        ),
        "vanished": counts.get(Status.VANISHED, 0),
        "waiting": shown.showing(
            [
                {
                    "card": card_for(world, s.page_id),
                    "page": s.page_id,
                    "status": s.status,
                    "reason": s.reason,
                }
                for s in states
            ]
        ),
        "notices": [
            (page_id, card_for(world, page_id), text)
            for page_id, text in store.notices().items()
            if page_id not in closed
        ],
        "pictures": [(card_for(world, each.page_id), each) for each in _picture_problems(visit)[:48]],
    }


def _closed(visit: Visit) -> set[str]:
    return closed_to(visit.campaign.record, visit.seat)


def _picture_problems(visit: Visit) -> list[PictureProblem]:
    return [each for each in visit.campaign.store.pictures.problems() if visit.sees(each.page_id)]


def _sync(visit: Visit, *, accept: bool, patiently: bool) -> Report:
    report = _requests().sync(visit.campaign.wiki, accept=accept, patiently=patiently)
    if report and not report.trouble:
        visit.campaign.showing.catch_up()
    return report or Report(0, 0, 0, {}, WikiTrouble(_UNDER_WAY))


def _requests() -> SyncRequests:
    requests: SyncRequests = current_app.extensions.setdefault("sync_requests", SyncRequests())
    return requests


@route(blueprint, "/sync", right=Right.KEEP, method="POST")
def sync(visit: Visit) -> ResponseReturnValue:
    _sync(visit, accept="accept_vanishing" in request.form, patiently=False)
    return redirect(urls.campaign_url("wiki"), 303)


@route(blueprint, "/sync", right=Right.KEEP, method="POST", api=True)
def sync_json(visit: Visit) -> ResponseReturnValue:
    """Sync once, and say what is left. With `accept_vanishing`, a wiki that has lost pages is believed."""
    report = _sync(visit, accept="accept_vanishing" in request.args, patiently=True)
    waiting = visit.campaign.store.waiting(limit=100, without=_closed(visit))
    return json_reply(
        {
            "complete": report.complete,
            "received": report.received,
            "sent": report.sent,
            "trouble": report.trouble and str(report.trouble),
            "waiting": [
                {"page": each.page_id, "status": each.status, "reason": each.reason} for each in waiting
            ],
            "pictures": _picture_problems(visit),
        }
    )


@blueprint.route("/connect", methods=["GET", "POST"])
def connect() -> ResponseReturnValue:
    auth.require_host()
    typed = {
        name: request.values.getlist(name)[-1] for name in Connection.model_fields if name in request.values
    }
    if request.method == "GET":
        return _connect_form(typed)
    try:
        connection = registry.parse(Connection, typed)
        if "opening" in request.form:
            _need_new_name(connection.campaign.lower())
        if "test" in request.form:
            return _connect_form(typed, checks=examine_address(connection))
        job = _start(connection)
    except Refusal as refusal:
        return _connect_form(typed, refusal.message), status_of(refusal)
    kept = {name: request.form[name] for name in (*typed, "opening") if name in request.form}
    kept.pop("password", None)
    return redirect(url_for("wiki.job", job_id=job.id, **kept), 303)  # type: ignore[arg-type]


@blueprint.post("/api/connect")
def connect_json() -> ResponseReturnValue:
    """Start connecting a campaign to a wiki. Follow the job at `/api/jobs/<id>`."""
    auth.require_host()
    return json_reply(_start(registry.parse(Connection, request.get_json(force=True))), 202)


@blueprint.get("/jobs/<job_id>")
def job(job_id: str) -> str:
    found = find_job(job_id)
    if not found.campaign:
        raise NotFound("This job has no screen.")
    if found.error:
        return _connect_form(request.args.to_dict(), found.error)
    campaign = auth.library().find(found.campaign) if found.finished else None
    return render_template(
        "wiki/connecting.html",
        job=found,
        browsable=found.stage == PICTURES_STAGE,
        pictures=campaign.store.pictures.problems() if campaign else [],
        wiki_url=campaign and campaign.wiki.url("start"),
    )


@blueprint.get("/api/jobs/<job_id>")
def job_json(job_id: str) -> ResponseReturnValue:
    """How far a job has come."""
    return json_reply(find_job(job_id))


def _connect_form(typed: dict[str, str], error: str = "", checks: Sequence[Check] = ()) -> str:
    existing = None if "opening" in request.values else auth.library().find(typed.get("campaign", ""))
    return render_template(
        "wiki/connect.html", model=Connection, typed=typed, error=error, checks=checks, existing=existing
    )


def _need_new_name(name: str) -> None:
    """Connecting a campaign that is here would move it to that wiki."""
    if (existing := auth.library().find(name)) and len(existing.world):
        raise Refusal(
            "name",
            f"You already have a campaign “{name}”, so nothing was changed. To move yours to this wiki, open "
            "it and choose More, Wiki. To open the wiki's beside it, start Tablekeep with another --data.",
        )


def _start(connection: Connection) -> Job:
    return start_job(connection.campaign.lower(), partial(connection.make, auth.library()))
