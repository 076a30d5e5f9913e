"""Who a request comes from.

A browser signs in by opening a link, and then holds a signed cookie. A program sends the link's token as
`Authorization: Bearer`. The host may take any seat: in the cookie, or with the header `Tablekeep-Seat`.
Anybody else is a visitor, who may read some screens of a campaign if the host has made it public.
"""

import secrets
from dataclasses import replace
from urllib.parse import unquote

from flask import current_app, request, session
from werkzeug.exceptions import Unauthorized

from app.campaign.campaign import Campaign
from app.campaign.library import Library
from app.campaign.people.seats import digest, need_seat, seat_of
from app.rules.names import fold
from app.rules.record import Role
from app.rules.refusal import NotAllowed
from app.rules.seat import Seat

SEAT_HEADER = "Tablekeep-Seat"
VISITOR = Seat()
ANY_PLAYER = Seat(role=Role.PLAYER)
"""The GM, viewing as a player. Under their own name they would still see their tray and private moves."""
VISITORS_SCREENS = frozenset(
    {
        "/",
        "/<path:page_id>",
        "/page/<path:page_id>",
        "/pictures/<int:width>/<path:name>",
        "/more",
        "/poll",
        "/search",
        "/suggest",
        "/pick",
        "/gallery",
        "/web",
        "/chain",
        "/mysteries",
        "/experts",
        "/sessions",
        "/seats",
        "/setup",
        "/art",
        "/picture",
        "/seeds",
        "/factions",
        "/points",
        "/trait",
        "/table",
        "/city",
        "/connection",
    }
)
"""The story, and nothing of how it is kept. A new screen is closed to visitors until it is listed here."""


class SignedOut(Unauthorized):
    description = "Open your invite link to sit down. If you have none or it stopped working, ask your host."


def library() -> Library:
    found: Library = current_app.extensions["library"]
    return found


def bearer_token() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def is_host() -> bool:
    token = bearer_token()
    return bool(session.get("host")) if token is None else library().key.accepts(token)


def require_host() -> None:
    if is_host():
        return
    if session.get("tokens") and bearer_token() is None:
        raise NotAllowed("Only the host may do this.")
    raise SignedOut("Open the host's link, which `tablekeep serve` prints when it starts.")


def seat_at(name: str) -> tuple[Campaign, Seat]:
    """To anyone without a seat, a campaign that exists looks the same as one that does not."""
    campaign = library().find(name)
    seat = campaign and seat_in(campaign)
    if campaign and seat:
        # A forgotten tab lets the wiki rest.
        if seat != VISITOR and request.headers.get("Tablekeep-Unwatched") != "hidden":
            campaign.wiki.touch()
        return campaign, seat
    if is_host():
        raise library().missing(name)
    raise SignedOut


def sign_in_host() -> None:
    _keep("host", True)


def sign_out() -> None:
    """Every copy of this browser's cookie stops working."""
    if session.get("host") or session.get("tokens"):
        library().key.signed_out.add(_browser())
    session.clear()


def forget_signed_out() -> None:
    if session and _browser() in library().key.signed_out:
        session.clear()


def _browser() -> str:
    """A cookie from before they had ids is known by what it opens."""
    found: str = session.get("browser") or digest(repr([session.get("host"), session.get("tokens")]))
    return found


def _keep(key: str, value: object) -> None:
    signed_in = session.get("host") or session.get("tokens")
    session["browser"] = _browser() if signed_in else secrets.token_hex(12)
    session[key] = value
    session.pop("toast", None)  # It was for whoever sat here before.
    session.permanent = True


def viewing_as_player(campaign: Campaign) -> bool:
    return bearer_token() is None and bool(recalled("as_player", campaign))


def recalled(what: str, campaign: Campaign) -> str:
    value: str = session.get(what, {}).get(campaign.name, "")
    return value


def remember(what: str, campaign: Campaign, value: str) -> None:
    """Keep something about one campaign in this browser's cookie. An empty value forgets it."""
    kept = {**session.get(what, {}), campaign.name: value}
    _keep(what, {name: each for name, each in kept.items() if each})


def sitting(campaign: Campaign) -> str:
    """The name that the host's seat has now."""
    name = recalled("sitting", campaign)
    if name and not campaign.start.participant(name):
        for _, names in campaign.history.renames_since(0):
            name = names.get(fold(name), name)
    return name


def seat_in(campaign: Campaign) -> Seat | None:
    token, start = bearer_token(), campaign.start
    if not is_host():
        seat = campaign.seats.holder(start, recalled("tokens", campaign) if token is None else digest(token))
        if not seat and token is None and campaign.seats.public:
            return VISITOR
    elif token is None:
        seat = replace(seat_of(start, sitting(campaign)) or Seat(), host=True)
    elif name := unquote(request.headers.get(SEAT_HEADER, "")):
        seat = replace(need_seat(start, name), host=True)
    else:
        seat = Seat(host=True)
    if seat and seat.gm and viewing_as_player(campaign):
        return ANY_PLAYER
    return seat
