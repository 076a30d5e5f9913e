"""The inputs that Panorama's actions share."""

from typing import Annotated

from pydantic import AfterValidator, Field

from app.rules.inputs import MOST_POINTS, Carried, Name, PageId, Person, Required, control


def _fits_a_trait_line(name: str) -> str:
    if set(name) & set("(),") or not any(character.isalpha() for character in name):
        raise ValueError("A trait's name needs a letter, and cannot hold round brackets or commas")
    return name


TraitName = Annotated[Name, AfterValidator(_fits_a_trait_line), control("trait")]
"""A name that may be written on a page."""
KnownTrait = Annotated[Name, control("trait")]
"""The name of a trait that is already on one."""
Rating = Annotated[int, Field(ge=1, le=MOST_POINTS)]
Somebody = Annotated[Person, Required]
Expected = Annotated[int | None, Carried]

CharacterId = Annotated[PageId, control("page", kinds=["character"])]
ElementId = Annotated[PageId, control("page", kinds=["element"])]
ConflictId = Annotated[PageId, control("page", kinds=["conflict"])]
LinkableId = Annotated[PageId, control("page", kinds=["element", "character"])]
TopicId = Annotated[PageId, control("page", kinds=["element", "character", "link"])]
