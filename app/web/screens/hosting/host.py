"""Outside any campaign: signing in and out, the list of campaigns, and starting one."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.campaign.actions import registry
from app.campaign.people.founding import Founding
from app.rules.refusal import Refusal
from app.web.http import auth, urls
from app.web.http.errors import status_of
from app.web.http.visit import json_reply
from app.web.screens.cards import Card

blueprint = Blueprint("host", __name__)


@blueprint.get("/host/<token>")
def sign_in(token: str) -> ResponseReturnValue:
    if not auth.library().key.accepts(token):
        raise auth.SignedOut("This sign-in link is too old. Run `tablekeep signin` for a new one.")
    auth.sign_in_host()
    return redirect(url_for("host.welcome"), 303)


@blueprint.post("/api/signin")
def sign_in_link() -> ResponseReturnValue:
    """A fresh sign-in link for the host."""
    auth.require_host()
    return json_reply({"url": urls.for_phones(url_for("host.sign_in", token=auth.library().key.token()))})


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    auth.sign_out()
    return redirect(url_for("host.welcome"), 303)


@blueprint.get("/")
def welcome() -> str:
    campaigns, host = _campaigns(), auth.is_host()
    damaged = list(auth.library().damaged.values()) if host else []
    return render_template("welcome.html", campaigns=campaigns, host=host, damaged=damaged)


@blueprint.get("/api/campaigns")
def campaigns() -> ResponseReturnValue:
    """The campaigns that the caller may open."""
    return json_reply({"campaigns": _campaigns()})


@blueprint.route("/new", methods=["GET", "POST"])
def new_campaign() -> ResponseReturnValue:
    auth.require_host()
    typed = {name: request.form[name] for name in Founding.model_fields if name in request.form}
    if request.method == "GET":
        return render_template("new.html", model=Founding, typed=typed, refusal=None)
    try:
        campaign = auth.library().found(registry.parse(Founding, typed))
    except Refusal as refusal:
        return render_template("new.html", model=Founding, typed=typed, refusal=refusal), status_of(refusal)
    auth.remember("sitting", campaign, campaign.start.record_keeper)
    return redirect(url_for("seats.seats", campaign=campaign.name), 303)


@blueprint.post("/api/campaigns")
def new_campaign_json() -> ResponseReturnValue:
    """Start a campaign."""
    auth.require_host()
    campaign = auth.library().found(registry.parse(Founding, request.get_json(force=True)))
    return json_reply({"campaign": campaign.name}, 201)


def _campaigns() -> list[Card]:
    starts = [(each.name, each.start) for each in auth.library().campaigns() if auth.seat_in(each)]
    if not (starts or auth.is_host()):
        raise auth.SignedOut(
            "To play, open your invite link. To host, open the link that Tablekeep printed when it started."
        )
    return [Card(name, start.title or name, "campaign", start.picture, start.game) for name, start in starts]
