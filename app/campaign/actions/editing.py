"""Editing a page's words in the app. What others changed while one typed is merged in, as on the wiki."""

import hashlib
from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, Field

from app.campaign.actions.markup_moves import play_edit
from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.people import start_page
from app.campaign.pictures.store import Pictures
from app.pages.typed_prose import by_name, write_typed
from app.pages.whole_prose import open_prose, save_prose
from app.rules.common.tending import called
from app.rules.inputs import Carried, OptionalLine, OptionalName, PageId, Picture, Prose, Required, control
from app.rules.names import listed
from app.rules.record import Page, Start
from app.rules.refusal import NotAllowed, Refusal, Stale
from app.rules.seat import Right, Seat
from wiki_sync.merge import Conflict

MOST_SOURCE = 1_000_000
_MOST_TOLD = 3
Source = Annotated[
    str,
    Field(max_length=MOST_SOURCE),
    AfterValidator(lambda text: text.replace("\r\n", "\n") if text.strip() else ""),
    Required,
    control("source"),
]
"""A whole page in the wiki's own markup."""


def fingerprint(text: str) -> str:
    """Stands for a page's text in a form."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def need_right_to_edit(seat: Seat) -> None:
    if not (seat.may(Right.PLAY) or seat.may(Right.KEEP)):
        raise NotAllowed(f"Only {Right.PLAY} may do this.")


class Edit(TextAction):
    """It makes a new text of a page, which counts as the moves that it amounts to."""

    page: PageId
    was: Annotated[OptionalName | None, Carried] = None
    """The fingerprint of the text that the editing began from."""

    def edited(self, move: LiveMove, page_id: str, base: str) -> str:
        raise NotImplementedError

    def told(self, move: LiveMove, before: Page, after: Page) -> str:
        if after.title != before.title:
            return f"{move.who} edited {before.name}, which is now called {after.name}."
        return f"{move.who} edited {before.name}."

    def run(self, move: LiveMove) -> str:
        record = move.record
        page = move.world.page(self.page) or move.world.need(self.page, Page, "page")
        base = now = record.backstage.text(page.id) or ""
        again = "Yours is still here: send it again to put it in place of theirs."
        if self.was not in (None, "", fingerprint(now)):
            earlier = [text for text in record.history.recent_texts(page.id) if fingerprint(text) == self.was]
            if not earlier:
                raise Stale(f"Somebody changed {page.name} while you typed. {again}")
            base = earlier[0]
        try:
            text = record.codec.merge(page.id, base, self.edited(move, page.id, base), now)
        except Conflict as conflict:
            raise Stale(f"Somebody also changed {listed(conflict.keys)} while you typed. {again}") from None
        move.texts[page.id] = text
        typed = record.codec.read(page.id, text)
        return " ".join([self.told(move, page, typed), *self.play_as_moves(move, page, typed)[:_MOST_TOLD]])

    def play_as_moves(self, move: LiveMove, before: Page, typed: Page) -> list[str]:
        if isinstance(before, Start) and start_page.locks_out(before, typed):
            raise Refusal(
                "roster", "The list of participants could not be read from this. Keep it as it was."
            )
        return play_edit(move, before, typed)


class Describe(Edit):
    """Write or change a page's description."""

    action = "describe"
    label = "Edit the description"

    text: Prose = ""

    def edited(self, move: LiveMove, page_id: str, base: str) -> str:
        if "text" not in self.model_fields_set:  # A form sends only what was touched.
            return base
        codec = move.record.codec
        return write_typed(codec, move.world, replace(codec.read(page_id, base), description=self.text), base)


class EditPage(Edit):
    """Change a page's name, picture and prose at once. What you leave out stays as it is."""

    action = "edit-page"
    label = "Edit a page"
    right = Right.READ

    title: Annotated[OptionalName | None, Field(title="Name")] = None
    """Links keep working, and search still finds the old name."""
    text: Prose | None = None
    """The description, and then every section that no rule reads."""
    picture: Picture | None = None
    credit: OptionalLine | None = None
    """The artist, and where the picture came from."""

    def edited(self, move: LiveMove, page_id: str, base: str) -> str:
        need_right_to_edit(move.actor)
        codec, text = move.record.codec, base
        was = codec.read(page_id, base)
        if self.text is not None and self.text != open_prose(codec, page_id, base):
            text = save_prose(codec, page_id, base, self.text, by_name(move.world, was.links))
        page = codec.read(page_id, text)
        if self.title is not None and self.title != was.title:
            if not self.title:
                raise Refusal("input", "Fill in “Name” first.", field="title")
            page = called(page, self.title)
        if self.picture is not None and self.picture != was.picture:
            if self.picture and not Pictures(move.record.folder / "pictures").has(self.picture):
                raise Refusal("picture", f"No picture “{self.picture}” has been uploaded.", field="picture")
            page = replace(page, picture=self.picture)
        if self.credit is not None and self.credit != was.picture_credit:
            page = replace(page, picture_credit=self.credit)
        return codec.write(page, text)


class EditSource(Edit):
    """Edit a whole page in the wiki's own markup. It counts as the moves that it amounts to."""

    action = "edit-source"
    label = "Edit as wiki markup"
    right = Right.READ

    text: Source

    def edited(self, move: LiveMove, page_id: str, base: str) -> str:
        need_right_to_edit(move.actor)
        return self.text.replace("\n", "\r\n") if "\r\n" in base else self.text


ACTIONS = (Describe, EditPage, EditSource)
