"""The GM's secrets: notes on any page that stay in the vault until they are revealed."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from app.rules.inputs import Carried, OptionalName, PageId, Prose, Required
from app.rules.move import Action, Move
from app.rules.record import Markdown, Page
from app.rules.refusal import NotFound
from app.rules.seat import Right
from app.rules.vault import Hidden


@dataclass(frozen=True, kw_only=True)
class Secret(Hidden):
    kind: ClassVar[str] = "secret"

    about: str = ""
    """What on the page it concerns, such as one of a denizen's connections."""
    text: Markdown


class _OnASecret(Action):
    right = Right.RULE
    private = True

    page: PageId
    key: Annotated[OptionalName, Carried] = ""

    def secret(self, move: Move) -> Secret:
        if secret := move.vault.get(Secret, self.page, self.key):
            return secret
        raise NotFound("That secret is gone: it was revealed or dropped.")


class KeepSecret(_OnASecret):
    """Note something that only you may see. It never reaches the wiki or a player."""

    action = "keep-secret"
    label = "Keep a secret"

    about: Annotated[OptionalName, Carried] = ""
    text: Annotated[Prose, Required]

    def play(self, move: Move) -> str:
        if self.key:
            move.hide(replace(self.secret(move), text=self.text))
            return "The secret is changed."
        page = move.world.need(self.page, Page, "page")
        move.hide(Secret(page=page.id, key=move.dice.randbytes(6).hex(), about=self.about, text=self.text))
        return f"Your secret about {page.name} is kept."


class DropSecret(_OnASecret):
    """Throw a secret away."""

    action = "drop-secret"
    label = "Drop a secret"

    def play(self, move: Move) -> str:
        move.discard(self.secret(move))
        return "The secret is dropped."


class RevealSecret(_OnASecret):
    """Write a secret into its page, for everyone to read. The wiki's history keeps it, even after an undo."""

    action = "reveal-secret"
    label = "Reveal a secret"

    text: Annotated[Prose, Required] | None = None
    """The words that go out, if not the whole secret. The secret itself then stays yours."""

    def play(self, move: Move) -> str:
        secret, page = self.secret(move), move.world.need(self.page, Page, "page")
        words = self.text or secret.text
        told = f"{secret.about}: {words}" if secret.about else words
        move.save(replace(page, description=f"{page.description}\n\n{told}".strip()))
        if words != secret.text:
            return f"{move.actor.name} revealed something about {page.name}."
        move.discard(secret)
        return f"{move.actor.name} revealed a secret of {page.name}."
