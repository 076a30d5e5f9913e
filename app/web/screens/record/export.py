"""The campaign as a folder of Markdown."""

from functools import partial
from pathlib import Path

from flask import Blueprint, Response, current_app, request
from flask.typing import ResponseReturnValue

from app.campaign.actions import registry
from app.campaign.backups import export
from app.campaign.jobs import Job
from app.rules.inputs import Input
from app.rules.seat import Right
from app.web.http.downloads import send_zip
from app.web.http.visit import Data, Visit, json_reply, route, screen

blueprint = Blueprint("export", __name__)


class Destination(Input):
    folder: Path
    """A new or empty folder on the server's machine."""


@screen(blueprint, "/export", "export.html")
def offer(visit: Visit) -> Data:
    """How many pages an export would hold."""
    return {"pages": len(visit.world)}


@route(blueprint, "/export.zip", right=Right.READ)
def download(visit: Visit) -> Response:
    """The export as a zip."""
    name = visit.campaign.name
    return send_zip(partial(export.zipped, visit.campaign), f"{name}.zip", who=(name, visit.seat))


@route(blueprint, "/export", right=Right.HOST, method="POST", api=True)
def to_folder(visit: Visit) -> ResponseReturnValue:
    """Start writing the export to `folder`. Follow the job at `/api/jobs/<id>`."""
    folder = registry.parse(Destination, request.get_json(force=True)).folder
    export.need_empty(folder)
    job = Job(campaign="")  # It only reads, so it keeps no other job waiting.
    current_app.extensions.setdefault("jobs", {})[job.id] = job
    job.start(partial(export.to_folder, visit.campaign, folder))
    return json_reply(job, 202)
