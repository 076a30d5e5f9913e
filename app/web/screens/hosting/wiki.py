"""Looking after the wiki: connecting it, what is waiting and why, and pages in conflict."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.campaign.actions import registry
from app.campaign.jobs import Job
from app.campaign.wiki.connecting import Connection
from app.campaign.wiki.doctor import examine_address
from app.campaign.wiki.reviewing import choices_for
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
from app.web.screens.record.comparing import side_by_side
from wiki_sync.backends.diagnose import Check
from wiki_sync.rows import Status
from wiki_sync.sync import PICTURES_STAGE

blueprint = Blueprint("wiki", __name__)
_NEEDING_A_PERSON = {
    Status.CONFLICT: "changed both here and on the wiki: choose a version",
    Status.VANISHED: "gone from the wiki: put back or let go",
    Status.STUCK: "that the wiki has not taken: see why",
}


def home(visit: Visit) -> Data:
    """What needs those who keep the record. It reads only counts that are indexed or kept."""
    needs = _needs(visit) if visit.seat.may(Right.KEEP) else ()
    return {"upkeep": [{"screen": path, "symbol": symbol, "text": text} for path, symbol, text in needs]}


def _needs(visit: Visit) -> Iterator[tuple[str, str, str]]:
    campaign = visit.campaign
    counts = campaign.store.counts()
    if trouble := campaign.wiki.loop.trouble:
        yield "wiki", "clock", f"Play goes on, saved here. {trouble}"
    for status, words in _NEEDING_A_PERSON.items():
        if status in counts:
            yield "wiki", "alert", f"{counted(counts[status], 'page')} {words}"
    if campaign.store.has_warnings():
        yield "wiki", "alert", "A warning about a picture or an edit"
    if edits := campaign.history.count_unreviewed():
        yield "review", "eye", f"{counted(edits, 'edit')} made by hand, to look over"
    if errors := bisect_right(all_findings(visit.world), "error", key=lambda finding: finding.severity):
        yield "findings", "alert", f"{counted(errors, 'error')} on the pages"
    if visit.seat.host and not campaign.wiki.account and not sample_of(campaign):
        yield "wiki", "sync", "No wiki yet. Connect one whenever you like"


@screen(blueprint, "/wiki", "wiki/status.html", right=Right.KEEP)
def wiki(visit: Visit) -> Data:
    """Where the record is kept, and what has not reached it."""
    campaign, world = visit.campaign, visit.world
    store, account = campaign.store, campaign.wiki.account
    counts = store.counts()
    count = sum(counts.values())
    shown = paged(range(count))
    states = store.waiting(len(shown.entries), shown.entries[0]) if count else []
    return {
        "wiki": account
        and {"kind": account.site.kind, "user": account.user, "url": campaign.wiki.url("start")},
        "folder": str(campaign.folder / "pages") if visit.seat.host and not account else None,
        "trouble": campaign.wiki.loop.trouble,
        "many_missing": campaign.wiki.loop.vanishing,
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
        "notices": [(page_id, card_for(world, page_id), text) for page_id, text in store.notices().items()],
        "pictures": [(card_for(world, each.page_id), each) for each in store.pictures.problems()[:48]],
    }


@screen(blueprint, "/versions", "wiki/versions.html", right=Right.KEEP)
def versions(visit: Visit) -> Data:
    """`page` was changed here and on the wiki. This is what choosing either side would make of it."""
    state = visit.campaign.store.state(request.args.get("page", ""))
    if state.status is not Status.CONFLICT:
        raise NotFound("This page has only one version now, so there is nothing to choose.")
    ours, theirs = choices_for(visit.campaign.record, state.page_id)
    return {
        "card": card_for(visit.world, state.page_id),
        "page": state.page_id,
        "reason": state.reason,
        "stamp": state.stamp,
        "ours": ours,
        "theirs": theirs,
        "lines": side_by_side(ours, theirs),
    }


@route(blueprint, "/sync", right=Right.KEEP, method="POST")
def sync(visit: Visit) -> ResponseReturnValue:
    visit.campaign.wiki.sync_now(accept_vanishing="accept_vanishing" in request.form)
    return redirect(urls.campaign_url("wiki"), 303)


@route(blueprint, "/sync", right=Right.KEEP, method="POST", api=True)
def sync_json(visit: Visit) -> ResponseReturnValue:
    """Sync once, and say what is left. With `accept_vanishing`, many missing pages are believed."""
    report = visit.campaign.wiki.sync_now(accept_vanishing="accept_vanishing" in request.args)
    waiting = visit.campaign.store.waiting(limit=100)
    return json_reply(
        {
            "complete": report.complete,
            "received": report.received,
            "sent": report.sent,
            "trouble": report.trouble and str(report.trouble),
            "waiting": [
                {"page": each.page_id, "status": each.status, "reason": each.reason} for each in waiting
            ],
            "pictures": visit.campaign.store.pictures.problems(),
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
        if "test" in request.form:
            return _connect_form(typed, checks=examine_address(connection))
        job = _start(connection)
    except Refusal as refusal:
        return _connect_form(typed, refusal.message), status_of(refusal)
    kept = {name: value for name, value in typed.items() if name != "password"}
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
        wiki_url=campaign and campaign.wiki.url("start"),
    )


@blueprint.get("/api/jobs/<job_id>")
def job_json(job_id: str) -> ResponseReturnValue:
    """How far a job has come."""
    return json_reply(find_job(job_id))


def _connect_form(typed: dict[str, str], error: str = "", checks: Sequence[Check] = ()) -> str:
    existing = auth.library().find(typed.get("campaign", ""))
    return render_template(
        "wiki/connect.html", model=Connection, typed=typed, error=error, checks=checks, existing=existing
    )


def _start(connection: Connection) -> Job:
    return start_job(connection.campaign.lower(), partial(connection.make, auth.library()))
