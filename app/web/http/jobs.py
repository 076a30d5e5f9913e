"""Starting the host's long work, and finding it again."""

from collections.abc import Callable

from flask import current_app

from app.campaign.jobs import Job
from app.rules.refusal import NotFound, Refusal
from app.web.http import auth
from wiki_sync.replica import Progress


def start_job(campaign: str, work: Callable[[Progress], object]) -> Job:
    """With no campaign, the work may touch any."""
    need_idle(campaign)
    job = Job(campaign)
    _jobs()[job.id] = job
    job.start(work)
    return job


def need_idle(campaign: str = "") -> None:
    for other in list(_jobs().values()):
        if not other.finished and (not campaign or other.campaign in ("", campaign)):
            doing = f"{other.campaign} is being connected" if other.campaign else "A backup is being restored"
            raise Refusal("busy", f"{doing} just now. Wait for that to end.")


def find_job(job_id: str) -> Job:
    auth.require_host()
    if job_id not in _jobs():
        raise NotFound("Tablekeep was restarted meanwhile. Start again: it carries on where it stopped.")
    return _jobs()[job_id]


def _jobs() -> dict[str, Job]:
    jobs: dict[str, Job] = current_app.extensions.setdefault("jobs", {})
    return jobs
