"""Backups, and the doctor's checks of a wiki."""

from functools import partial

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from app.campaign.actions import registry
from app.campaign.backups.backups import Backup, file_name
from app.campaign.backups.restoring import Restored, Restoring, restore
from app.campaign.pictures.pixels import MAX_BYTES
from app.campaign.wiki.connecting import Connection
from app.campaign.wiki.doctor import examine_address, examine_campaign
from app.rules.refusal import Refusal
from app.rules.seat import Right
from app.web.http import auth
from app.web.http.errors import status_of
from app.web.http.jobs import need_idle, start_job
from app.web.http.visit import Visit, json_reply, route

blueprint = Blueprint("upkeep", __name__)


@blueprint.get("/backups")
def backups() -> str:
    auth.require_host()
    return _backups_screen()


@blueprint.post("/backups/download")
def download() -> Response:
    auth.require_host()
    headers = {"Content-Disposition": f'attachment; filename="{file_name()}"'}
    return Response(Backup(auth.library().data), mimetype="application/zip", headers=headers)


@blueprint.post("/backups/restore")
def upload() -> ResponseReturnValue:
    auth.require_host()
    try:
        need_idle()
        if not (file := request.files.get("file")):
            raise Refusal("input", "Choose the backup's file.")
        return _backups_screen(restore(auth.library(), file.stream, replace="replace" in request.form))
    except Refusal as refusal:
        return _backups_screen(error=refusal.message), status_of(refusal)


@blueprint.post("/api/restore")
def restore_json() -> ResponseReturnValue:
    """Start restoring a backup. Follow the job at `/api/jobs/<id>`."""
    auth.require_host()
    restoring = registry.parse(Restoring, request.get_json(force=True))
    return json_reply(start_job("", partial(restoring.make, auth.library())), 202)


def _backups_screen(restored: Restored | None = None, error: str = "") -> str:
    names, most = auth.library().names(), MAX_BYTES // 10**6
    return render_template("upkeep/backups.html", names=names, most=most, restored=restored, error=error)


@blueprint.post("/api/doctor")
def address_doctor() -> ResponseReturnValue:
    """Test a wiki's address and an account on it, before connecting."""
    auth.require_host()
    return json_reply({"checks": examine_address(registry.parse(Connection, request.get_json(force=True)))})


@route(blueprint, "/doctor", right=Right.KEEP, method="POST")
def doctor(visit: Visit) -> str:
    return render_template("upkeep/doctor.html", checks=examine_campaign(visit.campaign))


@route(blueprint, "/doctor", right=Right.KEEP, method="POST", api=True)
def doctor_json(visit: Visit) -> ResponseReturnValue:
    """Test the campaign's wiki: its address, API, login, and the rights to edit and upload."""
    return json_reply({"checks": examine_campaign(visit.campaign)})
