"""Pictures that wait to be played: a seat's private tray, and the art set that everybody sees."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, request

from app.games.panorama.rules import art, seeding, table
from app.games.panorama.rules.art import TrayPicture
from app.rules.gallery import Gallery
from app.rules.refusal import NotFound
from app.rules.seat import Right
from app.web.http.visit import Data, Visit, screen
from app.web.screens.cards import paged

blueprint = Blueprint("panorama_trays", __name__)
_MOST_AT_HAND = 12


def tray_of(visit: Visit) -> list[str]:
    """The pictures in this seat's tray, the latest first."""
    return [each.picture for each in reversed(visit.vault.all(TrayPicture))]


def owes_seeds(visit: Visit) -> bool:
    return not table.seeded(visit.world) and visit.seat.name in seeding.seeds_missing(visit.world)


def at_hand(visit: Visit, given: Mapping[str, str]) -> Data:
    """The pictures that a form offers without a search. One's own tray is no use for another's move."""
    mine = visit.seat.is_(given.get("as") or visit.seat.name)
    tray, pictures = tray_of(visit) if mine else [], art.art_set(visit.world).pictures
    return {
        "tray": tray[:_MOST_AT_HAND],
        "tray_size": len(tray),
        "art_set": pictures[:_MOST_AT_HAND],
        "art_set_size": len(pictures),
    }


@screen(blueprint, "/tray", "panorama/tray.html", right=Right.PLAY, game="Panorama")
def tray(visit: Visit) -> Data:
    """The pictures that this seat keeps ready. Nobody else sees them."""
    return {"pictures": paged(tray_of(visit), 24), "owes_seeds": owes_seeds(visit)}


@screen(blueprint, "/art", "panorama/art.html", game="Panorama")
def art_set(visit: Visit) -> Data:
    """The art set."""
    return gallery_details(visit, art.art_set(visit.world))


def gallery_details(visit: Visit, gallery: Gallery) -> Data:
    return {"page": replace(gallery, pictures=()), "pictures": paged(gallery.pictures)}


@screen(blueprint, "/picture", "panorama/picture.html", game="Panorama")
def picture(visit: Visit) -> Data:
    """The picture called `name`, from the art set or this seat's tray, and the ways to play it."""
    name = request.args.get("name", "")
    artwork = art.artwork(visit.world, name)
    kept = next((each for each in visit.vault.all(TrayPicture) if each.picture == name), None)
    if not artwork and not kept:
        raise NotFound("That picture is neither in the art set nor in your tray. It may have been played.")
    return {"name": name, "artwork": artwork, "kept": kept, "owes_seeds": owes_seeds(visit)}
