"""The sample campaigns."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from app.demo import open_samples, sample_of
from app.web.http import auth

blueprint = Blueprint("demo", __name__)
blueprint.add_app_template_global(sample_of)


@blueprint.post("/demo")
def open_demo() -> ResponseReturnValue:
    auth.require_host()
    samples = open_samples(auth.library())
    for campaign in samples:
        auth.remember("sitting", campaign, campaign.start.record_keeper)
    return redirect(url_for("home.home", campaign=samples[0].name), 303)
