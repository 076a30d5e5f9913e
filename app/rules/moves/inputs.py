"""The inputs that the moves on the shared record have in common."""

from typing import Annotated

from pydantic import AfterValidator

from app.rules.inputs import Name, PageId, control


def _fits_a_trait_line(name: str) -> str:
    if set(name) & set("(),") or not any(character.isalpha() for character in name):
        raise ValueError("A trait's name needs a letter, and cannot hold round brackets or commas")
    return name


TraitName = Annotated[Name, AfterValidator(_fits_a_trait_line), control("trait")]
"""A name that may be written on a page."""
CharacterId = Annotated[PageId, control("page", kinds=["character"])]
ElementId = Annotated[PageId, control("page", kinds=["element"])]
TopicId = Annotated[PageId, control("page", kinds=["element", "character", "link"])]
EntityId = Annotated[PageId, control("page", kinds=["entity"])]
