"""Looking after the wiki: connecting it, what is waiting and why, and pages in conflict."""

import difflib
from functools import partial
from itertools import zip_longest

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.campaign import registry
from app.campaign.connecting import Connection
from app.campaign.jobs import Job
from app.rules.refusal import NotFound, Refusal
from app.rules.seat import Right
from app.web import auth, urls
from app.web.cards import card_for, paged
from app.web.errors import status_of
from app.web.visit import Data, Visit, json_reply, route, screen
from wiki_sync.rows import Status

blueprint = Blueprint("wiki", __name__)


@screen(blueprint, "/wiki", "wiki/status.html", right=Right.KEEP)
def wiki(visit: Visit) -> Data:
    """Where the record is kept, and what has not reached it."""
    campaign, world = visit.campaign, visit.world
    store, account = campaign.store, campaign.wiki.account
    count = sum(store.counts().values())
    shown = paged(range(count))
    states = store.waiting(len(shown.entries), shown.entries[0]) if count else []
    return {
        "wiki": account
        and {"kind": account.site.kind, "user": account.user, "url": campaign.wiki.url("start")},
        "folder": str(campaign.folder / "pages") if visit.seat.host and not account else None,
        "trouble": campaign.wiki.loop.trouble,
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
    """The two versions of `page`, which was changed here and on the wiki, line beside line."""
    state = visit.campaign.store.state(request.args.get("page", ""))
    if state.status is not Status.CONFLICT:
        raise NotFound("This page has only one version now, so there is nothing to choose.")
    ours, theirs = (state.ours or "").splitlines(), (state.theirs or "").splitlines()
    lines = [
        {"same": tag == "equal", "ours": left, "theirs": right}
        for group in difflib.SequenceMatcher(None, ours, theirs).get_grouped_opcodes(2)
        for tag, start, end, their_start, their_end in group
        for left, right in zip_longest(ours[start:end], theirs[their_start:their_end], fillvalue="")
    ]
    return {
        "card": card_for(visit.world, state.page_id),
        "state": state,
        "stamp": state.stamp,
        "lines": lines,
    }


@route(blueprint, "/sync", right=Right.KEEP, method="POST")
def sync(visit: Visit) -> ResponseReturnValue:
    visit.campaign.wiki.loop.sync_now(accept_vanishing="accept_vanishing" in request.form)
    return redirect(urls.campaign_url("wiki"), 303)


@route(blueprint, "/sync", right=Right.KEEP, method="POST", api=True)
def sync_json(visit: Visit) -> ResponseReturnValue:
    """Sync once, and say what is left."""
    report = visit.campaign.wiki.loop.sync_now()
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
        job = _start(registry.parse(Connection, typed))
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
    found = _job(job_id)
    if found.error:
        return _connect_form(request.args.to_dict(), found.error)
    return render_template("wiki/connecting.html", job=found)


@blueprint.get("/api/jobs/<job_id>")
def job_json(job_id: str) -> ResponseReturnValue:
    """How far a job has come."""
    return json_reply(_job(job_id))


def _connect_form(typed: dict[str, str], error: str = "") -> str:
    existing = auth.library().find(typed.get("campaign", ""))
    return render_template("wiki/connect.html", model=Connection, typed=typed, error=error, existing=existing)


def _jobs() -> dict[str, Job]:
    jobs: dict[str, Job] = current_app.extensions.setdefault("jobs", {})
    return jobs


def _start(connection: Connection) -> Job:
    job = Job(connection.campaign.lower())
    if any(other.campaign == job.campaign and not other.finished for other in _jobs().values()):
        raise Refusal("busy", "This campaign is being connected already. Wait for that to end.")
    _jobs()[job.id] = job
    job.start(partial(connection.make, auth.library()))
    return job


def _job(job_id: str) -> Job:
    auth.require_host()
    if job_id not in _jobs():
        raise NotFound("Tablekeep was restarted meanwhile. Connect again: it carries on where it stopped.")
    return _jobs()[job_id]
