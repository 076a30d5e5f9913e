"""Backups, and the doctor's checks of a wiki."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.campaign.actions import registry
from app.campaign.backups.backups import Backup, file_name
from app.campaign.backups.restoring import Restored, Restoring, campaigns_in, restore
from app.campaign.pictures.pixels import MAX_BYTES
from app.campaign.storage.data_folder import CannotOpen
from app.campaign.wiki.connecting import Connection
from app.campaign.wiki.doctor import examine_address, examine_campaign
from app.rules.refusal import Refusal
from app.rules.seat import Right
from app.web.http import auth
from app.web.http.downloads import send_zip
from app.web.http.errors import status_of
from app.web.http.jobs import need_idle, start_job
from app.web.http.visit import Visit, json_reply, route
from wiki_sync import durable

blueprint = Blueprint("upkeep", __name__)
_HELD = "uploaded-{}.zip"


@blueprint.get("/backups")
def backups() -> str:
    auth.require_host()
    return _backups_screen()


@blueprint.post("/backups/download")
def download() -> ResponseReturnValue:
    auth.require_host()
    names = request.form.getlist("campaign")

    def pack() -> Iterator[bytes]:
        with closing(Backup(auth.library().data, names)) as backup:
            if backup.left_out:  # A download has nowhere to say what it lacks.
                raise CannotOpen(f"{' '.join(backup.left_out.values())} Download the others one by one.")
            yield from backup

    try:
        return send_zip(pack, file_name(names), who="backup")
    except CannotOpen as error:
        return _backups_screen(error=str(error)), 422


@blueprint.post("/backups/restore")
def upload() -> ResponseReturnValue:
    """A backup of several campaigns is held while the host chooses among them."""
    auth.require_host()
    try:
        need_idle()
        if not (file := request.files.get("file")):
            raise Refusal("input", "Choose the backup's file.")
        if len(names := campaigns_in(file.stream)) == 1:
            return _backups_screen(restore(auth.library(), file.stream, replace="replace" in request.form))
        file.stream.seek(0)
        for earlier in auth.library().data.glob(_HELD.format("*")):
            earlier.unlink(missing_ok=True)
        held = secrets.token_hex(8)
        durable.write(_held_file(held), file.stream, private=True)
        return _backups_screen(held=held, offered=names)
    except Refusal as refusal:
        return _backups_screen(error=refusal.message), status_of(refusal)


@blueprint.post("/backups/restore/<held>")
def choose(held: str) -> ResponseReturnValue:
    auth.require_host()
    if not (held.isalnum() and _held_file(held).is_file()):
        return _backups_screen(error="That backup is no longer here. Choose its file again."), 404
    with _held_file(held).open("rb") as file:
        offered = campaigns_in(file)
        try:
            need_idle()
            if not (names := request.form.getlist("campaign")):
                raise Refusal("input", "Tick at least one campaign.")
            restored = restore(auth.library(), file, names, replace="replace" in request.form)
        except Refusal as refusal:
            return _backups_screen(error=refusal.message, held=held, offered=offered), status_of(refusal)
    _held_file(held).unlink()
    return _backups_screen(restored)


def _held_file(held: str) -> Path:
    return auth.library().data / _HELD.format(held)


@blueprint.post("/api/restore")
def restore_json() -> ResponseReturnValue:
    """Start restoring a backup. Follow the job at `/api/jobs/<id>`."""
    auth.require_host()
    restoring = registry.parse(Restoring, request.get_json(force=True))
    return json_reply(start_job("", partial(restoring.make, auth.library())), 202)


def _backups_screen(
    restored: Restored | None = None, error: str = "", held: str = "", offered: Sequence[str] = ()
) -> str:
    return render_template(
        "upkeep/backups.html",
        names=auth.library().names(),
        most=MAX_BYTES // 10**6,
        restored=restored,
        error=error,
        held=held,
        offered=offered,
    )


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
