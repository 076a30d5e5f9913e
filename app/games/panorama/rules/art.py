"""The art set that everybody sees, and each participant's private tray of pictures ready to play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from pydantic import Field

from app.games.panorama.rules.record import ART_SET
from app.rules.gallery import Artwork, Gallery
from app.rules.inputs import Carried, Input, OptionalLine, OptionalName, OptionalText, Picture, Required
from app.rules.move import Action, Move
from app.rules.moves import elements
from app.rules.names import counted, fold
from app.rules.record import Markdown, P
from app.rules.refusal import NotFound
from app.rules.seat import Right
from app.rules.vault import Hidden
from app.rules.world import World, index

MOST_AT_ONCE = 500


@dataclass(frozen=True, kw_only=True)
class TrayPicture(Hidden):
    kind: ClassVar[str] = "tray-picture"

    picture: str
    credit: Markdown = ""


def _tray_key(move: Move, picture: str) -> str:
    return f"{fold(move.actor.name)}/{picture}"


@index(Gallery)
def _artworks(world: World, gallery: Gallery) -> Iterator[tuple[str, Artwork]]:
    for each in gallery.pictures:
        yield each.picture, each


def artwork(world: World, picture: str) -> Artwork | None:
    """What the art set says of a picture."""
    return next(iter(world.values(_artworks, picture)), None)


def art_set(world: World) -> Gallery:
    return world.find(ART_SET, Gallery) or Gallery(id=ART_SET, title="Art set")


class Pictured(elements.Pictured):
    """An action that brings a picture into play."""

    def taken_from_tray(self, move: Move) -> TrayPicture | None:
        if ready := move.vault.get(TrayPicture, "", _tray_key(move, self.picture)):
            move.discard(ready)
        return ready

    def presented(self, move: Move, page: P) -> P:
        """The page with its picture and that picture's credit. The picture leaves the actor's tray."""
        if not self.picture:
            move.refuse(
                "picture", "Everything in Panorama starts from a picture. Choose one.", field="picture"
            )
        known = (self, self.taken_from_tray(move), artwork(move.world, self.picture))
        credit = next((each.credit for each in known if each and each.credit), "")
        return replace(super().presented(move, page), picture_credit=credit)


class NewArtwork(Input):
    picture: Annotated[Picture, Required]
    title: OptionalName = ""
    artist: OptionalName = ""
    source: OptionalText = ""
    """Where it came from: an address, a book, a museum."""


class AddArt(Action):
    """Add pictures to the art set that the world is drawn from, or correct what it says of them."""

    action = "add-art"
    label = "Add to the art set"
    right = Right.TAKE_PART

    pictures: Annotated[list[NewArtwork], Field(min_length=1, max_length=MOST_AT_ONCE)]
    correcting: Annotated[bool, Carried] = False
    """A title, artist or source that is sent empty is cleared."""

    def play(self, move: Move) -> str:
        gallery = art_set(move.world)
        rows = {each.picture: each for each in gallery.pictures}
        known = dict(rows)
        for new in self.pictures:
            old = rows.get(new.picture, Artwork(picture=new.picture))
            said = new.model_dump(exclude_unset=True)
            # Bringing a picture again, with nothing to say of it, takes nothing away.
            rows[new.picture] = replace(old, **{k: v for k, v in said.items() if v or self.correcting})
        move.save(replace(gallery, pictures=tuple(rows.values())))
        return _told(
            move.actor.name, len(rows) - len(known), sum(rows[name] != known[name] for name in known)
        )


def _told(name: str, added: int, corrected: int) -> str:
    correction = f"corrected the details of {counted(corrected, 'picture')}"
    if added:
        addition = f"{name} added {counted(added, 'picture')} to the art set"
        return f"{addition}, and {correction}." if corrected else f"{addition}."
    return f"{name} {correction} in the art set." if corrected else "Nothing in the art set was changed."


class RemoveArt(Action):
    """Take a picture out of the art set. Pages that show it keep it."""

    action = "remove-art"
    label = "Remove from the art set"
    right = Right.KEEP

    picture: Annotated[Picture, Required]

    def play(self, move: Move) -> str:
        gallery = art_set(move.world)
        kept = tuple(each for each in gallery.pictures if each.picture != self.picture)
        if kept == gallery.pictures:
            raise NotFound("That picture is not in the art set.", field="picture")
        move.save(replace(gallery, pictures=kept))
        return f"{move.actor.name} took a picture out of the art set."


class AddToTray(Action):
    """Keep pictures ready to play, so that you need not search mid-game. Only you see your tray."""

    action = "add-to-tray"
    label = "Add to my tray"
    private = True

    pictures: Annotated[list[Annotated[Picture, Required]], Field(min_length=1, max_length=MOST_AT_ONCE)]
    credit: OptionalLine = ""
    """The artist, and where the pictures came from."""

    def play(self, move: Move) -> str:
        new = 0
        for picture in dict.fromkeys(self.pictures):
            key = _tray_key(move, picture)
            kept = move.vault.get(TrayPicture, "", key)
            credit = self.credit or (kept.credit if kept else "")
            move.hide(TrayPicture(key=key, owner=move.actor.name, picture=picture, credit=credit))
            new += not kept
        return f"Your tray has {counted(new, 'more picture')}." if new else "That was already in your tray."


class RemoveFromTray(Action):
    """Take a picture out of your tray."""

    action = "remove-from-tray"
    label = "Remove from my tray"
    private = True

    picture: Annotated[Picture, Required]

    def play(self, move: Move) -> str:
        ready = move.vault.get(TrayPicture, "", _tray_key(move, self.picture))
        if not ready:
            raise NotFound("That picture is not in your tray.", field="picture")
        move.discard(ready)
        return "The picture has left your tray."
