"""Adopting a group's wiki or folder: where it is, what Tablekeep would make of it, and the campaign."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from app.campaign.actions import registry
from app.campaign.adopting.proposal import EXAMPLES, Choices, Proposal, shown_name
from app.campaign.adopting.requests import FolderToImport, WikiToAdopt
from app.campaign.adopting.sorts import Sort
from app.campaign.campaign import Campaign
from app.campaign.jobs import Job
from app.campaign.people.founding import Founding
from app.campaign.search.searching import start_model
from app.campaign.wiki.taking_up import forget_old_surveys
from app.rules.names import fold
from app.rules.refusal import NotFound, Refusal
from app.rules.seat import Right
from app.web.http import auth
from app.web.http.errors import status_of
from app.web.http.jobs import find_job, start_job
from app.web.http.visit import Visit, json_reply, route
from wiki_sync.replica import Progress
from wiki_sync.sync import PICTURES_STAGE

blueprint = Blueprint("adopting", __name__)
SURVEYS_KEPT = 4
"""Each holds all of a wiki's text."""
PAGES_OFFERED = 400
"""On one screen, beside those that are searched for."""
_NOT_KEPT = (
    "That survey was cancelled, or Tablekeep was restarted. Give the same address and name again, "
    "and one that was interrupted carries on."
)


@dataclass
class Adoption:
    """One survey, and what has come of it."""

    asked: WikiToAdopt | FolderToImport
    typed: Mapping[str, str]
    """The last form, without its password, to show again after an error."""
    proposal: Proposal | None = None
    job: Job | None = None
    """The survey, and then the work of adopting."""
    campaign: Campaign | None = None
    confirmed: bool = False


@blueprint.record_once
def _tidy(state: BlueprintSetupState) -> None:
    forget_old_surveys(state.app.extensions["library"])


@blueprint.route("/adopt", methods=["GET", "POST"])
def adopt() -> ResponseReturnValue:
    auth.require_host()
    model = FolderToImport if "folder" in request.values else WikiToAdopt
    typed = {name: request.values[name] for name in model.model_fields if name in request.values}
    if request.method == "GET":
        return _address_form(typed)
    try:
        job = _survey(cast(WikiToAdopt | FolderToImport, registry.parse(model, typed)), typed)
    except Refusal as refusal:
        return _address_form(typed, refusal.message), status_of(refusal)
    return redirect(url_for("adopting.survey", job_id=job.id), 303)


@blueprint.route("/adopt/<job_id>", methods=["GET", "POST"])
def survey(job_id: str) -> ResponseReturnValue:
    auth.require_host()
    if job_id not in _adoptions():
        return _address_form({}, _NOT_KEPT), 404
    adoption = _find(job_id)
    job, proposal = adoption.job, adoption.proposal
    assert job
    if campaign := adoption.campaign:
        if campaign.start.record_keeper:
            auth.remember("sitting", campaign, campaign.start.record_keeper)
        return redirect(url_for("home.home", campaign=campaign.name), 303)
    if not job.finished:
        browsable = job.stage == PICTURES_STAGE
        return render_template(
            "adopting/working.html", job=job, confirmed=adoption.confirmed, browsable=browsable
        )
    if not proposal:
        return _address_form(adoption.typed, job.error)
    if request.method == "GET":
        return _proposal_form(
            proposal, adoption.typed if adoption.confirmed else {}, job.error or proposal.problem
        )
    typed = request.form.to_dict()
    if "cancel" in typed:
        proposal.discard()
        del _adoptions()[job_id]
        return redirect(url_for("host.welcome"), 303)
    if "search" in typed:
        return _proposal_form(proposal, typed)
    try:
        _confirm(adoption, _choices(typed))
    except Refusal as refusal:
        return _proposal_form(proposal, typed, refusal.message), status_of(refusal)
    adoption.typed = typed
    return redirect(url_for("adopting.survey", job_id=job_id), 303)


@blueprint.post("/api/adopt")
def survey_json() -> ResponseReturnValue:
    """Start surveying a wiki. Follow the job at `/api/jobs/<id>`: its result is the proposal."""
    auth.require_host()
    return json_reply(_survey(registry.parse(WikiToAdopt, request.get_json(force=True)), {}), 202)


@blueprint.post("/api/adopt/<job_id>")
def adopt_json(job_id: str) -> ResponseReturnValue:
    """Adopt what a survey proposed, with any changes. Follow the new job at `/api/jobs/<id>`."""
    adoption = _find(job_id)
    return json_reply(_confirm(adoption, registry.parse(Choices, request.get_json(force=True))), 202)


@blueprint.post("/api/import")
def import_folder() -> ResponseReturnValue:
    """Copy a folder in as a campaign: Tablekeep's own pages, its export, or any Markdown."""
    auth.require_host()
    asked = registry.parse(FolderToImport, request.get_json(force=True))
    _start_model()
    found = asked.survey(auth.library(), _unwatched)
    if isinstance(found, Campaign):
        return json_reply(_brought(found), 201)
    found.check(asked.choices)
    return json_reply({**found.summary(), **_brought(found.adopt(asked.choices, _unwatched))}, 201)


def _unwatched(stage: str, done: int, total: int) -> None:
    return


def _brought(campaign: Campaign) -> dict[str, object]:
    with campaign.lock:
        start = campaign.start
        return {"campaign": campaign.name, "pages": len(campaign.world), "game": start.game, "gm": start.gm}


def _adoptions() -> dict[str, Adoption]:
    adoptions: dict[str, Adoption] = current_app.extensions.setdefault("adoptions", {})
    return adoptions


def _find(job_id: str) -> Adoption:
    find_job(job_id)
    if job_id not in _adoptions():
        raise NotFound(_NOT_KEPT)
    return _adoptions()[job_id]


def _start_model() -> None:
    """A server has started it already, but a command that runs without one has not."""
    if current_app.extensions["settings"].meaning:
        start_model()


def _survey(asked: WikiToAdopt | FolderToImport, typed: Mapping[str, str]) -> Job:
    _start_model()
    library, adoptions = auth.library(), _adoptions()
    adoption = Adoption(asked, {name: value for name, value in typed.items() if name != "password"})

    def work(progress: Progress) -> object:
        found = asked.survey(library, progress)
        if isinstance(found, Campaign):
            adoption.campaign = found
            return _brought(found)
        adoption.proposal = found
        return {"campaign": asked.name, **found.summary()}

    job = adoption.job = start_job(asked.name, work)
    adoptions[job.id] = adoption
    for old in list(adoptions)[:-SURVEYS_KEPT]:
        del adoptions[old]
    return job


def _confirm(adoption: Adoption, choices: Choices) -> Job:
    if not (proposal := adoption.proposal):
        done = (
            "was adopted already" if adoption.campaign else "has no proposal: it failed, or is still running"
        )
        raise Refusal("survey", f"This survey {done}.")
    proposal.check(choices)

    def work(progress: Progress) -> object:
        adoption.campaign, adoption.proposal = (campaign := proposal.adopt(choices, progress)), None
        return _brought(campaign)

    adoption.job, adoption.confirmed = start_job(adoption.asked.name, work), True
    return adoption.job


def _choices(typed: Mapping[str, str]) -> Choices:
    def marked(mark: str) -> dict[str, str]:
        return {
            name.removeprefix(mark): value for name, value in typed.items() if name.startswith(mark) and value
        }

    table = {name: typed[name] for name in ("game", "gm", "players", "you") if name in typed}
    choices = registry.parse(Choices, {**table, "rows": marked("row:"), "pages": marked("page:")})
    # On a form, an empty list of players means none, and not the ones that were proposed.
    return choices.model_copy(update={"players": choices.players or ""})


def _address_form(typed: Mapping[str, str], error: str = "") -> str:
    model = FolderToImport if "folder" in typed else WikiToAdopt
    return render_template("adopting/address.html", model=model, typed=typed, error=error)


def _proposal_form(proposal: Proposal, typed: Mapping[str, str], error: str = "") -> str:
    """Too many pages for one screen are offered by search. One that was changed stays in sight."""
    roster, sought = proposal.roster, fold(typed.get("find", "").replace("_", " "))
    typed = {"game": proposal.game, "gm": roster.gm, "players": ", ".join(roster.players), **typed}
    total = sum(len(row.titles) for row in proposal.rows)
    most = total if total <= PAGES_OFFERED else max(PAGES_OFFERED // len(proposal.rows), EXAMPLES)
    offered = []
    for row in proposal.rows:
        found = [title for title in row.titles if sought in fold(title.replace("_", " "))][:most]
        offered.append(list(dict.fromkeys([*(t for t in row.titles if typed.get(f"page:{t}")), *found])))
    return render_template(
        "adopting/proposal.html",
        proposal=proposal,
        offered=offered,
        total=total,
        searchable=most < total,
        sorts=list(Sort),
        model=Founding,
        typed=typed,
        error=error,
        shown_name=shown_name,
        examples=EXAMPLES,
    )


@route(blueprint, "/pages", right=Right.READ, api=True)
def pages_json(visit: Visit) -> ResponseReturnValue:
    """Every page, with its kind, its title on the wiki and the pages that it links to."""
    with visit.campaign.lock:
        world, naming = visit.world, visit.campaign.markup.naming
        pages = [
            {
                "page": page.id,
                "title": page.name,
                "kind": page.kind,
                "wiki_title": naming.title(page.id),
                "links": [target for target in page.links if world.page(target)],
            }
            for page in sorted(world, key=lambda page: page.id)
        ]
    return json_reply({"pages": pages})
