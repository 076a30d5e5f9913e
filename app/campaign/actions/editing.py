"""Editing a page's words in the app. What others changed while one typed is merged in, as on the wiki."""

import hashlib
from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, Field

from app.campaign.actions.markup_moves import play_edit
from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.people import start_page
from app.rules.inputs import Carried, OptionalName, PageId, Prose, Required, control
from app.rules.names import listed
from app.rules.record import Page, Start
from app.rules.refusal import NotAllowed, Refusal, Stale
from app.rules.seat import Right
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


class _Edit(TextAction):
    page: PageId
    was: Annotated[OptionalName | None, Carried] = None
    """The fingerprint of the text that the editing began from."""

    def edited(self, move: LiveMove, page_id: str, base: str) -> str:
        raise NotImplementedError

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
        told = self.play_as_moves(move, page, record.codec.read(page.id, text))
        return " ".join([f"{move.who} edited {page.name}.", *told[:_MOST_TOLD]])

    def play_as_moves(self, move: LiveMove, before: Page, typed: Page) -> list[str]:
        if isinstance(before, Start) and start_page.locks_out(before, typed):
            raise Refusal(
                "roster", "The list of participants could not be read from this. Keep it as it was."
            )
        return play_edit(move, before, typed)


class Describe(_Edit):
    """Write or change a page's description."""

    action = "describe"
    label = "Edit the description"

    text: Prose = ""

    def edited(self, move: LiveMove, page_id: str, base: str) -> str:
        if "text" not in self.model_fields_set:  # A form sends only what was touched.
            return base
        codec = move.record.codec
        return codec.write(replace(codec.read(page_id, base), description=self.text), base)


class EditSource(_Edit):
    """Edit a whole page in the wiki's own markup. It counts as the moves that it amounts to."""

    action = "edit-source"
    label = "Edit as wiki markup"
    right = Right.READ

    text: Source

    def edited(self, move: LiveMove, page_id: str, base: str) -> str:
        if not (move.actor.may(Right.PLAY) or move.actor.may(Right.KEEP)):
            raise NotAllowed(f"Only {Right.PLAY} may do this.")
        return self.text.replace("\n", "\r\n") if "\r\n" in base else self.text


ACTIONS = (Describe, EditSource)
