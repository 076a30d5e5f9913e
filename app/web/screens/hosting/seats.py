"""The roster, and the links that seat people."""

from urllib.parse import urlsplit

import segno
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from app.campaign.actions import registry
from app.campaign.people import closed, start_page
from app.campaign.people.seats import digest, need_seat
from app.rules import credits
from app.rules.inputs import Input, Person
from app.rules.names import same
from app.rules.record import Page, Participant
from app.rules.refusal import Refusal
from app.rules.seat import Right
from app.web.http import auth, urls
from app.web.http.visit import Data, Visit, current_visit, json_reply, route, screen
from app.web.screens.cards import card_for

blueprint = Blueprint("seats", __name__)


class Invitation(Input):
    name: Person
    replace: bool = False
    """End the seat's earlier links."""


class Reading(Input):
    public: bool
    """Let anybody who can reach the server read the campaign's pages."""
    anyway: bool = False
    """Even though the wiki lets nobody read them without an account."""


@blueprint.app_template_global()
def owner_of(page: Page) -> str:
    with (visit := current_visit()).campaign.lock:
        return credits.owner_of(visit.world, page)


@screen(blueprint, "/seats", "seats.html")
def seats(visit: Visit) -> Data:
    """The participants, in the order of play."""
    holders = [] if visit.visitor else visit.campaign.seats.holders(visit.start)

    def row(participant: Participant) -> Data:
        seat = need_seat(visit.start, participant.name)
        links = [holder for holder in holders if holder.is_(seat.name)]
        return {
            "name": seat.name,
            "role": seat.role,
            "keeper": seat.keeper,
            "plays": participant.plays and card_for(visit.world, participant.plays),
            "links": len(links),
            "link_ids": " ".join(visit.campaign.seats.links(seat.name)) if visit.seat.host else "",
            "outranks_links": bool(links) and seat not in links,
        }

    return {
        "seats": [row(participant) for participant in visit.start.participants],
        "former": [name for name in visit.start.former if visit.start.has_left(name)],
        "held": start_page.is_held(visit.start),
        "opened": visit.seat.host and visit.start.participant(request.args.get("link", "")),
        "public_url": urls.for_phones(urls.campaign_url()) if visit.campaign.seats.public else None,
        "private_wiki": visit.seat.host and closed.wiki_is_private(visit.campaign.record),
        "doubts": closed.doubts(visit.campaign.record) if visit.seat.gm or visit.seat.host else None,
    }


@route(blueprint, "/public", right=Right.HOST, method="POST")
def public(visit: Visit) -> ResponseReturnValue:
    _set_public(visit, Reading(public="public" in request.form, anyway="anyway" in request.form))
    return redirect(urls.campaign_url("seats") + "#public", 303)


@route(blueprint, "/public", right=Right.HOST, method="POST", api=True)
def public_json(visit: Visit) -> ResponseReturnValue:
    """Open the campaign for public reading, or close it."""
    asked = registry.parse(Reading, request.get_json(force=True))
    _set_public(visit, asked)
    return json_reply({"public": asked.public})


@route(blueprint, "/invite", right=Right.HOST, method="POST")
def invite(visit: Visit) -> str:
    typed = {name: request.form[name] for name in Invitation.model_fields if name in request.form}
    # The form names the links that it ends, so sending it again spares the one that it gave.
    link = _invite(visit, typed, request.form["ending"].split() if "ending" in request.form else None)
    qr = segno.make(link["url"]).svg_inline(omitsize=True, light="#fff", border=3)
    seated = [visit.seat, *visit.campaign.seats.holders(visit.start)]
    waiting = [name for name in visit.start.named() if not any(seat.is_(name) for seat in seated)]
    return render_template("invite.html", **link, qr=Markup(qr), waiting=waiting)


@route(blueprint, "/invite", right=Right.HOST, method="POST", api=True)
def invite_json(visit: Visit) -> ResponseReturnValue:
    """A new link and token for the seat `name`. With `replace`, its earlier ones stop working."""
    return json_reply(_invite(visit, request.get_json(force=True)))


@blueprint.get("/join/<campaign>/<token>")
def join(campaign: str, token: str) -> ResponseReturnValue:
    """Trade an invite link for a cookie, and get its token out of the address bar."""
    joined = auth.library().find(campaign)
    seat = joined and joined.seats.holder(joined.start, digest(token))
    if not (joined and seat):
        raise auth.SignedOut("This link has been replaced, or is not whole. Ask your host for a new one.")
    if auth.is_host() and not same(auth.sitting(joined), seat.name):
        return redirect(url_for("seats.seats", campaign=campaign, link=seat.name), 303)
    auth.remember("tokens", joined, digest(token))
    auth.remember("as_player", joined, "")
    return redirect(url_for("home.home", campaign=campaign), 303)


@route(blueprint, "/sit", right=Right.HOST, method="POST")
def sit(visit: Visit) -> ResponseReturnValue:
    auth.remember("sitting", visit.campaign, need_seat(visit.start, request.form["name"]).name)
    return redirect(urls.local(request.form.get("next", "")) or urls.campaign_url(), 303)


@route(blueprint, "/view-as", right=Right.READ, method="POST")
def view_as(visit: Visit) -> ResponseReturnValue:
    auth.remember("as_player", visit.campaign, "yes" if visit.seat.gm and "player" in request.form else "")
    return redirect(urls.local(request.form.get("next", "")) or urls.campaign_url(), 303)


def _set_public(visit: Visit, asked: Reading) -> None:
    if asked.public and not asked.anyway and closed.wiki_is_private(visit.campaign.record):
        raise Refusal(
            "private-wiki",
            "The wiki lets nobody read these pages without an account, and this would let anybody. "
            "If that is meant, send it again with “anyway”.",
            field="anyway",
        )
    visit.campaign.seats.set_public(asked.public)
    visit.campaign.record.changed()


def _invite(visit: Visit, values: Data, ending: list[str] | None = None) -> Data:
    asked = registry.parse(Invitation, values)
    seat = need_seat(visit.start, asked.name)
    if asked.replace:
        visit.campaign.seats.revoke(seat.name, ending)
    token = visit.campaign.seats.invite(seat)
    url = urls.for_phones(url_for("seats.join", campaign=visit.campaign.name, token=token))
    only_here = urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")
    return {"name": seat.name, "url": url, "token": token, "only_here": only_here}
